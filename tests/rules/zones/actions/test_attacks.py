from collections import Counter, deque
from itertools import product

import icepool
import pytest

from tests.fight import Fight
from tests.rules.zones.station import Station, blanks
from tracker.control.commands import parser
from tracker.core import run as play
from tracker.core.engine.display import Outcome
from tracker.core.errors import Refusal


def test_a_pool_goes_base_stress_ammunition_and_extra_successes_add_damage(station):
    station.do("Rook shoot Raider", dice="6 6 2 3 4 5  6 2  6 1 3")
    assert (station["Raider"].damage, station.gun("Rook").loaded, station["Rook"].stress) == (4, 2, 2)
    assert not station["Rook"].conditions


def test_sixes_on_ammunition_dice_do_nothing(station):
    assert "miss" in station.do("Rook shoot Raider", dice=blanks(8) + "6 6 6")
    assert (station["Raider"].damage, station.gun("Rook").loaded) == (0, 3)


def test_a_shot_matches_the_exact_odds(station):
    """Every way that 4 base dice and 2 ammunition dice can fall on full auto, against AR 2 with AP 1."""
    station.refit("Raider", damage=2, ap=1, full_auto=True, mounted=True)
    call = parser.parse(station.table, "Raider auto Vance").call()
    counted = Counter()
    for faces in product((2, 6), repeat=6):
        run = play.run(
            station.controller.rules,
            station.controller.campaign,
            play.ActionRun(call=call, seed=1),
            deque(faces),
        )
        counted[run.outcome.damage] += 5 ** faces.count(2)
    successes = 6 @ (icepool.d6 == 6)
    exact = successes.map(lambda n: 2 + (n - 1) - (2 - 1) if n else 0)
    assert counted == dict(exact.items())


def test_the_last_die_still_hits_and_then_the_gun_is_empty(station):
    station.do("Vance shoot Raider", dice="6 2 2 2  1 1")
    assert station["Raider"].damage == 1
    with pytest.raises(Refusal, match="Pistol is empty"):
        station.do("Vance shoot Raider")


@pytest.mark.parametrize(("ammo", "again"), [("S", "is empty"), ("D", "has been used"), ("N/A", None)])
def test_lettered_capacities_roll_no_dice(station, ammo, again):
    station.refit("Vance", ammo=ammo)
    station.do("Vance shoot Raider", dice=blanks(4))
    if again:
        with pytest.raises(Refusal, match=again):
            station.do("Vance shoot Raider")
    else:
        station.do("Vance shoot Raider", dice="6 1 1 1")
        assert station["Raider"].damage == 1


def test_full_auto_adds_a_stress_die_first_and_spends_ones_and_sixes(station):
    station.refit("Rook", full_auto=True)
    station.do("Rook auto Raider", dice=blanks(6 + 3) + "6 1 4")
    assert (station["Raider"].damage, station.gun("Rook").loaded, station["Rook"].stress) == (2, 1, 3)


@pytest.mark.parametrize("how", ["mounted", "android"])
def test_full_auto_costs_no_stress_from_a_mount_or_for_an_android(station, how):
    station.refit("Vance", full_auto=True, mounted=how == "mounted")
    station.edit("Vance", android=how == "android")
    station.do("Vance auto Raider", dice=blanks(4) + "6 6")
    assert (station["Vance"].stress, station["Raider"].damage) == (0, 2)


@pytest.mark.parametrize(
    ("verb", "before", "after"), [("auto", "2 successes", 3), ("shoot", "no successes", 1)]
)
def test_ammunition_sixes_count_in_the_push_question_and_the_log_on_full_auto(station, verb, before, after):
    station.refit("Rook", full_auto=True)
    station.begin(f"Rook {verb} Raider")
    station.reply("none", "none", "6 6 3")
    assert f"has {before}. Push" in station.questions[0].purpose
    station.reply("Yes")
    station.reply("1 six", "none")
    steps = {step.label: step.text for step in station.table.encounter.log[-1].steps}
    assert steps["Attack"].endswith(f": {before}")
    assert f": {after} success" in steps["Pushed"]
    assert station["Raider"].damage == 2 + (after - 1)


def test_full_auto_needs_the_weapon_for_it(station):
    with pytest.raises(Refusal, match="full auto"):
        station.do("Rook auto Raider")


