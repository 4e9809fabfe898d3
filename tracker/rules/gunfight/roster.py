"""A unit as one row of a roster."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracker.core.roster.cells import GUESS, Cells, listing, numbered, part_of, split_list, yes_if
from tracker.core.roster.format import PrintedTrack, RosterFormat
from tracker.core.roster.gear_columns import Column, Figure, Figures, GearColumns, with_skills
from tracker.core.roster.skills import SkillNames
from tracker.core.state.library import Template
from tracker.core.state.model import Id
from tracker.rules.gunfight.model.combatant import BANDS, Unit
from tracker.rules.gunfight.model.gear import (
    MODES,
    SPARE_MAGAZINES,
    Ammo,
    Armour,
    Gear,
    Grenade,
    Item,
    Weapon,
)
from tracker.rules.gunfight.model.table import Game

_USES = {"gun": "gun", "melee": "melee", "ranged": "gun"}
_AREAS = {"helmet": "helmet", "body": "body", "head": "helmet", "torso": "body"}
_MAGAZINE = ("Magazine", "Mag", "Capacity", "Shots")
_SPELLINGS = {"auto": "full auto", "semi": "single", "medium": "mid", "short": "close"}


def _several(cells: Cells, column: str, words: Sequence[str]) -> tuple[str, ...]:
    typed = [item.casefold() for item in split_list(cells.text(column).replace("/", ","))]
    meant = [_SPELLINGS[word] if _SPELLINGS.get(word) in words else word for word in typed]
    for word in meant:
        if word not in (*words, "none"):
            cells.refuse(column, f"“{word}” is not one of {', '.join(words)}")
    return tuple(word for word in words if word in meant)


_ANY_GUN = "Firearms"
_GUN_SKILLS = ("Pistols", "Submachine guns", "Rifles", "Shotguns", "Heavy weapons")
SKILLS = SkillNames(
    {
        "Pistols": ("Pistol", "Handgun", "Handguns"),
        "Submachine guns": ("Submachine gun", "SMG", "SMGs"),
        "Rifles": ("Rifle",),
        "Shotguns": ("Shotgun",),
        "Heavy weapons": (),
        "Melee": (),
        "Medical": ("Medicine", "First aid"),
        **dict.fromkeys(("Mechanics", "Electronics", "Military Knowledge", "Nature", "Communications"), ()),
    },
    highest=99,
)
_STATS = Figures(
    Unit,
    Figure("strength", "Strength", ("STR",), example="4"),
    Figure("dexterity", "Dexterity", ("DEX", "Agility"), example="5"),
    Figure("intellect", "Intellect", ("INT", "Intelligence"), example="4"),
    Figure("vitality", "Vitality", ("VIT",), example="4"),
    Figure("fortitude", "Fortitude", ("FORT", "FOR", "Constitution", "CON"), example="4"),
)
_MAP_FIGURES = Figures(
    Unit,
    Figure("visibility", "Visibility", ("VIS", "Visibility stat"), "What a Hit Roll must reach.", "12"),
    Figure("move_pool", "Move Pool", ("Move", "Movement", "MP"), "In points of 5 ft.", "6"),
)
WEAPON = GearColumns(
    "weapon",
    Weapon,
    Column("Weapon", ("Gun", "Weapon name"), example="Carbine"),
    Figure("ap", "AP", ("Armour piercing", "Armor piercing", "Penetration"), "Of its rounds.", "2"),
    Figure("damage", "Damage", ("DMG", "Damage dice", "Weapon damage"), example="1d6"),
    Figure("use", "Use", ("Weapon type",), "Gun or melee.", "gun", words=_USES),
    Figure(
        "skill",
        "Skill name",
        help="The skill that it is used with.",
        example="Rifles",
        read=SKILLS.read_weapon_skill,
    ),
    Figure("accuracy", "To Hit", ("Accuracy", "Hit bonus"), "The weapon's own modifier.", "0"),
    Figure(
        "modes",
        "Fires",
        ("Modes", "Fire modes", "Fire mode"),
        example="single, burst, full auto",
        quiet=True,
        read=lambda cells, column, _: {"modes": _several(cells, column, MODES)},
        write=lambda weapon: ", ".join(weapon.modes) or "none",
    ),
    Figure("per_shot", "Rounds a shot", ("Rounds per shot",), "Only if more than one."),
    Figure("calibre", "Calibre", ("Caliber", "Cal"), example="5.56 mm"),
    Figure("ammo", "Loaded with", ("Ammo type",), example="5.56 mm ball"),
    Figure("loaded", "Rounds", _MAGAZINE, "30, or 12 of 30.", "30", out_of="capacity"),
    unnamed="Gun",
    unlisted={"skill": _ANY_GUN, "modes": MODES, "calibre": "Standard", "ammo": "Standard rounds"},
)
BODY = GearColumns(
    "armour",
    Armour,
    Column("Armour", ("Armor", "Body armour", "Body armor"), example="Plate carrier"),
    Figure("ballistics", "Ballistics", ("Ballistic", "BAL", "Body Ballistics"), example="6"),
    Figure("area", "Worn as", ("Slot",), "Body or helmet.", "body", words=_AREAS),
    Figure(
        "durability",
        "Durability",
        ("DUR", "Body Durability"),
        "10, or 7 of 10.",
        "10",
        out_of="full_durability",
    ),
    unnamed="Body armour",
)
HELMET = GearColumns(
    "armour",
    Armour,
    Column("Helmet", ("Head armour", "Head armor")),
    Figure("ballistics", "Helmet Ballistics", ("Head Ballistics",)),
    Figure("durability", "Helmet Durability", ("Head Durability",), out_of="full_durability"),
    unnamed="Helmet",
)
AMMO = GearColumns(
    "ammunition",
    Ammo,
    Column("Ammo", ("Ammunition", "Spare ammo"), "Spare rounds of one type.", "5.56 mm ball"),
    Figure("count", "Ammo carried", ("Spare rounds", "Ammo count"), example="60"),
    Figure("calibre", "Ammo calibre", ("Ammo caliber",)),
    Figure("ap", "Ammo AP"),
    Figure("damage", "Ammo damage"),
    unlisted={"count": 30},
)
GRENADE = GearColumns(
    "grenade",
    Grenade,
    Column("Grenade", example="Frag grenade"),
    Figure("count", "Grenades", ("Grenades carried",), "How many.", "1"),
    Figure("damage", "Grenade damage"),
    Figure("radius", "Grenade radius", help="In feet."),
    Figure("fir", "Grenade FIR"),
    Figure("gas", "Grenade gas"),
    Figure("strength", "Grenade gas strength"),
)
ITEM = GearColumns(
    "item",
    Item,
    Column("Item", example="Medkit"),
    Figure("count", "Item carried", ("Item count",), example="1"),
    Figure("heals", "Item heals"),
    Figure("ends", "Item ends", help="A condition."),
    Figure("kept", "Item kept", help="Yes if it is not used up."),
)
_GEAR: tuple[GearColumns[Any], ...] = (BODY, HELMET, WEAPON, AMMO, GRENADE, ITEM)


def _with_owners_skill(cells: Cells, index: int, gun: Weapon, skills: dict[str, int]) -> Weapon:
    """A gun that names no skill is used with its owner's, if they are trained in just one kind."""
    column, trained = numbered("Skill name", index), [skill for skill in _GUN_SKILLS if skills.get(skill)]
    stated = cells.has(column) or cells.has(numbered("Skill", index)) or gun.skill in skills
    if stated or gun.skill != _ANY_GUN or len(trained) != 1:
        return gun
    cells.defaults[column] = trained[0] + GUESS
    return gun.but(skill=trained[0])


