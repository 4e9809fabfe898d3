"""Every rule set plays without the mouse, and fits a small screen and a dense one."""

import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QImage

from tests.fight import Fight
from tracker.core.actions.combatants import Enlist, blank_copy
from tracker.rules.registry import RULE_SETS

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def answer_everything(gm):
    gm.lift_curtain()
    while prompt := gm.prompt:
        gm.key(*["Return"] * len(getattr(prompt, "fields", [None])))
        assert gm.prompt is not prompt, prompt.title.text()
        gm.lift_curtain()


def duel(gm, rules):
    """Two armed people from the sample, alone and near each other, set up by typed commands."""
    fight = Fight(rules)
    sample = Fight(rules, sample=True).table
    model = next(c for c in sample.fighting() if sample.acting(c.id))
    sheet = blank_copy(sample, model)
    for name, player in (("Hero", True), ("Villain", False)):
        fight.submit(
            Enlist(sheets=(sheet | {"name": name, "player": player, "side": f"{name}'s side", "group": ""},))
        )
    gm.play(fight.controller.campaign)
    for line in (
        "zones 2x1" if "zones" in gm.table.rules.actions else "grid 8x8",
        "hero place A1",
        "villain place B1",
    ):
        gm.key("/")
        gm.type(line)


@every_rule_set
def test_a_round_is_played_from_the_keyboard_alone(gm, rules):
    duel(gm, rules)
    gm.key("Space")
    answer_everything(gm)
    attackers = set()
    for _ in range(2 * gm.table.rules.turns.turns_per_round):
        if len(gm.table.fighting()) < 2:
            break
        actor = gm.table.get(gm.session.actor)
        gm.key("S")
        gm.type("v" if actor.name == "Hero" else "h")
        answer_everything(gm)
        assert gm.table.get(actor.id).last_attack, gm.notice
        attackers.add(actor.name)
        gm.key("Space")
        answer_everything(gm)
    assert (attackers, gm.table.clock.round) == ({"Hero", "Villain"}, 2) or len(gm.table.fighting()) < 2


@every_rule_set
def test_the_odds_appear_before_an_attack(gm, qtbot, rules):
    duel(gm, rules)
    gm.key("Space")
    answer_everything(gm)
    gm.key("S", "V" if gm.session.actor == gm["Hero"].id else "H")
    qtbot.waitUntil(lambda: "hit ≈" in (gm.space.bar.odds.shown or ""))
    assert gm.space.bar.odds.odds.estimate().hit > 0


@every_rule_set
def test_at_200_per_cent_it_is_the_same_layout_at_twice_the_detail(rules, tmp_path):
    out = tmp_path / "dense.png"
    command = [sys.executable, "-m", "tracker", "--sample", rules, "--screenshot", out]
    subprocess.run(command, env=os.environ | {"QT_SCALE_FACTOR": "2"}, check=True, capture_output=True)
    assert QImage(str(out)).size().toTuple() == (2 * 1366, 2 * 768)
