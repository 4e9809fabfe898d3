import pytest

from tests.fight import Fight
from tracker.control.views.players import Showing, players_view
from tracker.rules.registry import RULE_SETS


def told(fight):
    return players_view(fight.table, [], Showing()).result


@pytest.mark.parametrize("rules", RULE_SETS)
def test_any_dice_are_rolled_in_the_open_or_in_secret(rules):
    fight = Fight(rules, sample=True)
    fight.do("roll 3d6+1", dice="1 2 3")
    assert told(fight) == "The GM rolls 3d6+1: 7"
    assert "in secret: 12" in fight.do("roll 2d6 secret", dice="6 6")
    assert told(fight) == "The GM rolls 3d6+1: 7"


def test_a_note_is_kept_as_typed_and_is_the_gms_own_unless_announced():
    fight = Fight(sample=True)
    text = 'The alarm sounds: "code=red", next fire ' + "and more " * 30 + "Mara"
    assert fight.do(f"note {text}") == text
    assert "alarm" not in told(fight)
    fight.do("note The lights fail announce")
    assert told(fight) == "The lights fail"


def test_a_later_verb_does_not_change_an_older_line():
    fight = Fight()
    fight.do("add Mara", "add Note keeper", "Mara is Loot care", "note hide", "Mara rename Mara gives")
    assert fight["Mara gives"].has("Loot care") and fight["Note keeper"].hidden
