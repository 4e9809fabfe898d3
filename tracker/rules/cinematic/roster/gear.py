"""Weapons and armour as roster columns."""

import re
from collections.abc import Sequence

from tracker.core.dice import expression
from tracker.core.engine import library
from tracker.core.roster.cells import Cells, numbered
from tracker.core.roster.gear_columns import (
    Column,
    Figure,
    Figures,
    GearColumns,
    Values,
    rare_figures,
)
from tracker.core.state.library import Template
from tracker.rules.cinematic.mechanics.payloads import PAYLOADS
from tracker.rules.cinematic.model import spare
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.model.gear import LOCATIONS, Armour, DamageType, Location, Weapon

SP_COLUMNS: dict[Location, str] = {location: f"SP {location.capitalize()}" for location in LOCATIONS}
ARMOUR_EXTRAS = Figures(
    Armour, *rare_figures({"open_faced": "Open-faced", "spacesuit": "Spacesuit", "rad_sp": "Radiation SP"})
)
ARMOUR_COLUMNS = (
    Column("SP", ("Armour SP", "Armor SP", "Stopping power"), "A vehicle's; for a person, the torso's."),
    *(Column(name, (f"{at} SP", at, f"Armour {at}", f"Armor {at}")) for at, name in SP_COLUMNS.items()),
    Column("SP Arms", ("Arms SP", "Arms", "SP Arm", "Armour arms", "Armor arms")),
    Column("SP Legs", ("Legs SP", "Legs", "SP Leg", "Armour legs", "Armor legs")),
    Column("Armour", ("Armor",), "Its name, or a number for the torso's SP."),
    Column("Hard", help="yes for hard armour"),
    Column("EV", ("Encumbrance",)),
    Column("Layers", help="Several pieces: Vest: soft, EV 0, torso 10; Helmet: hard, EV 0, head 20"),
)

# By words in a weapon's name: its use, skill, damage type and range.
_KINDS: tuple[tuple[str, str, str, DamageType, int], ...] = (
    (r"flame", "ranged", "Heavy Weapons", "fire", 50),
    (r"launcher|rocket|missile|cannon|machine ?gun|mortar", "ranged", "Heavy Weapons", "ballistic", 400),
    (r"grenade|molotov", "thrown", "Athletics", "ballistic", 50),
    (r"smg|sub-?machine", "ranged", "Submachine Gun", "ballistic", 150),
    (r"shotgun", "ranged", "Rifle", "ballistic", 50),
    (r"rifle|carbine", "ranged", "Rifle", "ballistic", 400),
    (r"knife|sword|blade|\baxe|katana|machete|dagger", "melee", "Melee", "edged", 1),
    (r"club|\bbat\b|baton|hammer|knuckles|crowbar", "melee", "Melee", "blunt", 1),
    (r"", "ranged", "Handgun", "ballistic", 50),
)
# The book's codes for a weapon's type, each with a word that `_KINDS` knows it by.
TYPES = {
    **dict.fromkeys(("p", "pistol", "handgun"), "pistol"),
    **dict.fromkeys(("smg", "submachine gun", "submachinegun"), "smg"),
    **dict.fromkeys(("sht", "shg", "shotgun"), "shotgun"),
    **dict.fromkeys(("rif", "rifle"), "rifle"),
    **dict.fromkeys(("hvy", "heavy"), "cannon"),
    **dict.fromkeys(("melee", "mel"), "club"),
}


_SPECIALS = {
    "shotgun": "shotgun",
    "flame": "flamethrower",
    "taser": "taser",
    "microwave": "microwaver",
    "mono": "mono",
    "mortar": "mortar",
}
_RELIABILITIES = {
    **dict.fromkeys(("very reliable", "veryreliable", "vr"), "very reliable"),
    **dict.fromkeys(("reliable", "r", "st", "standard"), "reliable"),
    **dict.fromkeys(("unreliable", "ur"), "unreliable"),
}
NO_LAYERS = "none"
_UNARMOURED = ("none", "no", "nil", "nothing", "no armour", "no armor", "unarmoured", "unarmored")
_ALL_SP = ("SP", "SP Arms", "SP Legs", *SP_COLUMNS.values())
_RATED = re.compile(r"(.*?)[\s,:(]*(?:\bSP[\s:]*|(?<=[\s(]))(\d{1,3})(?:\s*SP)?\)?", re.IGNORECASE | re.ASCII)


def _likely_special(name: str) -> str:
    return next((special for word, special in _SPECIALS.items() if word in name.casefold()), "none")


def _kind_of(words: str) -> tuple[str, str, str, DamageType, int]:
    return next(kind for kind in _KINDS if re.search(kind[0], words, re.IGNORECASE))


def _read_damage(cells: Cells, column: str, values: Values) -> Values:
    text = cells.text(column, values["damage"])
    plain = re.sub(r"(?i)\s*\(?\bAP\b\)?\s*$|(?<=\d)AP$", "", text)
    try:
        return {"damage": expression.tidy(plain), "piercing": values["piercing"] or plain != text}
    except ValueError as fault:
        cells.refuse(column, str(fault))


def _read_range(cells: Cells, column: str, values: Values) -> Values:
    return {"range": cells.number(column, values["range"], unit="m") or values["range"]}


def _read_spare(cells: Cells, column: str, values: Values) -> Values:
    try:
        return {"spare": spare.tidy(cells.text(column))}
    except ValueError as fault:
        cells.refuse(column, str(fault))


