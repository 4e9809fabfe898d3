"""Melee, shooting, sight and obstacles."""

import icepool
import pytest

from tests.rules.squad.deck import Deck
from tracker.control.commands import parser
from tracker.control.play.odds import Odds
from tracker.core.errors import Refusal


@pytest.mark.parametrize(("die", "wounds"), [(1, 0), (2, 1)])
def test_armed_strength_3_must_beat_strength_4_and_not_just_equal_it(deck, die, wounds):
    deck.put(Dee="B3")
    deck.give("Ada", "Knife")
    deck.turn("Ada strike Dee", dice=str(die))
    assert deck["Dee"].wounds == wounds


@pytest.mark.parametrize(("die", "rounds_up", "wounds"), [(2, False, 0), (3, False, 1), (2, True, 1)])
def test_unarmed_strength_5_counts_half_against_strength_4(die, rounds_up, wounds):
    deck = Deck(half_rounds_up=rounds_up)
    deck.put(Dee="B6")
    deck.turn("Cy strike Dee", dice=str(die))
    assert deck["Dee"].wounds == wounds


@pytest.mark.parametrize("aim", ["B5", "B4"])
@pytest.mark.parametrize(("die", "wounds"), [(2, 0), (3, 1)])
def test_one_who_moves_a_square_is_hit_only_on_3_or_more_leaving_or_arriving(deck, aim, die, wounds):
    deck.edit("Ada", dexterity=6)
    deck.edit("Cy", dexterity=1)
    deck.turn(f"Ada shoot {aim}", "Cy move B4", dice=str(die))
    assert (deck["Cy"].wounds, deck.at("Cy")) == (wounds, "B4")


@pytest.mark.parametrize(("die", "wounds"), [(4, 0), (5, 1)])
def test_a_jumper_passing_over_three_squares_is_struck_only_on_5_or_more(deck, die, wounds):
    deck.put(Cy="A3")
    deck.give("Cy", "Jump armour")
    deck.edit("Ada", strength=12)
    deck.turn("Ada strike B3", "Cy jump D3", dice=str(die))
    assert (deck["Cy"].wounds, deck.at("Ada", "Cy")) == (wounds, "B2 D3")


def test_one_who_is_blocked_has_not_moved(deck):
    deck.put(Dee="B6")
    deck.turn("Ada shoot Cy", "Cy move B6", dice="1")
    assert deck["Cy"].wounds == 1


def test_whoever_ends_on_the_square_is_the_target_even_a_friend(deck):
    deck.put(Bo="A5")
    deck.turn("Ada shoot B5", "Bo move B5", "Cy move C5", dice="6")
    assert (deck["Bo"].wounds, deck["Cy"].wounds) == (1, 0)


def test_two_who_kill_each_other_both_act(deck):
    deck.do("Ada takes 2", "Cy takes 2")
    deck.give("Ada", "Flamethrower")
    deck.give("Cy", "Shotgun")
    deck.put(Cy="B4")
    deck.turn("Ada shoot Cy", "Cy shoot Ada", dice="1 5")
    assert [deck.table.out(deck[name].id) for name in ("Ada", "Cy")] == ["Dead", "Dead"]


@pytest.mark.parametrize(("wounds", "least"), [(0, 3), (1, 4), (2, 5)])
def test_wounds_take_1_and_then_2_off_a_test_but_not_off_the_defence(deck, wounds, least):
    deck.edit("Cy", wounds=wounds)
    deck.edit("Ada", wounds=1)
    deck.turn("Cy shoot Ada", dice=str(least - 1))
    assert deck["Ada"].wounds == 1
    deck.turn("Cy shoot Ada", dice=str(least))
    assert deck["Ada"].wounds == 2


@pytest.mark.parametrize(("weapon", "least"), [("Rifle", 3), ("Rail gun", 1)])
def test_armour_adds_to_the_number_to_beat_unless_pierced(deck, weapon, least):
    deck.give("Ada", weapon)
    deck.give("Cy", "Heavy plate", "Flak vest")
    deck.edit("Cy", dexterity=4)
    for die in range(1, 4):
        deck.turn("Ada shoot Cy", dice=str(die))
    assert deck["Cy"].wounds == 4 - least


def test_a_modifier_given_with_the_order_counts_when_it_is_resolved(deck):
    deck.turn("Ada shoot Cy mod=-3", dice="1")
    assert "DEX 4 − Modifier 3 + d6 1 = 2: is not over DEX 2" in deck.log


