"""Looks things up in the three libraries: the campaign's, the GM's own, and the rule set's."""

from typing import Any

from tracker.core.engine.table import AnyTable
from tracker.core.state.library import Shelves, Template, shipped_templates


def templates(table: AnyTable) -> tuple[Template, ...]:
    """In order of precedence: an earlier entry wins over a later one of the same name."""
    rules = table.rules
    return (*table.campaign.library, *rules.personal_library(rules.id), *shipped_templates(rules.id))


def shelves(table: AnyTable) -> Shelves:
    """For looking up many names."""
    return {(t.kind, t.name.casefold()): t for t in reversed(templates(table))}


def named(table: AnyTable, kind: str, name: str) -> Template | None:
    wanted = name.casefold()
    return next((t for t in templates(table) if t.kind == kind and t.name.casefold() == wanted), None)


def sheet_from(table: AnyTable, template: Template) -> dict[str, Any]:
    blank = table.rules.sheets.new_combatant("", template.name, template.kind)
    return {**blank.model_dump(mode="json", exclude={"side"}), **template.data, "name": template.name}
