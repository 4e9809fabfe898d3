"""Characters and gear as roster rows. The library fills in what a row leaves out of a weapon."""

import re
from typing import Any

from tracker.core.engine.library import shipped_templates
from tracker.core.roster.cells import Cells, numbered
from tracker.core.roster.format import Column, RosterFormat, Track
from tracker.core.state.campaign import Template
from tracker.core.state.model import Id
from tracker.rules.tactical.model.combatant import MOST, Person
from tracker.rules.tactical.model.gear import BANDS, Armour, Weapon
from tracker.rules.tactical.model.settings import Game

_MOST_WEAPONS = 50
_BY_BODY = "half"
_KEYWORDS = {"twohanded": "two_handed", "2h": "two_handed"} | {
    word: word for word in ("thrown", "improvised", "unmitigated")
}
_SKILL_COLUMNS = ("Instinct", "Composure", "Stealth", "Subterfuge", "First Aid", "Intimidate", "Leadership")


def _items(cells: Cells, column: str) -> list[str]:
    return [item.strip() for item in re.split(r"[;,]", cells.text(column)) if item.strip()]


def _keywords(cells: Cells, column: str) -> dict[str, bool]:
    flags = dict.fromkeys(_KEYWORDS.values(), False)
    for item in _items(cells, column):
        word = re.sub(r"[\s-]", "", item.casefold())
        if word in _KEYWORDS:
            flags[_KEYWORDS[word]] = True
        elif word != "none":
            cells.refuse(column, f"“{item}” is not Two Handed, Thrown, Improvised, Unmitigated or none")
    return flags


def _read_weapon(cells: Cells, name: str, index: int = 0, library: tuple[Template, ...] = ()) -> Weapon:
    def column(title: str) -> str:
        return numbered(title, index)

    templates = (t for t in (*library, *shipped_templates("tactical")) if t.kind == "weapon")
    data = next((t.data for t in templates if t.name.casefold() == name.casefold()), {})
    like = Weapon.model_validate({**data, "name": name})
    band = cells.word(column("Range"), {band.casefold(): band for band in BANDS}, like.range)
    by_body = cells.text(column("Damage")).casefold() == _BY_BODY
    by_body = by_body or (like.damage is None and not cells.has(column("Damage")))
    changes: dict[str, Any] = {
        "range": band,
        "skill": cells.text(column("Skill name"), "Melee" if band == "Melee" and not data else like.skill),
        "use_dc": cells.whole(column("Use DC"), like.use_dc, 1, 99),
        "damage": None if by_body else cells.whole(column("Damage"), like.damage or 0, highest=MOST),
        "bulk": cells.whole(column("Bulk"), like.bulk, highest=30),
        "state": cells.word(
            column("State"), {word: word for word in ("carried", "dropped", "broken")}, "carried"
        ),
    }
    if cells.has(column("Throw DC")):
        changes["throw_dc"] = cells.whole(column("Throw DC"), lowest=1, highest=99)
    if cells.has(column("Keywords")):
        changes |= _keywords(cells, column("Keywords"))
    return like.but(**changes)


def _write_weapon(weapon: Weapon) -> dict[str, str]:
    cells = {
        "Use DC": str(weapon.use_dc),
        "Damage": _BY_BODY if weapon.damage is None else str(weapon.damage),
        "Range": weapon.range,
        "Bulk": str(weapon.bulk),
        "Keywords": "; ".join(weapon.keywords) or "none",
        "Skill name": weapon.skill,
        "Throw DC": str(weapon.throw_dc or ""),
        "State": "" if weapon.state == "carried" else weapon.state,
    }
    return {name: text for name, text in cells.items() if text}


def _read_skills(cells: Cells) -> dict[str, int]:
    skills = {skill: cells.whole(skill, highest=20) for skill in _SKILL_COLUMNS if cells.has(skill)}
    for item in filter(None, map(str.strip, cells.text("Skills").split(";"))):
        found = re.fullmatch(r"(.*?\S)[\s:]+\+?(\d{1,2})", item, re.ASCII)
        if found is None:
            cells.refuse("Skills", f"“{item}” needs a name and a rank, as in Stealth 2; Instinct 1")
        skills[found[1]] = int(found[2])
    return skills


def _read_hands(cells: Cells, weapons: list[Weapon]) -> tuple[str, ...] | None:
    text, known = cells.text("In hand"), {weapon.name.casefold(): weapon.name for weapon in weapons}
    names = [
        name.strip().casefold() for name in text.split(";") if name.strip().casefold() not in ("", "none")
    ]
    if len(names) > 2 or not known.keys() >= set(names):
        cells.refuse("In hand", f"“{text}” is not one or two of this row's weapons, or none")
    return tuple(known[name] for name in dict.fromkeys(names)) if text else None


