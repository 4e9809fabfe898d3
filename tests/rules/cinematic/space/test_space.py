"""Space, and the time between fights."""

import pytest

from tests.fight import Fight
from tests.rules.cinematic.situations import fights
from tests.rules.cinematic.street import Street
from tracker.control.campaign import cast
from tracker.core.errors import Refusal
from tracker.core.roster.format import Cells
from tracker.core.state.library import shipped_templates
from tracker.rules.cinematic.mechanics import stats
from tracker.storage import rosters


@pytest.fixture
def orbit(street):
    street.do("surroundings weightless=yes")
    return street


@pytest.fixture
def station(street):
    """Only Mara is aboard, in the first of two rooms of 120 m³, behind SP 10."""
    street.do("zones 2x1", "link A1 B1 closed door", "Mara place A1", "surroundings hull=Work shack")
    street.do("air A1 volume=120", "air B1 volume=120")
    street.start()
    return street


def pressures(fight):
    return [round(room.pressure, 3) for room in fight.table.scene.air.values()]


def test_zero_gee_cuf_uses_the_zero_gee_skills(orbit):
    orbit.edit("Mara", origin="orbital")
    orbit.learn("Mara", Melee=9)
    assert sum(value for _, value in stats.ranged_cuf(orbit.table, orbit["Mara"])) == 8 + (6 + 6) // 2
    assert stats.close_cuf(orbit.table, orbit["Mara"]) == [("REF", 8), ("Zero Gee Combat", 2)]


def test_recoil_drives_them_a_metre_a_point_and_a_wall_hurts(orbit):
    orbit.do("zones 2x1", "Mara place 6,4", "G1 place 12,4", "Mara shoot G1 mod=-9", dice="2 9  5")
    assert (orbit["Mara"].at, orbit["Mara"].has("Tumbling")) == ((2, 4), True)
    assert "into a wall" in orbit.do("Mara shoot G1 mod=-9", dice="2 9  5")
    assert "steady" in orbit.do("Mara stop tumbling", dice="7")


def test_flechettes_have_no_recoil_and_neither_has_anything_under_gravity(orbit):
    assert "recoil" not in Street().do("Mara shoot G1")
    orbit.arm("Mara", "Flechette pistol")
    assert "recoil" not in orbit.do("Mara shoot G1")


@pytest.mark.parametrize(
    ("origin", "die", "result"),
    [("earthsider", 4, "cannot adapt"), ("trained earthsider", 4, "queasy"), ("orbital", 1, "immune")],
)
def test_space_sickness(orbit, origin, die, result):
    orbit.edit("Mara", origin=origin)
    orbit.do("Mara space sickness age=23", dice=str(die))
    assert orbit["Mara"].stomach == result


def test_an_earthsider_is_shocked_and_adapts_after_five_rolls(orbit):
    assert "shocked for 3 turns" in orbit.do("Mara zero gee shock", dice="2 3")
    assert "now adapted" in orbit.do(*["Mara zero gee shock"] * 4)


def test_each_month_without_gravity_costs_a_point_of_body(orbit):
    orbit.do("wait 45 days", "wait 3 months exercise", "wait 15 days")
    assert orbit["Mara"].base("BODY") == 6


def test_a_stray_round_holes_the_hull_and_each_inch_loses_six_cubic_metres(station):
    station.do("G1 place 7,4", "G1 shoot Mara", dice="2 9  4 4 4")
    station.next_turn()
    assert pressures(station) == [0.9, 1]
    assert station.due["A1: half air"] == "in 3 turns"
    assert [mark.overlay for mark in station.controller.rules.presenter.marks(station.table, None)] == ["Air"]


def test_an_open_door_shares_the_loss(station):
    station.do("link A1 B1 door", "breach A1 12")
    station.next_turn()
    assert pressures(station) == [0.95, 0.95]


def test_a_patch_must_cover_the_hole(station):
    station.do("breach A1 15")
    with pytest.raises(Refusal, match="4 inches or less"):
        station.do("Mara patch goop")
    station.do("Mara patch slap")
    station.next_turn()
    assert pressures(station) == [1, 1]


