import struct

import pytest

from tests.storage.importers.files import read
from tests.storage.importers.oversized import CASES, ods_block, ods_of, xls_of, xlsb_of
from tracker.storage.importers import workbook_size


@pytest.mark.parametrize("case", CASES)
def test_a_spreadsheet_that_would_fill_memory_is_refused(case):
    make, words = CASES[case]
    assert words in read(make()).problems[0]


@pytest.mark.parametrize("make", [xls_of, xlsb_of])
def test_a_binary_workbook_is_read(make):
    content = make([(0, 0, 0), (0, 1, 1), (1, 0, 2), (1, 1, 3)], ["Name", "REF", "Ada", "9"])
    (sheet,) = read(content).checked().sheets
    assert (sheet["name"], sheet["stats"]["REF"]) == ("Ada", 9)


def test_the_empty_rows_that_end_a_saved_sheet_do_not_count():
    empty = (
        "<table:table-row table:number-rows-repeated='1048000'>"
        "<table:table-cell table:number-columns-repeated='16384'/></table:table-row>"
    )
    workbook = ods_of(ods_block("Name", 1, 1) + ods_block("Ada", 1, 1) + empty)
    for content in (workbook, "Name,REF\nAda,5\n" + ",\n" * 1_048_000):
        assert [sheet["name"] for sheet in read(content).checked().sheets] == ["Ada"]


def test_an_xls_string_may_run_on_into_the_next_record_in_wider_characters():
    first = bytes(8) + struct.pack("<HB", 5, 0) + b"abc"
    second = b"\1" + "de".encode("utf-16-le") + struct.pack("<HBH", 2, 8, 1) + b"fg" + bytes(2)
    third = bytes(2) + struct.pack("<HB", 1, 0) + b"h"
    assert list(workbook_size._xls_string_lengths([first, second, third])) == [5, 2, 1]
