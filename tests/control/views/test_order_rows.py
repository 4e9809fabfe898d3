"""A kept row is always the row that would be worked out afresh."""

import contextlib
from collections import deque
from random import Random

import pytest

from tests import chance
from tests.fight import Fight
from tracker.control.play.controller import Controller
from tracker.control.views.order_rows import RowCache
from tracker.core.errors import Refusal
from tracker.rules.registry import RULE_SETS


def shown(rows, table):
    rows.follow(table)
    return {c.name: rows.of(table, c.id) for c in table.everyone()}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_kept_rows_match_fresh_ones_through_random_play_and_undo(rules):
    random, kinds, played = Random(rules), chance.formed_actions(rules), 0
    for campaign in chance.starting_points(rules):
        controller, kept = Controller(campaign), RowCache()
        for _ in range(120):
            draft = chance.make_up(controller.table, random.choice(kinds), random)
            if action := draft and draft.form(controller.table).action:
                with contextlib.suppress(Refusal):
                    controller.submit(action, deque())
                    played += 1
                assert shown(kept, controller.table) == shown(RowCache(), controller.table), action
        while controller.history.done:
            controller.undo()
            assert shown(kept, controller.table) == shown(RowCache(), controller.table)
    assert played > 20


def test_a_grip_and_its_victims_name_reach_the_grapplers_row():
    fight, rows = Fight(), RowCache()
    fight.do("add 2 Ganger")
    table, holder, held = fight.controller.table, fight["Ganger 1"].id, fight["Ganger 2"].id
    assert shown(rows, table)["Ganger 1"].chips == ()
    table.update(held, conditions=[{"name": "Grappled", "source": holder}])
    assert [chip.text for chip in shown(rows, table)["Ganger 1"].chips] == ["Grappling Ganger 2"]
    table.update(held, name="Vex")
    assert [chip.text for chip in shown(rows, table)["Ganger 1"].chips] == ["Grappling Vex"]
    before = shown(rows, table)["Ganger 1"]
    table.update(held, wounds=3)
    assert shown(rows, table)["Ganger 1"] is before
