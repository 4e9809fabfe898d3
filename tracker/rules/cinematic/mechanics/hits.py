"""One hit on its way in, and what stands between it and its target."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.core.combat import movement
from tracker.core.dice.questions import Roll
from tracker.core.state.board import Cover
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.rules.cinematic.model.conditions import FROZEN
from tracker.rules.cinematic.model.game import Game, ride
from tracker.rules.cinematic.model.gear import LOCATIONS, Ammunition, DamageType, Location
from tracker.rules.cinematic.model.vehicle import Facing, Vehicle

NO_ARMOUR = 9999
"""A hit's `sp_less` that ignores all armour."""


class Hit(NamedTuple):
    target: Id
    dice: str
    """The damage, as dice or a plain number."""
    damage_type: DamageType = "ballistic"
    piercing: bool = False
    location: str = ""
    """Rolled if empty."""
    facing: Facing = "front"
    bonus: tuple[Term, ...] = ()
    cover: Id | None = None
    sp_less: int = 0
    payload: str = ""
    ammunition: Ammunition = "standard"
    special: str = "none"
    """The weapon's special rules."""
    factors: tuple[tuple[str, float], ...] = ()
    """What the damage is multiplied by, and why."""
    halves_armour: bool = False
    anti_vehicle: bool = False
    direct: bool = False
    """An explosion right on the target."""
    rated: str = ""
    """The weapon's own dice, which its Penetration comes from."""
    margin: int = 0
    band: str = ""
    enclosed: bool = False
    """It must first get through the vehicle that the target is in."""


@dataclass
class Tally:
    """What one attack has done to one target so far."""

    wounds: int = 0
    """A person's wounds, or a vehicle's lost SDP."""
    notes: list[str] = field(default_factory=list)
    payloads: list[str] = field(default_factory=list)
    specials: list[str] = field(default_factory=list)
    """What the weapons that hit do besides damage."""
    rolled: int = 0
    """The damage before anything stood in its way."""
    maimed: bool = False
    jolted: bool = False
    """Shaken without losing wounds or SDP. A person still makes a stun save."""


Tallies = dict[Id, Tally]


class Working:
    """Damage on its way through cover, armour and body, with each change named for the log."""

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.terms = list(terms)

    @property
    def damage(self) -> int:
        return max(0, total(self.terms))

    def add(self, name: str, value: int) -> None:
        if value:
            self.terms.append(Term(name, value))

    def divide(self, name: str, divisor: int) -> None:
        """Rounds down; a divisor of 0 leaves nothing."""
        self.add(name, (self.damage // divisor if divisor else 0) - self.damage)


def cover_from(table: Game, who: Id, origin: Point | None) -> Id | None:
    cover = movement.cover_against(table, who, origin)
    return cover.id if cover and not table.get(who).has(FROZEN) else None


def vehicle_around(table: Game, who: Id | None, attacker: Id | None = None) -> Vehicle | None:
    """The one that they ride in, unless it is a wreck or the attacker is in there with them."""
    craft = ride(table, who) if who and table.has(who) else None
    if craft is None or craft.id == who or not craft.left("body"):
        return None
    return None if attacker and ride(table, attacker) is craft else craft


def covered(cover: Cover | None) -> tuple[Location, ...]:
    if cover is None:
        return ()
    if cover.level == "full":
        return LOCATIONS
    return ("right leg", "left leg") if cover.height == "low" else ("torso", "right leg", "left leg")


def through_cover(table: Game, hit: Hit, working: Working) -> None:
    """What beats the cover's SP costs it SDP, and goes on."""
    cover = table.board.covers.get(hit.cover or "")
    if cover is None:
        return
    working.add(f"{cover.name} SP", -(cover.protection // 2 if hit.piercing else cover.protection))
    if not working.damage:
        return
    left = max(0, cover.durability - working.damage)
    if cover.full_durability and not left:
        table.step(cover.name, text="is destroyed")
        movement.remove_cover(table, cover.id)
        return
    worn = max(0, cover.protection - table.settings.staged_penetration)
    movement.put_cover(table, cover.but(protection=worn, durability=left))


def location_roll(table: Game, roller: Id | None, chart: str, row: str, hidden: tuple[str, ...] = ()) -> Roll:
    """A d10 on a location table, or the location's name. Faces for `hidden` locations are rolled again."""
    faces = {face: table.chart(chart).at(face).text("Location") for face in range(1, 11)}
    again = frozenset(face for face, location in faces.items() if location in hidden)
    again = again if len(again) < len(faces) else frozenset()
    return Roll(
        roller,
        "location",
        kind="damage",
        names=tuple((location, face) for face, location in faces.items()),
        reroll=again,
        hint=f"Roll again on {', '.join(map(str, sorted(again)))}: that is behind cover." if again else "",
        row=row,
    )


def shield_id(body: Id) -> Id:
    """The id of the cover that a person makes while held up as a shield."""
    return f"shield {body}"


def shield_body(table: Game, cover: Id | None) -> Id | None:
    """The person that this cover is, if it is a human shield."""
    if cover is None:
        return None
    return next((who for who in table.encounter.combatants if shield_id(who) == cover), None)
