"""The board: who stands where, how far it is, and what can be seen."""

from itertools import pairwise

from tracker.core.errors import Refusal
from tracker.core.map.grid import GridSpace, square_of
from tracker.core.state.board import Cover
from tracker.core.state.model import Id, Point
from tracker.rules.squad.model.combatant import BADLY, MORTALLY, Person
from tracker.rules.squad.model.table import Game, range_of


def grid(table: Game) -> GridSpace:
    if not isinstance(table.space, GridSpace):
        raise Refusal("These rules need a board of squares. Make one from the Map menu.")
    return table.space


def where(table: Game, sheet: Person) -> Id:
    """Empty if they are not on the board."""
    return (table.board.grid and table.space.place_at(sheet.at)) or ""


def at(table: Game, point: Point) -> Id:
    square = grid(table).place_at(point)
    if square is None:
        raise Refusal("That is off the board. Pick a square.")
    return square


def _offset(a: Id, b: Id) -> tuple[int, int]:
    (ax, ay), (bx, by) = square_of(a) or (0, 0), square_of(b) or (0, 0)
    return abs(ax - bx), abs(ay - by)


def steps(a: Id, b: Id) -> int:
    """The distance in orthogonal steps, so a diagonal neighbour is two away."""
    return sum(_offset(a, b))


def in_line(a: Id, b: Id) -> bool:
    return 0 in _offset(a, b)


def occupant(table: Game, square: Id) -> Person | None:
    return next((sheet for sheet in table.fighting() if where(table, sheet) == square), None)


def obstacle(table: Game, square: Id) -> Cover | None:
    return grid(table).obstacle(square)


def between(table: Game, a: Id, b: Id) -> list[tuple[Id, ...]]:
    space = grid(table)
    return list(space.crossed(space.centre(a), space.centre(b)))


def walled_off(table: Game, a: Id, b: Id) -> bool:
    """Whether a wall of an imported map crosses the row or column between them."""
    if a == b or not in_line(a, b):
        return False
    return any(far not in grid(table).steps(near) for near, far in pairwise(path(table, a, b, jumping=True)))


def sees(table: Game, a: Id, b: Id) -> bool:
    return grid(table).sight_from_floor(table.space.centre(a), table.space.centre(b))


def lies_hidden(table: Game, target: Person, a: Id, b: Id) -> bool:
    """Whether the target is hurt enough to be out of sight behind a low obstacle on that line of fire."""
    if target.wounds < (MORTALLY if table.settings.low_obstacles_hide == "mortally wounded" else BADLY):
        return False
    found = ([obstacle(table, square) for square in squares] for squares in between(table, a, b))
    return any(all(things) and any(t and t.height == "low" for t in things) for things in found)


def path(table: Game, start: Id, end: Id, *, jumping: bool) -> tuple[Id, ...]:
    """Every square from the first to the last; none if obstacles leave a walker no way."""
    space = grid(table)
    if jumping:
        return (start, *(squares[0] for squares in between(table, start, end)), end)
    route = space.route(space.centre(start), space.centre(end))
    return (start, *(at(table, point) for point in route)) if route else ()


def longest_range(table: Game, sheet: Person) -> int:
    return max((range_of(table, item) for item in sheet.items if item.use == "ranged weapon"), default=1)
