"""Small things that slow a GM down at the table."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.core.tactics.duels import mirror
from tracker.core.tactics.actions import Play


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


def test_ctrl_y_redoes_on_every_desktop(gm, monkeypatch):
    usual = QKeySequence.keyBindings
    monkeypatch.setattr(
        QKeySequence, "keyBindings", lambda key: [k for k in usual(key) if k != QKeySequence("Ctrl+Y")]
    )
    gm.start(sample="cinematic")
    gm.session.type_command("Mara is Prone")
    gm.key("Ctrl+Z")
    assert not gm["Mara"].has("Prone")
    gm.key("Ctrl+Y")
    assert gm["Mara"].has("Prone")


def test_the_command_bar_finds_what_the_players_see(gm):
    gm.start(sample="cinematic")
    gm.key("/")
    gm.type("their own numbers")
    assert gm.window.players_display.showing.numbers


def test_a_menu_button_does_not_stay_lit_after_its_menu_closes(gm):
    gm.start(sample="cinematic")
    wall = gm.space.map.toolbar.build
    wall.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    wall.menu().popup(wall.mapToGlobal(wall.rect().bottomLeft()))
    wall.menu().close()
    assert not wall.underMouse()


def test_undo_names_the_turn_of_a_side_whose_name_ends_in_s(gm):
    gm.play(mirror("squad", 1).controller.campaign)
    gm.session.edit(gm["Blue 1"].id, side="Opponents")
    gm.key("Space")
    assert Play(who=gm["Blue 1"].id).label(gm.table) == "Opponents' turn"
