"""Actors and items of Foundry VTT's cyberpunk2020 system."""

import re
from typing import Any

from tracker.core.roster.cells import part_of
from tracker.core.roster.foundry import FoundrySystem, Record
from tracker.core.roster.gear_columns import as_template
from tracker.core.state.library import Template
from tracker.rules.cinematic.mechanics import armour
from tracker.rules.cinematic.model.combatant import STAT_DEFAULT, STATS, Person
from tracker.rules.cinematic.model.game import Fighter, Game
from tracker.rules.cinematic.model.gear import Armour, Implant, Location, Weapon
from tracker.rules.cinematic.model.vehicle import FACINGS, Vehicle
from tracker.rules.cinematic.roster import gear as roster_gear

# By name: the system numbers the legs the other way round.
_LOCATIONS: dict[str, Location] = {
    "Head": "head",
    "Torso": "torso",
    "rArm": "right arm",
    "lArm": "left arm",
    "rLeg": "right leg",
    "lLeg": "left leg",
}
_SKILLS = {
    "Notice": ("awarenessnotice", "вниманиеобнаружение", "осведомлённостьнаблюдательность", "внимательность"),
    "Combat Sense": ("combatsense", "чувствобоя"),
    "Dodge": ("dodgeescape", "уклонение"),
    "Handgun": ("handgun", "пистолеты", "пистолет"),
    "Submachine Gun": ("submachinegun", "пистолетыпулемёты", "пистолетыпулеметы"),
    "Rifle": ("rifle", "винтовки", "винтовка"),
    "Heavy Weapons": ("heavyweapons", "тяжёлоеоружие", "тяжелоеоружие"),
    "Melee": ("melee", "ближнийбой"),
    "Brawling": ("brawling", "драка"),
    "Athletics": ("athletics", "атлетика"),
    "Driving": ("driving", "вождение"),
    "First Aid": ("firstaid", "перваяпомощь"),
}
_OUR_SKILL = {theirs: ours for ours, names in _SKILLS.items() for theirs in names}
_MARTIAL_ARTS = "Martial Arts"


def _skill_name(name: str) -> str:
    spaced = name if " " in name else re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return _OUR_SKILL.get(re.sub(r"\W", "", name.casefold()), spaced)


def _weapon(item: Record, at: str = "") -> Weapon:
    def text(key: str) -> str:
        return item.text(at + key)

    full = item.whole(at + "shots")
    left = min(full, item.whole(at + "shotsLeft")) if text("shotsLeft") else full
    damage = text("damage")
    if damage and item.flag(at + "ap") and "AP" not in damage.upper():
        damage += " AP"
    cells = {
        "Type": text("weaponType") if text("weaponType").casefold() in roster_gear.TYPES else "",
        "Skill name": _skill_name(text("attackSkill")),
        "WA": text("accuracy"),
        "Damage": damage,
        "Damage type": "edged" if item.flag(at + "isEdged") else "",
        "ROF": text("rof"),
        "Rounds": "" if text("weaponType") == "Melee" else part_of(max(0, left), max(0, full)),
        "Range": text("range"),
        "Reliability": text("reliability"),
    }
    if text("concealability"):
        item.leave_out("Concealment, availability and cost")
    return roster_gear.WEAPON.read(item.cells(cells), item.name)


def _armour(item: Record) -> tuple[Armour, dict[Location, int]]:
    """As new, and what has worn off it."""
    sp = {ours: item.whole(f"coverage.{theirs}.stoppingPower") for theirs, ours in _LOCATIONS.items()}
    worn = {ours: item.whole(f"coverage.{theirs}.ablation") for theirs, ours in _LOCATIONS.items()}
    cells = item.cells({"Type": item.text("armorType")})
    hard = cells.text("Type", "soft").casefold() == "hard"
    piece = Armour(
        name=item.name,
        sp={at: n for at, n in sp.items() if n > 0},
        hard=hard,
        ev=abs(item.whole("encumbrance")),
    )
    return piece, {at: min(n, sp[at]) for at, n in worn.items() if n > 0}


def _implant(item: Record) -> Implant | Weapon:
    types = item.get("CyberWorkType.Types")
    types = types if isinstance(types, list) else [item.text("CyberWorkType.Type")]
    if "Weapon" in types:
        return _weapon(item, "CyberWorkType.Weapon.")
    sp = {ours: item.whole(f"CyberWorkType.Locations.{theirs}") for theirs, ours in _LOCATIONS.items()}
    if types != ["Armor"]:
        item.leave_out("What cyberware does, but for armour and weapons")
    armoured = {at: n for at, n in sp.items() if n > 0 and "Armor" in types}
    return Implant(name=item.name, on=not _stowed(item), sp=armoured)


def _stowed(item: Record) -> bool:
    return item.text("equipped").casefold() == "false"


def _modifiers(actor: Record) -> list[Implant]:
    """The sheet's own boxes for them, which are mostly filled by cyberware."""
    initiative = sum(map(actor.whole, ("initiativeMod", "initiativeImplantMod", "CombatSenseMod")))
    bonuses = {key: n for key, n in (("initiative", initiative), ("saves", actor.whole("StunDeathMod"))) if n}
    return [Implant(name="Sheet modifiers", bonuses=bonuses)] if bonuses else []


