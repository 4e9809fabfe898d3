"""Characters and gear as roster rows. The library fills in what a row leaves out of a weapon."""

import re

from tracker.core.roster.cells import Cells, filled, joined, listing
from tracker.core.roster.format import PrintedTrack, RosterFormat
from tracker.core.roster.gear_columns import (
    Column,
    Figure,
    Figures,
    GearColumns,
    Values,
    from_template,
    rare_figures,
    with_skills,
)
from tracker.core.roster.skills import SkillNames
from tracker.core.state.model import Id
from tracker.rules.tactical.model.combatant import MOST, Person
from tracker.rules.tactical.model.gear import BANDS, UNARMED_SKILL, Armour, Weapon
from tracker.rules.tactical.model.table import Game

_BY_BODY = "half"
_KEYWORDS = {"twohanded": "two_handed", "2h": "two_handed"} | {
    word: word for word in ("thrown", "improvised", "unmitigated")
}
_CAPACITY = ("Capacity", "Max wounds", "Wound capacity", "Health", "HP")
_SKILLS = SkillNames(
    {
        "Firearms": ("Firearm", "Guns", "Shooting"),
        "Heavy weapons": (),
        "Melee": (),
        UNARMED_SKILL: ("Unarmed", "Brawling"),
        "Intimidate": ("Intimidation",),
        **dict.fromkeys(("Instinct", "Composure", "Stealth", "Subterfuge", "First Aid", "Leadership"), ()),
        "Athletics": (),
    },
    highest=20,
)


def _read_keywords(cells: Cells, column: str, values: Values) -> Values:
    flags = dict.fromkeys(_KEYWORDS.values(), False)
    for item in cells.items(column):
        word = re.sub(r"[\s-]", "", item.casefold())
        if word in _KEYWORDS:
            flags[_KEYWORDS[word]] = True
        elif word != "none":
            cells.refuse(column, f"“{item}” is not Two Handed, Thrown, Improvised, Unmitigated or none")
    return flags


def _read_damage(cells: Cells, column: str, values: Values) -> Values:
    if cells.text(column).casefold() == _BY_BODY or (values["damage"] is None and not cells.has(column)):
        return {"damage": None}
    return {"damage": cells.whole(column, values["damage"] or 0, highest=MOST)}


def _read_skill(cells: Cells, column: str, values: Values) -> Values:
    """A weapon that is not in the library takes its skill from its range."""
    by_range = "Melee" if values["range"] == "Melee" else "Firearms"
    return {"skill": _SKILLS.ours(cells.text(column, values["skill"] or by_range))}


_WEAPON = GearColumns(
    "weapon",
    Weapon,
    Column("Weapon", ("Weapon name", "Gun"), "One from the library brings its figures.", "Pistol"),
    Figure("use_dc", "Use DC", ("DC", "UseDC", "Use"), example="7"),
    Figure(
        "damage",
        "Damage",
        ("DMG", "Dam"),
        "A number, or half for half of PHYS or REF.",
        "3",
        read=_read_damage,
        write=lambda weapon: _BY_BODY if weapon.damage is None else str(weapon.damage),
    ),
    Figure("range", "Range", ("Band",), ", ".join(BANDS)),
    Figure("bulk", "Bulk", ("Weight",)),
    Figure(
        "two_handed",
        "Keywords",
        ("Traits", "Tags"),
        "Two Handed; Thrown; Improvised; Unmitigated",
        quiet=True,
        read=_read_keywords,
        write=lambda weapon: "; ".join(weapon.keywords) or "none",
    ),
    Figure("skill", "Skill name", read=_read_skill),
    Figure("throw_dc", "Throw DC", rare=True),
    Figure("state", "State", rare=True),
    *rare_figures(
        {"holds": "Shots", "fired": "Shots fired", "blast": "Blast", "gas": "Gas", "count": "Carried"}
    ),
    implied_by=("Damage",),
    unlisted={"skill": ""},
)
_ARMOUR = GearColumns("armour", Armour, Column("Armour name"), Figure("protection", "Armour"))
_STATS = Figures(
    Person,
    Figure("physique", "PHYS", ("Physique", "Physical", "Strength", "STR"), example="3"),
    Figure("reflexes", "REF", ("Reflexes", "Reflex"), example="3"),
)
_HARM = Figures(
    Person,
    Figure("wounds", "Wounds", ("Damage taken", "Wounds taken"), example="0"),
    Figure("stress", "Stress", example="0"),
)
_RARE = Figures(
    Person,
    Figure("down_at", "Down at", _CAPACITY, "Blank for 6 + PHYS.", rare=True),
    Figure("sealed", "Sealed", ("Mask",), rare=True),
)


