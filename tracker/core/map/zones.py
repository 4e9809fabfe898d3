"""The zone form of space: a place is a drawn zone. A board with no map is one with no zones."""

import heapq
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from tracker.core.map import geometry
from tracker.core.map.geometry import height
from tracker.core.map.rays import Segment
from tracker.core.map.space import Space
from tracker.core.state.board import Board, Link, Wall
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
    longest = max(stretches, key=lambda ends: geometry.distance(*ends), default=None)
    return longest if longest and geometry.distance(*longest) > _GAP else None


def doorway(edge: tuple[Point, Point]) -> tuple[Point, Point]:
    """The jambs of the door in the wall between two zones."""
    return geometry.between(*edge, 0.38), geometry.between(*edge, 0.62)


def stands_alone(board: Board, link: Link) -> bool:
    """Whether the link is its own wall or door. On a map with drawn walls, most links only follow those."""
    return link.kind in ("wall", "door", "closed door") and (link.by_hand or not board.walls)


def walls_of(board: Board, link: Link) -> list[Wall]:
    """The wall or door that a link stands for, along the edge that its zones share."""
    edge = shared_edge(board, link) if stands_alone(board, link) else None
    if edge is None:
        return []
    if link.kind == "wall":
        return [Wall(a=edge[0], b=edge[1])]
    near, far = doorway(edge)
    return [
        Wall(a=edge[0], b=near),
        Wall(a=near, b=far, door=True, open=link.passable),
        Wall(a=far, b=edge[1]),
    ]


class ZoneSpace(Space):
    def places(self) -> Iterable[Id]:
        return self.board.zones

    def has(self, place: Id) -> bool:
        return place in self.board.zones

    def name(self, place: Id) -> str:
        """With its floor, if another floor has a zone of the same name."""
        zone = self.board.zones[place]
        floor = self.board.floor_at(up) if (up := height(zone.outline[0])) else None
        if floor and any(z.name == zone.name and z is not zone for z in self.board.zones.values()):
            return f"{zone.name} ({floor.name})"
        return zone.name

    def decks(self, at_height: float) -> list[tuple[Point, ...]]:
        return [zone.outline for zone in self.board.zones.values() if height(zone.outline[0]) == at_height]

    def outline(self, place: Id) -> tuple[Point, ...]:
        return self.board.zones[place].outline

    def centre(self, place: Id) -> Point:
        return geometry.middle(self.outline(place))

    def place_at(self, point: Point | None) -> Id | None:
        """Where zones overlap, the smallest: a booth inside a hall."""
        if point is None:
            return None
        if point not in self._places:
            self._places[point] = self._find(point)
        return self._places[point]

    @cached_property
    def _places(self) -> dict[Point, Id | None]:
        """Rules ask again and again where the same few tokens stand."""
        return {}

    def _find(self, point: Point) -> Id | None:
        x, y = point[:2]
        near = (key for key, box in self._boxes.items() if box[0] <= x <= box[2] and box[1] <= y <= box[3])
        inside = (key for key in near if geometry.contains(self.outline(key), point))
        return min(inside, key=lambda key: geometry.area(self.outline(key)), default=None)

    def snap(self, point: Point) -> Point:
        return geometry.rounded(point, 2)

    def indoors(self, point: Point) -> bool:
        place = self.place_at(point)
        return place is not None and self.board.zones[place].indoors

    def neighbours(self, place: Id) -> list[Id]:
        linked = [other for other, link in self._links.get(place, {}).items() if link.passable]
        return list(dict.fromkeys([*linked, *self._climbs[place]])) if place in self._climbs else linked

    def is_cut_off(self, place: Id) -> bool:
        """Whether it meets no other zone, not even at a wall."""
        return len(self.board.zones) > 1 and place not in self._links and place not in self._climbs

    def distance(self, a: Point, b: Point) -> float:
        return round(geometry.distance(a, b), 1)

    def _level_sight(self, a: Point, b: Point) -> bool:
        if self.walled(a, b):
            return False
        if all(link.passable for link in self.board.links):
            return True
        places = [place for point in (a, *self._straight(a, b)) if (place := self.place_at(point))]
        return not any(self._walled_off(here, there) for here, there in pairwise(places))

    def line_of_fire(self, a: Point, b: Point) -> bool:
        return self._in_line(a, b, self._level_line_of_fire)

    def _screens(self, origin: Point) -> tuple[str, Callable[[], list[Segment]]]:
        shut = (wall for wall in self.link_walls if not wall.open and height(wall.a) == height(origin))
        return "view", lambda: [(wall.a, wall.b) for wall in shut]

    @cached_property
    def link_walls(self) -> list[Wall]:
        return [wall for link in self.board.links for wall in walls_of(self.board, link)]

    def _level_line_of_fire(self, a: Point, b: Point) -> bool:
        for wall in self.link_walls:
            shut = not wall.open and height(wall.a) == height(a)
            met = geometry.crossing(a, b, wall.a, wall.b) if shut else None
            if met is not None and 0 < met < 1:
                return False
        return self._level_sight(a, b)

    def route(self, a: Point, b: Point) -> list[Point] | None:
        direct = self._level_route(a, b) if height(a) == height(b) else None
        return direct or self._route_by_stairs(a, b)

    def _route_by_stairs(self, a: Point, b: Point) -> list[Point] | None:
        queue: list[tuple[float, list[Point]]] = [(0, [a])]
        climbed = set()
        while queue:
            far, way = heapq.heappop(queue)
            if way[-1] == b:
                return way[1:]
            if way[-1] in climbed:
                continue
            climbed.add(way[-1])
            for near, *beyond in (*self.stairs_from(height(way[-1])), (b,)):
                if height(near) == height(way[-1]) and (leg := self._level_route(way[-1], near)):
                    onward = [*leg, *beyond]
                    length = sum(geometry.distance(*step) for step in pairwise([way[-1], *onward]))
                    heapq.heappush(queue, (far + length, way + onward))
        return None

    def _level_route(self, a: Point, b: Point) -> list[Point] | None:
        start, end = self.place_at(a), self.place_at(b)
        stairs = start and end and (link := self.link(start, end)) and link.kind in ("stairs", "ladder")
        if stairs or (start == end and start is not None):
            return [b]
        if self.open_between(a, b):
            return self._straight(a, b)
        steps = self.steps_from(end, lambda place: height(self.outline(place)[0]) == height(a)) if end else {}
        if start is None or start not in steps:
            return None
        route = []
        while steps[start] > 1:
            start = min(filter(steps.__contains__, self.neighbours(start)), key=steps.__getitem__)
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
            if geometry.overlap(box, line) and height(self.outline(key)[0]) == height(a):
                met = (geometry.crossing(a, b, c, d) for c, d in geometry.edges(self.outline(key)))
                shares.update(round(share, 6) for share in met if share is not None)
        middles = [geometry.between(a, b, (near + far) / 2) for near, far in pairwise(sorted(shares))]
        return [*middles[1:-1], b]

    @cached_property
    def _boxes(self) -> dict[Id, geometry.Box]:
        return {zone.id: geometry.bounds(zone.outline) for zone in self.board.zones.values()}
