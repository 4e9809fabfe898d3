from collections import Counter, deque
from itertools import product

import icepool
import pytest

from tests.rules.tactical.yard import Yard
from tracker.control.commands import parser
from tracker.core.dice.asking import Answers
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal


@pytest.mark.parametrize(
    ("dice", "wounds", "stress"),
    [("2 3", 0, 0), ("3 3", 3, 1), ("4 5", 3, 1), ("5 5", 4, 2), ("6 6", 5, 2)],
    ids=["one under", "equal", "three over", "four over", "six over"],
)
def test_a_shot_meets_the_use_dc_and_is_critical_from_four_over(fight, dice, wounds, stress):
    fight.do("Ines shoot Guard", dice=dice)
    assert (fight["Guard"].wounds, fight["Guard"].stress, fight.left("Ines")) == (wounds, stress, 2)


def test_a_critical_is_counted_from_the_dc_with_cover(fight):
    fight.do("Guard take cover Bench", "Ines shoot Guard", dice="5 6")
    assert (fight["Guard"].wounds, fight["Guard"].stress) == (3, 1)


def test_a_critical_that_armour_stops_still_gives_its_own_stress(fight):
    fight.edit("Guard", armour=[{"name": "Plate", "protection": 9}])
    fight.do("Ines shoot Guard", dice="5 5")
    assert (fight["Guard"].wounds, fight["Guard"].stress) == (0, 1)


def test_fully_committing_takes_three_actions_for_a_bonus_die(fight):
    fight.do("Ines commit Guard", dice="1 3 3")
    assert (fight["Guard"].wounds, fight.left("Ines")) == (3, 0)


def test_any_task_of_one_action_can_be_committed_to(fight):
    assert "success" in fight.do("Ines check Athletics 8 commit", dice="4 1 4")
    assert fight.left("Ines") == 0


def test_committing_after_another_action_warns(fight):
    fight.do("Ines spend 1")
    assert fight.warnings("Ines commit Guard") == "That takes 3 actions, and Ines has 2 left."


@pytest.mark.parametrize(("grows", "third"), [(False, -1), (True, -2)])
def test_attacks_after_the_first_take_a_penalty_die(grows, third):
    fight, nets = Yard(attack_penalty_grows=grows).start(), []
    for _ in range(3):
        nets.append(fight.check("Ines shoot Guard damage=0").net)
        fight.do("Ines shoot Guard damage=0")
    assert nets == [0, -1, third]
    assert "has none left" in fight.warnings("Ines shoot Guard")
    fight.do(*["next"] * 4)
    assert (fight.check("Ines shoot Guard").net, fight.left("Ines")) == (0, 3)


def test_two_one_handed_weapons_each_attack_as_usual(fight):
    fight.give("Guard", "Heavy pistol")
    fight.do("next", "Guard wield Pistol, Heavy pistol")
    assert fight.check("Guard shoot Bram weapon=Heavy pistol").net == 0
    fight.do("Guard shoot Bram weapon=Heavy pistol", dice="4 3")
    fight.do("Guard shoot Bram weapon=Pistol", dice="6 3 3")
    assert (fight["Bram"].wounds, len(fight["Guard"].in_hand)) == (4 + 3, 2)


def test_a_rifle_in_one_hand_takes_a_penalty_die_and_keeps_its_damage(fight):
    fight.do("Ines shoot Thug one_handed", dice="6 3 3")
    assert fight["Thug"].wounds == 4


def test_an_axe_held_beside_a_pistol_takes_a_penalty_die_and_does_half_rounded_up(yard):
    yard.give("Bram", "Pistol")
    yard.do("Bram wield Fire axe, Pistol")
    yard.do("Bram strike Thug", dice="6 3 3")
    assert yard["Thug"].wounds == 3


def test_drawing_a_knife_puts_the_rifle_away_and_three_weapons_are_refused(yard):
    yard.give("Ines", "Knife", "Pistol")
    yard.do("Ines strike Thug")
    assert [weapon.name for weapon in yard["Ines"].in_hand] == ["Knife"]
    with pytest.raises(Refusal, match="two hands"):
        yard.do("Ines wield Rifle, Knife, Pistol")


def test_a_prone_shooter_gains_a_second_die_only_when_committed(fight):
    fight.do("Ines prone")
    assert (fight.check("Ines shoot Guard").net, fight.check("Ines commit Guard").net) == (0, 2)


