"""What rules ask of any map: places, distance, routes and sight. A place is a zone or a square."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from functools import cached_property

from tracker.core.map import geometry
from tracker.core.state.board import Board, Link
from tracker.core.state.model import Id, Point


def column_name(index: int) -> str:
    """A to Z, then AA, as in a spreadsheet."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class Space(ABC):
    def __init__(self, board: Board) -> None:
        self.board = board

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
    def sight(self, a: Point, b: Point) -> bool: ...

    @abstractmethod
    def route(self, a: Point, b: Point) -> list[Point] | None:
        """A point in each place on the way, ending at `b`; None if walls leave no way."""

    def line_of_fire(self, a: Point, b: Point) -> bool:
        """Stricter than `sight`, for games that measure: the wall beside an open door is in the way."""
        return self.sight(a, b)

    def describe(self, point: Point) -> str:
        place = self.place_at(point)
        return self.name(place) if place else "the open"

    def link(self, a: Id, b: Id) -> Link | None:
        return self._links.get(a, {}).get(b)

    def walled(self, a: Point, b: Point) -> bool:
        """Whether a drawn wall or a shut door lies between the points."""
        return any(not w.open and geometry.crossing(a, b, w.a, w.b) is not None for w in self.board.walls)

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

    @cached_property
    def _links(self) -> dict[Id, dict[Id, Link]]:
        links: dict[Id, dict[Id, Link]] = {}
        for link in self.board.links:
            links.setdefault(link.a, {})[link.b] = link
            links.setdefault(link.b, {})[link.a] = link
        return links
