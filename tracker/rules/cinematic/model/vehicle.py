"""A vehicle's sheet."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from tracker.core.engine.fields import Unit
from tracker.core.state.log import Term
from tracker.core.state.model import Name
from tracker.core.state.vehicle import BaseVehicle
from tracker.rules.cinematic.model.conditions import SHUT_DOWN
from tracker.rules.cinematic.model.gear import Location, Points, Weapons

Part = Literal["body", "motive gear", "engine", "turret"]
PARTS: tuple[Part, ...] = get_args(Part)
Facing = Literal["front", "side", "rear", "top", "bottom"]
FACINGS: tuple[Facing, ...] = get_args(Facing)
Craft = Literal[
    "ground", "cycle", "tracked", "walker", "boat", "hovercraft", "aircraft", "aeroplane", "drone",
    "powered armour",
]  # fmt: skip
DroneTrait = Literal["small", "own brain", "wire or beam guided"]
Control = Literal["", "slewing", "crashed", "spinning"]


class Vehicle(BaseVehicle):
    kind: Literal["vehicle"] = "vehicle"
    craft: Annotated[Craft, Field(title="Kind")] = "ground"
    sp: Annotated[Points, Field(title="SP", description="Stopping power from the front.")] = 10
    sp_facing: dict[Facing, Points] = {}
    """In place of the table's share of `sp`."""
    ablation: Points = 0
    """Lost from `sp`, and so from every facing."""
    wear: dict[Facing, Points] = {}
    """SP that each facing has lost to hits."""
    sdp: Annotated[int, Field(title="SDP", description="Structural damage points.", ge=1, le=9999)] = 45
    damage: dict[Part, Points] = {}
    """The body's figure includes every other part's."""
    top_speed: Annotated[Points, Unit("mph"), Field(title="Top speed")] = 90
    speed: Annotated[Points, Unit("mph"), Field(title="Speed now")] = 0
    altitude: Annotated[int, Unit("m"), Field(title="Altitude", ge=0, le=100_000)] = 0
    handling: Annotated[int, Field(title="Handling", ge=-20, le=20)] = 0
    skill: Annotated[Name, Field(title="Driven with")] = "Driving"
    crew_skill: Annotated[
        int, Field(title="Crew's REF + skill", description="Used while nobody is aboard.", ge=0, le=50)
    ] = 10
    turret: Annotated[bool, Field(title="Has a turret")] = False
    autopilot: Annotated[bool, Field(title="Autopilot")] = False
    sealed: Annotated[bool, Field(title="Sealed against gas")] = False
    weapons: Weapons = ()
    control: Control = ""
    control_lost: int = 0
    """The tick in which it went out of control."""
    large: Annotated[
        bool, Field(title="Large craft", description="Hits are settled by Penetration, in place of SDP.")
    ] = False
    limb_sdp: Annotated[Points, Field(title="SDP of a limb", description="For powered armour.")] = 10
    limb_damage: dict[Location, Points] = {}
    drone: tuple[DroneTrait, ...] = ()

    @property
    def flies(self) -> bool:
        return self.craft in ("aircraft", "aeroplane", "drone") or self.altitude > 0

    @property
    def suit(self) -> bool:
        return self.craft == "powered armour"

    @property
    def dead_limbs(self) -> list[Location]:
        return [limb for limb, lost in self.limb_damage.items() if lost >= self.limb_sdp]

    @property
    def working_weapons(self) -> list[int]:
        """The indexes of the weapons that are not broken."""
        return [index for index, weapon in enumerate(self.weapons) if not weapon.broken]

    @property
    def pace(self) -> int:
        """Metres in a turn."""
        return self.speed * 4 // 3

    @property
    def parts(self) -> tuple[Part, ...]:
        if self.suit:
            return PARTS[:1]
        return PARTS if self.turret else PARTS[:-1]

    def full(self, part: Part) -> int:
        return self.sdp if part == "body" else max(1, self.sdp // 3)

    def left(self, part: Part) -> int:
        return max(0, self.full(part) - self.damage.get(part, 0))

    @property
    def gear_crippled(self) -> bool:
        return 2 * self.damage.get("motive gear", 0) >= self.full("motive gear")

    @property
    def engine_crippled(self) -> bool:
        return 2 * self.damage.get("engine", 0) > self.full("engine")

    @property
    def immobile(self) -> bool:
        return not all(map(self.left, PARTS[:3])) or self.has(SHUT_DOWN)

    @property
    def top_speed_now(self) -> int:
        return 0 if self.immobile else self.top_speed >> (self.gear_crippled + self.engine_crippled)

    @property
    def handling_terms(self) -> list[Term]:
        terms = [
            Term("Handling", self.handling),
            Term("Motive gear", -3 if self.gear_crippled else 0),
            Term("Engine", -1 if self.engine_crippled else 0),
        ]
        return [term for term in terms if term.value]
