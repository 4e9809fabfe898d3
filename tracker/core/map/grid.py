"""The grid form of space: a place is a square, named like B2, and cover fills squares."""

import heapq
import math
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

from tracker.core.map import geometry
from tracker.core.map.space import Space, column_name
from tracker.core.map.zones import ZoneSpace
from tracker.core.state.board import Board, Cover, Grid
from tracker.core.state.model import Id, Point

Square = tuple[int, int]
StepCost = Callable[[Id, Id], float | None]
"""What a step from one square to the next costs; None where it cannot be taken."""
Strides = Callable[[Id], Iterable[tuple[float, tuple[Id, ...]]]]
"""Each way on from a square: its cost, and the squares that it passes, which a leap has several of."""


@lru_cache(maxsize=4096)
def square_of(name: str) -> Square | None:
    """Column and row from zero. Takes C4 and 4C."""
    found = re.fullmatch(r"([A-Z]{1,2})(\d{1,3})|(\d{1,3})([A-Z]{1,2})", name.strip().upper(), re.ASCII)
    if found is None:
        return None
    column = 0
    for letter in found[1] or found[4]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2] or found[3]) - 1


@lru_cache(maxsize=4096)
def square_name(square: Square) -> Id:
    return f"{column_name(square[0])}{square[1] + 1}"


