"""Rosters and gear lists: finds the header among a grid's rows, and reads each row under it."""

import contextlib
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from pydantic import ValidationError

from tracker.core.engine.library import shelves
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map.space import column_name
from tracker.core.roster.cells import FLAGS, FORMULA_ERROR, Cells
from tracker.core.roster.gear_columns import Column
from tracker.core.text.names import fold
from tracker.storage import limits, rosters
from tracker.storage.importers.found import SHEETS, Choices, Found, Heading, Progress, some_of
from tracker.storage.importers.headings import Matcher, bare, told_apart
from tracker.storage.importers.spreadsheets import HEADER_WITHIN, Row, Worksheet

KIND = Column("Kind", help="For a library list: what each row is.")
HOW_MANY = Column("How many", ("Count", "Qty", "Quantity"))
_SUMS = re.compile(r"(grand |sub)?totals?:?|sum:?|averages?:?", re.IGNORECASE)
_REMARK = re.compile(r"[#*(]|//|.*:( |$)|(\S+ ){5}|(\S+ ){2}.*\.$|\W*\d+ (rows|records)", re.DOTALL)
_ABOUT_ANYTHING = {"Name", "Kind", "Notes", "Group", HOW_MANY.name}


def columns_of(table: AnyTable) -> list[Column]:
    return list({column.name: column for column in (KIND, HOW_MANY, *rosters.all_columns(table))}.values())


def _gear_columns(table: AnyTable, kind: str) -> set[str]:
    cells = Cells(0, {})
    with contextlib.suppress(Refusal, ValidationError):
        table.rules.roster.read_gear(cells, kind, kind)
    return cells.wanted


def _side_key(side: str) -> str:
    return fold(side).rstrip(".")


def add_sheets(found: Found, sheet: dict[str, Any], cells: Cells) -> None:
    """Add as many numbered copies of the sheet as the "How many" cell asks for."""
    times = cells.whole(HOW_MANY.name, 1, 1, 300) if cells.has(HOW_MANY.name) else 1
    numbers = range(1, times + 1) if times > 1 and not found.for_library else ()
    limits.check_rows(len(found.sheets) + times)
    for name in [f"{sheet['name'][:110]} {n}" for n in numbers] or [sheet["name"]]:
        found.sheets.append(sheet | {"name": name})
        found.rows.setdefault(name, cells)


