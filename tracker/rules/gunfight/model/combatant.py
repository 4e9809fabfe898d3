"""A unit's sheet: any person or creature in the fight."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from tracker.core.combat.checks import skill_level
from tracker.core.combat.weapons import pick, with_unique_names
from tracker.core.dice.expression import DiceText
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Model, Name
from tracker.rules.gunfight.model.gear import Ammo, Area, Armour, Grenade, Item, Points, Weapon

Stat = Literal["strength", "dexterity", "intellect", "vitality", "fortitude"]
STATS: tuple[Stat, ...] = get_args(Stat)
Band = Literal["close", "mid", "long"]
BANDS: tuple[Band, ...] = get_args(Band)
Level = Annotated[int, Field(ge=0, le=99)]


class TurnState(Model):
    """Since their turn last began."""

    actions: Points = 0
    moved: Points = 0
    """Points of the Move Pool."""
    vaulted: Points = 0
    """Squares crossed by a vault that is under way."""
    switched_free: bool = False
    fracture_hurt: bool = False
    overwatch: Points = 0
    """The actions that they had left when they went on overwatch; 0 if they are not on it."""
    held_fire_on: tuple[Id, ...] = ()
    """Those in sight at whom the overwatch shot is offered again, at their next step."""


class Unit(Combatant):
    strength: Annotated[Level, Field(title="Strength")] = 4
    dexterity: Annotated[Level, Field(title="Dexterity")] = 4
    intellect: Annotated[Level, Field(title="Intellect")] = 4
    vitality: Annotated[Level, Field(title="Vitality")] = 4
    fortitude: Annotated[Level, Field(title="Fortitude")] = 4
    full_health: Annotated[int, Field(title="Full Health", ge=1, le=9999)] = 20
    damage: Annotated[Points, Field(title="Health lost")] = 0
    visibility: Annotated[Level, Field(title="Visibility", description="What a Hit Roll must reach.")] = 12
    move_pool: Annotated[Level, Field(title="Move Pool", description="Each point is 5 ft.")] = 6
    unarmed: Annotated[DiceText, Field(title="Unarmed damage")] = "1d2"
    sealed: Annotated[bool, Field(title="Sealed against gas")] = False
    proficient: Annotated[tuple[Band, ...], Field(title="Proficient at")] = ()
    skills: dict[Name, Level] = {}
    weapons: Annotated[tuple[Weapon, ...], AfterValidator(with_unique_names)] = ()
    active: str = ""
    """The weapon in hand; the first, if none has this name."""
    ammunition: Annotated[tuple[Ammo, ...], AfterValidator(with_unique_names)] = ()
    armour: Annotated[tuple[Armour, ...], AfterValidator(with_unique_names)] = ()
    grenades: Annotated[tuple[Grenade, ...], AfterValidator(with_unique_names)] = ()
    items: Annotated[tuple[Item, ...], AfterValidator(with_unique_names)] = ()
    turn: TurnState = Field(default_factory=TurnState)
    death_roll_tick: Annotated[int, Field(ge=0)] = 0
    """When they last made a Death Roll, so that each round asks for one."""

    @property
    def health(self) -> int:
        return max(0, self.full_health - self.damage)

    @property
    def in_hand(self) -> Weapon | None:
        return pick(self.weapons, self.active) or next(iter(self.weapons), None)

    @property
    def weapons_to_hand(self) -> list[Weapon]:
        """Their weapons, with the one in hand first."""
        return sorted(self.weapons, key=lambda weapon: weapon is not self.in_hand)

    def skill(self, name: str) -> int:
        return skill_level(self.skills, name)

    def worn(self, area: Area) -> Armour | None:
        """The first piece for that area; any others are spares."""
        return next((piece for piece in self.armour if piece.area == area), None)

    def stacks(self, condition: str) -> int:
        held = self.condition(condition)
        return held.level if held else 0
