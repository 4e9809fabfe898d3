"""What the tactics do with one turn."""

import pytest

from tests.core.tactics.duels import mirror
from tests.fight import Fight
from tracker.control.play.suggestion import suggest
from tracker.rules.registry import RULE_SETS


def suggested(fight):
    return suggest(fight.controller.rules, fight.controller.campaign).headline


@pytest.fixture
def street():
    fight = Fight()
    fight.do("zones 3x1", "add Hero player", "add Hood", "Hero place 3,4", "Hood place 14,4")
    fight.do("Hero kept by player", "Hood initiative 30", "Hero initiative 1", "start")
    return fight


def test_a_turn_is_ordinary_actions_then_next_and_one_undo(street):
    before = street.controller.campaign
    assert suggested(street) == "Hood: shoot Hero"
    assert "Hood fires" in street.do("play") and street.actor == "Hero"
    street.do("undo")
    assert street.controller.campaign == before


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"loaded": 0}, "reload the Medium pistol"),
        ({"fault": "jammed"}, "clear the Medium pistol"),
        ({"range": 2}, "close in on Hero"),
    ],
)
def test_they_do_what_their_gun_needs(street, change, expected):
    street.edit("Hood", weapons=[street["Hood"].weapons[0].but(**change)])
    assert expected in suggested(street)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("fire 14,4 2 radius=1", "get out of the fire"),
        ("cover 12,6", "get behind Crates"),
        ("Hood stance flee", "run for it"),
    ],
)
def test_they_move_when_there_is_reason(street, line, expected):
    street.do(line)
    assert expected in suggested(street)


def test_one_who_holds_stays_put_and_a_guard_goes_to_their_ward(street):
    street.do("cover 12,6", "Hood stance hold")
    assert suggested(street) == "Hood: shoot Hero"
    street.do("add Boss", "Boss place 20,7", "Hood stance guard Boss")
    assert suggested(street).startswith("Hood: go to Boss")


def test_they_take_the_stairs_to_reach_someone(street):
    street.do("floor Loft", "zones 3x1 floor=Loft", "stairs 16,4", "Hero place 20,4 floor=Loft", "play")
    assert street["Hood"].at[2] == 3


def test_a_grenade_is_kept_if_a_friend_is_near(street):
    street.do("add Pal player", "Pal place 3,6", "Hood gets Frag grenade", "Hood place 26,4")
    assert "Frag grenade" in suggested(street)
    street.do("add Mate", "Mate place 5,5")
    assert "Frag grenade" not in suggested(street)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_they_know_nothing_of_the_hidden_or_of_the_dice_to_come(rules):
    fight = mirror(rules, 2)
    fight.do("start")
    hidden = next(c for c in fight.table.everyone() if not c.name.startswith(fight.actor[:3]))
    fight.edit(hidden.name, hidden=True)
    first = suggested(fight)
    fight.controller.change("", fight.controller.campaign.with_encounter(fight.table.encounter.but(seed=77)))
    assert hidden.name not in first and suggested(fight) == first


def test_a_sealed_order_changes_nothing():
    def reds_orders(order):
        fight = mirror("squad", 2)
        fight.do("start", order, "next")
        return suggested(fight)

    assert reds_orders("Blue 1 move C3") == reds_orders("Blue 1 move D4") == reds_orders("Blue 1 wait")


def test_play_on_stops_at_a_players_turn(street):
    street.do("add Thug", "Thug place 15,6", "Thug initiative 20", "play on")
    assert street.actor == "Hero" and "Thug fires" in street.log


@pytest.mark.parametrize("rules", RULE_SETS)
def test_with_every_foe_hidden_a_turn_is_played_without_a_question(rules):
    fight = mirror(rules, 1)
    fight.do("start")
    actor = fight.table.encounter.slot.members[0]
    for sheet in fight.table.everyone():
        fight.edit(sheet.name, hidden=sheet.id != actor)
    before = fight.table.clock
    fight.begin(f"{fight.table.get(actor).name} play")
    assert fight.controller.pending is None and fight.table.clock != before
