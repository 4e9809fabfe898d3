"""Weapons and armour as roster columns."""

import re
from typing import get_args

from tracker.core.dice import expression
from tracker.core.engine import library
from tracker.core.roster.cells import Cells, numbered, part_of
from tracker.core.roster.format import Column
from tracker.rules.cinematic.game import Game
from tracker.rules.cinematic.gear import LOCATIONS, Armour, DamageType, Location, Special, Weapon
from tracker.rules.cinematic.payloads import PAYLOADS
from tracker.rules.cinematic.roster import cyberware

WEAPON_COLUMNS = (
    Column("Weapon", ("Gun", "Weapon name"), example="Heavy pistol", repeats=True),
    Column("Skill", ("Weapon skill", "Skill level"), "The level with that weapon.", "5", True),
    Column("WA", ("Accuracy", "Weapon accuracy"), example="+1", repeats=True),
    Column("Damage", ("Dmg", "Dam"), "Dice; add AP if armour-piercing.", "3d6", True),
    Column("ROF", ("Rate of fire",), example="2", repeats=True),
    Column("Rounds", ("Shots", "Magazine", "Mag", "Clip", "Capacity", "Ammo"), example="8", repeats=True),
    Column("Range", ("Rng", "Range m"), "Long range in metres.", "50", True),
    Column("Type", ("Weapon type", "Class"), "P, SMG, SHT, RIF, HVY or Melee: sets the skill.", repeats=True),
    Column("Ammo type", ("Ammo", "Ammunition", "Calibre", "Caliber"), "AP if armour-piercing.", repeats=True),
    Column("Use", help="ranged, melee or thrown", repeats=True),
    Column("Skill name", help="Guessed from the weapon's name if empty.", repeats=True),
    Column("Damage type", repeats=True),
    Column("Blast", ("Radius",), repeats=True),
    Column("Payload", repeats=True),
    Column("PRIME", help="In place of REF + skill + WA.", repeats=True),
    Column("In turret", repeats=True),
    Column("Weapon damage taken", repeats=True),
    Column("Broken", repeats=True),
    Column(
        "Special rules", help="Such as shotgun, mono or mortar; guessed from the name if empty.", repeats=True
    ),
    Column("Reliability", ("Rel",), "VR, R or UR", repeats=True),
    *(Column(name, repeats=True) for name in cyberware.WEAPON),
)
SP_COLUMNS: dict[Location, str] = {location: f"SP {location.capitalize()}" for location in LOCATIONS}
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
    (
        r"launcher|rocket|missile|cannon|machine ?gun|mortar",
        "ranged",
        "Heavy Weapons",
        "ballistic",
        400,
    ),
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


def _damage(cells: Cells, column: str, default: str) -> tuple[str, bool]:
    text = cells.text(column, default)
    plain = re.sub(r"(?i)\s*\(?\bAP\b\)?\s*$|(?<=\d)AP$", "", text)
    try:
        return expression.tidy(plain), plain != text
    except ValueError as fault:
        cells.refuse(column, str(fault))


