import pytest

from tests.rules.tactical.yard import Yard
from tracker.core.dice.questions import Roll
from tracker.core.errors import Refusal

PARRY = "Parry: Baton stops it on DC 7"


def test_a_parry_is_rolled_after_the_declaration_and_before_the_attack(fight):
    fight.play("Ines strike Thug")
    assert fight.options == ["No reaction", PARRY]
    fight.go_on(PARRY)
    assert [(q.who, q.purpose) for q in fight.questions] == [(fight["Thug"].id, "to parry")]
    fight.go_on("3 3")
    assert not fight.questions
    assert (fight["Thug"].wounds, fight["Thug"].reacted, fight.left("Thug")) == (0, True, 2)


def test_a_failed_parry_lets_the_attack_go_on(fight):
    fight.play("Ines strike Thug", PARRY, "2 3", "4 4")
    assert fight["Thug"].wounds == 2


def test_an_extreme_parry_may_strike_back(fight):
    fight.do("next", "next")
    fight.play("Bram strike Thug", PARRY, "5 5", "Yes", "No reaction", "3 3")
    assert (fight["Bram"].wounds, fight["Thug"].wounds, fight.left("Thug")) == (2, 0, 1)


@pytest.mark.parametrize("needs_action", [True, False])
def test_a_parry_with_the_last_action_leaves_none_to_strike_back_with(needs_action):
    fight = Yard(reaction_needs_action=needs_action).start()
    fight.do("Thug actions 1")
    fight.play("Ines strike Thug", PARRY, "5 5")
    assert bool(fight.questions) != needs_action
    assert ("no action left to strike back with" in fight.log) == needs_action


def test_there_is_one_reaction_until_their_own_turn_starts(fight):
    fight.play("Ines strike Thug", PARRY, "3 3")
    fight.play("Ines strike Thug")
    assert isinstance(fight.questions[0], Roll)
    fight.go_on("miss")
    fight.do("next", "next")
    assert fight["Thug"].reacted
    fight.do("next")
    assert (fight["Thug"].reacted, fight.left("Thug")) == (False, 2)


@pytest.mark.parametrize(("needs_action", "offered"), [(True, False), (False, True)])
def test_with_no_action_left_there_is_no_reaction_unless_the_house_rules_say_so(needs_action, offered):
    fight = Yard(reaction_needs_action=needs_action).start()
    fight.do("Ines spend 3", "next")
    fight.play("Guard shoot Ines")
    assert isinstance(fight.questions[0], Roll) != offered


def test_opponents_can_be_left_without_reactions():
    fight = Yard(offer_reactions="players only").start()
    fight.play("Ines shoot Guard")
    assert isinstance(fight.questions[0], Roll)


def test_a_dive_adds_2_in_place_of_any_cover_and_the_new_cover_counts_from_the_next_attack(fight):
    fight.do("Guard take cover Bench")
    fight.play("Ines shoot Guard range=60", "Dive for cover", "Car")
    assert (fight.questions[0].dice, "DC 10" in fight.questions[0].hint) == ("2d6", True)
    fight.go_on("3 4")
    assert (fight["Guard"].wounds, fight["Guard"].has("Prone"), fight.cover("Guard").durability) == (
        0,
        True,
        15,
    )
    assert fight.check("Ines shoot Guard").dc == 12


def test_a_dive_goes_ten_feet_at_most(fight):
    fight.lay_out(Ines=(10, 50), Guard=(50, 50))
    fight.play("Ines shoot Guard", "Dive for cover", (50, 90), "4 4")
    assert (fight["Guard"].at, fight["Guard"].wounds) == ((50, 60), 3)


@pytest.mark.parametrize("condition", ["Prone", "Grappled", "Restrained"])
def test_only_someone_standing_and_free_can_dive(fight, condition):
    fight.do(f"Guard is {condition}")
    fight.play("Ines shoot Guard")
    assert isinstance(fight.questions[0], Roll)


@pytest.mark.parametrize(("dice", "dives"), [("3 3", False), ("3 4", True)])
def test_someone_unaware_needs_instinct_against_dc_7_to_dive(fight, dice, dives):
    fight.do("Ines hide")
    fight.play("Ines shoot Guard", "Dive if they notice", dice, *["In the open"] * dives, "miss")
    assert (fight["Guard"].has("Prone"), fight["Guard"].reacted, fight["Ines"].hidden) == (
        dives,
        dives,
        False,
    )


@pytest.mark.parametrize(("dice", "wounds"), [("4 4", 2), ("6 6", 0)], ids=["success", "extreme"])
def test_a_catch_takes_half_the_damage_or_none_and_keeps_the_weapon(fight, dice, wounds):
    fight.give("Ines", "Hatchet")
    fight.play("Ines throw Thug", "Catch or deflect", dice, "Catch it")
    assert fight["Thug"].wounds == wounds
    assert [[w.name for w in fight[n].weapons] for n in ("Ines", "Thug")] == [["Rifle"], ["Baton", "Hatchet"]]


@pytest.mark.parametrize(("dice", "chooser"), [("4 4", None), ("6 6", "Thug")])
def test_the_gm_places_a_deflection_unless_it_was_extreme(fight, dice, chooser):
    fight.lay_out(Ines=(30, 50), Thug=(50, 50))
    fight.play("Ines throw Thug", "Catch or deflect", dice, "Deflect it")
    assert fight.questions[0].who == (chooser and fight[chooser].id)
    fight.go_on((60, 60))
    assert "deflected to A1" in fight.log


def test_a_free_action_is_free_on_their_turn_and_takes_the_reaction_at_other_times(fight):
    fight.do("Ines free shouts", "Guard free shouts")
    assert [(fight[n].reacted, fight.left(n)) for n in ("Ines", "Guard")] == [(False, 3), (True, 3)]
    assert fight.warnings("Guard prone") == "Guard has no reaction."


def test_a_held_shot_is_paid_for_and_fired_with_the_reaction_and_no_penalty(fight):
    fight.do("Ines shoot Guard", "Ines spend 1", "Ines hold shoot", "next", dice="1 1")
    assert fight.warnings("Ines shoot Guard") == ""
    fight.do("Ines shoot Guard", dice="3 3")
    assert (fight["Guard"].wounds, fight["Ines"].reacted, fight["Ines"].held) == (3, True, None)
    assert "not Ines's turn" in fight.warnings("Ines shoot Guard")


def test_a_held_action_can_be_used_first_and_lapses_at_their_next_turn(fight):
    fight.do("Ines hold", "next", "Guard hold", "Ines use held")
    assert (fight["Ines"].reacted, fight.warnings("Ines shoot Guard")) == (True, "")
    assert "Guard's held action lapses" in fight.do(*["next"] * 4)
    with pytest.raises(Refusal, match="no held action"):
        fight.do("Guard use held")


def test_aid_gives_a_bonus_die_for_the_reaction(fight):
    fight.learn("Ines", Athletics=1)
    fight.do("Ines aid Bram", "next", "next")
    assert "success against DC 8" in fight.do("Bram check Athletics 8", dice="1 4 4")
    assert (fight.left("Ines"), fight["Ines"].reacted, fight["Ines"].held) == (2, True, None)


@pytest.mark.parametrize("line", ["Bram check Athletics 8", "Bram strike Thug"])
def test_aid_needs_a_rank_and_never_helps_an_attack(fight, line):
    fight.learn("Ines", Melee=3)
    fight.do("Ines aid Bram", "next", "next")
    assert "bonus die" not in fight.do(line)
    assert not fight["Ines"].reacted
