"""Secrets never reach the players."""

from collections import deque
from random import Random

import pytest
from PySide6.QtGui import QGuiApplication

from tests import chance
from tests.fight import Fight
from tracker.control.play.controller import Controller
from tracker.control.views.players import Showing, players_view
from tracker.core.engine.fields import fields_of
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS
from tracker.ui.players.screen import in_view

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def view_of(table):
    return players_view(table, [], Showing())


def with_a_secret_changed(table, random):
    """Notes, an opponent's numbers, cover's strength, or anything about someone hidden."""
    table = Table(table.rules, table.campaign)
    table.set(notes="The butler did it", seed=random.getrandbits(30))
    table.update_board(covers={k: c.but(protection=c.protection + 1) for k, c in table.board.covers.items()})
    for c in (c for c in table.everyone() if not c.player):
        table.update(c.id, notes=f"Secret {random.random()}", dice="real", last_attack=None)
        if c.hidden:
            changed = table.rules.sheets.recovered(table.get(c.id), "heal")
            table.put(changed.but(name=f"Spy {c.id}", side="Spies", at=None, conditions=[{"name": "Poised"}]))
        for name, spec in fields_of(type(c)).items():
            value = getattr(c, name)
            if spec.kind == "whole" and spec.title and value is not None and value < (spec.highest or 99):
                before = table.rules.presenter.row(table, c.id).health, table.out(c.id), table.get(c.id)
                table.update(c.id, **{name: value + 1})
                if (table.rules.presenter.row(table, c.id).health, table.out(c.id)) != before[:2]:
                    table.put(before[2])
        table.put(table.rules.sheets.recovered(table.get(c.id), "resupply"))
    return table


@every_rule_set
@pytest.mark.parametrize("seed", range(3))
def test_changing_a_secret_leaves_the_view_unchanged(rules, seed):
    random, fight = Random(seed), Fight(rules, sample=True)
    fight.edit(random.choice([c for c in fight.table.fighting() if not c.player]).name, hidden=True)
    controller, kinds = Controller(fight.controller.campaign), chance.formed_actions(rules)
    for _ in range(40):
        draft = chance.make_up(controller.table, random.choice(kinds), random)
        try:
            if action := draft and draft.form(controller.table).action:
                controller.submit(action, deque())
        except Refusal:
            continue
        view = view_of(controller.table)
        assert view_of(with_a_secret_changed(controller.table, random)) == view
        assert not [c.name for c in controller.table.everyone() if c.hidden and f"'{c.id}'" in repr(view)]


def test_a_concealed_zone_stays_off_the_screen_until_a_player_enters():
    fight = Fight()
    fight.do("add Hero player", "add Guard", "zones 2x1", "zone B1 name=Vault concealed=yes")
    fight.do("Hero place A1", "Guard place Vault", "fire Vault 1", "gas Vault smoke")
    assert not any(word in repr(view_of(fight.table)) for word in ("Vault", "Guard", "Fire(", "Cloud("))
    fight.do("Hero place Vault")
    assert all(word in repr(view_of(fight.table)) for word in ("Vault", "Guard", "Fire(", "Cloud("))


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