def test_half_air_takes_a_roll_a_quarter_knocks_out_and_vacuum_kills(station):
    station.do("breach A1 15")
    station.next_turn()
    station.next_turn(dice="2")
    assert not station["Mara"].has("Blacked out")
    station.next_turn()
    assert station["Mara"].has("Blacked out")
    station.next_turn(dice="5")
    assert not station["Mara"].has("Dead")
    station.next_turn(dice="1")
    assert station["Mara"].has("Dead")


def test_holding_breath_in_vacuum_kills_on_the_third_turn(station):
    station.do("air A1 0", "Mara is Holding breath")
    station.next_turn(dice="1")
    station.next_turn(dice="1")
    assert "lungs burst" in station.next_turn()


def test_a_quarter_of_the_air_costs_a_point_in_three_minutes_and_treatment_helps(station):
    station.do("air A1 25", "wait 10 minutes")
    assert station.stat("Mara", "INT") == 3
    station.do("air A1 100", "wait 1", "Juno treat Mara", dice="3")
    assert (station.stat("Mara", "INT"), station.table.out(station["Mara"].id)) == (5, "")


def test_a_suit_keeps_its_wearer_alive(station):
    station.give("Mara", "Skinsuit")
    station.do("breach A1 30", "wait 1 hours")
    assert (pressures(station), station["Mara"].conditions) == ([0, 1], ())


def test_the_last_hour_of_oxygen_costs_three(station):
    station.do("air A1 oxygen=90", "wait 29")
    assert station.stat("Mara", "REF") == 8
    station.do("wait 1")
    assert station.stat("Mara", "REF") == 5


def test_ten_minutes_by_a_reactor_is_1100_rads_and_a_suit_stops_six_a_turn(street):
    street.give("Juno", "Radiation suit")
    street.do("surroundings radiation=Reactor leak", "wait 10 minutes")
    assert (street["Mara"].rads, street["Juno"].rads) == (1100, 200)
    assert "will die in 3 days" in street.do("Mara radiation sickness", dice="1 1  95 2")
    street.do("surroundings radiation=none", "wait 1 days")
    street.edit("Mara", conditions=cast.carried(street.table, street["Mara"]).conditions)
    street.do("wait 1 days")
    assert not street["Mara"].has("Dead")
    street.do("wait 1 days")
    assert street["Mara"].has("Dead")


def test_a_flare_is_ten_rads_an_hour(street):
    street.do("surroundings radiation=Solar flare", "wait 5 hours")
    assert street["Mara"].fresh_rads == 50


def test_time_ends_drugs_and_the_dying_keep_saving(street):
    street.do("G1 dosed knock-out", dice="9 5")
    street.edit("Ganger 2", wounds=13)
    street.do("wait 4", dice="1 1 9")
    assert (street["Ganger 1"].has("Unconscious"), street["Ganger 2"].has("Dead")) == (True, True)
    street.do("wait 1")
    assert not street["Ganger 1"].conditions


def test_a_repair_is_priced_by_its_dice(street):
    report = street.do(
        'Juno errand what="Cost: catastrophic, simple item" price=500 labour=150', dice="6 6 6"
    )
    assert "900 for parts and 1,350 for labour" in report


def test_maintenance_halves_a_malfunction_and_weapontech_mends_it(street):
    test = "Mara errand Malfunction chance=30 maintained item=Heavy pistol"
    assert "keeps working" in street.do(test, dice="16")
    street.do(test, dice="15")
    assert street["Mara"].weapons[0].broken
    street.do("Mara errand Repair a weapon 10 item=Heavy pistol", dice="4")
    assert not street["Mara"].weapons[0].broken


def test_a_missing_difficulty_is_typed_and_each_five_over_is_quicker(street):
    with pytest.raises(Refusal, match="Type one"):
        street.do("Juno errand Gather information")
    street.learn("Juno", Streetdeal=5, Research=3)
    assert "2 steps quicker" in street.do("Juno errand Gather information 10", dice="6")


