"""Proposes a zone for each room that walls enclose. Lengths are in map squares."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.core.actions.map_edit import MOST_ZONES
from tracker.core.map import geometry
from tracker.core.state.board import Link, LinkKind, Wall, Zone
from tracker.core.state.model import Point
from tracker.storage.importers.found import Progress

if TYPE_CHECKING:
    from shapely import Polygon

_HALF_GAP = 0.1
"""Hand-drawn walls seldom quite meet, so each is taken to be this thick on both sides."""
_SMALLEST_ROOM = 0.9
_MOSTLY_WALLED = 0.1
"""The share of its outline that a room may have open to the picture's edge, and still be indoors."""
_AT_A_TIME = 500


def clipped(a: Point, b: Point, size: Point) -> tuple[Point, Point] | None:
    """The part of a wall that lies on the picture."""
    first, last = 0.0, 1.0
    for start, end, edge in zip(a, b, size, strict=True):
        if start != end:
            enters, leaves = sorted((-start / (end - start), (edge - start) / (end - start)))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= edge:
            return None
    return (geometry.between(a, b, first), geometry.between(a, b, last)) if first < last and a != b else None


def _rooms(walls: Sequence[Wall], size: Point, progress: Progress) -> list["Polygon"]:
    import shapely

    solids = []
    for start in range(0, len(walls), _AT_A_TIME):
        progress(0.5 + 0.4 * start / len(walls))
        lines = [shapely.LineString((wall.a, wall.b)) for wall in walls[start : start + _AT_A_TIME]]
        solids.append(shapely.union_all(shapely.buffer(lines, _HALF_GAP, cap_style="square")))
    page = shapely.box(0, 0, size[0], size[1])
    floors = shapely.get_parts(page.difference(shapely.union_all(solids)))
    grown = (
        floor.buffer(_HALF_GAP, join_style="mitre").intersection(page).simplify(0.02) for floor in floors
    )
    rooms = [room for room in grown if isinstance(room, shapely.Polygon) and room.area >= _SMALLEST_ROOM]
    largest = sorted(rooms, key=lambda room: -room.area)[:MOST_ZONES]
    return sorted(largest, key=lambda room: (round(room.bounds[1]), room.bounds[0]))


def _kind(doors_open: Sequence[bool]) -> LinkKind:
    if not doors_open:
        return "wall"
    return "door" if any(doors_open) else "closed door"


def propose(walls: Sequence[Wall], size: Point, progress: Progress) -> tuple[list[Zone], list[Link]]:
    import shapely  # It is slow to load, and most imports are not maps.

    rooms = _rooms(walls, size, progress) if walls else []
    edge = shapely.box(0, 0, size[0], size[1]).exterior
    walled = shapely.STRtree([shapely.LineString((wall.a, wall.b)) for wall in walls])
    zones, counts = [], {True: 0, False: 0}
    for index, room in enumerate(rooms):
        rim = room.intersection(edge)
        shut = shapely.union_all(walled.geometries.take(walled.query(rim, "dwithin", _HALF_GAP)))
        indoors = rim.difference(shut.buffer(2 * _HALF_GAP)).length < _MOSTLY_WALLED * room.length
        counts[indoors] += 1
        name = f"{'Room' if indoors else 'Outside'} {counts[indoors]}"
        outline = tuple((x, y) for x, y in room.exterior.coords[:-1])
        zones.append(Zone(id=str(index), name=name, outline=outline, indoors=indoors))
    if not counts[True] and counts[False] < 2:
        return [], []
    doors = shapely.STRtree(
        [shapely.Point(geometry.between(wall.a, wall.b, 0.5)) for wall in walls if wall.door]
    )
    opened = [wall.open for wall in walls if wall.door]
    reaches = [room.buffer(2 * _HALF_GAP, join_style="mitre") for room in rooms]
    links = []
    for a, b in zip(*shapely.STRtree(reaches).query(reaches, "intersects"), strict=True):
        # Two rooms that only meet at a corner share a square of four half-gaps a side.
        if a < b and (border := reaches[a].intersection(reaches[b])).area > 1.5 * (4 * _HALF_GAP) ** 2:
            kind = _kind([opened[door] for door in doors.query(border, "intersects")])
            links.append(Link(a=str(a), b=str(b), kind=kind))
    return zones, links
