"""Cover: it raises the DC, takes the misses, lets some through, and wears out."""

from dataclasses import dataclass, replace

from tracker.core.combat import movement
from tracker.core.combat.checks import passes
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.display import Outcome
from tracker.core.state.board import Cover, CoverLevel
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.tactical.mechanics import checks, ranges
from tracker.rules.tactical.mechanics.damage import Hit, armour_against, land, show_source
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.table import Game

DC: dict[CoverLevel, int] = {"partial": 2, "full": 4}
_CARRIES_ON = 4


@dataclass(frozen=True)
class Shelter:
    """The object or character that a target is behind."""

    behind: Cover | Person

    @property
    def full(self) -> bool:
        return isinstance(self.behind, Cover) and self.behind.level == "full"

    @property
    def name(self) -> str:
        return self.behind.ref if isinstance(self.behind, Person) else self.behind.name

    @property
    def modifier(self) -> checks.Modifier:
        if isinstance(self.behind, Person):
            return checks.harder(f"Behind {self.behind.ref}", DC["partial"])
        return checks.harder(f"{self.behind.level.capitalize()} cover", DC[self.behind.level])


def presets(table: Game) -> list[Cover]:
    covers = []
    for row in table.chart("cover").rows:
        full = max(0, min(999, row.whole("Durability")))
        cover = Cover(id="", name=row.text("Cover"), durability=full, full_durability=full)
        covers.append(cover.but(level=row.text("Gives"), size=(max(1, row.whole("Feet wide")), 2)))
    return covers


def shield_of(table: Game, who: Id) -> Person | None:
    """The character whom they are behind, while that one is within reach and can still stop a wound."""
    key = table.get(who).shield
    if key is None or not table.has(key) or not table.get(key).wounds_left:
        return None
    return None if ranges.out_of_reach(table, who, key) else table.get(key)


def against(table: Game, who: Id, attacker: Id) -> Shelter | None:
    """Their best cover against this attacker; covers do not add up. One at durability 0 is no cover."""
    thing, shield = movement.cover_against(table, who, table.position(attacker)), shield_of(table, who)
    shelters = []
    if shield and shield.id != attacker:
        shelters.append(Shelter(shield))
    if thing and thing.durability:
        shelters.append(Shelter(thing))
    return max(shelters, key=lambda shelter: shelter.modifier.value, default=None)


def note(table: Game, who: Id, attacker: Id, check: checks.Check) -> str:
    """Whether the target's cover counts in this check; empty if they have none."""
    shelter, sheet = against(table, who, attacker), table.get(who)
    if shelter and shelter.modifier in check.modifiers:
        return "cover counts"
    return "cover does not count" if sheet.cover or shield_of(table, who) else ""


def take_miss(table: Game, shelter: Shelter, hit: Hit, attacker: Id) -> Outcome:
    """Deal a miss to the cover. `hit` is the weapon's own damage, on the intended target."""
    behind, damage = shelter.behind, total(hit.damage)
    show_source(table, hit)
    hit, friends = replace(hit, source=""), False
    if isinstance(behind, Person):
        on_shield = replace(hit, target=behind.id)
        stopped = min(damage, behind.wounds_left + armour_against(table, on_shield))
        table.step(behind.ref, text=f"is in the way of {damage} damage, and stops {stopped}")
        hurt = land(table, replace(on_shield, damage=(Term("Stopped", stopped),)), named=True)
        friends = hurt.damage > 0 and behind.side == table.get(attacker).side
    else:
        stopped = min(damage, behind.durability)
        table.step(
            behind.name,
            text=f"takes {damage}: durability {behind.durability} → {behind.durability - stopped}",
        )
        movement.put_cover(table, behind.but(durability=behind.durability - stopped))
        if stopped < behind.durability:
            table.outcome(f"{behind.name} takes {damage}", told=f"{behind.name} is hit")
    outcome = _spill(table, hit, damage - stopped) if damage > stopped else Outcome()
    if isinstance(behind, Cover) and stopped == behind.durability:
        _give_way(table, behind, overwhelmed=damage - stopped >= behind.full_durability)
    return outcome._replace(hit=False, friends=friends)


def _spill(table: Game, hit: Hit, excess: int) -> Outcome:
    hint = f"On {_CARRIES_ON} or more, {excess} damage reaches {ref(hit.target)}."
    rolled = table.roll(
        Roll(None, "for what gets past the cover", "1d6", hint=hint, calls=("through", "stopped"))
    )
    through = passes(rolled, rolled.value >= _CARRIES_ON)
    table.step(
        "Spill-over", rolled.terms, f"the other {excess} " + ("gets through" if through else "goes wide")
    )
    if not through:
        return Outcome()
    table.announce("through cover")
    return land(table, replace(hit, damage=(Term("Through cover", excess),)))


def _give_way(table: Game, thing: Cover, overwhelmed: bool) -> None:
    options = (Option("partial", "Reduced to partial cover"), Option("gone", "Destroyed"))
    question = f"{thing.name} has no durability left. What becomes of it?"
    likely = "gone" if overwhelmed else "partial"
    if thing.level == "partial" or table.choose(None, question, options, likely) == "gone":
        movement.remove_cover(table, thing.id)
        table.announce(f"{thing.name} is destroyed")
        return
    half = max(1, thing.full_durability // 2)
    left = table.amount(None, f"What durability has {thing.name} as partial cover?", half, 1, max(half, 999))
    movement.put_cover(table, thing.but(level="partial", durability=left, full_durability=left))
    table.announce(f"{thing.name} is now partial cover")
