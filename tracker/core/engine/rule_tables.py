"""Rule tables, which are data that a campaign may edit. Code calls one a chart, since `Table` is taken."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from tracker.core.dice import expression
from tracker.core.errors import Refusal
from tracker.core.resources import resource
from tracker.core.state.campaign import Cell

Source = Literal["from the rules", "common figure", "our default"]


class ChartRow(NamedTuple):
    cells: Mapping[str, Cell]

    def text(self, column: str) -> str:
        cell = self.cells[column]
        return "" if cell is None else str(cell)

    def number(self, column: str) -> float:
        return float(self.cells[column] or 0)

    def whole(self, column: str) -> int:
        return int(self.number(column))


@dataclass(frozen=True, slots=True, eq=False)
class Chart:
    """Looked up by number if its first columns are From and To, else by the name in its first column."""

    title: str
    source: Source
    columns: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]
    note: str = ""
    kinds: Mapping[str, str | list[str]] | None = None
    """Limits a text column to "dice", or to a list of the words that the rules understand."""
    open: bool = False
    """Whether the GM may add and remove named rows; otherwise the rules need each one."""

    _made: list[ChartRow] = field(default_factory=list, init=False, compare=False, repr=False)
    _found: dict[int | str, ChartRow] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def ranged(self) -> bool:
        return self.columns[:2] == ("From", "To")

    @property
    def rows(self) -> list[ChartRow]:
        if not self._made:
            self._made.extend(ChartRow(dict(zip(self.columns, cells, strict=True))) for cells in self.cells)
        return list(self._made)

    def at(self, number: int) -> ChartRow:
        """The row that covers the number; the first and last rows take all beyond them."""
        if number not in self._found:
            rows = self.rows
            self._found[number] = next((row for row in rows if number <= row.whole("To")), rows[-1])
        return self._found[number]

    def named(self, name: str) -> ChartRow:
        if name in self._found:
            return self._found[name]
        for row in self.rows:
            if row.text(self.columns[0]).casefold() == name.casefold():
                return self._found.setdefault(name, row)
        raise Refusal(f"The table “{self.title}” has no row called “{name}”.")

    def edited(self, cells: tuple[tuple[Cell, ...], ...]) -> "Chart":
        """This chart with the GM's rows, or a refusal that says what is wrong with them."""
        if not cells:
            raise Refusal(f"“{self.title}” needs at least one row.")
        for number, row in enumerate(cells, 1):
            if len(row) != len(self.columns):
                raise Refusal(f"Row {number} of “{self.title}” needs {len(self.columns)} cells.")
            for index, cell in enumerate(row):
                if fault := self._fault(index, cell):
                    raise Refusal(f"Row {number} of “{self.title}”, {self.columns[index]}: {fault}.")
        changed = replace(self, cells=cells)
        if self.ranged:
            self._check_spans(changed.rows)
        else:
            self._check_names(changed.rows)
        return changed

    def _fault(self, index: int, cell: Cell) -> str:
        shipped = {type(row[index]) for row in self.cells}
        kind = (self.kinds or {}).get(self.columns[index])
        if cell in (None, "") and any(row[index] == cell for row in self.cells):
            return ""
        if shipped & {int, float} and not isinstance(cell, int | float if float in shipped else int):
            return "this needs a number" if float in shipped else "this needs a whole number"
        if isinstance(kind, list) and cell not in kind:
            return f"this needs one of {', '.join(kind)}"
        if kind == "dice":
            try:
                expression.parse(str(cell))
            except ValueError as fault:
                return str(fault)
        return ""

    def _check_spans(self, rows: list[ChartRow]) -> None:
        spans = [(row.whole("From"), row.whole("To")) for row in rows]
        for low, high in spans:
            if low > high:
                raise Refusal(f"In “{self.title}”, the row from {low} to {high} runs backwards.")
        for (_, high), (low, _) in pairwise(spans):
            if low > high + 1:
                raise Refusal(f"“{self.title}” has a gap: no row covers {high + 1}.")
            if low <= high:
                raise Refusal(f"“{self.title}” has an overlap: two rows cover {low}.")
        for end in (self.rows[0].whole("From"), self.rows[-1].whole("To")):
            if not spans[0][0] <= end <= spans[-1][1]:
                raise Refusal(f"“{self.title}” has a gap: no row covers {end}.")

    def _check_names(self, rows: list[ChartRow]) -> None:
        names = [row.text(self.columns[0]).strip().casefold() for row in rows]
        if "" in names or len(set(names)) < len(names):
            raise Refusal(f"Each row of “{self.title}” needs a name of its own.")
        for row in self.cells:
            if not self.open and str(row[0]).casefold() not in names:
                raise Refusal(f"The rules need the row “{row[0]}” of “{self.title}”.")


@cache
def shipped_charts(rules: str) -> dict[str, Chart]:
    """Every table in the files under resources/core/tables and resources/<rules>/tables."""
    charts = {}
    for folder in ("core", rules):
        for path in sorted(resource(folder, "tables").glob("*.json")):
            for key, data in json.loads(path.read_bytes()).items():
                cells, columns = tuple(map(tuple, data.pop("rows"))), tuple(data.pop("columns"))
                charts[key] = Chart(columns=columns, cells=cells, **data)
    return charts


@lru_cache(maxsize=128)
def with_rows(chart: Chart, cells: tuple[tuple[Cell, ...], ...]) -> Chart:
    """Kept, so that an edited table is looked up as fast as a shipped one."""
    return replace(chart, cells=cells)
