"""A person's sheet. What can be worked out from it is not stored."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from tracker.core.combatant import Combatant
from tracker.core.model import Model, Name
from tracker.rules.cinematic.gear import Armour, Location, Points, Weapons

Stat = Literal["REF", "BODY", "COOL", "MA", "INT", "TECH", "LUCK"]
STATS: tuple[Stat, ...] = get_args(Stat)
Level = Annotated[int, Field(ge=0, le=30)]
Stance = Literal["", "parry", "dodge", "active dodge"]
STAT_DEFAULT = 6


class TurnState(Model):
    """What they have done and declared in this turn."""

    declared: Annotated[int, Field(ge=1, le=20)] = 1
    used: Annotated[int, Field(ge=0)] = 0
    spent_on: str = ""
    """What took the whole turn, such as reloading."""
    stance: Stance = ""
    defended: bool = False
    """They have parried or dodged, which costs their later actions 3."""
    moved: Annotated[float, Field(ge=0)] = 0


class Dose(Model):
    payload: Name
    tick: int


class Person(Combatant):
    kind: Literal["person"] = "person"
    stats: dict[Stat, Level] = {}
    """One that is missing is STAT_DEFAULT."""
    skills: dict[Name, Level] = {}
    """By name, Notice and Combat Sense among them. One that is missing is 0."""
    cuf: Annotated[
        int | None, Field(title="Ranged CUF", description="Blank for REF + (Notice + MA) ÷ 2.", ge=0, le=99)
    ] = None
    wounds: Points = 0
    damage_at: dict[Location, Points] = {}
    lost: tuple[Location, ...] = ()
    armour: tuple[Armour, ...] = ()
    """From the inside out."""
    ablation: dict[Location, Points] = {}
    weapons: Weapons = ()
    wielding: str = ""
    aim: Annotated[int, Field(ge=0, le=5)] = 0
    sealed: Annotated[bool, Field(title="Mask or sealed suit", description="Keeps gas out.")] = False
    toxin_binders: Annotated[
        bool, Field(title="Toxin binders", description="4 off the die against drugs, and half the effect.")
    ] = False
    doses: tuple[Dose, ...] = ()
    turn: TurnState = Field(default_factory=TurnState)

    def base(self, stat: Stat) -> int:
        return self.stats.get(stat, STAT_DEFAULT)

    def skill(self, name: str) -> int:
        wanted = name.casefold()
        return next((level for known, level in self.skills.items() if known.casefold() == wanted), 0)
