"""Weapons and armour."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from tracker.core.combat.weapons import with_unique_names
from tracker.core.state.model import Model, Name

Band = Literal["Melee", "Very Near", "Near", "Far", "Very Far"]
BANDS: tuple[Band, ...] = get_args(Band)
Dc = Annotated[int, Field(ge=1, le=99)]
Amount = Annotated[int, Field(ge=0, le=999)]
UNARMED, IMPROVISED = "Unarmed", "Improvised weapon"
UNARMED_SKILL = "Melee (unarmed)"


class Weapon(Model):
    name: Annotated[Name, Field(title="Name")]
    skill: Annotated[Name, Field(title="Skill")] = "Firearms"
    use_dc: Annotated[Dc, Field(title="Use DC", description="What an attack with it must meet.")] = 8
    damage: Annotated[
        Amount | None, Field(title="Damage", description="Blank for half of PHYS or REF, as for a fist.")
    ] = 3
    range: Annotated[Band, Field(title="Range", description="Melee makes it a melee weapon.")] = "Near"
    bulk: Annotated[int, Field(title="Bulk", description="Sets how it flies when thrown.", ge=0, le=30)] = 2
    throw_dc: Annotated[Dc | None, Field(title="DC to throw", description="Blank for 8 + bulk.")] = None
    state: Annotated[Literal["carried", "dropped", "broken"], Field(title="State")] = "carried"
    two_handed: Annotated[
        bool, Field(title="Two Handed", description="In one hand: a penalty die, and half damage in melee.")
    ] = False
    thrown: Annotated[
        bool, Field(title="Thrown", description="Made for throwing: full damage and no penalty die.")
    ] = False
    improvised: Annotated[bool, Field(title="Improvised", description="An extreme failure may break it.")] = (
        False
    )
    unmitigated: Annotated[bool, Field(title="Unmitigated", description="Armour does not count.")] = False

    holds: Annotated[
        int | None,
        Field(title="Shots", description="In a magazine. Blank for the usual number.", ge=1, le=999),
    ] = None
    fired: Annotated[Amount, Field(title="Shots fired")] = 0
    blast: Annotated[
        Amount, Field(title="Blast", description="Its radius in feet. Above 0, it is a grenade.")
    ] = 0
    gas: Annotated[Literal["none", "smoke", "tear", "sleep", "nerve"], Field(title="Gas")] = "none"
    count: Annotated[int | None, Field(title="Carried", description="Of a grenade.", ge=1, le=999)] = None

    @property
    def gun(self) -> bool:
        return not (self.melee or self.blast)

    @property
    def melee(self) -> bool:
        return self.range == "Melee" and not self.blast

    @property
    def natural(self) -> bool:
        """Part of the body, as a fist or a bite is."""
        return self.skill.casefold() == UNARMED_SKILL.casefold() and not self.bulk

    @property
    def keywords(self) -> list[str]:
        flags = {
            "Two Handed": self.two_handed,
            "Thrown": self.thrown,
            "Improvised": self.improvised,
            "Unmitigated": self.unmitigated,
        }
        return [word for word, has in flags.items() if has]


Weapons = Annotated[tuple[Weapon, ...], AfterValidator(with_unique_names)]


class Armour(Model):
    name: Annotated[Name, Field(title="Name")]
    protection: Annotated[
        Amount, Field(title="Protection", description="Comes off each hit. Only the best piece counts.")
    ] = 1
