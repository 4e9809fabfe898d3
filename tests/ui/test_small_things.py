"""Small things that slow a GM down at the table."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def test_one_enter_puts_on_a_condition_whose_name_is_typed_in_full(gm):
    gm.start(sample="cinematic")
    gm.click_row("Ganger 2")
    gm.key("C")
    gm.write("prone")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    gm.settle()
    assert gm["Ganger 2"].has("Prone") and gm.session.draft is None


def test_the_top_bar_fits_the_narrowest_window_at_the_largest_text(gm):
    gm.start(sample="cinematic")
    gm.menu("View", "Text size", "Largest")
    gm.window.resize(800, 700)
    gm.settle()
    strip = gm.window.top_bar.fight
    parts = (strip.round, strip.turn, strip.next, strip.undo, strip.redo, strip.players, strip.saved)
    shown = [part for part in parts if part.isVisible()]
    assert set(parts) - set(shown) <= {strip.redo}
    assert all(left.geometry().right() < right.x() for left, right in pairwise(shown))
    assert gm.window.width() <= 1366


def test_a_cancelled_take_back_leaves_the_log_as_it_was(gm):
    gm.start(sample="cinematic")
    log = gm.space.bar.log
    for line in ("Ganger 2 takes 3 left arm", "Ganger 3 takes 3 left arm", "Ganger 3 takes 2 left leg"):
        assert gm.session.type_command(line) and not gm.prompt
    before = set(log.lines.latest), list(log.lines.keys)
    log.take_back(gm.table.encounter.log[-3].id)
    assert gm.prompt
    gm.key("Esc")
    assert (log.lines.latest, log.lines.keys) == before
