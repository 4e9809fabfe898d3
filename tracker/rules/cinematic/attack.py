"""What every attack on a target shares: PRIME and a d10 against CUF and a d10."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field

from tracker.core import conditions, gas, movement
from tracker.core.action import Rolling, Shown
from tracker.core.errors import Refusal
from tracker.core.fields import Pick, Rare, Target, Values
from tracker.core.log import Term, total
from tracker.core.model import Id
from tracker.core.questions import HIT_OR_MISS, Option, Roll, Rolled
from tracker.rules.cinematic import arms, checks, damage, economy, stats
from tracker.rules.cinematic.arms import WeaponChoice, Wielded
from tracker.rules.cinematic.game import Game, is_person, ride
from tracker.rules.cinematic.hits import Hit
from tracker.rules.cinematic.person import Person
from tracker.rules.cinematic.states import helpless
from tracker.rules.cinematic.vehicles import driving
from tracker.rules.cinematic.vehicles.model import Facing, Vehicle

TARGETING = -3


@dataclass(frozen=True)
class Exchange:
    hit: bool
    margin: int | None
    """None if the hit was only called."""
    attack: Rolled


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
    arms.draw(table, held)
    economy.spend_action(table, held.user)


class Attack(Rolling):
    shown: ClassVar[Shown] = "bar"
    words: ClassVar[tuple[str, ...]] = ("target", "location")
    group = "Attacks"
    attack = True
    use: ClassVar[str]

    target: Target
    weapon: WeaponChoice = None
    location: Annotated[
        str | None, Pick(_locations), Rare(), Field(title="Aimed at", description="Targeting costs 3.")
    ] = None
    unaware: Annotated[
        bool | None, Rare(), Field(title="Target unaware", description="They defend on a bare d10.")
    ] = None
    facing: Annotated[Facing, Field(title="Facing")] = "front"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = arms.in_hand(table, values)
        return weapon is not None and arms.suits(weapon, cls.use)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        at_vehicle = table.has(values.get("target")) and not is_person(table, values["target"])
        return [name for name in super().asks(table, values) if name != "facing" or at_vehicle]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        known = table.has(values.get("target"))
        return {"unaware": known and _caught_unaware(table, values["who"], values["target"])}

    def wielded(self, table: Game) -> Wielded:
        if self.target == self.who:
            raise Refusal("An attack needs someone else as its target.")
        damage.check_location(table, self.target, self.location)
        return arms.wield(table, self.who, self.weapon, self.use)

    def is_unaware(self, table: Game) -> bool:
        return _caught_unaware(table, self.who, self.target) if self.unaware is None else self.unaware

    def common_terms(self, table: Game, held: Wielded) -> list[Term]:
        terms, target = arms.attack_terms(table, held), table.get(self.target)
        if self.location:
            terms.append(Term("Targeting", TARGETING))
        if isinstance(target, Vehicle) and target.craft != "cycle":
            terms.append(
                Term("Vehicle's size", table.chart("modifiers").named("Large target").whole("Modifier"))
            )
        if gas.through_smoke(table, held.user, self.target):
            terms.append(Term("Smoke", table.chart("modifiers").named("Through smoke").whole("Modifier")))
        return terms

    def defence_terms(self, table: Game) -> list[Term]:
        """Empty for a bare d10."""
        target = table.get(self.target)
        if self.is_unaware(table) or helpless(target):
            return []
        if not isinstance(target, Person):
            return driving.control_terms(table, target) if target.speed else []
        cuf = stats.close_cuf if self.use == "melee" else stats.ranged_cuf
        dodging = [Term("Active dodge", 3)] if target.turn.stance == "active dodge" else []
        return [*cuf(table, target), *dodging, *conditions.terms(target, "defence")]

    def summary(self, terms: tuple[Term, ...], defence: list[Term]) -> str:
        return f"= {total(terms)} against " + (f"CUF {total(defence)}" if defence else "a bare d10")

    def exchange(self, table: Game, held: Wielded, terms: tuple[Term, ...], defence: list[Term]) -> Exchange:
        """The defender wins a tie. Their die explodes, but cannot fumble."""
        target = table.get(self.target)
        defender = target.id if isinstance(target, Person) else driving.at_the_wheel(table, target)
        attack, defended = table.roll_all(
            [
                to_hit(held, terms),
                Roll(
                    defender,
                    "to defend",
                    kind="defence",
                    terms=tuple(defence),
                    explodes=True,
                    unless_called=True,
                ),
            ]
        )
        if attack.called is not None:
            table.step("Attack", text=f"called a {'hit' if attack.called else 'miss'}", about=held.user)
            return Exchange(attack.called, None, attack)
        if fumbled(table, attack):
            return Exchange(False, -1, attack)
        margin = attack.total - defended.total
        verdict = "hits" if margin > 0 else "misses" if margin else "a tie goes to the defender"
        table.step("Attack", attack.terms, verdict, about=held.user)
        table.step("Defence", defended.terms, "" if defence else "a bare d10", about=self.target)
        return Exchange(margin > 0, margin, attack)

    def hit(self, table: Game, held: Wielded, dice: str, bonus: tuple[Term, ...] = ()) -> Hit:
        weapon = held.weapon
        cover = movement.cover_against(table, self.target, table.position(held.user))
        behind = cover.id if cover and self.use != "melee" else None
        where = self.location or ""
        return Hit(
            self.target, dice, weapon.damage_type, weapon.piercing, where, self.facing, bonus, behind,
            payload=weapon.payload,
        )  # fmt: skip


def _caught_unaware(table: Game, attacker: Id, target: Id) -> bool:
    return table.get(target).has("Unaware") or table.get(attacker).hidden


def to_hit(held: Wielded, terms: tuple[Term, ...]) -> Roll:
    return Roll(
        held.user, "to hit", kind="attack", terms=terms, calls=HIT_OR_MISS, explodes=True, fumbles=True
    )


def fumbled(table: Game, attack: Rolled) -> bool:
    if attack.fumble is None:
        return False
    result = checks.fumble_result(table, attack, "Combat")
    table.step("Attack", text=f"d10 1 is a fumble; d10 {attack.fumble}: {result}", about=attack.roll.who)
    table.outcome(f"fumble ({result})", told="a fumble")
    return True


def missed(table: Game, exchange: Exchange) -> bool:
    if not exchange.hit and exchange.attack.fumble is None:
        table.outcome("miss", told="a miss")
    return not exchange.hit


def give_away(table: Game, who: Id) -> None:
    """Attacking ends hiding."""
    if table.get(who).hidden:
        table.update(who, hidden=False)
