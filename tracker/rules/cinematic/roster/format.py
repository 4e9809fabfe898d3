"""People and vehicles as roster rows. A row with SDP is a vehicle."""

import re

from tracker.core.roster.cells import Cells, filled, listing, part_of, yes_if
from tracker.core.roster.format import PrintedTrack, RosterFormat
from tracker.core.roster.gear_columns import (
    Column,
    Figure,
    Figures,
    as_template,
    from_template,
    rare_figures,
    with_skills,
)
from tracker.core.state.library import Template
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics import armour, saves, stats
from tracker.rules.cinematic.model.combatant import PRINTED_STATS, STAT_DEFAULT, STATS, Person
from tracker.rules.cinematic.model.gear import LOCATIONS, Armour, Implant, Weapon
from tracker.rules.cinematic.model.table import Fighter, Game
from tracker.rules.cinematic.model.vehicle import FACINGS, Part, Vehicle
from tracker.rules.cinematic.roster import armour as worn_columns
from tracker.rules.cinematic.roster import cyberware
from tracker.rules.cinematic.roster import skills as skill_columns
from tracker.rules.cinematic.roster.armour import ARMOUR_EXTRAS, SP_COLUMNS
from tracker.rules.cinematic.roster.descriptions import describe
from tracker.rules.cinematic.roster.weapons import WEAPON, WEAPON_COLUMNS, coded_weapon

_STAT_ALIASES = {
    "REF": ("Reflexes", "Reflex"),
    "BODY": ("BT", "BOD", "Body type"),
    "COOL": ("CL",),
    "MA": ("Move", "Movement", "Movement allowance"),
    "INT": ("Intelligence",),
    "TECH": ("Technical",),
    "LUCK": ("LK",),
}
_SOCIAL_STATS = {"ATTR": ("Attractiveness", "ATT"), "EMP": ("Empathy",)}
_KM_IN_A_MILE = 1.609344
_PARTS: dict[Part, str] = {"engine": "Engine", "motive gear": "Motive gear", "turret": "Turret"}
_PERSON = Figures(
    Person,
    *rare_figures(
        {
            "role": "Role",
            "humanity": "Humanity",
            "luck_spent": "LUCK spent",
            "trained": "Trained",
            "burdens": "Burdens",
            "carried": "Heavy gear kg",
            "height": "Metres climbed",
            "concussion": "Concussion",
            "origin": "Space background",
            "stomach": "Space sickness",
            "zero_gee_rolls": "Zero gee rolls",
            "weightless_days": "Weightless days",
            "rads": "Rads",
            "fresh_rads": "Fresh rads",
        }
    ),
)
_DRIVING = Figures(
    Vehicle,
    Figure("craft", "Craft"),
    Figure("handling", "Handling"),
    Figure("skill", "Driven with", quiet=True),
    Figure("crew_skill", "Crew skill"),
    *rare_figures({"autopilot": "Autopilot", "sealed": "Sealed"}),
)
_RARE_CRAFT = Figures(
    Vehicle,
    *rare_figures({"large": "Large craft", "limb_sdp": "Limb SDP", "drone": "Drone", "altitude": "Altitude"}),
)


def _pairs(cells: Cells, column: str) -> dict[str, int]:
    return cells.levels(column, "needs a name and a number, as in torso 4, head 3", 9999)


def read_person(table: Game, cells: Cells, key: Id, name: str) -> Person:
    skills = skill_columns.read_skills(cells)
    weapons = with_skills(cells, WEAPON.read_indexed(cells), skills, 30)
    used = [*(weapon.skill for weapon in weapons), *skill_columns.of_a_kind(skills)]
    skill_columns.NAMES.note_unused(cells, skills, used)
    social = {stat: cells.whole(stat, highest=30) for stat in _SOCIAL_STATS if cells.has(stat)}
    person = Person.model_validate(
        {
            "id": key,
            "name": name,
            "stats": {stat: cells.whole(stat, STAT_DEFAULT, 0, 30) for stat in STATS} | social,
            "skills": {skill: level for skill, level in skills.items() if level},
            "cuf": cells.whole("CUF", highest=99) if cells.has("CUF") else None,
            "wounds": cells.whole("Wounds", highest=9999),
            "damage_at": _pairs(cells, "Wounds by location"),
            "lost": [limb.casefold() for limb in cells.items("Lost")],
            "armour": worn_columns.read_layers(cells)
            if cells.has("Layers")
            else worn_columns.read_worn(cells),
            "weapons": weapons,
            "sealed": cells.flag("Sealed"),
            "toxin_binders": cells.flag("Toxin binders"),
            "style": {move.casefold(): bonus for move, bonus in _pairs(cells, "Style").items()},
            "cyberware": cyberware.read_cyberware(cells),
            **_PERSON.read(cells),
        }
    )
    ablation = {}
    for location, (now, full) in worn_columns.read_sp(cells).items():
        if cells.has("Layers") and full and full != (layered := armour.full_sp(table, person, location)):
            cells.refuse(
                SP_COLUMNS[location], f"it says {full}, but Layers makes it {layered}; change or empty Layers"
            )
        ablation[location] = full - now
    return person.but(ablation={location: lost for location, lost in ablation.items() if lost})