def _write_special(weapon: Weapon) -> str:
    """It says "none" only where the name would suggest otherwise."""
    return "" if weapon.special == _likely_special(weapon.name) == "none" else weapon.special


class _WeaponColumns(GearColumns[Weapon]):
    def usual(self, cells: Cells, name: str, index: int, library: Sequence[Template]) -> Values:
        """Guessed from its name, its Type and its Ammo type."""
        stated = cells.text(numbered("Type", index)).casefold()
        named, typed = _kind_of(name), _kind_of(TYPES.get(stated, stated))
        # The name says more than the type where they agree: a knife is edged, and a grenade is thrown.
        by_name = not stated or named[2] == typed[2] or named[1] == "thrown"
        vague = typed is _KINDS[-1] and stated not in TYPES
        _, use, skill, damage_type, reach = named if by_name or vague else typed
        return {
            "use": use,
            "skill": skill,
            "damage_type": damage_type,
            "range": reach,
            "piercing": bool(re.search(r"\bAP\b", cells.text(numbered("Ammo type", index)))),
            "special": "shotgun" if TYPES.get(stated) == "shotgun" else _likely_special(name),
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
        write=lambda weapon: f"{weapon.damage} AP" if weapon.piercing else weapon.damage,
    ),
    Figure(
        "rof",
        "ROF",
        ("Rate of fire",),
        example="2",
        read=lambda cells, column, _: {"rof": cells.whole(column, 1, 0, 1000) or 1},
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
    Figure("skill", "Skill name", help="Guessed from the weapon's name if empty."),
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
    implied_by=("Damage",),
)
WEAPON_COLUMNS = (
    WEAPON.columns[0],
    Column("Skill", ("Weapon skill", "Skill level"), "The level with that weapon.", "5", True),
    *WEAPON.columns[1:],
    Column("Type", ("Weapon type", "Class"), "P, SMG, SHT, RIF, HVY or Melee: sets the skill.", repeats=True),
    Column("Ammo type", ("Ammo", "Ammunition", "Calibre", "Caliber"), "AP if armour-piercing.", repeats=True),
)


def read_sp(cells: Cells) -> dict[Location, tuple[int, int]]:
    """Current and full SP. A location's own column wins over the one for both arms or legs."""
    numeric_armour = ["Armour"] if cells.text("Armour")[:1].isdigit() else []
    by_last_word = {"arm": ["SP Arms"], "leg": ["SP Legs"], "torso": ["SP", *numeric_armour]}
    found = {}
    for location, own in SP_COLUMNS.items():
        shared = by_last_word.get(location.split()[-1], [])
        found[location] = cells.part(next((c for c in (own, *shared) if cells.has(c)), own), highest=9999)
    return found


def read_armour(cells: Cells, name: str) -> Armour:
    sp = {location: full for location, (_, full) in read_sp(cells).items() if full}
    extras = ARMOUR_EXTRAS.read(cells)
    return Armour(name=name, sp=sp, hard=cells.flag("Hard"), ev=cells.whole("EV", highest=20), **extras)


def read_worn(table: Game, cells: Cells) -> list[Armour]:
    """With no SP columns, the armour's name has to give its SP or be in the library."""
    label = cells.text("Armour")
    name = label if label and not label[0].isdigit() else "Armour"
    piece = read_armour(cells, name)
    if name != label or label.casefold() in _UNARMOURED or any(map(cells.has, _ALL_SP)):
        return [piece] if piece != Armour(name=name, hard=piece.hard) else []
    if template := library.named(table, "armour", label):
        cells.defaults[template.name] = "the library's figures"
        return [Armour.model_validate({**template.data, "name": template.name})]
    rated = _RATED.fullmatch(label)
    if rated is None:
        cells.refuse("Armour", f"“{label}” is not in the library. Give its SP, as in “{label[:40]} (SP 14)”")
    cells.defaults[f"Where “{label}” covers"] = "the torso"
    return [piece.but(name=rated[1] or "Armour", sp={"torso": int(rated[2])})]


def write_layers(layers: tuple[Armour, ...]) -> str:
    def described(layer: Armour) -> str:
        facts = ["hard" if layer.hard else "soft", f"EV {layer.ev}"]
        facts += [f"{at} {sp}" for at, sp in layer.sp.items()]
        if layer.open_faced:
            facts.append("open-faced")
        if layer.spacesuit:
            facts.append("spacesuit")
        if layer.rad_sp:
            facts.append(f"radiation {layer.rad_sp}")
        return f"{layer.name}: {', '.join(facts)}"

    return "; ".join(map(described, layers))


def read_layers(cells: Cells) -> list[Armour]:
    text, places = cells.text("Layers"), "|".join(LOCATIONS)
    pattern = re.compile(
        rf"(.+?): (hard|soft), EV (\d{{1,2}})((?:, (?:{places}) \d{{1,4}})*)"
        r"(, open-faced)?(, spacesuit)?(?:, radiation (\d{1,4}))?(?:; |$)",
        re.DOTALL,
    )
    layers, position = [], 0
    while position < len(text) and text != NO_LAYERS:
        found = pattern.match(text, position)
        if found is None:
            cells.refuse("Layers", "write each piece like “Vest: soft, EV 0, torso 10”")
        sp = dict(re.findall(rf"({places}) (\d+)", found[4]))
        fields = {"name": found[1], "sp": sp, "hard": found[2] == "hard", "ev": found[3]}
        extras = {"open_faced": bool(found[5]), "spacesuit": bool(found[6]), "rad_sp": found[7] or 0}
        layers.append(Armour.model_validate(fields | extras))
        position = found.end()
    return layers
