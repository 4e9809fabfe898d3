"""Stress from friends, sight, modifiers, and what the row and the log say."""

import pytest

from tests.fight import Fight
from tests.rules.zones.station import Station, blanks
from tracker.core.combat import overview
from tracker.core.dice.questions import Answer, Words
from tracker.core.engine.fields import fields_of
from tracker.core.errors import Refusal
from tracker.rules.zones.catalogue import ACTIONS


def headlines(station):
    encounter = station.table.encounter
    return [encounter.named(entry.summary) for entry in encounter.log]


@pytest.mark.parametrize("grenade", ["Frag grenade", "Stun grenade"])
def test_a_crewmates_grenade_gives_stress_as_their_shot_does(station, grenade):
    station.lay_out("3x1", Vance="A1", Rook="B1", Raider="B1")
    station.give("Vance", grenade)
    station.begin("Vance throw B1")
    station.reply("hit")
    while station.controller.pending:
        station.controller.answer(dict.fromkeys(station.controller.pending.result.request, Answer()))
    assert "Rook 2 → 3, for being attacked by their own crew" in station.log
    assert station["Vance"].stress == 0


def test_a_crewmates_gas_gives_stress_too(station):
    station.lay_out("3x1", Vance="A1", Rook="B1")
    station.give("Vance", "Stun grenade", payload="sleep")
    station.do("Vance throw Rook", dice="6 2 2 2" + blanks(6))
    assert station["Rook"].stress == 3


@pytest.mark.parametrize(("link", "offered"), [("open", True), ("wall", False), ("closed door", False)])
def test_first_sight_panic_is_offered_only_in_sight(station, link, offered):
    station.do("add Stalker")
    station.lay_out("2x1", Rook="A1", Stalker="B1")
    station.do(f"link A1 B1 {link}", "Stalker initiative 9")
    station.start()
    assert bool(station["Rook"].fright) == offered


def test_a_room_with_no_way_to_the_creature_has_no_sight_of_it(station):
    station.do("add Stalker")
    station.lay_out("3x1", Rook="A1", Stalker="C1")
    station.do("remove zone B1", "Stalker initiative 9")
    station.start()
    assert not station["Rook"].fright


def test_a_panic_roll_takes_a_modifier(station):
    """d6 6 + Stress 2 − Resolve 3 − 2 is 3."""
    station.do("Rook panic mod=-2", dice="6" + blanks(4))
    assert station["Rook"].has("Twitchy")


def test_every_action_that_is_a_roll_takes_a_modifier():
    rolls = {kind.verb for kind in ACTIONS if kind.attack or kind.group == "Rolls"}
    rolls |= {"roll", "reload", "supply", "first aid", "rally", "calm"}
    assert {kind.verb for kind in ACTIONS if "extra" in kind.model_fields} >= rolls


def test_stress_dice_can_be_changed_for_one_roll(station):
    station.begin("Rook roll Stamina stress=5 mod=-1")
    assert [roll.dice for roll in station.questions] == ["3d6", "5d6"]
    assert station["Rook"].stress == 2


def test_a_supply_that_they_lack_is_named(station):
    with pytest.raises(Refusal, match=r"^Rook has no Air left\.$"):
        station.do("Rook supply air")


@pytest.mark.parametrize("rules", ["zones", "squad"])
def test_refusals_call_every_choice_by_a_noun(rules):
    kinds = Fight(rules).controller.rules.actions.values()
    specs = (spec for kind in kinds if f".{rules}." in kind.__module__ for spec in fields_of(kind).values())
    nouns = {spec.noun for spec in specs if spec.kind == "pick"}
    assert "weapon" in nouns
    assert not nouns & {"for", "with", "behind", "what", "drop", "hand over", "fatal"}


def test_a_shot_through_the_wall_beside_an_open_door_warns(station):
    station.lay_out("2x1", Rook="A1", Raider="B1")
    station.do("link A1 B1 door")
    assert station.begin("Rook shoot Raider").warnings == ()
    station.controller.cancel()
    for name in ("Rook", "Raider"):
        station.edit(name, at=(station[name].at[0], 0.5))
    assert station.begin("Rook shoot Raider").warnings == ("There is a wall between Rook and Raider.",)