def _weapons(cells: Cells, skills: dict[str, int]) -> list[Weapon]:
    """The row's weapons. With no Weapon column at all, they get a pistol."""
    read = [
        (index, _with_owners_skill(cells, index, gun, skills)) for index, gun in WEAPON.read_indexed(cells)
    ]
    weapons = with_skills(cells, read, skills, 99)
    if not weapons and "Weapon" not in cells.texts:
        weapons.append(WEAPON.read(cells, cells.text("Weapon", "Pistol")))
        skills.setdefault(weapons[0].skill, cells.whole("Skill", 1, highest=99))
    return weapons


def _ammunition(cells: Cells, weapons: list[Weapon]) -> list[Ammo]:
    """With no Ammo column, or just a number in it, each gun has spare rounds of the type that it holds."""
    column, rounds = AMMO.title, None
    if cells.numeric(column):
        rounds = cells.whole(column, highest=9999)
    elif column in cells.texts:
        return AMMO.read_all(cells)
    else:
        cells.defaults[column] = f"{SPARE_MAGAZINES} spare magazines"
    spare = (Ammo.spare_for(gun) for gun in weapons if gun.gun)
    return [ammo if rounds is None else ammo.but(count=rounds) for ammo in spare]


class GunfightRoster(RosterFormat[Unit]):
    columns = (
        *_STATS.columns,
        *_MAP_FIGURES.columns,
        Column("Health", ("HP", "Hit points", "Max HP", "Max health"), "20, or 13 of 20 when hurt.", "20"),
        Column(
            "Proficiency",
            ("Range proficiency", "Proficiencies", "Proficient"),
            "Close, mid or long.",
            "close",
        ),
        Column("Skills", ("Other skills",), "Names and levels.", "Medical 2; Electronics 1"),
        *SKILLS.columns,
        Column("Unarmed", ("Unarmed damage",), example="1d2"),
        Column("Sealed", ("Gas mask", "Mask"), "Yes if gas cannot reach them.", "no"),
        *(column for kind in (BODY, HELMET, WEAPON) for column in kind.columns),
        Column("Skill", ("Weapon skill", "Skill level"), "Their level with that weapon.", "2", True),
        *(column for kind in (AMMO, GRENADE, ITEM) for column in kind.columns),
    )
    gear = {columns.kind: columns for columns in _GEAR if columns is not HELMET}
    skills = SKILLS.names
    stats = tuple(column.name for column in (*_STATS.columns, Column("Health")))
    always = ("Ballistics", "Durability", "Weapon", "Skill", "AP", "Damage", "Rounds", "Ammo")
    pieces = tuple(kind.title for kind in _GEAR)
    unprinted = ("Health", "Durability", "Helmet Durability", "Rounds", "Use: gun", "Worn as: body")
    sheet_only = ("Skill name", "Calibre", "Ammo calibre", "Loaded with")
    foremost = (
        "Health",
        "Armour",
        "Ballistics",
        "Durability",
        "Ammo",
        "Ammo carried",
        "Weapon",
        "Rounds",
        "AP",
        "Damage",
    )

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Unit:
        blank = Unit(id=key, name=name, **_STATS.read(cells), **_MAP_FIGURES.read(cells))
        health, full = cells.part("Health", blank.full_health, 9999)
        if not full:
            cells.refuse("Health", "full Health must be at least 1; for someone who is down, write 0 of 20")
        skills = SKILLS.read(cells)
        weapons = _weapons(cells, skills)
        SKILLS.note_unused(cells, skills, [weapon.skill for weapon in weapons])
        unarmed, ammunition = cells.dice("Unarmed", blank.unarmed), _ammunition(cells, weapons)
        worn = BODY.read_all(cells)
        worn += [piece.but(area="helmet") for piece in HELMET.read_all(cells)]
        return blank.but(
            full_health=full,
            damage=full - health,
            unarmed=unarmed,
            sealed=cells.flag("Sealed"),
            proficient=_several(cells, "Proficiency", BANDS),
            skills=skills,
            weapons=weapons,
            ammunition=ammunition,
            armour=[piece for piece in worn if piece.ballistics or piece.full_durability],
            grenades=GRENADE.read_all(cells),
            items=ITEM.read_all(cells),
        )

    def write(self, table: Game, unit: Unit) -> dict[str, str]:
        weapons = unit.weapons_to_hand
        weapon_skills = {weapon.skill.casefold() for weapon in weapons}
        cells = {
            **_STATS.write(unit),
            "Health": part_of(unit.health, unit.full_health),
            **_MAP_FIGURES.write(unit),
            "Proficiency": ", ".join(unit.proficient),
            "Skills": listing(
                unit.skills, [name for name in unit.skills if name.casefold() in weapon_skills]
            ),
            "Unarmed": unit.unarmed,
            "Sealed": yes_if(unit.sealed),
            **BODY.write_all(piece for piece in unit.armour if piece.area == "body"),
            **HELMET.write_all(piece for piece in unit.armour if piece.area == "helmet"),
        }
        for index, weapon in enumerate(weapons):
            cells |= WEAPON.write(weapon, index)
            cells[numbered("Skill", index)] = str(unit.skill(weapon.skill))
        cells |= AMMO.write_all(unit.ammunition)
        return cells | GRENADE.write_all(unit.grenades) | ITEM.write_all(unit.items)

    def columns_for(self, kind: str, name: str, stock: Template | None) -> GearColumns[Any] | None:
        helmet = stock.data.get("area") == "helmet" if stock else "helmet" in name.casefold().split()
        return HELMET if kind == "armour" and helmet else self.gear.get(kind)

    def describe(self, piece: Gear) -> str:
        return piece.summary

    def printed(self, piece: Mapping[str, str]) -> Mapping[str, str]:
        of_guns = ("Fires", "Calibre", "Loaded with") if piece.get("Use", "gun") != "gun" else ()
        return {title: text for title, text in piece.items() if title not in of_guns}

    def tracks(self, table: Game, combatant: Unit) -> list[PrintedTrack]:
        return [
            PrintedTrack("Health", combatant.full_health, combatant.damage),
            *(
                PrintedTrack(a.name, a.full_durability, a.full_durability - a.durability)
                for a in combatant.armour
            ),
            *(
                PrintedTrack(gun.name, gun.capacity, gun.capacity - gun.loaded)
                for gun in combatant.weapons
                if gun.gun
            ),
        ]
