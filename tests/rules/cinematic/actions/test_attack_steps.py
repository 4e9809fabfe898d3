"""The steps that every attack shares: its cost, the weapon's state, the defence, and its headline."""

import pytest

from tests.rules.cinematic.duel import KNIFE, PISTOL, SHOTGUN, SMG, Duel
from tracker.rules.cinematic.mechanics import stats

AUTOSHOTGUN = SHOTGUN | {"rof": 10}


def mapped(*weapons, **spots):
    duel = Duel(*weapons)
    duel.do("zones 1x1 across=400", *(f"{name} place {spot}" for name, spot in spots.items()))
    return duel


@pytest.mark.parametrize(
    ("gun", "second"),
    [(AUTOSHOTGUN, f"{verb} Tom") for verb in ("shoot", "shells", "open choke")]
    + [(SMG, line) for line in ("shoot Tom", "burst Tom", "auto Tom", "spray Tom", "suppress inside=Tom")],
)
def test_a_fast_gun_may_overheat_in_any_second_action(gun, second):
    duel = Duel(gun)
    duel.start()
    duel.do("Ann declare 2", "Ann shoot Tom range=10", dice="2 9")
    duel.do(f"Ann {second}", dice="4")
    assert (duel["Ann"].weapons[0].fault, duel["Ann"].weapons[0].loaded) == ("overheated", 49)


def test_closed_chokes_second_hit_is_somewhere_else():
    duel = Duel(SHOTGUN)
    duel.do("Ann shoot Tom range=10", dice="9 2  2 2 2 2  3 5")
    assert duel["Tom"].damage_at == {"torso": 6, "right arm": 2}


def test_open_choke_hits_at_point_blank_for_the_most():
    duel = Duel(SHOTGUN)
    duel.do("Ann open choke Tom range=1", dice="2 3")
    assert duel["Tom"].wounds == 24 - 2


def test_open_choke_scatters_by_at_most_half_the_range():
    assert "lands 2 m" in Duel(SHOTGUN).do("Ann open choke Tom range=4", dice="2 9  5 9")


def test_open_choke_hits_all_in_its_cone_by_their_own_distance():
    duel = mapped(SHOTGUN, Ann="1,4", Tom="21,4", Uma="11,4")
    duel.do("Ann open choke Tom", dice="9 2  3 2 2 2  3 2 2 2 2")
    assert (duel["Tom"].wounds, duel["Uma"].wounds) == (6 - 2, 8 - 2)


def test_a_short_shell_falls_towards_the_gun():
    mortar = PISTOL | {"damage": "5", "range": 2000, "blast": 6, "special": "mortar"}
    duel = mapped(mortar, Ann="1,100", Tom="301,100", Uma="277,100")
    duel.learn("Ann", Heavy_Weapons=16)
    assert "24 m short" in duel.do("Ann indirect Tom", dice="9 1 3")  # 17 misses 25 by 8, at 3 m a point
    assert duel["Uma"].wounds == 3


@pytest.mark.parametrize("line", ["spray Tom,Uma span=5", "auto Tom", "burst Tom", "shoot Tom rounds=2"])
def test_a_dropped_gun_stops_firing(line):
    duel = Duel(SMG)
    duel.do(f"Ann {line}", dice="1 5" + (" 2 9 2" if "spray" in line else " 2"))
    assert (duel["Ann"].weapons[0].loaded, duel["Tom"].wounds, duel["Uma"].wounds) == (49, 0, 0)


def test_the_round_after_a_jam_is_not_spent():
    duel = Duel(PISTOL)
    duel.do("Ann shoot Tom rounds=2 range=10", dice="1 7 5 4")
    assert (duel["Ann"].weapons[0].fault, duel["Ann"].weapons[0].loaded) == ("jammed", 49)


def test_the_second_shot_meets_someone_whom_the_first_has_stunned():
    report = Duel(PISTOL).do("Ann shoot Tom rounds=2 range=10", dice="9 2 3 3 3 3 9  2 9 3 1 1 1 9")
    assert (
        report.splitlines()[0]
        == "Ann fires 2 shots at Tom with the Pistol: 2 hits, 8 wounds, Serious, stunned"
    )


def test_surprise_lasts_through_the_action_that_gives_the_attacker_away():
    duel = Duel(PISTOL | {"damage": "0"})
    duel.edit("Ann", hidden=True)
    assert duel.do("Ann shoot Tom rounds=2", dice="2 9 3  2 9 3").count("a bare d10") == 2


def test_someone_in_a_hold_defends_on_a_bare_d10():
    duel = Duel(PISTOL)
    assert "d10 9: a bare d10" in duel.do("Tom is Held", "Ann shoot Tom", dice="2 9")


