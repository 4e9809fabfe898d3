from tracker.core.dice.asking import Answers, Asker
from tracker.core.dice.questions import Answer, Roll
from tracker.core.engine.action import Rolling
from tracker.core.state.log import Term


def asker(given):
    return Asker(Answers(seed=1, given=given, unattended=True))


def test_a_reworded_roll_finds_its_saved_answer():
    saved = {"c1|to hit|1d1000|1": Answer(faces=(777,))}
    assert asker(saved).roll(Roll("c1", "to attack", "1d1000", key="to hit")).value == 777


def test_a_reworded_roll_gets_the_same_dice_from_the_app():
    old, new = Roll("c1", "to hit", "9d6"), Roll("c1", "to attack", "9d6", key="to hit")
    assert asker({}).roll(old).faces == asker({}).roll(new).faces


def test_a_reworded_question_finds_its_saved_answer():
    saved = {"c1|Dodge?|Choice|1": Answer(picked=("no",))}
    assert not asker(saved).agree("c1", "Do they duck?", key="Dodge?")


def test_a_reworded_term_stays_switched_off():
    terms = [Term("Aiming", 1, key="Aim"), Term("Smoke", -3)]
    assert Rolling(who="c1", off=("Aim",)).adjusted(terms) == (("Smoke", -3),)
