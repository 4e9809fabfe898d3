"""The one path of an attack: its cost, the weapon's state, and PRIME and a d10 against CUF and a d10."""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field

from tracker.core.actions.common import BaseAttack, without
from tracker.core.combat import gas
from tracker.core.combat.checks import call_text
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import HIT_OR_MISS, Roll, Rolled
from tracker.core.engine.fields import Pick, Rare, Values
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import (
    action_costs,
    checks,
    cover,
    driving,
    firing,
    fumbles,
    layers,
    locations,
    stats,
    weapons,
)
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import FROZEN, HELD, SWEPT, UNAWARE, defenceless
from tracker.rules.cinematic.model.table import Game, is_person, modifier, ride
from tracker.rules.cinematic.model.vehicle import Facing, Vehicle


class Exchange(NamedTuple):
    hit: bool
    margin: int | None
    """None if the hit was only called."""
    attack: Rolled
    factors: tuple[tuple[str, float], ...] = ()
    """What a critical hit multiplies the damage by."""


Exposed = Annotated[
    bool | None,
    Field(title="Exposed", description="Leaning out, or in an open vehicle: it gives them no cover."),
]
FacingChoice = Annotated[Facing | None, Field(title="Facing")]


def offered_modifiers(table: Game, kind: str, held: Wielded | None = None) -> tuple[Term, ...]:
    rows = [row for row in table.chart("modifiers").rows if row.text("For") in (kind, "any")]
    if held and held.weapon.smart:
        rows = [row for row in rows if row.text("Situation") != weapons.SMARTGUN]
    return tuple(Term(row.text("Situation"), row.whole("Modifier")) for row in rows)


def take_up(table: Game, held: Wielded, off: Container[str] = ()) -> None:
    """Put the weapon in their hand and pay for the action. `off` has the terms that the GM has waived."""
    if weapons.must_draw(table, held) and weapons.DRAWING not in off:
        action_costs.slip_in_action(table, held.user)
    weapons.draw(table, held)
    action_costs.spend_action(table, held.user)


def begin_attack(table: Game, held: Wielded, rounds: int = 0, off: Container[str] = ()) -> bool:
    """What every attack with a weapon passes first. Returns False if the gun overheats instead of firing."""
    craft = ride(table, held.user)
    if craft and craft.control in ("crashed", "spinning"):
        table.warn(f"Nothing can be fired from {craft.ref} until it is under control.")
    runner = driving.runner_of(table, held.owner)
    if runner and runner.fleeing and not (held.weapon.in_turret or runner.advantage):
        table.warn(f"{ref(held.owner)} is running away, so its fixed weapons do not bear.")
    if rounds:
        firing.warn_if_over_rof(table, held, rounds)
        weapons.check_rounds(table, held, rounds)
    take_up(table, held, off)
    if firing.overheats(table, held):
        return False
    give_away(table, held.user)
    give_away(table, held.owner)
    return True


def begin_entry(table: Game, held: Wielded, headline: str) -> None:
    """Ends the headline with the weapon. Its name would tell the players which drug it holds."""
    if held.weapon is weapons.BARE_HANDS:
        table.begin(headline)
    else:
        table.begin(f"{headline} with the {held.weapon.name}", told=headline if held.weapon.payload else "")


def shows_a_facing(table: Game, who: Id, target: Id | None) -> bool:
    at_vehicle = table.has(target) and not is_person(table, target)
    return at_vehicle or cover.vehicle_around(table, target, who) is not None


def without_vehicle_fields(table: Game, names: list[str], who: Id, targets: Sequence[Id | None]) -> list[str]:
    """For `asks`: drops Facing and Exposed unless a vehicle makes them matter for one of the targets."""
    return without(
        names,
        facing=not any(shows_a_facing(table, who, target) for target in targets),
        exposed=not any(cover.vehicle_around(table, target, who) for target in targets),
    )


