"""The zone form of space: a place is a drawn zone. A board with no map is one with no zones."""

import math
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from tracker.core.map import geometry
from tracker.core.map.space import Space
from tracker.core.state.board import Board, Link
from tracker.core.state.model import Id, Point

_GAP = 0.3


def shared_edge(board: Board, link: Link) -> tuple[Point, Point] | None:
    """The longest stretch along which the two zones run together."""
    stretches = []
    for a, b in geometry.edges(board.zones[link.a].outline):
        for c, d in geometry.edges(board.zones[link.b].outline):
            ends = [p for p in (a, b) if geometry.distance_to_line(p, c, d) <= _GAP]
            ends += [p for p in (c, d) if geometry.distance_to_line(p, a, b) <= _GAP]
            stretches += [(min(ends), max(ends))] if ends else []
    longest = max(stretches, key=lambda ends: math.dist(*ends), default=None)
    return longest if longest and math.dist(*longest) > _GAP else None


def doorway(edge: tuple[Point, Point]) -> tuple[Point, Point]:
    """The jambs of the door in the wall between two zones."""
    return geometry.between(*edge, 0.38), geometry.between(*edge, 0.62)


class ZoneSpace(Space):
    def places(self) -> Iterable[Id]:
        return self.board.zones

    def has(self, place: Id) -> bool:
        return place in self.board.zones

    def name(self, place: Id) -> str:
        return self.board.zones[place].name

    def outline(self, place: Id) -> tuple[Point, ...]:
        return self.board.zones[place].outline

    def centre(self, place: Id) -> Point:
        return geometry.middle(self.outline(place))

    def place_at(self, point: Point | None) -> Id | None:
        """Where zones overlap, the smallest: a booth inside a hall."""
        if point is None:
            return None
        x, y = point
        near = (key for key, box in self._boxes.items() if box[0] <= x <= box[2] and box[1] <= y <= box[3])
        inside = (key for key in near if geometry.contains(self.outline(key), point))
        return min(inside, key=lambda key: geometry.area(self.outline(key)), default=None)

    def snap(self, point: Point) -> Point:
        return round(point[0], 2), round(point[1], 2)

    def indoors(self, point: Point) -> bool:
        place = self.place_at(point)
        return place is not None and self.board.zones[place].indoors

    def neighbours(self, place: Id) -> list[Id]:
        return [other for other, link in self._links.get(place, {}).items() if link.passable]

    def distance(self, a: Point, b: Point) -> float:
        return round(math.dist(a, b), 1)

    def sight(self, a: Point, b: Point) -> bool:
        if self.walled(a, b):
            return False
        if all(link.passable for link in self.board.links):
            return True
        places = [place for point in (a, *self._straight(a, b)) if (place := self.place_at(point))]
        return not any(self._walled_off(here, there) for here, there in pairwise(places))

    def line_of_fire(self, a: Point, b: Point) -> bool:
        # A map with walls of its own has its doors among them.
        doors = (k for k in self.board.links if k.kind == "door" and (k.by_hand or not self.board.walls))
        for edge in filter(None, (shared_edge(self.board, door) for door in doors)):
            met = geometry.crossing(a, b, *edge)
            if met is not None and 0 < met < 1 and geometry.crossing(a, b, *doorway(edge)) is None:
                return False
        return self.sight(a, b)

    def route(self, a: Point, b: Point) -> list[Point] | None:
        start, end = self.place_at(a), self.place_at(b)
        stairs = start and end and (link := self.link(start, end)) and link.kind == "stairs"
        if stairs or (start == end and start is not None):
            return [b]
        if self.sight(a, b):
            return self._straight(a, b)
        steps = self.steps_from(end) if end else {}
        if start is None or start not in steps:
            return None
        route = []
        while steps[start] > 1:
            start = min(self.neighbours(start), key=steps.__getitem__)
            route.append(self.centre(start))
        return [*route, b]

    def _walled_off(self, here: Id, there: Id) -> bool:
        if here == there:
            return False
        if link := self.link(here, there):
            return not link.passable
        # Across a corner or a gap: open unless every way round it is walled.
        corners = self._links.get(here, {}).keys() & self._links.get(there, {}).keys()
        return bool(corners) and not set(self.neighbours(here)) & set(self.neighbours(there))

    def _straight(self, a: Point, b: Point) -> list[Point]:
        line = geometry.bounds((a, b))
        shares = {0.0, 1.0}
        for key, box in self._boxes.items():
            if geometry.overlap(box, line):
                met = (geometry.crossing(a, b, c, d) for c, d in geometry.edges(self.outline(key)))
                shares.update(round(share, 6) for share in met if share is not None)
        middles = [geometry.between(a, b, (near + far) / 2) for near, far in pairwise(sorted(shares))]
        return [*middles[1:-1], b]

    @cached_property
    def _boxes(self) -> dict[Id, geometry.Box]:
        return {zone.id: geometry.bounds(zone.outline) for zone in self.board.zones.values()}
