import pytest

from tracker.core.errors import Refusal
from tracker.rules.cinematic.mechanics import vehicle_damage as damage


def handling(craft):
    return sum(value for _, value in craft.handling_terms)


def test_an_engine_hit_comes_off_the_engine_and_the_whole(street):
    street.do("Van takes 22 engine", dice="2")
    van = street["Van"]
    assert (van.left("engine"), van.left("body"), damage.sp_now(street.table, van, "front")) == (8, 48, 9)
    assert (van.top_speed_now, handling(van)) == (45, -1)


def test_the_engine_must_lose_over_half_and_the_motive_gear_only_half(street):
    street.do("Van takes 20 engine", "Van takes 19 motive gear")
    assert (street["Van"].top_speed_now, handling(street["Van"])) == (45, -3)
    assert "Fuel" not in street.log


def test_the_fuel_explodes_on_a_one(street):
    street.do("Van takes 22 engine", dice="1")
    assert street.table.out(street["Van"].id) == "Destroyed"


@pytest.mark.parametrize(("facing", "lost"), [("front", 2), ("side", 4), ("rear", 7)])
def test_armour_is_thinner_from_the_side_and_rear(street, facing, lost):
    street.do(f"Van takes 12 body facing={facing}")
    assert street["Van"].left("body") == 60 - lost


def test_a_crew_hit_meets_the_vehicles_armour_and_then_their_own(street):
    street.do("G1 board Van", "G2 board Van", "Van takes 25 crew", dice="2  3  1")
    assert [street[name].wounds for name in ("Ganger 1", "Ganger 2")] == [0, 25 - 10 - 10 - 2]
    assert street["Van"].left("body") == 60


def test_a_crew_result_on_an_empty_vehicle_moves_up_the_table(street):
    street.do("Van takes 15", dice="5")
    assert street["Van"].damage == {"body": 5}


def test_a_destroyed_weapon_may_explode_for_one_shot(street):
    street.give("Van", "Machine gun", damage="2d6")
    street.do("Van takes 20 weapon", dice="1  3 4")
    assert street["Van"].weapons[0].broken
    assert street["Van"].left("body") == 60 - 10 - 7


def test_a_turret_hit_puts_out_a_weapon_on_two_in_ten(street):
    street.edit("Van", turret=True)
    street.give("Van", "Machine gun", in_turret=True)
    street.do("Van takes 11 turret", dice="3")
    assert not street["Van"].weapons[0].broken
    street.do("Van takes 11 turret", dice="2")
    with pytest.raises(Refusal, match="broken"):
        street.do("Van shoot Mara")


def test_a_vehicle_attacks_with_its_gunners_skill(street):
    street.give("Van", "Machine gun")
    assert street.terms("Van burst Mara")["Crew"] == 10
    street.learn("Ganger 1", Heavy_Weapons=4)
    street.do("G1 board Van")
    assert street.terms("Van burst Mara") == {"REF": 7, "Heavy Weapons": 4, "Fixed mount": -4, "Close": 0}


@pytest.mark.parametrize(("die", "weapons", "control"), [(8, None, ""), (3, -5, ""), (2, -10, "slewing")])
def test_a_failed_manoeuvre_loses_control_by_the_margin(street, die, weapons, control):
    street.do("G1 board Van", "G1 manoeuvre swerve speed=40", dice=str(die))
    assert (street.terms("G1 shoot Mara").get("Slewing"), street["Van"].control) == (weapons, control)


def test_missing_by_ten_crashes_for_a_die_each_five_mph(street):
    street.do("G1 board Van", "G1 manoeuvre hard turn speed=24", dice="3  6 6 6 6  5  1")
    assert (street["Van"].left("body"), street["Van"].speed) == (60 - 14, 0)
    assert street["Ganger 1"].wounds == 7 - 2


def test_control_after_a_crash_gets_easier_each_turn(street):
    street.do("G1 board Van")
    street.start()
    street.do("Van crash speed=0")
    street.do(*["next"] * 5, dice="8")
    assert street["Van"].control == "crashed"
    street.do(*["next"] * 5, dice="8")
    assert street["Van"].control == ""


def test_a_head_on_crash_adds_the_speeds(street):
    street.add("Taxi", "vehicle", speed=10, sp=0)
    street.do("Van crash Taxi speed=5", dice="4 5 6")
    assert (street["Van"].left("body"), street["Taxi"].left("body")) == (55, 30)