@pytest.mark.parametrize(("feet", "net"), [(5, 0), (30, 0), (31, -1)])
def test_a_prone_target_is_harder_to_shoot_beyond_very_near(yard, feet, net):
    yard.do("Guard prone")
    assert yard.check(f"Ines shoot Guard range={feet}").net == net


@pytest.mark.parametrize(("prone", "net"), [(["Bram"], -1), (["Thug"], 1), (["Bram", "Thug"], 0)])
def test_in_melee_being_prone_cuts_both_ways_and_cancels(yard, prone, net):
    yard.do(*(f"{name} prone" for name in prone))
    assert yard.check("Bram strike Thug").net == net


def test_the_side_with_more_in_a_melee_gains_a_die(yard):
    yard.lay_out(Bram=(50, 50), Thug=(55, 50), Ines=(60, 50), Guard=(100, 100))
    assert (yard.check("Bram strike Thug").net, yard.check("Thug strike Bram").net) == (1, 0)
    yard.do("Guard place 65,50")
    assert yard.check("Bram strike Thug").net == 0
    yard.do("Ines takes 99", "Guard place 45,50")
    assert (yard.check("Bram strike Thug").net, yard.check("Thug strike Bram").net) == (0, 1)


def test_with_no_map_a_melee_lasts_from_a_blow_until_someone_moves_off(yard):
    yard.do("Ines strike Thug", dice="1 1")
    assert yard.check("Bram strike Thug").net == 1
    yard.do("Ines run")
    assert yard.check("Bram strike Thug").net == 0


def test_a_melee_attack_beyond_melee_range_fails_without_a_roll(fight):
    assert "beyond Melee range" in fight.warnings("Ines strike Thug range=10")
    assert "fails" in fight.do("Ines strike Thug range=10")
    assert (fight["Thug"].wounds, fight.left("Ines")) == (0, 2)


def test_a_head_shot_takes_a_penalty_die_and_doubles_after_armour(fight):
    fight.do("Ines shoot Guard head", dice="6 3 3")
    assert fight["Guard"].wounds == (4 - 1) * 2


def test_a_called_shot_at_a_hidden_head_is_impossible(fight):
    fight.do("Guard conceal head")
    before = fight.controller.campaign
    with pytest.raises(Refusal, match="line of sight"):
        fight.do("Ines shoot Guard head")
    assert fight.controller.campaign is before


def test_a_leg_shot_does_one_less_and_slows_until_first_aid_meets_dc_6(fight):
    fight.do("Ines shoot Guard legs", dice="6 3 3")
    assert (fight["Guard"].wounds, fight.stride("Guard")) == (4 - 1 - 1, 15 - 2 * 5)
    fight.do("Thug first aid Guard", dice="2 3")
    assert fight.stride("Guard") == 5
    fight.do("Thug first aid Guard", dice="3 3")
    assert fight.stride("Guard") == 15


def test_a_hand_shot_does_one_less_and_the_weapon_has_to_be_picked_up(fight):
    fight.do("Ines shoot Guard hand", "next", dice="6 3 3")
    assert fight["Guard"].wounds == 2
    with pytest.raises(Refusal, match="nothing to shoot with"):
        fight.do("Guard shoot Ines")
    fight.do("Guard pick up")
    assert ([weapon.name for weapon in fight["Guard"].in_hand], fight.left("Guard")) == (["Pistol"], 2)


def test_the_gm_can_add_a_called_shot_location(yard):
    campaign = yard.controller.campaign
    yard.controller.change("table", campaign.but(charts={"called shots": [["Heart", 1, 3, 0, "no"]]}))
    yard.do("Thug takes 2 heart")
    assert yard["Thug"].wounds == 9


@pytest.mark.parametrize(("who", "wounds"), [("Bram", 3), ("Ines", 2)])
def test_a_fist_does_half_of_the_better_attribute_rounded_up(yard, who, wounds):
    assert "Melee (unarmed) 0" in yard.do(f"{who} strike Thug weapon=Unarmed", dice="4 4")
    assert yard["Thug"].wounds == wounds


def test_an_improvised_weapon_has_dc_10_and_does_one_more_than_a_fist(yard):
    yard.do("Bram strike Thug weapon=Improvised", dice="3 3")
    assert yard["Thug"].wounds == 0
    yard.do("Bram strike Thug weapon=Improvised", dice="3 4")
    assert yard["Thug"].wounds == 4
    yard.do("Bram strike Guard weapon=Improvised dc=6 damage=2", dice="1 2")
    assert yard["Guard"].wounds == 1