@pytest.mark.parametrize(("cover", "wounds"), [((), 8), (("Tom take cover Crates",), 0)])
def test_the_stunned_cannot_duck_unless_behind_cover(cover, wounds):
    duel = Duel(SMG)
    duel.do("Tom is Stunned", *cover, "Ann suppress width=1 inside=Tom", dice="1 3 5 5" if wounds else "")
    assert duel["Tom"].wounds == wounds


def test_suppressive_fires_lines_name_people():
    lines = Duel(SMG).do("Ann suppress width=6 inside=Tom,Uma", dice="2 9  1  3 2 2  1").splitlines()
    assert lines[0] == "Ann lays down suppressive fire with the SMG: Uma ducks, 1 hit, Tom (2 wounds, Light)"
    assert all("Tom" in line or "Uma" in line for line in lines[2:])


def test_a_crowds_headline_is_short_and_the_working_has_each_result():
    duel = Duel()
    duel.do("add Thug count=3")
    report = duel.do("blast damage=50 inside=Ann,Tom,Uma,Thug 1,Thug 2,Thug 3", dice="3 3 3 3 3 3")
    assert report.splitlines()[0] == "A blast: Ann and 5 others dead"
    assert "Uma: 48 wounds, dead" in report


def test_an_aim_is_lost_by_moving_and_adds_only_to_the_weapon_aimed():
    duel = mapped(PISTOL, SMG, Ann="1,1", Tom="3,1")
    duel.start()
    duel.do("Ann aim")
    duel.next_turn()
    assert duel.terms("Ann shoot Tom")["Aim"] == 1
    assert "Aim" not in duel.terms("Ann kick Tom") | duel.terms("Ann shoot Tom weapon=SMG")
    duel.do("Ann move 1,5")
    assert "Aim" not in duel.terms("Ann shoot Tom")


def test_a_skill_roll_on_their_own_turn_is_an_action():
    duel = Duel(PISTOL)
    duel.learn("Ann", Athletics=3)
    duel.start()
    duel.do("Ann declare 2")
    assert "passed" in duel.do("Ann roll Athletics 15 free", dice="4")
    assert "failed" in duel.do("Ann roll Athletics 15", dice="4")
    assert duel.terms("Ann shoot Tom")["2nd action"] == -3
    duel.do("Tom roll Athletics 15", dice="4")
    assert duel["Tom"].turn.used == 0


def test_a_skill_roll_for_notice_counts_the_helmet():
    duel = Duel()
    duel.edit("Ann", armour=[{"name": "Helmet", "sp": {"head": 14}}])
    assert "= 14: under 15" in duel.do("Ann roll Notice 15", dice="5")


@pytest.mark.parametrize(("setting", "penalty", "used"), [(True, -3, 2), (False, None, 1)])
def test_drawing_another_weapon_is_an_action(setting, penalty, used):
    duel = Duel(PISTOL, KNIFE, drawing_is_an_action=setting)
    duel.do("Ann draw Pistol")
    duel.start()
    assert duel.terms("Ann strike Tom weapon=Knife").get("Drawing it") == penalty
    assert "Warning" not in duel.do("Ann strike Tom weapon=Knife", dice="2 9")
    assert duel["Ann"].turn.used == used


def test_a_weapon_drawn_in_an_earlier_turn_costs_nothing():
    duel = Duel(PISTOL, KNIFE)
    duel.do("Ann draw Pistol")
    duel.start()
    duel.do("Ann draw Knife")
    assert duel["Ann"].turn.used == 1
    duel.next_turn()
    assert duel.terms("Ann strike Tom") == {"REF": 8, "Melee": 6}


def test_a_bare_arm_takes_the_kick_that_it_parries():
    duel = Duel()
    duel.edit("Ann", stats={"BODY": 10}, skills={"Martial Arts": 8})
    duel.learn("Tom", Martial_Arts=6)
    duel.do("Tom parry", "Ann kick Tom", dice="5 1")
    assert duel["Tom"].damage_at == {"left arm": 1 + 10 - 2}


def test_a_pistol_takes_the_blow_that_it_parries():
    duel = Duel(KNIFE | {"damage": "4d6", "damage_type": "blunt"})
    duel.edit("Tom", weapons=[PISTOL], skills={"Martial Arts": 6})
    duel.do("Tom parry", "Ann strike Tom", dice="5  4 4 4 3")
    assert duel["Tom"].weapons[0].broken and duel["Tom"].damage_at == {"left arm": 15 - 10 - 2}


def test_a_parried_grab_does_no_damage():
    duel = Duel(KNIFE)
    assert "parried" in duel.do("Tom parry", "Ann grapple Tom", dice="1")
    assert duel["Tom"].wounds == 0 and not duel["Tom"].conditions


