import pytest

from tracker.core.errors import Refusal


@pytest.mark.parametrize(("dice", "net", "stress"), [("3 4", 0, 0), ("4 4", -1, 0), ("6 6", -1, 2)])
def test_demoralize(fight, dice, net, stress):
    fight.do("Ines demoralize Guard", "next", dice=dice)
    assert (fight.check("Guard shoot Ines").net, fight["Guard"].stress) == (net, stress)
    fight.do("next")
    assert not fight["Guard"].has("Demoralized")


@pytest.mark.parametrize(("dice", "bram", "ines"), [("3 4", 0, 0), ("4 4", 1, 0), ("6 6", 1, 1)])
def test_encourage(fight, dice, bram, ines):
    fight.do("Ines encourage Bram", dice=dice)
    assert (fight.check("Bram strike Thug").net, fight.check("Ines shoot Thug").net) == (bram, ines)


def test_encouragement_is_for_one_roll_before_the_speakers_next_turn(fight):
    fight.do("Ines encourage", "Ines shoot Guard", dice="6 6 1 1 1")
    assert not fight["Ines"].has("Encouraged")
    fight.do(*["next"] * 3)
    assert fight["Bram"].has("Encouraged")
    fight.do("next")
    assert not fight["Bram"].has("Encouraged")


@pytest.mark.parametrize(("dice", "stress"), [("4 4", 0), ("2 3", 1), ("2 2", 2)])
def test_a_stress_check(yard, dice, stress):
    yard.do("Ines stress check", dice=dice)
    assert yard["Ines"].stress == stress


def test_a_stress_check_can_be_left_owed(yard):
    yard.play("Ines stress check 10", "later")
    yard.controller.pay(yard["Ines"].id)
    yard.go_on("4 4")
    assert (yard["Ines"].stress, yard["Ines"].owed) == (1, ())


def test_an_execution_kills_and_calls_for_a_stress_check(fight):
    fight.do("Guard is Restrained", "Ines execute Guard", dice="3 3 3 4")
    assert (fight.table.out(fight["Guard"].id), fight["Ines"].stress, fight.left("Ines")) == ("Dead", 1, 0)
    with pytest.raises(Refusal, match="still alive"):
        fight.do("Ines execute Guard")


def test_a_failed_execution_does_nothing(fight):
    assert fight.warnings("Ines execute Guard") == "Guard is not helpless."
    fight.do("Ines execute Guard", dice="2 3")
    assert (fight.table.out(fight["Guard"].id), fight["Guard"].wounds) == ("", 0)


@pytest.mark.parametrize(("dice", "level"), [("1 1", 2), ("2 3", 3), ("3 4", 4), ("4 5", 5)])
def test_an_ambush_is_laid_with_the_best_rank_among_them(yard, dice, level):
    yard.learn("Guard", Stealth=1)
    yard.learn("Thug", Subterfuge=3)
    log = yard.do("ambush Security", dice=dice)
    assert "Thug: Subterfuge 3" in log
    assert f"level {level}" in log


def test_a_victim_who_does_not_notice_loses_the_first_turn_and_reaction(yard):
    yard.do("ambush Crew 3", dice="4 3 4 4")
    yard.start()
    assert (yard.left("Guard"), yard.left("Thug")) == (0, 3)
    assert yard.warnings("Guard free") == "Guard has no reaction."
    yard.do("next", "next")
    assert (yard["Guard"].has("Surprised"), yard.left("Guard")) == (False, 0)
    yard.do("next", "next")
    assert yard.left("Guard") == 3
