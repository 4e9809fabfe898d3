"""People and vehicles as roster rows. A row with SDP is a vehicle."""

import re
from typing import Any, get_args

from tracker.core.roster.cells import Cells, numbered, part_of
from tracker.core.roster.format import Column, RosterFormat, Track
from tracker.core.roster.foundry import Record
from tracker.core.state.campaign import Template
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.rules.cinematic import armour, saves, stats
from tracker.rules.cinematic.game import Fighter, Game
from tracker.rules.cinematic.gear import LOCATIONS, Armour, Implant, Weapon
from tracker.rules.cinematic.person import STAT_DEFAULT, STATS, Person
from tracker.rules.cinematic.roster import cyberware
from tracker.rules.cinematic.roster import gear as roster_gear
from tracker.rules.cinematic.roster.gear import SP_COLUMNS
from tracker.rules.cinematic.vehicles.model import FACINGS, Craft, Part, Vehicle

_STAT_ALIASES = {
    "REF": ("Reflexes", "Reflex"),
    "BODY": ("BT", "BOD", "Body type"),
    "COOL": ("CL",),
    "MA": ("Move", "Movement", "Movement allowance"),
    "INT": ("Intelligence",),
    "TECH": ("Technical",),
    "LUCK": ("LK",),
}
_SKILL_COLUMNS = ("Notice", "Combat Sense", "Athletics", "Melee", "Brawling", "Martial Arts", "Driving")
_PARTS: dict[Part, str] = {"engine": "Engine", "motive gear": "Motive gear", "turret": "Turret"}
_MOST_WEAPONS = 50


def _weapons(cells: Cells) -> list[tuple[int, Weapon]]:
    """A weapon's figures with no name still make a weapon."""
    given = (i for i in range(_MOST_WEAPONS) if any(cells.has(numbered(c, i)) for c in ("Weapon", "Damage")))
    return [
        (i, roster_gear.read_weapon(cells, cells.text(numbered("Weapon", i), "Weapon"), i)) for i in given
    ]


def _pairs(cells: Cells, column: str) -> dict[str, int]:
    pairs = {}
    for item in filter(None, map(str.strip, cells.text(column).split(";"))):
        found = re.fullmatch(r"(.*?\S)[\s:]+\+?(\d{1,4})", item, re.ASCII)
        if found is None:
            cells.refuse(
                column, f"“{item}” needs a name and a number; put ; between them, as in Stealth 4; Notice 3"
            )
        pairs[found[1]] = int(found[2])
    return pairs


def _joined(pairs: dict[Any, int]) -> str:
    return "; ".join(f"{name} {number}" for name, number in pairs.items())


def _read_person(table: Game, cells: Cells, key: Id, name: str) -> Person:
    skills = {skill: cells.whole(skill, highest=30) for skill in _SKILL_COLUMNS if cells.has(skill)}
    skills |= _pairs(cells, "Skills")
    weapons = []
    for index, weapon in _weapons(cells):
        if cells.has(numbered("Skill", index)):
            level = cells.whole(numbered("Skill", index), highest=30)
            weapon = weapon if skills.get(weapon.skill, level) == level else weapon.but(skill=weapon.name)
            skills[weapon.skill] = level
        weapons.append(weapon)
    person = Person.model_validate(
        {
            "id": key,
            "name": name,
            "stats": {stat: cells.whole(stat, STAT_DEFAULT, 0, 30) for stat in STATS},
            "skills": {skill: level for skill, level in skills.items() if level},
            "cuf": cells.whole("CUF", highest=99) if cells.has("CUF") else None,
            "wounds": cells.whole("Wounds", highest=9999),
            "damage_at": _pairs(cells, "Wounds by location"),
            "lost": [limb.strip().casefold() for limb in cells.text("Lost").split(";") if limb.strip()],
            "armour": roster_gear.read_layers(cells)
            if cells.has("Layers")
            else roster_gear.read_worn(table, cells),
            "weapons": weapons,
            "sealed": cells.flag("Sealed"),
            "toxin_binders": cells.flag("Toxin binders"),
            "style": {move.casefold(): bonus for move, bonus in _pairs(cells, "Style").items()},
            "cyberware": cyberware.read_cyberware(cells),
            **cyberware.read(cells, Person, cyberware.PERSON),
        }
    )
    ablation = {}
    for location, (now, full) in roster_gear.read_sp(cells).items():
        if cells.has("Layers") and full and full != (layered := armour.full_sp(table, person, location)):
            cells.refuse(
                SP_COLUMNS[location], f"it says {full}, but Layers makes it {layered}; change or empty Layers"
            )
        ablation[location] = full - now
    return person.but(ablation={location: lost for location, lost in ablation.items() if lost})


