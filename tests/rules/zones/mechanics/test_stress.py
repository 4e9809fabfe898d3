"""Stress, panic, stun, and being broken."""

import pytest

from tests.rules.zones.station import Station, blanks
from tracker.core.errors import Refusal


def names(sheet):
    return [condition.name for condition in sheet.conditions]


def rattle(station, die):
    """With Stress 3 against Resolve 3, the die is the total."""
    station.edit("Vance", stress=3)
    base = max(1, sum(station.terms("Vance roll Wits").values()))
    station.do("Vance roll Wits", dice=blanks(base) + f"1 1 2 {die}")


@pytest.mark.parametrize(
    ("die", "name", "skill"),
    [
        (2, "Tunnel vision", "Comtech"),
        (3, "Aggravated", "Command"),
        (4, "Shakes", "Mobility"),
        (5, "Frantic", "Stamina"),
    ],
)
def test_a_response_costs_its_attribute_two_dice_and_a_repeat_costs_stress(station, die, name, skill):
    rattle(station, die)
    assert (station.terms(f"Vance roll {skill}")[name], station["Vance"].stress) == (-2, 3)
    rattle(station, die)
    assert (names(station["Vance"]), station["Vance"].stress) == ([name], 4)


def test_jumpy_doubles_a_push_and_deflated_ends_both(station):
    rattle(station, 1)
    station.do("Vance roll Wits push", dice=blanks(2 + 3 + 2 + 5))
    assert station["Vance"].stress == 5
    rattle(station, 6)
    rattle(station, 1)
    assert names(station["Vance"]) == ["Deflated"]
    assert "No push" in station.do("Vance roll Wits push", dice=blanks(5))


def panic(station, total):
    station.edit("Vance", stress=total + 2)
    return station.do("Vance panic", dice="1")


@pytest.mark.parametrize(
    ("total", "held", "relief"),
    [
        (0, [], 0),
        (1, ["Spooked"], -1),
        (2, ["Noisy"], 0),
        (3, ["Twitchy"], 0),
        (4, ["Lose item"], 0),
        (5, ["Paranoid"], 0),
        (6, ["Hesitant"], 0),
        (7, ["Freeze", "Loses a turn"], 0),
        (8, ["Seek cover", "Loses a turn"], 1),
        (9, ["Scream", "Loses a turn"], 1),
        (10, ["Flee"], 1),
        (11, ["Frenzy"], 0),
        (15, ["Catatonic"], 0),
    ],
)
def test_the_panic_table(station, total, held, relief):
    station.lay_out(Vance="A1", Rook="A1", Raider="B1")
    panic(station, total)
    vance = station["Vance"]
    assert (names(vance), vance.stress) == (held, total + 2 - relief)
    assert station.gun("Vance").dropped == (total == 4)
    assert (vance.cover is not None) == (total == 8)
    assert bool(station["Rook"].fright) == (total in (9, 11))
    assert (station.zone("Vance"), station["Rook"].stress) == (("A2", 3) if total == 10 else ("A1", 2))


def test_a_repeated_panic_moves_up_a_row_and_command_ends_it(station):
    panic(station, 5)
    panic(station, 5)
    assert names(station["Vance"]) == ["Paranoid", "Hesitant"]
    station.do("Rook calm Vance", dice="6 2  4 4")
    assert not names(station["Vance"])


def test_the_trapped_go_catatonic_and_those_in_the_open_scream(station):
    station.do("zones 1x1 outdoors", "Vance place A1")
    assert "Scream" in panic(station, 8)
    assert "Catatonic" in panic(station, 10)


def test_androids_have_no_stress_push_or_panic(station):
    station.edit("Rook", android=True)
    station.begin("Rook roll Wits")
    assert [q.dice for q in station.questions] == ["3d6"]
    station.reply("none")
    assert not station.questions
    with pytest.raises(Refusal, match="android"):
        station.do("Rook panic")


def test_a_creature_offers_a_panic_roll_at_first_sight_only(station):
    station.do("add Spore husk", "Spore init 9")
    station.start()
    assert "first sight" in station["Rook"].fright
    station.do(*["next"] * 4)
    assert (station.actor, station["Rook"].fright) == ("Rook", "")


