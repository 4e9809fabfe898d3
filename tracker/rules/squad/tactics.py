"""How the app gives a side's orders. It reads no order of another side, and no sheet that is closed."""

import zlib
from collections.abc import Iterator, Sequence

from tracker.core.state.log import total
from tracker.core.state.model import Id, Point
from tracker.core.tactics import guesses
from tracker.core.tactics.hooks import Plan, Tactics
from tracker.core.text.references import ref
from tracker.rules.squad.actions.attacks import Shoot, Strike
from tracker.rules.squad.mechanics import checks, squares
from tracker.rules.squad.model.combatant import DEAD, Kind, Order, Person
from tracker.rules.squad.model.gear import Item
from tracker.rules.squad.model.table import Game, range_of
from tracker.rules.squad.orders import secrecy
from tracker.rules.squad.orders.giving import Wait


def _worth(table: Game, sheet: Person, kind: Kind, weapon: Item | None, foe: Person) -> float:
    """The wounds to expect if the foe stands still; 0 if no die is enough."""
    wounds = weapon.wounds if weapon else 1
    if secrecy.closed(table, foe.id):
        return wounds / (1 if weapon else 2)
    own = checks.modifiers(table, sheet, Order(kind=kind, item=weapon.name if weapon else ""))
    edge = total(own) - total(checks.defence(foe, kind, weapon.pierce if weapon else 0))
    return 0 if edge <= -6 else wounds * guesses.chance(edge + 3, 1 / 6)


class SquadTactics(Tactics[Game]):
    unused = ("guessing where a foe will move", "long jumps", "healing", "terminals", "picking things up")

    def attacks(self, table: Game, who: Id, foe: Id) -> Iterator[Plan]:
        sheet, target = table.get(who), table.get(foe)
        if target.at is None or (far := table.measured(who, foe)) is None:
            return
        for item in sheet.items:
            if item.use == "ranged weapon" and far <= range_of(table, item):
                worth = _worth(table, sheet, "shoot", item, target)
                yield Plan(Shoot(who=who, at=target.at, weapon=item.name), f"shoot {ref(foe)}", worth=worth)
        if far <= 1:
            worth = _worth(table, sheet, "strike", sheet.carried("melee weapon"), target)
            yield Plan(Strike(who=who, at=target.at), f"strike at {ref(foe)}", worth=worth)

    def has_action(self, table: Game, who: Id) -> bool:
        return table.get(who).order is None

    def in_range(self, table: Game, who: Id, here: Point, there: Point) -> bool:
        return table.space.distance(here, there) <= squares.longest_range(table, table.get(who))

    def sees(self, table: Game, here: Point, there: Point) -> bool:
        return squares.sees(table, squares.at(table, here), squares.at(table, there))

    def in_cover(self, table: Game, who: Id, foe_at: Point) -> bool:
        """Moving takes the order, so nobody leaves a shot to look for cover."""
        return True

    def can_walk(self, table: Game, who: Id, route: Sequence[Point], *, and_attack: bool = False) -> bool:
        """One square, and not one that a friend is already ordered to."""
        sheet = table.get(who)
        if len(route) > 1 or sheet.order:
            return False
        friends = (other.order for other in table.fighting() if other.side == sheet.side)
        square = squares.at(table, route[0])
        return not any(
            order and order.kind in ("move", "jump") and order.square == square for order in friends
        )

    def harm(self, table: Game, who: Id) -> float:
        return table.get(who).wounds / DEAD

    def first(self, table: Game, who: Id) -> Iterator[Plan]:
        """Two who move at once can circle each other for ever, so at a corner they sometimes stand fast."""
        sheet = table.get(who)
        foes = (c for c in table.fighting() if c.side != sheet.side and not c.hidden)
        nearest = min((table.measured(who, foe.id) or 0 for foe in foes), default=0)
        unarmed = squares.longest_range(table, sheet) < nearest == 2
        if (
            unarmed
            and sheet.stance == "attack"
            and zlib.adler32(f"{who} {table.clock.tick}".encode()) % 3 == 0
        ):
            yield Plan(Wait(who=who), "wait", "Lets them come")

    def idle(self, table: Game, who: Id) -> Iterator[Plan]:
        yield Plan(Wait(who=who), "wait", "Nobody to attack")
