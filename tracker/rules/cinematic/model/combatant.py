"""A person's sheet. What can be worked out from it is not stored."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from tracker.core.combat.checks import skill_level
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Model, Name
from tracker.rules.cinematic.model.conditions import SHUT_DOWN
from tracker.rules.cinematic.model.gear import Armour, Hazard, Implant, Location, Points, Weapons

Stat = Literal["REF", "BODY", "COOL", "MA", "INT", "TECH", "LUCK"]
STATS: tuple[Stat, ...] = get_args(Stat)
PrintedStat = Literal["INT", "REF", "TECH", "COOL", "ATTR", "LUCK", "MA", "BODY", "EMP"]
PRINTED_STATS: tuple[PrintedStat, ...] = get_args(PrintedStat)
"""In the order of the paper sheet. No rule of a fight uses ATTR or EMP."""
Level = Annotated[int, Field(ge=0, le=30)]
Stance = Literal["", "parry", "dodge", "active dodge"]
STAT_DEFAULT = 6
Move = Literal[
    "strike", "kick", "parry", "dodge", "disarm", "grapple", "throw", "hold", "choke", "escape", "sweep"
]
Burden = Literal["oversized gear", "heavy backpack", "someone on the back", "someone over the shoulders"]
Origin = Literal["earthsider", "trained earthsider", "orbital"]
Stomach = Literal["not yet known", "immune", "queasy", "cannot adapt"]
CareLevel = Literal["medic", "first aid", "none"]
Rads = Annotated[float, Field(ge=0, le=1_000_000)]
MARTIAL_ARTS, BRAWLING = "Martial Arts", "Brawling"
ZERO_GEE_COMBAT, ZERO_GEE_MOVING = "Zero Gee Combat", "Zero Gee Manoeuvre"
_BORN_WITH = {ZERO_GEE_COMBAT.casefold(): 2, ZERO_GEE_MOVING.casefold(): 6}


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
    """In metres of easy ground."""
    off_hand: Annotated[int, Field(ge=0)] = 0
    """Attacks with a second weapon, which each take a place among the multiple actions."""
    volleys: tuple[str, ...] = ()
    """The weapon of each action in which a gun that can overheat was fired."""


class Dose(Model):
    payload: Name
    tick: int


class Care(Model):
    """Who looks after their wounds, which sets how fast they heal."""

    level: CareLevel = "none"
    drugs: bool = False
    clinic: bool = False


class Person(Combatant):
    kind: Literal["person"] = "person"
    stats: dict[PrintedStat, Level] = {}
    """One that is missing is STAT_DEFAULT."""
    role: Annotated[str, Field(title="Role", description="Such as Solo or Fixer.", max_length=120)] = ""
    humanity: Annotated[int | None, Field(title="Humanity", ge=-999, le=999)] = None
    skills: dict[Name, Level] = {}
    """By name, Notice and Combat Sense among them. One that is missing is 0."""
    cuf: Annotated[
        int | None, Field(title="Ranged CUF", description="Blank for REF + (Notice + MA) ÷ 2.", ge=0, le=99)
    ] = None
    wounds: Points = 0
    damage_at: dict[Location, Points] = {}
    lost: tuple[Location, ...] = ()
    care: Care = Field(default_factory=Care)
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
    cyberware: tuple[Implant, ...] = ()
    style: dict[Move, Level] = {}
    """Their martial art's bonus to each move."""
    luck_spent: Annotated[Level, Field(title="LUCK spent")] = 0
    luck_ready: Level = 0
    """Spent, and waiting for their next roll."""
    trained: Annotated[bool, Field(title="Trained to take cover")] = False
    burdens: tuple[Burden, ...] = ()
    carried: Points = 0
    """Kilograms of heavy gear."""
    height: Points = 0
    """Metres climbed."""
    concussion: Points = 0
    """Temporary damage, which counts only towards stun saves."""
    origin: Origin = "earthsider"
    stomach: Stomach = "not yet known"
    zero_gee_rolls: Level = 0
    weightless_days: Annotated[float, Field(ge=0, le=30)] = 0
    """Since they last lost BODY for it."""
    rads: Rads = 0
    """In their whole life."""
    fresh_rads: Rads = 0
    """Since their last check for radiation sickness."""

    def base(self, stat: Stat) -> int:
        return self.stats.get(stat, STAT_DEFAULT)

    def skill(self, name: str) -> int:
        level = skill_level(self.skills, name)
        return max(level, _BORN_WITH.get(name.casefold(), 0)) if self.origin == "orbital" else level

    @property
    def working_cyberware(self) -> list[Implant]:
        running = (implant for implant in self.cyberware if implant.on and implant.left)
        return [implant for implant in running if "EMP" in implant.guards or not self.has(SHUT_DOWN)]

    @property
    def missing(self) -> list[Location]:
        """The limbs that are destroyed, and that no cyberlimb has replaced."""
        replaced = {implant.limb for implant in self.cyberware}
        return [at for at in self.lost if at != "head" and at not in replaced]

    def usable(self, limbs: tuple[Location, ...]) -> int:
        """How many of these limbs are neither missing nor a wrecked cyberlimb."""
        wrecked = [implant.limb for implant in self.cyberware if not implant.left]
        return sum(at not in self.missing and at not in wrecked for at in limbs)

    def proof_against(self, hazard: Hazard) -> bool:
        return any(hazard in implant.guards for implant in self.working_cyberware)

    @property
    def suited(self) -> bool:
        return any(layer.spacesuit for layer in self.armour)

    @property
    def luck_left(self) -> int:
        return max(0, self.base("LUCK") - self.luck_spent)
