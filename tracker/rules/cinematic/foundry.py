"""Actors and items of Foundry VTT's cyberpunk2020 system."""

import re

from tracker.core.roster.cells import GUESS, has_word, part_of
from tracker.core.roster.foundry import FoundrySystem, Record
from tracker.core.roster.gear_columns import as_template
from tracker.core.roster.skills import OWN_COLUMN
from tracker.core.state.combatant import OPPONENTS
from tracker.core.state.library import Template
from tracker.rules.cinematic.mechanics import armour
from tracker.rules.cinematic.model.combatant import PRINTED_STATS, Person
from tracker.rules.cinematic.model.gear import Armour, Implant, Location, Weapon
from tracker.rules.cinematic.model.table import Fighter, Game
from tracker.rules.cinematic.model.vehicle import FACINGS, Craft, Vehicle
from tracker.rules.cinematic.roster import skills
from tracker.rules.cinematic.roster.format import read_person, read_vehicle
from tracker.rules.cinematic.roster.weapons import WEAPON

_Layer = tuple[Armour, dict[Location, int]]
"""As new, and what has worn off it."""
# By name: the system numbers the legs the other way round.
_LOCATIONS: dict[str, Location] = {
    "Head": "head",
    "Torso": "torso",
    "rArm": "right arm",
    "lArm": "left arm",
    "rLeg": "right leg",
    "lLeg": "left leg",
}
_NO_SKILL = ("", "ref")
"""The system's own default for a weapon's skill is a stat."""
_CRAFT: dict[Craft, str] = {
    "aeroplane": r"aeroplane|airplane|plane|jet|fixed[- ]wing",
    "aircraft": r"aircraft|helicopter|chopper|gyro|autogyro|av|aerodyne|osprey|airship|dirigible|vtol",
    "hovercraft": r"hover|hovercraft",
    "boat": r"\w*boat|ship|submarine|watercraft|yacht",
    "tracked": r"tank|tracked|apc|ifv|mbt",
    "cycle": r"\w*cycle|\w*bike|scooter",
    "walker": r"walker",
    "drone": r"drone|rpv",
    "powered armour": r"acpa|powered armou?r",
    "ground": r"car|truck|van",
}