def _top_speed(cells: Cells) -> int:
    found = re.fullmatch(r"(\d{1,4}) ?(mph|kph|km/?h)", cells.text("Top speed"), re.IGNORECASE | re.ASCII)
    if found is None:
        return cells.part("Top speed", 90, 9999)[1]
    return int(found[1]) if found[2].casefold() == "mph" else round(int(found[1]) / _KM_IN_A_MILE)


def read_vehicle(cells: Cells, key: Id, name: str) -> Vehicle:
    sp, full_sp = cells.part("Armour" if cells.has("Armour") and not cells.has("SP") else "SP", highest=9999)
    sdp, full_sdp = cells.part("SDP", highest=9999)
    if not full_sdp:
        cells.refuse("SDP", "a vehicle needs at least 1")
    wear = _pairs(cells, "SP lost by facing")
    parts = {part: cells.part(column) for part, column in _PARTS.items() if cells.has(column)}
    damage = {"body": full_sdp - sdp} | {part: full - now for part, (now, full) in parts.items()}
    return Vehicle.model_validate(
        {
            "id": key,
            "name": name,
            "sp": full_sp,
            "ablation": max(0, full_sp - sp - wear.get("front", 0)),
            "wear": wear,
            "sp_facing": {f: cells.whole(f"SP {f}", highest=9999) for f in FACINGS if cells.has(f"SP {f}")},
            "sdp": full_sdp,
            "damage": {part: lost for part, lost in damage.items() if lost},
            "top_speed": _top_speed(cells),
            "turret": "turret" in parts,
            **_DRIVING.read(cells),
            "weapons": WEAPON.read_all(cells),
            "limb_damage": _pairs(cells, "Limb damage"),
            **_RARE_CRAFT.read(cells),
        }
    )


def _write_person(table: Game, person: Person) -> dict[str, str]:
    cells = {stat: str(person.base(stat)) for stat in STATS} | {"Notice": str(person.skill("Notice"))}
    cells |= WEAPON.write_with_skills(person.weapons, person.skill)
    for at in LOCATIONS:
        cells[SP_COLUMNS[at]] = part_of(armour.sp_now(table, person, at), armour.full_sp(table, person, at))
    # With armoured implants the SP columns show both, so Layers has to say what is worn.
    implanted = any(implant.sp for implant in person.cyberware)
    cells["Wounds"] = str(person.wounds)
    extras = {}
    if len(person.armour) == 1 and not implanted and not person.armour[0].name[0].isdigit():
        (worn,) = person.armour
        cells |= {"Armour": worn.name, "Hard": yes_if(worn.hard), "EV": str(worn.ev or "")}
        extras = ARMOUR_EXTRAS.write(worn)
    elif person.armour or implanted:
        cells["Layers"] = worn_columns.write_layers(person.armour) or worn_columns.NO_LAYERS
    return cells | {
        **{stat: str(level) for stat, level in person.stats.items() if stat in _SOCIAL_STATS},
        "Skills": listing(person.skills, {"Notice", *(weapon.skill for weapon in person.weapons)}),
        "CUF": "" if person.cuf is None else str(person.cuf),
        "Wounds by location": listing(person.damage_at),
        "Lost": "; ".join(person.lost),
        "Sealed": yes_if(person.sealed),
        "Toxin binders": yes_if(person.toxin_binders),
        "Style": listing(person.style),
        "Cyberware": cyberware.write_cyberware(person.cyberware),
        **_PERSON.write(person),
        **extras,
    }


def _write_vehicle(craft: Vehicle) -> dict[str, str]:
    return {
        "SP": part_of(max(0, craft.sp - craft.ablation - craft.wear.get("front", 0)), craft.sp),
        "SP lost by facing": listing(craft.wear),
        "SDP": part_of(craft.left("body"), craft.sdp),
        "Top speed": part_of(craft.top_speed_now, craft.top_speed),
        **{_PARTS[part]: part_of(craft.left(part), craft.full(part)) for part in craft.parts[1:]},
        **{f"SP {facing}": str(sp) for facing, sp in craft.sp_facing.items()},
        **_DRIVING.write(craft),
        "Limb damage": listing(craft.limb_damage),
        **_RARE_CRAFT.write(craft),
        **WEAPON.write_all(craft.weapons),
    }


