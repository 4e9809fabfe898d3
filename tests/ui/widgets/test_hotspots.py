import pytest
from PySide6.QtWidgets import QApplication

from tracker.rules.registry import RULE_SETS
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Painted


def tab_to(gm, widget):
    for _ in range(80):
        gm.key("Tab")
        if widget.hasFocus():
            return
    raise AssertionError(f"Tab never reaches {widget.accessibleName()}")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_keys_reach_every_control_of_a_sheet(gm, rules):
    gm.start(sample=rules)
    sheet = gm.space.sheet.sheet
    sheet.grab()
    parts = [part for part in sheet.findChildren(Painted) if part.controls]
    assert len(parts) > 2
    for part in parts:
        tab_to(gm, part)
        for spot in part.controls:
            part.grab()
            assert spot.tip in part.accessibleDescription()
            gm.key("Right")


def test_a_sheet_is_edited_without_the_mouse(gm):
    gm.start(sample="cinematic")
    gm.click_row("Mara")
    sheet, before = gm.space.sheet.sheet, gm["Mara"]
    unfocused = sheet.tiles.grab().toImage()
    tab_to(gm, sheet.tiles)
    assert sheet.tiles.grab().toImage() != unfocused
    gm.key("Right", "Return")
    assert QApplication.focusWidget().accessibleName().startswith("BODY")
    gm.type("3")
    assert gm["Mara"].stats == before.stats | {"BODY": 3}
    gm.key("Tab", "Down", "Return")
    assert gm["Mara"].wounds == 21  # The first box of the second row.
    gm.key("Esc")
    assert not sheet.track.hasFocus()


def test_a_click_on_a_sheet_leaves_the_keyboard_where_it_was(gm):
    gm.start(sample="cinematic")
    sheet = gm.space.sheet.sheet
    gm.click_spot(sheet.tiles, "Cool")
    gm.type("4")
    gm.click_spot(sheet.track, "wounds to 1.")
    assert not isinstance(QApplication.focusWidget(), Painted)


def test_wrapped_text_fits_and_loses_nothing(gm):
    words = "🎲 Zoë shoots 🎯 at the second ganger from the left and misses"
    lines = paint.wrapped(words, 120)
    assert len(lines) > 2
    assert " ".join(lines) == words
    assert all(paint.width(line) <= 120 for line in lines)
