"""Every worked example in the rules."""

import pytest

from tests.rules.zones.station import blanks
from tracker.rules.zones.mechanics import ranges


def wearing(station, ar):
    station.edit("Rook", armour=[{"name": "Armour", "ar": ar}])


@pytest.mark.parametrize(("ap", "damage", "ar", "taken"), [(2, 2, 3, 1), (4, 1, 2, 1), (0, 1, 3, 0)])
def test_ar_less_ap_comes_off_the_damage_and_never_adds_to_it(station, ap, damage, ar, taken):
    wearing(station, ar)
    station.do(f"Rook takes {damage} ap={ap}")
    assert station["Rook"].health == 6 - taken


def test_entering_fir_1_in_ar_3_does_no_damage(station):
    station.lay_out(Rook="A1")
    assert "burns Rook: no damage" in station.do("fire B1 1", "Rook move B1")
    assert station["Rook"].health == 6


def test_starting_a_turn_in_fir_4_in_ar_3_does_all_4(station):
    station.lay_out(Rook="A1")
    station.do("fire A1 4")
    assert station["Rook"].health == 6
    station.start()
    assert station["Rook"].health == 2


def test_fir_3_rolling_1_3_6_drops_to_2_and_spreads_at_1(station):
    station.lay_out("2x1")
    station.start()
    station.do("fire A1 3", "next", "next")
    station.do("next", dice="1 3 6")
    assert station.fires == {"A1": 2, "B1": 1}


@pytest.mark.parametrize(
    ("rating", "strengths"),
    [(2, [2, 0, 0, 0, 0]), (3, [3, 1, 0, 0, 0]), (4, [4, 2, 1, 0, 0]), (5, [5, 3, 2, 1, 0])],
)
def test_a_blast_falls_off_by_zone(station, rating, strengths):
    station.lay_out("5x1")
    for column in "ABCDE":
        station.add(f"In {column}", max_health=9)
        station.do(f"In {column} place {column}1")
    station.do(f"blast A1 {rating}")
    assert [station[f"In {column}"].damage for column in "ABCDE"] == strengths


def test_a_blasts_ap_falls_with_its_damage(station):
    station.lay_out(Rook="C1", Vance="B1")
    station.do("blast A1 5")
    assert (station["Rook"].damage, station["Vance"].damage) == (2 - (3 - 2), 3)


def test_stun_3_against_two_sixes_costs_one_turn_and_a_stress_response(station):
    report = station.do("Rook takes 2 ap=2 stun=3", dice="1 3 3 4 5 6 6  1 5  3")
    assert (station["Rook"].health, station.stunned("Rook")) == (5, 1)
    assert "Stress 2 − Resolve 3 + d6 3 = 2: Tunnel vision" in report
    station.start()
    assert "Rook is stunned and misses this turn" in station.log
    station.do("next", "next", "next")
    assert (station.actor, station.stunned("Rook")) == ("Rook", 0)
    assert "Warning" not in station.do("Rook shoot Raider", dice=blanks(11))


@pytest.mark.parametrize(("metres", "zones"), [(4, 0), (9, 1), (18, 2), (45, 5)])
def test_in_the_open_a_zone_is_nine_metres(station, metres, zones):
    assert ranges.zones_between(station.table, (0, 0), (metres, 0)) == zones
