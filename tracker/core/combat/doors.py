"""Drawn doors, and the links between zones that they stand for."""

from tracker.core.combat import walls
from tracker.core.engine.table import AnyTable
from tracker.core.map import geometry
from tracker.core.state.board import Link, Wall
from tracker.core.state.model import Id, Point

_DOORSTEP_METRES = 0.4


def door_at(table: AnyTable, point: Point, reach: float) -> Wall | None:
    level = (w for w in walls.all_walls(table) if w.door and geometry.height(w.a) == geometry.height(point))
    doors = [(geometry.distance_to_line(point, w.a, w.b), w) for w in level]
    return min((door for door in doors if door[0] <= reach), key=lambda door: door[0], default=(0, None))[1]


def either_side(table: AnyTable, door: Wall) -> set[Id]:
    middle, along = geometry.between(door.a, door.b, 0.5), geometry.bearing(door.a, door.b)
    steps = (
        geometry.towards(middle, along + turn, table.rules.map.from_metres(_DOORSTEP_METRES))
        for turn in (90, -90)
    )
    return {place for step in steps if (place := table.space.place_at(step))}


def follow_link(table: AnyTable, link: Link) -> None:
    """Keep the drawn doors in step with the link between two zones. One with no door is drawn for itself."""
    doors = [w for w in table.board.walls if w.door and either_side(table, w) == {link.a, link.b}]
    if not doors:
        walls.clear_edge(table, link)
    table.update_board(
        walls=[w.but(open=link.passable) if w in doors else w for w in table.board.walls],
        links=[k.but(by_hand=True) if k == link and not doors else k for k in table.board.links],
    )