class GridSpace(Space):
    def __init__(self, board: Board, grid: Grid) -> None:
        super().__init__(board)
        self.grid = grid
        self._steps: dict[Id, list[Id]] = {}
        self._views: dict[tuple[Point, float], list[Id]] = {}

    def places(self) -> Iterable[Id]:
        return [square_name((x, y)) for y in range(self.grid.rows) for x in range(self.grid.columns)]

    def has(self, place: Id) -> bool:
        square = square_of(place)
        return square is not None and self._on_grid(square) and square_name(square) == place

    def name(self, place: Id) -> str:
        return place

    def outline(self, place: Id) -> tuple[Point, ...]:
        (x, y), size = square_of(place) or (0, 0), self.grid.size
        return geometry.rectangle(x * size, y * size, size, size)

    def centre(self, place: Id) -> Point:
        x, y = square_of(place) or (0, 0)
        return (x + 0.5) * self.grid.size, (y + 0.5) * self.grid.size

    def square_at(self, point: Point) -> Square:
        return int(point[0] // self.grid.size), int(point[1] // self.grid.size)

    def place_at(self, point: Point | None) -> Id | None:
        if point is None or not self._on_grid(self.square_at(point)):
            return None
        return square_name(self.square_at(point))

    def snap(self, point: Point) -> Point:
        (x, y), grid = self.square_at(point), self.grid
        x, y = min(max(x, 0), grid.columns - 1), min(max(y, 0), grid.rows - 1)
        return (x + 0.5) * grid.size, (y + 0.5) * grid.size

    def indoors(self, point: Point) -> bool:
        return self.grid.indoors

    def obstacle(self, place: Id) -> Cover | None:
        return self._obstacles.get(place)

    def around(self, place: Id) -> list[Id]:
        """The squares one step away, whatever stands on them."""
        x, y = square_of(place) or (0, 0)
        squares = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
        if self.grid.diagonals:
            squares += [(x + 1, y - 1), (x + 1, y + 1), (x - 1, y + 1), (x - 1, y - 1)]
        return [square_name(square) for square in squares if self._on_grid(square)]

    def flanks(self, here: Id, there: Id) -> tuple[Id, ...]:
        """The two squares that a diagonal step passes between; none for a straight one."""
        (ax, ay), (bx, by) = square_of(here) or (0, 0), square_of(there) or (0, 0)
        return (square_name((ax, by)), square_name((bx, ay))) if ax != bx and ay != by else ()

    def steps(self, place: Id) -> list[Id]:
        """Those around, but not through a drawn wall or between two obstacles that meet at a corner."""
        if place not in self._steps:
            self._steps[place] = [other for other in self.around(place) if not self._barred(place, other)]
        return self._steps[place]

    def neighbours(self, place: Id) -> list[Id]:
        return [other for other in self.steps(place) if not self._blocks(other)]

    def distance(self, a: Point, b: Point) -> float:
        (ax, ay), (bx, by) = self.square_at(a), self.square_at(b)
        across, down = abs(ax - bx), abs(ay - by)
        return (max(across, down) if self.grid.diagonals else across + down) * self.grid.size

    def crossed(self, a: Point, b: Point) -> Iterator[tuple[Id, ...]]:
        """What a centre-to-centre line passes between its ends: a square, or the two beside a corner."""
        return (tuple(map(square_name, squares)) for squares in self._crossed(a, b))

    def _crossed(self, a: Point, b: Point) -> Iterator[tuple[Square, ...]]:
        (x, y), end = self.square_at(self.snap(a)), self.square_at(self.snap(b))
        across, down = abs(end[0] - x), abs(end[1] - y)
        dx, dy = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
        gone_x = gone_y = 0
        while (x, y) != end:
            lean = (1 + 2 * gone_x) * down - (1 + 2 * gone_y) * across
            if lean == 0:
                yield (x + dx, y), (x, y + dy)
            if lean <= 0:
                x, gone_x = x + dx, gone_x + 1
            if lean >= 0:
                y, gone_y = y + dy, gone_y + 1
            if (x, y) != end:
                yield ((x, y),)

    def sight(self, a: Point, b: Point) -> bool:
        """From or to the top of a head-high obstacle, only what reaches the ceiling is in the way."""
        if self.square_at(a) in self._stacks or self.square_at(b) in self._stacks:
            return self._clear_of(self._tall - self._stacks, a, b)
        return self.sight_from_floor(a, b)

    def sight_from_floor(self, a: Point, b: Point) -> bool:
        """For a game in which nobody climbs: every tall obstacle between the two squares is in the way."""
        return self._clear_of(self._tall, a, b)

    def _clear_of(self, blocking: set[Square], a: Point, b: Point) -> bool:
        if blocking and any(map(blocking.issuperset, self._crossed(a, b))):
            return False
        return not (self.board.walls and self.walled(self.snap(a), self.snap(b)))

    def seen_from(self, point: Point, reach: float = math.inf) -> list[Id]:
        """Every square in sight of this one, but for those that an obstacle fills."""
        if (point, reach) not in self._views:
            near = (place for place in self.places() if self.distance(point, self.centre(place)) <= reach)
            clear = (place for place in near if not self._blocks(place))
            self._views[point, reach] = [place for place in clear if self.sight(point, self.centre(place))]
        return self._views[point, reach]

    def route(self, a: Point, b: Point, cost: StepCost | None = None) -> list[Point] | None:
        """The cheapest way, and of those the straightest. Unless `cost` says otherwise, obstacles bar it."""

        def strides(here: Id) -> Iterator[tuple[float, tuple[Id, ...]]]:
            for there in self.steps(here):
                if cost is None and not self.obstacle(there):
                    yield 1, (there,)
                elif cost and (step := cost(here, there)) is not None:
                    yield step, (there,)

        return self.route_by(a, b, strides)

    def route_by(self, a: Point, b: Point, strides: Strides) -> list[Point] | None:
        end = square_name(self.square_at(self.snap(b)))
        ways = (way for place, way in self._ways(a, strides, towards=b) if place == end)
        way = next(ways, None)
        return None if way is None else [self.centre(place) for place in way or (end,)]

    def within(self, start: Point, strides: Strides, budget: float) -> list[Id]:
        """The other squares that can be reached for no more than the budget."""
        return [place for place, way in self._ways(start, strides, budget) if way]

    def _ways(
        self, start: Point, strides: Strides, budget: float = math.inf, towards: Point | None = None
    ) -> Iterator[tuple[Id, tuple[Id, ...]]]:
        """Each square that can be reached, the cheapest first, with the squares on the way to it."""
        queue: list[tuple[float, float, Id, tuple[Id, ...]]]
        queue, done = [(0, 0, square_name(self.square_at(self.snap(start))), ())], set()
        while queue:
            spent, strayed, here, way = heapq.heappop(queue)
            if here in done:
                continue
            done.add(here)
            yield here, way
            for cost, squares in strides(here) if spent < budget else ():
                there = squares[-1]
                if there not in done and spent + cost <= budget:
                    off_line = geometry.distance_to_line(self.centre(there), start, towards) if towards else 0
                    heapq.heappush(queue, (spent + cost, strayed + off_line, there, way + squares))

    def _barred(self, here: Id, there: Id) -> bool:
        flanks = self.flanks(here, there)
        if flanks and flanks[0] in self._obstacles and flanks[1] in self._obstacles:
            return True
        return bool(self.board.walls) and self.walled(self.centre(here), self.centre(there))

    def _on_grid(self, square: Square) -> bool:
        return 0 <= square[0] < self.grid.columns and 0 <= square[1] < self.grid.rows

    def _blocks(self, place: Id) -> bool:
        obstacle = self.obstacle(place)
        return obstacle is not None and obstacle.height != "low"

    @cached_property
    def _tall(self) -> set[Square]:
        """The squares that block sight."""
        return {self.square_at(self.centre(place)) for place in self._obstacles if self._blocks(place)}

    @cached_property
    def _stacks(self) -> set[Square]:
        """The squares that block sight, but can be stood on."""
        medium = (place for place, cover in self._obstacles.items() if cover.height == "medium")
        return {self.square_at(self.centre(place)) for place in medium}

    @cached_property
    def _obstacles(self) -> dict[Id, Cover]:
        return {place: cover for cover in self.board.covers.values() if (place := self.place_at(cover.at))}


_recent: deque[Space] = deque(maxlen=4)


def space_of(board: Board) -> Space:
    """Cached by the board's identity, so what a space has worked out lasts until the board changes."""
    for space in tuple(_recent):
        if space.board is board:
            return space
    _recent.append(GridSpace(board, board.grid) if board.grid else ZoneSpace(board))
    return _recent[-1]
