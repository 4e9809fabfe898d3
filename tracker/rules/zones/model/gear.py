"""Weapons, armour, and the attacks on a creature's table."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from tracker.core.combat.weapons import with_unique_names
from tracker.core.dice.questions import Option
from tracker.core.state.model import Model, Name

Band = Literal["adjacent", "short", "medium", "long", "extreme"]
BANDS: tuple[Band, ...] = get_args(Band)
Use = Literal["ranged", "melee", "thrown"]
Rating = Annotated[int, Field(ge=0, le=99)]
Ap = Annotated[Rating, Field(title="AP", description="Armour piercing: comes off the target's AR.")]
Stun = Annotated[
    Rating, Field(title="Stun", description="Turns missed, less one for each 6 rolled against it.")
]
UNLIMITED, SINGLE_SHOT, DISPOSABLE = "N/A", "S", "D"
PAYLOADS = tuple(Option(gas, gas.capitalize()) for gas in ("sleep", "tear", "stun", "smoke"))
MOST_AMMUNITION = 12
SLOW_RELOAD = 4


def read_capacity(typed: object) -> str:
    text = str(typed).strip().upper()
    if text.isascii() and text.isdigit() and len(text) < 4 and int(text) <= MOST_AMMUNITION:
        return str(int(text) or UNLIMITED)
    if text in ("", "NA", UNLIMITED):
        return UNLIMITED
    if text not in (SINGLE_SHOT, DISPOSABLE):
        raise ValueError(f"“{typed}” is not 1 to {MOST_AMMUNITION} dice, N/A, S or D")
    return text


class Weapon(Model):
    name: Annotated[Name, Field(title="Name")]
    use: Annotated[Use, Field(title="Use")] = "ranged"
    bonus: Annotated[int, Field(title="Bonus dice", ge=-9, le=9)] = 0
    damage: Annotated[Rating, Field(title="Damage")] = 1
    ap: Ap = 0
    stun: Stun = 0
    nearest: Annotated[Band, Field(title="Minimum range", description="Each band nearer costs dice.")] = (
        "adjacent"
    )
    furthest: Annotated[Band, Field(title="Maximum range")] = "long"
    ammo: Annotated[
        str,
        BeforeValidator(read_capacity),
        Field(title="Ammo dice", description="A number, or N/A, S (single shot) or D (disposable)."),
    ] = UNLIMITED
    count: Annotated[
        int, Field(title="Carried", description="Of a grenade or another disposable weapon.", ge=1, le=99)
    ] = 1
    spent: Annotated[Rating, Field(title="Dice spent")] = 0
    blast: Annotated[Rating, Field(title="Blast rating", description="Above 0, it attacks a zone.")] = 0
    fire: Annotated[
        int, Field(title="Starts FIR", description="The fire that a hit leaves.", ge=0, le=20)
    ] = 0
    payload: Annotated[str, Field(title="Gas", description="A cloud as strong as its Stun.")] = ""
    full_auto: Annotated[bool, Field(title="Full auto")] = False
    mounted: Annotated[bool, Field(title="Mounted or remote", description="Full auto costs no Stress.")] = (
        False
    )
    dropped: Annotated[bool, Field(title="Dropped")] = False
    dry_at: Rating | None = None
    """The supply dice left after a failed reload. Only more than that allows another try."""

    @property
    def capacity(self) -> int:
        if self.ammo == DISPOSABLE:
            return self.count
        return int(self.ammo) if self.ammo.isdigit() else int(self.ammo != UNLIMITED)

    @property
    def loaded(self) -> int:
        return max(0, self.capacity - self.spent)

    @property
    def dice(self) -> int:
        """The ammunition dice that an attack rolls."""
        return self.loaded if self.ammo.isdigit() else 0

    @property
    def empty(self) -> bool:
        return self.capacity > 0 and not self.loaded

    @property
    def area(self) -> bool:
        return self.use == "thrown" or self.blast > 0 or bool(self.payload)

    @property
    def label(self) -> str:
        if self.ammo.isdigit():
            return f"{self.name}  {self.loaded}/{self.capacity}"
        if self.loaded > 1:
            return f"{self.name}  ×{self.loaded}"
        return f"{self.name}  spent" if self.empty else self.name

    @property
    def effect(self) -> str:
        if self.payload:
            return f"{self.payload} {self.stun or ''}".strip()
        harm = f"BR {self.blast}" if self.blast else effect_of(self.damage, self.ap, self.stun)
        return f"{harm}, FIR {self.fire}" if self.fire else harm


def effect_of(damage: int, ap: int, stun: int) -> str:
    figures = {"damage": damage, "AP": ap, "Stun": stun}
    if not stun:
        return f"damage {damage}, AP {ap}" if ap else f"damage {damage}"
    return ", ".join(f"{name} {value}" for name, value in figures.items() if value)


Weapons = Annotated[tuple[Weapon, ...], AfterValidator(with_unique_names)]
UNARMED = Weapon(name="Unarmed", use="melee", furthest="adjacent")


class Armour(Model):
    name: Annotated[Name, Field(title="Name")]
    ar: Annotated[Rating, Field(title="AR", description="Armour rating. All that is worn adds up.")] = 1
    sealed: Annotated[bool, Field(title="Sealed", description="Keeps gas out.")] = False


class Signature(Model):
    """One face of a creature's D6 attack table."""

    name: Annotated[Name, Field(title="Attack")]
    dice: Annotated[Rating, Field(title="Dice", description="With none, it needs no roll.")] = 6
    damage: Annotated[Rating, Field(title="Damage")] = 1
    ap: Ap = 0
    stun: Stun = 0
    reach: Annotated[Band, Field(title="Reach")] = "adjacent"
    panic: Annotated[bool, Field(title="Panic", description="A hit calls for a panic roll.")] = False
    note: Annotated[str, Field(title="Also", description="Logged on a hit.", max_length=300)] = ""

    @property
    def weapon(self) -> Weapon:
        """The same attack in the form that the rules for attacks take."""
        use: Use = "melee" if self.reach == "adjacent" else "ranged"
        return Weapon(
            name=self.name, use=use, damage=self.damage, ap=self.ap, stun=self.stun, furthest=self.reach
        )

    @property
    def harmful(self) -> bool:
        return bool(self.damage or self.stun)

    @property
    def effect(self) -> str:
        parts = [f"{self.dice} dice"] if self.dice else []
        if self.harmful:
            parts.append(effect_of(self.damage, self.ap, self.stun))
        if self.panic:
            parts.append("panic")
        return ", ".join(parts) or "no harm"
