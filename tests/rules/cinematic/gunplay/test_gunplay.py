import re

import pytest

from tests.rules.cinematic.street import Street
from tracker.core.errors import Refusal
from tracker.rules.cinematic.model.presets import as_printed


def attack_bonuses(report, prime):
    """What each attack added to PRIME, given that every attack die showed 2."""
    return [int(n) - prime - 2 for n in re.findall(r"Attack: .*= (\d+)", report)]


@pytest.fixture
def duellist(street):
    street.arm("Ganger 1", "Knife", "Sword")
    street.learn("Ganger 1", Melee=9)
    street.edit("Mara", skills={"Melee": 20})
    street.edit("Juno", skills={"Melee": 20})
    street.start()
    return street


def test_two_blades_take_one_and_three_and_then_five_and_seven(duellist):
    report = duellist.do("G1 declare 2", "G1 both Mara", "G1 both Mara", dice="2 9 " * 4)
    assert attack_bonuses(report, 16) == [-1, -3, -5, -7]
    assert "Warning" not in report


def test_two_blades_on_two_targets_take_three_and_five(duellist):
    assert attack_bonuses(duellist.do("G1 both Mara Juno", dice="2 9 2 9"), 16) == [-3, -5]


def test_the_ambidextrous_take_nothing_and_then_one_three_and_five(duellist):
    duellist.learn("Ganger 1", Ambidexterity=4)
    report = duellist.do("G1 declare 4", *["G1 both Mara"] * 4, dice="2 9 " * 8)
    assert attack_bonuses(report, 16) == [0, 0, -1, -1, -3, -3, -5, -5]


@pytest.mark.parametrize(("level", "split", "one"), [(4, -2, 0), (5, -1, 0), (9, 0, 0)])
def test_ambidexterity_cancels_penalties_and_never_adds(duellist, level, split, one):
    duellist.learn("Ganger 1", Ambidexterity=level)
    assert attack_bonuses(duellist.do("G1 both Mara Juno", dice="2 9 2 9"), 16) == [split, split]
    duellist.do("undo")
    assert attack_bonuses(duellist.do("G1 both Mara", dice="2 9 2 9"), 16) == [one, one]


@pytest.mark.parametrize(("die", "fault", "left"), [("3 2 9", "none", 24), ("4", "overheated", 27)])
def test_a_second_volley_needs_a_reliability_save(street, die, fault, left):
    street.start()
    street.do("G1 declare 2", "G1 burst Mara", dice="2 9")
    street.do("G1 burst Mara", dice=die)
    gun = street["Ganger 1"].weapons[0]
    assert (gun.fault, gun.loaded) == (fault, left)


def test_an_overheated_gun_is_cleared_only_on_a_save(street):
    street.arm("Mara", "Machine gun", fault="overheated")
    assert "still too hot" in street.do("Mara unjam", dice="6")
    street.do("Mara unjam", dice="5")
    assert street["Mara"].weapons[0].fault == "none"


def test_fumbles_drop_jam_and_wound(street):
    street.do("Mara shoot G1", dice="1 5 2")
    assert street["Mara"].weapons[0].fault == "dropped"
    street.do("Mara pick up", "Mara shoot G1", dice="1 7 2  4")
    assert street["Mara"].weapons[0].fault == "jammed"
    street.do("G1 shoot Mara", dice="1 8 2  5 2 2 2  1")
    street.do("G1 shoot Mara", dice="1 9 2  5 3 2 2  1")
    assert (street["Ganger 1"].wounds, street["Ganger 2"].wounds) == (4, 5)


def test_the_gms_critical_table_is_used_on_a_natural_ten():
    street = Street(critical_hits=True)
    rows = {"critical hits": ((1, 10, "A telling blow", 2.0, "Prone"),)}
    street.controller.change("tables", street.controller.campaign.but(charts=rows))
    street.do("Mara shoot G1", dice="10 2 2  4  5 1 1 1  1")
    assert (street["Ganger 1"].wounds, street["Ganger 1"].has("Prone")) == (3 * 2 - 2, True)


@pytest.mark.parametrize(("targets", "span", "most"), [("G1,G2", 5, 4), ("G1,G2,Mara,Juno,Van,Extra", 8, 3)])
def test_thirty_rounds_are_shared_over_the_span_and_two(street, targets, span, most):
    street.add("Extra")
    street.arm("Okafor", "Machine gun")
    assert street.summary(f"Okafor spray {targets} span={span}") == f"At most {most} hits each"


