"""People, creatures and vehicles. What can be worked out from a sheet is not stored."""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Model, Name
from tracker.core.state.vehicle import BaseVehicle
from tracker.rules.zones.model.gear import Armour, Rating, Signature, Weapons

Attribute = Literal["Strength", "Agility", "Wits", "Empathy"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SKILLS_BY_ATTRIBUTE: dict[Attribute, tuple[str, ...]] = {
    "Strength": ("Close Combat", "Heavy Machinery", "Stamina"),
    "Agility": ("Ranged Combat", "Mobility", "Piloting"),
    "Wits": ("Observation", "Comtech", "Survival"),
    "Empathy": ("Command", "Manipulation", "Medical Aid"),
}
SKILLS = {skill: attribute for attribute, skills in SKILLS_BY_ATTRIBUTE.items() for skill in skills}
CONSUMABLES = ("Air", "Power", "Food", "Water")
USUAL_ATTRIBUTE, USUAL_SUPPLY = 3, 4
MOST_STRESS, MOST_LEVEL, MOST_HEALTH = 30, 30, 999
ACTIONS_A_ROUND = 2
Level = Annotated[int, Field(ge=0, le=MOST_LEVEL)]
Health = Annotated[int, Field(ge=1, le=MOST_HEALTH)]


class Turn(Model):
    """What they have done with this round's actions."""

    used: Annotated[int, Field(ge=0)] = 0
    slow: bool = False
    aimed: bool = False
    missing: bool = False
    """Their turn began while they were stunned or in shock, so it counts as one missed."""


class Injury(Model):
    name: Annotated[Name, Field(title="Injury")]
    affects: Annotated[Attribute | None, Field(title="Hampers")] = None
    dice: Annotated[int, Field(title="Dice lost", ge=0, le=9)] = 0
    unnamed: bool = False
    """True while its name is only the number that was rolled."""
    rested: Annotated[float, Field(ge=0)] = 0
    """Days since it began to heal."""


class Being(Combatant):
    damage: Annotated[int, Field(title="Health lost", ge=0, le=MOST_HEALTH)] = 0
    speed: Annotated[int, Field(title="Speed", description="Initiative cards a round.", ge=0, le=6)] = 1
    size: Annotated[Literal["small", "normal", "large"], Field(title="Size")] = "normal"
    turn: Turn = Field(default_factory=Turn)

    @property
    def full_health(self) -> int:
        raise NotImplementedError

    @property
    def track(self) -> str:
        """What its damage comes off."""
        return "Hull" if isinstance(self, BaseVehicle) else "Health"

    @property
    def health(self) -> int:
        return max(0, self.full_health - self.damage)


class Person(Being):
    kind: Literal["person"] = "person"
    attributes: dict[Attribute, Level] = {}
    skills: dict[Name, Level] = {}
    max_health: Annotated[
        Health | None, Field(title="Full Health", description="Blank for (Strength + Agility) ÷ 2.")
    ] = None
    fixed_resolve: Annotated[
        Level | None, Field(title="Resolve", description="Blank for (Wits + Empathy) ÷ 2.")
    ] = None
    stress: Annotated[int, Field(title="Stress", ge=0, le=MOST_STRESS)] = 0
    android: Annotated[bool, Field(title="Android", description="No Stress, pushing, panic or gas.")] = False
    mask: Annotated[bool, Field(title="Mask or sealed suit", description="Keeps gas out.")] = False
    armour: tuple[Armour, ...] = ()
    weapons: Weapons = ()
    wielding: str = ""
    supply: Annotated[Rating, Field(title="Supply dice carried", description="Rolled to reload.")] = (
        USUAL_SUPPLY
    )
    pack: Annotated[Rating, Field(title="Supply dice in the pack")] = 0
    consumables: dict[Name, Rating] = {}
    injuries: tuple[Injury, ...] = ()
    death_rolls: Annotated[int, Field(title="Death rolls passed", ge=0, le=2)] = 0
    helpers: Annotated[int, Field(ge=0, le=3)] = 0
    fright: str = ""
    """Why a panic roll is on offer."""
    seen: tuple[str, ...] = ()
    """The kinds of creature that are no longer a first sight."""

    def attribute(self, name: Attribute) -> int:
        return self.attributes.get(name, USUAL_ATTRIBUTE)

    def _half(self, one: Attribute, other: Attribute) -> int:
        return (self.attribute(one) + self.attribute(other) + 1) // 2

    @property
    def full_health(self) -> int:
        return self.max_health or max(1, self._half("Strength", "Agility"))

    @property
    def resolve(self) -> int:
        return self._half("Wits", "Empathy") if self.fixed_resolve is None else self.fixed_resolve

    @property
    def ar(self) -> int:
        return sum(piece.ar for piece in self.armour)

    @property
    def sealed(self) -> bool:
        return self.mask or self.android or any(piece.sealed for piece in self.armour)

    @property
    def stress_dice(self) -> int:
        return 0 if self.android else self.stress

    def with_supply(self, supply: int) -> Self:
        """Gaining dice lifts the bar that a failed reload put on a weapon."""
        weapons = []
        for weapon in self.weapons:
            still_dry = weapon.dry_at is not None and supply <= self.supply <= weapon.dry_at
            weapons.append(weapon.but(dry_at=supply if still_dry else None))
        return self.but(supply=supply, weapons=weapons)


def _usual_attacks() -> tuple[Signature, ...]:
    return (
        Signature(name="Threat display", dice=0, damage=0, panic=True),
        Signature(name="Swipe"),
        Signature(name="Claws", dice=7),
        Signature(name="Slam", dice=7, stun=1),
        Signature(name="Bite", dice=8, ap=1),
        Signature(name="Maul", dice=8, damage=2, ap=1),
    )


class Creature(Being):
    kind: Literal["creature"] = "creature"
    max_health: Annotated[Health, Field(title="Full Health")] = 6
    ar: Annotated[Rating, Field(title="AR")] = 1
    fire_ar: Annotated[Rating | None, Field(title="AR against fire", description="Blank for its AR.")] = None
    acid: Annotated[
        Rating,
        Field(title="Acid splash", description="Dice against all who are Adjacent when it is wounded."),
    ] = 0
    mobility: Annotated[Level, Field(title="Mobility", description="Its dice to dodge or defend.")] = 6
    observation: Annotated[Level, Field(title="Observation")] = 6
    horrifying: Annotated[bool, Field(title="Horrifying", description="Its sight calls for panic rolls.")] = (
        True
    )
    sealed: Annotated[bool, Field(title="Immune to gas")] = False
    attacks: Annotated[tuple[Signature, ...], Field(min_length=6, max_length=6)] = Field(
        default_factory=_usual_attacks
    )

    @property
    def full_health(self) -> int:
        return self.max_health


class Vehicle(Being, BaseVehicle):
    """Its Hull takes the place of Health."""

    kind: Literal["vehicle"] = "vehicle"
    hull: Annotated[Health, Field(title="Full Hull")] = 6
    damage: Annotated[int, Field(title="Hull lost", ge=0, le=MOST_HEALTH)] = 0
    ar: Annotated[Rating, Field(title="AR")] = 2
    speed: Annotated[int, Field(title="Speed", description="Zones for each quick action.", ge=0, le=99)] = 2
    handling: Annotated[int, Field(title="Handling", description="Dice on Piloting.", ge=-9, le=9)] = 0
    size: Annotated[Literal["small", "normal", "large"], Field(title="Size")] = "large"
    closed: Annotated[bool, Field(title="Closed hull", description="It shields those inside.")] = True
    crew_dice: Annotated[
        Level,
        Field(title="Own crew's dice", description="For a crew without sheets. With any, it draws a card."),
    ] = 0
    weapons: Weapons = ()

    @property
    def full_health(self) -> int:
        return self.hull

    @property
    def ram_damage(self) -> int:
        return min(99, math.ceil(self.hull / 5))


Fighter = Person | Creature | Vehicle
