"""The grid form of space: a place is a square, named like B2, and cover fills squares.

A square off the ground has its floor's id after a slash, as in B2/f7.
"""

import heapq
import math
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

from tracker.core.map import geometry
from tracker.core.map.geometry import height, lifted
from tracker.core.map.rays import Segment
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
    name = name.partition("/")[0]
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
        self._floors = {floor.id: floor for floor in board.floors}
        self._suffixes = {0.0: ""} | {floor.height: f"/{floor.id}" for floor in board.floors}

    def places(self) -> Iterable[Id]:
        ground = [square_name((x, y)) for y in range(self.grid.rows) for x in range(self.grid.columns)]
        return ground + [place for key in self._floors for s in ground if self.has(place := f"{s}/{key}")]

    def has(self, place: Id) -> bool:
        square = square_of(place)
        return square is not None and self._place(square, self._height(place)) == place

    def name(self, place: Id) -> str:
        square, _, floor = place.partition("/")
        return f"{square} ({self._floors[floor].name})" if floor in self._floors else square

    def decks(self, at_height: float) -> list[tuple[Point, ...]]:
        floor, grid = self.board.floor_at(at_height), self.grid
        whole = geometry.rectangle(0, 0, grid.columns * grid.size, grid.rows * grid.size, at_height)
        return list(floor.areas or [whole]) if floor else []

    def outline(self, place: Id) -> tuple[Point, ...]:
        (x, y), size = square_of(place) or (0, 0), self.grid.size
        return geometry.rectangle(x * size, y * size, size, size, self._height(place))

    def centre(self, place: Id) -> Point:
        x, y = square_of(place) or (0, 0)
        return lifted(((x + 0.5) * self.grid.size, (y + 0.5) * self.grid.size), self._height(place))

    def square_at(self, point: Point) -> Square:
        return int(point[0] // self.grid.size), int(point[1] // self.grid.size)

    def place_at(self, point: Point | None) -> Id | None:
        return None if point is None else self._place(self.square_at(point), height(point))

    def shifted(self, place: Id, across: int, down: int) -> Id | None:
        """The square that far from this one, if its floor has one there."""
        x, y = square_of(place) or (0, 0)
        return self._place((x + across, y + down), self._height(place))

    def _height(self, place: Id) -> float:
        floor = self._floors.get(place.partition("/")[2])
        return floor.height if floor else 0

    def _place(self, square: Square, at_height: float) -> Id | None:
        if not self._on_grid(square) or at_height not in self._suffixes:
            return None
        suffix, size = self._suffixes[at_height], self.grid.size
        if suffix and (areas := self._floors[suffix[1:]].areas):
            middle = ((square[0] + 0.5) * size, (square[1] + 0.5) * size, at_height)
            if not any(geometry.contains(area, middle) for area in areas):
                return None
        return square_name(square) + suffix

    def snap(self, point: Point) -> Point:
        (x, y), grid = self.square_at(point), self.grid
        x, y = min(max(x, 0), grid.columns - 1), min(max(y, 0), grid.rows - 1)
        return (x + 0.5) * grid.size, (y + 0.5) * grid.size, *point[2:]

    def indoors(self, point: Point) -> bool:
        return self.grid.indoors

    def obstacle(self, place: Id) -> Cover | None:
        return self._obstacles.get(place)

    def around(self, place: Id) -> list[Id]:
        """The squares one step away, whatever stands on them."""
        ways = [(0, -1), (1, 0), (0, 1), (-1, 0)]
        if self.grid.diagonals:
            ways += [(1, -1), (1, 1), (-1, 1), (-1, -1)]
        return [other for way in ways if (other := self.shifted(place, *way))]

    def flanks(self, here: Id, there: Id) -> tuple[Id, ...]:
        """The two squares that a diagonal step passes between; none for a straight one."""
        (ax, ay), (bx, by) = square_of(here) or (0, 0), square_of(there) or (0, 0)
        if ax == bx or ay == by:
            return ()
        suffix = self._suffixes[self._height(here)]
        return square_name((ax, by)) + suffix, square_name((bx, ay)) + suffix

    def steps(self, place: Id) -> list[Id]:
        """Those around and up any stairs; not through a wall, or between obstacles whose corners meet."""
        if place not in self._steps:
            level = [other for other in self.around(place) if not self._barred(place, other)]
            self._steps[place] = level + self._climbs.get(place, [])
        return self._steps[place]

    def neighbours(self, place: Id) -> list[Id]:
        return [other for other in self.steps(place) if not self._blocks(other)]

    def distance(self, a: Point, b: Point) -> float:
        (ax, ay), (bx, by) = self.square_at(a), self.square_at(b)
        squares = abs(ax - bx), abs(ay - by), math.ceil(abs(height(a) - height(b)) / self.grid.size)
        return (max(squares) if self.grid.diagonals else sum(squares)) * self.grid.size

    def crossed(self, a: Point, b: Point) -> Iterator[tuple[Id, ...]]:
        """What a centre-to-centre line passes between its ends: a square, or the two beside a corner."""
        suffix = self._suffixes.get(max(height(a), height(b)), "")
        return (tuple(square_name(square) + suffix for square in squares) for squares in self._crossed(a, b))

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

    def _level_sight(self, a: Point, b: Point) -> bool:
        return self._clear_of(self._in_the_way(a, b), a, b)

    def _in_the_way(self, a: Point, b: Point) -> set[Square]:
        """From or to the top of a head-high obstacle, only what reaches the ceiling is in the way."""
        tall, stacks = self._tall[height(a)], self._stacks[height(a)]
        return tall - stacks if self.square_at(a) in stacks or self.square_at(b) in stacks else tall

    def _screens(self, origin: Point) -> tuple[str, Callable[[], list[Segment]]]:
        size, blocking = self.grid.size, self._in_the_way(origin, origin)
        squares = (geometry.rectangle(x * size, y * size, size, size) for x, y in blocking)
        key = "view" if blocking is self._tall[height(origin)] else "view from a stack"
        return key, lambda: [edge for square in squares for edge in geometry.edges(square)]

    def sight_from_floor(self, a: Point, b: Point) -> bool:
        """For a game in which nobody climbs: every tall obstacle between the two squares is in the way."""
        return self._clear_of(self._tall[height(a)], a, b)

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
        end = self.place_at(self.snap(b)) or ""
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
        first = self.place_at(self.snap(start))
        queue, done = [(0, 0, first, ())] if first else [], set()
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
        if not self.board.walls:
            return False
        a, b = self.centre(here), self.centre(there)
        return self.walled(a, b) or self.glazed(a, b)

    def _on_grid(self, square: Square) -> bool:
        return 0 <= square[0] < self.grid.columns and 0 <= square[1] < self.grid.rows

    def _blocks(self, place: Id) -> bool:
        obstacle = self.obstacle(place)
        return obstacle is not None and obstacle.height != "low"

    @cached_property
    def _tall(self) -> dict[float, set[Square]]:
        """The squares that block sight, by their floor's height."""
        return self._by_floor(filter(self._blocks, self._obstacles))

    @cached_property
    def _stacks(self) -> dict[float, set[Square]]:
        """The squares that block sight, but can be stood on."""
        return self._by_floor(place for place, cover in self._obstacles.items() if cover.height == "medium")

    def _by_floor(self, places: Iterable[Id]) -> dict[float, set[Square]]:
        squares: dict[float, set[Square]] = defaultdict(set)
        for centre in map(self.centre, places):
            squares[height(centre)].add(self.square_at(centre))
        return squares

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