def _skill_name(name: str) -> str:
    """The old layout runs words together, as in DodgeEscape."""
    return skills.NAMES.ours(name if " " in name else re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


def _weapon(item: Record, at: str = "") -> Weapon:
    def text(key: str) -> str:
        return item.text(at + key)

    full = item.whole(at + "shots")
    left = min(full, item.whole(at + "shotsLeft")) if text("shotsLeft") else full
    damage = text("damage")
    if damage and item.flag(at + "ap") and "AP" not in damage.upper():
        damage += " AP"
    cells = {
        "Type": ", ".join(filter(None, [text("weaponType"), text("attackType")])),
        "Skill name": "" if text("attackSkill") in _NO_SKILL else _skill_name(text("attackSkill")),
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
    return WEAPON.read(item.cells(cells), item.name)


def _armour(item: Record) -> _Layer:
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


def _bonuses(item: Record) -> dict[str, int]:
    """To stats, to skills, and to such checks as initiative."""
    ours = {
        "bt": "BODY",
        "savestun": "Saves",
        "stundeath": "Saves",
        **{s.casefold(): s for s in PRINTED_STATS},
    }
    bonuses = {"REF": -abs(item.whole("CyberWorkType.Encumbrance"))}
    for group in ("Stat", "Skill", "Checks"):
        for key in item.keys(f"CyberWorkType.{group}"):
            name = ours.get(key.casefold(), _skill_name(key))
            bonuses[name] = bonuses.get(name, 0) + item.whole(f"CyberWorkType.{group}.{key}")
    return {name: by for name, by in bonuses.items() if by}


def _implant(item: Record) -> Implant | Weapon:
    types = item.get("CyberWorkType.Types")
    types = types if isinstance(types, list) else [item.text("CyberWorkType.Type")]
    if "Weapon" in types:
        return _weapon(item, "CyberWorkType.Weapon.")
    sp = {ours: item.whole(f"CyberWorkType.Locations.{theirs}") for theirs, ours in _LOCATIONS.items()}
    armoured, bonuses = {at: n for at, n in sp.items() if n > 0 and "Armor" in types}, _bonuses(item)
    if not (armoured or bonuses):
        item.leave_out("What cyberware does, but for its bonuses, armour and weapons")
    return Implant(name=item.name, on=not _stowed(item), sp=armoured, bonuses=bonuses)


def _stowed(item: Record) -> bool:
    return item.text("equipped").casefold() == "false"


def _modifiers(actor: Record, implants: list[Implant]) -> list[Implant]:
    """The sheet's modifier boxes as an implant, without the two that copy Combat Sense and implants."""
    initiative = actor.whole("initiativeMod")
    if not any("Initiative" in implant.bonuses for implant in implants):
        initiative += actor.whole("initiativeImplantMod")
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
        with item.as_an_item():
            level = {"Level": item.text("chipLevel" if item.flag("isChipped") else "level")}
            levels[_skill_name(item.name)] = item.cells(level).whole("Level", 0, -30, skills.NAMES.highest)
    levels["Combat Sense"] = levels.get("Combat Sense") or actor.whole("CombatSenseMod")
    return {OWN_COLUMN + name: level for name, level in levels.items() if level > 0}


def _stats(actor: Record) -> dict[str, int]:
    root, given = "stats.stats" if actor.get("stats.stats") else "stats", dict[str, int]()
    for stat in PRINTED_STATS:
        path = f"{root}.{'bt' if stat == 'BODY' else stat.lower()}"
        if actor.text(f"{path}.base"):
            given[stat] = max(0, actor.whole(f"{path}.base") + actor.whole(f"{path}.tempMod"))
    return given


def _belongings(owner: Record) -> tuple[list[Weapon], list[Implant], list[_Layer]]:
    pieces: list[Weapon | Implant | _Layer] = []
    for item in owner.items:
        with item.as_an_item():
            if item.type == "weapon":
                pieces.append(_weapon(item))
            elif item.type == "cyberware":
                pieces.append(_implant(item))
            elif item.type == "armor" and not _stowed(item):
                pieces.append(_armour(item))
            elif item.type != "skill":
                item.leave_out(
                    "Armour that is not being worn" if item.type == "armor" else "Other belongings"
                )
    return (
        [piece for piece in pieces if isinstance(piece, Weapon)],
        [piece for piece in pieces if isinstance(piece, Implant)],
        [piece for piece in pieces if isinstance(piece, tuple)],
    )


def _person(table: Game, actor: Record) -> Person:
    weapons, implants, layers = _belongings(actor)
    own = {"Role": actor.text("role.value").capitalize(), "Wounds": max(0, actor.whole("damage"))}
    cells, player = actor.cells(_stats(actor) | _skills(actor) | own), actor.type == "character"
    person = read_person(table, cells, "", actor.name).but(
        side="Crew" if player else OPPONENTS,
        player=player,
        weapons=weapons,
        cyberware=[*_modifiers(actor, implants), *implants],
        armour=[piece for piece, _ in layers],
        notes=actor.prose("notes"),
    )
    cells.unused_skills = [name for name in cells.unused_skills if all(w.skill != name for w in weapons)]
    worn = person.but(
        armour=[p.but(sp={at: n - lost.get(at, 0) for at, n in p.sp.items()}) for p, lost in layers]
    )
    lost = {
        at: armour.full_sp(table, person, at) - armour.full_sp(table, worn, at) for at in _LOCATIONS.values()
    }
    return person.but(ablation={at: points for at, points in lost.items() if points > 0})


def _craft(text: str) -> str:
    return next((craft for craft, words in _CRAFT.items() if has_word(words, text)), "")


def _vehicle(record: Record) -> Vehicle:
    """The system's own packs hold 0 for figures that the book does not give."""
    stated = _craft(record.text("vehicleType"))
    craft = stated or _craft(record.name) or "ground"
    sdp, sp = record.whole("sdp.max"), record.whole("sp.front") or record.whole("sp")
    left = record.whole("sdp.value") if record.text("sdp.value") else sdp
    if not 0 <= left < sdp:
        left = sdp
    speed = record.whole("speed.max") or record.whole("topSpeed")
    cells = record.cells(
        {
            **{f"SP {facing}": record.whole(f"sp.{facing}") or "" for facing in FACINGS[1:]},
            "Craft": craft,
            "SP": sp if sp or sdp else "",
            "SDP": part_of(left, sdp) if sdp else "",
            "Top speed": f"{speed} {record.text('speed.unit') or record.text('unit')}" if speed else "",
            "Handling": record.whole("maneuverability.value") or record.whole("controlMod"),
        }
    )
    usual = {"SDP": "20", "SP": "3"} if craft == "cycle" else {"SDP": "45", "SP": "10"}
    cells.texts = {**cells.texts, **{column: cells.text(column, text) for column, text in usual.items()}}
    if not stated and craft != "ground":
        cells.defaults["Craft"] = f"{craft}{GUESS}"
    if record.get("fuel"):
        record.leave_out("Fuel, seats and cost")
    vehicle = read_vehicle(cells, "", record.name)
    return vehicle.but(notes=record.prose("notes"), weapons=_belongings(record)[0])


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
