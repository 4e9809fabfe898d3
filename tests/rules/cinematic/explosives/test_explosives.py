"""Explosives, chases, large craft and artillery."""

import pytest

from tracker.rules.cinematic.explosives import charges
from tracker.rules.cinematic.explosives.artillery import falling_turns
from tracker.rules.cinematic.model.scene import Charge


def test_ten_kilos_of_c6(street):
    blast = charges.blast_of(street.table, Charge(explosive="C6", units=10))
    assert [blast.damage(band) for band in range(4)] == ["8d10x3.5", "4d10x3.5", "2d10x3.5", "1d10x3.5"]
    assert [blast.band_at(metres) for metres in (0, 5, 6, 10, 11, 15)] == [0, 1, 2, 2, 3, 3]
    assert (blast.bands * blast.radius, blast.reach) == (15, 25)


def test_tamping_weak_points_and_confinement_multiply(street):
    charge = Charge(explosive="Plastique", units=1, tamped=True, factors=(("weak", 3), ("confined", 3)))
    blast = charges.blast_of(street.table, charge)
    assert (blast.damage(0), blast.damage(1), blast.radius) == ("7d10x18", "7d10x9", 2)


def test_concussion_ignores_armour_and_shrapnel_goes_two_bands_further(street):
    street.give("Juno", "Level dampers")
    street.do("zones 3x1", "Mara place 4,4", "Juno place 2,6", "G1 place 10,4", "G2 place 12,4")
    street.do("explosion 2,4 TNT", dice="8 8  2 1  2 1  5 7  1  1 1 1")
    mara = street["Mara"]
    assert (mara.wounds, mara.concussion, street.sp("Mara", "torso")) == (8 - 3, 8, 12)
    assert (street["Ganger 1"].wounds, street["Ganger 2"].wounds) == (7 - 2, 0)
    assert [c.name for c in street.table.everyone() if c.has("Deafened")] == ["Mara"]


def test_a_timer_is_listed_and_runs_out_and_sets_off_its_neighbour(street):
    street.learn("Juno", Demolitions=8)
    street.do("zones 3x1")
    street.start()
    street.do("Juno plant at=20,4 timer=1 mod=9", "Juno plant TNT at=21,4 mod=9", dice="5 5")
    assert street.due["Plastique goes off"] == "next turn"
    street.next_turn()
    assert len(street.table.scene.charges) == 2
    assert street.next_turn().count("A charge goes off") == 2


def test_any_failure_is_a_fumble_for_the_untrained(street):
    assert "goes off early" in street.do("Mara plant", dice="5")


@pytest.mark.parametrize(("die", "left"), [(20, 0), (21, 1)])
def test_heat_sets_off_tnt_one_time_in_five(street, die, left):
    street.do("Juno plant TNT mod=20", "detonate heat", dice=f"5 {die}")
    assert len(street.table.scene.charges) == left


@pytest.fixture
def chase(street):
    street.add("Taxi", "vehicle", speed=45, side="Crew")
    street.edit("Van", speed=30)
    street.do("Van crew G1, G2", "Taxi crew Juno, Mara")
    street.start()
    street.do("chase ahead=Van behind=Taxi gap=40")
    return street


def gap(fight):
    van, taxi = (fight.table.scene.chase.runners[fight[name].id] for name in ("Van", "Taxi"))
    return van.at - taxi.at


def test_each_who_passes_gains_their_speed_and_shots_use_the_gap(chase):
    assert "Long" in chase.terms("Mara shoot Van")
    chase.next_turn(dice="9 9")
    assert gap(chase) == 40 + 40 - 60
    assert "Medium" in chase.terms("Mara shoot G2")
    chase.next_turn(dice="9 9")
    assert gap(chase) == 3


def test_pursuers_must_match_the_quarrys_manoeuvre(chase):
    chase.do("G1 drive swerve")
    chase.next_turn(dice="8 8")
    assert (gap(chase), chase["Taxi"].has("Slewing"), chase["Van"].has("Slewing")) == (80, True, False)


def test_a_driver_on_real_dice_gets_one_prompt_in_a_turn(chase):
    chase.do(*["next"] * 4)
    chase.begin("next")
    assert [question.who for question in chase.questions] == [chase["Juno"].id]
    chase.reply("9")
    assert not chase.questions


def test_moves_are_declared_slowest_first(chase):
    chase.begin("declare moves")
    assert chase.questions[0].who == chase["Juno"].id


def test_a_race_ends_at_the_finish(chase):
    chase.do("chase race ahead=Van behind=Taxi gap=0 finish=60")
    assert "Taxi wins by 20 m" in chase.next_turn(dice="9 9")


@pytest.mark.parametrize(("modifier", "closed", "advantage"), [(10, 30, False), (11, 60, True)])
def test_ten_better_wins_the_advantage_and_full_speed(chase, modifier, closed, advantage):
    chase.edit("Van", large=True)
    chase.do("chase ahead=Van behind=Taxi gap=100", f"Juno drive mod={modifier}")
    chase.next_turn(dice="5 5")
    assert gap(chase) == 100 - closed
    assert ("Advantageous position 5" in chase.do("reroll")) == advantage


@pytest.mark.parametrize(
    ("craft", "mph", "words"),
    [
        ("aircraft", 120, "160 m a turn ÷ 6 × 2 swings 53.3 m wide: it crashes"),
        ("cycle", 50, "5.5 m wide: it clears"),
    ],
)
def test_wide_turns(street, craft, mph, words):
    street.edit("Van", craft=craft, speed=mph)
    assert street.summary("Van corner 45 20").endswith(words)


