"""A unit as one row of a roster."""

import re
from collections.abc import Mapping
from typing import Any

from tracker.core.roster.cells import Cells, numbered, part_of
from tracker.core.roster.format import Column, RosterFormat, Track
from tracker.core.state.campaign import Template
from tracker.core.state.model import Id
from tracker.rules.gunfight import roster_gear
from tracker.rules.gunfight.model.combatant import BANDS, STATS, Unit
from tracker.rules.gunfight.model.gear import Ammo, Weapon
from tracker.rules.gunfight.model.settings import Game
from tracker.rules.gunfight.roster_gear import AMMO, BODY, GRENADE, HELMET, ITEM, KITS, WEAPON

SPARE_MAGAZINES = 2
_BLANK = Unit(id="", name="Unit")
_NUMBERS = {
    "strength": Column("Strength", ("STR",), example="4"),
    "dexterity": Column("Dexterity", ("DEX", "Agility"), example="5"),
    "intellect": Column("Intellect", ("INT", "Intelligence"), example="4"),
    "vitality": Column("Vitality", ("VIT",), example="4"),
    "fortitude": Column("Fortitude", ("FORT", "Constitution", "CON"), example="4"),
    "visibility": Column("Visibility", ("VIS", "Visibility stat"), "What a Hit Roll must reach.", "12"),
    "move_pool": Column("Move Pool", ("Move", "Movement", "MP"), "In points of 5 ft.", "6"),
}
_SKILL = Column("Skill", ("Weapon skill", "Skill level"), "Their level with that weapon.", "2", True)
_OTHERS = (
    Column("Health", ("HP", "Hit points", "Max HP", "Max health"), "20, or 13 of 20 when hurt.", "20"),
    Column(
        "Proficiency", ("Range proficiency", "Proficiencies", "Proficient"), "Close, mid or long.", "close"
    ),
    Column("Skills", ("Other skills",), "Names and levels.", "Medical 2; Electronics 1"),
    Column("Unarmed", ("Unarmed damage",), example="1d2"),
    Column("Sealed", ("Gas mask", "Mask"), "Yes if gas cannot reach them.", "no"),
)
_GEAR = (BODY, HELMET, WEAPON, AMMO, GRENADE, ITEM)


def _skills(cells: Cells) -> dict[str, int]:
    skills = {}
    for part in filter(None, map(str.strip, re.split("[;,]", cells.text("Skills")))):
        found = re.fullmatch(r"(.*?[^\s:+])[\s:+]+(\d{1,2})", part, re.ASCII)
        if found is None:
            cells.refuse("Skills", f"“{part}” is not a name and a level, like Medical 2")
        skills[found[1]] = int(found[2])
    return skills


def _armed(cells: Cells, skills: dict[str, int]) -> list[Weapon]:
    """Each weapon's Skill goes into `skills`. One that disagrees with another's gets a skill of its own."""
    weapons = []
    for index, weapon in WEAPON.read_all(cells):
        if cells.has(column := numbered(_SKILL.name, index)):
            level = cells.whole(column, highest=99)
            weapon = weapon if skills.get(weapon.skill, level) == level else weapon.but(skill=weapon.name)
            skills[weapon.skill] = level
        weapons.append(weapon)
    if not weapons and WEAPON.name.name not in cells.texts:
        weapons.append(WEAPON.read(cells, 0, cells.text(WEAPON.name.name, "Pistol")))
        skills.setdefault(weapons[0].skill, cells.whole(_SKILL.name, 1, highest=99))
    return weapons


def _ammunition(cells: Cells, weapons: list[Weapon]) -> list[Ammo]:
    """With no Ammo column, or just a number in it, each gun has spare rounds of the type that it holds."""
    column, rounds = AMMO.name.name, None
    if cells.numeric(column):
        rounds = cells.whole(column, highest=9999)
    elif column in cells.texts:
        return [ammo for _, ammo in AMMO.read_all(cells)]
    else:
        cells.defaults[column] = f"{SPARE_MAGAZINES} spare magazines"
    return [
        Ammo(name=gun.ammo, calibre=gun.calibre, ap=gun.ap, damage=gun.damage).but(
            count=min(9999, SPARE_MAGAZINES * gun.capacity) if rounds is None else rounds
        )
        for gun in weapons
        if gun.gun
    ]


