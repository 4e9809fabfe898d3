"""A library's entries, and those that ship with each rule set."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from pydantic import JsonValue

from tracker.core.resources import resource
from tracker.core.state.model import Model, Name

SQUAD, COVER = "squad", "cover"
"""Kinds that every rule set has. A squad's `members` are templates, or the names of others."""


class Template(Model):
    """A library entry: a sheet, a squad or a piece of gear, checked against its model when it is used."""

    kind: str
    name: Name
    data: dict[str, JsonValue] = {}


Shelves = Mapping[tuple[str, str], Template]
"""By kind, and by name in lower case."""
LibraryReader = Callable[[str], Sequence[Template]]
"""Gives the templates for a rule set's id."""


def no_templates(rules: str) -> tuple[Template, ...]:
    return ()


@cache
def shipped_templates(rules: str) -> tuple[Template, ...]:
    paths = sorted(resource(rules, "library").glob("*.json"))
    return tuple(Template.model_validate(entry) for path in paths for entry in json.loads(path.read_bytes()))


def shelved(shelf: Iterable[Template], added: Iterable[Template]) -> tuple[Template, ...]:
    """A new entry replaces one of the same kind and name."""
    return tuple({(t.kind, t.name.casefold()): t for t in (*shelf, *added)}.values())