def test_powered_armour_splits_what_gets_through_with_its_pilot(street):
    street.do("add Powered armour", "G1 board Powered armour")
    assert "Vehicle's size" not in street.terms("Mara shoot Powered armour")
    street.do("Powered armour takes 63 right arm", dice="1")
    suit = street["Powered armour"]
    assert (suit.left("body"), suit.weapons[0].broken, street["Ganger 1"].wounds) == (40 - 12, True, 11 - 2)


@pytest.fixture
def tank(street):
    """Armour Value 8 and Body Value 14."""
    street.do("add Tank", "G1 board Tank")
    return street


def test_penetration_under_the_armour_value_only_marks_the_surface(tank):
    assert "exposed item destroyed" in tank.do("Tank takes 74", dice="7")


def test_the_damage_score_is_a_d10_and_penetration_less_armour_and_body(tank):
    report = tank.do("Tank takes 10d10 ap facing=rear", dice="8  7  5")  # 8 + (11 − 4) − 14
    assert "minor damage to the engine" in report
    assert tank["Tank"].immobile


def test_a_catastrophic_crew_hit_is_ten_d6(tank):
    tank.do("Tank takes 300 crew", dice="2  2" + " 2" * 10)
    assert tank["Ganger 1"].wounds == 20 - 10 - 2


def test_a_large_craft_crashes_by_speed_and_weight(tank):
    assert "Penetration 8" in tank.do("Tank crash Van speed=61")
    assert tank["Van"].left("body") == 0


def test_a_sideswipe_is_a_point_for_each_75_mph(tank):
    tank.do("Tank sideswipe Van speed=75")
    assert tank["Van"].left("body") == 60 - (40 - 8)


def test_a_large_craft_adds_one_for_each_three_missed(tank):
    assert "skids 6 m" in tank.do("G1 manoeuvre hard turn speed=10", dice="2  2 2")  # missed by 9
    assert tank.terms("G1 shoot Mara")["Slewing"] == -10


@pytest.mark.parametrize(
    ("sp", "dice", "wounds", "left"),
    [(20, "9  2 4 4 4 4 4", 20 - 10 - 2, 19), (20, "8  2", 30 - 2, 0), (80, "8  2 3 3", 6 - 2, 40)],
)
def test_a_heavy_weapon_against_a_person(street, sp, dice, wounds, left):
    everywhere = dict.fromkeys(("head", "torso", "right arm", "left arm", "right leg", "left leg"), sp)
    street.edit("Ganger 1", armour=[{"name": "Plate", "sp": everywhere}])
    street.arm("Mara", "20 mm rifle", skill="Handgun")  # 4d10 AP is Penetration 4
    street.do("Mara shoot G1", dice=f"9 2  {dice}")
    assert (street["Ganger 1"].wounds, street.sp("Ganger 1", "torso")) == (wounds, left)


@pytest.fixture
def battery(street):
    street.arm("Okafor", "Mortar")
    street.learn("Okafor", Heavy_Weapons=6)
    street.learn("Juno", Heavy_Weapons=4)
    street.do("zones 3x1")
    street.start()
    return street


def test_a_shell_flies_400_m_a_turn_and_misses_by_range_and_margin(battery):
    battery.do("Okafor indirect at=9,4 spotter=Juno range=500")
    assert battery.due["Mortar shell lands"] == "next turn"
    assert "lands" not in battery.next_turn()
    assert "50 m long" in battery.next_turn(dice="7 8")  # 3 + 5 + 7 misses 25 by 10


def test_corrections_build_by_three_to_twelve_and_a_hit_makes_it_ten(battery):
    order = "Okafor indirect at=9,4 spotter=Juno range=300"
    for bonus in (8, 11, 14, 17, 20, 20):
        assert f"= {bonus} against 25" in battery.summary(order)
        battery.do(order)
        battery.next_turn(dice="2")
    battery.do(order)
    battery.next_turn(dice="5")
    assert "against 10" in battery.summary(order)


def test_a_bomb_misses_by_ten_metres_a_point_for_each_hundred_of_height(street):
    street.do("add Gunship")
    street.edit("Gunship", altitude=200)
    assert "200 m long" in street.do("Gunship bomb Van", dice="5 8")
    assert street.terms("Gunship bomb Van dive=9")["Dive"] == 3


@pytest.mark.parametrize(
    ("height", "pace", "turns"), [(175, 0, 1), (176, 0, 2), (1200, 800, 2), (1575, 800, 4)]
)
def test_a_bombs_speed_halves_down_to_175(height, pace, turns):
    assert falling_turns(height, pace) == turns


@pytest.mark.parametrize(("die", "recalled"), [(4, True), (5, False)])
def test_a_jammer_sends_a_drone_home(street, die, recalled):
    street.do("add Drone")
    street.edit("Drone", drone=["own brain"])
    street.do("surroundings ecm=near a jammer", dice=str(die))
    assert street["Drone"].has("Recalled") == recalled


def test_emp_stops_a_vehicle_for_a_time(street):
    street.do("emp inside=Van", dice="1 1")
    assert street["Van"].immobile
    street.do("wait 1")
    assert not street["Van"].immobile


def test_an_armour_value_of_nothing_is_not_shown_as_added(street):
    street.arm("Mara", "20 mm rifle", skill="Handgun")  # 4d10 AP is Penetration 4
    report = street.do("Mara shoot G1", dice="9 2  2  5")
    assert "Penetration 4, at 10 damage a point" in report and "Armour Value" not in report


def test_the_spotters_share_is_named_beside_the_total(battery):
    summary = battery.summary("Okafor indirect at=9,4 spotter=Juno range=300")
    assert summary.startswith("with Spotter (half) +5 = 8 against 25")  # (4 + INT 6) / 2, and 6 / 2


def test_each_shutdown_names_its_victim(street):
    assert "Van: 2d10 (1 2) 3: turns shut down" in street.do("emp inside=Van", dice="1 2")