class Reader:
    """Reads one grid into `found`."""

    def __init__(
        self, table: AnyTable, grid: Worksheet, choices: Choices, found: Found, *, alone: bool
    ) -> None:
        """Messages name the sheet, unless it is `alone` in its file."""
        self._table, self._choices, self._found, self._grid = table, choices, found, grid
        self._name = "" if alone else grid.name
        self._sides: dict[str, str] = {}
        self._matcher = Matcher(columns_of(table))
        self._gear = {kind: _gear_columns(table, kind) for kind in table.rules.schema.gear}
        self._stock = shelves(table)
        rows, score = grid.rows, self._matcher.score
        best = max((score(cells) for _, cells in rows[:HEADER_WITHIN]), default=0)
        self._turned = best <= 2 < score([cells[0] for _, cells in rows[:HEADER_WITHIN] if any(cells[1:])])
        if self._turned:
            across = zip_longest(*(cells for _, cells in rows if any(cells[1:])), fillvalue="")
            rows = [(number, list(cells)) for number, cells in enumerate(across, 1) if any(cells)]
        first = [cells for _, cells in rows[:HEADER_WITHIN]]
        # With nothing recognised, the first of the widest rows is the likeliest header.
        at = first.index(max(first, key=score if best > 1 else lambda cells: sum(map(bool, cells))))
        if best == 1 and not score(first[at]):
            at = next((i for i, (_, cells) in enumerate(rows) if score(cells)), len(rows) - 1)
        self._above, self._header, self._rows = rows[:at], rows[at], rows[at + 1 :]
        self._take_header(self._header)

    @property
    def named(self) -> bool:
        return "Name" in self._columns

    def show_headings(self) -> None:
        for index, (heading, column) in enumerate(zip(self._headings, self._columns, strict=True)):
            example = next(filter(None, self._cells_under(index, HEADER_WITHIN)), "")
            if example or bare(heading) or any(self._cells_under(index)):
                self._found.headings.setdefault(heading, Heading(heading, column, example))

    def read(self, progress: Progress) -> None:
        found = self._found
        limits.check_rows(len(self._rows))
        for number, _ in self._above:
            found.leave_out(self._at("Above the header"), f"row {number}")
        try:
            self._check_twins()
        except Refusal as refusal:
            found.problems.append(self._at(str(refusal)))
            return
        previous = self._header[0]
        for index, row in enumerate(self._rows):
            progress(index / len(self._rows))
            try:
                self._read_row(row, after_gap=row[0] > previous + 1)
            except Refusal as refusal:
                found.problems.append(self._at(str(refusal), always=FORMULA_ERROR in row[1]))
            previous = row[0]
        if hidden := [str(number) for number, _ in self._grid.rows if number in self._grid.hidden_rows]:
            found.remarks.append(self._at(f"Hidden rows were read like any other: {some_of(hidden, 8)}."))

    def _at(self, text: str, *, always: bool = False) -> str:
        name = self._grid.name if always else self._name
        return f"Sheet {name}, {text[:1].lower()}{text[1:]}" if name else text

    def _cells_under(self, index: int, most: int | None = None) -> list[str]:
        return [cells[index] if index < len(cells) else "" for _, cells in self._rows[:most]]

    def _take_header(self, row: Row) -> None:
        self._header, self._headings = row, told_apart(row[1])
        columns = self._columns = self._matcher.match(self._headings, self._choices.columns)
        # A gear list often heads its names "Weapon" or "Armour".
        pieces = self._table.rules.roster.pieces
        titled = next((c for c in columns if c in pieces or c.casefold() in self._gear), None)
        listing = self._choices.kind in self._gear or (self._choices.kind != SHEETS and self._only_gear())
        if listing and titled and not self.named:
            columns[columns.index(titled)] = "Name"
        elif not self._choices.kind and any(column in pieces for column in columns):
            listing = False
        self._listing = listing
        self._renamed = {
            column: bare(heading)
            for heading, column in zip(self._headings, columns, strict=True)
            if fold(bare(heading)) not in ("", fold(column))
        }
        # “crew” and “Crew.” are one side, or its members would be offered each other as targets.
        if "Side" in columns and not self._sides:
            uses = Counter(self._cells_under(columns.index("Side")))
            spellings = sorted(uses, key=lambda s: (uses[s], s.isascii(), -len(s), s.istitle()))
            usual = (*spellings, *(c.side for c in self._table.everyone()))
            self._sides = {_side_key(side): side for side in usual}
        if columns[:2] == ["Kind", "Name"] and "Side" not in columns:
            self._found.for_library = True

    def _only_gear(self) -> bool:
        """Whether some column is about gear, and none could only be about a combatant."""
        given, gear = set(filter(None, self._columns)) - _ABOUT_ANYTHING, set().union(*self._gear.values())
        personal = (
            c for c in given - gear if c.casefold() not in self._gear and not self._matcher.repeats(c)
        )
        return bool(given & gear) and not any(personal)

    def _check_twins(self) -> None:
        """Two columns under one heading must agree."""
        first: dict[str, int] = {}
        for index, (heading, column) in enumerate(zip(self._headings, self._columns, strict=True)):
            twin = first.setdefault(fold(bare(heading)), index)
            other = self._columns.index(column) if column else twin
            unsettled = column or heading not in self._choices.columns
            if other != index and self._columns[other] and bare(heading) and unsettled:
                pairs = zip(self._rows, self._cells_under(other), self._cells_under(index), strict=True)
                if clash := next(((row[0], a, b) for row, a, b in pairs if b and a != b), None):
                    raise Refusal(
                        f"Row {clash[0]}, column {self._columns[other]}: columns {column_name(other)} and "
                        f"{column_name(index)} both give it, as “{clash[1]}” and “{clash[2]}”. Leave one out."
                    )

    def _is_remark(self, cells: Sequence[str], name: str, after_gap: bool) -> bool:
        """A name alone is a sheet of defaults, unless it stands apart as a heading or a footnote does."""
        filled = [cell for cell in cells if cell]
        if _SUMS.fullmatch(filled[0]) or re.match(r"# |//", filled[0]):
            return True
        if len(filled) > 1 or sum(map(bool, self._columns)) < 3:
            return False
        return not name or after_gap or len(cells) == 1 or _REMARK.match(filled[0][:200]) is not None

    def _read_row(self, row: Row, *, after_gap: bool) -> None:
        (number, given), found = row, self._found
        if FORMULA_ERROR in given:
            pairs = zip_longest(given, self._columns[: len(given)], fillvalue="")
            given = [cell if column or cell != FORMULA_ERROR else "" for cell, column in pairs]
            if not any(given):
                return
        texts = {column: cell for column, cell in zip_longest(self._columns, given, fillvalue="") if column}
        name = texts["Name"] = re.sub(r"\s*[\r\n\t]\s*", " ", texts.get("Name", ""))
        if side := texts.get("Side"):
            texts["Side"] = self._sides.get(_side_key(side), side)
            if texts["Side"] != side:
                found.filled_in(f"Side = {texts['Side']}, in place of “{side}”,", name)
        if self._is_header(name, given):
            if given != self._header[1]:
                self._take_header(row)
                self.show_headings()
            return
        if texts.get("Player") not in ("yes", "no") and self._is_remark(given, name, after_gap):
            start = next(filter(None, given))[:40]
            found.leave_out("Taken for a heading, a total or a note", f"“{start}” in row {number}")
            return
        if extra := next(filter(None, given[len(self._columns) :]), ""):
            place = column_name(given.index(extra, len(self._columns)))
            raise Refusal(
                f"Row {number}, column {place}: “{extra}” is past "
                "the last heading. A cell with a comma in it needs quotation marks around it."
            )
        where = f"Column {column_name(number - 1)}" if self._turned else ""
        cells = Cells(number, texts, headings=self._renamed, where=where, library=self._stock)
        self._read_cells(cells)
        if cells.has("Player") and cells.text("Player").casefold() not in (*FLAGS, *rosters.NOT_PLAYERS):
            found.leave_out("The players' own names")
        found.take_note(cells, name)
        for heading, column, cell in zip(self._headings, self._columns, given, strict=False):
            if cell and not column:
                found.leave_out(self._at(f"Column {heading.removeprefix(' · column ')}"))
            elif column not in cells.read and cells.has(column):
                found.leave_out(f"Column {heading}, where it does not apply", name)

    def _is_header(self, name: str, cells: Sequence[str]) -> bool:
        """The header again, as on each printed page, or that of a second table under the first."""
        if cells == self._header[1]:
            return True
        filled = [cell for cell in cells if cell]
        if not (len(filled) > 1 and (self._matcher.candidates(name) or self._matcher.candidates(filled[0]))):
            return False
        has_numbers = any(cell[0].isdigit() for cell in filled)
        return not has_numbers and self._matcher.score(filled) > max(2, len(filled) // 2)

    def _read_cells(self, cells: Cells) -> None:
        table, kind = self._table, self._kind_of(cells.texts)
        if kind == SHEETS:
            sheet, known = rosters.read_sheet(table, cells), (*table.rules.schema.kinds, *self._gear)
            if self._found.for_library and "Kind" not in cells.read:
                cells.word("Kind", {word: word for word in known}, "")
            if self._found.for_library:
                cells.defaults.pop("Side", None)
            add_sheets(self._found, sheet, cells)
            return
        cells.text("Kind")
        self._found.templates.append(rosters.read_gear(table, cells, kind))

    def _kind_of(self, texts: Mapping[str, str]) -> str:
        stated = texts.get("Kind", "").casefold().replace("armor", "armour")
        if self._choices.kind or stated in self._gear:
            return self._choices.kind or stated
        if stated in self._table.rules.schema.kinds or not self._listing:
            return SHEETS
        return max(self._gear, key=lambda kind: sum(bool(texts.get(column)) for column in self._gear[kind]))


def read_grids(
    table: AnyTable, grids: Sequence[Worksheet], choices: Choices, found: Found, progress: Progress
) -> None:
    readers = [(grid, Reader(table, grid, choices, found, alone=len(grids) == 1)) for grid in grids]
    if not any(reader.named for _, reader in readers):
        for _, reader in readers:
            reader.show_headings()
        found.problems.append(
            "It has no Name column. Put a row of headings above the rows, with Name among them."
        )
        return
    for grid, reader in readers:
        if reader.named:
            reader.show_headings()
            reader.read(progress)
        else:
            found.leave_out("Sheets with no Name column", grid.name)
    if found.empty and not found.problems:
        found.problems.append("It has no rows under its headings.")
    everyone = (*(sheet["player"] for sheet in found.sheets), *(c.player for c in table.everyone()))
    person = table.rules.schema.kinds[0]
    people = any(sheet.get("kind", person) == person for sheet in found.sheets)
    if people and not (found.for_library or any(everyone)):
        found.remarks.append(
            "Nobody here is a player's character, so the app will roll for all of them. "
            "A Player column, or the side Crew or Party, says who is."
        )
