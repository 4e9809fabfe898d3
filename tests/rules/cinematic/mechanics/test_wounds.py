import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.cinematic.street import Street
from tracker.core.combat import overview
from tracker.core.errors import Refusal
from tracker.rules.cinematic.model.gear import LOCATIONS


def test_a_hit_equal_to_sp_neither_wounds_nor_ablates(street):
    street.do("Mara takes 14 torso")
    assert (street["Mara"].wounds, street.sp("Mara", "torso")) == (0, 14)


def test_what_gets_through_wounds_for_at_least_one_and_costs_one_sp_there(street):
    street.do("Mara takes 15 torso", dice="1")
    assert (street["Mara"].wounds, street.sp("Mara", "torso"), street.sp("Mara", "left arm")) == (1, 13, 14)


@pytest.mark.parametrize(
    ("when", "wounds"),
    [("after armour", (17 - 14) * 2 - 3), ("before armour", 17 * 2 - 14 - 3), ("after BTM", 1)],
)
def test_head_hits_double_where_the_setting_says(when, wounds):
    street = Street(head_doubling=when)
    street.give("Mara", "Steel helmet")
    street.do("Mara takes 17 head")
    assert street["Mara"].wounds == wounds


@pytest.mark.parametrize(("damage", "lost"), [(10, ()), (11, ("right arm",))])
def test_more_than_eight_in_one_hit_destroys_a_limb(street, damage, lost):
    street.do(f"G1 takes {damage} right arm", dice="1")
    assert street["Ganger 1"].lost == lost
    assert street["Ganger 1"].damage_at == {"right arm": damage - 2}


@pytest.mark.parametrize(("answer", "out"), [("Yes", "Dead"), ("No", "")])
def test_more_than_eight_to_the_head_kills_if_the_gm_agrees(street, answer, out):
    street.begin("Mara takes 6 head")
    street.reply(answer)
    assert street.table.out(street["Mara"].id) == out


@pytest.mark.parametrize(
    ("wounds", "ref", "cool"),
    [(4, 8, 7), (5, 6, 7), (8, 6, 7), (9, 4, 4), (12, 4, 4), (13, 3, 3), (40, 3, 3)],
)
def test_wound_levels_lower_stats_rounding_up(street, wounds, ref, cool):
    street.edit("Mara", wounds=wounds)
    assert (street.stat("Mara", "REF"), street.stat("Mara", "COOL")) == (ref, cool)


def test_ev_comes_off_before_wounds_halve(street):
    street.edit("Mara", armour=[], wounds=9)
    street.give("Mara", "Gunner's vest")
    assert street.stat("Mara", "REF") == 3


def test_layers_combine_from_the_inside_out_and_add_ev(street):
    street.edit("Mara", armour=[{"name": str(sp), "sp": {"torso": sp}} for sp in (10, 12)])
    assert (street.sp("Mara", "torso"), street.stat("Mara", "REF")) == (17, 7)
    street.edit("Mara", armour=[{"name": str(sp), "sp": {"torso": sp}} for sp in (10, 12, 20)])
    assert (street.sp("Mara", "torso"), street.stat("Mara", "REF")) == (25, 5)