def test_a_spray_caps_the_hits_and_makes_bystanders_duck(street):
    street.arm("Okafor", "Machine gun", damage="1", skill="Rifle")
    report = street.do("Okafor spray G1,G2 span=5 bystanders=Juno", dice="9 2  2 5  6  3")
    assert "for the margin, but at most 4" in report
    assert "Hits on Ganger 2: 2 for the margin\n" in report
    assert ": 9 hits" in report


@pytest.mark.parametrize(("dice", "hits"), [("6", "Okafor ducks"), ("5 2", "2 hits")])
def test_suppressive_fire_must_be_beaten_outright(street, dice, hits):
    assert hits in street.do("G1 suppress width=4 inside=Okafor", dice=dice)
    assert street["Ganger 1"].weapons[0].loaded == 10


def test_an_active_dodge_ducks_unless_fumbled(street):
    assert "Mara ducks" in street.do("Mara active dodge", "G1 suppress width=1 inside=Mara", dice="2")


def test_someone_under_suppressive_fire_may_give_up_their_turn_to_dodge(street):
    street.start()
    street.begin("G1 suppress width=1 inside=Mara")
    street.reply("Mara")
    street.reply("2")
    assert (street["Mara"].wounds, street["Mara"].turn.spent_on, street.questions) == (0, "dodging", [])


def test_grazing_fire_hits_only_legs(street):
    street.arm("Ganger 1", "Heavy SMG", damage="3")
    street.do("G1 graze width=2 inside=Juno", dice="2 4 1")
    assert street["Juno"].damage_at == {"right leg": 2, "left leg": 2}


def test_a_token_dragged_over_a_lane_needs_cool_and_the_fire_ends_on_the_gunners_turn(street):
    street.do("zones 3x2", "G1 place 1,8", "Mara place 12,2")
    street.start()
    street.do("G1 suppress 25,8 width=4", "next")
    street.do("Mara move 12,14", dice="7")
    assert street["Mara"].at[1] < 6
    street.do("Mara move 12,14", dice="8 6")
    assert (street["Mara"].at, street["Mara"].wounds) == ((12, 14), 0)
    street.next_turn()
    assert not street.table.scene.lanes


def test_a_fire_corridor_adds_ten_to_initiative_and_opens_up_on_an_enemy(street):
    street.do("G1 corridor width=4")
    assert "Fire corridor 10" in street.do("start")
    assert "lays down suppressive fire" in street.do("Mara cross lane=Ganger 1")


def test_a_closed_choke_hits_the_chest_and_half_again_elsewhere(street):
    street.arm("Mara", "Shotgun", skill="Handgun")
    street.do("Mara shoot G1 range=5", dice="9 2  4 4 4 4  5  1")
    assert street["Ganger 1"].damage_at == {"torso": 16 - 10 - 2, "right arm": 8 - 2}


def test_a_closed_choke_that_misses_by_one_grazes_for_half_of_the_ranges_damage(street):
    street.arm("Mara", "Shotgun", skill="Handgun")
    street.do("Mara shoot G1 range=20", dice="5 5  5 4 4 4  1")  # 15 − 5 + 5 against 11 + 5
    assert street["Ganger 1"].damage_at == {"right arm": 6 - 2}


def test_an_open_choke_hits_everyone_in_the_pattern(street):
    street.arm("Mara", "Shotgun", skill="Handgun")
    street.do("zones 6x1", "Mara place 1,4", "G1 place 41,4", "G2 place 41,5.2", "Juno place 41,7")
    street.do("Mara open choke G1 mod=10", dice="9 2  5 3 3  5 2 2  1 1")
    assert [street[name].wounds for name in ("Ganger 1", "Ganger 2", "Juno")] == [4, 2, 2]


def test_five_shells_take_nothing_two_four_six_and_eight(street):
    street.arm("Mara", "Autoshotgun", skill="Handgun", accuracy=0)
    report = street.do("Mara shells G1,G2 rounds=5", dice="2 9 " * 5)
    assert attack_bonuses(report, 15) == [0, -2, -4, -6, -8]
    with pytest.raises(Refusal, match="shell by shell"):
        street.do("Mara burst G1")


