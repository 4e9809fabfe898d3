"""Cover, human shields and vehicles, against the attacks that might slip past them."""

import pytest

from tests.rules.cinematic.duel import BIG_RIFLE, FLAMER, KNIFE, PISTOL, ROCKET, TASER, Duel, suit
from tracker.control.commands import parser
from tracker.core.errors import Refusal
from tracker.rules.cinematic.mechanics import stats

TANK = {"sp": 160, "sdp": 280, "large": True, "sealed": True, "turret": True}


def aboard(*weapons, **craft):
    duel = Duel(*weapons)
    duel.add("Van", "vehicle", **{"sp": 10, "sdp": 60} | craft)
    duel.do("Tom board Van")
    return duel


def test_cover_takes_an_anti_vehicle_graze_first():
    duel = Duel(BIG_RIFLE | {"piercing": True})
    report = duel.do("Tom take cover Armoured car", "Ann shoot Tom range=50", dice="9 2  9  3  3 3 3 3 3")
    assert "stopped by the Armoured car" in report and duel["Tom"].wounds == 0


def test_a_human_shield_takes_an_anti_vehicle_graze_first():
    duel = Duel(BIG_RIFLE)
    duel.edit("Uma", armour=[suit(25)], conditions=[{"name": "Dead"}])
    assert "SP 26" in duel.do("Tom shield Uma", dice="1")
    duel.do("Ann shoot Tom range=50", dice="9 2  9  3  2 2 2 2 2")
    assert duel["Tom"].wounds == 0


@pytest.mark.parametrize(("sp", "wounds"), [(30, 0), (15, 0), (10, 8)])
def test_only_whole_points_of_penetration_reach_a_passenger(sp, wounds):
    duel = aboard(BIG_RIFLE, sp=sp)
    duel.edit("Tom", armour=[suit(4)])
    duel.do("Ann shoot Tom range=50", dice="9 2  2  3")  # Penetration 2 is 20 points
    assert (duel["Tom"].wounds, duel.sp("Tom", "torso")) == (wounds, 0 if wounds else 4)


def test_a_knife_does_not_pass_powered_armour():
    duel = aboard(KNIFE, sp=40, craft="powered armour")
    assert "Warning: Tom is inside Van" in duel.do("Ann strike Tom", dice="9 2 3 6")
    assert duel["Tom"].wounds == 0
    duel.do("Ann strike Tom exposed", dice="9 2 3 6")
    assert duel["Tom"].wounds == 4


def test_a_shot_at_a_pilot_is_shared_with_the_suit():
    duel = aboard(PISTOL | {"damage": "21"}, craft="powered armour")
    duel.do("Ann shoot Tom", dice="9 2 3")
    assert (duel["Van"].left("body"), duel["Tom"].wounds) == (60 - 6, 5 - 2)


def test_a_blow_goes_round_cover_with_no_map_unless_the_gm_says():
    duel = Duel(KNIFE)
    duel.do("Tom take cover Brick wall", "Ann strike Tom cover=yes", dice="9 2 3 6")
    assert duel["Tom"].wounds == 0
    duel.do("Ann strike Tom", dice="9 2 3 6")
    assert duel["Tom"].wounds == 4


@pytest.mark.parametrize(
    ("line", "dice", "wounds", "state"),
    [
        ("explosion 13,10 C6 1", "9 9 9 9  3 1  8 1", 16 + 1, "Deafened"),
        ("blast 11,10 7d6", "3  3 3 3 3 3 3 3", 19, None),
        ("Ann flame 10,8 10,12", "5 5  3 5 5", 8, "Burning"),
        ("Ann suppress 20,10 weapon=SMG", "2  1  3 5 5", 8, None),
    ],
)
def test_a_motorcyclist_is_caught_in_an_area(line, dice, wounds, state):
    duel = aboard(FLAMER, PISTOL | {"name": "SMG", "damage": "2d6", "rof": 30}, sp=3, sdp=200, craft="cycle")
    duel.do("zones 1x1 across=60", "Van place 10,10", "Ann place 1,10")
    duel.edit("Ann", at=(1, 10) if line.startswith("Ann") else (50, 50))
    duel.do(line, dice=dice)
    assert duel["Tom"].wounds == wounds and (state is None or duel["Tom"].has(state))


def test_a_cycle_carries_its_rider_through_suppressive_fire():
    duel = aboard(PISTOL | {"damage": "5", "rof": 30}, craft="cycle")
    duel.do("zones 1x1 across=60", "Van place 10,5", "Ann place 1,10", "Ann suppress 20,10")
    duel.do("Van move 10,15", dice="2 1 3")
    assert duel["Tom"].wounds == 3


