"""The players' window."""

import pytest
from PySide6.QtGui import QGuiApplication

from tests.fight import Fight
from tracker.control.views.players import Showing, players_view
from tracker.core.engine.table import Table
from tracker.rules.registry import RULE_SETS
from tracker.ui.players.screen import in_view

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def view_of(table):
    return players_view(table, [], Showing())


def open_screen(gm):
    gm.key("P")
    gm.activate()
    return gm.window.audience()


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
    audience = open_screen(gm)
    pictures = []
    for _ in range(3):
        audience.refresh()
        pictures.append(audience.screen.grab().toImage())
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


@every_rule_set
def test_the_window_comes_back_when_its_monitor_is_unplugged(gm, rules):
    gm.start(sample=rules)
    screen = open_screen(gm).screen
    screen.move(5000, 3000)
    screen.come_within_reach()
    assert QGuiApplication.primaryScreen().geometry().contains(screen.geometry())


def test_a_long_list_shows_every_fighter_before_the_fallen_and_follows_the_turn():
    fight = Fight()
    fight.do("add 24 Ganger", "start", *["next"] * 7)
    view = view_of(fight.table)
    assert in_view(view) == view.turn.order[5:21]
    for who in view.turn.order[10:]:
        fight.table.update(who, out="Fled")
    view = view_of(fight.table)
    assert in_view(view)[:10] == view.turn.order and len(in_view(view)) == 16
