"""Actors and items of Foundry VTT's alienrpg system."""

import re
from typing import Any

from tracker.core.engine.table import AnyTable
from tracker.core.roster.foundry import FoundrySystem, Record
from tracker.core.roster.gear_columns import as_template
from tracker.core.state.library import Template
from tracker.rules.zones.model.combatant import (
    CONSUMABLES,
    MOST_HEALTH,
    MOST_LEVEL,
    SKILLS,
    USUAL_ATTRIBUTE,
    Creature,
    Fighter,
    Person,
)
from tracker.rules.zones.model.gear import BANDS, UNLIMITED, Armour, Weapon

_ATTRIBUTES = {"Strength": "str", "Agility": "agl", "Wits": "wit", "Empathy": "emp"}
_SKILLS = {skill: skill.lower() for skill in SKILLS} | {
    "Close Combat": "closeCbt",
    "Ranged Combat": "rangedCbt",
    "Heavy Machinery": "heavyMach",
    "Medical Aid": "medicalAid",
}
_BANDS = {str(number): band for number, band in enumerate(BANDS, 1)} | {band: band for band in BANDS}
_BANDS["engaged"] = "adjacent"
_STATES = ("starving", "dehydrated", "exhausted", "freezing")
_PIERCING_AP, _AMMUNITION_DICE = 1, 3


def _weapon(item: Record) -> Weapon:
    """The system has no AP figure and no ammunition dice, so both are defaults."""
    columns = {"Bonus": "bonus", "Damage": "damage", "Range": "range", "Min range": "minrange"}
    texts = {column: item.text(f"attributes.{key}.value") for column, key in columns.items()}
    cells = item.cells(texts | {c: "" for c in ("Range", "Min range") if texts[c] == "0"})
    melee = item.text("header.type.value").casefold() in ("2", "melee")
    remarks = item.text("attributes.comment.value")

    def noted(key: str, words: str) -> bool:
        flagged = item.flag(f"header.{key}") or item.flag(f"header.{key}.value")
        return flagged or re.search(words, remarks, re.IGNORECASE) is not None

    ap = _PIERCING_AP if noted("armorpiercing", r"armou?r[ -]pierc") else 0
    cells.defaults["AP"] = str(ap)
    return Weapon.model_validate(
        {
            "name": item.name,
            "use": "melee" if melee else "ranged",
            "bonus": cells.whole("Bonus", 0, -9, 9),
            "damage": cells.whole("Damage", 1, 0, 99),
            "ap": ap,
            "nearest": cells.word("Min range", _BANDS, "") or "adjacent",
            "furthest": cells.word("Range", _BANDS, "adjacent" if melee else "long"),
            "ammo": UNLIMITED if melee else cells.whole("Ammo dice", _AMMUNITION_DICE),
            "full_auto": noted("fullauto", r"full[ -]auto"),
        }
    )


def _armour(item: Record) -> Armour:
    rating = item.cells({"AR": item.text("attributes.armorrating.value")}).whole("AR", 1, 0, 99)
    return Armour(name=item.name, ar=rating, sealed=item.whole("attributes.airsupply.value") > 0)


def _health(actor: Record, usual: int) -> tuple[int, int]:
    """Full and lost. Old records have no maximum."""
    now = max(0, actor.whole("header.health.value")) if actor.text("header.health.value") else None
    given = actor.cells({"Full Health": actor.whole("header.health.max") or ""})
    full = max(given.whole("Full Health", max(usual, now or 0), 1, MOST_HEALTH), now or 0)
    return full, 0 if now is None else full - now


def _notes(actor: Record) -> str:
    return actor.prose("notes") or actor.prose("notes.notes")


