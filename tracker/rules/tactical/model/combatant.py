"""A character's sheet. What can be worked out from it is not stored."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat.checks import skill_level
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Model, Name, Point
from tracker.rules.tactical.model.gear import Amount, Armour, Weapon, Weapons

ACTIONS = 3
BASE_CAPACITY = 6
MOST = 999
"""Of wounds or Stress."""
Rank = Annotated[int, Field(ge=0, le=20)]


class Turn(Model):
    """What they have used in this round."""

    spent: Annotated[int, Field(ge=0, le=ACTIONS)] = 0
    attacks: Annotated[int, Field(ge=0)] = 0
    moved: Annotated[float, Field(ge=0)] = 0
    """Feet covered with the move action that is under way."""
    braved: tuple[Id, ...] = ()
    """Whose covering fire they have already rolled against."""


class Held(Model):
    """An action that is paid for and waits for its trigger."""

    task: str = ""
    trigger: str = ""
    aiding: Id | None = None
    released: bool = False
    """The reaction has been spent, so their next task is free."""


class Covering(Model):
    """Covering fire: a circle on the map, or without one the enemies that it is laid on."""

    at: Point | None = None
    radius: Annotated[float, Field(gt=0)]
    on: tuple[Id, ...] = ()


class Person(Combatant):
    physique: Annotated[Rank, Field(title="PHYS")] = 3
    reflexes: Annotated[Rank, Field(title="REF")] = 3
    skills: dict[Name, Rank] = {}
    wounds: Annotated[Amount, Field(title="Wounds")] = 0
    down_at: Annotated[
        int | None, Field(title="Down at", description="Wounds. Blank for 6 + PHYS.", ge=1, le=MOST)
    ] = None
    stress: Annotated[Amount, Field(title="Stress")] = 0
    sealed: Annotated[bool, Field(title="Mask or sealed suit", description="Keeps gas out.")] = False
    armour: tuple[Armour, ...] = ()
    weapons: Weapons = ()
    hands: tuple[str, ...] | None = None
    """The weapons in their hands; None is the first that they carry."""
    turn: Turn = Field(default_factory=Turn)
    reacted: bool = False
    held: Held | None = None
    covering: Covering | None = None
    shield: Id | None = None
    """The character whom they are using as cover."""
    unseen: tuple[str, ...] = ()
    """Called-shot locations that are out of sight."""

    @property
    def capacity(self) -> int:
        return self.down_at or BASE_CAPACITY + self.physique

    @property
    def wounds_left(self) -> int:
        return max(0, self.capacity - self.wounds)

    @property
    def protection(self) -> int:
        return max((piece.protection for piece in self.armour), default=0)

    @property
    def better_attribute(self) -> str:
        return "REF" if self.reflexes > self.physique else "PHYS"

    @property
    def carried(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.state == "carried"]

    @property
    def in_hand(self) -> list[Weapon]:
        if self.hands is None:
            return self.carried[:1]
        return [weapon for name in self.hands for weapon in self.carried if weapon.name == name]

    def skill_rank(self, skill: str) -> int:
        return skill_level(self.skills, skill)

    def rank(self, skill: str) -> int:
        """The rank in a skill, or the attribute where a rule names one."""
        return {"phys": self.physique, "ref": self.reflexes}.get(skill.casefold(), self.skill_rank(skill))
