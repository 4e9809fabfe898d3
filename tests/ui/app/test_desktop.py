"""The window on a real laptop: a Mac's menus and keys, small screens, other alphabets, a second launch."""

import json
import os
import runpy
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.samples import load_sample
from tracker.ui.help import error_report

SMALL = (960, 520)
DIALOGS = ["new", "backups", "edit", "house rules", "list encounters", "show notes", "show cast"]
DIALOGS += ["show grid", "show library", "manual", "keys", "about"]
# Every name under which version 1.0 could save a key.
SAVED_COMMAND_NAMES = (
    "new,open,save as,backups,import files,paste cells,save template,export roster,export library,export log,"
    "export map,export summary,export sheets,print summary,print sheets,pack campaign,quit,undo,redo,back,"
    "escape,down,up,mark,edit,house rules,list encounters,new encounter,finish encounter,reset encounter,"
    "show notes,show cast,rest cast,show grid,show library,command,next,repeat,weapon,more,chart,add,hit,"
    "condition,set initiative,act as,row menu,fit,zoom in,zoom out,import map,mark scale,remove picture,"
    "token picture,no token picture,reset,players,blank,manual,keys,error log,about"
)


def resize(gm, width, height):
    gm.window.resize(width, height)
    gm.settle()
    assert gm.window.size().toTuple() == (width, height)


def in_view(gm, widget):
    """Qt keeps a dock that is behind another's tab outside the window."""
    corner = widget.mapTo(gm.window, widget.rect().topLeft())
    return widget.isVisible() and gm.window.rect().contains(QRect(corner, widget.size()))


@pytest.mark.parametrize("sample", [None, "cinematic"])
def test_no_top_level_menu_is_empty_before_or_after_it_opens(gm, sample):
    gm.start(sample=sample)
    menus = [QMenu.menuInAction(action) for action in gm.window.top_bar.menus.actions()]
    assert len(menus) == 7
    for menu in menus:
        assert not menu.isEmpty(), menu.title()
        menu.aboutToShow.emit()
        assert not menu.isEmpty(), menu.title()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_small_window_has_room_for_the_top_bar_the_map_and_a_form(gm, rules):
    gm.start(sample=rules)
    resize(gm, *SMALL)
    strip = gm.window.top_bar.fight
    parts = [part for part in strip.findChildren(QWidget) if part.isVisible()]
    assert {strip.next, strip.undo, strip.players, strip.saved} <= set(parts)
    assert all(in_view(gm, part) for part in parts)
    assert not any(a.geometry().intersects(b.geometry()) for a, b in combinations(parts, 2))
    panel = gm.space.map
    assert in_view(gm, panel.view) and min(panel.view.size().toTuple()) >= 250
    assert all(
        tool.width() >= tool.sizeHint().width() for tool in panel.toolbar.tools.values() if tool.isVisible()
    )
    gm.key("+")
    assert in_view(gm, gm.space.bar.form.confirm)


@pytest.mark.parametrize("text_size", [100, 130])
def test_every_dialog_fits_a_small_window(gm, text_size):
    gm.start(sample="cinematic")
    gm.window.preferences.set("text size", text_size)
    gm.window.restyle()
    resize(gm, *SMALL)
    for name in DIALOGS:
        gm.window.registry.actions[name].trigger()
        dialog = gm.dialog
        assert dialog.width() <= 960 and dialog.height() <= 490, name
        dialog.reject()
        gm.activate()


def test_a_short_window_tabs_the_sheet_and_a_tall_one_gets_its_layout_back(gm):
    gm.start(sample="tactical")
    gm.menu("View", "Order")
    resize(gm, *SMALL)
    assert in_view(gm, gm.space.order) and not in_view(gm, gm.space.sheet)
    gm.key("H")
    assert in_view(gm, gm.space.sheet) and gm.space.sheet.isAncestorOf(gm.window.focusWidget())
    gm.key("Esc")
    gm.session.arm(gm.table.rules.actions["fire"])
    assert in_view(gm, gm.space.map)
    resize(gm, 1366, 768)
    assert in_view(gm, gm.space.sheet) and in_view(gm, gm.space.map) and not in_view(gm, gm.space.order)


