"""One Shoot action, from the magazine to the injury, whoever's turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracker.core.combat import conditions, gas
from tracker.core.combat.bookkeeping import has_enough, record
from tracker.core.combat.checks import call_text
from tracker.core.combat.ranges import remember_if_unmapped
from tracker.core.combat.weapons import swapped
from tracker.core.dice.questions import HIT_OR_MISS, Roll, Rolled
from tracker.core.engine.display import Outcome
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.gunfight.mechanics import action_costs, checks, damage, ranges, terrain, weapons
from tracker.rules.gunfight.model.combatant import Band, Unit
from tracker.rules.gunfight.model.conditions import PRONE
from tracker.rules.gunfight.model.gear import Area, Mode, Weapon
from tracker.rules.gunfight.model.table import Game

_DOING: dict[Mode, str] = {
    "single": "shoots at",
    "burst": "fires a burst at",
    "full auto": "fires on full auto at",
}
HALF_HIDDEN = "Target half hidden"
"""The row of the table of modifiers that a barrier brings in."""


@dataclass(frozen=True)
class Shot:
    """A shot, worked out before it is fired so that two fired at once do not affect each other."""

    who: Id
    target: Id
    gun: Weapon
    mode: Mode
    feet: float
    terms: tuple[Term, ...]


def rounds_for(table: Game, gun: Weapon, mode: Mode) -> int:
    return (gun.per_shot if mode == "single" else None) or table.chart("modes").named(mode).whole("Rounds")


def cost_of(table: Game, mode: Mode) -> int:
    return table.chart("modes").named(mode).whole("Actions")


def has_rounds(table: Game, unit: Unit, gun: Weapon, mode: Mode) -> bool:
    return has_enough(unit, gun.loaded, rounds_for(table, gun, mode))


def need_rounds(table: Game, unit: Unit, gun: Weapon, mode: Mode) -> None:
    if not has_rounds(table, unit, gun, mode):
        short = f"has {count(gun.loaded, 'round')}, and this takes {rounds_for(table, gun, mode)}"
        raise Refusal(f"{unit.ref}'s {gun.name} {short if gun.loaded else 'is empty'}. Reload it first.")


def visibility(unit: Unit) -> int:
    return unit.visibility + total(conditions.terms(unit, "visibility"))


def own_terms(table: Game, unit: Unit, gun: Weapon, band: Band) -> list[Term]:
    """The sheet's To Hit at that range."""
    terms = [*checks.stat_terms(unit, "dexterity", gun.skill), *conditions.terms(unit, "hit")]
    if band in unit.proficient:
        terms.append(Term("Proficient", table.figure("Range proficiency")))
    return terms + ([Term(gun.name, gun.accuracy)] if gun.accuracy else [])


def situations(table: Game) -> tuple[Term, ...]:
    return tuple(Term(row.text("Situation"), row.whole("Modifier")) for row in table.chart("modifiers").rows)


def hit_terms(table: Game, who: Id, target: Id, gun: Weapon, feet: float) -> tuple[Term, ...]:
    band = ranges.band_at(table, feet)
    terms = own_terms(table, table.get(who), gun, band)
    behind = terrain.barrier_between(table, table.position(who), table.position(target))
    if behind:
        terms += [term for term in situations(table) if term.key == HALF_HIDDEN]
    prone = Term("Prone", table.chart("ranges").named(band).whole("Prone target"))
    if table.get(target).has(PRONE) and not (behind and prone.value > 0):
        terms.append(prone)
    if gas.through_smoke(table, who, target):
        terms.append(Term("Smoke", table.figure("Shooting through smoke", "defaults")))
    return tuple(terms)


def declare(table: Game, who: Id, weapon: Weapon | None, mode: Mode | None = None) -> None:
    """What every attack passes: drawing its weapon, its cost, and the end of hiding. A shot has a `mode`."""
    if weapon:
        weapons.draw(table, who, weapon)
    if mode:
        action_costs.pay_for_shot(table, who, cost_of(table, mode))
    else:
        action_costs.spend_actions(table, who)
    table.update(who, hidden=False)


def cover_note(table: Game, who: Id, target: Id, terms: Sequence[Term]) -> str:
    """Ends the action bar's summary of a shot with these terms."""
    if not ranges.sees(table, who, target):
        return ", out of sight"
    if any(term.key == HALF_HIDDEN for term in terms):
        return ", cover counts"
    return ", cover does not count" if terrain.beside_barrier(table, target) else ""


def prepare(table: Game, shot: Shot) -> None:
    """Declare a shot, if the gun's state and the line of sight allow it."""
    need_rounds(table, table.get(shot.who), shot.gun, shot.mode)
    if shot.mode not in shot.gun.modes:
        table.warn(f"The {shot.gun.name} has no {shot.mode} setting.")
    ranges.warn_if_unseen(table, shot.who, shot.target)
    remember_if_unmapped(table, shot.who, shot.target, shot.feet)
    declare(table, shot.who, shot.gun, shot.mode)


def fire(table: Game, shot: Shot, when: str = "") -> Outcome:
    """Resolve a shot that `prepare` has passed."""
    unit, gun, rounds = table.get(shot.who), shot.gun, rounds_for(table, shot.gun, shot.mode)
    table.begin(f"{unit.ref} {_DOING[shot.mode]} {ref(shot.target)} with the {gun.name} {when}".strip())
    words = (
        f"{gun.name} at {table.rules.map.length(shot.feet)} ({ranges.band_at(table, shot.feet).capitalize()})"
    )
    if record(table, shot.who, weapons=swapped(unit.weapons, gun.but(loaded=max(0, gun.loaded - rounds)))):
        words += f", {gun.ammo} {gun.loaded} → {gun.loaded - rounds}"
    table.step("Fires", text=words, about=shot.who)
    areas = _areas_hit(table, shot, rounds)
    if not areas:
        table.outcome("miss", told="a miss")
        return Outcome()
    heads = areas.count("helmet")
    tally = {"hit": len(areas) - heads, "headshot": heads}
    words = ", ".join(count(number, what) if rounds > 1 else what for what, number in tally.items() if number)
    table.announce(words)
    return damage.strike(table, damage.Volley(shot.who, shot.target, gun.ap, gun.damage, tuple(areas)))


def _areas_hit(table: Game, shot: Shot, rounds: int) -> Sequence[Area]:
    each = table.settings.roll_each_round and rounds > 1
    rows = [f"Bullet {number + 1}" for number in range(rounds)] if each else [""]
    hint = f"Needs {visibility(table.get(shot.target))} in all."
    asks = (
        Roll(shot.who, "to hit", kind="attack", terms=shot.terms, hint=hint, calls=HIT_OR_MISS, row=row)
        for row in rows
    )
    areas = [area for rolled in table.roll_all(asks) if (area := _area_hit(table, shot, rolled))]
    return areas if each else areas * rounds


def _area_hit(table: Game, shot: Shot, rolled: Rolled) -> Area | None:
    needed, headshot = visibility(table.get(shot.target)), table.figure("Headshot")
    if rolled.called is None:
        hit, head = rolled.total >= needed, rolled.total >= headshot
        verdict = f"{'reaches' if hit else 'short of'} Visibility {needed}"
    else:
        hit, verdict = rolled.called, call_text(rolled)
        possible = hit and total(shot.terms) + 10 >= headshot
        head = possible and table.agree(shot.who, f"Was it a headshot, at {headshot} or more?", default=False)
    table.step("Hit Roll", rolled.terms, f"{verdict}, a headshot" if hit and head else verdict)
    if not hit:
        return None
    return "helmet" if head else "body"
