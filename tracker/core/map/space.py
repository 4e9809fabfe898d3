"""Places, distance, routes and sight. This file has the zone form; with no zones it is the no-map form."""

import math
from collections import deque
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from tracker.core.map import geometry
from tracker.core.state.board import Board, Link
from tracker.core.state.model import Id, Point


def column_name(index: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Space:
    def __init__(self, board: Board) -> None:
        self.board = board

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

    def describe(self, point: Point) -> str:
        place = self.place_at(point)
        return self.name(place) if place else "the open"

    def snap(self, point: Point) -> Point:
        """Where a token dropped here comes to rest."""
        return round(point[0], 2), round(point[1], 2)

    def indoors(self, point: Point) -> bool:
        place = self.place_at(point)
        return place is not None and self.board.zones[place].indoors

    def link(self, a: Id, b: Id) -> Link | None:
        return self._links.get(a, {}).get(b)

    def neighbours(self, place: Id) -> list[Id]:
        """Those that people and fire can pass into."""
        return [other for other, link in self._links.get(place, {}).items() if link.passable]

    def distance(self, a: Point, b: Point) -> float:
        return round(math.dist(a, b), 1)

    def steps_from(self, start: Id) -> dict[Id, int]:
        """Every place that can be reached, with how many places away it is."""
        steps, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            for other in self.neighbours(here):
                if other not in steps:
                    steps[other] = steps[here] + 1
                    queue.append(other)
        return steps

    def sight(self, a: Point, b: Point) -> bool:
        for wall in self.board.walls:
            if not wall.open and geometry.crossing(a, b, wall.a, wall.b) is not None:
                return False
        if all(link.passable for link in self.board.links):
            return True
        places = [place for point in (a, *self._straight(a, b)) if (place := self.place_at(point))]
        return not any(self._walled_off(here, there) for here, there in pairwise(places))

    def route(self, a: Point, b: Point) -> list[Point] | None:
        """A point in each place on the way, ending at `b`; None if walls leave no way."""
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
        left, top, right, bottom = geometry.bounds((a, b))
        shares = {0.0, 1.0}
        for key, box in self._boxes.items():
            if box[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top:
                met = (geometry.crossing(a, b, c, d) for c, d in geometry.edges(self.outline(key)))
                shares.update(round(share, 6) for share in met if share is not None)
        middles = [geometry.between(a, b, (near + far) / 2) for near, far in pairwise(sorted(shares))]
        return [*middles[1:-1], b]

    @cached_property
    def _boxes(self) -> dict[Id, tuple[float, float, float, float]]:
        return {zone.id: geometry.bounds(zone.outline) for zone in self.board.zones.values()}

    @cached_property
    def _links(self) -> dict[Id, dict[Id, Link]]:
        links: dict[Id, dict[Id, Link]] = {}
        for link in self.board.links:
            links.setdefault(link.a, {})[link.b] = link
            links.setdefault(link.b, {})[link.a] = link
        return links
