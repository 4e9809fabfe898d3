import pytest

from tests.fight import Fight
from tracker.control.play import prompts
from tracker.core.dice.questions import Answer, Card, Roll, Words
from tracker.core.errors import Refusal


def rows(*questions):
    return prompts.arrange(Fight().table, {str(number): q for number, q in enumerate(questions)}).rows


@pytest.mark.parametrize(
    ("dice", "typed", "parts"),
    [
        (("3d6", "2d6"), "1 2 3, 4 5", ["1 2 3", "4 5"]),
        (("3d6", "2d6"), "1,2,3", ["1 2 3"]),
        (("1d4", "1d4"), "4 3", ["4", "3"]),
        (("2d6", "2d6"), "4 3", ["4 3"]),
        (("1d4", "1d4"), "4, 9", ["4", "9"]),
    ],
)
def test_one_line_is_shared_among_the_rolls_in_the_way_that_fits(dice, typed, parts):
    assert prompts.spread(rows(*(Roll(None, "it", each) for each in dice)), typed) == parts


def test_free_text_keeps_its_commas():
    typed = "Cracked ribs, left side"
    assert prompts.spread(rows(Words(None, "What is it?", "")), typed) == [typed]


def test_a_card_cannot_be_drawn_twice():
    (row,) = rows(Card(None, "a card", (1, 2, 3)))
    with pytest.raises(Refusal, match="already drawn the 3"):
        row.read("3", [Answer(number=3)])