def test_range_is_counted_from_side_to_side(deck):
    assert not deck.warnings("Ada shoot D5")
    assert "6 squares away" in deck.warnings("Ada shoot E5")
    assert "not next to" in deck.warnings("Ada strike C3")


def test_what_the_gm_allows_is_played_and_logged_only_once_resolved(deck):
    deck.do("Ada shoot Dee")
    assert "squares away" not in deck.log
    deck.turn(dice="6")
    assert deck["Dee"].wounds == 1
    assert "Allowed: J10 is 16 squares away" in deck.log


def test_an_order_that_the_board_no_longer_allows_comes_to_nothing(deck):
    deck.turn("Ada shoot Cy", "obstacle B3 high")
    assert "Ada cannot see B5" in deck.log


@pytest.mark.parametrize(("height", "seen"), [("high", False), ("medium", False), ("low", True)])
def test_only_low_obstacles_can_be_shot_over_and_sight_is_mutual(deck, height, seen):
    deck.do(f"obstacle B4 {height}")
    assert ["cannot see" not in deck.warnings(line) for line in ("Ada shoot Cy", "Cy shoot Ada")] == [
        seen
    ] * 2


def test_from_an_obstacles_side_the_square_past_its_corner_is_seen_but_not_the_next(deck):
    deck.do("obstacle B3 high")
    assert not deck.warnings("Ada shoot C3")
    assert "cannot see" in deck.warnings("Ada shoot C4")


@pytest.mark.parametrize(
    ("hide", "wounds", "hidden"),
    [("mortally wounded", 2, False), ("mortally wounded", 3, True), ("badly wounded too", 2, True)],
)
def test_a_low_obstacle_hides_the_wounded_who_crawl_behind_it(hide, wounds, hidden):
    deck = Deck(low_obstacles_hide=hide)
    deck.do("obstacle B4 low", "Cy place C5", f"Cy takes {wounds}")
    deck.turn("Ada shoot B5", "Cy move B5", dice="" if hidden else "6")
    assert deck["Cy"].wounds == wounds + (not hidden)


@pytest.mark.parametrize(("height", "attacks"), [("high", 6), ("medium", 4), ("low", 2)])
def test_only_a_heavy_weapon_wears_an_obstacle_down_a_point_at_a_time(deck, height, attacks):
    deck.do(f"obstacle B4 {height}")
    deck.give("Cy", "Powered hammer")
    for _ in range(attacks):
        assert deck.table.space.obstacle("B4")
        deck.turn("Ada shoot B4", "Cy strike B4")
    assert not deck.table.space.obstacle("B4")
    assert deck.at("Cy") == "B5"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bo shoot Cy", "no ranged weapon"),
        ("Ada shoot B2", "own square"),
        ("Ada move 12,3", "off the board"),
        ("Ada move K11", "ends at J10"),
        ("Ada move C2", "obstacle fills C2"),
        ("Bo heal Ada", "no wounds"),
        ("Bo heal Dee", "dead cannot be healed"),
        ("Dee wait", "out of the fight"),
        ("Ada hack", "no terminal"),
    ],
)
def test_an_impossible_order_says_why_and_changes_nothing(deck, line, why):
    deck.do("obstacle C2 low", "Dee takes 4")
    before = deck.controller.campaign
    with pytest.raises(Refusal, match=why):
        deck.do(line)
    assert deck.controller.campaign is before


def test_a_shot_matches_exact_odds_and_they_do_not_tell_that_the_target_will_move(deck):
    deck.edit("Cy", wounds=1)
    deck.edit("Ada", wounds=3)
    deck.do("Ada move C2", "next")
    exact = float((icepool.d6 + 2 - 1 > 4).probability(True))
    odds = Odds(deck.controller.rules, deck.controller.campaign, parser.parse(deck.table, "Cy shoot Ada"))
    odds.work(60)
    assert (odds.estimate().hit, odds.estimate().out) == pytest.approx((exact, exact), abs=0.02)


def test_every_face_against_a_jumper_matches_exact_odds():
    exact = icepool.d6.map(lambda die: die + 4 > 5 and die > 1 + 2).probability(True)
    hits = 0
    for die in range(1, 7):
        deck = Deck()
        deck.give("Cy", "Jump armour")
        deck.edit("Cy", dexterity=5)
        deck.turn("Ada shoot Cy", "Cy jump D5", dice=str(die))
        hits += deck["Cy"].wounds
    assert hits == exact * 6
