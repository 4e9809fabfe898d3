"""What rules ask of any map: places, distance, routes and sight. A place is a zone or a square."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from functools import cached_property

from tracker.core.map import geometry
from tracker.core.map.geometry import height, lifted
from tracker.core.map.rays import Segment, Segments
from tracker.core.state.board import Board, Link, Stair, Wall
from tracker.core.state.model import Id, Point


def column_name(index: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _opaque(wall: Wall) -> bool:
    return not (wall.open or wall.window)


class Space(ABC):
    def __init__(self, board: Board) -> None:
        self.board = board
        self._segments: dict[tuple[str, float], Segments | None] = {}

    @abstractmethod
    def places(self) -> Iterable[Id]: ...

    @abstractmethod
    def has(self, place: Id) -> bool: ...

    @abstractmethod
    def name(self, place: Id) -> str: ...

    @abstractmethod
    def outline(self, place: Id) -> tuple[Point, ...]: ...

    @abstractmethod
    def centre(self, place: Id) -> Point: ...

    @abstractmethod
    def place_at(self, point: Point | None) -> Id | None: ...

    @abstractmethod
    def snap(self, point: Point) -> Point:
        """Where a token dropped here comes to rest."""

    @abstractmethod
    def indoors(self, point: Point) -> bool: ...

    @abstractmethod
    def neighbours(self, place: Id) -> list[Id]:
        """The places that people and fire can pass into."""

    @abstractmethod
    def distance(self, a: Point, b: Point) -> float: ...

    @abstractmethod
    def decks(self, at_height: float) -> list[tuple[Point, ...]]:
        """The outlines of what there is to stand on, on that floor."""

    @abstractmethod
    def _level_sight(self, a: Point, b: Point) -> bool:
        """Between two spots on one floor."""

    @abstractmethod
    def _screens(self, origin: Point) -> tuple[str, Callable[[], list[Segment]]]:
        """What blocks the view from here besides drawn walls, and a key to keep it under."""

    @abstractmethod
    def route(self, a: Point, b: Point) -> list[Point] | None:
        """A point in each place on the way, ending at `b`; None if walls leave no way."""

    def sight(self, a: Point, b: Point) -> bool:
        return self._in_line(a, b, self._level_sight)

    def line_of_fire(self, a: Point, b: Point) -> bool:
        """Stricter than `sight`, for games that measure: the wall beside an open door is in the way."""
        return self.sight(a, b)

    def open_between(self, a: Point, b: Point) -> bool:
        """Whether people and gas can go straight from one to the other."""
        return height(a) == height(b) and self.sight(a, b) and not self.glazed(a, b)

    def view(self, origin: Point) -> list[Point]:
        """The outline of what can be seen from here, on this floor."""
        key, others = self._screens(origin)
        walls = self._kept(key, height(origin), lambda: [*self._walls(origin, _opaque), *others()])
        return (walls or Segments(())).view(origin)

    def sheltered(self, point: Point) -> bool:
        """Whether a spot above the ground is indoors. Off any deck, it is as the spot below it."""
        return self.indoors(point if self.place_at(point) else self.below(point))

    def below(self, point: Point) -> Point:
        """Where something that falls from here lands. It is the spot itself if nothing is lower."""
        lower = [lifted(point, f.height) for f in self.board.every_floor if f.height < height(point)]
        return next((spot for spot in reversed(lower) if not height(spot) or self.place_at(spot)), point)

    def share_at(self, low: float, high: float, deck: float) -> float:
        """How far along a look from the low floor to the high one it passes the height of this deck."""
        return max(0.05, (deck - low - self.board.eye_level) / (high - low))

    def describe(self, point: Point) -> str:
        if place := self.place_at(point):
            return self.name(place)
        floor = self.board.floor_at(height(point)) if height(point) else None
        return f"the open ({floor.name})" if floor else "the open"

    def link(self, a: Id, b: Id) -> Link | None:
        return self._links.get(a, {}).get(b)

    def walled(self, a: Point, b: Point) -> bool:
        """Whether a drawn wall or a shut door lies between the points."""
        walls = self._kept("opaque", height(a), lambda: self._walls(a, _opaque))
        return walls is not None and walls.cross(a, b)

    def glazed(self, a: Point, b: Point) -> bool:
        """Whether a window lies between the points."""
        windows = self._kept("windows", height(a), lambda: self._walls(a, lambda wall: wall.window))
        return windows is not None and windows.cross(a, b)

    def stairs_from(self, at_height: float) -> list[tuple[Point, Point]]:
        """The near and the far end of each stair or ladder on that floor."""
        both_ways = (ends for s in self.stairs for ends in ((s.foot, s.top), (s.top, s.foot)))
        return [ends for ends in both_ways if height(ends[0]) == at_height]

    @cached_property
    def stairs(self) -> list[Stair]:
        """Those drawn, and one in the middle of the upper zone for each link between floors."""
        stairs = list(self.board.stairs)
        for link in self.board.links if self.board.floors else ():
            foot, top = sorted(map(self.centre, (link.a, link.b)), key=height)
            under = lifted(top, height(foot))
            if link.passable and height(foot) != height(top):
                foot = under if self.place_at(under) in (link.a, link.b) else foot
                stairs.append(Stair(foot=foot, top=top, kind="ladder" if link.kind == "ladder" else "stairs"))
        return stairs

    def _walls(self, on_floor_of: Point, wanted: Callable[[Wall], bool]) -> list[Segment]:
        return [(w.a, w.b) for w in self.board.walls if wanted(w) and height(w.a) == height(on_floor_of)]

    def _kept(self, key: str, at_height: float, find: Callable[[], list[Segment]]) -> Segments | None:
        if (key, at_height) not in self._segments:
            found = find()
            self._segments[key, at_height] = Segments(found) if found else None
        return self._segments[key, at_height]

    def _in_line(self, a: Point, b: Point, clear: Callable[[Point, Point], bool]) -> bool:
        """Between floors the line runs from eye to eye, past every deck on the way and both floors' walls."""
        if height(a) == height(b):
            return clear(a, b)
        low, high = sorted((a, b), key=height)
        edge = high
        for floor in self.board.floors if height(low) >= 0 else self.board.every_floor:
            if height(low) < floor.height <= height(high):
                share = self.share_at(height(low), height(high), floor.height)
                passed = lifted(geometry.between(low, high, share), floor.height)
                if self.place_at(passed) or not floor.height:
                    return False
                edge = passed if floor.height == height(high) else edge
        if self.sheltered(high) and not self.glazed(high, edge):
            # Under one roof, the lower floor's walls go all the way up.
            return clear(high, edge) and clear(low, lifted(high, height(low)))
        under_edge = lifted(edge, height(low))
        ceiling = self.indoors(under_edge) and not self.sheltered(high)
        return not ceiling and clear(high, edge) and clear(low, under_edge)

    @cached_property
    def _climbs(self) -> dict[Id, list[Id]]:
        """The places that stairs lead to from each place."""
        climbs: dict[Id, list[Id]] = {}
        for stair in self.board.stairs:
            if (foot := self.place_at(stair.foot)) and (top := self.place_at(stair.top)):
                climbs.setdefault(foot, []).append(top)
                climbs.setdefault(top, []).append(foot)
        return climbs

    def steps_from(self, start: Id, through: Callable[[Id], bool] | None = None) -> dict[Id, int]:
        """Every place that can be reached, with how many places away it is."""
        steps, queue = {start: 0}, deque([start])
        while queue:
            here = queue.popleft()
            for other in self.neighbours(here):
                if other not in steps and (through is None or through(other)):
                    steps[other] = steps[here] + 1
                    queue.append(other)
        return steps

    @cached_property
    def _links(self) -> dict[Id, dict[Id, Link]]:
        links: dict[Id, dict[Id, Link]] = {}
        for link in self.board.links:
            links.setdefault(link.a, {})[link.b] = link
            links.setdefault(link.b, {})[link.a] = link
        return links
