"""Moves, contested squares, jumps, and the advance after a blow."""

import pytest


def test_nobody_moves_until_the_last_side_has_given_its_orders(deck):
    deck.do("Ada move C2", "next", "Cy move B6")
    assert (deck.at("Ada", "Cy"), deck.actor) == ("B2 B5", "Cy, Dee")
    deck.do("next")
    assert (deck.at("Ada", "Cy"), deck.actor, deck["Ada"].order) == ("C2 B6", "Ada, Bo", None)


def test_a_diagonal_or_longer_move_warns_and_goes_if_allowed(deck):
    assert "one square" in deck.warnings("Ada move C3")
    deck.turn("Ada move C3")
    assert deck.at("Ada") == "C3"


def test_the_stronger_takes_a_contested_square_and_the_loser_blocks_a_follower(deck):
    deck.put(Cy="B4")
    deck.turn("Ada move B3", "Bo move B2", "Cy move B3")
    assert deck.at("Ada", "Bo", "Cy") == "B2 A2 B3"


def test_equals_roll_for_a_square_until_one_is_higher(deck):
    deck.put(Cy="B4", Bo="A3")
    deck.edit("Cy", strength=3)
    deck.turn("Ada move B3", "Bo move B3", "Cy move B3", dice="4 4 5 2")
    assert deck.at("Ada", "Bo", "Cy") == "B3 A3 B4"


@pytest.mark.parametrize(
    ("orders", "ends"),
    [
        (["Bo move B2"], "B2 A2"),
        (["Bo move B2", "Ada move A2"], "B2 A2"),
        (["Bo move B2", "Ada move C2"], "C2 B2"),
    ],
)
def test_a_square_can_be_entered_only_if_its_occupant_leaves_another_way(deck, orders, ends):
    deck.turn(*orders)
    assert deck.at("Ada", "Bo") == ends


def test_four_can_turn_in_a_ring(deck):
    deck.put(Cy="B3", Dee="A3")
    deck.turn("Ada move B3", "Cy move A3", "Dee move A2", "Bo move B2")
    assert deck.at("Ada", "Cy", "Dee", "Bo") == "B3 A3 A2 B2"


def test_a_corpse_does_not_block(deck):
    deck.turn("Ada takes 4", "Bo move B2")
    assert deck.at("Bo") == "B2"


def test_a_jumper_lands_before_a_stronger_walker_and_strength_parts_two_jumpers(deck):
    deck.give("Ada", "Jump armour")
    deck.turn("Ada move B4", "Cy move B4")
    assert deck.at("Ada", "Cy") == "B4 B5"
    deck.give("Cy", "Jump armour")
    deck.turn("Ada jump B6", "Cy jump B6")
    assert deck.at("Ada", "Cy") == "B4 B6"


def test_what_a_jump_may_not_do(deck):
    deck.give("Ada", "Jump armour")
    deck.do("obstacle C2 medium", "obstacle D2 low")
    assert not deck.warnings("Ada jump E2")
    assert "at most 3" in deck.warnings("Ada jump F2")
    assert "someone stands there" in deck.warnings("Ada jump B5")
    assert "straight" in deck.warnings("Ada jump C3")
    assert "no jump armour" in deck.warnings("Bo jump A4")
    deck.do("obstacle B3 high")
    assert "cannot be jumped" in deck.warnings("Ada jump B4")


def test_the_mortally_wounded_can_only_move_one_square(deck):
    deck.give("Ada", "Jump armour", "Pistol")
    deck.do("Ada takes 3")
    assert all("mortally" in deck.warnings(line) for line in ("Ada shoot Cy", "Ada jump B4", "Ada strike B3"))
    assert not deck.warnings("Ada move B3")


def test_a_blow_at_an_empty_square_advances_the_stronger_attacker(deck):
    deck.put(Cy="B4")
    deck.turn("Ada strike B3", "Cy strike B3")
    assert deck.at("Ada", "Cy") == "B2 B3"


def test_a_blow_at_a_square_that_someone_left_does_not_advance(deck):
    deck.put(Cy="B3")
    deck.turn("Ada strike B3", "Cy move B4", dice="1")
    assert deck.at("Ada", "Cy") == "B2 B4"


def test_a_wall_between_two_squares_parts_them(deck):
    table = type(deck.table)(deck.controller.rules, deck.controller.campaign)
    table.update_board(walls=[{"a": (2, 1), "b": (2, 2)}])
    deck.controller.change("a wall", table.result())
    assert all("wall stands" in deck.warnings(line) for line in ("Ada move C2", "Ada strike C2"))
    assert not deck.warnings("Ada move B3")
