"""Weapons as roster columns, and as a book's one-line code."""

import re

from tracker.core.roster.cells import GUESS, Cells, numbered
from tracker.core.roster.damage import read_damage
from tracker.core.roster.gear_columns import Column, Figure, GearColumns, Values, rare_figures
from tracker.rules.cinematic.mechanics.payloads import PAYLOADS
from tracker.rules.cinematic.model import spare_magazines
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.roster import skills
from tracker.rules.cinematic.roster.guesses import guess_weapon, special_in

_RELIABILITIES = {
    **dict.fromkeys(("very reliable", "veryreliable", "vr"), "very reliable"),
    **dict.fromkeys(("reliable", "r", "st", "standard"), "reliable"),
    **dict.fromkeys(("unreliable", "ur"), "unreliable"),
}
_GUESSED = {"Use": "use", "Skill name": "skill", "Damage type": "damage_type", "Special rules": "special"}
_WITHOUT_DAMAGE = ("taser", "EMP")
_CODE = re.compile(
    r"(?:(?P<name>.{1,110}?)[\s:(|,—–-]+)?(?P<type>P|SMG|SHT|SHG|RIF|HVY|MEL|Melee|EX|Exotic)[\s|]+"
    r"(?P<wa>[-+−–]?\d|N/?A)[\s|]+(?:[PJLN]|N/?A)[\s|]+(?:[ECPR]|N/?A)[\s|]+(?P<damage>\S.{0,60}?)[\s|]+"
    r"(?P<shots>\d{1,4}|N/?A|-)[\s|]+(?P<rof>\d{1,3}(?:/\d{1,3}){0,2}|N/?A|-)[\s|]+(?P<rel>VR|ST|UR|N/?A|-)"
    r"(?:[\s|]+(?P<range>\d{1,5}) ?m)?(?:[\s|]+\$?[\d,.]{1,9} ?(?:eb|€\$)?)?[\s|).]*",
    re.IGNORECASE,
)
_TYPE_NAMES = {"P": "Pistol", "SMG": "SMG", "SHT": "Shotgun", "SHG": "Shotgun", "RIF": "Rifle"}


def _read_damage(cells: Cells, column: str, values: Values) -> Values:
    dice, note = cells.parsed(column, read_damage, values["damage"])
    piercing = values["piercing"] or re.search(r"(?i)\bAPI?\b", note) is not None
    note = re.sub(r"(?i)^(varies|AP)\b\W*|\W*\bAP\)?$", "", note)
    note = note.strip("()") if note.count("(") != note.count(")") else note
    varies = dice is None and values["special"] not in _WITHOUT_DAMAGE
    if varies:
        cells.defaults[column] = "asked for when it hits"
    return {"damage": dice or "0", "varies": varies, "piercing": piercing, "note": note}


def _read_range(cells: Cells, column: str, values: Values) -> Values:
    return {"range": cells.number(column, values["range"], unit="m") or values["range"]}


def _read_rof(cells: Cells, column: str, values: Values) -> Values:
    """A gun with several rates, such as 3/25, has the highest."""
    if re.fullmatch(r"\d{1,3}(/\d{1,3})+", cells.text(column), re.ASCII):
        return {"rof": max(1, *map(int, cells.text(column).split("/")))}
    return {"rof": cells.whole(column, values["rof"], 0, 1000) or 1}


def _read_spare(cells: Cells, column: str, values: Values) -> Values:
    return {"spare": cells.parsed(column, spare_magazines.tidy)}


def _write_special(weapon: Weapon) -> str:
    """It says "none" only where the name would suggest otherwise."""
    return "" if weapon.special == special_in(weapon.name) == "none" else weapon.special


class _WeaponColumns(GearColumns[Weapon]):
    def guess(self, cells: Cells, name: str, index: int) -> Values:
        """From its Use, its Type and its name, or else from its owner's skills."""
        use = cells.text(numbered("Use", index)).casefold()
        levels = skills.NAMES.read(cells) if numbered("Weapon", index) in cells.texts else {}
        trained = [skill for skill, level in levels.items() if level]
        return guess_weapon(name, cells.text(numbered("Type", index)), use, trained) | {"piercing": False}

    def read(self, cells: Cells, name: str, index: int = 0) -> Weapon:
        weapon, stated = super().read(cells, name, index), cells.text(numbered("Type", index))
        by_type = guess_weapon("", stated, cells.text(numbered("Use", index)).casefold())
        for title, field in _GUESSED.items():
            column = numbered(title, index)
            if column in cells.defaults and (not stated or getattr(weapon, field) != by_type[field]):
                cells.defaults[column] += GUESS
        if re.search(r"\bAP\b", cells.text(numbered("Ammo type", index))):
            return weapon.but(piercing=True)
        return weapon


