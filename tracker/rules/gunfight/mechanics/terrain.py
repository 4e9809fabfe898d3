"""What the grid costs to cross, and what can be seen or thrown over.

A low obstacle is waist high, a medium one is over head height, and a high one is a wall to the ceiling.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from tracker.core.map.grid import GridSpace, square_of
from tracker.core.state.board import Height
from tracker.core.state.model import Id, Point
from tracker.rules.gunfight.model.conditions import PRONE
from tracker.rules.gunfight.model.table import SQUARE_FEET, Game

Stride = tuple[float, tuple[Id, ...]]
_FIRE_SURCHARGE = 1 / 1024


def grid_of(table: Game) -> GridSpace | None:
    return table.space if isinstance(table.space, GridSpace) else None


def height_at(space: GridSpace, place: Id | None) -> Height | None:
    obstacle = space.obstacle(place or "")
    return obstacle.height if obstacle else None


def tall(space: GridSpace, place: Id | None) -> bool:
    return height_at(space, place) in ("medium", "high")


@dataclass(frozen=True)
class Trip:
    squares: int = 0
    """Walked or crawled."""
    vaults: int = 0
    climbs: int = 0
    vaulted: int = 0
    """Squares crossed by a vault that is still under way at the end."""


@dataclass(frozen=True)
class Gait:
    """What each kind of step costs one unit."""

    prone: bool
    step: int
    vault: int
    climb: int
    widest_vault: int
    """In squares."""

    def price(self, trip: Trip) -> int:
        return trip.squares * self.step + trip.vaults * self.vault + trip.climbs * self.climb


def gait_of(table: Game, who: Id) -> Gait:
    prone = table.get(who).has(PRONE)
    return Gait(
        prone,
        table.figure("Points to crawl 5 ft") if prone else 1,
        table.figure("Points to vault"),
        table.figure("Points to climb"),
        max(1, table.figure("Widest vault, in feet") // SQUARE_FEET),
    )


@dataclass(frozen=True)
class Footing:
    """The steps that one unit can take. Friends can be passed, and enemies cannot."""

    space: GridSpace
    gait: Gait
    enemies: frozenset[Id | None]
    mid_vault: Id | None = None
    """The square that they are on, if a vault that is paid for can carry them further."""

    def strides(self, here: Id) -> Iterator[Stride]:
        on_top = height_at(self.space, here) == "medium"
        in_the_way = ("high",) if on_top else ("medium", "high")
        for there in self.space.steps(here):
            flanks = (height_at(self.space, flank) for flank in self.space.flanks(here, there))
            if there in self.enemies or any(flank in in_the_way for flank in flanks):
                continue
            height = height_at(self.space, there)
            if height is None or (height == "medium" and on_top):
                yield self.gait.step * self._squares(here, there), (there,)
            elif height == "low" and here == self.mid_vault:
                yield 0, (there,)
            elif height == "medium" and not self.gait.prone:
                yield self.gait.climb, (there,)
            elif height == "low" and not self.gait.prone:
                yield from self._vaults(here, there)

    def _squares(self, here: Id, there: Id) -> int:
        """The length of a step in squares. Stairs count as many as they rise."""
        space = self.space
        if square_of(here) != square_of(there):
            return 1
        return round(space.distance(space.centre(here), space.centre(there)) / SQUARE_FEET)

    def careful_strides(self, here: Id) -> Iterator[Stride]:
        """`strides` with a tiny surcharge for fire, which breaks ties between routes."""
        for cost, squares in self.strides(here):
            yield (
                cost + _FIRE_SURCHARGE * sum(square in self.space.board.fires for square in squares),
                squares,
            )

    def _vaults(self, here: Id, there: Id) -> Iterator[Stride]:
        """Straight on, over as many low squares as one vault covers."""
        (ax, ay), (x, y) = square_of(here) or (0, 0), square_of(there) or (0, 0)
        over: tuple[Id, ...] = (there,)
        yield self.gait.vault, over
        for further in range(1, self.gait.widest_vault):
            beyond = self.space.shifted(there, (x - ax) * further, (y - ay) * further) or ""
            free = beyond in self.space.steps(over[-1]) and beyond not in self.enemies
            if not free or height_at(self.space, beyond) != "low":
                return
            over += (beyond,)
            yield self.gait.vault, over


def footing_of(table: Game, space: GridSpace, who: Id) -> Footing:
    side = table.get(who).side
    enemies = frozenset(table.place(unit.id) for unit in table.fighting() if unit.side != side)
    gait, vaulted = gait_of(table, who), table.get(who).turn.vaulted
    return Footing(space, gait, enemies, table.place(who) if vaulted % gait.widest_vault else None)


@lru_cache(maxsize=8)
def reach(footing: Footing, here: Point, points: int) -> list[Id]:
    """The squares within that many points. Cached, because the map asks again at each key press."""
    return footing.space.within(here, footing.strides, points)


def trip_along(table: Game, who: Id, route: Sequence[Point]) -> Trip:
    """The squares, vaults and climbs of a route. Walking along the top of an obstacle is one climb."""
    space, before = table.space, table.position(who)
    if before is None:
        return Trip()
    grid, widest = grid_of(table), gait_of(table, who).widest_vault
    squares = vaults = climbs = 0
    vaulted = table.get(who).turn.vaulted
    for point in route:
        steps = round(space.distance(before, point) / SQUARE_FEET)
        here, there = space.place_at(before), space.place_at(point)
        if grid and height_at(grid, there) == "low":
            if height_at(grid, here) != "low" or vaulted % widest == 0:
                vaults, vaulted = vaults + 1, 0
            vaulted, steps = vaulted + 1, steps - 1
        else:
            vaulted = 0
        if grid and tall(grid, there) and not tall(grid, here):
            climbs, steps = climbs + 1, steps - 1
        # A move that the GM lets through a wall is one long step.
        squares += max(0, steps)
        before = point
    return Trip(squares, vaults, climbs, vaulted)


def beside_barrier(table: Game, who: Id) -> bool:
    space, place = grid_of(table), table.place(who)
    return bool(space and place and any(height_at(space, near) == "low" for near in space.around(place)))


def barrier_between(table: Game, viewer: Point | None, target: Point | None) -> bool:
    """Whether a waist-high barrier hides part of the target. One beside the viewer alone is leant over."""
    space = grid_of(table)
    if not (space and viewer and target and table.board.covers) or tall(space, space.place_at(viewer)):
        return False
    for places in space.crossed(viewer, target):
        if not all(height_at(space, place) for place in places):
            continue
        spot = space.centre(places[0])
        leant_over = space.distance(viewer, spot) <= SQUARE_FEET < space.distance(target, spot)
        if not leant_over:
            return not tall(space, space.place_at(target))
    return False


def obstacles_between(space: GridSpace, a: Point, b: Point) -> list[Height]:
    """Those over head height that a throw would cross. Squares in a row are one obstacle."""
    line: list[Height | None] = []
    for places in space.crossed(a, b):
        if all(tall(space, place) for place in places):
            line.append("high" if all(height_at(space, place) == "high" for place in places) else "medium")
        elif len(places) == 1:
            line.append(None)
    runs = (set(run) for blocked, run in groupby(line, key=bool) if blocked)
    return ["high" if "high" in run else "medium" for run in runs]
