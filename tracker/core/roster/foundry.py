"""One actor or item from Foundry VTT, as a rule set reads it."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import ValidationError

from tracker.core.errors import Refusal, explain
from tracker.core.roster.cells import Cells
from tracker.core.state.combatant import Combatant
from tracker.core.state.library import Template

_LONGEST_NAME = 110


class Record:
    """Paths are dotted, and start inside the payload: `system`, or `data` before Foundry 10."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        self.raw = raw
        self.name = " ".join(str(raw.get("name") or "").split())[:_LONGEST_NAME] or "Unnamed"
        self.type = str(raw.get("type") or "").strip().casefold()
        self._payload = raw.get("system") or raw.get("data")
        self.left_out: list[tuple[str, str]] = []
        """Each a reason, and the name of what it applies to."""
        self._rows: list[Cells] = []

    @cached_property
    def items(self) -> list["Record"]:
        listed = self.raw.get("items")
        listed = listed if isinstance(listed, list) else []
        if any(not isinstance(item, dict) for item in listed):
            self.leave_out("Items that the file only points to; export the actor from Foundry to get them")
        return [Record(item) for item in listed if isinstance(item, dict)]

    @property
    def defaults(self) -> list[tuple[str, str]]:
        """Each a column with the value that was filled in, and the name of what it was filled in for."""
        own = [
            (f"{column} = {value}", self.name) for row in self._rows for column, value in row.defaults.items()
        ]
        return own + [default for item in self.items for default in item.defaults]

    def get(self, path: str) -> Any:
        return dig(self._payload, path)

    def keys(self, path: str) -> list[str]:
        found = self.get(path)
        return list(found) if isinstance(found, dict) else []

    def text(self, path: str) -> str:
        """Numbers are as often strings as not, so everything is read as text."""
        found = self.get(path)
        return str(found).strip() if isinstance(found, str | int | float) else ""

    def flag(self, path: str) -> bool:
        return self.text(path).casefold() == "true"

    def whole(self, path: str) -> int:
        return Cells(0, {path: self.text(path)}, where=self.name).whole(path, 0, -9999, 9999)

    def prose(self, path: str) -> str:
        """Notes, without their HTML."""
        lines = re.sub(r"(?i)</p>|<br ?/?>|</li>|</h\d>", "\n", self.text(path))
        return html.unescape(re.sub(r"<[^<>]*>", "", lines)).strip()

    def cells(self, texts: Mapping[str, object]) -> Cells:
        """These values as a roster row, so that they are checked and defaulted as a roster's are."""
        self._rows.append(Cells(0, {column: str(text) for column, text in texts.items()}, where=self.name))
        return self._rows[-1]

    @contextmanager
    def as_an_item(self) -> Iterator[None]:
        """An item that cannot be read is left out, so that its owner still comes in."""
        try:
            yield
        except (Refusal, ValidationError) as fault:
            self._rows.clear()
            cause = explain(fault) if isinstance(fault, ValidationError) else str(fault)
            self.leave_out(f"What cannot be read ({cause.removeprefix(f'{self.name}, ').rstrip('.')})")

    @property
    def unused_skills(self) -> list[str]:
        return [skill for row in self._rows for skill in row.unused_skills]

    def leave_out(self, why: str, name: str = "") -> None:
        self.left_out.append((why, name or self.name))


class FoundrySystem(NamedTuple):
    """The Foundry VTT game system whose files suit a rule set."""

    id: str
    read: Callable[[Any, Record], Combatant | Template | None]
    """Takes the table and a record. It returns None for one that does not have this system's shape."""


def dig(value: Any, path: str) -> Any:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value