@pytest.mark.parametrize("weapon", [TASER, FLAMER])
def test_a_wall_or_a_tank_stops_a_taser_and_flames(weapon):
    duel = Duel(weapon)
    assert "stopped by the Brick wall" in duel.do(
        "Tom take cover Brick wall", "Ann shoot Tom range=2", dice="9 2"
    )
    tank = aboard(weapon, **TANK)
    assert "stopped by Van" in tank.do("Ann shoot Tom range=2", dice="9 2")
    assert duel["Tom"].conditions == tank["Tom"].conditions == ()


def test_a_sweep_of_flame_that_a_wall_stops_sets_nobody_alight():
    duel = Duel(FLAMER)
    duel.do("Tom take cover Brick wall", "Ann flame inside=Tom", dice="5 5 3 2 2")
    assert not duel["Tom"].has("Burning")


def test_flechettes_do_nothing_to_a_wall():
    duel = Duel(PISTOL | {"ammunition": "flechette"})
    duel.do("Tom take cover Block wall", "Ann shoot Tom range=10", dice="9 2 3 6 6 6")
    assert duel["Tom"].wounds == 0


def test_a_safety_round_gains_two_once_it_is_through_a_vehicle():
    duel = aboard(PISTOL | {"ammunition": "safety"}, sp=3)
    duel.do("Ann shoot Van range=10", dice="9 2 8 6 6 6")
    assert duel["Van"].left("body") == 60 - (6 - 3 + 2)


@pytest.mark.parametrize(
    ("line", "dice", "sum"),
    [
        ("facing=rear", "2 7", "Penetration 6 − rear Armour Value 4 = 2: gets through"),
        ("", "9 9", "Penetration 6 + good hit 3 − front Armour Value 8 = 1: gets through"),
    ],
)
def test_a_rocket_has_a_facing_and_gains_from_a_good_hit(line, dice, sum):
    duel = aboard(ROCKET, **TANK)
    margin = "mod=-4" if line else ""  # PRIME 14 and 4 for its size, against a bare d10: by 9, or by 18
    assert sum in duel.do(f"Ann launch Van range=50 {line} {margin}", dice=dice)


def test_a_rocket_is_rolled_against_the_drivers_defence():
    duel = aboard(ROCKET)
    duel.edit("Tom", stats={"REF": 10}, skills={"Driving": 10})
    duel.do("Tom manoeuvre Jink speed=40", dice="9")
    report = duel.do("Ann launch Van range=50", dice="2 8  1 9")
    assert "Jinking 2 + d10 8 = 30" in report and duel["Van"].left("body") == 60


def test_a_rocket_at_a_spot_is_at_whoever_is_there_only_if_aimed():
    duel = Duel(ROCKET)
    duel.do("zones 1x1 across=60", "Ann place 1,10", "Tom place 20,10")
    summaries = [
        parser.parse(duel.table, f"Ann launch at=20,10 {aimed}").preview(duel.table).summary
        for aimed in ("", "aimed")
    ]
    assert "against 15" in summaries[0] and "against CUF 11" in summaries[1]


@pytest.mark.parametrize("line", ["Ann shoot Van", "Ann shells Van rounds=1"])
def test_a_typed_shot_in_a_chase_strikes_the_quarrys_rear(line):
    duel = aboard(PISTOL | {"range": 400} | ({"special": "shotgun", "rof": 3} if "shells" in line else {}))
    duel.add("Cab", "vehicle")
    duel.do("Ann board Cab", "chase ahead=Van behind=Cab gap=50")
    assert "9 − rear SP 5 = 4" in duel.do(line, dice="9 2 3 3 3" if "shells" in line else "9 2 8 3 3 3")


def test_a_craft_rammed_from_behind_uses_its_rear_and_both_lose_control():
    duel = aboard(sp=20, sdp=200)
    duel.add("Cab", "vehicle", sp=20, sdp=200)
    duel.do('Van crash Cab speed=25 meeting="from behind"', dice="6 6 6 6 6")
    assert (duel["Van"].left("body"), duel["Cab"].left("body")) == (190, 180)
    assert duel["Van"].control == duel["Cab"].control == "crashed"


def test_each_facing_wears_by_itself():
    duel = aboard(sp=20, sdp=200)
    report = duel.do("Van takes 30 body", "Van takes 30 body", "Van takes 30 body rear")
    assert [duel.sp("Van", facing) for facing in ("front", "side", "rear")] == [18, 15, 9]
    assert "rear SP 10 → 9" in report