def _read_vehicle(cells: Cells, key: Id, name: str) -> Vehicle:
    sp, full_sp = cells.part("Armour" if cells.has("Armour") and not cells.has("SP") else "SP", highest=9999)
    sdp, full_sdp = cells.part("SDP", highest=9999)
    if not full_sdp:
        cells.refuse("SDP", "a vehicle needs at least 1")
    parts = {part: cells.part(column) for part, column in _PARTS.items() if cells.has(column)}
    damage = {"body": full_sdp - sdp} | {part: full - now for part, (now, full) in parts.items()}
    crafts = {word: word for word in get_args(Craft)}
    return Vehicle.model_validate(
        {
            "id": key,
            "name": name,
            "craft": cells.word("Craft", crafts, "ground"),
            "sp": full_sp,
            "ablation": full_sp - sp,
            "sp_facing": {f: cells.whole(f"SP {f}", highest=9999) for f in FACINGS if cells.has(f"SP {f}")},
            "sdp": full_sdp,
            "damage": {part: lost for part, lost in damage.items() if lost},
            "top_speed": cells.part("Top speed", 90, 9999)[1],
            "handling": cells.whole("Handling", 0, -20, 20),
            "skill": cells.text("Driven with") or "Driving",
            "crew_skill": cells.whole("Crew skill", 10, 0, 50),
            "turret": "turret" in parts,
            "autopilot": cells.flag("Autopilot"),
            "sealed": cells.flag("Sealed"),
            "weapons": [weapon for _, weapon in _weapons(cells)],
            "limb_damage": _pairs(cells, "Limb damage"),
            **cyberware.read(cells, Vehicle, cyberware.VEHICLE),
        }
    )


def _write_person(table: Game, person: Person) -> dict[str, str]:
    cells = {stat: str(person.base(stat)) for stat in STATS} | {"Notice": str(person.skill("Notice"))}
    for index, weapon in enumerate(person.weapons):
        cells |= roster_gear.write_weapon(weapon, index, person.skill(weapon.skill))
    for at in LOCATIONS:
        cells[SP_COLUMNS[at]] = part_of(armour.sp_now(table, person, at), armour.full_sp(table, person, at))
    written = {"Notice", *(weapon.skill for weapon in person.weapons)}
    only = person.armour[0] if len(person.armour) == 1 and not person.armour[0].name[0].isdigit() else None
    # The SP columns then show implants and armour together, so Layers has to say which is worn.
    implanted = any(implant.sp for implant in person.cyberware)
    only = None if implanted else only
    if_any = {
        "Armour": only.name if only else "",
        "Hard": "yes" if only and only.hard else "",
        "EV": str(only.ev or "") if only else "",
        "Layers": ""
        if only
        else roster_gear.write_layers(person.armour) or roster_gear.NO_LAYERS * implanted,
        "Skills": _joined({skill: level for skill, level in person.skills.items() if skill not in written}),
        "CUF": "" if person.cuf is None else str(person.cuf),
        "Wounds by location": _joined(person.damage_at),
        "Lost": "; ".join(person.lost),
        "Sealed": "yes" * person.sealed,
        "Toxin binders": "yes" * person.toxin_binders,
        "Style": _joined(person.style),
        "Cyberware": cyberware.write_cyberware(person.cyberware),
        **cyberware.write(person, cyberware.PERSON),
        **(cyberware.write(only, cyberware.ARMOUR) if only else {}),
    }
    return cells | {"Wounds": str(person.wounds)} | {name: text for name, text in if_any.items() if text}


def _write_vehicle(craft: Vehicle) -> dict[str, str]:
    cells = {
        "SP": part_of(max(0, craft.sp - craft.ablation), craft.sp),
        "SDP": part_of(craft.left("body"), craft.sdp),
        "Top speed": part_of(craft.top_speed_now, craft.top_speed),
        **{_PARTS[part]: part_of(craft.left(part), craft.full(part)) for part in craft.parts[1:]},
        **{f"SP {facing}": str(sp) for facing, sp in craft.sp_facing.items()},
        "Craft": craft.craft,
        "Handling": str(craft.handling),
        "Driven with": craft.skill,
        "Crew skill": str(craft.crew_skill),
        "Autopilot": "yes" * craft.autopilot,
        "Sealed": "yes" * craft.sealed,
        "Limb damage": _joined(craft.limb_damage),
        **cyberware.write(craft, cyberware.VEHICLE),
    }
    for index, weapon in enumerate(craft.weapons):
        cells |= roster_gear.write_weapon(weapon, index)
    return {name: text for name, text in cells.items() if text}