@pytest.mark.parametrize(("skill", "weightless"), [("Brawling", "no"), ("Zero Gee Combat", "yes")])
def test_a_parry_saves_against_the_best_skill_that_applies(skill, weightless):
    duel = Duel()
    duel.edit("Tom", skills={skill: 8})
    report = duel.do(f"surroundings weightless={weightless}", "Tom parry", "Ann strike Tom", dice="5")
    assert f"d10 5 is under 8 ({skill} 8): passed" in report


@pytest.mark.parametrize(
    ("skills", "lines", "wounds"),
    [
        ({"Brawling": 7}, ["Ann kick Tom"], 7),
        ({"Brawling": 8}, ["Ann kick Tom"], 2),
        ({"Brawling": 8}, ['Ann kick Tom skill="Martial Arts"'], 7),
        ({}, ["Ann kick Tom skill=Brawling"], 2),
        ({"Brawling": 9, "Zero Gee Combat": 5}, ["surroundings weightless=yes", "Ann kick Tom"], 7),
    ],
)
def test_martial_arts_keeps_its_damage_unless_brawling_is_three_higher(skills, lines, wounds):
    duel = Duel()
    duel.edit("Ann", skills={"Martial Arts": 5} | skills)
    duel.do(*lines, dice="9 2 3 4")
    assert duel["Tom"].wounds == wounds


def test_a_second_dose_of_sleep_adds_a_d6_of_hours():
    duel = Duel()
    duel.do("Tom dosed sleep", "Tom dosed sleep", dice="9 10  9 2")
    duel.do("wait 11 hours")
    assert duel["Tom"].has("Asleep")
    duel.do("wait 2 hours")
    assert not duel["Tom"].has("Asleep")


def test_a_second_hallucination_is_no_cure():
    duel = Duel()
    duel.do("Tom dosed hallucination", "Tom dosed hallucination", dice="9 9 9  1 1 1")
    assert stats.stat(duel.table, duel["Tom"], "INT") == 2 and duel["Tom"].conditions[0].until.tick == 18


def test_a_halved_toxin_rounds_down():
    duel = Duel()
    assert "9 − save (halved) 5 = 4" in duel.do("Tom dosed biotoxin II", dice="1  1 1 1 1 1 1 1 2")
    assert duel["Tom"].wounds == 4


@pytest.mark.parametrize(("die", "left"), [(5, 0), (6, 1)])
def test_a_microwaver_sets_off_plastique_one_time_in_twenty(die, left):
    duel = mapped(PISTOL | {"special": "microwaver"}, Ann="1,4", Tom="11,4")
    duel.learn("Uma", Demolitions=9)
    duel.do("Uma plant at=11,5", dice="9")
    duel.do("Ann shoot Tom", dice=f"2 9 {die}")
    assert len(duel.table.scene.charges) == left


def test_a_chase_asks_for_speeds_logs_metres_and_offers_to_end():
    duel = Duel()
    duel.add("Van", "vehicle")
    duel.add("Cab", "vehicle")
    duel.begin("chase ahead=Van behind=Cab")
    duel.reply("30")
    duel.reply("60")
    assert "Cab: 30 mph is 40 m a turn" in duel.log and "Van: 60 mph is 80 m a turn" in duel.log
    duel.do("Ann initiative 20", "Tom initiative 10", "Uma initiative 5")
    assert "Van: 60 mph is 80 m a turn; moves 80 m" in duel.do("start", dice="9 9")
    duel.do("Cab takes 99 body", "next", "next")
    duel.begin("next")
    assert "End it?" in duel.questions[0].purpose
    duel.reply("Yes")
    assert duel.table.scene.chase is None


@pytest.mark.parametrize(("spot", "walled"), [("15,1", True), ("15,8", False)])
def test_a_shot_through_the_wall_beside_an_open_door_warns(spot, walled):
    duel = Duel(PISTOL)
    duel.do("zones 2x1 across=10", "link A1 B1 door", "Ann place 5,1", f"Tom place {spot}")
    assert ("There is a wall between Ann and Tom" in duel.do("Ann shoot Tom")) == walled


@pytest.mark.parametrize("line", ["stabilise Tom", "wake Tom", "put out Tom", "shield Tom"])
def test_what_is_done_by_hand_warns_from_8_m(line):
    duel = mapped(Ann="1,1", Tom="9,1")
    duel.edit("Tom", wounds=14, conditions=[{"name": "Asleep"}, {"name": "Burning"}])
    assert "Warning: Tom is 8 m away, out of reach." in duel.do(f"Ann {line}")