def test_a_creature_resists_stun_with_its_present_health_and_ar(station):
    station.do("add Stalker")
    station.edit("Stalker", damage=6, dice="real")
    station.begin("Stalker takes stun=3 ap=9")
    assert [q.dice for q in station.questions] == [f"{2 + 3}d6"]
    station.reply("1 1 6 2 2")
    assert station.stunned("Stalker") == 2


def test_stun_keeps_the_larger_remainder_and_a_mess_up_keeps_the_sixes(station):
    station.edit("Raider", stress=4)
    station.do("Raider takes stun=4", dice="6 2 2  1 2 2 2  6")
    assert (station.stunned("Raider"), station["Raider"].stress) == (3, 5)
    station.do("Raider takes stun=2", dice=blanks(8))
    assert station.stunned("Raider") == 3


def test_a_stun_roll_can_be_owed(station):
    station.begin("Rook takes stun=2")
    station.reply("later", "")
    station.controller.pay(station["Rook"].id)
    station.reply("1/0", "none")
    assert (station.stunned("Rook"), station["Rook"].owed) == (1, ())


def test_gas_is_stun_without_ar_and_a_mask_keeps_it_out(station):
    station.lay_out(Vance="B1", Rook="B1")
    station.edit("Rook", mask=True)
    station.do("gas B1 sleep 3", dice="6" + blanks(5))
    assert (station.stunned("Vance"), station.stunned("Rook")) == (2, 0)


def test_the_broken_take_a_critical_from_each_hit_and_gain_no_stress(station):
    station.do("Rook takes 20", "Rook takes 4", dice="3 4  1 2")
    rook = station["Rook"]
    assert (rook.health, [i.name for i in rook.injuries]) == (0, ["Rattled skull", "Split lip"])
    assert "broken" in station["Vance"].fright
    with pytest.raises(Refusal, match="cannot gain Stress"):
        station.do("Rook stress 1")


def test_the_gms_injury_table_is_used(station):
    rows = [
        ("34", "Torn leg", "dying", "Agility", 2) if r[0] == "34" else r
        for r in station.table.chart("injuries").cells
    ]
    station.table.chart("injuries").edited(tuple(rows))
    station.controller.change("editing", station.controller.campaign.but(charts={"injuries": rows}))
    station.do("Rook takes 20", dice="3 4")
    assert (names(station["Rook"]), station.terms("Rook roll Mobility")["Torn leg"]) == (["Dying"], -2)


@pytest.mark.parametrize(("rolls", "left"), [(["6 2 2 2"] * 3, []), (["6 6 6 6", "1 2 3 4"], ["Dead"])])
def test_three_death_rolls_passed_is_stable_and_one_failed_is_dead(station, rolls, left):
    station.do("Rook takes 20", "Rook is Dying")
    station.start()
    for faces in rolls:
        assert names(station["Rook"]) == ["Dying"]
        station.do("next", "next", "next", dice=faces)
    assert names(station["Rook"]) == left


@pytest.mark.parametrize(("verb", "slow"), [("first aid", True), ("rally", False)])
def test_each_success_gets_the_broken_one_health(station, verb, slow):
    station.start()
    station.do("Rook takes 20", "next")
    station.do(f"Vance {verb} Rook", dice="6 6 2")
    assert (station["Rook"].health, station["Vance"].turn.slow) == (2, slow)


def test_rest_eases_stress_and_one_response(station):
    station.do("Rook is Shakes", "Rook is Frantic", "Rook rest")
    assert (station["Rook"].stress, names(station["Rook"])) == (1, ["Frantic"])


@pytest.mark.parametrize("drop_out", [True, False])
def test_a_broken_opponent_leaves_the_order_by_house_rule(drop_out):
    station = Station(broken_drop_out=drop_out)
    station.do("Raider takes 6")
    assert bool(station.table.out(station["Raider"].id)) == drop_out
    station.do("Raider rest")
    assert (station["Raider"].health, station["Raider"].out) == (1, "")


def test_damage_is_stressful_by_house_rule():
    station = Station(damage_stresses=True)
    station.do("Vance takes 3")
    assert station["Vance"].stress == 1
