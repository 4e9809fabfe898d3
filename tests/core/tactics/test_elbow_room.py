"""Where the tactics' moves end on a map of zones."""

from itertools import combinations

import pytest

from tests.fight import Fight
from tracker.core.map import geometry
from tracker.core.tactics import moves, playing

ON_ZONES = ["cinematic", "zones", "tactical"]
TOKEN_METRES = 1.2
"""The width of a token on a fitted map of six zones."""
MARGIN_METRES = 0.5


def raid(rules, seed=1, zones="3x2"):
    """Four players, and eight unarmed raiders across the map."""
    fight = Fight(rules, seed=seed)
    fight.do(f"zones {zones}", *(f"add {name} player" for name in ("Ann", "Bo", "Cy", "Di")))
    for number in range(1, 9):
        fight.add(f"Raider {number}", side="Opponents", weapons=())
    fight.do("place everyone", "start")
    return fight


def raiders(table):
    return [c for c in table.everyone() if not c.player]


def scratch(fight):
    return type(fight.table)(fight.controller.rules, fight.controller.campaign)


def assert_clear(table, sheets):
    width, margin = map(table.rules.map.from_metres, (TOKEN_METRES, MARGIN_METRES))
    for a, b in combinations(table.everyone(), 2):
        assert geometry.distance(a.at, b.at) >= width, (a.name, b.name)
    for sheet in sheets:
        edges = geometry.edges(table.space.outline(table.place(sheet.id)))
        assert min(geometry.distance_to_line(sheet.at, *edge) for edge in edges) >= margin, sheet.name


@pytest.mark.parametrize(("rules", "zones"), [("zones", "3x2"), ("tactical", "4x2"), ("cinematic", "5x2")])
@pytest.mark.parametrize("seed", range(3))
def test_a_crowd_that_closes_in_stands_apart_and_inside_its_zones(rules, zones, seed):
    """Each map is too wide for anyone to reach a foe, which would matter more than room."""
    fight = raid(rules, seed, zones)
    table = scratch(fight)
    for _ in table.encounter.order:
        if table.get(table.encounter.slot.members[0]).player:
            table.automatic = True
            table.rules.actions["next"]().run(table)
        else:
            assert playing.play_turn(table)[0].plan.action.verb == "move"
    assert_clear(table, raiders(table))


@pytest.mark.parametrize("rules", ON_ZONES)
@pytest.mark.parametrize("metres", range(10, 26, 3))
def test_room_costs_no_action_and_no_attack(rules, metres, monkeypatch):
    fight = raid(rules)
    metre = fight.table.rules.map.from_metres(1)
    fight.edit("Di", at=(round(metres * metre, 2), round(9.3 * metre, 2)))
    table = scratch(fight)
    tactics, foe = table.rules.tactics, fight["Di"]

    def outcome(sheet, plan):
        route = table.space.route(sheet.at, plan.action.to)
        return tactics.walk_cost(table, sheet.id, route), tactics.in_reach(table, sheet.id, route[-1], foe.at)

    for sheet in raiders(table):
        with monkeypatch.context() as patch:
            patch.setattr(moves, "_with_room", lambda table, who, here, spot, *purpose: spot)
            direct = next(moves.close_in(table, sheet.id, foe.id), None)
        if direct:
            roomy = next(moves.close_in(table, sheet.id, foe.id))
            (cost, in_range), (direct_cost, was_in_range) = outcome(sheet, roomy), outcome(sheet, direct)
            assert cost <= direct_cost and in_range >= was_in_range
            roomy.action.run(table)


@pytest.mark.parametrize("rules", ON_ZONES)
def test_guards_stand_round_their_ward(rules):
    fight = raid(rules)
    metre = fight.table.rules.map.from_metres(1)
    fight.edit("Raider 1", at=(round(13.5 * metre), round(13.5 * metre)))
    table = scratch(fight)
    for name in ("Raider 2", "Raider 5", "Raider 8"):
        next(moves.keep_close(table, fight[name].id, fight["Raider 1"].id)).action.run(table)
    assert_clear(table, [])


@pytest.mark.parametrize("rules", ["cinematic", "tactical"])
@pytest.mark.parametrize("metres", [2, 3, 4, 5, 6])
def test_someone_who_can_just_reach_a_foe_on_a_border_still_strikes(rules, metres):
    fight = Fight(rules)
    metre = fight.table.rules.map.from_metres(1)
    fight.do("zones 3x1", "add Ann player", f"Ann place {10 * metre:.2f},{0.3 * metre:.2f}")
    raider = fight.add("Raider", side="Opponents", weapons=())
    fight.do(f"Raider place {(10 - metres) * metre:.2f},{0.3 * metre:.2f}")
    fight.do("Ann kept by player", "Raider initiative 30", "Ann initiative 1", "start")
    assert "strike" in [played.plan.action.verb for played in playing.act(scratch(fight), raider)]


@pytest.mark.parametrize("rules", ["cinematic", "tactical"])
def test_those_who_charge_from_one_side_fan_out_and_all_strike(rules):
    fight = Fight(rules)
    metre = fight.table.rules.map.from_metres(1)
    fight.do("zones 2x1", "add Ann player", f"Ann place {4 * metre:.2f},{4.5 * metre:.2f}")
    for number in range(3):
        fight.add(f"Raider {number}", side="Opponents", weapons=(), group="Raiders")
        fight.do(f"Raider {number} place {(7.5 + 0.6 * number) * metre:.2f},{4.5 * metre:.2f}")
    fight.do("Ann kept by player", "Raider 0 initiative 30", "Ann initiative 1", "start")
    table = scratch(fight)
    assert len({p.who for p in playing.play_turn(table) if p.plan.action.verb == "strike"}) == 3
    assert_clear(table, raiders(table))


@pytest.mark.parametrize("rules", ON_ZONES)
def test_they_do_not_step_into_fire_for_room(rules):
    fight = raid(rules)
    metre = fight.table.rules.map.from_metres(1)
    fight.do(f"fire {12 * metre:.1f},{3 * metre:.1f} 2 radius={2.5 * metre:.1f}")
    table = scratch(fight)
    for sheet in raiders(table):
        for plan in moves.close_in(table, sheet.id, fight["Di"].id):
            assert not moves.danger_at(table, sheet.id, plan.action.to)
        table.update(sheet.id, at=next(moves.close_in(table, sheet.id, fight["Di"].id)).action.to)


def test_those_who_strike_from_one_side_spread_round_their_target():
    fight = Fight("zones")
    fight.do("zones 1x1", "add Ann player", "Ann place 4,4")
    fight.edit("Ann", left_to_player=True)
    for number in range(1, 4):
        fight.add(f"Raider {number}", side="Opponents", weapons=())
        fight.do(f"Raider {number} place {5.2 + number},4")
    fight.do("start", *(f"Raider {number} strike Ann" for number in range(1, 4)))
    assert_clear(fight.table, raiders(fight.table))
    assert all(geometry.distance(c.at, fight["Ann"].at) < 1.8 for c in raiders(fight.table))