def test_a_flame_sweep_lights_those_between_its_ends_until_they_are_put_out(street):
    street.arm("Okafor", "Flamethrower", skill="Rifle")
    street.do("zones 3x1", "Okafor place 1,4", "G1 place 8,4", "G2 place 14,4")
    street.start()
    street.do("Okafor flame 8,1 8,8", dice="9 9  5 2 2  1")
    assert (street["Ganger 1"].wounds, street["Ganger 2"].wounds) == (2, 0)
    street.next_turn(dice="6 1 3 1")
    assert street["Ganger 1"].wounds == 4
    street.do("G1 put out G1")
    street.next_turn()
    assert street["Ganger 1"].wounds == 4


@pytest.mark.parametrize(
    ("ammunition", "hard", "metres", "wounds"),
    [
        ("dart", False, 10, 24 - 2 - 2),
        ("dart", True, 10, 24 - 6 - 2),
        ("flechette", False, 10, 24 - 3 - 2),
        ("flechette", True, 10, 0),
        ("safety", False, 10, 12 - 6 + 2 - 2),
        ("safety", True, 10, 8 - 6 + 2 - 2),
        ("gyrojet", False, 4, 12 - 6 - 2),
        ("gyrojet", False, 5, 24 - 6 - 2),
    ],
)
def test_special_ammunition(street, ammunition, hard, metres, wounds):
    street.arm("Mara", "Heavy pistol", damage="24", ammunition=ammunition)
    street.edit("Ganger 1", armour=[{"name": "Vest", "sp": {"torso": 6}, "hard": hard}])
    street.do(f"Mara shoot G1 torso range={metres}", dice="9 2")
    assert street["Ganger 1"].wounds == wounds


def test_a_dart_that_gets_through_delivers_its_payload(street):
    street.arm("Mara", "Dart gun", damage="4")
    street.do("Mara shoot G1 torso range=5", dice="9 2  2 3")
    assert street.table.out(street["Ganger 1"].id) == "Asleep"
    assert "too far under" in street.do("G2 wake G1")
    assert "they wake" in street.do("wait 90 minutes", "G2 wake G1")


def test_each_further_dose_of_sleep_is_four_harder_and_the_fourth_kills(street):
    street.do("Okafor dosed sleep", dice="5 2")
    assert street.stat("Okafor", "COOL") == 8 - 4
    street.edit("Okafor", conditions=())
    assert "asleep for 5 hours" in street.do("Okafor dosed sleep", dice="2 2 3")
    street.do("Okafor dosed sleep")
    assert not street["Okafor"].has("Dead")
    street.do("Okafor dosed sleep")
    assert street["Okafor"].has("Dead")


def test_doses_stop_counting_after_half_an_hour(street):
    street.do(*["Okafor dosed sleep"] * 3, "wait 30 minutes", "Okafor dosed sleep")
    assert not street["Okafor"].has("Dead")


def test_six_doses_of_nausea_may_damage_the_brain(street):
    street.do(*["Mara dosed nausea"] * 5)
    street.do("Mara dosed nausea", dice="1 1 1 75")
    assert (street.stat("Mara", "INT"), street.stat("Mara", "MA")) == (2, 4)


def test_resist_drugs_takes_a_third_off_the_die_and_the_damage(street):
    street.learn("Mara", Resist_Drugs=4)
    street.do("Mara dosed biotoxin", dice="9 3 3")
    assert street["Mara"].wounds == 6 - 2


def test_toxin_binders_take_four_off_the_die_and_halve_the_damage(street):
    street.edit("Juno", toxin_binders=True)
    street.do("Juno dosed biotoxin", dice="8 3 3")
    assert street["Juno"].wounds == 2 + 3


@pytest.mark.parametrize(("die", "drugged"), [(7, False), (8, True)])
def test_another_drug_adds_its_strength_less_all_of_resist_drugs(street, die, drugged):
    street.learn("Mara", Resist_Drugs=3)
    street.do("Mara dosed Bliss strength=3", dice=str(die))
    assert street["Mara"].has("Bliss") == drugged


def test_a_taser_stuns_without_wounding(street):
    street.arm("Mara", "Taser")
    street.do("Mara shoot G1 range=2", dice="9 2  4")
    assert (street["Ganger 1"].wounds, street["Ganger 1"].has("Stunned")) == (0, True)


def test_cyberware_adds_until_it_is_switched_off_or_shut_down(street):
    street.give("Ganger 1", "Reflex booster", "Skin weave")
    assert (street.stat("Ganger 1", "REF"), street.sp("Ganger 1", "torso")) == (9, 12 + 5)
    street.do("G1 switch Skin weave")
    assert street.sp("Ganger 1", "torso") == 10
    street.arm("Mara", "Microwaver")
    street.do("Mara shoot G1 torso range=3", dice="9 2  1  50 3")
    assert street.stat("Ganger 1", "REF") == 7


