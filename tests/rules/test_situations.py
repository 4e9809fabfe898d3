"""Moments that have broken other trackers, in every rule set that they apply to."""

import pytest

from tests.fight import Fight
from tracker.control.play.controller import Controller
from tracker.core.actions.order import Reorder
from tracker.rules.registry import RULE_SETS, rule_set
from tracker.storage.campaign.campaign_file import decode, encode

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
with_initiative = pytest.mark.parametrize("rules", [r for r in RULE_SETS if rule_set(r).turns.has_initiative])


def tied(rules, *names):
    fight = Fight(rules)
    fight.do(*(f"add {name}" for name in names), *(f"{name} initiative 5" for name in names), "start")
    assert fight.order == list(names)
    return fight


@with_initiative
@pytest.mark.parametrize(("steps", "gone", "ticks"), [(0, "Al", 1), (1, "Bo", 1), (2, "Cy", 2)])
def test_removing_the_actor_passes_the_turn(rules, steps, gone, ticks):
    fight = tied(rules, "Al", "Bo", "Cy")
    fight.do(*["next"] * steps, f"{gone} remove")
    assert (fight.actor, fight.table.clock.tick) == (fight.order[steps % 2], ticks)


@with_initiative
def test_one_of_the_tied_dying_skips_nobody(rules):
    fight = tied(rules, "Al", "Bo", "Cy")
    fight.do("next", "Al out Dead", "next")
    assert fight.actor == "Cy"


@with_initiative
def test_newcomers_and_edits_leave_the_turn_where_it_is(rules):
    fight = tied(rules, "Al", "Bo", "Cy")
    fight.do(
        "fire 1 inside=Bo",
        "next",
        "add Di",
        "add Ed",
        "Di initiative 9",
        "Ed initiative 1",
        "Bo initiative 7",
    )
    assert (fight.actor, fight.log.count("burns Bo")) == ("Bo", 1)


@with_initiative
def test_a_dragged_order_of_ties_survives_a_save(rules):
    fight = tied(rules, "Al", "Bo", "Cy")
    fight.submit(Reorder(slot=fight["Cy"].id, before=fight["Bo"].id))
    fight.controller = Controller(decode(encode(fight.controller.campaign)))
    fight.do("next")
    assert (fight.order, fight.actor) == (["Al", "Cy", "Bo"], "Cy")


@with_initiative
def test_six_mooks_share_a_slot_and_act_on_without_their_first(rules):
    fight = Fight(rules)
    fight.do("add 6 Mook together", "start", "Mook 1 out Dead", "reroll", "next")
    assert len(fight.table.encounter.order) == 1
    assert "Mook 2" in fight.actor


@with_initiative
def test_typed_initiative_stands(rules):
    fight = Fight(rules)
    fight.do("add Al player", "add Bo", "Al initiative 3", "start")
    values = {slot.members[0]: slot.initiative for slot in fight.table.encounter.order}
    assert values[fight["Al"].id] == 3
    assert values[fight["Bo"].id] is not None


@every_rule_set
@pytest.mark.parametrize("leaves", [False, True])
def test_until_someones_next_turn_ends_even_if_they_have_left(rules, leaves):
    fight = Fight(rules)
    fight.do("add Al player", "add Bo", "add Cy", "start", "Al is Marked until=Cy", *["Cy remove"] * leaves)
    assert fight["Al"].has("Marked")
    while fight.table.clock.tick < 3:
        fight.do("next")
    assert not fight["Al"].has("Marked")


@every_rule_set
def test_one_undo_takes_back_all_that_the_end_of_a_round_set_off(rules):
    fight = Fight(rules, sample=True)
    spot = next(c.name for c in fight.table.fighting() if c.at)
    fight.do(f'fire "{spot}" 1')
    started = fight.table.clock.round
    while fight.table.clock.round == started:
        before = fight.controller.campaign
        fight.do("next")
    assert any(
        "Fire in" in entry.headline for entry in fight.table.encounter.log[len(before.encounter.log) :]
    )
    fight.do("undo")
    assert fight.controller.campaign == before


@every_rule_set
def test_nobody_is_renumbered_and_no_two_names_match(rules):
    fight = Fight(rules)
    fight.do("add 3 Mook", "Mook 2 remove", "add Mook", "add 2 Mook", "Mook 5 rename Red")
    assert [c.name for c in fight.table.everyone()] == ["Mook 1", "Mook 3", "Mook 4", "Red", "Mook 6"]
