"""Squares: their names, and distance, sight and routes among obstacles."""

from itertools import product

import pytest

from tracker.core.map.grid import GridSpace, square_name, square_of
from tracker.core.state.board import Board, Cover, Grid, Wall

HEIGHTS = {"o": "low", "#": "high"}


def drawn(*rows, diagonals=True, walls=()):
    """A grid of 5 ft squares: # is a high obstacle and o a low one."""
    grid = Grid(columns=len(rows[0]), rows=len(rows), size=5, diagonals=diagonals)
    covers = {
        f"{x},{y}": Cover(id=f"{x},{y}", at=(x * 5 + 2.5, y * 5 + 2.5), height=HEIGHTS[mark])
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark in HEIGHTS
    }
    return GridSpace(Board(grid=grid, covers=covers, walls=walls), grid)


def way(space, a, b):
    route = space.route(space.centre(a), space.centre(b))
    return route and [space.place_at(point) for point in route]


def sees(space, a, b):
    return space.sight(space.centre(a), space.centre(b))


@pytest.mark.parametrize(("name", "square"), [("A1", (0, 0)), ("C4", (2, 3)), ("AA10", (26, 9))])
def test_a_square_is_named_by_column_and_row(name, square):
    assert (square_of(name), square_name(square)) == (square, name)


def test_a_point_off_the_grid_is_in_no_square_and_snaps_to_the_edge():
    space = drawn("...", "...")
    assert space.place_at((-1, 2)) is None
    assert space.snap((-1, 99)) == space.centre("A2") == (2.5, 7.5)


@pytest.mark.parametrize(("diagonals", "feet"), [(True, 15), (False, 25)])
def test_distance_counts_squares(diagonals, feet):
    space = drawn("....", "....", "....", diagonals=diagonals)
    assert space.distance(space.centre("A1"), space.centre("D3")) == feet


def test_a_high_obstacle_blocks_sight_and_a_low_one_does_not():
    space = drawn(".#.", ".o.")
    assert not sees(space, "A1", "C1")
    assert sees(space, "A2", "C2")


def test_sight_slips_past_one_corner_but_not_between_two():
    assert sees(drawn(".#", ".."), "A1", "B2")
    assert not sees(drawn(".#", "#."), "A1", "B2")


def test_sight_is_the_same_both_ways():
    space = drawn("..#...", "....#.", ".#....", "...#..")
    assert all(sees(space, a, b) == sees(space, b, a) for a, b in product(space.places(), repeat=2))


def test_a_route_in_the_open_is_straight():
    assert way(drawn("....", "....", "...."), "A2", "D2") == ["B2", "C2", "D2"]


def test_a_route_goes_round_obstacles():
    assert way(drawn(".#.", "...", diagonals=False), "A1", "C1") == ["A2", "B2", "C2", "C1"]


def test_nothing_squeezes_between_obstacles_that_meet_at_a_corner():
    space = drawn(".#", "#.")
    assert way(space, "A1", "B2") is None
    assert space.neighbours("A1") == []


def test_a_drawn_wall_stops_people_fire_and_sight_until_it_is_opened():
    door = Wall(a=(5, 0), b=(5, 5), door=True)
    shut, opened = drawn("..", walls=(door,)), drawn("..", walls=(door.but(open=True),))
    assert (way(shut, "A1", "B1"), shut.neighbours("A1"), sees(shut, "A1", "B1")) == (None, [], False)
    assert (way(opened, "A1", "B1"), opened.neighbours("A1")) == (["B1"], ["B1"])


def test_a_leap_passes_every_square_under_it_and_counts_against_a_budget():
    space = drawn(".....")
    strides = {"A1": [(2, ("B1", "C1"))], "C1": [(1, ("D1",))], "D1": [(1, ("E1",))], "E1": []}.__getitem__
    start = space.centre("A1")
    assert space.route_by(start, space.centre("D1"), strides) == list(map(space.centre, ("B1", "C1", "D1")))
    assert space.within(start, strides, 3) == ["C1", "D1"]


def test_all_that_is_seen_from_a_square_leaves_out_what_is_behind_an_obstacle():
    space = drawn(".o.#.")
    assert space.seen_from(space.centre("A1")) == ["A1", "B1", "C1"]
