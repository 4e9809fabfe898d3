"""Weapons, armour and cyberware."""

from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tracker.core.combat.weapons import with_unique_names
from tracker.core.dice.expression import DiceText, parse
from tracker.core.state.model import Model, Name
from tracker.rules.cinematic.model import spare_magazines as spares

Location = Literal["head", "torso", "right arm", "left arm", "right leg", "left leg"]
LOCATIONS: tuple[Location, ...] = get_args(Location)
ARMS: tuple[Location, ...] = ("right arm", "left arm")
LEGS: tuple[Location, ...] = ("right leg", "left leg")
UNSIDED = dict.fromkeys(ARMS, "arm") | dict.fromkeys(LEGS, "leg")
"""What each limb is called without its left or right."""
DamageType = Literal["ballistic", "edged", "blunt", "beam", "fire"]
Points = Annotated[int, Field(ge=0, le=9999)]
Bonus = Annotated[int, Field(ge=-30, le=30)]
Special = Literal[
    "none", "shotgun", "flamethrower", "taser", "microwaver", "EMP", "mono", "improvised",
    "mortar", "artillery", "bomb", "guided bomb",
]  # fmt: skip
BOMBS: tuple[Special, ...] = ("bomb", "guided bomb")
Ammunition = Literal["standard", "dart", "flechette", "gyrojet", "safety"]
Reliability = Literal["very reliable", "reliable", "unreliable"]
Fault = Literal["none", "jammed", "overheated", "dropped"]
Hazard = Literal["noise", "flash", "EMP"]
WEAPON_SDP = 10
_SLEDGEHAMMER = 14
"""The average of 4d6."""


