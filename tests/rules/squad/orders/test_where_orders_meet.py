"""Advances among the other orders, rules that were passed, and what the log and the row say."""

import pytest

from tracker.core.combat import overview
from tracker.core.state.board import Wall


@pytest.mark.parametrize(("die", "wounds"), [("2", 0), ("3", 1)])
def test_an_advance_comes_before_the_tests_and_counts_as_a_move_of_one(deck, die, wounds):
    """DEX 6 beats Ada's 4 on any die, so only the die against a moving target decides."""
    deck.put(Cy="C5")
    deck.edit("Cy", dexterity=6)
    deck.turn("Ada strike C2", "next", "Cy shoot C2", dice=die)
    assert (deck.at("Ada"), deck["Ada"].wounds) == ("C2", wounds)


def test_a_shot_at_the_square_that_an_advance_left_meets_a_moving_target(deck):
    deck.edit("Cy", dexterity=6)
    deck.turn("Ada strike C2", "next", "Cy shoot B2", dice="2")
    assert deck["Ada"].wounds == 0


def test_friends_follow_an_advance_in_a_chain(deck):
    deck.put(Dee="A3")
    deck.turn("Ada strike C2", "Bo move B2", "next", "Dee move A2")
    assert deck.at("Ada", "Bo", "Dee") == "C2 B2 A2"


def test_nobody_follows_one_who_lost_the_contest_to_advance(deck):
    deck.put(Cy="D2")
    deck.turn("Ada strike C2", "Bo move B2", "next", "Cy strike C2")
    assert deck.at("Ada", "Bo", "Cy") == "B2 A2 C2"
    assert "Ada cannot get to C2: gives way to Cy" in deck.log


@pytest.mark.parametrize(
    ("orders", "rule"),
    [
        (["Bo pick up Knife"], "J10 is not next to A2"),
        (["Ada exchange B5"], "B5 is not next to B2"),
        (["Ada move B5"], "B5 is not next to B2"),
        (["Bo heal J1"], "J1 is not next to A2"),
    ],
    ids=["a pick-up", "an unanswered exchange", "a blocked move", "healing nobody"],
)
def test_every_rule_that_was_passed_is_logged_whatever_came_of_the_order(deck, orders, rule):
    deck.do("Dee drop Knife")
    deck.turn(*orders)
    steps = [step for entry in deck.table.encounter.log for step in entry.steps]
    assert [step.label for step in steps if rule in step.text] == ["Allowed"]


def test_a_shot_through_the_wall_beside_an_open_door_warns(deck):
    walls = (Wall(a=(0, 3), b=(2, 3)), Wall(a=(2, 3), b=(3, 3), door=True, open=True))
    encounter = deck.table.encounter
    walled = encounter.but(board=encounter.board.but(walls=walls))
    deck.controller.change("walls", deck.controller.campaign.with_encounter(walled))
    assert "cannot see B5" in deck.warnings("Ada shoot B5")
    deck.put(Ada="C2")
    assert deck.warnings("Ada shoot C5") == ""


def test_each_headline_has_one_subject_and_names_the_weapon(deck):
    deck.turn("Ada shoot Cy", "next", "Cy shoot Ada", dice="3 3")
    encounter = deck.table.encounter
    assert [encounter.named(entry.summary) for entry in encounter.log[-5:]] == [
        "Ada fires the Rifle at Cy (B5): hit, 1 wound",
        "Cy fires the Rifle at Ada (B2): hit, 1 wound",
        "Cy takes 1 wound: now lightly wounded",
        "Ada takes 1 wound: now lightly wounded",
        "Turn 1 is resolved",
    ]


def test_the_working_shows_where_wounds_and_piercing_stop(deck):
    deck.edit("Ada", items=[{"name": "Lance", "use": "ranged weapon", "pierce": 3, "wounds": 2}])
    deck.edit("Cy", wounds=3, items=[{"name": "Vest", "use": "armour", "against_shots": 1}])
    deck.turn("Ada shoot Cy", dice="1")
    assert "DEX 2 + armour 1 − piercing (3, but no more than the armour) 1" in deck.log
    assert "wounds 3 → 4, which is as far as they go" in deck.log


def test_wounds_come_first_on_the_row_and_the_gassed_are_said_to_be_unable(deck):
    deck.do("Ada takes 2", "Bo is Gassed")
    assert overview.row(deck.table, deck["Ada"].id).chips[0].text == "−2"
    assert "gas" in deck.controller.rules.turns.cannot_act(deck.table, deck["Bo"].id)