def test_a_typed_pool_is_pushed_by_asking_only_for_the_rest(station):
    station.begin("Rook shoot Raider")
    assert [q.dice for q in station.questions] == ["6d6", "2d6", "3d6"]
    station.reply("6 6 2 3 4 5", "1/0", "1 one")
    station.reply("Yes")
    assert [q.dice for q in station.questions] == ["4d6", "2d6"]
    station.reply("1 six", "none")
    assert (station["Raider"].damage, station["Rook"].stress, station.gun("Rook").loaded) == (2 + 3, 3, 2)


def test_a_one_on_a_stress_die_bars_the_push(station):
    assert "No push" in station.do("Rook shoot Raider push", dice=blanks(6) + "1 1" + blanks(3) + "1")
    assert station["Rook"].stress == 2


def test_messing_up_fails_the_attack_but_still_spends_ammunition(station):
    station.edit("Rook", stress=4)
    station.do("Rook shoot Raider", dice="6 6 6 2 2 2  1 2 2 2  1 4 4  6")
    assert (station["Raider"].damage, station["Rook"].stress, station.gun("Rook").loaded) == (0, 5, 2)


def test_a_called_hit_is_one_success(station):
    station.begin("Rook shoot Raider")
    station.reply("hit", "", "0/1")
    assert (station["Raider"].damage, station.gun("Rook").loaded) == (2, 2)


def test_penalties_leave_one_base_die_and_all_the_stress_dice(station):
    station.begin("Rook shoot Raider mod=-9")
    assert [q.dice for q in station.questions] == ["1d6", "2d6", "3d6"]


def test_shooting_modifiers(station):
    station.refit("Rook", nearest="long")
    station.edit("Raider", size="small")
    station.do("Rook aim", "Vance help Rook", "Raider take cover")
    assert station.terms("Rook shoot Raider range=0 weak") == {
        "Agility": 4, "Ranged Combat": 2, "Help": 1, "Aim": 2,
        "Under minimum range": -4, "Partial cover": -2, "Small target": -2, "Weak spot": -2,
    }  # fmt: skip
    station.do("Rook shoot Raider range=2")
    assert not {"Aim", "Help", "Under minimum range"} & station.terms("Rook shoot Raider").keys()


def test_a_weak_spot_counts_armour_one_lower(station):
    station.do("Raider shoot Vance weak", dice="6 2  4 4")
    assert station["Vance"].damage == 2 - (2 - 1)


@pytest.mark.parametrize(
    ("zone", "band"), [("A1", "Short"), ("B1", "Medium"), ("C1", "Long"), ("E1", "Long"), ("F1", "Extreme")]
)
def test_range_is_counted_in_zones(station, zone, band):
    station.lay_out("6x1", Rook="A1", Raider=zone)
    assert f"· {band} ·" in parser.parse(station.table, "Rook shoot Raider").preview(station.table).summary
    assert ("beyond the reach" in station.do("Rook shoot Raider")) == (band == "Extreme")


@pytest.mark.parametrize(("cover", "damage"), [("Inner bulkhead", 2 + 1 - 2), ("Outer bulkhead", 0)])
def test_full_cover_is_armour_and_stops_a_weaker_gun(station, cover, damage):
    station.refit("Rook", ap=0)
    station.do(f"Raider take cover {cover}")
    assert station.terms("Rook shoot Raider")["Full cover"] == -3
    station.do("Rook shoot Raider", dice="6 6 2" + blanks(5))
    assert station["Raider"].damage == damage


def test_a_dodge_is_declared_first_costs_a_quick_action_and_cancels_successes(station):
    station.start()
    station.do("next", "next")
    station.begin("Raider shoot Vance")
    assert "dodge" in station.questions[0].purpose
    station.controller.cancel()
    station.do("Raider shoot Vance dodge", dice="6 6 6 2  4 4  6 2 2")
    assert (station["Vance"].damage, station["Vance"].turn.used) == (2 + 1 - 2, 1)


def test_a_blow_closes_in_and_is_defended_with_close_combat(station):
    station.lay_out(Rook="2,2", Raider="7,7")
    station.edit("Raider", skills={"Close Combat": 2})
    station.start()
    report = station.do("Rook strike Raider dodge", dice="6 2 2  4 4  6 2 2 2 2")
    assert "fended off" in report
    assert (station["Rook"].turn.used, station.table.measured(station["Rook"].id, station["Raider"].id)) == (
        2,
        1.6,
    )


