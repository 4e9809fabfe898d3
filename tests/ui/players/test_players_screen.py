"""The players' window."""

import pytest
import wakepy
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest

from tests.fight import Fight
from tracker.control.views.players import Showing, players_view
from tracker.core.engine.table import Table
from tracker.rules.registry import RULE_SETS
from tracker.ui.players.screen import in_view


def view_of(table):
    return players_view(table, [], Showing())


def open_screen(gm):
    gm.key("P")
    gm.activate()
    return gm.window.players_display


@pytest.mark.parametrize(
    "rules", [rules for rules in RULE_SETS if Fight(rules).controller.rules.turns.has_initiative]
)
def test_nothing_changes_when_the_turn_passes_to_a_hidden_enemy(gm, rules):
    fight = Fight(rules)
    fight.do("add Ann", "add Spy hidden", "add Bob", "start")
    for name, rank in (("Ann", 1), ("Spy", 2), ("Bob", 3)):
        fight.do(f"{name} initiative {rank if fight.controller.rules.turns.low_first else 9 - rank}")
    table = Table(fight.controller.rules, fight.controller.campaign)
    order = tuple(
        slot.but(state="waiting" if i else "acting") for i, slot in enumerate(table.encounter.order)
    )
    table.set(order=order, clock=table.clock.but(slot=order[0].id))
    gm.play(table.result())
    players_display = open_screen(gm)
    pictures = []
    for _ in range(3):
        players_display.refresh()
        pictures.append(players_display.screen.grab().toImage())
        gm.key("Space")
    assert pictures[0] == pictures[1] != pictures[2]


def test_it_asks_the_player_to_roll_and_blanks_with_one_key(gm, qtbot):
    gm.start(sample="cinematic")
    screen = open_screen(gm).screen
    gm.key("X")
    assert screen.view is None
    gm.key("X", "S")
    gm.type("g2")
    qtbot.waitUntil(lambda: screen.view.asked == "Mara: roll to hit (1d10)")


def test_the_screen_is_empty_until_the_gm_clicks_show(gm, qtbot):
    fight = Fight()
    fight.do("add Ogre")
    gm.play(fight.controller.campaign)
    screen = open_screen(gm).screen
    assert not screen.view.people
    gm.click("Show", gm.window.top_bar)
    qtbot.waitUntil(lambda: [seen.name for seen in screen.view.people.values()] == ["Ogre"])
    gm.click("Players", gm.window.top_bar)
    assert not screen.isVisible()


def test_it_stays_open_and_blank_through_a_change_of_theme(gm):
    gm.start(sample="cinematic")
    players_display = open_screen(gm)
    gm.key("X")
    gm.window.restyle()
    gm.settle()
    assert players_display.screen.isVisible() and players_display.screen.view is None
    gm.key("X")
    assert players_display.screen.canvas.isVisible()


def test_it_declines_the_keyboard_and_passes_on_any_keys_that_it_gets(gm):
    gm.start(sample="cinematic")
    screen = open_screen(gm).screen
    assert screen.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    screen.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, False)
    screen.show()
    gm.activate(screen)
    QTest.keyClick(screen, "x")
    assert screen.view is None
    gm.activate()
    gm.key("/")
    field = gm.window.focusWidget()
    QTest.keyClick(screen, "7")
    assert field.text() == "7"


def test_it_hides_while_its_monitor_is_unplugged_and_lets_the_display_sleep(gm, qtbot, qapp, monkeypatch):
    gm.start(sample="cinematic")
    screen, tv = gm.window.players_display.screen, qapp.primaryScreen()
    plugged = [tv]
    monkeypatch.setattr(screen, "_other_monitors", lambda: plugged)
    open_screen(gm)
    assert screen.isFullScreen() and wakepy.current_mode().name == "keep.presenting"
    screen._monitors_changed(plugged.pop())
    assert not screen.isVisible() and not wakepy.global_modes()
    plugged.append(tv)
    screen._monitors_changed(tv)
    qtbot.waitUntil(screen.isVisible)
    assert screen.isFullScreen() and wakepy.current_mode().active
    screen.close()
    screen._follow_monitors()
    assert not screen.isVisible() and not wakepy.global_modes()


def test_a_long_list_shows_every_fighter_before_the_fallen_and_follows_the_turn():
    fight = Fight()
    fight.do("add 24 Ganger", "start", *["next"] * 7)
    view = view_of(fight.table)
    assert in_view(view) == view.turn.order[5:21]
    for who in view.turn.order[10:]:
        fight.table.update(who, out="Fled")
    view = view_of(fight.table)
    assert in_view(view)[:10] == view.turn.order and len(in_view(view)) == 16


@pytest.mark.parametrize(
    ("added", "places"),
    [
        ("", {"12": 2, "13": 2}),  # The order, and either the turn or who is next.
        ("player", {"12": 3, "13": 3}),  # And a card each.
        ("together", {"12": 2, "13": 2}),  # The order, and the turn that they share.
    ],
)
def test_a_long_name_keeps_its_number_wherever_it_is_cut(gm, monkeypatch, added, places):
    fight, name = Fight(), "Corporate security guard of the night shift"
    fight.do("zones 2x1", *(f'add "{name} {number}" {added}' for number in places), "start")
    gm.play(fight.controller.campaign)
    screen, drawn, draw = open_screen(gm).screen, [], QPainter.drawText
    screen.resize(1366, 768)
    screen.present(players_view(gm.table, [], Showing(numbers=True)))
    monkeypatch.setattr(QPainter, "drawText", lambda *given: (drawn.append(given[-1]), draw(*given)))
    screen.grab()
    assert {number: sum(number in text for text in drawn if "Corp" in text) for number in places} == places
