"""Who gets where, when everyone moves at once."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.mechanics.contests import strongest
from tracker.rules.squad.model.combatant import Order
from tracker.rules.squad.model.table import Game

Paths = dict[Id, tuple[Id, ...]]
"""For each one who does move, the squares from where they started to where they end."""


def _block(table: Game, going: dict[Id, Order], moved: Paths) -> dict[Id, str]:
    """Stop those who walk into each other or into someone who stays, until nobody else is stopped."""
    starts = {sheet.id: squares.where(table, sheet) for sheet in table.fighting()}
    standing_on = defaultdict(list)
    for who, square in starts.items():
        standing_on[moved[who][-1] if who in moved else square].append(who)

    def in_the_way(who: Id, other: Id) -> bool:
        return other not in going or (going[other].kind == "move" and going[other].square == starts[who])

    stopped = {}
    while blocked := {
        who: other for who in going for other in standing_on[going[who].square] if in_the_way(who, other)
    }:
        for who, other in blocked.items():
            stopped[who] = f"blocked by {ref(other)}"
            del going[who]
    return stopped


class Moves(NamedTuple):
    paths: Paths
    blocked: dict[Id, str]
    """Why each of those who ran into someone stays put."""
    beaten: dict[Id, str]
    """Likewise for those who lost the contest for a square."""


def settle(table: Game, orders: Mapping[Id, Order]) -> tuple[Paths, dict[Id, str]]:
    """The moves and advances that are made, and why the others are not. Nobody is put down yet."""
    moves = _walk(table, {who: order for who, order in orders.items() if order.kind in ("move", "jump")}, {})
    strikes = {who: order for who, order in orders.items() if _advances(table, who, order, moves.paths)}
    advances = _walk(table, strikes, moves.paths)
    paths = moves.paths | advances.paths
    # An advance frees a square, which whoever was blocked by it may now take.
    followers = _walk(table, {who: orders[who] for who in orders if who in moves.blocked}, paths)
    stopped = moves.beaten | advances.beaten | followers.beaten | followers.blocked
    return paths | followers.paths, stopped


def _advances(table: Game, who: Id, order: Order, paths: Paths) -> bool:
    """Whether a strike carries the attacker into its square, as it does if nobody touches it this turn."""
    here, there = squares.where(table, table.get(who)), order.square
    if order.kind != "strike" or squares.steps(here, there) > 1 or squares.walled_off(table, here, there):
        return False
    return not (squares.obstacle(table, there) or found_at(table, there, paths))


def _walk(table: Game, orders: Mapping[Id, Order], moved: Paths) -> Moves:
    """Settles these orders as moves, after those in `moved`."""
    going, beaten = dict(orders), {}
    blocked = _block(table, going, moved)
    for square in dict.fromkeys(order.square for order in going.values()):
        rivals = [who for who, order in going.items() if order.square == square]
        winner = strongest(table, [who for who in rivals if going[who].kind == "jump"] or rivals, square)
        for who in rivals:
            if who != winner:
                beaten[who] = f"gives way to {ref(winner)}"
                del going[who]
    blocked |= _block(table, going, moved)
    paths = {
        who: squares.path(
            table, squares.where(table, table.get(who)), order.square, jumping=order.kind == "jump"
        )
        for who, order in going.items()
    }
    return Moves(paths, blocked, beaten)


def found_at(table: Game, square: Id, paths: Paths) -> Id | None:
    """Whoever ends on the square; failing that, whoever left it; failing that, whoever passed over it."""
    ways = {sheet.id: paths.get(sheet.id) or (squares.where(table, sheet),) for sheet in table.fighting()}
    touching = (who for who, way in ways.items() if square in way)
    return min(touching, key=lambda who: (ways[who][-1] != square, ways[who][0] != square), default=None)