@pytest.mark.parametrize("why", ["Vance is Stunned", "Vance take cover Inner", "ambush Raider"])
def test_no_dodge_is_offered_when_stunned_in_full_cover_or_ambushed(station, why):
    station.do(why)
    station.begin("Raider shoot Vance")
    assert not any("dodge" in q.purpose for q in station.questions)


def test_being_shot_at_by_the_crew_is_stressful(station):
    station.do("Rook shoot Vance", dice=blanks(11))
    assert station["Vance"].stress == 1


def test_a_flamethrower_meets_armour_against_fire_and_lights_the_zone(station):
    station.do("add Stalker")
    station.lay_out(Vance="A1", Stalker="B1")
    station.give("Vance", "Flamethrower", ap=0, bonus=0)
    station.do("Vance shoot Stalker", dice="6" + blanks(5))
    assert (station["Stalker"].damage, station.fires) == (2 - 1, {"B1": 2})


def test_a_grenade_that_misses_lands_next_door(station):
    station.lay_out("3x1", Vance="A1", Raider="C1")
    station.give("Vance", "Frag grenade")
    station.do("Vance throw B1", dice=blanks(4) + "2")
    assert (station["Raider"].damage, station["Vance"].damage, station.gun("Vance").empty) == (3, 0, True)


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [(blanks(4) + "1", Outcome(True, 1)), (blanks(4) + "2", Outcome()), ("6 2 2 2", Outcome())],
    ids=["strays next to them", "strays away", "on target, two zones from them"],
)
def test_a_grenade_counts_as_a_hit_when_it_catches_someone(station, dice, outcome):
    station.lay_out("5x1", Raider="A1")
    station.give("Vance", "Frag grenade")
    throw = parser.parse(station.table, "Vance throw C1")
    assert station.submit(throw, dice).outcome == outcome


def test_a_blast_does_not_take_out_someone_who_was_already_broken(station):
    station.lay_out("3x1", Vance="A1", Raider="C1")
    station.edit("Raider", damage=6)
    station.give("Vance", "Frag grenade")
    throw = parser.parse(station.table, "Vance throw B1")
    assert station.submit(throw, "6 2 2 2").outcome == Outcome(hit=True)


def test_a_blast_on_a_crowd_is_counted_in_one_line(station):
    """BR 3 does 3 to the Raider in its zone; next door, AP 1 and damage 1 get through neither AR 3 nor 2."""
    station.lay_out("3x1", Rook="A1", Vance="A1", Raider="B1")
    station.edit("Raider", damage=3)
    report = station.do("blast B1 3", dice="1 1")
    assert report.splitlines()[0].endswith("B1: 3 caught, Rook and Vance among them, 1 hurt, 1 broken")
    assert "Health 3 → 0" in report


def test_grenades_work_with_no_map(station):
    station.give("Vance", "Stun grenade")
    station.do("Vance throw Raider", dice="6 2 2 2  6 2 2")
    assert (station.stunned("Raider"), station["Raider"].damage) == (2, 0)


def test_a_creature_attacks_from_its_own_table(station):
    station.do("add Stalker")
    assert "Shearing bite" in station.do("Stalker attack Rook", dice="6  6 6" + blanks(7))
    assert station["Rook"].damage == 2 + 1
    station.do("Stalker attack Vance 1")
    assert (station["Vance"].damage, bool(station["Vance"].fright)) == (0, True)


def test_acid_splashes_those_adjacent_and_no_others(station):
    station.do("add Skitterer")
    station.lay_out(Skitterer="4,4", Raider="5,4", Vance="8,8")
    station.do("Skitterer takes 1", dice="6 6 2")
    assert (station["Raider"].damage, station["Vance"].damage) == (2, 0)


def test_a_sheet_left_to_its_player_is_only_told(station):
    station.edit("Rook", left_to_player=True)
    assert "is to take damage 5, AP 1" in station.do("Rook takes 5 ap=1")
    station.do("Rook shoot Raider", dice=blanks(8) + "1 1 1")
    assert (station["Rook"].damage, station.gun("Rook").loaded) == (0, 3)


def test_others_push_only_by_house_rule():
    for allowed in (False, True):
        station = Station(anyone_pushes=allowed)
        station.begin("Raider roll Mobility")
        assert bool(station.questions) == allowed


def test_a_move_past_the_actions_left_says_what_it_takes():
    fight = Fight("zones")
    fight.do("zones 4x1", "add Ada", "Ada place A1", "start")
    assert "Warning: That move takes 3 actions, and Ada has 2." in fight.do("Ada move D1")
