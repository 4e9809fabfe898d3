"""Cyberware as the text of one cell."""

import contextlib
import re
from typing import Any, get_args

from pydantic import ValidationError

from tracker.core.errors import Refusal
from tracker.core.roster.cells import GUESS, Cells, part_of, split_list
from tracker.core.roster.gear_columns import Column, from_template
from tracker.rules.cinematic.model.gear import LOCATIONS, Hazard, Implant

_EXAMPLE = "Booster: on, REF +2; Arm: on, replaces left arm, SDP 20; Weave: off, SP torso 12"
COLUMNS = (
    Column("Cyberware", help=_EXAMPLE),
    Column("Effects", help="For cyberware in a gear list: on, REF +2"),
)


def write_effects(implant: Implant) -> str:
    facts = ["on" if implant.on else "off", *(f"{name} {by:+}" for name, by in implant.bonuses.items())]
    facts += [f"SP {at} {sp}" for at, sp in implant.sp.items()]
    if implant.limb:
        facts += [f"replaces {implant.limb}", f"SDP {part_of(implant.left, implant.sdp)}"]
    return ", ".join([*facts, *(f"proof against {hazard}" for hazard in implant.guards)])


def read_effects(cells: Cells, column: str, name: str, text: str) -> Implant:
    places, hazards = "|".join(LOCATIONS), "|".join(get_args(Hazard))
    fields: dict[str, Any] = {"name": name, "bonuses": {}, "sp": {}, "guards": []}
    for fact in filter(None, map(str.strip, text.split(","))):
        if fact in ("on", "off"):
            fields["on"] = fact == "on"
        elif found := re.fullmatch(rf"SP ({places}) ([0-9]{{1,4}})", fact):
            fields["sp"][found[1]] = found[2]
        elif found := re.fullmatch(r"SP ?([0-9]{1,4})", fact):
            fields["sp"] |= dict.fromkeys(LOCATIONS, found[1])
            cells.defaults[f"What {name} covers"] = f"the whole body{GUESS}"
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
    """A name alone is the library's implant, or else one with no effect."""
    implants = []
    for line in filter(None, map(str.strip, re.split(r"[;\n]", cells.text("Cyberware")))):
        name, colon, facts = line.rpartition(":")
        if colon and name:
            implants.append(read_effects(cells, "Cyberware", name, facts))
        else:
            implants += [_named(cells, item) for item in split_list(facts)]
    return implants


def _named(cells: Cells, item: str) -> Implant:
    """Effects may follow in brackets. Anything else there is part of its name."""
    if template := cells.borrow("cyberware", item):
        return from_template(Implant, template)
    name, _, facts = item.partition("(")
    with contextlib.suppress(Refusal, ValidationError):
        if facts and not facts.rstrip(")").strip().lstrip("+-").isdigit():
            return read_effects(cells, "Cyberware", name.strip(), facts.rstrip(")"))
    cells.defaults[f"What {item} does"] = f"nothing{GUESS}"
    return Implant(name=item)
