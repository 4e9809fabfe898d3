"""The source and the options of an import, and its result."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from tracker.core.errors import Refusal
from tracker.core.roster.cells import GUESS, Cells
from tracker.core.state.board import Board
from tracker.core.state.library import Template
from tracker.core.text.wording import count, listed
from tracker.storage.campaign.pictures import Picture

Progress = Callable[[float], None]
"""Called with the share done so far. It stops the import by raising Refusal."""
SHEETS = "combatant"
SQUARE_METRES = 1.5
_MOST_NAMED = 5


class Pasted(NamedTuple):
    text: str


Source = Path | Pasted


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is worked out from the file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """A column of ours for a heading of theirs; an empty one leaves it out."""
    kind: str = ""
    """SHEETS, or a kind of gear."""
    encoding: str = ""
    square: float = 0
    """A map square's side, in the rule set's unit."""
    rooms: bool = True
    windows: bool = False
    """A map's open doors are windows, as some map makers mean them."""


@dataclass(frozen=True)
class Heading:
    text: str
    column: str
    example: str


@dataclass
class Found:
    source: str
    sheets: list[dict[str, Any]] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    for_library: bool = False
    """The sheets are library entries, not people in a fight."""
    catalogue: bool = False
    """The sheets are more likely meant for the library than for one fight."""
    rows: dict[str, Cells] = field(default_factory=dict)
    """By name, the spreadsheet row that each sheet came from."""
    board: Board | None = None
    """A whole map. Its zones have ids of the file's own."""
    picture: Picture | None = None
    headings: dict[str, Heading] = field(default_factory=dict)
    encoding: str = ""
    """The one that was guessed, for a file that does not say."""
    text: list[str] = field(default_factory=list)
    """The lines of a file of stat blocks."""
    unread: list[tuple[int, str]] = field(default_factory=list)
    """What was not understood there, each with the index of its line."""
    open_doors: int = 0
    unused_skills: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    _defaults: dict[str, list[str]] = field(default_factory=dict)
    _left_out: dict[str, list[str]] = field(default_factory=dict)

    @property
    def empty(self) -> bool:
        return not (self.sheets or self.templates or self.board or self.picture)

    @property
    def defaults(self) -> list[str]:
        return self.defaults_but_for(())

    def defaults_but_for(self, names: Container[str]) -> list[str]:
        """The defaults filled in for everyone but `names`. Guesses come first, as the ones to check."""
        ordered = sorted(self._defaults, key=lambda what: not what.endswith(GUESS))
        others = {what: [n for n in self._defaults[what] if n not in names] for what in ordered}
        return _lines({what: whose for what, whose in others.items() if whose}, "{} for {}")

    @property
    def left_out(self) -> list[str]:
        return _lines(self._left_out, "{}: {}")

    @property
    def worth_knowing(self) -> list[str]:
        skills = sorted(set(self.unused_skills))
        kept = [f"Kept, though no rule uses them: {some_of(skills, 3 * _MOST_NAMED)}."] if skills else []
        return [*self.remarks, *kept]

    def take_note(self, cells: Cells, name: str) -> None:
        """Lists what reading them filled in."""
        self.unused_skills += cells.unused_skills
        for column, value in cells.defaults.items():
            self.filled_in(f"{column} = {value}", name)

    def filled_in(self, what: str, name: str = "") -> None:
        self._defaults.setdefault(what, []).append(name)

    def leave_out(self, what: str, name: str = "") -> None:
        self._left_out.setdefault(what, []).append(name)

    def checked(self) -> Self:
        if self.problems:
            more = len(self.problems) - 1
            others = f" {count(more, 'more row has', 'more rows have')} a problem too." if more else ""
            raise Refusal(f"{self.source}: {self.problems[0]}{others}")
        return self


def some_of(names: Sequence[str], most: int) -> str:
    """Lists the names, or the first few and how many more there are."""
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return listed(names)


def _lines(grouped: Mapping[str, list[str]], form: str) -> list[str]:
    lines = []
    for what, repeated in grouped.items():
        names = [name for name in dict.fromkeys(repeated) if name]
        lines.append(form.format(what, some_of(names, _MOST_NAMED)) if names else what)
    return lines
