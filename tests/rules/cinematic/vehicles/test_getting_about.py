"""Walking up to people and vehicles, and shooting from one as it moves."""

import pytest

from tests.rules.cinematic.duel import PISTOL, SMG, Duel
from tracker.control.play.session import PlaySession


@pytest.fixture
def duel():
    """Ann has MA 6, and the bike is 9 m south of her."""
    duel = Duel(PISTOL)
    duel.add("Bike", "vehicle", craft="cycle")
    duel.edit("Tom", weapons=[SMG])
    duel.do("zones 3x2", "Ann place 12,2", "Tom place 19,2", "Uma place 1,20", "Bike place 12,11")
    return duel


def test_a_move_to_someone_stops_on_the_near_side(duel):
    duel.do("Ann place 10,2", "Tom place 17,2")
    duel.start()
    assert "run" not in duel.do("Ann move Tom")
    assert (duel["Ann"].at, duel["Ann"].turn.spent_on) == ((15, 2), "")


def test_a_move_that_takes_the_turn_says_so_with_the_metres(duel):
    duel.start()
    assert ": 11 m, a run that takes the turn" in duel.do("Ann move 1,2")


def test_a_second_move_that_makes_a_run_gives_the_sum(duel):
    duel.start()
    assert ": 4 m (8 m of movement in all), a run" in duel.do("Ann move 8,2", "Ann move 4,2")


def test_boarding_from_afar_warns_and_walks_there(duel):
    duel.start()
    assert "9 m away, out of reach" in duel.do("Ann board Bike")
    assert (duel["Ann"].aboard, duel["Ann"].turn.moved) == (duel["Bike"].id, 7)


def test_one_who_dares_not_cross_the_fire_does_not_board(duel):
    duel.do("Tom place 1,6")
    duel.start()
    duel.do("Tom suppress 25,6 width=2")
    duel.do("Ann board Bike", dice="10")
    assert (duel["Ann"].aboard, duel["Ann"].turn.used) == (None, 0)


@pytest.mark.parametrize(("lines", "driver"), [((), "Tom"), (("Tom is Dead",), "Ann")])
def test_the_wheel_is_taken_from_a_dead_driver_only(duel, lines, driver):
    duel.do("Tom board Bike", *lines, "Ann board Bike")
    assert (duel["Bike"].driver, duel["Bike"].side) == (duel[driver].id, duel[driver].side)


@pytest.mark.parametrize(("chase", "kept"), [((), True), (("chase ahead=Van behind=Cab",), False)])
def test_a_repeated_attack_takes_its_facing_from_the_chase(chase, kept):
    duel = Duel(PISTOL)
    for name in ("Van", "Cab"):
        duel.add(name, "vehicle", sp=99)
    duel.do("Ann board Cab", *chase, "Ann shoot Van facing=side")
    session = PlaySession(duel.controller, on_change=lambda: None, on_notice=lambda _: None)
    session.act_as(duel["Ann"].id)
    session.repeat_attack()
    assert ("facing" in duel["Ann"].last_attack.values) == kept