def test_tyre_names_the_motive_gear():
    duel = aboard(PISTOL)
    duel.do("Van takes 14 tyre", "Ann shoot Van range=40 tyre mod=20", dice="9 2 4 4 4")
    assert duel["Van"].damage["motive gear"] == 4 + 3


def test_stun_damage_counts_only_towards_stun_saves():
    duel = aboard()
    duel.do("Uma takes 9 torso stun", dice="5")  # 7 is Serious, so the save is under 5
    assert (duel["Uma"].wounds, duel["Uma"].concussion, duel["Uma"].has("Stunned")) == (0, 7, True)
    with pytest.raises(Refusal, match="stun damage is for people"):
        duel.do("Van takes 9 stun")


def test_a_thinly_armoured_shield_adds_the_bonus_to_its_average_sp():
    duel = Duel()
    duel.edit(
        "Tom",
        stats={"BODY": 10},
        armour=[{"name": "Vest", "sp": {"torso": 4}}],
        conditions=[{"name": "Dead"}],
    )
    assert "SP 6, SDP 40" in duel.do("Ann shield Tom", dice="5")


def test_the_working_names_each_layer_and_halving():
    duel = Duel()
    duel.edit("Tom", armour=[suit(10, name="Vest"), suit(14, name="Coat")], ablation={"head": 1})
    report = duel.do("Tom takes 15 head ap", dice="1")
    assert "Vest 10 + Coat (SP 14, layer bonus 5) 9 − wear 1 − armour-piercing (halved) 9 = 9" in report
    assert "15 − SP 9 − armour-piercing (halved) 3 + head (doubled) 3 − BTM 2 = 4" in report


@pytest.mark.parametrize(
    ("cover", "line", "words"),
    [
        ("Brick wall", "Ann shoot Tom", "cover counts: Brick wall, SP 25"),
        ("Brick wall", "Ann shoot Tom range=1", "cover counts: Brick wall, SP 25"),
        ("Crates", "Ann shoot Tom", "cover hides the legs"),
        ("Crates", "Ann shoot Tom left leg", "cover counts: Crates, SP 10"),
        ("Brick wall", "Ann kick Tom", "their cover does not count"),
    ],
)
def test_the_attack_bar_says_whether_cover_counts(cover, line, words):
    duel = Duel(PISTOL)
    duel.do(f"Tom take cover {cover}")
    assert parser.parse(duel.table, line).preview(duel.table).summary.endswith(words)


def test_a_limb_that_is_gone_is_rolled_again_even_within_a_burst():
    duel = Duel(PISTOL | {"damage": "11", "rof": 3})
    duel.do("Ann burst Tom", dice="9 2  3  5 5  5 3")
    assert duel["Tom"].damage_at == {"right arm": 9, "torso": 9}
    with pytest.raises(Refusal, match="no right arm"):
        duel.do("Ann shoot Tom right arm")


def test_lost_limbs_hinder_until_cyberlimbs_replace_them():
    duel = Duel(PISTOL | {"skill": "Rifle"}, PISTOL)
    duel.edit("Ann", lost=["left leg", "left arm"])
    duel.edit("Ann", lost=duel.table.rules.sheets.recovered(duel["Ann"], "heal").lost)
    assert stats.stat(duel.table, duel["Ann"], "MA") == 1
    assert duel.terms("Ann shoot Tom")["One arm"] == -3
    assert "One arm" not in duel.terms('Ann shoot Tom weapon="Pistol 2"')
    with pytest.raises(Refusal, match="second weapon"):
        duel.do("Ann both Tom")
    duel.edit("Ann", cyberware=[{"name": limb, "limb": limb} for limb in duel["Ann"].lost])
    assert stats.stat(duel.table, duel["Ann"], "MA") == 6 and "One arm" not in duel.terms("Ann both Tom")


def test_a_roster_keeps_each_facings_wear(tmp_path):
    roster = tmp_path / "van.csv"
    roster.write_text(
        "Name,SP,SDP,Top speed,SP lost by facing\nVan,18/20,60,90,front 2; rear 1\nCab,18/20,60,90,\n"
    )
    duel = Duel()
    duel.bring_in(roster)
    assert [duel.sp("Van", facing) for facing in ("front", "side", "rear")] == [18, 15, 9]
    assert [duel.sp("Cab", facing) for facing in ("front", "side", "rear")] == [18, 14, 9]