def test_a_roster_keeps_every_rarer_field(tmp_path):
    *_, street = fights()
    street.give("Mara", "Skin weave", "Cyberarm", "Level dampers", "Radiation suit", "Dart gun", "Mono knife")
    street.give("Ganger 1", "Reflex booster", on=False)
    street.edit(
        "Ganger 2", armour=[], style={"kick": 2}, origin="orbital", burdens=["heavy backpack"], rads=1.234
    )
    street.give("Ganger 2", "Skin weave")
    street.edit("Juno", armour=[], luck_spent=2, trained=True)
    street.give("Juno", "Skinsuit")
    street.give("Juno", "Shotgun", special="none", reliability="unreliable", fault="jammed")
    street.edit("Powered armour", limb_damage={"left leg": 4})
    street.edit("Drone", drone=["small", "own brain"])
    path, fresh = tmp_path / "roster.csv", Fight()
    path.write_text(rosters.roster_csv(street.table), "utf-8")
    fresh.bring_in(path)
    of_this_fight = {"id", "aboard", "driver", "speed", "conditions", "last_attack", "turn"}
    for before, after in zip(street.table.everyone(), fresh.table.everyone(), strict=True):
        assert after.model_dump(exclude=of_this_fight) == before.model_dump(exclude=of_this_fight)


def test_all_the_librarys_gear_survives_a_gear_list(street):
    rules = street.controller.rules
    for template in (t for t in shipped_templates("cinematic") if t.kind in rules.schema.gear):
        cells = Cells(2, rules.roster.write_gear(template))
        copy, model = (
            rules.roster.read_gear(cells, template.kind, template.name),
            rules.schema.gear[template.kind].model,
        )
        assert model(name=copy.name, **copy.data) == model(name=template.name, **template.data)


def test_a_shell_lands_before_the_minutes_of_death_saves(street):
    street.arm("Okafor", "Mortar", damage="9", blast=1)
    street.start()
    street.do("Okafor indirect G1 spotter=Juno range=900 mod=50")
    street.edit("Ganger 2", wounds=13)
    # On target and 1 m off; the leg's stun save fails; then Ganger 2's first death save does.
    report = street.do("wait 10", dice="5  1 1  9 10  10")
    assert report.index("shell lands") < report.index("Ganger 2 dies")
    assert (street["Ganger 1"].wounds, street["Ganger 1"].has("Stunned")) == (9 - 2, False)


def test_a_long_timer_runs_out_after_the_saves_that_come_before_it(street):
    street.learn("Juno", Demolitions=8)
    street.start()
    street.do("Juno plant timer=100 mod=50", dice="5")
    street.edit("Ganger 2", wounds=13)
    report = street.do("wait 10", dice="10")
    assert report.index("Ganger 2 dies") < report.index("A charge goes off")


def test_vacuum_shows_each_loss_of_int_coming_and_what_is_left(station):
    station.do("air A1 0")
    assert station.due["Mara: INT loss, 6 left"] == "this turn"
    report = station.next_turn(dice="2")
    assert "Mara blacks out in vacuum" in station.log
    assert "2 INT lost, 4 left" in report
    assert "INT 6 − d6 2 = 4" in report
    assert station.due["Mara: INT loss, 4 left"] == "this turn"
    assert "INT 4 − d6 5 = −1" in station.next_turn(dice="5")
    assert not station.due


def test_at_a_quarter_of_the_air_the_next_point_is_three_minutes_off(station):
    station.do("air A1 25")
    station.next_turn()
    assert "Mara blacks out in a quarter of the air or less" in station.log
    assert station.due["Mara: INT loss, 6 left"] == "in 3 min"


def test_someone_outside_an_unholed_hull_is_listed_too(street):
    street.do("zones 2x1", "Mara place A1", "surroundings hull=Work shack", "Mara place 200,200")
    street.start()
    assert "Mara: INT loss, 6 left" in street.due
