"""Rows of text, from delimited text or from a workbook."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from tracker.core.errors import Refusal
from tracker.core.map.space import column_name
from tracker.storage import limits
from tracker.storage.exporters.rosters import unguarded

Row = tuple[int, list[str]]
"""Its number in the file, and its cells."""
HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad")) | dict.fromkeys(
    (0xA0, 0x202F), " "
)
_MOST_CELLS = 20_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Grid:
    """Without its empty rows."""

    name: str
    rows: list[Row]


def _tidy(cell: str) -> str:
    text = cell if cell.isascii() else unicodedata.normalize("NFC", cell.translate(_INVISIBLE))
    text = text.strip().replace("\r\n", "\n")
    # How a spreadsheet is told to keep a cell as text.
    kept = re.fullmatch(r'="([^"]*)"', text) if text.startswith('="') else None
    return kept[1] if kept else unguarded(text)


def _filled(rows: Iterator[Sequence[str]]) -> Iterator[Row]:
    kept = 0
    for number, row in enumerate(rows, 1):
        if any(row[limits.MOST_COLUMNS :]):
            raise Refusal(f"Row {number} has more than the limit of {limits.MOST_COLUMNS:,} columns.")
        cells = [_tidy(cell) for cell in row[: limits.MOST_COLUMNS]] if any(row) else []
        if any(cell.strip("-:=") for cell in cells):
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


def from_text(text: str, score: Callable[[Sequence[str]], int]) -> Grid:
    """The delimiter is the one that gives the best header, by `score`."""

    def fit(delimiter: str) -> tuple[int, int]:
        lines = islice(io.StringIO(text[:200_000], newline=None), 4 * HEADER_WITHIN)
        rows = [line.split(delimiter)[: limits.MOST_COLUMNS] for line in lines]
        down = score([row[0] for row in rows if row[1:]])
        return max([down, *map(score, rows)]), sum(map(len, rows))

    stated = re.match(r'"?sep=([^\r\n"])"?\s*?[\r\n]', text, re.IGNORECASE)
    delimiter = stated[1] if stated else max(_DELIMITERS, key=fit)
    return Grid("", list(_filled(_split(text, delimiter)))[bool(stated) :])


def is_workbook(content: bytes) -> bool:
    return limits.is_archive(content) or content.startswith(_OLD_EXCEL)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        text = f"{value:.12g}"
        # A fourth decimal shows that the point does not mark thousands.
        return text + "0" * bool(re.search(r"\.\d{3}$", text))
    return str(value)


def _unworked(row: int, column: str) -> Refusal:
    """The reader would take such a cell for an empty one."""
    return Refusal(
        f"Row {row}, column {column}: its formula has an error or no result. Mend it, and save again."
    )


def _check_xlsx(xml: bytes) -> None:
    rows = columns = 0
    for cell in re.finditer(rb"<(?:\w+:)?c ([^<>]*[^<>/])>([^<]*<(?:\w+:)?f[ >/])?", xml):
        if place := re.search(rb'\br="([A-Z]{1,3})(\d{1,9})"', cell[1]):
            column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(place[1])))
            rows, columns = max(rows, int(place[2])), max(columns, column)
            inside = xml[cell.end() : xml.find(b"c>", cell.end())] if cell[2] else b""
            unworked = cell[2] and b't="str"' not in cell[1] and not re.search(rb"v>[^<]", inside)
            if b't="e"' in cell[1] or unworked:
                raise _unworked(int(place[2]), place[1].decode())
    _check_area(rows * columns)


def _check_ods(xml: bytes) -> None:
    def repeats(tag: bytes) -> int:
        found = re.search(rb'-repeated="(\d{1,12})"', tag)
        return int(found[1]) if found else 1

    row = column = rows = columns = 0
    for tag in re.finditer(rb"<table:(table|table-row|table-cell)[ />][^<>]*", xml):
        if tag[1] == b"table-cell":
            column += repeats(tag[0])
            if b'value-type="error"' in tag[0]:
                raise _unworked(row, column_name(column - 1))
            if b"value-type" in tag[0]:
                rows, columns = max(rows, row), max(columns, column)
        else:
            row, column = row + repeats(tag[0]) if tag[1] == b"table-row" else 0, 0
    _check_area(rows * columns)


def _check_area(cells: int) -> None:
    """A stray cell far from the rest makes the reader set aside room for every cell between."""
    if cells > _MOST_CELLS:
        raise Refusal(
            f"Its cells span more than the limit of {_MOST_CELLS:,}. Delete any stray ones far from the rest."
        )


def _check_archive(files: Mapping[str, bytes]) -> None:
    if "campaign.json" in files:
        raise Refusal("It is a packed campaign. Use File › Open for it.")
    _check_ods(files.get("content.xml", b""))
    for name, xml in files.items():
        if name.startswith("xl/worksheets/"):
            _check_xlsx(xml)


def from_workbook(content: bytes) -> tuple[list[Grid], list[str]]:
    """The sheets that have anything in them, and the names of those that are hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if limits.is_archive(content):
        _check_archive(limits.unzip(content))
    grids, hidden = [], []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(about.name)
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                values = sheet.to_python(skip_empty_area=False)
                # A cell merged down several rows, such as a side, belongs to each of them.
                for (top, left), (bottom, _) in (sheet.merged_cell_ranges or [])[: limits.MOST_ROWS]:
                    for row in values[top + 1 : min(bottom + 1, top + limits.MOST_COLUMNS)]:
                        if any(row):
                            row[left : left + 1] = values[top][left : left + 1]
                grids.append(Grid(about.name, list(_filled([*map(_text, row)] for row in values))))
                limits.check_rows(sum(len(grid.rows) - HEADER_WITHIN for grid in grids))
    except (CalamineError, OSError) as error:
        raise Refusal("It is not a spreadsheet, or it is damaged or locked with a password.") from error
    return [grid for grid in grids if grid.rows], hidden
