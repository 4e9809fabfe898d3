"""One hit on its way in, and the running totals of what an attack has done."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.model.gear import Ammunition, DamageType, Location
from tracker.rules.cinematic.model.table import Game
from tracker.rules.cinematic.model.vehicle import Facing

NO_ARMOUR = 9999
"""A hit's `sp_less` that ignores all armour."""
POINTS = 10
"""Points of damage for each point of Penetration."""
_FACTORS = {0: "none passes", 1 / 3: "a third", 0.5: "halved", 2 / 3: "two thirds", 2: "doubled"}


class Hit(NamedTuple):
    """It meets every layer that protects its target, unless a field below says otherwise."""

    target: Id
    dice: str
    """The damage, as dice or a plain number."""
    damage_type: DamageType = "ballistic"
    piercing: bool = False
    location: str = ""
    """Rolled if empty."""
    facing: Facing = "front"
    bonus: tuple[Term, ...] = ()
    attacker: Id | None = None
    origin: Point | None = None
    """Where it comes from, which decides whether cover on the map is in its way."""
    cover: bool | None = None
    """Whether it meets their cover or human shield. None leaves that to the rules."""
    vehicle: bool | None = None
    """Whether it meets the vehicle that they are in. None leaves that to the rules."""
    sp_less: int = 0
    payload: str = ""
    ammunition: Ammunition = "standard"
    special: str = "none"
    """The weapon's special rules."""
    factors: tuple[tuple[str, float], ...] = ()
    """What the damage is multiplied by, and why."""
    halves_armour: bool = False
    anti_vehicle: bool = False
    heavy: bool = False
    """An anti-vehicle hit that LUCK did not turn. Worn armour meets it with its Armour Value."""
    direct: bool = False
    """An explosion right on the target."""
    area: bool = False
    """Everyone else in the area takes a hit of their own, so this one is not passed on to them."""
    elsewhere: bool = False
    """It cannot land on the location of the hit before it."""
    stun_only: bool = False
    rated: str = ""
    """The weapon's own dice, which its Penetration comes from."""
    margin: int = 0
    band: str = ""
    varies: bool = False
    """The weapon has no dice, so the GM says how much."""

    def from_within(self) -> "Hit":
        """The same hit, starting inside any cover and vehicle: a fire on their clothes, or a jolt."""
        return self._replace(cover=False, vehicle=False)

    def passed_on(self, target: Id, damage: int, location: str = "") -> "Hit":
        """What is left of it, going on into a human shield or a vehicle's crew."""
        return self.from_within()._replace(
            target=target,
            dice=str(damage),
            location=location,
            bonus=(),
            factors=(),
            sp_less=0,
            anti_vehicle=False,
            elsewhere=False,
        )


@dataclass
class Tally:
    """What one attack has done to one target so far."""

    wounds: int = 0
    """A person's wounds, or a vehicle's lost SDP."""
    notes: list[str] = field(default_factory=list)
    payloads: list[str] = field(default_factory=list)
    specials: list[str] = field(default_factory=list)
    """What the weapons that got through do besides damage."""
    rolled: int = 0
    """The damage before anything stood in its way."""
    lost: list[Location] = field(default_factory=list)
    """The locations that were destroyed."""
    jolted: bool = False
    """Shaken without losing wounds or SDP. A person still makes a stun save."""
    fate: str = ""
    """What came of their saves."""


Tallies = dict[Id, Tally]


def with_damage_stated(table: Game, hit: Hit) -> Hit:
    if not hit.varies:
        return hit
    points = str(table.amount(None, f"Damage to {ref(hit.target)}", 0, 0, 9999, key="damage that varies"))
    return hit._replace(dice=points, rated=points, varies=False)


def scaled(name: str, factor: float) -> str:
    """A term's name with what it does, such as "head (doubled)"."""
    return f"{name} ({_FACTORS.get(factor, f'× {factor:.3g}')})"


class Working:
    """A number on its way through the rules, with each change named for the log."""

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = list(terms)

    @property
    def damage(self) -> int:
        return max(0, total(self.terms))

    def add(self, name: str, value: int) -> None:
        if value:
            self.terms.append(Term(name, value))

    def multiply(self, name: str, factor: float) -> None:
        """Rounds down."""
        self.add(scaled(name, factor), int(self.damage * factor + 1e-9) - self.damage)

    def divide(self, name: str, divisor: int) -> None:
        """Rounds down; a divisor of 0 leaves nothing."""
        self.multiply(name, 1 / divisor if divisor else 0)
