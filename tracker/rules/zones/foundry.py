"""Actors and items of Foundry VTT's alienrpg system, as the cells of a roster."""

import re

from tracker.core.roster.cells import part_of, yes_if
from tracker.core.roster.foundry import FoundrySystem, Record
from tracker.core.state.combatant import OPPONENTS
from tracker.core.state.library import Template
from tracker.rules.zones.model.combatant import CONSUMABLES, SKILLS, Fighter, Person
from tracker.rules.zones.model.gear import DISPOSABLE, MOST_AMMUNITION, SINGLE_SHOT, UNLIMITED
from tracker.rules.zones.model.table import Game
from tracker.rules.zones.roster import ZonesRoster

_ATTRIBUTES = {"Strength": "str", "Agility": "agl", "Wits": "wit", "Empathy": "emp"}
_SKILLS = {skill: skill.lower() for skill in SKILLS} | {
    "Close Combat": "closeCbt",
    "Ranged Combat": "rangedCbt",
    "Heavy Machinery": "heavyMach",
    "Medical Aid": "medicalAid",
}
_STATES = ("starving", "dehydrated", "exhausted", "freezing")
_PIERCING_AP, _AMMUNITION_DICE = 1, 3
_ROSTER = ZonesRoster()


def _remarked(remarks: str, words: str) -> str:
    """The number that follows those words in a weapon's comment."""
    found = re.search(rf"(?i)\b(?:{words})\W{{0,4}}(\d{{1,2}})\b", remarks)
    return found[1] if found else ""


def _weapon(item: Record) -> Template:
    """The system has no AP figure, and its older versions no ammunition dice, so those are defaults."""
    columns = {"Bonus": "bonus", "Damage": "damage", "Range": "range", "Min range": "minrange"}
    texts = {column: item.text(f"attributes.{key}.value") for column, key in columns.items()}
    texts |= {column: "" for column in ("Range", "Min range") if texts[column] == "0"}
    remarks, rounds = item.text("attributes.comment.value"), item.whole("attributes.rounds.value")

    def noted(key: str, words: str) -> bool:
        flagged = item.flag(f"header.{key}") or item.flag(f"header.{key}.value")
        return flagged or re.search(words, remarks, re.IGNORECASE) is not None

    texts |= {
        "Use": "melee" if item.text("header.type.value").casefold() in ("2", "melee") else "ranged",
        "Blast": _remarked(remarks, "blast(?: power| rating)?"),
        "FIR": _remarked(remarks, "fire(?: intensity)?"),
        "Stun": _remarked(remarks, "stun(?: effect)?") or ("1" if noted("stun", r"\bstun\b") else ""),
        "Full auto": yes_if(noted("fullauto", r"full[ -]auto")),
    }
    defaults = {"AP": str(_PIERCING_AP if noted("armorpiercing", r"armou?r[ -]pierc") else 0)}
    if texts["Use"] == "melee":
        texts["Ammo dice"] = UNLIMITED
    elif re.search(r"(?i)\bgrenade$", item.name):
        defaults |= {"Use": "thrown", "Ammo dice": DISPOSABLE}
    elif noted("singleshot", r"single[ -]shot"):
        texts["Ammo dice"] = SINGLE_SHOT
    elif texts["Min range"] and rounds > 0:
        # With no minimum range it is the older layout, where `rounds` counts reloads.
        texts["Ammo dice"] = str(min(rounds, MOST_AMMUNITION))
    else:
        defaults["Ammo dice"] = str(_AMMUNITION_DICE)
    cells = item.cells(texts | defaults)
    weapon = _ROSTER.read_gear(cells, "weapon", item.name)
    cells.defaults.pop("Min range", None)
    cells.defaults |= defaults
    return weapon


def _armour(item: Record) -> Template:
    sealed = yes_if(item.whole("attributes.airsupply.value") > 0)
    cells = item.cells({"AR": item.text("attributes.armorrating.value"), "Sealed armour": sealed})
    return _ROSTER.read_gear(cells, "armour", item.name)


def _health(actor: Record, path: str = "header.health") -> str:
    """The Health cell. Foundry often stores the derived maximum as 0; they then come in unhurt."""
    now, full = max(0, actor.whole(f"{path}.value")), actor.whole(f"{path}.max")
    if full > 0:
        return part_of(now if actor.text(f"{path}.value") else full, max(now, full))
    return str(now or "")


def _notes(actor: Record) -> str:
    return actor.prose("notes") or actor.prose("notes.notes")


def _active(item: Record) -> bool:
    return item.text("header.active").casefold() in ("true", "")


