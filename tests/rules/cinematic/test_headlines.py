"""What the headline, the working and the prompts say."""

import pytest

from tests.rules.cinematic.duel import PISTOL, SMG, Duel
from tracker.rules.cinematic.mechanics import checks

GRENADE = {"name": "Grenade", "use": "thrown", "damage": "1d6+13", "blast": 5, "capacity": 2, "loaded": 2}


def headline(fight):
    encounter = fight.table.encounter
    return encounter.named(encounter.log[-1].summary)


def test_a_crash_names_each_vehicle_and_the_lost_limb_and_leaves_the_dead_alone():
    duel = Duel()
    duel.add("Van", "vehicle", sp=0, sdp=100)
    duel.add("Bike", "vehicle", sp=0, sdp=100, craft="cycle")
    duel.do("Uma board Bike", "Uma is Dead", "Tom board Bike")
    # 24 to each vehicle, and half of it to Tom's right arm: 10 past BTM.
    report = duel.do("Van crash Bike speed=20", dice="6 6 6 6  5  10")
    assert "Van (24 SDP lost)" in headline(duel)
    assert "Tom (arm destroyed, stunned)" in headline(duel)
    assert "Uma" not in report
    assert "Skid" not in report


def test_a_blast_says_who_is_mortally_wounded_and_maimed():
    duel = Duel(GRENADE)
    duel.do("zones 3x2", "Ann place 1,1", "Tom place 20,10", "Uma place 20,11")
    # 16 to a leg of each is 14 past BTM. Both fail the stun save and pass the death save.
    duel.do("Ann throw 20,10.5", dice="9  7 3  9 3  10 1  10 1")
    assert "Tom and Uma (Mortal, leg destroyed, stunned)" in headline(duel)


def test_the_saves_that_open_a_turn_name_each_once():
    duel = Duel()
    duel.start()
    duel.do("next", "next", "Tom is Stunned", "Uma is Stunned")
    assert "Saves: Tom and Uma still stunned\n" in duel.do("next", dice="10 10")


def test_a_mortal_level_does_not_run_into_its_modifier():
    duel = Duel()
    assert "(BODY 6, −3 for Mortal 0)" in duel.do("Tom takes 15 chest", dice="1 1")
    assert duel.terms("Tom strike Ann")["wounds (Mortal 0)"] == -4


def test_a_halved_die_is_spelled_out():
    duel = Duel(SMG)
    assert "d6 4 halved to 2" in duel.do("Ann burst Tom", dice="9 1  4  2 1 1  2 1 1  1")


@pytest.mark.parametrize(
    ("typed", "label"), [("5 chest", "Torso"), ("5 torso", "Torso"), ("5 1", "Head (1)")]
)
def test_a_location_typed_by_name_shows_no_die_that_nobody_rolled(typed, label):
    duel = Duel(PISTOL)
    duel.edit("Ann", player=True)
    duel.begin("Ann shoot Tom")
    duel.reply("hit")
    damage, where = typed.split()
    duel.reply(where, damage)
    assert label in [step.label for step in duel.table.encounter.log[-1].steps]


def test_a_hint_never_promises_that_a_1_will_do():
    assert checks.needs(1, ()) == "Anything but a 1, which fumbles."
    assert checks.needs(10, [("REF", 9)]) == "Needs a total of 10. A 1 still fumbles."
    assert checks.needs(10, [("REF", 8)]) == "Needs a total of 10."