def test_a_cyberlimb_loses_sdp_in_place_of_wounds(street):
    street.give("Ganger 1", "Cyberarm")
    street.do("G1 takes 15 right arm")
    assert (street["Ganger 1"].wounds, street["Ganger 1"].cyberware[0].left) == (0, 5)


def test_luck_goes_onto_one_roll_and_runs_out(street):
    assert "passed" in street.do("Mara luck 4", "Mara roll Notice 18", dice="2")
    assert "failed" in street.do("Mara roll Notice 18", dice="2")
    with pytest.raises(Refusal, match="only 2 points"):
        street.do("Mara luck 3")


def test_the_printed_game_shoots_against_a_fixed_difficulty():
    preset = as_printed()
    street = Street(**preset.settings)
    for key, rows in preset.charts.items():
        street.table.chart(key).edited(tuple(rows))
    street.controller.change("tables", street.controller.campaign.but(charts=preset.charts))
    assert "miss" in street.do("Mara shoot G1 range=20", dice="3")
    assert "1 hit" in street.do("Mara shoot G1 range=20", dice="4")
    assert street.terms("G2 burst Mara head range=20") == {
        "REF": 7, "Submachine Gun": 6, "Targeting": -4, "Burst": 3,
    }  # fmt: skip


@pytest.mark.parametrize(("dice", "firing"), [("3 2 9", True), ("4", False)])
def test_suppressive_fire_ends_when_the_gun_overheats(street, dice, firing):
    street.start()
    street.do("G1 declare 2", "G1 suppress")
    street.do("G1 burst Mara", dice=dice)
    assert bool(street.table.scene.lanes) == firing


@pytest.mark.parametrize(
    ("mishap", "dice"), [("Mara disarm G1", "9 2"), ("G1 shoot Mara", "1 5 2"), ("G1 shoot Mara", "1 7 2  4")]
)
def test_suppressive_fire_ends_when_the_gun_falls_or_jams(street, mishap, dice):
    street.learn("Mara", Brawling=5)
    street.do("G1 suppress")
    assert "suppressive fire: ends" in street.do(mishap, dice=dice)
    assert not street.table.scene.lanes


def test_a_gun_broken_on_the_sheet_sweeps_nobody(street):
    street.do("zones 3x2", "G1 place 1,8", "Mara place 12,2", "G1 suppress 25,8 width=4")
    street.edit("Ganger 1", weapons=[street["Ganger 1"].weapons[0].but(broken=True)])
    assert "braves" not in street.do("Mara move 12,14")
    assert (street["Mara"].at, street.table.scene.lanes) == ((12, 14), {})


def test_dropping_another_weapon_leaves_the_fire_going(street):
    street.give("Ganger 1", "Knife")
    street.do("G1 suppress")
    street.do("G1 strike Mara weapon=Knife", dice="1 5 2")
    assert street.table.scene.lanes


def test_one_who_does_not_dare_cross_is_not_said_to_have_moved_nor_charged_for_it(street):
    street.do("zones 3x2", "G1 place 1,8", "Mara place 12,2")
    street.start()
    street.do("G1 suppress 25,8 width=4", "next")
    report = street.do("Mara move 12,14", dice="7")
    assert "moves to" not in report
    assert "Mara tries to reach B2" in report
    assert (street["Mara"].turn.moved, street["Mara"].turn.spent_on) == (street["Mara"].at[1] - 2, "")


@pytest.mark.parametrize(
    ("second", "changes", "warning"),
    [("Knife", {}, "11 m away, out of reach"), ("Light pistol", {"fault": "jammed"}, "is jammed")],
)
def test_the_off_hands_warning_comes_before_any_dice(street, second, changes, warning):
    street.give("Mara", second, **changes)
    street.edit("Mara", dice="real")
    street.do("zones 3x1", "Mara place 1,4", "G1 place 12,4")
    assert warning in street.begin("Mara both G1").warnings[0]
    assert [type(question).__name__ for question in street.questions] == ["Confirm"]


def test_an_empty_off_hand_is_refused_before_any_dice(street):
    street.give("Mara", "Light pistol", loaded=0)
    street.edit("Mara", dice="real")
    with pytest.raises(Refusal, match="empty"):
        street.begin("Mara both G1")