def coded_weapon(line: str) -> dict[str, str]:
    """Type, WA, concealment, availability, damage, shots, ROF, reliability, and perhaps range and cost."""
    found = _CODE.fullmatch(line) if len(line) < 250 else None
    if found is None:
        return {}
    titles = {
        "Type": "type",
        "WA": "wa",
        "Damage": "damage",
        "Rounds": "shots",
        "ROF": "rof",
        "Range": "range",
    }
    cells = {title: found[part] or "" for title, part in (titles | {"Reliability": "rel"}).items()}
    name = found["name"] or _TYPE_NAMES.get(found["type"].upper(), "Weapon")
    return {"Weapon": name} | {
        title: text for title, text in cells.items() if text.upper() not in ("NA", "N/A")
    }


WEAPON = _WeaponColumns(
    "weapon",
    Weapon,
    Column("Weapon", ("Gun", "Weapon name"), example="Heavy pistol"),
    Figure("accuracy", "WA", ("Accuracy", "Weapon accuracy"), example="+1"),
    Figure(
        "damage",
        "Damage",
        ("Dmg", "Dam"),
        "Dice; add AP if armour-piercing.",
        "3d6",
        read=_read_damage,
        write=lambda weapon: weapon.harm,
    ),
    Figure(
        "rof",
        "ROF",
        ("Rate of fire",),
        example="2",
        read=_read_rof,
    ),
    Figure(
        "loaded",
        "Rounds",
        ("Shots", "Magazine", "Mag", "Clip", "Capacity", "Ammo"),
        example="8",
        out_of="capacity",
    ),
    Figure(
        "spare",
        "Spare",
        ("Spare magazines", "Spare mags", "Spare clips", "Spares"),
        "Magazines: 3, or 2 standard, 1 AP. Empty if they are not counted.",
        rare=True,
        quiet=True,
        read=_read_spare,
    ),
    Figure(
        "range",
        "Range",
        ("Rng", "Range m"),
        "Long range in metres.",
        "50",
        read=_read_range,
        write=lambda weapon: f"{weapon.range:g}",
    ),
    Figure("use", "Use", help="ranged, melee or thrown"),
    Figure(
        "skill",
        "Skill name",
        help="Guessed from the weapon's name if empty.",
        read=skills.NAMES.read_weapon_skill,
    ),
    Figure("damage_type", "Damage type"),
    Figure(
        "blast",
        "Blast",
        ("Radius",),
        rare=True,
        read=lambda cells, column, _: {"blast": cells.number(column, 0, 0, 1000, unit="m")},
        write=lambda weapon: f"{weapon.blast:g}",
    ),
    Figure("payload", "Payload", rare=True, words={value.casefold(): value for value, _ in PAYLOADS}),
    Figure("prime", "PRIME", help="In place of REF + skill + WA.", rare=True),
    *rare_figures({"in_turret": "In turret", "damaged": "Weapon damage taken", "broken": "Broken"}),
    Figure(
        "special",
        "Special rules",
        help="Such as shotgun, mono or mortar; guessed from the name if empty.",
        write=_write_special,
    ),
    Figure("reliability", "Reliability", ("Rel",), "VR, R or UR", rare=True, words=_RELIABILITIES),
    *rare_figures(
        {
            "ammunition": "Ammunition type",
            "fault": "Fault",
            "anti_vehicle": "Anti-vehicle",
            "limb": "Mounted on",
        }
    ),
    Figure("smart", "Smartgun", ("Smart", "Smartlink", "Smartchipped"), rare=True, quiet=True),
    Figure("note", "Weapon note", rare=True, quiet=True),
    implied_by=("Damage",),
    fills_gaps=False,
)
WEAPON_COLUMNS = (
    WEAPON.columns[0],
    Column("Skill", ("Weapon skill", "Skill level"), "The level with that weapon.", "5", True),
    *WEAPON.columns[1:],
    Column("Type", ("Weapon type", "Class"), "P, SMG, SHT, RIF, HVY or Melee: sets the skill.", repeats=True),
    Column("Ammo type", ("Ammo", "Ammunition", "Calibre", "Caliber"), "AP if armour-piercing.", repeats=True),
)