def _skills(actor: Record) -> dict[str, int]:
    """Skill items win over the old table of skills, which can linger as zeros."""
    levels = {}
    for key in actor.keys("skills"):
        inner = actor.keys(f"skills.{key}") if actor.flag(f"skills.{key}.group") else []
        paths = {f"{_skill_name(key)}: {_skill_name(each)}": f"skills.{key}.{each}" for each in inner}
        for name, path in (paths or {_skill_name(key): f"skills.{key}"}).items():
            levels[name] = actor.whole(f"{path}.value")
    for item in (item for item in actor.items if item.type == "skill"):
        levels[_skill_name(item.name)] = item.whole("chipLevel" if item.flag("isChipped") else "level")
    levels[_MARTIAL_ARTS] = max(
        (n for name, n in levels.items() if name.startswith(_MARTIAL_ARTS)), default=0
    )
    return {name: level for name, level in levels.items() if level > 0}


def _stats(actor: Record) -> dict[str, int]:
    root, given = "stats.stats" if actor.get("stats.stats") else "stats", dict[str, int]()
    for stat in STATS:
        path = f"{root}.{'bt' if stat == 'BODY' else stat.lower()}"
        if actor.text(f"{path}.base"):
            given[stat] = max(0, actor.whole(f"{path}.base") + actor.whole(f"{path}.tempMod"))
    cells = actor.cells(given)
    return {stat: cells.whole(stat, STAT_DEFAULT, 0, 30) for stat in STATS}


def _person(table: Game, actor: Record) -> Person:
    weapons: list[Weapon] = []
    layers: list[tuple[Armour, dict[Location, int]]] = []
    implants = _modifiers(actor)
    for item in actor.items:
        if item.type == "weapon":
            weapons.append(_weapon(item))
        elif item.type == "cyberware":
            made = _implant(item)
            if isinstance(made, Weapon):
                weapons.append(made)
            else:
                implants.append(made)
        elif item.type == "armor" and not _stowed(item):
            layers.append(_armour(item))
        elif item.type != "skill":
            item.leave_out("Armour that is not being worn" if item.type == "armor" else "Other belongings")
    player = actor.type == "character"
    person = Person.model_validate(
        {
            "id": "",
            "name": actor.name,
            "side": "Crew" if player else "Opponents",
            "player": player,
            "stats": _stats(actor),
            "skills": _skills(actor),
            "wounds": max(0, actor.whole("damage")),
            "weapons": weapons,
            "cyberware": implants,
            "armour": [piece for piece, _ in layers],
            "notes": actor.prose("notes"),
        }
    )
    worn = person.but(
        armour=[p.but(sp={at: n - lost.get(at, 0) for at, n in p.sp.items()}) for p, lost in layers]
    )
    lost = {
        at: armour.full_sp(table, person, at) - armour.full_sp(table, worn, at) for at in _LOCATIONS.values()
    }
    return person.but(ablation={at: points for at, points in lost.items() if points > 0})


def _vehicle(record: Record) -> Vehicle:
    facings = {facing: record.whole(f"sp.{facing}") for facing in FACINGS if record.text(f"sp.{facing}")}
    sdp, sp = record.whole("sdp.max"), facings.pop("front", 0) or record.whole("sp")
    cycle = re.search(r"(?i)cycle|bike|scooter", record.name) is not None
    # The system's own packs hold 0 for figures that the book does not give.
    cells = record.cells(
        {"SDP": sdp or "", "SP": sp if sp or sdp else "", "Top speed": record.whole("speed.max") or ""}
    )
    blank = Vehicle(
        id="", name=record.name, craft="cycle" if cycle else "ground", notes=record.prose("notes")
    )
    left = record.whole("sdp.value") if record.text("sdp.value") else sdp
    changes: dict[str, Any] = {
        "sdp": cells.whole("SDP", 20 if cycle else blank.sdp, 1, 9999),
        "sp": cells.whole("SP", 3 if cycle else blank.sp, 0, 9999),
        "sp_facing": facings,
        "damage": {"body": sdp - left} if 0 <= left < sdp else {},
        "top_speed": cells.whole("Top speed", blank.top_speed, 0, 9999),
        "handling": record.whole("maneuverability.value"),
        "weapons": [_weapon(item) for item in record.items if item.type == "weapon"],
    }
    if record.get("fuel"):
        record.leave_out("Fuel, seats and cost")
    return blank.but(**changes)


def _read(table: Game, record: Record) -> Fighter | Template | None:
    if record.get("stats.ref") or record.get("stats.stats.ref"):
        return _person(table, record)
    if record.type.endswith("vehicle") and record.get("sdp") is not None:
        return _vehicle(record)
    if record.type == "weapon" and record.get("weaponType") is not None:
        weapon = _weapon(record)
        return as_template("weapon", weapon.but(loaded=weapon.capacity))
    if record.type == "armor" and record.get("coverage") is not None:
        return as_template("armour", _armour(record)[0])
    if record.type == "cyberware":
        made = _implant(record)
        if isinstance(made, Weapon):
            return as_template("weapon", made)
        return as_template("cyberware", made.but(on=True))
    if record.type == "skill" and record.get("chipLevel") is not None:
        record.leave_out("Skills on their own, since they come in with the actors who have them")
    return None


SYSTEM = FoundrySystem("cyberpunk2020", _read)
