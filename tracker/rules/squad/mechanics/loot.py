"""Items that change hands: taken from the dead or the floor, exchanged, or dropped."""

from collections.abc import Mapping
from dataclasses import dataclass

from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.mechanics.contests import strongest
from tracker.rules.squad.model.combatant import DEAD, Order, Person
from tracker.rules.squad.model.gear import Item
from tracker.rules.squad.model.table import Game


@dataclass(frozen=True)
class Find:
    square: Id
    body: Id | None
    item: Item


def finds(table: Game) -> list[Find]:
    dead = (sheet for sheet in table.everyone() if sheet.wounds == DEAD or sheet.out == "Dead")
    found = [Find(squares.where(table, sheet), sheet.id, item) for sheet in dead for item in sheet.items]
    found += [Find(square, None, item) for square, items in table.scene.floor.items() for item in items]
    return [find for find in found if table.space.has(find.square)]


def _wanted(table: Game, order: Order) -> Find | None:
    sought = (order.square, order.body, order.item)
    return next((f for f in finds(table) if (f.square, f.body, f.item.name) == sought), None)


def cannot_take(table: Game, sheet: Person, order: Order) -> str:
    find = _wanted(table, order)
    if find is None:
        return f"There is no {order.item} at {order.square}."
    if not sheet.has_room_for((*sheet.without(order.leave), find.item)):
        return f"{sheet.ref} has no free slot for {order.item}, which is {find.item.weight}. Drop something."
    return ""


def _set_floor(table: Game, square: Id, items: list[Item]) -> None:
    floor = {**table.scene.floor, square: items}
    table.update_scene(floor={key: lying for key, lying in floor.items() if lying})


def drop(table: Game, who: Id, name: str) -> None:
    sheet = table.get(who)
    if item := sheet.item(name):
        square = squares.where(table, sheet)
        table.update(who, items=sheet.without(name))
        if sheet.hidden:
            item = item.but(left_by=who)
        _set_floor(table, square, [*table.scene.floor.get(square, ()), item])


def _take(table: Game, who: Id, order: Order, find: Find) -> None:
    if find.body:
        table.update(find.body, items=table.get(find.body).without(order.item))
    else:
        lying = list(table.scene.floor[find.square])
        lying.remove(find.item)
        _set_floor(table, find.square, lying)
    dropping = f" and drops {order.leave}" if order.leave else ""
    table.begin(f"{ref(who)} picks up {order.item}{dropping}")
    drop(table, who, order.leave)
    table.update(who, items=(*table.get(who).items, find.item.but(left_by=None)))


def pick_up(table: Game, orders: Mapping[Id, Order]) -> list[Id]:
    """Those who got what they reached for. Strength settles rival claims."""
    claims: dict[tuple[Id, Id | None, str], list[Id]] = {}
    for who, order in orders.items():
        if order.kind == "pick up":
            claims.setdefault((order.square, order.body, order.item), []).append(who)
    lucky = []
    for rivals in claims.values():
        while rivals and (find := _wanted(table, orders[rivals[0]])):
            lucky.append(winner := strongest(table, rivals, find.item.name))
            _take(table, winner, orders[winner], find)
            rivals.remove(winner)
    return lucky


def exchange(table: Game, orders: Mapping[Id, Order]) -> list[Id]:
    """Those whose exchange was made. Each must have named the other's square, and gives one item at most."""
    willing = {who: order for who, order in orders.items() if order.kind == "exchange"}
    aims = {who: (squares.where(table, table.get(who)), order.square) for who, order in willing.items()}
    traded = []
    while aims:
        who = next(iter(aims))
        here, there = aims.pop(who)
        partner = next((other for other, aim in aims.items() if aim == (there, here)), None)
        if partner is None:
            table.begin(f"{ref(who)} turns to {there} for an exchange")
            table.announce("nobody there answers")
            continue
        del aims[partner]
        if _trade(table, table.get(who), table.get(partner), willing):
            traded += [who, partner]
    return traded


def _trade(table: Game, one: Person, other: Person, orders: Mapping[Id, Order]) -> bool:
    table.begin(f"{one.ref} and {other.ref} exchange items")
    gifts = [(a, b, item) for a, b in ((one, other), (other, one)) if (item := a.item(orders[a.id].item))]
    after = {sheet.id: sheet.without(orders[sheet.id].item) for sheet in (one, other)}
    for _, taker, item in gifts:
        after[taker.id] += (item,)
    full = [f"{b.ref} has no free slot for {i.name}" for _, b, i in gifts if not b.has_room_for(after[b.id])]
    words = listed(full or (f"{b.ref} gets {i.name}" for _, b, i in gifts)) or "neither gives anything"
    table.announce(words)
    if full:
        return False
    for who, items in after.items():
        table.update(who, items=items)
    return bool(gifts)
