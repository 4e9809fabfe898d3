"""From the magazine to the injury. Dice go: Hit Roll, AP Checks, damage, injury."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest

from tests.rules.gunfight.yard import Yard
from tracker.control.commands import parser
from tracker.core import run
from tracker.core.dice import expression
from tracker.core.dice.questions import Answer, Confirm
from tracker.core.errors import Refusal


def test_a_hit_roll_equal_to_visibility_hits_and_so_does_an_equal_ap_check(yard):
    yard.do("Hale shoot Bandit range=30", dice="5 3 4 1")
    assert (yard["Bandit"].health, yard.durability("Bandit"), yard.loaded("Hale")) == (16, 1, 29)
    assert yard.injuries("Bandit") == {"Fracture": 1}


def test_a_miss_spends_the_round_once_and_nothing_else(yard):
    yard.do("Hale shoot Bandit", dice="4")
    assert (yard["Bandit"].health, yard.durability("Bandit"), yard.loaded("Hale")) == (20, 2, 29)


def test_a_failed_ap_check_wears_the_armour_but_does_no_damage_or_injury(yard):
    yard.do("Hale shoot Bandit", dice="9 2")
    assert (yard["Bandit"].health, yard.durability("Bandit"), yard.injuries("Bandit")) == (20, 1, {})


def test_a_burst_makes_every_ap_check_before_the_armour_fails_and_rolls_one_injury(yard):
    yard.do("Hale burst Bandit", dice="5  3 6 1  4 2  3")
    assert (yard["Bandit"].health, yard.durability("Bandit"), yard.loaded("Hale")) == (14, 0, 27)
    assert (yard.injuries("Bandit"), yard.actions("Hale")) == ({"Concussion": 1}, 1)
    yard.do("Hale shoot Bandit", dice="5  6  3")
    assert (yard["Bandit"].health, yard.injuries("Bandit")) == (8, {"Concussion": 2})


def test_the_log_says_why_armour_of_durability_2_stopped_a_third_round(yard):
    report = yard.do("Hale burst Bandit", dice="5  1 1 1")
    assert "Durability 2 → 0: ruined, but only after all 3 bullets" in report
    assert yard["Bandit"].health == 20


def test_a_house_rule_lets_armour_fail_in_the_middle_of_a_burst():
    yard = Yard(armour_fails_at_once=True)
    yard.do("Hale burst Bandit", dice="5  1 1  6  1")
    assert yard["Bandit"].health == 14


def test_a_house_rule_rolls_to_hit_for_each_round():
    yard = Yard(roll_each_round=True)
    yard.do("Hale burst Bandit", dice="4 5 1  3  6  1")
    assert (yard["Bandit"].health, yard.durability("Bandit"), yard.loaded("Hale")) == (14, 1, 27)


def test_full_auto_takes_five_rounds_and_both_actions_and_may_need_twelve_rolls(yard):
    yard.do("Hale auto Bandit", dice="5  3 3 3 3 3  1 2 3 4 5  2")
    assert (yard["Bandit"].health, yard.loaded("Hale"), yard.actions("Hale")) == (5, 25, 0)


def test_a_weapon_may_fire_its_own_number_of_rounds(yard):
    yard.edit("Hale", weapons=())
    yard.give("Hale", "Double-barrelled shotgun")
    yard.do("Hale shoot Bandit", dice="7 1 1")
    assert (yard.loaded("Hale"), yard.durability("Bandit")) == (0, 0)


def test_too_few_rounds_are_refused_and_nothing_changes(yard):
    yard.edit("Hale", weapons=[yard["Hale"].in_hand.but(loaded=2)])
    before = yard.controller.campaign
    with pytest.raises(Refusal, match="has 2 rounds, and this takes 3"):
        yard.do("Hale burst Bandit")
    assert yard.controller.campaign is before


def test_a_total_of_20_is_a_headshot_that_meets_the_helmet_and_doubles_once(yard):
    yard.give("Bandit", "Combat helmet")
    yard.do("Hale shoot Bandit mod=3", dice="10 4 5 4")
    assert (yard["Bandit"].health, yard.durability("Bandit", "helmet"), yard.durability("Bandit")) == (
        10,
        5,
        2,
    )


def test_a_total_of_19_is_no_headshot_and_20_is_nothing_if_it_misses(yard):
    yard.do("Hale shoot Bandit mod=2", dice="10 3 5 1")
    yard.edit("Bandit", visibility=21)
    yard.do("Hale shoot Bandit mod=3", dice="10")
    assert yard["Bandit"].health == 15


def test_a_bare_head_has_no_ap_check(yard):
    yard.do("Hale shoot Bandit mod=3", dice="10 6 1")
    assert yard["Bandit"].health == 8


@pytest.mark.parametrize(
    ("feet", "band", "prone"),
    [(0, "close", 4), (30, "close", 4), (31, "mid", 2), (59, "mid", 2), (60, "long", -5), (70, "long", -5)],
)
def test_range_decides_proficiency_and_what_lying_prone_does(yard, feet, band, prone):
    yard.do("Bandit is prone")
    line = f"Hale shoot Bandit range={feet}"
    yard.edit("Hale", proficient=[other for other in ("close", "mid", "long") if other != band])
    assert yard.terms(line) == {"Dexterity": 5, "Rifles": 2, "Prone": prone}
    yard.edit("Hale", proficient=[band])
    assert yard.terms(line)["Proficient"] == 2


def test_range_is_remembered_without_a_map_and_measured_on_one(yard):
    yard.do("Bandit is prone", "Hale shoot Bandit range=70", dice="1")
    assert yard.terms("Hale shoot Bandit")["Prone"] == -5
    yard.place("A1", "H4")
    assert yard.terms("Hale shoot Bandit")["Prone"] == 2


def test_going_past_the_rules_asks_once_for_everything(yard):
    yard.place("A1", "C1", "B1 wall")
    yard.begin("Bandit burst Hale")
    (question,) = yard.questions
    assert isinstance(question, Confirm)
    assert [yard.table.encounter.named(warning) for warning in question.warnings] == [
        "The Pistol has no burst setting.",
        "Bandit has no line of sight to Hale.",
        "It is not Bandit's turn.",
    ]


def test_a_third_action_warns(yard):
    assert "Warning" not in yard.do("Hale shoot Bandit", "Hale prone", dice="1")
    assert "Warning: Hale has no actions left." in yard.do("Hale stand")


def test_a_called_hit_asks_about_a_headshot_only_if_there_could_be_one(yard):
    yard.begin("Hale shoot Bandit mod=3")
    yard.reply("hit")
    for text in ("Yes", "3", "2"):
        yard.reply(text)
    yard.begin("Hale shoot Bandit")
    for text in ("hit", "fail"):
        yard.reply(text)
    assert (yard["Bandit"].health, yard.durability("Bandit"), yard.questions) == (14, 1, [])


@pytest.mark.parametrize(
    ("line", "faces", "health", "durability"),
    [("4 ap=2", "3 1", 16, 1), ("4 ap=2", "2", 20, 1), ("4 head", "1", 12, 2), ("2d6 direct", "3 4", 13, 2)],
)
def test_a_hit_from_any_source(yard, line, faces, health, durability):
    yard.do(f"Bandit takes {line}", dice=faces)
    assert (yard["Bandit"].health, yard.durability("Bandit")) == (health, durability)


def test_a_sheet_left_to_its_player_is_told_of_hits_and_never_changed(yard):
    yard.edit("Hale", left_to_player=True)
    yard.do("Hale burst Bandit", "next", dice="1")
    told = yard.do("Bandit shoot Hale", dice="9 6 3 4")
    assert "body AP Check 7 for 3" in told
    assert (yard["Hale"].health, yard.durability("Hale"), yard.loaded("Hale")) == (20, 10, 30)


def _exact_damage(fight, line):
    """Answers each die that the attack asks for with every face in turn."""
    rules, campaign = fight.controller.rules, fight.controller.campaign
    start = run.ActionRun(call=parser.parse(fight.table, line).call(), seed=0)
    odds, waiting = Counter(), [(start, Fraction(1))]
    while waiting:
        so_far, chance = waiting.pop()
        played = run.run(rules, campaign, so_far)
        if not played.request:
            odds[played.outcome.damage] += chance
            continue
        key, roll = next(iter(played.request.items()))
        (sides,) = expression.parse(roll.dice).sides
        for face in range(1, sides + 1):
            reply = run.Reply(answers={key: Answer(faces=(face,))})
            waiting.append((so_far.but(replies=(*so_far.replies, reply)), chance / sides))
    return dict(odds)


def test_a_shot_matches_the_exact_odds(yard):
    """+11 against Visibility 15, with AP 2 and 1d6, on Ballistics 5 or a helmet of 6."""
    yard.give("Bandit", "Combat helmet")
    yard.edit("Bandit", visibility=15)
    yard.do("Bandit is prone")

    def damage(hit_roll, ap_check, rolled):
        if hit_roll >= 20:
            return 2 * rolled if ap_check >= 6 else 0
        return rolled if hit_roll >= 15 and ap_check >= 5 else 0

    exact = icepool.map(damage, icepool.d10 + 5 + 2 + 4, icepool.d6 + 2, icepool.d6)
    expected = {value: exact.probability(value) for value in exact.outcomes()}
    assert _exact_damage(yard, "Hale shoot Bandit range=30") == expected
