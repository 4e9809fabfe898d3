"""A library entry or a sheet as a stat block."""

from collections import Counter
from typing import Any

from pydantic import ValidationError

from tracker.control.campaign.library import is_cover, is_squad, members_of
from tracker.core.engine import library
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.roster.format import RosterFormat
from tracker.core.state.board import Cover
from tracker.core.state.combatant import Combatant
from tracker.core.state.library import Template
from tracker.core.text.names import stem


def stat_block(table: AnyTable, template: Template) -> str:
    """A template's numbers in one line."""
    try:
        if is_squad(table, template):
            counts = Counter(member.name for member in members_of(table, template))
            return ", ".join(f"{number} × {name}" for name, number in counts.items())
        if is_cover(table, template):
            cover = Cover.model_validate({**template.data, "id": ""})
            numbers = zip(table.rules.map.cover_numbers, (cover.protection, cover.durability), strict=True)
            return " · ".join([cover.level.capitalize(), *(f"{name} {n}" for name, n in numbers if name)])
        if template.kind in table.rules.schema.gear:
            roster: RosterFormat[Any] = table.rules.roster
            model = table.rules.schema.gear[template.kind].model
            return roster.describe(model.model_validate({**template.data, "name": template.name}))
        return sheet_in_words(
            table, table.rules.schema.combatant.validate_python(library.sheet_from(table, template))
        )
    except (Refusal, ValidationError):
        return "This entry is damaged."


def sheet_in_words(table: AnyTable, sheet: Combatant, *, in_full: bool = False) -> str:
    """A sheet as a stat block. In brief it is one line, with the first figure of each piece of gear."""
    roster = table.rules.roster
    own, skills = roster.split(roster.write(table, sheet))[0], getattr(sheet, "skills", {})
    unsaid = {"Skills", "Layers", "Cyberware", "Kind", *skills, *roster.sheet_only}
    if hasattr(sheet, "armour"):
        unsaid |= {"Armour", *roster.figures_of("Armour")}
    figures = (
        f"{name} {text}" for name, text in own.items() if text not in ("0", "no") and stem(name) not in unsaid
    )
    gear = [
        (piece.name, roster.describe(piece))
        for kind in table.rules.schema.gear.values()
        for piece in getattr(sheet, kind.field, ())
    ]
    levels = ", ".join(f"{name} {level}" for name, level in sorted(skills.items()) if level)
    if in_full:
        return "\n".join(
            filter(
                None, [", ".join(figures), levels, *(f"{name}: {what}".rstrip(": ") for name, what in gear)]
            )
        )
    pieces = ", ".join(f"{name} ({what.partition(',')[0]})" if what else name for name, what in gear)
    return " · ".join(filter(None, [pieces, ", ".join(figures), levels]))