def _gear(actor: Record) -> dict[str, list[object]]:
    gear: dict[str, list[object]] = {"weapon": [], "armor": []}
    for item in actor.items:
        stowed = item.text("header.active").casefold() == "flocker"
        with item.as_an_item():
            if (item.type == "weapon" and not stowed) or (item.type == "armor" and _active(item)):
                piece = _weapon(item) if item.type == "weapon" else _armour(item)
                gear[item.type].append({**piece.data, "name": piece.name})
            elif item.type != "critical-injury":
                item.leave_out("Gear that is stowed or not worn" if item.type in gear else "Other items")
    return gear


def _air(actor: Record) -> int:
    """The air in their items, since the sheet's own sum is often stored as 0."""
    air = 0
    for item in filter(_active, actor.items):
        with item.as_an_item():
            air += max(0, item.whole("attributes.airsupply.value"))
    return air


def _person(table: Game, actor: Record) -> Fighter:
    gear, player = _gear(actor), not actor.flag("header.npc")
    supplies = {name: actor.whole(f"consumables.{name.lower()}.value") for name in CONSUMABLES}
    supplies["Air"] = supplies["Air"] or _air(actor)
    facts = {
        "Kind": "android" if actor.type == "synthetic" else "person",
        **{name: actor.text(f"attributes.{key}.value") for name, key in _ATTRIBUTES.items()},
        **{name: max(0, actor.whole(f"skills.{key}.value")) for name, key in _SKILLS.items()},
        **{name: left for name, left in supplies.items() if left > 0},
        "Health": _health(actor) if actor.whole("header.health.max") > 0 else "",
        "Stress": max(0, actor.whole("header.stress.value")),
        # The sheet's own figure is the sum of the items, when it has any.
        "AR": "" if gear["armor"] else max(0, actor.whole("general.armor.value")),
    }
    sheet = _ROSTER.read(table, actor.cells(facts), "", actor.name)
    assert isinstance(sheet, Person)
    actor.leave_out("Career, agenda, experience, cash, radiation and panic")
    if not facts["Health"] and actor.whole("header.health.value") > sheet.full_health:
        sheet = sheet.but(max_health=actor.whole("header.health.value"))
    resolve = actor.whole("header.resolve.value")
    states = (s for s in _STATES if actor.flag(f"general.{s}") or actor.whole(f"general.{s}.value"))
    return sheet.but(
        side="Crew" if player else OPPONENTS,
        player=player,
        weapons=gear["weapon"],
        armour=gear["armor"] or sheet.armour,
        injuries=[{"name": item.name} for item in actor.items if item.type == "critical-injury"],
        conditions=[{"name": state.capitalize()} for state in states],
        fixed_resolve=resolve if resolve > 0 and resolve != sheet.resolve else None,
        notes=_notes(actor),
    )


def _creature(table: Game, actor: Record) -> Fighter:
    paths = {
        "Speed": "attributes.speed",
        "AR": "attributes.armorrating",
        "AR against fire": "attributes.armorvfire",
        "Mobility": "general.mobility",
        "Observation": "general.observation",
        "Acid splash": "general.acidSplash",
    }
    # A dash there means none at all, not a figure that was left out.
    texts = {column: actor.text(f"{path}.value") for column, path in paths.items()}
    texts = {column: "0" if text == "-" else text for column, text in texts.items()}
    cells = actor.cells(texts | {"Kind": "creature", "Health": _health(actor)})
    cells.defaults["Attacks"] = "our usual table (Foundry keeps them outside the actor)"
    notes = "\n".join(filter(None, [actor.prose("general.special.value"), _notes(actor)]))
    return _ROSTER.read(table, cells, "", actor.name).but(notes=notes)


def _vehicle(table: Game, actor: Record) -> Fighter:
    columns = {"AR": "armorrating", "Speed": "speed", "Handling": "manoeuvrability", "Seats": "passengers"}
    texts = {column: actor.text(f"attributes.{key}.value") for column, key in columns.items()}
    texts |= {"Kind": "vehicle", "Hull": _health(actor, "attributes.hull")}
    if texts["Seats"] == "0":
        del texts["Seats"]
    sheet = _ROSTER.read(table, actor.cells(texts), "", actor.name)
    return sheet.but(weapons=_gear(actor)["weapon"], notes=_notes(actor))


def _read(table: Game, record: Record) -> Fighter | Template | None:
    if record.get("attributes") is None:
        return None
    if record.type == "spacecraft":
        record.leave_out("Spacecraft")
    elif record.type == "vehicles":
        return _vehicle(table, record)
    elif record.type == "creature" and record.get("header"):
        return _creature(table, record)
    elif record.get("header") and record.get("attributes.agl"):
        return _person(table, record)
    elif record.type == "weapon" and record.get("attributes.damage") is not None:
        return _weapon(record)
    elif record.type == "armor" and record.get("attributes.armorrating") is not None:
        return _armour(record)
    return None


SYSTEM = FoundrySystem("alienrpg", _read)