@pytest.mark.parametrize(
    ("piece", "hit", "wounds"),
    [
        ("Heavy jacket", "50 torso edged", 25 - 20 - 3),
        ("Heavy jacket", "16 torso blunt", 16 - 10 - 3),
        ("Flak vest", "50 torso beam", 25 - 20 - 3),
        ("Flak vest", "16 torso edged", 16 - 10 - 3),
        ("Flak vest", "24 torso ap", (24 - 10) // 2 - 3),
    ],
)
def test_damage_types_against_soft_and_hard_armour(street, piece, hit, wounds):
    street.edit("Mara", armour=[])
    street.give("Mara", piece)
    street.do(f"Mara takes {hit}", dice="1")
    assert street["Mara"].wounds == wounds


@pytest.mark.parametrize(("equal_passes", "rule"), [(False, "must roll under"), (True, "equal passes")])
def test_a_save_of_exactly_the_number_says_which_rule_decided(equal_passes, rule):
    street = Street(equal_passes=equal_passes)
    assert rule in street.do("Mara takes 22 torso", dice="7")  # Serious: BODY 8 − 1
    assert street["Mara"].has("Stunned") is not equal_passes


def test_a_one_always_saves_and_a_ten_always_fails(street):
    street.edit("Mara", wounds=39)
    street.edit("Okafor", stats={"BODY": 14})
    street.do("Mara takes 15 torso", "Okafor takes 21 torso", dice="1 1 10")
    assert not street["Mara"].conditions
    assert street["Okafor"].has("Stunned")


def test_the_stunned_save_again_as_each_turn_begins(street):
    street.start()
    street.do("G2 takes 13 torso", dice="9")
    street.do(*["next"] * 5, dice="6")
    assert street["Ganger 2"].has("Stunned")
    street.do(*["next"] * 5, dice="5")
    assert not street["Ganger 2"].has("Stunned")


def test_death_saves_come_with_the_wound_and_then_each_round(street):
    street.start()
    street.do("Mara takes 34 torso", dice="1 6")  # 17 wounds is Mortal 1: under 7
    street.do(*["next"] * 14)
    assert street.log.count("Death save") == 1
    street.do("next", dice="7")
    assert street.table.out(street["Mara"].id) == "Dead"


def test_stabilising_needs_the_wound_total_and_a_new_wound_undoes_it(street):
    street.edit("Mara", wounds=15)
    street.learn("Juno", First_Aid=4)
    street.do("Juno stabilise Mara", dice="4")
    assert not street["Mara"].has("Stabilised")
    street.do("Juno stabilise Mara", dice="5")
    assert street["Mara"].has("Stabilised")
    street.do("Mara takes 15 torso", dice="1 1")
    assert not street["Mara"].has("Stabilised")


def test_forty_one_wounds_kill_without_a_save(street):
    street.do("Mara takes 58 torso")
    assert street["Mara"].has("Dead")
    assert "save" not in street.log


def test_a_save_can_be_left_owed_and_paid_later(street):
    street.begin("Mara takes 20 torso")
    street.reply("later")
    assert [owed.label for owed in street["Mara"].owed] == ["Stun save"]
    street.controller.pay(street["Mara"].id)
    street.reply("fail")
    assert street["Mara"].has("Stunned")
    assert not street["Mara"].owed


def test_a_person_has_no_engine(street):
    with pytest.raises(Refusal, match="no location called “engine”"):
        street.do("Mara takes 5 engine")


@given(st.integers(0, 60), st.sampled_from(LOCATIONS))
def test_a_hit_wounds_exactly_when_it_beats_the_armour(damage, location):
    street = Street()
    sp = street.sp("Mara", location)
    street.do(f"Mara takes {damage} {location}")
    assert (street["Mara"].wounds > 0) == (damage > sp)
    assert street.sp("Mara", location) == max(0, sp - (damage > sp))


def test_a_fall_that_btm_would_cancel_says_that_1_is_the_least(street):
    assert "2 − BTM 3 = −1: wounds for 1, the least" in street.do("Mara falls 6", dice="2 2  1")
    assert street["Mara"].wounds == 1


@pytest.mark.parametrize(
    ("wounds", "first"), [(25, ["Mortal 3", "Stunned", "Deafened"]), (1, ["Stunned", "Light", "Deafened"])]
)
def test_the_gravest_comes_first_on_a_row(street, wounds, first):
    street.do("Mara is Prone", "Mara is Deafened", "Mara is Stunned")
    street.edit("Mara", wounds=wounds)
    assert [chip.text for chip in overview.row(street.table, street["Mara"].id).chips] == [*first, "Prone"]


@pytest.mark.parametrize("death", ["G1 is Dead", "G1 out Dead"])
def test_the_dead_are_not_described_by_their_wound_level(street, death):
    street.edit("Ganger 1", wounds=21)
    street.do(death)
    assert street.table.rules.presenter.brief(street.table, street["Ganger 1"].id) == "Dead"
