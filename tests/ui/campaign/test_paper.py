"""Printing follows the chosen pages, and a PDF the region's paper."""

import re

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog

from tests.fight import Fight
from tracker.core.errors import Refusal
from tracker.ui.campaign import printing


def pages_of(path):
    """Each page's width and height, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", path.read_bytes())
    return [(round(float(width)), round(float(height))) for width, height in boxes]


@pytest.mark.parametrize(
    ("locale", "size"), [("en_US", (612, 792)), ("fr_CA", (612, 792)), ("en_GB", (595, 842))]
)
def test_a_pdf_is_on_the_regions_paper(qapp, tmp_path, locale, size):
    usual = QLocale()
    QLocale.setDefault(QLocale(locale))
    try:
        printing.save_pdf(printing.sheets, Fight().table, tmp_path / "a.pdf")
    finally:
        QLocale.setDefault(usual)
    assert pages_of(tmp_path / "a.pdf") == [size]


def test_only_the_chosen_pages_are_printed(qapp, tmp_path, monkeypatch):
    fight, path = Fight(), tmp_path / "a.pdf"
    fight.do("add 12 Ganger")

    def printed(pages):
        def choose(dialog):
            dialog.printer().setOutputFileName(str(path))
            dialog.printer().setPageRanges(QPageRanges.fromString(pages))
            return 1

        monkeypatch.setattr(QPrintDialog, "exec", choose)
        printing.ask_to_print(None, printing.sheets, fight.table)
        return len(pages_of(path))

    assert printed("") >= 3
    assert (printed("2"), printed("1,3")) == (1, 2)
    with pytest.raises(Refusal, match=r"only \d pages"):
        printed("40-50")
