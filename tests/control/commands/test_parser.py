import pytest

from tests.fight import Fight
from tracker.control.commands import parser
from tracker.core.errors import Refusal
from tracker.core.text.names import initials


@pytest.fixture
def fight():
    fight = Fight()
    fight.do("add D’Arcy", "add 2 Security guard")
    return fight


def test_plain_words_may_follow_a_named_value(fight):
    first = parser.parse(fight.table, "d shoot sg1 head range=40")
    assert parser.parse(fight.table, "d shoot sg1 range=40 head") == first
    assert parser.parse(fight.table, "d shoot sg1 range=40 m head") == first
    assert parser.parse(fight.table, "d shoot mod=-2 sg1").extra == (("Modifier", -2),)


def test_with_names_the_weapon(fight):
    assert parser.parse(fight.table, "sg1 strike d with club").weapon == "Club"


def test_a_tokens_label_on_a_grid_is_no_square():
    fight = Fight("gunfight")
    fight.do("grid 20x14", "add 2 Bandit", "add Bea", "Bandit 2 place K5")
    space, label = fight.table.space, initials("Bandit 2", on_grid=True)
    assert parser.spot(fight.table, label) == space.centre("K5")
    assert parser.spot(fight.table, "b2") == space.centre("B2")


def test_a_straight_apostrophe_finds_a_curly_one(fight):
    assert parser.parse(fight.table, "D'Arcy hide").who == fight["D’Arcy"].id


def test_a_tokens_label_names_its_combatant(fight):
    assert parser.parse(fight.table, "S2 hide").who == fight["Security guard 2"].id


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("first aid", "Did you mean stabilise"),
        ("d shot sg1", "Did you mean shoot"),
        ("end fight", "a name and a verb"),
        ("xyzzy", "a name and a verb"),
    ],
)
def test_an_unknown_command_gets_a_hint_that_fits(fight, typed, hint):
    with pytest.raises(Refusal, match=hint):
        parser.parse(fight.table, typed)
