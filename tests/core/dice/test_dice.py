import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.core.dice import expression
from tracker.core.dice.questions import HIT_OR_MISS, Answer, Roll
from tracker.core.dice.typed_results import read_roll, read_row
from tracker.core.errors import Refusal

ATTACK = Roll(None, "to hit", calls=HIT_OR_MISS, explodes=True, fumbles=True)
DAMAGE = Roll(None, "damage", "3d6")
LOCATION = Roll(None, "location", names=(("head", 1), ("torso", 2), ("left leg", 9)))


@pytest.mark.parametrize(
    ("text", "faces", "value"),
    [("2d6+1d3+1", (6, 5, 2), 14), ("1d6/2", (5,), 3), ("2d10x3.5", (1, 2), 10), ("3d6kh2", (1, 5, 4), 9)],
)
def test_expressions(text, faces, value):
    assert expression.parse(text).value(faces) == value


@pytest.mark.parametrize("text", ["", "d", "3d6 1", "1d0", "1001d6", "1d6/0", "2d6++1"])
def test_nonsense_is_refused(text):
    with pytest.raises(ValueError, match="“"):
        expression.parse(text)


@given(st.text("0123456789d+-x/kh. ", max_size=12), st.randoms(use_true_random=False))
def test_any_text_is_refused_or_rolls_within_its_bounds(text, random):
    with contextlib.suppress(ValueError):
        parsed = expression.parse(text)
        assert parsed.lowest <= parsed.value([random.randint(1, n) for n in parsed.sides]) <= parsed.highest
        assert expression.parse(parsed.text) == parsed


@pytest.mark.parametrize(
    ("roll", "typed", "answer"),
    [
        (ATTACK, "0", Answer(faces=(10,))),
        (ATTACK, "17", Answer(faces=(10, 7))),
        (ATTACK, "=23", Answer(total=23)),
        (ATTACK, "Miss", Answer(called=False)),
        (ATTACK, "", Answer()),
        (DAMAGE, "6 4 3", Answer(faces=(6, 4, 3))),
        (DAMAGE, "13", Answer(sum=13)),
    ],
)
def test_what_players_call_out(roll, typed, answer):
    assert read_roll(roll, typed) == answer


@pytest.mark.parametrize(
    ("typed", "cause"), [("19", "3 to 18"), ("7 1 1", "cannot show 7"), ("1 2", "3 dice")]
)
def test_impossible_dice_say_why(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_roll(DAMAGE, typed)


@pytest.mark.parametrize("typed", ["14 left leg", "14 9", "ll 14"])
def test_one_field_gives_damage_and_location(typed):
    assert read_row([LOCATION, DAMAGE], typed) == [Answer(faces=(9,)), Answer(sum=14)]
