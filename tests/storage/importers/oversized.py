"""Spreadsheets that are small on disk, or nearly empty, and would be huge in memory."""

import struct

from tests.storage.importers.files import archive, xlsx_of
from tracker.storage import limits

LONG = "x" * 4000


def with_parts(workbook, parts):
    return archive(limits.unzip(workbook) | parts)


def ods_of(rows, sheets=1):
    tables = "".join(f'<table:table table:name="S{n}">{rows}</table:table>' for n in range(sheets))
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


def ods_block(text, rows, columns):
    return (
        f"<table:table-row table:number-rows-repeated='{rows}'>"
        f"<table:table-cell office:value-type='string' table:number-columns-repeated='{columns}'>"
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


def xls_of(cells, strings, others=()):
    """Each cell is a row, a column and the index of its string. `others` are records: a type and a body."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def start(sheet_at):
        texts = b"".join(struct.pack("<HB", len(text), 0) + text.encode() for text in strings)
        return (
            record(0x809, struct.pack("<HH12x", 0x600, 5))
            + record(0x85, struct.pack("<I4B", sheet_at, 0, 0, 1, 0) + b"A")
            + record(0xFC, struct.pack("<II", len(cells), len(strings)) + texts)
            + record(0x0A)
        )

    stream = start(len(start(0))) + record(0x809, struct.pack("<HH12x", 0x600, 16))
    stream += b"".join(record(0xFD, struct.pack("<HHHI", y, x, 0, text)) for y, x, text in cells)
    stream += b"".join(record(*other) for other in others) + record(0x0A)
    sectors = max(8, len(stream) // 512 + 1)
    end, free = 0xFFFFFFFE, 0xFFFFFFFF
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x9I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0
    )
    table = [0xFFFFFFFD, end, *range(3, sectors + 2), end]
    entries = b"".join(
        struct.pack(
            "<64sHBB3I36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, free, free, *place
        )
        for name, kind, *place in (("Root Entry", 5, 1, end, 0), ("Workbook", 2, free, 2, sectors * 512))
    )
    return (
        (header + bytes(4)).ljust(512, b"\xff")
        + struct.pack(f"<{len(table)}I", *table).ljust(512, b"\xff")
        + entries.ljust(512, b"\0")
        + stream.ljust(sectors * 512, b"\0")
    )


def xlsb_of(cells, strings):
    def record(kind, body=b""):
        return bytes([kind & 127 | 128, kind >> 7, len(body) & 127 | 128, len(body) >> 7]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    rows = (record(0, struct.pack("<I21x", y)) + record(7, struct.pack("<3I", x, 0, n)) for y, x, n in cells)
    parts = {name: part.replace(b".xml", b".bin") for name, part in limits.unzip(xlsx_of(A="")).items()}
    return archive(
        {
            "_rels/.rels": parts["_rels/.rels"],
            "xl/_rels/workbook.bin.rels": parts["xl/_rels/workbook.xml.rels"],
            "xl/workbook.bin": record(156, bytes(8) + wide("r1") + wide("A")) + record(144) + record(132),
            "xl/sharedStrings.bin": record(159, struct.pack("<II", len(cells), len(strings)))
            + b"".join(record(19, b"\0" + wide(text)) for text in strings),
            "xl/worksheets/s1.bin": record(148, bytes(16))
            + record(145)
            + b"".join(rows)
            + record(146)
            + record(130),
        }
    )


def _number(place):
    return f'<row><c r="{place}"><v>1</v></c></row>'


def _shared(rows):
    return with_parts(xlsx_of(A=rows), {"xl/sharedStrings.xml": f"<sst><si><t>{LONG * 8}</t></si></sst>"})


def _merged(*ranges):
    rows = '<row><c t="s"><v>0</v></c></row>' + "<row><c/><c><v>1</v></c></row>" * 15_000
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in ranges)
    return _shared(f"{rows}</sheetData><mergeCells>{merges}</mergeCells><sheetData>")


_COLUMN = [(row, 0, 0) for row in range(4000)]
CASES = {
    "ods, repeated text": (lambda: ods_of(ods_block(LONG, 900, 900)), "characters"),
    "ods, repeated cells": (lambda: ods_of(ods_block("x", 19_000, 1000)), "stray"),
    "ods, repeated spaces": (lambda: ods_of(ods_block("<text:s text:c='2000000000'/>", 1, 1)), "characters"),
    "ods, many sheets": (lambda: ods_of(ods_block("", 900, 900), sheets=90), "stray"),
    "xlsx, a far cell": (lambda: xlsx_of(A=_number("A1") + _number("ALL19000")), "stray"),
    "xlsx, a far row": (lambda: xlsx_of(A=_number("ALL1") + "<row r='19000'><c><v>1</v></c></row>"), "stray"),
    "xlsx, shared text": (lambda: _shared('<row><c t="s"><v>0</v></c></row>' * 19_000), "characters"),
    "xlsx, merged text": (lambda: _merged("A1:A15000"), "characters"),
    "xlsx, overlapping merges": (lambda: _merged(*["B2:B15000"] * 20_000), "cells span"),
    "xlsx, empty cells": (lambda: xlsx_of(A="<row>" + "<c/>" * 3_000_000 + "</row>"), "too much"),
    "xls, a far cell": (lambda: xls_of([(0, 0, 0), (65_000, 255, 0)], ["x"]), "stray"),
    "xls, shared text": (lambda: xls_of(_COLUMN, [LONG]), "characters"),
    "xlsb, a far cell": (lambda: xlsb_of([(0, 0, 0), (1_000_000, 16_000, 0)], ["x"]), "stray"),
    "xlsb, shared text": (lambda: xlsb_of(_COLUMN, [LONG]), "characters"),
    "CSV, commas": (lambda: b"," * 100_000_000, "5 MB"),
    "CSV, a far cell": (lambda: b"Name\n" + b"," * 5_000_000 + b"x", "stray"),
}
"""What makes each file, and some words of its refusal."""
