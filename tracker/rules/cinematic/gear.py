"""Weapons and armour."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from tracker.core.dice import DiceText
from tracker.core.model import Model, Name

Location = Literal["head", "torso", "right arm", "left arm", "right leg", "left leg"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
DamageType = Literal["ballistic", "edged", "blunt", "beam", "fire"]
Reliability = Literal["very reliable", "reliable", "unreliable"]
Points = Annotated[int, Field(ge=0, le=9999)]


class Weapon(Model):
    name: Annotated[Name, Field(title="Name")]
    use: Annotated[Literal["ranged", "melee", "thrown"], Field(title="Use")] = "ranged"
    skill: Annotated[Name, Field(title="Skill", description="The skill that it is used with.")] = "Handgun"
    accuracy: Annotated[int, Field(title="WA", description="Weapon accuracy.", ge=-20, le=20)] = 0
    damage: Annotated[DiceText, Field(title="Damage")] = "2d6"
    damage_type: Annotated[DamageType, Field(title="Damage type")] = "ballistic"
    piercing: Annotated[bool, Field(title="Armour-piercing")] = False
    rof: Annotated[
        int, Field(title="ROF", description="Rate of fire: rounds in one action.", ge=1, le=1000)
    ] = 1
    capacity: Annotated[Points, Field(title="Holds", description="0 if it needs no ammunition.")] = 0
    loaded: Annotated[Points, Field(title="Loaded")] = 0
    range: Annotated[float, Field(title="Range", description="Long range, in metres.", gt=0, le=100_000)] = 50
    reliability: Annotated[Reliability, Field(title="Reliability")] = "reliable"
    blast: Annotated[
        float, Field(title="Blast", description="Its radius in metres, if any.", ge=0, le=1000)
    ] = 0
    payload: Annotated[str, Field(title="Payload", description="The gas or drug that it carries.")] = ""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.loaded > self.capacity:
            raise ValueError(f"{self.name} holds only {self.capacity} rounds")
        return self


class Armour(Model):
    """One layer. Wear belongs to the wearer's location, not to a layer."""

    name: Annotated[Name, Field(title="Name")]
    sp: dict[Location, Points] = {}
    hard: Annotated[bool, Field(title="Hard")] = False
    ev: Annotated[int, Field(title="EV", description="Encumbrance value: taken off REF.", ge=0, le=20)] = 0