def test_a_spinning_aircraft_falls_25_m_a_turn_until_it_is_destroyed(street):
    street.edit("Van", craft="aircraft", altitude=40, crew_skill=0)
    street.start()
    street.do("Van manoeuvre dive", dice="2")
    street.do(*["next"] * 5, dice="2")
    assert street["Van"].altitude == 15
    street.do(*["next"] * 5, dice="2")
    assert street.table.out(street["Van"].id) == "Destroyed"


def test_a_stunned_driver_crashes(street):
    street.do("G1 board Van")
    street.edit("Van", speed=5)
    assert "crashes at 5 mph" in street.do("G1 takes 13 torso", dice="9 4")


def test_the_crew_ride_along_and_get_out_beside_it(street):
    street.do("zones 3x1", "Van place A1", "G1 board Van", "Van move C1", "G1 leave")
    assert street.table.space.describe(street["Ganger 1"].at) == "C1"
    assert street["Van"].driver is None


@pytest.mark.parametrize(
    ("options", "wounds", "sdp"),
    [("", 15 - 10 - 2, 60 - 5), ("facing=rear", 15 - 5 - 2, 60 - 10), ("exposed", 15 - 2, 60)],
)
def test_a_vehicle_covers_a_passenger_unless_they_lean_out(street, options, wounds, sdp):
    street.arm("Mara", "Heavy pistol", damage="15")
    street.edit("Ganger 1", armour=[])
    street.do("G1 board Van", f"Mara shoot G1 torso {options}", dice="9 2  1")
    assert (street["Ganger 1"].wounds, street["Van"].left("body")) == (wounds, sdp)


def test_a_shot_that_the_vehicle_stops_harms_neither(street):
    street.arm("Mara", "Heavy pistol", damage="10")
    street.do("G1 board Van", "Mara shoot G1 head", dice="9 2")
    assert (street["Ganger 1"].wounds, street["Van"].damage, street["Van"].ablation) == (0, {}, 0)


@pytest.mark.parametrize("why", ["Mara board Van", "Van takes 70 body", "cycle"])
def test_no_cover_comes_from_a_shared_vehicle_a_wreck_or_a_cycle(street, why):
    street.arm("Mara", "Heavy pistol", damage="5")
    street.do("G1 board Van")
    street.edit("Van", craft="cycle") if why == "cycle" else street.do(why)
    street.do("Mara shoot G1 left leg", dice="9 2  1")
    assert street["Ganger 1"].wounds == 5 - 2


def test_leaning_out_holds_for_each_hand_and_for_several_targets(street):
    street.arm("Mara", "Heavy pistol", "Light SMG", damage="5")
    street.do("G1 board Van")
    for attack in ("both G1", "spray G1 weapon=Light SMG"):
        assert "Van" not in street.do(f"Mara {attack} exposed mod=50")
        street.do("undo")
        assert "Van's front SP 10" in street.do(f"Mara {attack} mod=50")
        street.do("undo")


def test_regaining_control_takes_the_speed_modifier_like_any_manoeuvre(street):
    street.do("G1 board Van")
    street.learn("Ganger 1", Driving=5)
    street.start()
    street.edit("Van", speed=54, control="slewing")  # six tenths of its top speed
    assert "REF 7 + Driving 5 − Speed 1 + d10 9 = 20: meets 20" in street.next_turn(dice="9")


@pytest.mark.parametrize(
    ("replies", "van", "taxi"),
    [
        (["Nothing"], 60, 45),
        (["A wall or the like", "1 1 1 1 4"], 60 - 8, 45),
        (["Taxi", "From behind", "2 2 2"], 60 - 6, 45 - 6),
        (["Taxi", "Head-on", "1 1 1 1 1 1 1"], 60 - 7, 45 - 7),
    ],
)
def test_a_skid_hurts_only_if_something_is_in_the_way(street, replies, van, taxi):
    street.add("Taxi", "vehicle", speed=10, sp=0)
    street.edit("Van", sp=0, crew_skill=0, dice="real")
    street.controller.change("dice", street.controller.campaign.but(gm_dice=True))
    street.begin("Van manoeuvre hard turn speed=25")
    street.reply("2")
    assert "33 m" in street.questions[0].purpose
    for reply in replies:
        street.reply(reply)
    assert (street["Van"].left("body"), street["Taxi"].left("body")) == (van, taxi)
    assert (street["Van"].control, street["Van"].speed, street.questions) == ("crashed", 0, [])