class Weapon(Model):
    name: Annotated[Name, Field(title="Name")]
    use: Annotated[Literal["ranged", "melee", "thrown"], Field(title="Use")] = "ranged"
    skill: Annotated[Name, Field(title="Skill", description="The skill that it is used with.")] = "Handgun"
    accuracy: Annotated[int, Field(title="WA", description="Weapon accuracy.", ge=-20, le=20)] = 0
    damage: Annotated[DiceText, Field(title="Damage")] = "2d6"
    varies: Annotated[bool, Field(title="Damage varies", description="It is asked for at each hit.")] = False
    damage_type: Annotated[DamageType, Field(title="Damage type")] = "ballistic"
    piercing: Annotated[bool, Field(title="Armour-piercing")] = False
    smart: Annotated[bool, Field(title="Smartgun", description="Its bonus is added to PRIME.")] = False
    rof: Annotated[
        int, Field(title="ROF", description="Rate of fire: rounds in one action.", ge=1, le=1000)
    ] = 1
    capacity: Annotated[Points, Field(title="Holds", description="0 if it needs no ammunition.")] = 0
    loaded: Annotated[Points, Field(title="Loaded")] = 0
    spare: Annotated[
        str,
        BeforeValidator(spares.tidy),
        Field(title="Spare", description="Magazines: 3, or 2 standard, 1 AP. Blank if they are not counted."),
    ] = ""
    restock: Annotated[str, BeforeValidator(spares.tidy)] = ""
    """The spare magazines before the first was used, which a resupply gives back."""
    range: Annotated[float, Field(title="Range", description="Long range, in metres.", gt=0, le=100_000)] = 50
    blast: Annotated[
        float, Field(title="Blast", description="Its radius in metres, if any.", ge=0, le=1000)
    ] = 0
    payload: Annotated[str, Field(title="Payload", description="The gas or drug that it carries.")] = ""
    prime: Annotated[
        int | None, Field(title="PRIME", description="Leave blank for REF + skill + WA.", ge=0, le=99)
    ] = None
    in_turret: Annotated[bool, Field(title="In the turret")] = False
    damaged: Points = 0
    """SDP lost."""
    broken: Annotated[bool, Field(title="Broken")] = False
    special: Annotated[Special, Field(title="Special rules")] = "none"
    ammunition: Annotated[Ammunition, Field(title="Ammunition")] = "standard"
    reliability: Annotated[Reliability, Field(title="Reliability")] = "reliable"
    fault: Annotated[Fault, Field(title="Fault")] = "none"
    anti_vehicle: Annotated[
        bool, Field(title="Anti-vehicle", description="A person whom it hits tests their LUCK.")
    ] = False
    limb: Annotated[Location | None, Field(title="Mounted on", description="For powered armour.")] = None
    note: Annotated[str, Field(title="Note", description="Such as its calibre.", max_length=300)] = ""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.loaded > self.capacity:
            raise ValueError(f"{self.name} holds only {self.capacity} rounds")
        return self

    @property
    def load(self) -> str:
        """The kind of ammunition that is in it."""
        return "AP" if self.piercing and self.ammunition == "standard" else self.ammunition

    @property
    def magazines(self) -> dict[str, int]:
        """The spare ones by kind; empty if they are not counted."""
        counts: dict[str, int] = {}
        for load, count in spares.read(self.spare).items():
            counts[load or self.load] = counts.get(load or self.load, 0) + count
        return counts

    @property
    def spare_by_name(self) -> str:
        return spares.write(self.magazines)

    def with_magazines(self, counts: dict[str, int]) -> Self:
        alone = list(counts) == [self.load]
        return self.but(spare=str(counts[self.load]) if alone else spares.write(counts))

    def with_more(self, load: str, change: int) -> Self:
        return self.with_magazines(self.magazines | {load: self.magazines.get(load, 0) + change})

    def loaded_with(self, load: str) -> Self:
        full = self.but(loaded=self.capacity)
        if load == self.load:
            return full
        changed = full.but(piercing=load == "AP", ammunition="standard" if load == "AP" else load)
        return changed.with_magazines(self.magazines)

    def resupplied(self) -> Self:
        """Full, and with the spare magazines that have been used."""
        full, now = self.but(loaded=self.capacity, restock=""), self.magazines
        if not (self.restock and now):
            return full
        before = spares.read(self.restock)
        return full.with_magazines(
            now | {load: max(count, now.get(load, 0)) for load, count in before.items()}
        )

    @property
    def area(self) -> bool:
        return self.use == "thrown" or self.blast > 0

    @property
    def bomb(self) -> bool:
        return self.special in BOMBS

    @property
    def two_handed(self) -> bool:
        """Any gun but a handgun, and a melee weapon as heavy as a sledgehammer."""
        if self.use == "melee":
            return self.special != "mono" and parse(self.damage).average >= _SLEDGEHAMMER
        return self.use == "ranged" and self.skill.casefold() != "handgun"

    @property
    def harm(self) -> str:
        """Its damage as a GM says it."""
        if self.varies:
            return "varies"
        return f"{self.damage} AP" if self.piercing else self.damage

    @property
    def status(self) -> str:
        """What a menu shows after its name: its fault, or its rounds."""
        if self.fault != "none":
            return f"({self.fault})"
        return f"{self.loaded}/{self.capacity}" if self.capacity else ""


Weapons = Annotated[tuple[Weapon, ...], AfterValidator(with_unique_names)]


class Armour(Model):
    """One layer. Wear belongs to the wearer's location, not to a layer."""

    name: Annotated[Name, Field(title="Name")]
    sp: dict[Location, Points] = {}
    hard: Annotated[bool, Field(title="Hard")] = False
    ev: Annotated[int, Field(title="EV", description="Encumbrance value: taken off REF.", ge=0, le=20)] = 0
    open_faced: Annotated[
        bool, Field(title="Open-faced", description="On the head, it does not dull sight or hearing.")
    ] = False
    spacesuit: Annotated[bool, Field(title="Spacesuit", description="Keeps air in and gas out.")] = False
    rad_sp: Annotated[Points, Field(title="Radiation SP", description="Rads stopped in each turn.")] = 0


class Implant(Model):
    name: Annotated[Name, Field(title="Name")]
    on: Annotated[bool, Field(title="Switched on")] = True
    bonuses: dict[Name, Bonus] = {}
    """By stat, by skill, or by what else a condition can modify."""
    sp: dict[Location, Points] = {}
    limb: Annotated[
        Location | None, Field(title="Replaces", description="Hits there cost it SDP, and do not wound.")
    ] = None
    sdp: Annotated[int, Field(title="SDP", description="As a limb.", ge=1, le=9999)] = 20
    damaged: Annotated[Points, Field(title="SDP lost")] = 0
    guards: Annotated[tuple[Hazard, ...], Field(title="Proof against")] = ()

    @property
    def left(self) -> int:
        return max(0, self.sdp - self.damaged)