def _gear(actor: Record) -> dict[str, list[Any]]:
    weapons, worn = [], []
    for item in actor.items:
        active = item.text("header.active").casefold()
        if item.type == "weapon" and active != "flocker":
            weapons.append(_weapon(item))
        elif item.type == "armor" and active in ("true", ""):
            worn.append(_armour(item))
        elif item.type != "critical-injury":
            item.leave_out(
                "Gear that is stowed or not worn" if item.type in ("weapon", "armor") else "Other items"
            )
    # The sheet's own figure is the sum of the items, when it has any.
    if not worn and (rating := actor.whole("general.armor.value")) > 0:
        worn.append(Armour(name="Armour", ar=rating))
    injuries = [{"name": item.name} for item in actor.items if item.type == "critical-injury"]
    return {"weapons": weapons, "armour": worn, "injuries": injuries}


def _person(actor: Record) -> Person:
    cells = actor.cells({name: actor.text(f"attributes.{key}.value") for name, key in _ATTRIBUTES.items()})
    player = not actor.flag("header.npc")
    sheet = Person.model_validate(
        {
            "id": "",
            "name": actor.name,
            "side": "Crew" if player else "Opponents",
            "player": player,
            "android": actor.type == "synthetic",
            "attributes": {name: cells.whole(name, USUAL_ATTRIBUTE, 0, MOST_LEVEL) for name in _ATTRIBUTES},
            "skills": {
                name: n for name, key in _SKILLS.items() if (n := actor.whole(f"skills.{key}.value")) > 0
            },
            "stress": max(0, actor.whole("header.stress.value")),
            "consumables": {
                c: n for c in CONSUMABLES if (n := actor.whole(f"consumables.{c.lower()}.value")) > 0
            },
            "conditions": [
                {"name": state.capitalize()}
                for state in _STATES
                if actor.flag(f"general.{state}") or actor.whole(f"general.{state}.value")
            ],
            "notes": _notes(actor),
            **_gear(actor),
        }
    )
    actor.cells({}).whole("Supply", sheet.supply)
    actor.leave_out("Career, agenda, experience, cash, radiation and panic")
    full, lost = _health(actor, sheet.full_health)
    resolve = actor.whole("header.resolve.value")
    return sheet.but(
        max_health=None if full == sheet.full_health else full,
        damage=lost,
        fixed_resolve=resolve if resolve > 0 and resolve != sheet.resolve else None,
    )


def _creature(actor: Record) -> Creature:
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
    cells = actor.cells({c: "0" if text == "-" and c != "Speed" else text for c, text in texts.items()})
    blank = Creature(id="", name=actor.name)
    full, lost = _health(actor, actor.whole("header.health.value") or blank.max_health)
    cells.defaults["Attacks"] = "our usual table (Foundry keeps them outside the actor)"
    return blank.but(
        max_health=full,
        damage=lost,
        speed=max(1, cells.whole("Speed", 1, 0, 6)),
        ar=cells.whole("AR", blank.ar, 0, 99),
        fire_ar=cells.whole("AR against fire", highest=99) if cells.has("AR against fire") else None,
        mobility=cells.whole("Mobility", blank.mobility, 0, MOST_LEVEL),
        observation=cells.whole("Observation", blank.observation, 0, MOST_LEVEL),
        acid=cells.whole("Acid splash", highest=99),
        notes="\n".join(filter(None, [actor.prose("general.special.value"), _notes(actor)])),
    )


def _read(table: AnyTable, record: Record) -> Fighter | Template | None:
    if record.get("attributes") is None:
        return None
    if record.type in ("vehicles", "spacecraft"):
        record.leave_out("Vehicles, which can be added from the library or a roster")
    elif record.type == "creature" and record.get("header"):
        return _creature(record)
    elif record.get("header") and record.get("attributes.agl"):
        return _person(record)
    elif record.type == "weapon" and record.get("header") is not None:
        return as_template("weapon", _weapon(record))
    elif record.type == "armor" and record.get("header") is not None:
        return as_template("armour", _armour(record))
    return None


SYSTEM = FoundrySystem("alienrpg", _read)
