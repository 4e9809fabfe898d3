"""What every attack on a target shares: PRIME and a d10 against CUF and a d10."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from tracker.core.actions.common import BaseAttack
from tracker.core.combat import gas
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import HIT_OR_MISS, Option, Roll, Rolled
from tracker.core.engine.fields import Pick, Rare, Values
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs, checks, damage, driving, fumbles, stats, weapons
from tracker.rules.cinematic.mechanics.hits import Hit, vehicle_around
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import FROZEN, HELD, SWEPT, UNAWARE, helpless
from tracker.rules.cinematic.model.game import Game, is_person, ride
from tracker.rules.cinematic.model.vehicle import Facing, Vehicle


class Exchange(NamedTuple):
    hit: bool
    margin: int | None
    """None if the hit was only called."""
    attack: Rolled
    factors: tuple[tuple[str, float], ...] = ()
    """What a critical hit multiplies the damage by."""


def _locations(table: Game, values: Values) -> list[Option]:
    known = table.has(values.get("target"))
    return [
        Option(at, at.capitalize()) for at in (damage.locations_of(table, values["target"]) if known else ())
    ]


def offered_modifiers(table: Game, kind: str) -> tuple[Term, ...]:
    rows = [row for row in table.chart("modifiers").rows if row.text("For") in (kind, "any")]
    return tuple(Term(row.text("Situation"), row.whole("Modifier")) for row in rows)


def begin_attack(table: Game, held: Wielded) -> None:
    craft = ride(table, held.user)
    if craft and craft.control in ("crashed", "spinning"):
        table.warn(f"Nothing can be fired from {craft.ref} until it is under control.")
    runner = driving.runner_of(table, held.owner)
    if runner and runner.fleeing and not (held.weapon.in_turret or runner.advantage):
        table.warn(f"{ref(held.owner)} is running away, so its fixed weapons do not bear.")
    weapons.draw(table, held)
    action_costs.spend_action(table, held.user)


class Attack(BaseAttack):
    words: ClassVar[tuple[str, ...]] = ("target", "location")
    use: ClassVar[str]

    weapon: WeaponChoice = None
    location: Annotated[
        str | None,
        Pick(_locations),
        Rare(),
        Field(title="Aimed at", description="Targeting makes it harder to hit."),
    ] = None
    unaware: Annotated[
        bool | None, Rare(), Field(title="Target unaware", description="They defend on a bare d10.")
    ] = None
    facing: Annotated[Facing, Field(title="Facing")] = "front"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return weapon is not None and weapons.suits(weapon, cls.use)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        target = values.get("target")
        at_vehicle = table.has(target) and not is_person(table, target)
        at_vehicle |= cls.use == "ranged" and vehicle_around(table, target, values["who"]) is not None
        return [name for name in super().asks(table, values) if name != "facing" or at_vehicle]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        known = table.has(values.get("target"))
        return {"unaware": known and _caught_unaware(table, values["who"], values["target"])}

    def wielded(self, table: Game) -> Wielded:
        self.refuse_own_target()
        damage.check_location(table, self.target, self.location)
        return weapons.wield(table, self.who, self.weapon, self.use)

    def is_unaware(self, table: Game) -> bool:
        return _caught_unaware(table, self.who, self.target) if self.unaware is None else self.unaware

    def common_terms(self, table: Game, held: Wielded) -> list[Term]:
        terms, target = weapons.attack_terms(table, held), table.get(self.target)
        if self.location:
            terms.append(Term("Targeting", table.figure("Targeting")))
        if target.has(FROZEN):
            terms.append(Term("Target frozen", 1))
        if target.has(HELD):
            terms.append(
                Term("Target held", table.chart("modifiers").named("Target immobile").whole("Modifier"))
            )
        if (swept := target.condition(SWEPT)) and swept.source == held.user:
            terms.append(Term("Target swept", 2))
        if isinstance(target, Vehicle) and target.craft not in ("cycle", "drone", "powered armour"):
            terms.append(
                Term("Vehicle's size", table.chart("modifiers").named("Large target").whole("Modifier"))
            )
        if gas.through_smoke(table, held.user, self.target):
            terms.append(Term("Smoke", table.chart("modifiers").named("Through smoke").whole("Modifier")))
        return terms

    def defence_terms(self, table: Game) -> list[Term]:
        """The target's defence terms; none if they roll a bare d10."""
        target = table.get(self.target)
        if self.is_unaware(table) or helpless(target):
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

    def difficulty(self, table: Game, held: Wielded) -> int | None:
        """The number to meet, where the target does not roll."""
        return None

    def rolls(self, table: Game, held: Wielded, terms: tuple[Term, ...], defence: list[Term]) -> list[Roll]:
        """The defender's die explodes, but cannot fumble."""
        if (difficulty := self.difficulty(table, held)) is not None:
            return [replace(to_hit(held, terms), hint=f"Needs a total of {difficulty}.")]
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
        """The defender wins a tie, but equalling a difficulty is enough."""
        if attack.called is not None:
            table.step("Attack", text=f"called a {'hit' if attack.called else 'miss'}", about=held.user)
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
        hit = weapons.hit_from(table, held, self.target)._replace(
            location=self.location or "", facing=self.facing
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
