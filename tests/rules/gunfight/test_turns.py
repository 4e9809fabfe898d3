"""Reaction Checks, switching, reloading, melee, injuries and their care."""

import pytest

from tests.rules.gunfight.yard import Yard
from tracker.core.errors import Refusal


def test_reaction_checks_set_the_order_once():
    yard = Yard()
    yard.do("start", dice="3 8")
    yard.do("next", "next")
    assert [slot.initiative for slot in yard.table.encounter.order] == [12, 8]
    assert yard.order == ["Bandit", "Hale"]


def test_a_tie_goes_to_the_higher_dexterity():
    yard = Yard()
    yard.edit("Bandit", dexterity=6)
    yard.do("start", dice="5 4")
    assert yard.order == ["Bandit", "Hale"]


@pytest.mark.parametrize(
    ("dexterity", "face", "actions"), [(7, "8", 2), (7, "7", 1), (6, "10", 2), (6, "9", 1), (5, "", 1)]
)
def test_an_unskilled_switch_is_free_on_8_at_dexterity_7_on_10_at_6_and_never_at_5(
    yard, dexterity, face, actions
):
    yard.give("Hale", "Knife")
    yard.edit("Hale", dexterity=dexterity, skills={})
    yard.do("Hale switch Knife", dice=face)
    assert (yard["Hale"].in_hand.name, yard.actions("Hale")) == ("Knife", actions)


def test_a_switch_uses_the_better_skill_and_is_free_once_a_turn(yard):
    yard.give("Hale", "Pistol")
    yard.edit("Hale", skills={"Rifles": 2, "Pistols": 4})
    yard.do("Hale switch", dice="8")
    assert yard.actions("Hale") == 2
    yard.do("Hale switch")
    assert (yard["Hale"].in_hand.name, yard.actions("Hale")) == ("Carbine", 1)


def test_shooting_with_a_holstered_gun_switches_first(yard):
    yard.give("Hale", "Pistol")
    yard.do("Hale shoot Bandit weapon=Pistol", dice="9 1")
    assert (yard["Hale"].in_hand.name, yard.loaded("Hale"), yard.actions("Hale")) == ("Pistol", 11, 0)


def test_reloading_loses_what_was_left_and_changes_the_rounds(yard):
    yard.give("Hale", "5.56 mm armour-piercing", count=20)
    yard.do("Hale reload")
    assert (yard.loaded("Hale"), yard["Hale"].ammunition[0].count, yard.actions("Hale")) == (30, 30, 1)
    yard.do("Hale reload armour-piercing")
    assert (yard.loaded("Hale"), yard["Hale"].in_hand.ap, yard["Hale"].ammunition[1].count) == (20, 4, 0)


def test_rounds_of_another_calibre_do_not_fit(yard):
    yard.edit("Hale", ammunition=())
    yard.give("Hale", "9 mm ball")
    with pytest.raises(Refusal, match=r"no 5\.56 mm rounds"):
        yard.do("Hale reload")


@pytest.mark.parametrize(("faces", "health"), [("4 5 3", 17), ("4 6", 20)])
def test_melee_is_three_rolls_goes_to_the_attacker_on_a_tie_and_ignores_armour(yard, faces, health):
    yard.edit("Hale", weapons=())
    yard.give("Hale", "Machete")
    yard.do("Hale melee Bandit", dice=faces)
    assert (yard["Bandit"].health, yard.durability("Bandit"), yard.injuries("Bandit")) == (health, 2, {})


def test_melee_reaches_5_ft(yard):
    yard.place("A1", "C1")
    assert "can reach only 5 ft" in yard.do("Hale punch Bandit", dice="1 9")
    assert "Warning" not in yard.do("Hale move B2", "Hale punch Bandit", dice="1 9")


@pytest.mark.parametrize(
    ("face", "injury"), list(enumerate(("Fracture", "Muscular Trauma", "Concussion", "Organ Damage"), 1))
)
def test_the_injury_table(yard, face, injury):
    yard.do("Bandit takes 1", dice=f"6 {face}")
    assert yard.injuries("Bandit") == {injury: 1}


@pytest.mark.parametrize(("rule", "health"), [("once a turn", 18), ("each move", 16)])
def test_fractures_hurt_on_moving(rule, health):
    yard = Yard(fracture_hurts=rule).start()
    yard.do("Hale injury Fracture 2", "Hale walk 5", "Hale walk 5")
    assert yard["Hale"].health == health
    yard.do("next", "next", "Hale walk 5")
    assert yard["Hale"].health == health - 2


def test_trauma_shrinks_the_move_pool_to_no_less_than_nothing(yard):
    yard.do("Hale is muscular trauma", "Hale is muscular trauma")
    assert yard.pool("Hale") == 4
    yard.do("Hale injury Muscular 9")
    assert yard.pool("Hale") == 0


def test_concussions_count_against_hit_rolls_and_intellect_only(yard):
    yard.do("Hale injury Concussion 2")
    assert (
        yard.terms("Hale shoot Bandit")["Concussion"]
        == yard.terms("Hale check intellect")["Concussion"]
        == -2
    )
    assert yard.terms("Hale check strength") == {"Strength": 4}


def test_organ_damage_hurts_as_their_turn_starts_and_can_put_them_down(yard):
    yard.do("Bandit injury Organ 2", "Bandit takes 17 direct", "next")
    assert (yard["Bandit"].health, yard.actor) == (1, "Bandit")
    yard.do("next", "next")
    assert (yard.table.out(yard["Bandit"].id), yard.actor) == ("Down", "Hale")


def test_surgery_against_15_removes_one_injury(yard):
    yard.edit("Hale", skills={"Medical": 3})
    yard.do("Hale injury Fracture 2", "Hale surgery Hale", dice="7")
    assert yard.injuries("Hale") == {"Fracture": 2}
    yard.do("Hale surgery Hale Fracture", dice="8")
    assert (yard.injuries("Hale"), yard.actions("Hale")) == ({"Fracture": 1}, 0)


def test_an_item_takes_an_action_and_is_used_up(yard):
    yard.give("Hale", "Medkit", "Splint")
    yard.do("Bandit takes 30 direct", "Hale injury Fracture", "Hale use medkit Bandit", dice="3 4")
    yard.do("Hale use splint")
    assert (yard["Bandit"].health, yard.injuries("Hale"), yard.actions("Hale")) == (7, {}, 0)
    with pytest.raises(Refusal, match="no Medkit left"):
        yard.do("Hale use medkit")


def test_an_item_that_is_only_for_flavour_still_takes_an_action(yard):
    assert "Hale uses the lucky coin" in yard.do('Hale use "lucky coin"')
    assert yard.actions("Hale") == 1


def test_a_copy_is_unhurt_and_resupplied(yard):
    yard.give("Hale", "Frag grenade")
    yard.do("Hale throw", "Hale reload", "Hale takes 5", "Hale duplicate", dice="10 6 1 5")
    copy = yard["Hale 2"]
    assert (copy.health, copy.conditions, copy.worn("body").durability) == (20, (), 10)
    assert (copy.grenades[0].count, copy.ammunition[0].count) == (1, 60)
