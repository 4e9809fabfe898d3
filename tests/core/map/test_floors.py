"""Floors, walls and small fires, by typed commands."""

from collections import deque

import pytest

from tests.fight import Fight
from tests.ui.panels.warehouse import warehouse
from tracker.core.combat import fire, gas
from tracker.core.dice.asking import Answers
from tracker.core.engine.table import Table
from tracker.rules.registry import RULE_SETS
from tracker.storage.campaign import campaign_file


@pytest.fixture
def house():
    """Two rooms of 9 m, and a loft 4 m over the first."""
    fight = Fight()
    fight.do("zones 2x1", "floor Loft height=4", "zones 1x1 floor=Loft", "add Ada", "add Bo")
    return fight


def on_dice(fight, *faces):
    return Table(
        fight.controller.rules, fight.controller.campaign, Answers(unattended=True, faces=deque(faces))
    )


def sees(fight, a, b):
    return fight.table.space.line_of_fire(fight[a].at, fight[b].at)


def test_range_counts_height_and_an_open_edge_is_seen_across(house):
    house.do("Ada place 8.5,4 floor=Loft", "Bo place 11.5,4")
    assert house.table.measured(house["Ada"].id, house["Bo"].id) == 5 and sees(house, "Ada", "Bo")
    house.do("Bo place 4,4")
    assert not sees(house, "Ada", "Bo")


def test_a_move_upstairs_needs_stairs_and_a_fall_knows_its_drop(house):
    assert "Nothing open leads" in house.do("Ada place 2,2", "Ada move 4,4 floor=Loft")
    assert "Nothing open" not in house.do("undo", "stairs 3,3", "Ada move 4,4 floor=Loft")
    assert "falls 4 m" in house.do("Ada falls") and house["Ada"].at == (4, 4)


def test_fire_and_gas_use_the_stairs(house):
    house.do("link A1 B1 wall", "Ada place 3,4 floor=Loft", "stairs 3,3", "fire 3,3 2")
    table = on_dice(house, 6, 3)
    fire.spread(table)
    assert fire.fir_around(table, house["Ada"].id) == 1
    house.do("gas 3,3 smoke radius=6")
    assert gas.clouds_around(house.table, house["Ada"].id)
    house.do("erase 3,3")
    assert not gas.clouds_around(house.table, house["Ada"].id)


def test_a_small_fire_burns_those_inside_or_passing_and_takes_the_zone_when_it_spreads(house):
    house.do("Ada place 2,4", "Bo place 5,5", "fire 5,4 3 radius=2")
    assert [fire.fir_around(house.table, house[name].id) for name in ("Ada", "Bo")] == [0, 3]
    assert "burns Ada" in house.do("Ada move 8,4")
    table = on_dice(house, 6, 3, 3)
    fire.spread(table)
    assert [(each.id, each.fir) for each in table.board.fires.values()] == [(table.place(house["Ada"].id), 3)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_wall_stops_sight_a_window_only_people_and_a_door_opens(rules):
    fight = Fight(rules)
    fight.do("grid 9x9" if fight.table.board.grid else "zones 1x1 across=45")
    step = fight.table.board.grid.size if fight.table.board.grid else 5
    a, b = (1.5 * step, 4.5 * step), (7.5 * step, 4.5 * step)

    def line(top, bottom, kind):
        return f"wall {4 * step},{top * step} {4 * step},{bottom * step} {kind}"

    fight.do(line(0, 9, "wall"))
    assert not fight.table.space.sight(a, b)
    fight.do(line(4, 5, "window"))
    assert fight.table.space.sight(a, b) and not fight.table.space.open_between(a, b)
    fight.do(line(4, 5, "door"))
    assert not fight.table.space.sight(a, b)
    fight.do(f"door {4 * step},{4.5 * step}")
    assert fight.table.space.open_between(a, b)


def test_zones_counts_open_ground_at_six_inches_a_zone():
    fight = Fight("zones", inches=True)
    fight.do("zones 1x1 across=60 outdoors")
    assert (
        fight.table.rules.map.describe_range(fight.table, None, (1, 1), (19, 1)) == "12 in · Long · 2 zones"
    )


def test_floors_and_fog_are_saved():
    fight = warehouse()
    fight.do("fog on")
    assert campaign_file.decode(campaign_file.encode(fight.controller.campaign)) == fight.controller.campaign


def test_no_shot_slips_through_the_joint_of_two_walls():
    fight = Fight()
    fight.do("zones 3x2", "link B1 C1 wall", "link B2 C2 door")
    # Each line passes through 18,9, where the two walls meet.
    for far in range(1, 80):
        a, b = (18 + far / 10, 9 + far / 50), (6.75, 6.75)
        assert not fight.table.space.line_of_fire(a, b) and not fight.table.space.line_of_fire(b, a)
    assert fight.table.space.line_of_fire((22, 13.5), (12, 13.5))