@pytest.mark.parametrize(("dice", "state"), [("3 3", "carried"), ("2 3", "broken")])
def test_an_improvised_weapon_breaks_on_an_extreme_failure(yard, dice, state):
    yard.give("Thug", "Chair leg")
    yard.do("Thug strike Bram weapon=Chair leg", dice=dice)
    assert yard["Thug"].weapons[1].state == state


def test_a_thrown_rifle_uses_phys_against_8_plus_bulk_and_does_half_its_bulk(yard):
    check = yard.check("Ines throw Thug")
    assert (check.changing("total"), check.dc, check.net) == ((("PHYS", 3),), 12, -1)
    yard.do("Ines throw Thug", dice="6 5 4")
    assert (yard["Thug"].wounds, yard["Ines"].weapons[0].state) == (2, "dropped")


def test_a_thrown_pistol_does_at_least_one_and_reaches_very_near(yard):
    assert "beyond Very Near" in yard.warnings("Guard throw Bram range=35")
    yard.do("Guard throw Bram", dice="6 3 2")
    assert yard["Bram"].wounds == 1


def test_a_thrown_weapon_takes_no_penalty_may_use_ref_and_keeps_its_damage(yard):
    yard.give("Ines", "Throwing knife")
    assert "REF 4" in yard.do("Ines throw Thug", dice="2 2")
    assert (yard["Thug"].wounds, yard["Ines"].in_hand[0].name) == (2, "Rifle")


def test_armour_does_nothing_against_unmitigated_damage(yard):
    yard.give("Thug", "Shock baton")
    yard.do("Guard takes 4", "Ines takes 4 unmitigated")
    yard.do("Thug strike Ines weapon=Shock baton", dice="4 3")
    assert (yard["Guard"].wounds, yard["Ines"].wounds) == (3, 4 + 2)


def test_a_character_is_down_at_six_wounds_more_than_phys(yard):
    yard.do("Thug takes 9")
    assert not yard.table.out(yard["Thug"].id)
    yard.do("Thug takes 1")
    assert yard.table.out(yard["Thug"].id) == "Down"


def test_a_player_who_keeps_the_sheet_is_told_the_hit(yard):
    yard.edit("Ines", left_to_player=True)
    yard.do("Guard shoot Ines", dice="5 5")
    assert (yard["Ines"].wounds, yard["Ines"].stress) == (0, 0)
    assert "4 damage before armour, +1 Stress" in yard.table.encounter.log[-1].told


def test_the_base_dice_are_a_setting():
    yard = Yard(base_dice="1d10")
    yard.do("Ines commit Guard", dice="2 6")
    assert yard["Guard"].wounds == 3


def test_a_player_may_call_a_total_or_just_a_hit(fight):
    fight.play("Ines shoot Thug", "No reaction", "=12")
    fight.play("Ines shoot Guard", "No reaction", "hit")
    assert (fight["Thug"].wounds, fight["Guard"].wounds) == (5, 3)


def test_a_called_head_shot_into_cover_has_exactly_the_odds_that_icepool_gives(yard):
    """Every throw of the three dice and of the spill-over die is played."""

    def wounds(kept, spill):
        margin = kept + 2 - (8 + 2)
        if margin < 0:
            return (4 - 2) - 1 if spill >= 4 else 0
        return (4 + (margin >= 4) - 1) * 2

    expected = icepool.map(wounds, icepool.d6.lowest(3, 2), icepool.d6)
    yard.do("Guard take cover Table")
    shot, counted = parser.parse(yard.table, "Ines shoot Guard head"), Counter()
    for faces in product(range(1, 7), repeat=4):
        table = Table(
            yard.controller.rules, yard.controller.campaign, Answers(unattended=True, faces=deque(faces))
        )
        counted[shot.run(table).damage] += 1
    assert icepool.Die(counted).simplify().equals(expected.simplify())
    assert set(counted) == {0, 1, 6, 8}


def test_a_bite_can_be_neither_thrown_nor_shot_out_of_a_hand(fight):
    fight.do("add Guard dog")
    with pytest.raises(Refusal, match="cannot throw with Bite"):
        fight.do("Guard dog throw Ines weapon=Bite")
    assert "drops" not in fight.do("Ines shoot Guard dog hand", dice="6 4 4")
