"""A person's sheet. What can be worked out from it is not stored."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.combatant import Combatant
from tracker.core.model import Model, Name
from tracker.rules.cinematic.gear import Armour, Location, Points, Weapon

Stat = Literal["REF", "BODY", "COOL", "MA", "INT", "TECH", "LUCK"]
Level = Annotated[int, Field(ge=0, le=30)]
STAT_DEFAULT = 6


class TurnState(Model):
    """What they have done and declared in this turn."""

    declared: Annotated[int, Field(ge=1, le=20)] = 1
    used: Annotated[int, Field(ge=0)] = 0


class Person(Combatant):
    kind: Literal["person"] = "person"
    stats: dict[Stat, Level] = {}
    """One that is missing is STAT_DEFAULT."""
    skills: dict[Name, Level] = {}
    """By name, Notice and Combat Sense among them. One that is missing is 0."""
    wounds: Points = 0
    damage_at: dict[Location, Points] = {}
    lost: tuple[Location, ...] = ()
    armour: tuple[Armour, ...] = ()
    """From the inside out."""
    ablation: dict[Location, Points] = {}
    weapons: tuple[Weapon, ...] = ()
    """The first is the one in hand."""
    sealed: bool = False
    """A mask or suit keeps gas out."""
    turn: TurnState = Field(default_factory=TurnState)