def read_weapon(cells: Cells, name: str, index: int = 0) -> Weapon:
    def column(title: str) -> str:
        return numbered(title, index)

    def kind_of(words: str) -> tuple[str, str, str, DamageType, int]:
        return next(kind for kind in _KINDS if re.search(kind[0], words, re.IGNORECASE))

    named, stated = kind_of(name), cells.text(column("Type"))
    typed = kind_of(TYPES.get(stated.casefold(), stated))
    # The name says more than the type where they agree: a knife is edged, and a grenade is thrown.
    by_name = not stated or named[2] == typed[2] or named[1] == "thrown"
    vague = typed is _KINDS[-1] and stated.casefold() not in TYPES
    _, use, skill, damage_type, reach = named if by_name or vague else typed
    use = cells.word(column("Use"), {word: word for word in ("ranged", "melee", "thrown")}, use)
    damage, piercing = _damage(cells, column("Damage"), "2d6")
    loaded, capacity = cells.part(column("Rounds"), highest=9999)
    fields = {
        "name": name,
        "use": use,
        "skill": cells.text(column("Skill name"), skill),
        "accuracy": cells.whole(column("WA"), 0, -20, 20),
        "damage": damage,
        "piercing": bool(re.search(r"\bAP\b", cells.text(column("Ammo type")))) or piercing,
        "damage_type": cells.word(column("Damage type"), {t: t for t in get_args(DamageType)}, damage_type),
        "rof": max(1, cells.whole(column("ROF"), 1, 0, 1000)),
        "capacity": capacity,
        "loaded": loaded,
        "range": cells.number(column("Range"), reach, unit="m") or reach,
        "blast": cells.number(column("Blast"), 0, 0, 1000, unit="m"),
        "payload": cells.word(column("Payload"), {value.casefold(): value for value, _ in PAYLOADS}, ""),
        "prime": cells.whole(column("PRIME"), 0, 0, 99) if cells.has(column("PRIME")) else None,
        "in_turret": cells.flag(column("In turret")),
        "damaged": cells.whole(column("Weapon damage taken"), highest=9999),
        "broken": cells.flag(column("Broken")),
        "special": cells.word(
            column("Special rules"),
            {s.casefold(): s for s in get_args(Special)},
            "shotgun" if TYPES.get(stated.casefold()) == "shotgun" else _likely_special(name),
        ),
        "reliability": cells.word(column("Reliability"), _RELIABILITIES, "reliable"),
    }
    return Weapon.model_validate(fields | cyberware.read(cells, Weapon, cyberware.WEAPON, index))


def write_weapon(weapon: Weapon, index: int = 0, level: int | None = None) -> dict[str, str]:
    always = {
        "Weapon": weapon.name,
        "Skill": "" if level is None else str(level),
        "WA": str(weapon.accuracy),
        "Damage": weapon.damage + " AP" * weapon.piercing,
        "ROF": str(weapon.rof),
        "Rounds": part_of(weapon.loaded, weapon.capacity),
        "Range": f"{weapon.range:g}",
        "Use": weapon.use,
        "Skill name": weapon.skill,
        "Damage type": weapon.damage_type,
    }
    if_any = {
        "Blast": f"{weapon.blast:g}" if weapon.blast else "",
        "Payload": weapon.payload,
        "PRIME": "" if weapon.prime is None else str(weapon.prime),
        "In turret": "yes" * weapon.in_turret,
        "Weapon damage taken": str(weapon.damaged or ""),
        "Broken": "yes" * weapon.broken,
        "Special rules": "" if weapon.special == _likely_special(weapon.name) == "none" else weapon.special,
        "Reliability": "" if weapon.reliability == "reliable" else weapon.reliability,
        **cyberware.write(weapon, cyberware.WEAPON),
    }
    return {numbered(name, index): text for name, text in (always | if_any).items() if text}


def read_sp(cells: Cells) -> dict[Location, tuple[int, int]]:
    """Current and full SP. A location's own column wins over the one for both arms or legs."""
    numeric_armour = ["Armour"] if cells.text("Armour")[:1].isdigit() else []
    found = {}
    for location, own in SP_COLUMNS.items():
        shared = {"arm": ["SP Arms"], "leg": ["SP Legs"], "rso": ["SP", *numeric_armour]}.get(
            location[-3:], []
        )
        found[location] = cells.part(next((c for c in (own, *shared) if cells.has(c)), own), highest=9999)
    return found


def read_armour(cells: Cells, name: str) -> Armour:
    sp = {location: full for location, (_, full) in read_sp(cells).items() if full}
    extras = cyberware.read(cells, Armour, cyberware.ARMOUR)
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
        facts = [
            "hard" if layer.hard else "soft",
            f"EV {layer.ev}",
            *(f"{at} {sp}" for at, sp in layer.sp.items()),
            *["open-faced"] * layer.open_faced,
            *["spacesuit"] * layer.spacesuit,
            *[f"radiation {layer.rad_sp}"] * bool(layer.rad_sp),
        ]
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