def _read_armour(cells: Cells) -> Armour:
    """Their armour. A name with no number is looked up in the library."""
    name = "" if cells.numeric("Armour") else cells.text("Armour") or cells.text("Armour name")
    if template := cells.borrow("armour", name):
        return from_template(Armour, template)
    return Armour(name=cells.text("Armour name") or "Armour", protection=cells.whole("Armour", highest=MOST))


def _read_hands(cells: Cells, weapons: list[Weapon]) -> tuple[str, ...] | None:
    text, known = cells.text("In hand"), {weapon.name.casefold(): weapon.name for weapon in weapons}
    names = [name.casefold() for name in cells.names("In hand") if name.casefold() != "none"]
    if len(names) > 2 or not known.keys() >= set(names):
        cells.refuse("In hand", f"“{text}” is not one or two of this row's weapons, or none")
    return tuple(known[name] for name in dict.fromkeys(names)) if text else None


class TacticalRoster(RosterFormat[Person]):
    columns = (
        *_STATS.columns,
        Column("Armour", ("Armor", "Protection", "AR"), "Comes off each hit.", "1"),
        Column("Armour name", ("Armor name",)),
        _WEAPON.columns[0],
        Column("Skill", ("Rank", "Skill rank", "Weapon skill"), "Their rank with the weapon.", "1", True),
        *_WEAPON.columns[1:],
        Column("In hand", ("Hands",), "Blank for the first weapon. For two: Pistol; Knife"),
        *_SKILLS.columns,
        Column("Skills", help="Any others: Athletics 2; Melee 1"),
        *_HARM.columns,
        *_RARE.columns,
    )
    gear = {"weapon": _WEAPON, "armour": _ARMOUR}
    skills = _SKILLS.names
    stats = ("PHYS", "REF")
    always = ("Weapon", "Skill", "Use DC", "Damage")
    unprinted = ("Wounds", "Stress")
    sheet_only = ("Armour name", "Skill name")
    foremost = ("Wounds", "Stress", "Armour")

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Person:
        skills = _SKILLS.read(cells)
        weapons = with_skills(cells, _WEAPON.read_indexed(cells), skills, 20)
        _SKILLS.note_unused(cells, skills, ["PHYS", "REF", *(weapon.skill for weapon in weapons)])
        worn = _read_armour(cells)
        return Person(
            id=key,
            name=name,
            skills={skill: rank for skill, rank in skills.items() if rank},
            armour=(worn,) if worn.protection else (),
            weapons=tuple(weapons),
            hands=_read_hands(cells, weapons),
            **_STATS.read(cells) | _HARM.read(cells) | _RARE.read(cells),
        )

    def write(self, table: Game, sheet: Person) -> dict[str, str]:
        cells = _STATS.write(sheet) | {"Armour": str(sheet.protection)}
        cells |= _WEAPON.write_with_skills(sheet.weapons, sheet.rank)
        ranked = {skill: rank for skill, rank in sheet.skills.items() if rank}
        best = max(sheet.armour, key=lambda piece: piece.protection, default=None)
        held = joined(weapon.name for weapon in sheet.in_hand) or "none"
        if_any = {
            "In hand": "" if sheet.in_hand == sheet.carried[:1] else held,
            "Armour name": best.name if best and best.protection and best.name != "Armour" else "",
            "Skills": listing(ranked, [weapon.skill for weapon in sheet.weapons]),
        }
        return cells | _HARM.write(sheet) | filled(if_any) | _RARE.write(sheet)

    def tracks(self, table: Game, combatant: Person) -> list[PrintedTrack]:
        wounds = PrintedTrack("Wounds", combatant.capacity, combatant.wounds)
        return [wounds, PrintedTrack("Stress", max(10, combatant.stress), combatant.stress)]

    def describe(self, piece: Weapon | Armour) -> str:
        if isinstance(piece, Armour):
            return f"Protection {piece.protection}"
        harm = "half of PHYS or REF" if piece.damage is None else f"{piece.damage} damage"
        parts = [
            harm,
            f"Use DC {piece.use_dc}",
            piece.range,
            f"{piece.blast} ft blast" if piece.blast else "",
        ]
        parts += [*piece.keywords, "" if piece.gas == "none" else f"{piece.gas} gas", f"{piece.skill} skill"]
        return ", ".join(filter(None, parts))
