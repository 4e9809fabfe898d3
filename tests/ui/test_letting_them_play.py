"""The suggested turn and the forecast, in the window."""

import multiprocessing
from random import Random

from tests import chance
from tests.core.tactics.duels import mirror
from tests.fight import Fight
from tracker.control.forecast import running


def test_the_bar_suggests_an_opponents_turn_with_its_odds_and_one_key_plays_it(gm, qtbot):
    fight = Fight()
    fight.do(
        "add Hero player", "add Hood", "Hood initiative 30", "Hero initiative 1", "Hero dice app", "start"
    )
    gm.play(fight.controller.campaign)
    strip = gm.space.bar.next_step
    qtbot.waitUntil(lambda: "hit ≈" in strip.reason.text())
    assert strip.words.text() == "Hood: shoot Hero"
    gm.choose(strip.stance.menu(), "Hold")
    assert gm["Hood"].stance == "hold"
    gm.key("Y")
    assert gm.session.actor == gm["Hero"].id and not strip.isVisible()
    before = gm.table.campaign
    gm.key("Y")
    assert gm.table.campaign is before and "no opponent's turn" in gm.notice


def test_a_turn_of_ten_with_four_players_on_real_dice_takes_at_most_30_inputs(gm):
    fight, random = Fight(), Random(1)
    for name in ("Ada", "Bo", "Cy", "Di"):
        fight.do(f"add {name} player", f"{name} gets Heavy jacket")
    fight.do("add 6 Patrol officer", "zones 3x2", "place everyone")
    gm.play(fight.controller.campaign)
    gm.inputs = 0

    def answer():
        while (prompt := gm.prompt) and gm.table.clock.tick == 1:
            rows = prompt.asked.rows if hasattr(prompt, "asked") else []
            said = (sorted(row.questions.values(), key=lambda q: bool(q.names)) for row in rows)
            gm.type(", ".join(" ".join(chance.call_out(q, random) for q in row) for row in said))
            assert gm.prompt is not prompt, gm.notice

    gm.key("Space")
    answer()
    while gm.table.clock.tick == 1 and gm.inputs < 60:
        actor = gm.table.get(gm.session.actor)
        if not actor.player or gm.table.rules.presenter.row(gm.table, actor.id).spent:
            gm.key("Shift+Y")
        else:
            gm.key("S")
            gm.type(next(c.name for c in gm.table.fighting() if not c.player))
        if gm.table.clock.tick == 1:
            answer()
    assert sum("shoots" in e.headline or "fires" in e.headline for e in gm.table.encounter.log) >= 8
    assert gm.inputs <= 30


def test_the_forecast_settles_touches_nothing_and_leaves_no_worker(gm, qtbot, monkeypatch):
    for name in ("FIGHTS", "FIGHTS_FOR_EACH_COUNT", "_FIRST_FIGHTS"):
        monkeypatch.setattr(running, name, 20)
    gm.play(mirror("tactical", 2).controller.campaign)
    before = gm.table.campaign
    gm.key("Ctrl+F")
    dialog = gm.dialog
    qtbot.waitUntil(lambda: not dialog.stop.isVisible(), timeout=60_000)
    assert dialog.headline.text().startswith("Blue wins about") and "20 fights" in dialog.detail.text()
    chances = [int(tile[0][:-1]) for tile in dialog.counts.shown]
    assert len(chances) == 5 and chances[0] > chances[-1]
    gm.click("Read a bad one", dialog)
    assert "shoots at" in gm.dialog.text.toPlainText()
    assert gm.table.campaign is before
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=10_000)


def test_closing_the_forecast_stops_it(gm, qtbot):
    gm.start(sample="cinematic")
    gm.key("Ctrl+F")
    gm.click("Close", gm.dialog)
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=20_000)


def test_undo_names_the_turn_that_was_played_and_each_refusal_says_how_to_go_on(gm):
    fight = Fight()
    fight.do("add Hero player", "add Hood", "Hood initiative 30", "Hero initiative 1", "Hero dice app")
    fight.do("Hood stance hold", "start")
    fight.edit("Hood", weapons=[fight["Hood"].weapons[0].but(loaded=0)])
    gm.play(fight.controller.campaign)
    gm.key("Y", "Y")
    assert gm.notice == "There is no opponent's turn to play. Next ends this one; type “play” to play it."
    assert gm.session.controller.undo_label == "Hood's turn"
    fight.do("Hood is Unconscious")
    gm.play(fight.controller.campaign)
    gm.key("Y")
    assert gm.notice.endswith("left standing. Next goes on, if someone may yet recover.")