class Attack(BaseAttack):
    words: ClassVar[tuple[str, ...]] = ("target", "location")
    use: ClassVar[weapons.Use]

    weapon: WeaponChoice = None
    location: Annotated[
        str | None,
        Pick(
            lambda table, values: locations.options(table, values.get("target")), synonyms=locations.SYNONYMS
        ),
        Rare(),
        Field(title="Aimed at", description="Targeting makes it harder to hit."),
    ] = None
    unaware: Annotated[
        bool | None, Rare(), Field(title="Target unaware", description="They defend on a bare d10.")
    ] = None
    cover: Annotated[bool | None, Rare(), Field(title="Their cover counts")] = None
    facing: FacingChoice = None
    exposed: Exposed = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapons.suits(weapon, cls.use)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        who, target = values["who"], values.get("target", "")
        names = without(
            super().asks(table, values), cover=not (table.has(target) and table.get(target).cover)
        )
        return without_vehicle_fields(table, names, who, [target])

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        who, target = values["who"], values.get("target", "")
        if not table.has(target):
            return {"unaware": False}
        weapon = weapons.BARE_HANDS if cls.use == "melee" else weapons.in_hand(table, values)
        hit = weapons.hit_with(table, weapon or weapons.BARE_HANDS, who, target)
        return {
            "unaware": _caught_unaware(table, who, target),
            "cover": cover.cover_met(table, hit) is not None,
            "facing": hit.facing,
            "exposed": cover.vehicle_met(table, hit) is None,
        }

    def wielded(self, table: Game) -> Wielded:
        self.refuse_own_target()
        locations.check(table, self.target, self.location)
        return weapons.wield(table, self.who, self.weapon, self.use)

    def as_declared(self, table: Game) -> Self:
        """A copy with `unaware` fixed, so that it holds after the attack has revealed the attacker."""
        return self.but(unaware=self.is_unaware(table))

    def is_unaware(self, table: Game) -> bool:
        return _caught_unaware(table, self.who, self.target) if self.unaware is None else self.unaware

    def common_terms(self, table: Game, held: Wielded) -> list[Term]:
        terms, target = weapons.attack_terms(table, held), table.get(self.target)
        if self.location:
            terms.append(Term("Targeting", table.figure("Targeting")))
        if target.has(FROZEN):
            terms.append(Term("Target frozen", 1))
        if target.has(HELD):
            terms.append(Term("Target held", modifier(table, "Target immobile")))
        if (swept := target.condition(SWEPT)) and swept.source == held.user:
            terms.append(Term("Target swept", 2))
        if isinstance(target, Vehicle) and target.craft not in ("cycle", "drone", "powered armour"):
            terms.append(Term("Vehicle's size", modifier(table, "Large target")))
        if gas.through_smoke(table, held.user, self.target):
            terms.append(Term("Smoke", modifier(table, "Through smoke")))
        return terms

    def defence_terms(self, table: Game) -> list[Term]:
        """The target's defence terms; none if they roll a bare d10."""
        target = table.get(self.target)
        if self.is_unaware(table) or defenceless(target):
            return []
        if isinstance(target, Vehicle) and target.suit:
            target = table.get(driving.at_the_wheel(table, target))
        if not isinstance(target, Person):
            moving = [*driving.control_terms(table, target), *stats.modifiers(target, "defence")]
            return moving if target.speed else []
        cuf = stats.close_cuf if self.use == "melee" else stats.ranged_cuf
        dodging = [Term("Active dodge", 3)] if target.turn.stance == "active dodge" else []
        return [*cuf(table, target), *dodging, *stats.modifiers(target, "defence")]

    def summary(self, terms: tuple[Term, ...], defence: list[Term]) -> str:
        return f"= {total(terms)} against " + (f"CUF {total(defence)}" if defence else "a bare d10")

    def with_protection(self, table: Game, held: Wielded, summary: str) -> str:
        """Adds whether the target's cover and vehicle count."""
        return "; ".join(filter(None, [summary, layers.describe(table, self.hit(table, held))]))

    def difficulty(self, table: Game, held: Wielded) -> int | None:
        """The number to meet, where the target does not roll."""
        return None

    def rolls(self, table: Game, held: Wielded, terms: tuple[Term, ...], defence: list[Term]) -> list[Roll]:
        """The attack roll and any defence roll. The defender's die explodes but cannot fumble."""
        if (difficulty := self.difficulty(table, held)) is not None:
            return [replace(to_hit(held, terms), hint=checks.needs(difficulty, terms))]
        target = table.get(self.target)
        defender = target.id if isinstance(target, Person) else driving.at_the_wheel(table, target)
        return [
            to_hit(held, terms),
            Roll(
                defender, "to defend", kind="defence", terms=tuple(defence), explodes=True, unless_called=True
            ),
        ]

    def exchange(self, table: Game, held: Wielded, terms: tuple[Term, ...], defence: list[Term]) -> Exchange:
        return self.judge(table, held, *checks.roll_with_luck(table, self.rolls(table, held, terms, defence)))

    def judge(self, table: Game, held: Wielded, attack: Rolled, defended: Rolled | None = None) -> Exchange:
        """Decide and log the attack. The defender wins a tie, but equalling a difficulty hits."""
        if attack.called is not None:
            table.step("Attack", text=call_text(attack), about=held.user)
            return Exchange(attack.called, None, attack)
        if fumbled(table, held, attack):
            return Exchange(False, -1, attack)
        if defended is None:
            checked = checks.judge(table, "Attack", attack, self.difficulty(table, held) or 0)
            hit, margin = checked.passed, checked.margin
        else:
            margin = attack.total - defended.total
            hit, verdict = margin > 0, "misses" if margin else "a tie goes to the defender"
            table.step("Attack", attack.terms, "hits" if hit else verdict, about=held.user)
            table.step(
                "Defence", defended.terms, "" if defended.roll.terms else "a bare d10", about=self.target
            )
        if not hit or attack.natural != 10:
            return Exchange(hit, margin, attack)
        return Exchange(hit, margin, attack, fumbles.critical(table, held, self.target))

    def hit(self, table: Game, held: Wielded, exchange: Exchange | None = None) -> Hit:
        hit = weapons.hit_from(table, held, self.target)
        hit = hit._replace(
            location=self.location or "",
            facing=self.facing or hit.facing,
            cover=hit.cover if self.cover is None else self.cover,
            vehicle=None if self.exposed is None else not self.exposed,
        )
        return hit._replace(factors=exchange.factors, margin=exchange.margin or 0) if exchange else hit


def _caught_unaware(table: Game, attacker: Id, target: Id) -> bool:
    return table.get(target).has(UNAWARE) or table.get(attacker).hidden


def to_hit(held: Wielded, terms: tuple[Term, ...]) -> Roll:
    return Roll(
        held.user, "to hit", kind="attack", terms=terms, calls=HIT_OR_MISS, explodes=True, fumbles=True
    )


def fumbled(table: Game, held: Wielded, attack: Rolled) -> bool:
    if attack.fumble is None:
        return False
    result = checks.fumble_result(table, attack, "Combat")
    table.step("Attack", text=f"d10 1 is a fumble; d10 {attack.fumble}: {result}", about=attack.roll.who)
    table.outcome(f"fumble ({result})", told="a fumble")
    fumbles.fumble(table, held, attack)
    return True


def missed(table: Game, exchange: Exchange) -> bool:
    if not exchange.hit and exchange.attack.fumble is None:
        table.outcome("miss", told="a miss")
    return not exchange.hit


def give_away(table: Game, who: Id) -> None:
    """Attacking ends hiding."""
    if table.get(who).hidden:
        table.update(who, hidden=False)
