"""What a rule set says about its roster columns."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from itertools import takewhile
from typing import Any, Generic, NamedTuple

from tracker.core.engine.table import AnyTable
from tracker.core.roster.cells import Cells
from tracker.core.roster.foundry import FoundrySystem
from tracker.core.roster.gear_columns import Column, GearColumns, as_template
from tracker.core.state.campaign import C
from tracker.core.state.library import Template
from tracker.core.state.model import Id
from tracker.core.text.names import stem


class PrintedTrack(NamedTuple):
    """Boxes to tick on a printed sheet."""

    name: str
    boxes: int
    ticked: int = 0
    level: tuple[tuple[str, int], ...] = ()
    """For one level of a longer track, the figures that apply there. Levels are printed side by side."""


class RosterFormat(ABC, Generic[C]):
    """Name, Side, Player, Group, Hidden, Conditions and Notes are read and written for every rule set."""

    columns: tuple[Column, ...]
    always: tuple[str, ...] = ()
    """Columns that an export has even when no row fills them."""
    foremost: tuple[str, ...] = ()
    """What a fight changes, which the grid shows first: wounds, then armour and ammunition."""
    unprinted: tuple[str, ...] = ()
    """Left off paper: columns that `tracks` has as boxes, and "Column: text" that goes without saying."""
    sheet_only: tuple[str, ...] = ()
    """Columns that the one-page summary has no room for."""
    pieces: tuple[str, ...] = ("Weapon",)
    """The repeating columns that name something, whose figures `write` gives straight after."""
    gear: Mapping[str, GearColumns[Any]] = {}
    """By kind, the columns of a piece of gear. Other kinds are listed in one cell, headed by the kind."""
    stats: tuple[str, ...]
    """The columns by which a stat block is known, and told from the next."""
    skills: Container[str] = ()
    """The columns that hold the level in a skill."""
    derived: tuple[str, ...] = ()
    """Figures that a stat block may print, and that these rules work out for themselves."""
    piercing: Mapping[str, str] = {}
    """The cells of a weapon that a stat block calls armour-piercing, with no figure."""

    def __init__(self, foundry: FoundrySystem | None = None) -> None:
        self.foundry = foundry

    @abstractmethod
    def read(self, table: AnyTable, cells: Cells, key: Id, name: str) -> C:
        """`table` is only for the campaign's rule tables and settings."""

    @abstractmethod
    def write(self, table: AnyTable, combatant: C, /) -> dict[str, str]:
        """The cells that `read` turns back into the same sheet."""

    def read_gear(self, cells: Cells, kind: str, name: str) -> Template:
        """A row of a gear list. `kind` is one of the rule set's `gear`."""
        return as_template(kind, self.gear[kind].read(cells, name))

    @abstractmethod
    def describe(self, piece: Any, /) -> str:
        """A piece of gear in a GM's words, the figure that matters most first."""

    def figures_of(self, title: str) -> list[str]:
        """The columns that describe the piece which is named under that title."""
        names = [column.name for column in self.columns]
        if title not in self.pieces:
            return []
        after = self.columns[names.index(title) + 1 :]
        own = takewhile(lambda column: column.repeats and column.name not in self.pieces, after)
        return [column.name for column in own]

    def columns_for(self, kind: str, name: str, stock: Template | None) -> GearColumns[Any] | None:
        """Where a stat block's piece goes. `kind` is the library's, or else weapon or armour."""
        return self.gear.get(kind)

    def coded_weapon(self, line: str) -> dict[str, str]:
        """The cells of a weapon that is written as a book's one-line code, if these rules have one."""
        return {}

    def write_gear(self, template: Template) -> dict[str, str]:
        return self.gear[template.kind].write_template(template)

    def split(self, cells: Mapping[str, str]) -> tuple[dict[str, str], list[dict[str, str]]]:
        """A written row's own figures, and a set for each weapon or other piece, its name first."""
        repeating = {column.name for column in self.columns if column.repeats}
        own, pieces = {}, list[dict[str, str]]()
        for title, text in cells.items():
            column = stem(title)
            if column in self.pieces and text:
                pieces.append({})
            if text and pieces and column in repeating:
                pieces[-1][column] = text
            elif text:
                own[title] = text
        return own, pieces

    def tracks(self, table: AnyTable, combatant: C) -> Sequence[PrintedTrack]:
        """What gets crossed off when playing from paper."""
        return ()

    def printed(self, piece: Mapping[str, str]) -> Mapping[str, str]:
        """Those of a piece's figures that apply to it."""
        return piece

    def worked_out(self, table: AnyTable, combatant: C) -> dict[str, str]:
        """Figures that follow from the others, which a printed sheet should have ready."""
        return {}
