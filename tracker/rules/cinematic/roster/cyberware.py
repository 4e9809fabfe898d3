"""Roster columns for what few sheets have: cyberware, load, a life in space, and the rarer vehicles."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from tracker.core.engine.fields import fields_of
from tracker.core.roster.cells import Cells, numbered, part_of
from tracker.core.roster.format import Column
from tracker.core.state.model import Model
from tracker.rules.cinematic.gear import LOCATIONS, Hazard, Implant

PERSON = {
    "LUCK spent": "luck_spent",
    "Trained": "trained",
    "Burdens": "burdens",
    "Heavy gear kg": "carried",
    "Metres climbed": "height",
    "Concussion": "concussion",
    "Space background": "origin",
    "Space sickness": "stomach",
    "Zero gee rolls": "zero_gee_rolls",
    "Weightless days": "weightless_days",
    "Rads": "rads",
    "Fresh rads": "fresh_rads",
}
VEHICLE = {"Large craft": "large", "Limb SDP": "limb_sdp", "Drone": "drone", "Altitude": "altitude"}
WEAPON = {
    "Ammunition type": "ammunition",
    "Fault": "fault",
    "Anti-vehicle": "anti_vehicle",
    "Mounted on": "limb",
}
ARMOUR = {"Open-faced": "open_faced", "Spacesuit": "spacesuit", "Radiation SP": "rad_sp"}
_EXAMPLE = "Booster: on, REF +2; Arm: on, replaces left arm, SDP 20; Weave: off, SP torso 12"
COLUMNS = (
    *map(Column, (*PERSON, *VEHICLE, *ARMOUR, "Limb damage")),
    Column("Style", help="Martial arts bonuses: kick 2; parry 1"),
    Column("Cyberware", help=_EXAMPLE),
    Column("Effects", help="For cyberware in a gear list: on, REF +2"),
)


def read(cells: Cells, model: type[Model], columns: Mapping[str, str], index: int = 0) -> dict[str, Any]:
    """Each column that is filled in, read as its field's type says."""
    found: dict[str, Any] = {}
    for title, name in columns.items():
        column, spec = numbered(title, index), fields_of(model)[name]
        words = {option.value.casefold(): option.value for option in spec.fixed}
        if not cells.has(column):
            continue
        if spec.kind == "flag":
            found[name] = cells.flag(column)
        elif spec.kind == "pick":
            found[name] = cells.word(column, words, "")
        elif spec.kind == "picks":
            parts = (
                Cells(cells.row, {column: part}) for part in cells.text(column).split(";") if part.strip()
            )
            found[name] = [part.word(column, words, "") for part in parts]
        else:
            number = cells.whole if spec.kind == "whole" else cells.number
            found[name] = number(column, highest=int(spec.highest or 9999))
    return found


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(value)
    if isinstance(value, float):
        # Three decimals would read as a thousands separator.
        return f"{value:.0f}" if value.is_integer() else f"{value:.4f}"
    return "yes" if value is True else str(value)


def write(thing: Model, columns: Mapping[str, str]) -> dict[str, str]:
    """Only what differs from the default."""
    values = {
        title: (getattr(thing, name), fields_of(type(thing))[name].default) for title, name in columns.items()
    }
    return {title: _text(value) for title, (value, default) in values.items() if value != default}


def write_effects(implant: Implant) -> str:
    facts = ["on" if implant.on else "off", *(f"{name} {by:+}" for name, by in implant.bonuses.items())]
    facts += [f"SP {at} {sp}" for at, sp in implant.sp.items()]
    facts += [f"replaces {implant.limb}", f"SDP {part_of(implant.left, implant.sdp)}"] if implant.limb else []
    return ", ".join([*facts, *(f"proof against {hazard}" for hazard in implant.guards)])


def read_effects(cells: Cells, column: str, name: str, text: str) -> Implant:
    places, hazards = "|".join(LOCATIONS), "|".join(get_args(Hazard))
    fields: dict[str, Any] = {"name": name, "bonuses": {}, "sp": {}, "guards": []}
    for fact in filter(None, map(str.strip, text.split(","))):
        if fact in ("on", "off"):
            fields["on"] = fact == "on"
        elif found := re.fullmatch(rf"SP ({places}) ([0-9]{{1,4}})", fact):
            fields["sp"][found[1]] = found[2]
        elif found := re.fullmatch(rf"replaces ({places})", fact):
            fields["limb"] = found[1]
        elif fact.startswith("SDP "):
            left, full = Cells(cells.row, {column: fact[4:]}).part(column, highest=9999)
            fields |= {"sdp": full, "damaged": full - left}
        elif found := re.fullmatch(rf"proof against ({hazards})", fact):
            fields["guards"].append(found[1])
        elif found := re.fullmatch(r"(.+?) ?([+-][0-9]{1,2})", fact):
            fields["bonuses"][found[1]] = int(found[2])
        else:
            cells.refuse(column, f"“{fact}” is not understood; write it like “{_EXAMPLE}”")
    return Implant.model_validate(fields)


def write_cyberware(implants: tuple[Implant, ...]) -> str:
    return "; ".join(f"{implant.name}: {write_effects(implant)}" for implant in implants)


def read_cyberware(cells: Cells) -> list[Implant]:
    """A name alone is an implant with no effect."""
    items = (item.rpartition(":") for item in cells.text("Cyberware").split(";") if item.strip())
    return [
        read_effects(cells, "Cyberware", name or facts, facts if name else "") for name, _, facts in items
    ]