class CinematicRoster(RosterFormat[Fighter]):
    columns = (
        *(Column(stat, _STAT_ALIASES[stat], example="6") for stat in STATS),
        Column("Notice", ("Awareness", "Awareness/Notice"), example="4"),
        *(Column(skill) for skill in _SKILL_COLUMNS[1:]),
        Column("Skills", help="Any others: Stealth 4; First Aid 3"),
        *roster_gear.WEAPON_COLUMNS,
        *roster_gear.ARMOUR_COLUMNS,
        Column("Wounds", ("Damage taken",)),
        *map(Column, ("Wounds by location", "Lost", "CUF", "Sealed", "Toxin binders")),
        Column("SDP", ("Structure",), "Makes the row a vehicle."),
        Column("Top speed", ("Speed", "Max speed"), "In mph."),
        *map(Column, (*_PARTS.values(), "Craft", "Handling", "Driven with", "Crew skill", "Autopilot")),
        *(Column(f"SP {facing}") for facing in FACINGS),
        *cyberware.COLUMNS,
    )
    always = tuple(SP_COLUMNS.values())
    foremost = ("Wounds", *always, "SP", "SDP", "Weapon", "Rounds", "Skill", "WA", "Damage", "ROF", "Range")
    foundry_system = "cyberpunk2020"
    unprinted = ("Wounds", "Rounds", "SDP", "Motive gear", "Engine", "Use: ranged", "Damage type: ballistic")
    sheet_only = ("Layers", "Armour", "Skill name", "Wounds by location", "Stun save")

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Fighter:
        return _read_vehicle(cells, key, name) if cells.has("SDP") else _read_person(table, cells, key, name)

    def write(self, table: Game, combatant: Fighter) -> dict[str, str]:
        return _write_person(table, combatant) if isinstance(combatant, Person) else _write_vehicle(combatant)

    def read_foundry(self, table: Game, record: Record) -> Fighter | Template | None:
        from tracker.rules.cinematic import foundry

        return foundry.read(table, record)

    def worked_out(self, table: Game, combatant: Fighter) -> dict[str, str]:
        if isinstance(combatant, Vehicle):
            return {}
        figures = {
            "BTM": stats.btm(table, combatant),
            "Stun save": total(saves.stun_save(table, combatant.id).terms),
            "REF now": stats.stat(table, combatant, "REF"),
            "CUF": total(stats.ranged_cuf(table, combatant)),
            "Close CUF": total(stats.close_cuf(table, combatant)),
        }
        return {name: str(number) for name, number in figures.items()}

    def tracks(self, table: Game, combatant: Fighter) -> list[Track]:
        ammunition = [Track(w.name, w.capacity, w.capacity - w.loaded) for w in combatant.weapons]
        if isinstance(combatant, Vehicle):
            parts = ((p.capitalize(), combatant.full(p), combatant.left(p)) for p in combatant.parts)
            return [*(Track(name, full, full - left) for name, full, left in parts), *ammunition]
        levels = [stats.level_at(table, wounds) for wounds in range(1, stats.MOST_WOUNDS + 1)]
        filled, body = levels[: combatant.wounds], total(saves.save_against(table, combatant.id, "").terms)
        wounds = []
        for level in dict.fromkeys(levels):
            death = () if level.death is None else (("death", body + level.death),)
            saving = (("stun", body + level.stun), *death)
            wounds.append(Track(level.name, levels.count(level), filled.count(level), saving))
        return [*wounds, *ammunition]

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        gear: Weapon | Armour | Implant
        if kind == "cyberware":
            gear = cyberware.read_effects(cells, "Effects", name, cells.text("Effects"))
        else:
            gear = (roster_gear.read_weapon if kind == "weapon" else roster_gear.read_armour)(cells, name)
        return Template(kind=kind, name=name, data=gear.model_dump(mode="json", exclude={"name"}))

    def write_gear(self, template: Template) -> dict[str, str]:
        data = {**template.data, "name": template.name}
        if template.kind == "weapon":
            cells = roster_gear.write_weapon(Weapon.model_validate(data))
            return {name: text for name, text in cells.items() if name != "Weapon"}
        if template.kind == "cyberware":
            return {"Effects": cyberware.write_effects(Implant.model_validate(data))}
        piece = Armour.model_validate(data)
        sp = {SP_COLUMNS[at]: str(piece.sp.get(at, 0)) for at in LOCATIONS}
        extras = cyberware.write(piece, cyberware.ARMOUR)
        return sp | {"Hard": "yes" if piece.hard else "no", "EV": str(piece.ev)} | extras
