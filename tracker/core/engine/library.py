"""The library's three shelves: the campaign's, the GM's own, and what ships with the rule set."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from tracker.core.engine.table import AnyTable
from tracker.core.resources import resource
from tracker.core.state.campaign import Template

SQUAD, COVER = "squad", "cover"
"""Kinds that every rule set has. A squad's `members` are templates, or the names of others."""

own_shelf: Callable[[str], Sequence[Template]] | None = None
"""Reads the GM's own templates for a rule set. The window sets it, since the core opens no user's files."""


@cache
def shipped_templates(rules: str) -> tuple[Template, ...]:
    paths = sorted(resource(rules, "library").glob("*.json"))
    return tuple(Template.model_validate(entry) for path in paths for entry in json.loads(path.read_bytes()))


def templates(table: AnyTable) -> tuple[Template, ...]:
    """The nearest shelf first, so that its entry wins over another of the same name."""
    own = own_shelf(table.rules.id) if own_shelf else ()
    return (*table.campaign.library, *own, *shipped_templates(table.rules.id))


def named(table: AnyTable, kind: str, name: str) -> Template | None:
    wanted = name.casefold()
    return next((t for t in templates(table) if t.kind == kind and t.name.casefold() == wanted), None)


def shelved(shelf: Iterable[Template], added: Iterable[Template]) -> tuple[Template, ...]:
    """A new entry replaces one of the same kind and name."""
    return tuple({(t.kind, t.name.casefold()): t for t in (*shelf, *added)}.values())


def sheet_from(table: AnyTable, template: Template) -> dict[str, Any]:
    blank = table.rules.sheets.new_combatant("", template.name, template.kind)
    return {**blank.model_dump(mode="json", exclude={"side"}), **template.data, "name": template.name}
