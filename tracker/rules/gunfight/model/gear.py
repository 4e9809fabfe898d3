"""Weapons, ammunition, armour, grenades and items."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from tracker.core.dice.expression import DiceText
from tracker.core.state.model import Model, Name

Mode = Literal["single", "burst", "full auto"]
MODES: tuple[Mode, ...] = get_args(Mode)
Area = Literal["helmet", "body"]
Points = Annotated[int, Field(ge=0, le=9999)]
Ap = Annotated[int, Field(title="AP", description="Added to the d6 against Ballistics.", ge=0, le=99)]
Damage = Annotated[DiceText, Field(title="Damage")]
Calibre = Annotated[Name, Field(title="Calibre", description="A gun loads any ammunition of its calibre.")]
SPARE_MAGAZINES = 2
USUAL_CALIBRE, USUAL_AMMO = "9 mm", "9 mm ball"


class Gear(Model):
    name: Annotated[Name, Field(title="Name")]

    @property
    def summary(self) -> str:
        """Its figures in a GM's words."""
        raise NotImplementedError


class Weapon(Gear):
    """A gun's `ammo`, `ap` and `damage` are those of the rounds in its magazine."""

    use: Annotated[Literal["gun", "melee"], Field(title="Use")] = "gun"
    skill: Annotated[Name, Field(title="Skill", description="The skill that it is used with.")] = "Pistols"
    accuracy: Annotated[int, Field(title="To Hit", description="Added to Hit Rolls.", ge=-20, le=20)] = 0
    modes: Annotated[tuple[Mode, ...], Field(title="Fires")] = ("single",)
    per_shot: Annotated[
        int | None,
        Field(title="Rounds a shot", description="Only if a single shot fires more than one.", ge=1, le=100),
    ] = None
    calibre: Calibre = USUAL_CALIBRE
    capacity: Annotated[Points, Field(title="Magazine")] = 12
    loaded: Annotated[Points, Field(title="Loaded")] = 0
    ammo: Annotated[Name, Field(title="Loaded with")] = USUAL_AMMO
    ap: Ap = 1
    damage: Damage = "1d4"

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.loaded > self.capacity:
            raise ValueError(f"{self.name} holds only {self.capacity} rounds")
        return self

    @property
    def gun(self) -> bool:
        return self.use == "gun"

    @property
    def summary(self) -> str:
        how = (
            [f"{self.capacity} rounds of {self.calibre}", " or ".join(self.modes)] if self.gun else ["melee"]
        )
        aim = [f"{self.accuracy:+} to hit"] if self.accuracy else []
        return ", ".join(filter(None, [self.damage, f"AP {self.ap}", *how, *aim, f"{self.skill} skill"]))


class Armour(Gear):
    area: Annotated[Area, Field(title="Worn as")] = "body"
    ballistics: Annotated[
        int, Field(title="Ballistics", description="What an AP Check must reach.", ge=0, le=99)
    ] = 5
    durability: Annotated[Points, Field(title="Durability")] = 8
    full_durability: Annotated[Points, Field(title="When new")] = 8

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.durability > self.full_durability:
            raise ValueError(f"{self.name} has only {self.full_durability} Durability when new")
        return self

    @property
    def summary(self) -> str:
        worn = "on the head" if self.area == "helmet" else "on the body"
        return f"Ballistics {self.ballistics}, Durability {self.full_durability}, {worn}"


class Supply(Gear):
    """Something that is used up."""

    count: Annotated[Points, Field(title="Carried")] = 1
    used: Points = 0
    """What a resupply gives back."""

    def less(self, number: int) -> Self:
        return self.but(count=max(0, self.count - number), used=min(9999, self.used + number))

    def restocked(self) -> Self:
        return self.but(count=min(9999, self.count + self.used), used=0)


class Ammo(Supply):
    calibre: Calibre = USUAL_CALIBRE
    ap: Ap = 1
    damage: Damage = "1d4"

    @classmethod
    def spare_for(cls, gun: Weapon) -> Self:
        """What comes with a gun: more of the rounds that it is loaded with."""
        count = min(9999, SPARE_MAGAZINES * gun.capacity)
        return cls(name=gun.ammo, calibre=gun.calibre, ap=gun.ap, damage=gun.damage, count=count)

    @property
    def summary(self) -> str:
        return f"{self.damage}, AP {self.ap}, {self.count} rounds of {self.calibre}"

    def fits(self, weapon: Weapon) -> bool:
        """However the calibre is spaced: 9mm is 9 mm."""
        return self.calibre.casefold().replace(" ", "") == weapon.calibre.casefold().replace(" ", "")


class Grenade(Supply):
    damage: Annotated[DiceText, Field(title="Damage", description="It ignores armour. 0 for none.")] = "3d6"
    radius: Annotated[int, Field(title="Radius", description="In feet.", ge=1, le=500)] = 10
    fir: Annotated[
        int, Field(title="Starts a fire of FIR", description="In the square where it lands.", ge=0, le=20)
    ] = 0
    gas: Annotated[str, Field(title="Gas", max_length=120)] = ""
    strength: Annotated[int, Field(title="Gas strength", ge=0, le=99)] = 0

    @property
    def only_gas(self) -> bool:
        return bool(self.gas) and self.damage == "0"

    @property
    def summary(self) -> str:
        parts = ["" if self.damage == "0" else self.damage, self.gas, f"FIR {self.fir}" if self.fir else ""]
        return ", ".join(filter(None, [*parts, f"{self.radius} ft radius"]))


class Item(Supply):
    heals: Annotated[DiceText, Field(title="Heals", description="Health, as dice. 0 for none.")] = "0"
    ends: Annotated[str, Field(title="Ends the condition", max_length=120)] = ""
    kept: Annotated[bool, Field(title="Not used up")] = False

    @property
    def summary(self) -> str:
        parts = ["" if self.heals == "0" else f"heals {self.heals}", self.ends and f"ends {self.ends}"]
        return ", ".join(filter(None, [*parts, "not used up" if self.kept else "used once"]))