class TacticalRoster(RosterFormat[Person]):
    columns = (
        Column("PHYS", ("Physique", "Physical", "Strength", "STR"), example="3"),
        Column("REF", ("Reflexes", "Reflex"), example="3"),
        Column("Armour", ("Armor", "Protection", "AR"), "Comes off each hit.", "1"),
        Column("Armour name", ("Armor name",)),
        Column("Weapon", ("Weapon name", "Gun"), "One from the library brings its figures.", "Pistol", True),
        Column("Skill", ("Rank", "Skill rank", "Weapon skill"), "Their rank with the weapon.", "1", True),
        Column("Use DC", ("DC", "UseDC", "Use"), example="7", repeats=True),
        Column("Damage", ("DMG", "Dam"), "A number, or half for half of PHYS or REF.", "3", True),
        Column("Range", ("Band",), ", ".join(BANDS), repeats=True),
        Column("Bulk", ("Weight",), repeats=True),
        Column("Keywords", ("Traits", "Tags"), "Two Handed; Thrown; Improvised; Unmitigated", repeats=True),
        *(Column(name, repeats=True) for name in ("Skill name", "Throw DC", "State")),
        Column("In hand", ("Hands",), "Blank for the first weapon. For two: Pistol; Knife"),
        *map(Column, _SKILL_COLUMNS),
        Column("Skills", help="Any others: Athletics 2; Melee 1"),
        Column("Wounds", ("Damage taken", "Wounds taken"), example="0"),
        Column(
            "Down at", ("Capacity", "Max wounds", "Wound capacity", "Health", "HP"), "Blank for 6 + PHYS."
        ),
        Column("Stress", example="0"),
        Column("Sealed", ("Mask",)),
    )
    always = ("Weapon", "Skill", "Use DC", "Damage")
    unprinted = ("Wounds", "Stress")
    sheet_only = ("Armour name", "Skill name")
    foremost = ("Wounds", "Stress", "Armour")

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Person:
        skills, weapons = _read_skills(cells), []
        for index in range(_MOST_WEAPONS):
            if not any(cells.has(numbered(column, index)) for column in ("Weapon", "Damage")):
                continue
            title = cells.text(numbered("Weapon", index), "Weapon")
            weapon = _read_weapon(cells, title, index, table.campaign.library)
            if cells.has(numbered("Skill", index)):
                rank = cells.whole(numbered("Skill", index), highest=20)
                # Two ranks for one skill: the later weapon gets a skill of its own.
                weapon = weapon if skills.get(weapon.skill, rank) == rank else weapon.but(skill=weapon.name)
                skills[weapon.skill] = rank
            weapons.append(weapon)
        protection = cells.whole("Armour", highest=MOST)
        return Person(
            id=key,
            name=name,
            physique=cells.whole("PHYS", 3, highest=20),
            reflexes=cells.whole("REF", 3, highest=20),
            skills={skill: rank for skill, rank in skills.items() if rank},
            wounds=cells.whole("Wounds", highest=MOST),
            down_at=cells.whole("Down at", lowest=1, highest=MOST) if cells.has("Down at") else None,
            stress=cells.whole("Stress", highest=MOST),
            sealed=cells.flag("Sealed"),
            armour=(Armour(name=cells.text("Armour name") or "Armour", protection=protection),)
            * bool(protection),
            weapons=tuple(weapons),
            hands=_read_hands(cells, weapons),
        )

    def write(self, table: Game, combatant: Person) -> dict[str, str]:
        sheet = combatant
        cells = {"PHYS": str(sheet.physique), "REF": str(sheet.reflexes), "Armour": str(sheet.protection)}
        for index, weapon in enumerate(sheet.weapons):
            own = {"Weapon": weapon.name, "Skill": str(sheet.rank(weapon.skill)), **_write_weapon(weapon)}
            cells |= {numbered(name, index): text for name, text in own.items()}
        written = {weapon.skill for weapon in sheet.weapons}
        best = max(sheet.armour, key=lambda piece: piece.protection, default=None)
        held = "; ".join(weapon.name for weapon in sheet.in_hand) or "none"
        if_any = {
            "In hand": "" if sheet.in_hand == sheet.carried[:1] else held,
            "Armour name": best.name if best and best.protection and best.name != "Armour" else "",
            "Skills": "; ".join(
                f"{name} {n}" for name, n in sheet.skills.items() if n and name not in written
            ),
            "Down at": str(sheet.down_at or ""),
            "Sealed": "yes" * sheet.sealed,
        }
        cells |= {"Wounds": str(sheet.wounds), "Stress": str(sheet.stress)}
        return cells | {name: text for name, text in if_any.items() if text}

    def tracks(self, table: Game, combatant: Person) -> list[Track]:
        wounds = Track("Wounds", combatant.capacity, combatant.wounds)
        return [wounds, Track("Stress", max(10, combatant.stress), combatant.stress)]

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        gear: Weapon | Armour
        if kind == "weapon":
            gear = _read_weapon(cells, name)
        else:
            gear = Armour(name=name, protection=cells.whole("Armour", 1, highest=MOST))
        return Template(kind=kind, name=name, data=gear.model_dump(mode="json", exclude={"name"}))

    def write_gear(self, template: Template) -> dict[str, str]:
        data = {**template.data, "name": template.name}
        if template.kind == "weapon":
            return _write_weapon(Weapon.model_validate(data))
        return {"Armour": str(Armour.model_validate(data).protection)}
