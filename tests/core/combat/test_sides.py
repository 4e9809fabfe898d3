"""When a side is down, and what follows for tactics, the forecast and looting."""

import pytest

from tests.fight import Fight
from tracker.control.forecast import fights
from tracker.control.play.suggestion import suggest
from tracker.control.views import aftermath
from tracker.core.combat import conditions, gear, sides
from tracker.core.engine.table import Table


def duel(rules="cinematic"):
    fight = Fight(rules)
    fight.do("add Hero player side=Crew", "add Hood side=Gang")
    first, last = (1, 9) if fight.controller.rules.turns.low_first else (30, 1)
    fight.do(f"Hero initiative {first}", f"Hood initiative {last}", "start")
    return fight


@pytest.mark.parametrize(
    ("rules", "state"),
    [
        ("cinematic", "Stunned"),
        ("cinematic", "Shocked"),
        ("zones", "Stunned"),
        ("zones", "Freeze"),
        ("tactical", "Surprised"),
    ],
)
def test_a_state_that_passes_does_not_decide_the_fight(rules, state):
    fight = duel(rules)
    fight.do(f"Hood is {state}")
    assert sides.verdict(fight.table) == "" and sides.contested(fight.table)
    assert not gear.lootable(fight.table) and not aftermath.spoils(fight.table)


@pytest.mark.parametrize(("wounds", "verdict"), [(12, ""), (13, "Gang down, Crew left standing")])
def test_the_stunned_are_down_only_at_mortal_where_they_lie_in_a_coma(wounds, verdict):
    fight = duel()
    fight.edit("Hood", wounds=wounds, conditions=[{"name": "Stunned"}])
    assert sides.verdict(fight.table) == verdict
    assert bool(gear.lootable(fight.table)) == bool(verdict)


@pytest.mark.parametrize("rules", ["cinematic", "tactical", "gunfight"])
@pytest.mark.parametrize(("turns", "decided"), [(2, False), (20, True)])
def test_sleepers_are_down_unless_they_are_about_to_wake(rules, turns, decided):
    fight = duel(rules)
    table, hood = Table(fight.controller.rules, fight.controller.campaign), fight["Hood"].id
    conditions.apply(table, hood, "Asleep", until=conditions.for_turns(table, hood, turns))
    assert sides.standing(table).decided == decided


def test_tactics_turn_on_the_stunned_only_when_no_other_foe_is_left():
    fight = duel()
    fight.do("add Thug side=Gang", "Thug initiative 0", "Hood is Stunned", "Hero dice app")
    assert "Hero fires" in (report := fight.do("play")) and "at Thug" in report and "at Hood" not in report
    fight = duel()
    fight.do("Hero is Stunned", "next")
    assert suggest(fight.controller.rules, fight.controller.campaign).headline == "Hood: shoot Hero"


def test_a_stunned_side_can_still_win_a_forecast():
    fight = duel()
    fight.edit("Hero", conditions=[{"name": "Stunned"}])
    rules = fight.controller.rules
    start = fights.starting_point(rules, fight.controller.campaign)
    assert "Crew" in {fights.play(rules, start, 1, number)[0].winner for number in range(30)}
