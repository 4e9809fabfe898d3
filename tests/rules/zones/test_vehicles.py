"""The Carrier has Hull 11, AR 3, Speed 2 and Handling +1, and a turret of damage 3 with 2 ammo dice."""

import pytest

from tests.rules.zones.station import Station, blanks
from tracker.core.errors import Refusal
from tracker.storage.rosters import roster_csv

TURRET = {"name": "Turret", "damage": 3, "ammo": "2", "full_auto": True}


@pytest.fixture
def convoy(station):
    """Vance drives, and Rook rides."""
    station.add("Carrier", "vehicle", hull=11, ar=3, speed=2, handling=1, weapons=[TURRET])
    station.lay_out("5x1", Rook="A1", Vance="A1", Carrier="A1", Raider="B1")
    station.do("Vance board Carrier", "Rook board Carrier")
    return station


@pytest.mark.parametrize(
    ("hit", "hull"), [("3", 11), ("5", 9), ("5 ap=2", 7), ("5 ap=9", 6), ("0 stun=3", 11)]
)
def test_damage_less_ar_after_ap_comes_off_hull(convoy, hit, hull):
    log = convoy.do(f"Carrier takes {hit}")
    assert convoy["Carrier"].health == hull
    assert "Component" not in log and not convoy["Carrier"].conditions


@pytest.mark.parametrize(
    ("die", "condition"),
    [(3, "Steering damaged"), (4, "Engine damaged"), (5, "Weapons damaged"), (6, "Breached")],
)
def test_a_hit_of_half_its_hull_rolls_for_a_component(convoy, die, condition):
    convoy.do("Carrier takes 9", dice=str(die))
    assert [c.name for c in convoy["Carrier"].conditions] == [condition]


def test_exactly_half_is_enough_and_the_driver_can_be_the_one_hit(convoy):
    convoy.edit("Carrier", hull=10)
    convoy.do("Carrier takes 8", dice="1")
    assert (convoy["Vance"].damage, convoy["Rook"].damage) == (3 - 2, 0)


def test_at_no_hull_it_is_wrecked_and_shields_nobody(convoy):
    convoy.edit("Carrier", damage=10)
    assert "wrecked" in convoy.do("Carrier takes 4")
    assert convoy.table.out(convoy["Carrier"].id) == "Wrecked"
    convoy.do("blast A1 2")
    assert convoy["Vance"].damage == 2


@pytest.mark.parametrize(
    ("closed", "option", "dice", "hull", "health"),
    [(True, "", 6, 1, 0), (True, "exposed", 4, 0, 2), (False, "", 4, 0, 2)],
)
def test_a_closed_hull_takes_a_shot_at_someone_inside(convoy, closed, option, dice, hull, health):
    """Three 6s make the Shotgun's 2 damage 4, and a large target adds 2 dice."""
    convoy.edit("Carrier", closed=closed)
    convoy.do(f"Raider shoot Vance {option}", dice="6 6 6" + blanks(dice - 3 + 2))
    assert (convoy["Carrier"].damage, convoy["Vance"].damage) == (hull, health)


def test_blasts_fire_and_gas_stop_at_a_closed_hull(convoy):
    convoy.do("blast A1 3", "gas A1 sleep 9", "fire A1 2")
    convoy.start()
    assert convoy["Carrier"].damage == 3 + (2 - (3 - 2))
    assert [(convoy[name].damage, convoy.stunned(name)) for name in ("Rook", "Vance")] == [(0, 0)] * 2


def test_a_mounted_gun_gives_no_stress_and_spends_the_vehicles_ammunition(convoy):
    convoy.do("Vance auto Raider with Mounted Turret", dice="6" + blanks(3) + "1 4")
    assert (convoy["Vance"].stress, convoy["Raider"].damage, convoy.gun("Carrier").loaded) == (0, 3, 1)
    convoy.do("Vance reload", dice="6 4 4 4")
    assert convoy.gun("Carrier").loaded == 2


def test_a_ram_does_a_fifth_of_its_hull_on_piloting_with_handling(convoy):
    convoy.do("Raider place A1")
    assert convoy.terms("Vance ram Raider") == {"Agility": 3, "Handling": 1}
    convoy.do("Vance ram Raider", dice="6 4 4 4")
    assert convoy["Raider"].damage == 3
    with pytest.raises(Refusal, match="not at the wheel"):
        convoy.do("Rook ram Raider")


def test_only_the_driver_adds_handling_to_piloting(convoy):
    convoy.do("Carrier is Steering damaged")
    assert convoy.terms("Vance roll Piloting") == {"Agility": 3, "Handling": 1, "Steering damaged": -2}
    assert convoy.terms("Rook roll Piloting") == {"Agility": 4}


def test_the_driver_dodges_for_it(convoy):
    convoy.start()
    convoy.do("Raider shoot Carrier dodge", dice="6 6 6" + blanks(3 + 2) + "6 4 4 4")
    assert (convoy["Carrier"].damage, convoy["Vance"].turn.used) == (0, 1)


@pytest.mark.parametrize(("to", "engine", "actions"), [("C1", False, 1), ("D1", False, 2), ("C1", True, 2)])
def test_each_of_the_drivers_quick_actions_takes_it_its_speed(convoy, to, engine, actions):
    convoy.start()
    convoy.do("next", *["Carrier is Engine damaged"] * engine, f"Vance drive {to}")
    assert (convoy.zone("Carrier"), convoy["Vance"].turn.used) == (to, actions)
    assert convoy.table.place(convoy["Rook"].id) == convoy.table.place(convoy["Carrier"].id)


def test_a_driver_who_walks_off_leaves_the_wheel(convoy):
    convoy.do("Vance move B1")
    assert (convoy["Vance"].aboard, convoy["Carrier"].driver) == (None, None)


def test_it_draws_a_card_only_with_a_crew_of_its_own(convoy):
    convoy.add("Gunship", "vehicle", crew_dice=5, weapons=[TURRET])
    convoy.start()
    assert "Gunship" in convoy.order and "Carrier" not in convoy.order
    assert convoy.terms("Gunship shoot Raider") == {"Crew": 5}


def test_a_row_with_hull_is_a_vehicle_and_survives_export(station, tmp_path):
    roster = tmp_path / "motor pool.csv"
    roster.write_text("Name,Hull,AR,Speed,Handling,Seats,Weapon,Damage\nMule,5 of 8,4,9,-1,3,Pintle gun,2\n")
    station.bring_in(roster)
    roster.write_text(roster_csv(station.table))
    again = Station()
    again.bring_in(roster)
    for mule in (station["Mule"], again["Mule"]):
        assert (mule.kind, mule.health, mule.hull, mule.ar) == ("vehicle", 5, 8, 4)
        assert (mule.speed, mule.handling, mule.seats, mule.weapons[0].damage) == (9, -1, 3, 2)


@pytest.mark.parametrize(("first", "fires"), [("6", {"B1": 2}), ("4", {})])
def test_a_flamethrower_lights_an_empty_zone_on_a_hit(station, first, fires):
    station.give("Vance", "Flamethrower")
    station.lay_out(Vance="A1")
    station.do("Vance flame B1", dice=first + blanks(4 + 2))
    assert station.fires == fires


@pytest.mark.parametrize(("dice", "state"), [("4 6", []), ("5 1", ["Dying"]), ("6 3", ["Dead"])])
def test_the_gravest_critical_injuries_kill(station, dice, state):
    station.do("Rook takes 9", dice=dice)
    assert [c.name for c in station["Rook"].conditions] == state
    assert not station["Rook"].injuries[0].unnamed