def test_a_crowded_row_starts_with_what_needs_an_answer_then_health_and_fire(station):
    station.lay_out("2x1", Rook="A1")
    station.do("Rook is Twitchy", "Rook is Lose item", "fire A1 2")
    station.edit("Rook", damage=2, fright="a scream")
    chips = overview.row(station.table, station["Rook"].id).chips
    assert [chip.text for chip in chips[:3]] == ["Panic?", "4/6", "In fire 2"]
    due = {station.table.encounter.named(item.what) for item in overview.coming_up(station.table)}
    assert due >= {"Rook: panic roll", "Rook burns at FIR 2"}


def at_the_injurys_name(station):
    station.blank_the_injuries()
    station.begin("Rook takes 9")
    station.reply("4 5")
    assert isinstance(station.questions[0], Words)


def test_redo_brings_back_a_cancelled_action_with_its_dice(station):
    at_the_injurys_name(station)
    station.controller.cancel()
    assert station["Rook"].health == 6
    station.controller.undo()
    station.controller.redo()
    station.controller.redo()
    assert "D66 of 45" in station.questions[0].purpose


def test_a_cancelled_action_is_forgotten_once_something_else_is_done(station):
    at_the_injurys_name(station)
    station.controller.cancel()
    station.do("Vance stress 1")
    assert station.controller.redo_label == ""


def test_an_injury_can_be_named_later(station):
    at_the_injurys_name(station)
    while station.questions:
        station.controller.answer(dict.fromkeys(station.controller.pending.result.request, Answer()))
    assert station["Rook"].injuries[0].name == "Critical injury 45"
    station.do("Rook name injury Cracked ribs fatal=dying")
    assert (station["Rook"].injuries[0].name, bool(station["Rook"].has("Dying"))) == ("Cracked ribs", True)


def test_first_aid_warns_from_across_the_room_and_a_rally_through_a_wall(station):
    station.lay_out("2x1", Rook="A1", Vance="B1")
    station.edit("Rook", damage=6)
    assert "Rook is not within Adjacent range." in station.begin("Vance first aid Rook").warnings
    station.controller.cancel()
    station.do("link A1 B1 wall")
    assert "There is a wall between Vance and Rook." in station.begin("Vance rally Rook").warnings


def test_a_blast_does_not_pass_a_wall(station):
    station.lay_out("2x1", Rook="A1", Raider="B1")
    station.do("link A1 B1 wall", "blast A1 5")
    assert (station["Rook"].damage, station["Raider"].damage) == (5, 0)


def test_someone_stunned_is_said_to_be_unable_to_act(station):
    station.do("Rook is Stunned")
    station.start()
    cannot_act = station.controller.rules.turns.cannot_act
    assert [cannot_act(station.table, station[name].id) for name in ("Rook", "Vance")] == ["stunned", ""]


def test_a_headline_names_the_weapon_and_a_stress_response_has_its_own(station):
    """The Stress Response is d6 5 + Stress 2 − Resolve 3."""
    station.do("Rook shoot Raider", dice="6 6 2 2 2 2  1 2  2 2 2  5")
    assert headlines(station)[-2:] == [
        "Rook fires the Carbine at Raider: hit, 3 damage",
        "Rook gets a Stress Response: Shakes",
    ]


def test_the_working_shows_the_floor_of_one_die(station):
    assert "at least 1 die is rolled" in station.do("Vance roll Stamina mod=-12", dice="6")


def test_the_working_shows_a_panic_result_moving_up(station):
    station.do("Rook is Spooked")
    assert "already have Spooked, so it moves up to Noisy" in station.do("Rook panic", dice="2")


@pytest.mark.parametrize(
    ("setup", "dice", "why"),
    [
        (["fire A1 1"], "6", "leaves it no FIR"),
        (["fire A1 2", "link A1 B1 wall"], "6 3", "there is no open way out"),
        (["fire A1 2", "fire B1 1"], "6 3 3", "B1 already burns at FIR 1"),
    ],
)
def test_the_working_says_why_a_6_did_not_spread_a_fire(setup, dice, why):
    station = Station()
    station.lay_out("2x1")
    station.start()
    assert why in station.do(*setup, "next", "next", "next", dice=dice)


def test_dice_given_as_counts_are_logged_as_counts(station):
    station.begin("Vance roll Stamina")
    station.reply("2 sixes")
    station.reply("No")
    assert "base 2 sixes: 2 successes" in station.log