class CinematicRoster(RosterFormat[Fighter]):
    piercing = {"Ammo type": "AP"}
    columns = (
        *(Column(stat, _STAT_ALIASES[stat], example="6") for stat in STATS),
        *(Column(stat, aliases) for stat, aliases in _SOCIAL_STATS.items()),
        skill_columns.NAMES.columns[0]._replace(example="4"),
        *skill_columns.NAMES.columns[1:],
        Column("Skills", help="Any others: Stealth 4; First Aid 3"),
        *WEAPON_COLUMNS,
        *worn_columns.ARMOUR_COLUMNS,
        Column("Wounds", ("Damage taken",)),
        *map(Column, ("Wounds by location", "Lost", "CUF", "Sealed", "Toxin binders")),
        Column("SDP", ("Structure",), "Makes the row a vehicle."),
        Column("Top speed", ("Speed", "Max speed"), "In mph."),
        *map(Column, _PARTS.values()),
        *_DRIVING.columns,
        *(Column(f"SP {facing}") for facing in FACINGS),
        *_PERSON.columns,
        *_RARE_CRAFT.columns,
        *ARMOUR_EXTRAS.columns,
        Column("Limb damage"),
        Column("SP lost by facing"),
        Column("Style", help="Martial arts bonuses: kick 2; parry 1"),
        *cyberware.COLUMNS,
    )
    gear = {"weapon": WEAPON}
    stats = (*PRINTED_STATS, "SDP")
    skills = skill_columns.NAMES.names
    derived = ("BTM", "Save", "Stun save", "Run", "Leap", "Lift", "Carry")
    always = tuple(SP_COLUMNS.values())
    foremost = (
        "Wounds",
        *always,
        "SP",
        "SDP",
        "Weapon",
        "Rounds",
        "Skill",
        "Armour",
        "WA",
        "Damage",
        "ROF",
        "Range",
    )
    unprinted = ("Wounds", "Rounds", "SDP", "Motive gear", "Engine", "Use: ranged", "Damage type: ballistic")
    sheet_only = ("Layers", "Armour", "Skill name", "Wounds by location", "Stun save")

    def read(self, table: Game, cells: Cells, key: Id, name: str) -> Fighter:
        return read_vehicle(cells, key, name) if cells.has("SDP") else read_person(table, cells, key, name)

    def write(self, table: Game, combatant: Fighter) -> dict[str, str]:
        if isinstance(combatant, Person):
            return filled(_write_person(table, combatant))
        return filled(_write_vehicle(combatant))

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

    def tracks(self, table: Game, combatant: Fighter) -> list[PrintedTrack]:
        ammunition = [PrintedTrack(w.name, w.capacity, w.capacity - w.loaded) for w in combatant.weapons]
        if isinstance(combatant, Vehicle):
            parts = ((p.capitalize(), combatant.full(p), combatant.left(p)) for p in combatant.parts)
            return [*(PrintedTrack(name, full, full - left) for name, full, left in parts), *ammunition]
        levels = [stats.level_at(table, wounds) for wounds in range(1, stats.MOST_WOUNDS + 1)]
        filled, body = levels[: combatant.wounds], total(saves.save_against(table, combatant.id, "").terms)
        wounds = []
        for level in dict.fromkeys(levels):
            death = () if level.death is None else (("death", body + level.death),)
            saving = (("stun", body + level.stun), *death)
            wounds.append(PrintedTrack(level.name, levels.count(level), filled.count(level), saving))
        return [*wounds, *ammunition]

    def figures_of(self, title: str) -> list[str]:
        if title == "Armour":
            return [*SP_COLUMNS.values(), "Hard", "EV", "Layers", *(c.name for c in ARMOUR_EXTRAS.columns)]
        return super().figures_of(title)

    def describe(self, piece: Weapon | Armour | Implant) -> str:
        return describe(piece)

    def coded_weapon(self, line: str) -> dict[str, str]:
        return coded_weapon(line)

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        if kind == "cyberware":
            return as_template(kind, cyberware.read_effects(cells, "Effects", name, cells.text("Effects")))
        if kind == "weapon":
            return super().read_gear(cells, kind, name)
        return as_template(kind, worn_columns.read_listed(cells, name))

    def write_gear(self, template: Template) -> dict[str, str]:
        if template.kind == "weapon":
            return filled(WEAPON.write_template(template))
        if template.kind == "cyberware":
            return {"Effects": cyberware.write_effects(from_template(Implant, template))}
        piece = from_template(Armour, template)
        sp = {SP_COLUMNS[at]: str(piece.sp.get(at, 0)) for at in LOCATIONS}
        extras = ARMOUR_EXTRAS.write(piece)
        return sp | {"Hard": "yes" if piece.hard else "no", "EV": str(piece.ev)} | extras