class GunfightRoster(RosterFormat[Unit]):
    columns = (
        *_NUMBERS.values(),
        *_OTHERS,
        *(column._replace(repeats=True) for kit in _GEAR for column in kit.columns),
        _SKILL,
    )
    always = ("Ballistics", "Durability", "Weapon", "Skill", "AP", "Damage", "Rounds", "Ammo")
    pieces = tuple(kit.name.name for kit in _GEAR)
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
        numbers: dict[str, Any] = {
            field: cells.whole(column.name, getattr(_BLANK, field), highest=99)
            for field, column in _NUMBERS.items()
        }
        health, full = cells.part("Health", _BLANK.full_health, 9999)
        if not full:
            cells.refuse("Health", "full Health must be at least 1; for someone who is down, write 0 of 20")
        skills = _skills(cells)
        weapons = _armed(cells, skills)
        worn = (piece for kit in (BODY, HELMET) for _, piece in kit.read_all(cells))
        return Unit(
            id=key,
            name=name,
            **numbers,
            full_health=full,
            damage=full - health,
            unarmed=cells.dice("Unarmed", _BLANK.unarmed),
            sealed=cells.flag("Sealed"),
            proficient=roster_gear.several(cells, "Proficiency", BANDS, {"medium": "mid", "short": "close"}),
            skills=skills,
            weapons=tuple(weapons),
            ammunition=tuple(_ammunition(cells, weapons)),
            armour=tuple(piece for piece in worn if piece.ballistics or piece.full_durability),
            grenades=tuple(grenade for _, grenade in GRENADE.read_all(cells)),
            items=tuple(item for _, item in ITEM.read_all(cells)),
        )

    def write(self, table: Game, combatant: Unit) -> dict[str, str]:
        unit, held = combatant, combatant.in_hand
        weapons = sorted(unit.weapons, key=lambda weapon: weapon is not held)
        weapon_skills = {weapon.skill.casefold() for weapon in weapons}
        others = (f"{name} {n}" for name, n in unit.skills.items() if name.casefold() not in weapon_skills)
        cells = {stat.capitalize(): str(getattr(unit, stat)) for stat in STATS} | {
            "Health": part_of(unit.health, unit.full_health),
            "Visibility": str(unit.visibility),
            "Move Pool": str(unit.move_pool),
            "Proficiency": ", ".join(unit.proficient),
            "Skills": "; ".join(others),
            "Unarmed": unit.unarmed,
            "Sealed": "yes" if unit.sealed else "",
        }
        cells |= BODY.write_all(piece for piece in unit.armour if piece.area == "body")
        cells |= HELMET.write_all(piece for piece in unit.armour if piece.area == "helmet")
        for index, weapon in enumerate(weapons):
            cells |= WEAPON.write(weapon, index) | {
                numbered(_SKILL.name, index): str(unit.skill(weapon.skill))
            }
        return (
            cells
            | AMMO.write_all(unit.ammunition)
            | GRENADE.write_all(unit.grenades)
            | ITEM.write_all(unit.items)
        )

    def printed(self, piece: Mapping[str, str]) -> Mapping[str, str]:
        of_guns = ("Fires", "Calibre", "Loaded with") if piece.get("Use", "gun") != "gun" else ()
        return {title: text for title, text in piece.items() if title not in of_guns}

    def tracks(self, table: Game, combatant: Unit) -> list[Track]:
        return [
            Track("Health", combatant.full_health, combatant.damage),
            *(Track(a.name, a.full_durability, a.full_durability - a.durability) for a in combatant.armour),
            *(
                Track(gun.name, gun.capacity, gun.capacity - gun.loaded)
                for gun in combatant.weapons
                if gun.gun
            ),
        ]

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        piece = KITS[kind].read(cells, 0, name)
        return Template(kind=kind, name=name, data=piece.model_dump(mode="json", exclude={"name"}))

    def write_gear(self, template: Template) -> dict[str, str]:
        kit = KITS[template.kind]
        cells = kit.write(kit.model.model_validate({**template.data, "name": template.name}), 0)
        return {column: text for column, text in cells.items() if column != kit.name.name}
