"""Measures a workbook's cells before the reader builds them, and notes what the reader would not tell.

The reader sets aside room for every cell up to the furthest one, and copies a shared or repeated text into
each cell that has it. So a tiny file can ask for gigabytes, and a failed allocation aborts the process.
"""

import io
import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.parsers import expat

from tracker.core.errors import Refusal
from tracker.storage import limits

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
DAMAGED = "It is not a spreadsheet, or it is damaged or locked with a password."
_MOST_TAGS = 1_500_000
_MOST_RECORDS = 500_000
_TOO_MUCH = "It holds too much to import at once. Copy the rows that you need into a new workbook."


@dataclass
class Marks:
    """Of one sheet. Rows and columns count from 1."""

    errors: list[tuple[int, int]] = field(default_factory=list)
    """Cells whose formula has an error or no result, which the reader takes for empty ones."""
    hidden_rows: set[int] = field(default_factory=set)


class Tally:
    """What a workbook's cells add up to so far. Rows and columns count from 1."""

    def __init__(self) -> None:
        self._earlier_cells = self._rows = self._columns = self._characters = self._records = 0

    def next_sheet(self) -> None:
        self._earlier_cells += self._rows * self._columns
        self._rows = self._columns = 0

    def reach(self, row: int, column: int) -> None:
        if row > self._rows or column > self._columns:
            self._rows, self._columns = max(self._rows, row), max(self._columns, column)
            limits.check_cells(self._earlier_cells + self._rows * self._columns)

    def add_record(self) -> None:
        self._records += 1
        if self._records > _MOST_RECORDS:
            raise Refusal(_TOO_MUCH)

    def add_text(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.MOST_CHARACTERS:
            raise Refusal(
                f"Its cells add up to more than the limit of {limits.MOST_CHARACTERS:,} characters."
            )


class _Xlsx:
    """Parser callbacks for the shared strings and the sheets of an xlsx file."""

    def __init__(self) -> None:
        self._tally = Tally()
        self.marks = Marks()
        self._shared_lengths: list[int] = []
        self._row = self._column = 0
        self._cell: Mapping[str, str] = {}
        self._text: list[str] = []
        self._value = ""
        self._filled = self._formula = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._cell, self._value, self._filled, self._formula = attributes, "", False, False
                self._move_to(attributes.get("r", ""))
            case "v" | "is":
                self._text, self._filled = [], True
            case "f":
                self._formula = True
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
                if attributes.get("hidden") in ("1", "true"):
                    self.marks.hidden_rows.add(self._row)
            case "si":
                self._text = []
            case "sheetData":
                self._row = 0
                self._tally.next_sheet()

    def text(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "v" | "is":
                self._value = "".join(self._text)
            case "c":
                self._end_cell()
            case "si":
                self._shared_lengths.append(sum(map(len, self._text)))

    def _move_to(self, place: str) -> None:
        letters = place.rstrip("0123456789")
        if not letters:
            self._column += 1
            return
        self._row, self._column = int(place[len(letters) :]), 0
        for letter in letters[:8].upper():
            self._column = self._column * 26 + ord(letter) - ord("A") + 1

    def _end_cell(self) -> None:
        kind = self._cell.get("t")
        if kind == "e" or (self._formula and kind != "str" and not self._value):
            self._tally.reach(self._row, self._column)
            self.marks.errors.append((self._row, self._column))
        elif self._filled:
            self._tally.reach(self._row, self._column)
            shared = kind == "s" and self._value
            self._tally.add_text(self._shared_lengths[int(self._value)] if shared else len(self._value))


class _Ods:
    """Parser callbacks for the content of an ods file, where a row, a cell or a space can be repeated."""

    def __init__(self) -> None:
        self._tally = Tally()
        self._row = self._column = self._row_repeats = self._copies = 0
        self._hidden = False
        self.sheets = [Marks()]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        match tag:
            case "table:table":
                self._row = 0
                self._tally.next_sheet()
                self.sheets.append(Marks())
            case "table:table-row":
                self._hidden = attributes.get("table:visibility", "visible") != "visible"
                self._row_repeats = _repeats(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._row_repeats, 0
            case "table:table-cell" | "table:covered-table-cell":
                self._start_cell(attributes)
            case "text:s":
                self._tally.add_text(_repeats(attributes, "text:c") * self._copies)
            case _:
                self._tally.add_text(self._copies)

    def text(self, text: str) -> None:
        self._tally.add_text(len(text) * self._copies)

    def end(self, tag: str) -> None:
        if tag == "table:table-row":
            self._copies = 0

    def _start_cell(self, attributes: Mapping[str, str]) -> None:
        repeats = _repeats(attributes, "table:number-columns-repeated")
        self._column += repeats
        self._copies = repeats * self._row_repeats
        if "error" in (attributes.get("calcext:value-type"), attributes.get("office:value-type")):
            self._tally.reach(self._row, self._column)
            rows = range(self._row - self._row_repeats, self._row)
            self.sheets[-1].errors += [(y + 1, self._column - x) for y in rows for x in range(repeats)]
        if self._hidden and "office:value-type" in attributes:
            self.sheets[-1].hidden_rows.add(self._row)
        for name, value in attributes.items():
            if name.startswith("office:") or name == "table:formula":
                self._tally.reach(self._row, self._column)
                if name != "office:value-type":
                    self._tally.add_text(len(value) * self._copies)


def _repeats(attributes: Mapping[str, str], name: str) -> int:
    repeats = int(attributes.get(name, 1))
    if repeats < 1:
        raise Refusal(DAMAGED)
    return repeats


def _refuse_entity(*declaration: object) -> None:
    raise Refusal(DAMAGED)


def _parse(xml: bytes, callbacks: _Xlsx | _Ods) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = callbacks.start, callbacks.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = callbacks.text, _refuse_entity
    parser.Parse(xml, True)


def _uint(data: bytes, at: int = 0, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size], "little")


def _varint(stream: io.BytesIO) -> int:
    """An xlsb record's type or length, which is written seven bits to a byte."""
    number = 0
    for shift in (0, 7, 14, 21):
        byte = stream.read(1)[0]
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _check_xlsb(parts: list[bytes]) -> None:
    """Record types are those of [MS-XLSB] 2.3."""
    tally, row, shared_lengths = Tally(), 0, list[int]()
    for part in parts:
        stream = io.BytesIO(part)
        while stream.tell() < len(part):
            tally.add_record()
            kind, length = _varint(stream), _varint(stream)
            if len(body := stream.read(length)) < length:
                raise Refusal(DAMAGED)
            if kind == 0:  # BrtRowHdr
                row = _uint(body) + 1
            elif 2 <= kind <= 11:  # A cell with a value.
                tally.reach(row, _uint(body) + 1)
                if kind == 7:  # BrtCellIsst
                    tally.add_text(shared_lengths[_uint(body, 8)])
            elif kind == 19:  # BrtSSTItem
                shared_lengths.append(_uint(body, 1))
            elif kind == 145:  # BrtBeginSheetData
                tally.next_sheet()


def _xls_stream(content: bytes) -> bytes:
    """The Workbook stream of an xls file, which is a small file system: see [MS-CFB]."""
    shift, directory, small_table, more_tables = struct.unpack_from("<30xH16xI8xI4xI", content)
    if shift not in (9, 12):
        raise Refusal(DAMAGED)
    sectors = [content[at : at + 2**shift] for at in range(2**shift, len(content), 2**shift)]

    def numbers(data: bytes) -> list[int]:
        return [number for (number,) in struct.iter_unpack("<I", data)]

    def chain(at: int, table: list[int], pieces: list[bytes]) -> bytes:
        found = []
        while at < len(pieces):
            found.append(pieces[at])
            at = table[at]
            if len(found) > len(pieces):
                raise Refusal(DAMAGED)
        return b"".join(found)

    table_sectors = numbers(content[76:512])
    while more_tables < len(sectors):
        *listed, more_tables = numbers(sectors[more_tables])
        table_sectors += listed
        if len(table_sectors) > len(sectors):
            raise Refusal(DAMAGED)
    table = numbers(b"".join(sectors[at] for at in table_sectors if at < len(sectors)))
    entries = list(struct.iter_unpack("<64s52xII4x", chain(directory, table, sectors)))
    streams = {name.decode("utf-16-le", "replace").partition("\0")[0]: place for name, *place in entries}
    start, size = streams.get("Workbook") or streams["Book"]
    if size >= 4096:
        return chain(start, table, sectors)[:size]
    small = chain(entries[0][1], table, sectors)
    pieces = [small[at : at + 64] for at in range(0, len(small), 64)]
    return chain(start, numbers(chain(small_table, table, sectors)), pieces)[:size]


def _xls_string_lengths(bodies: list[bytes]) -> Iterator[int]:
    """A string that runs on into the next record says again there whether its characters take two bytes."""
    at, left, extras, wide = 8, 0, 0, 0
    for body in bodies:
        if left:
            at, wide = 1, body[0] & 1
        while at < len(body):
            if not left:
                left, flags = struct.unpack_from("<HB", body, at)
                yield left
                at, extras, wide = at + 3, 0, flags & 1
                if flags & 8:  # Formatting follows the text.
                    extras, at = 4 * _uint(body, at, 2), at + 2
                if flags & 4:  # So does its pronunciation.
                    extras, at = extras + _uint(body, at), at + 4
            here = min(left, (len(body) - at + wide) >> wide)
            at, left = at + (here << wide), left - here
            if not left:
                at += extras
        at -= len(body)


def _check_xls(stream: bytes) -> list[Marks]:
    """Record types are those of [MS-XLS] 2.3. Each sheet says where its own records start."""
    tally, starts, previous = Tally(), [0], 0
    shared, strings, sheets = [], [], []
    for at in starts:
        tally.next_sheet()
        sheets.append(marks := Marks())
        while (kind := struct.unpack_from("<H", stream, at)[0]) != 0x0A:  # EOF
            body = stream[at + 4 : at + 4 + _uint(stream, at + 2, 2)]
            at += 4 + len(body)
            tally.add_record()
            if kind == 0x85:  # BoundSheet
                starts.append(_uint(body))
            elif kind == 0x2F:  # FilePass
                raise Refusal(DAMAGED)
            elif kind in (0x06, 0xBD, 0xD6, 0xFD, 0x203, 0x204, 0x205, 0x27E):  # A cell with a value.
                row, column = struct.unpack_from("<HH", body)
                if kind == 0xBD:  # MulRk is a run of cells, six bytes each.
                    column += (len(body) - 6) // 6 - 1
                tally.reach(row + 1, column + 1)
                if kind == 0xFD:  # LabelSst
                    shared.append(_uint(body, 6))
                elif (kind == 0x205 and body[7]) or (
                    kind == 0x06 and body[6] == 2 and body[12:14] == b"\xff\xff"
                ):
                    marks.errors.append((row + 1, column + 1))
            elif kind == 0x208 and body[12] & 0x20:  # Row, with no height
                marks.hidden_rows.add(_uint(body, 0, 2) + 1)
            elif kind == 0xFC or (kind == 0x3C and previous == 0xFC):  # SST, and its Continue records
                strings.append(body)
            if kind != 0x3C:
                previous = kind
    lengths = list(_xls_string_lengths(strings))
    tally.add_text(sum(lengths[index] for index in shared if index < len(lengths)))
    return sheets[1:]


def _xlsx_parts(files: Mapping[str, bytes]) -> list[str]:
    """The file name of each sheet, in the workbook's order."""
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= files.keys():
        return []
    for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        _parse(files[name], _Ods())  # Refuses entities, which the tree below would expand.
    links = ElementTree.fromstring(files["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = ElementTree.fromstring(files["xl/workbook.xml"]).iterfind(".//{*}sheet")
    ids = (next((value for key, value in sheet.items() if key.endswith("}id")), "") for sheet in sheets)
    return [targets.get(each, "").rpartition("/")[2] for each in ids]


def _check_archive(files: Mapping[str, bytes]) -> list[Marks]:
    if "campaign.json" in files:
        raise Refusal("It is a packed campaign. Use File › Open for it.")
    if sum(part.count(b"<") for name, part in files.items() if name.endswith(".xml")) > _MOST_TAGS:
        raise Refusal(_TOO_MUCH)
    ods = _Ods()
    if "content.xml" in files:
        _parse(files["content.xml"], ods)
    # Sheets refer to the shared strings, so those go first.
    names = [name for name in files if "sharedstrings" in name.casefold()]
    names += [name for name in files if "worksheets/" in name.casefold() and "_rels/" not in name]
    xlsx, marks = _Xlsx(), dict[str, Marks]()
    for name in names:
        if not name.endswith(".bin"):
            xlsx.marks = marks[name.rpartition("/")[2]] = Marks()
            _parse(files[name], xlsx)
    _check_xlsb([files[name] for name in names if name.endswith(".bin")])
    return ods.sheets[1:] or [marks.get(part, Marks()) for part in _xlsx_parts(files)]


def check(content: bytes) -> list[Marks]:
    """Refuses a workbook that is past a limit. The marks are in the order of its sheets."""
    limits.check_size(len(content), limits.MOST_WORKBOOK_MEGABYTES, " for a workbook")
    try:
        if content.startswith(OLD_EXCEL):
            return _check_xls(_xls_stream(content))
        return _check_archive(limits.unzip(content, limits.MOST_WORKBOOK_MEGABYTES))
    except (expat.ExpatError, ElementTree.ParseError, struct.error, LookupError, ValueError) as error:
        raise Refusal(DAMAGED) from error
