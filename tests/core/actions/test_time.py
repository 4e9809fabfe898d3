"""Healing with time. The figures are those of each rule set's table, Healing with time."""

import pytest

from tests.fight import Fight
from tracker.control.campaign import cast, encounters
from tracker.core.combat import rest


def hurt(wounds=10, **sheet):
    fight = Fight()
    fight.add("Mara", player=True, side="Crew", wounds=wounds, **sheet)
    return fight


@pytest.mark.parametrize(
    ("care", "left"),
    [
        ("none", 10),
        ("first aid", 8),
        ("medic", 6),
        ("medic drugs", 2),
        ("first aid drugs clinic", 0),
        ("none drugs", 10),
    ],
)
def test_four_days_heal_by_the_care_given(care, left):
    fight = hurt()
    fight.do(f"Mara care {care}", "wait 4 days")
    assert fight["Mara"].wounds == left


def test_nobody_heals_in_cinematic_until_they_are_given_care():
    fight = hurt()
    before = fight["Mara"]
    fight.do("wait 2 months")
    assert fight["Mara"] == before


def test_half_days_add_up_and_the_log_says_when_they_are_fit():
    fight = hurt()
    assert "fit in 19 days" in fight.do("Mara care first aid", "wait 1 day")
    fight.do("wait 12 hours", "wait 12 hours")
    assert fight["Mara"].wounds == 9


def test_location_wounds_and_stabilised_follow_the_total():
    fight = hurt(14, damage_at={"torso": 9, "left arm": 5})
    fight.do("Mara is Stabilised", "Mara care medic", "wait 1 day")
    assert fight["Mara"].has("Stabilised")  # 13 is still Mortal.
    fight.do("wait 5 days")
    assert (fight["Mara"].damage_at, fight["Mara"].conditions) == ({"torso": 4, "left arm": 4}, ())
    fight.do("Mara heals 6")
    assert sum(fight["Mara"].damage_at.values()) == 2


@pytest.mark.parametrize(("die", "left"), [("2", 10), ("4", 8)])
def test_the_medic_rolls_tech_and_skill_against_the_wounds(die, left):
    fight = hurt()
    fight.add("Doc", stats={"TECH": 4}, skills={"Medical Tech": 2})
    fight.do("Mara care medic by=Doc", "wait 2 days", dice=die)
    assert fight["Mara"].wounds == left


def test_the_cast_who_are_elsewhere_heal_too_and_get_their_luck_back():
    fight = hurt(luck_spent=3)
    mara = fight["Mara"].id
    fight.do("Mara care medic")
    encounters.finish(fight.controller)
    fight.do("Mara remove", "wait 3 days", "new evening")
    cast.bring(fight.controller, [mara])
    assert (fight["Mara"].wounds, fight["Mara"].luck_spent) == (7, 0)


@pytest.mark.parametrize(
    ("rules", "harm", "wait", "after", "outlook"),
    [
        ("zones", {"damage": 3, "stress": 5}, "20 minutes", {"damage": 1, "stress": 3}, "fit in 30 minutes"),
        ("tactical", {"wounds": 5, "stress": 7}, "2 days", {"wounds": 3, "stress": 1}, "fit in 3 days"),
        ("gunfight", {"damage": 16}, "3 days", {"damage": 7}, "fit in 3 days"),
        ("squad", {"wounds": 2}, "3 days", {"wounds": 1}, "fit in 1 day"),
    ],
)
def test_the_other_rule_sets_rest_by_their_own_figures(rules, harm, wait, after, outlook):
    fight = Fight(rules)
    fight.add("Ada", player=True, **harm)
    fight.do(f"wait {wait}")
    assert {name: getattr(fight["Ada"], name) for name in after} == after
    assert rest.outlook(fight.table, fight["Ada"]) == outlook


def test_an_injury_in_zones_takes_three_days_for_each_die():
    fight = Fight("zones")
    fight.add("Ada", injuries=[{"name": "Torn calf", "affects": "Agility", "dice": 2}])
    fight.do("wait 5 days")
    assert fight["Ada"].injuries
    fight.do("wait 1 day")
    assert not fight["Ada"].injuries


def test_the_dying_and_the_dead_do_not_heal():
    fight = Fight("zones")
    fight.add("Ada", damage=3)
    fight.add("Bo", damage=3)
    assert "will not heal while dying" in fight.do("Ada is Dying", "Bo is Dead", "wait 1 day")
    assert (fight["Ada"].damage, fight["Bo"].damage) == (3, 3)


def test_wait_alone_is_still_an_order_in_squad():
    fight = Fight("squad", sample=True)
    fight.do("wait")
    assert fight.controller.last_run.call.verb == "wait"