@pytest.mark.parametrize("steps", [1, 12], ids=["at once", "dragged"])
def test_the_docks_get_their_sizes_back_after_the_window_has_been_short(gm, qtbot, steps):
    def places():
        return {name: dock.geometry() for name, dock in gm.space.docks.items()}

    gm.start(sample="cinematic")
    resize(gm, 1366, 768)
    gm.space.resizeDocks([gm.space.docks["order"]], [300], Qt.Orientation.Horizontal)
    gm.settle()
    before = places()
    for step in (*range(1, steps + 1), *reversed(range(steps))):
        resize(gm, 1366 - 406 * step // steps, 768 - 248 * step // steps)
        assert step < steps or gm.space.is_short
    qtbot.waitUntil(lambda: places() == before)


def press_russian_s(gm):
    """The key of S types “ы”. The codes are those of Windows, X11 and macOS for that position."""
    scan_code = 31 if sys.platform == "win32" else 39
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        event = QKeyEvent(kind, ord("Ы"), Qt.KeyboardModifier.NoModifier, scan_code, 1, 0, "ы")
        QApplication.sendEvent(gm.window.windowHandle(), event)
    gm.settle()


def test_a_cyrillic_letter_is_the_key_in_its_place_except_in_a_field(gm):
    gm.start(sample="cinematic")
    press_russian_s(gm)
    assert gm.session.draft.kind.verb == "shoot"
    gm.key("Esc", "/")
    press_russian_s(gm)
    assert gm.session.draft is None and gm.window.focusWidget().text() == "ы"


def test_a_macs_delete_key_clears_cells_of_the_grid(gm):
    gm.start(sample="cinematic")
    gm.session.edit(gm["Mara"].id, notes="Owes Juno")
    gm.key("Ctrl+G")
    view = gm.dialog.view
    view.setCurrentIndex(view.model().index(0, view.model().columns.index("Notes")))
    gm.key("Backspace")
    assert gm["Mara"].notes == ""


def test_opening_the_open_campaign_again_brings_its_window_forward(gm, qtbot, tmp_path):
    path = tmp_path / "Harbour.campaign"
    campaign_file.save(path, load_sample("cinematic"))
    gm.start(path)
    gm.window.showMinimized()
    second = subprocess.Popen([sys.executable, "-m", "tracker", path])
    try:
        qtbot.waitUntil(lambda: second.poll() is not None, timeout=60_000)
    finally:
        second.kill()
    assert second.wait() == 0 and not gm.window.isMinimized()


def test_keys_saved_by_the_first_version_still_apply(gm, home):
    home.mkdir(exist_ok=True)
    keys = {"next": "F5", "action shoot": "Y", "show grid": "F6", "players": ""}
    (home / "preferences.json").write_text(json.dumps({"keys": keys}))
    gm.start(sample="cinematic")
    assert set(SAVED_COMMAND_NAMES.split(",")) <= set(gm.window.registry.commands)
    assert [gm.window.registry.key_of(name) for name in ("next", "players")] == ["F5", ""]
    gm.key("Y")
    assert gm.session.draft.kind.verb == "shoot"
    gm.key("Esc", "F6")
    assert gm.dialog.windowTitle() == "Everyone's numbers"


def test_a_full_error_log_is_kept_beside_a_new_one(gm):
    gm.start()
    for words in ("first " + "x" * 900_000, "second " + "x" * 900_000):
        error_report.report(ValueError, ValueError(words), None)
    gm.settle()
    log = error_report.log_path()
    assert "second" in log.read_text() and "first" in log.with_name(f"{log.name}.1").read_text()


@pytest.mark.parametrize(("asked", "tried"), [("wayland", "wayland;xcb"), ("offscreen", "offscreen")])
def test_the_installed_app_goes_on_to_x11_when_asked_for_wayland(monkeypatch, asked, tried):
    monkeypatch.setattr(os, "environ", {"QT_QPA_PLATFORM": asked})
    monkeypatch.setattr("tracker.cli.main", lambda: os.environ["QT_QPA_PLATFORM"])
    with pytest.raises(SystemExit, match=f"^{tried}$"):
        runpy.run_path(str(Path(__file__).parents[3] / "packaging" / "shipping" / "launch.py"))
