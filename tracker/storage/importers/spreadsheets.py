"""Rows of text, from delimited text or from a workbook."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

from tracker.core.errors import Refusal
from tracker.core.roster.cells import FORMULA_ERROR
from tracker.storage import limits
from tracker.storage.importers import workbook_size
from tracker.storage.rosters import unguarded

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

Row = tuple[int, list[str]]
"""Its number in the file, and its cells."""
HEADER_WITHIN = 50
DELIMITERS = ",;\t|"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad")) | dict.fromkeys(
    (0xA0, 0x202F), " "
)


@dataclass(frozen=True)
class Worksheet:
    """One sheet of a workbook, or a text file, without its empty rows."""

    name: str
    rows: list[Row]
    hidden_rows: Container[int] = ()


def tidy(cell: str) -> str:
    text = cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    text = text.strip().replace("\r\n", "\n")
    # How a spreadsheet is told to keep a cell as text.
    kept = re.fullmatch(r'="([^"]*)"', text) if text.startswith('="') else None
    return kept[1] if kept else unguarded(text)


def _filled(rows: Iterator[Sequence[str]]) -> Iterator[Row]:
    kept = 0
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        if any(row[limits.MOST_COLUMNS :]):
            raise Refusal(f"Row {number} has more than the limit of {limits.MOST_COLUMNS:,} columns.")
        cells = [tidy(cell) for cell in row[: limits.MOST_COLUMNS]]
        if "".join(cells).strip("-:="):
            kept += 1
            limits.check_rows(kept - HEADER_WITHIN)
            yield number, cells


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    # A quote that is never closed would swallow every later row, and this one with them.
    end = "\ue000"
    reader = csv.reader(io.StringIO(f"{text}\n{end}", newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if row == [end]:
                return
            if row and row[-1].endswith(end):
                raise Refusal(
                    f"Row {number}, column {len(row)}: a quotation mark is opened and never closed."
                )
            yield row
    except csv.Error as error:
        raise Refusal(
            f"Row {number + 1} has a cell past the limit of {csv.field_size_limit():,} characters, "
            "or a quotation mark that is never closed."
        ) from error


def from_text(text: str, score: Callable[[Sequence[str]], int]) -> Worksheet:
    """The delimiter is the one that gives the best header, by `score`."""

    def fit(delimiter: str) -> tuple[int, int]:
        lines = islice(io.StringIO(text[:200_000], newline=None), 4 * HEADER_WITHIN)
        rows = [line.split(delimiter)[: limits.MOST_COLUMNS] for line in lines]
        down = score([row[0] for row in rows if row[1:]])
        return max([down, *map(score, rows)]), sum(map(len, rows))

    stated = re.match(r'"?sep=([^\r\n"])"?\s*?[\r\n]', text, re.IGNORECASE)
    delimiter = stated[1] if stated else max(DELIMITERS, key=fit)
    # A spreadsheet can export a million empty rows after the last filled one.
    text = text[: len(text.rstrip(delimiter + "\r\n")) + 1]
    limits.check_cells(text.count(delimiter) + max(text.count("\n"), text.count("\r")))
    rows = list(_filled(_split(text, delimiter)))
    return Worksheet("", rows[1:] if stated else rows)


def is_workbook(content: bytes) -> bool:
    return limits.is_archive(content) or content.startswith(workbook_size.OLD_EXCEL)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        text = f"{value:.12g}"
        # A fourth decimal shows that the point does not mark thousands.
        return f"{text}0" if text[-4:-3] == "." else text
    return str(value)


def _fill_merged(rows: list[list[str]], merged: Sequence[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A cell merged down several rows, such as a side, belongs to each of them."""
    filled, cells = [any(row) for row in rows], 0
    for (top, left), (bottom, _) in merged:
        below = range(top + 1, min(bottom + 1, len(rows)))
        cells += len(below)
        limits.check_cells(cells)
        for index in below:
            if filled[index] and left < len(rows[index]):
                rows[index][left] = rows[top][left]


def _grid(
    book: "CalamineWorkbook", name: str, tally: workbook_size.Tally, marks: workbook_size.Marks
) -> Worksheet:
    """Reads one sheet. Its size is checked again, since merged cells copy text and sheets can share data."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges or []
    except MergedCellsNotSupported:  # The reader knows no merged cells in an ods file.
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    tally.next_sheet()
    if sheet.end:
        tally.reach(sheet.end[0] + 1, sheet.end[1] + 1)
    rows = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
    for row, column in marks.errors:
        tally.reach(row, column)
        rows += [[] for _ in range(row - len(rows))]
        rows[row - 1] += [""] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = FORMULA_ERROR
    _fill_merged(rows, merged)
    tally.add_text(sum(map(len, chain.from_iterable(rows))))
    return Worksheet(sheet.name, list(_filled(iter(rows))), marks.hidden_rows)


def from_workbook(content: bytes) -> tuple[list[Worksheet], list[str]]:
    """The sheets that have anything in them, and the names of those that are hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    marked = iter(workbook_size.check(content))
    grids, hidden, tally = [], [], workbook_size.Tally()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if len(book.sheet_names) > limits.MOST_SHEETS:
            raise Refusal(f"It has more than the limit of {limits.MOST_SHEETS} sheets.")
        for about in book.sheets_metadata:
            marks = next(marked, workbook_size.Marks())
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(about.name)
            elif about.typ == SheetTypeEnum.WorkSheet:
                grids.append(_grid(book, about.name, tally, marks))
                limits.check_rows(sum(len(grid.rows) - HEADER_WITHIN for grid in grids))
    except (CalamineError, OSError) as error:
        raise Refusal(workbook_size.DAMAGED) from error
    return [grid for grid in grids if grid.rows], hidden
