"""What a typed entry is taken for, and what has two readings."""

from dataclasses import replace

import pytest

from tracker.core.dice.questions import HIT_OR_MISS, Answer, Roll, Rolled
from tracker.core.dice.typed_results import describe, read_roll, read_row
from tracker.core.errors import Refusal
from tracker.core.state.log import Term

STRESS = Roll(None, "stress", "2d6", pool=True)
BASE, AIR = replace(STRESS, dice="5d6", counts=(6,)), replace(STRESS, counts=(1,))
INITIATIVE = Roll(None, "initiative", terms=(Term("REF", 12),))
ATTACK = replace(INITIATIVE, explodes=True, fumbles=True, calls=HIT_OR_MISS)
D66 = Roll(None, "an injury", "2d6", faces_only=True)
DAMAGE = Roll(None, "damage", "2d6+1")
WHERE = Roll(None, "location", names=(("Head", 1), ("Torso", 2), ("Torso", 3), ("Torso", 4), ("Leg", 5)))


@pytest.mark.parametrize(
    ("roll", "typed", "reading"),
    [
        (STRESS, "1/0", "1 six, no ones"),
        (STRESS, "a six and a one", "1 six, 1 one"),
        (STRESS, "two ones", "no sixes, 2 ones"),
        (STRESS, "61", "1 six, 1 one"),
        (STRESS, "0", "no sixes, no ones"),
        (replace(STRESS, dice="1d6"), "6", "1 six, no ones"),
        (BASE, "2", "2 sixes"),
        (BASE, "three successes", "3 sixes"),
        (AIR, "1", "1 one"),
        (INITIATIVE, "7", "die 7, total 19"),
        (INITIATIVE, "21", "total 21, nothing added"),
        (ATTACK, "10 4", "dice 10 4, total 26"),
        (ATTACK, "0", "die 10, and roll again"),
        (ATTACK, "1", "die 1, a fumble"),
        (ATTACK, "12", "dice 10 2, total 24"),
        (ATTACK, "m", "called: miss"),
        (D66, "45", "dice 4 5"),
        (DAMAGE, "9", "sum 9, total 10"),
        (DAMAGE, "13", "total 13, nothing added"),
        (replace(DAMAGE, dice="3d6"), "643", "dice 6 4 3, total 13"),
        (replace(D66, dice="1d6/2"), "4", "die 4, makes 2"),
        (WHERE, "3", "Torso"),
        (WHERE, "torso", "Torso"),
    ],
)
def test_an_entry_is_read_as_it_was_called_out(roll, typed, reading):
    assert describe(roll, read_roll(roll, typed)) == reading


@pytest.mark.parametrize(
    ("roll", "typed", "advice"),
    [
        (STRESS, "1", "1/0 or 0/1"),
        (replace(STRESS, dice="1d6"), "1", "1/0 or 0/1"),
        (replace(BASE, dice="1d6"), "1", "1/0 or 0/1"),
        (DAMAGE, "21", "space between the dice: 2 1"),
        (ATTACK, "17", "10 7 or =17"),
    ],
)
def test_what_has_two_readings_is_refused_with_both(roll, typed, advice):
    with pytest.raises(Refusal, match=advice):
        read_roll(roll, typed)


def test_a_last_number_that_could_be_a_die_or_the_location_is_refused():
    with pytest.raises(Refusal, match=r"4\+3"):
        read_row([WHERE, DAMAGE], "4 3")
    assert read_row([WHERE, DAMAGE], "4+3") == [None, Answer(faces=(4, 3))]
    assert read_row([WHERE, DAMAGE], "4 3 2") == [Answer(faces=(2,)), Answer(faces=(4, 3))]


def test_a_number_that_no_dice_and_no_total_could_make_is_refused():
    with pytest.raises(Refusal, match="cannot show 23"):
        read_roll(INITIATIVE, "23")


def test_dropped_dice_are_logged_in_words():
    assert Rolled(Roll(None, "it", "3d6kl2"), (6, 2, 1), 3).terms == (("lowest 2 of 3d6 (6 2 1)", 3),)
