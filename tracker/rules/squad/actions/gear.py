"""Picking up, exchanging and dropping items."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions import gear
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.rules.squad.mechanics import loot, squares
from tracker.rules.squad.mechanics.loot import Find
from tracker.rules.squad.model.combatant import Order, Person
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import secrecy
from tracker.rules.squad.orders.giving import GiveOrder, Square


def _carried(table: Game, values: Values) -> list[Option]:
    who = values.get("who", "")
    items = table.get(who).items if table.has(who) and not secrecy.closed(table, who) else ()
    return list(dict.fromkeys(Option(item.name, item.name) for item in items))


def _key(find: Find) -> str:
    return f"{find.item.name}|{find.body or find.square}"


def in_reach(table: Game, sheet: Person) -> list[Find]:
    here = squares.where(table, sheet)
    return [find for find in loot.finds(table) if here and squares.steps(here, find.square) <= 1]


def _finds(table: Game, values: Values) -> list[Option]:
    near = in_reach(table, table.get(values["who"])) if table.has(values.get("who")) else []
    found = near or loot.finds(table)
    return list(dict.fromkeys(Option(_key(find), f"{find.item.name} ({find.square})") for find in found))


class PickUp(GiveOrder):
    verb = "pick up"
    aliases = ("picks up", "loot")
    words = ("item",)
    title = "Pick up"
    help = "One item from the dead or the floor, on their own square or an adjacent one."
    key = "L"
    item: Annotated[str, Pick(_finds), Field(title="Item")]
    drop: Annotated[
        str | None, Pick(_carried, noun="item"), Field(title="Drop", description="To free a slot.")
    ] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and bool(in_reach(table, table.get(values["who"])))

    def order(self, table: Game, sheet: Person) -> Order:
        find = next((find for find in loot.finds(table) if _key(find) == self.item), None)
        if find is None:
            raise Refusal("That item is no longer there.")
        return Order(
            kind="pick up", square=find.square, body=find.body, item=find.item.name, leave=self.drop or ""
        )


class Exchange(GiveOrder):
    verb = "exchange"
    aliases = ("exchanges", "give")
    words = ("at", "item")
    title = "Exchange"
    help = "Both need this order, aimed at each other. Each may hand over one item."
    shown = "more"
    group = "Items"
    at: Square
    item: Annotated[str | None, Pick(_carried, noun="item"), Field(title="Hand over")] = None

    def order(self, table: Game, sheet: Person) -> Order:
        square = squares.at(table, self.at)
        if squares.occupant(table, square) is None:
            raise Refusal(f"Nobody is on {square} to exchange with.")
        return Order(kind="exchange", square=square, item=self.item or "")

    def cautions(self, table: Game, sheet: Person, order: Order) -> list[str]:
        partner, gift = squares.occupant(table, order.square), sheet.item(order.item)
        if partner and gift and not secrecy.closed(table, partner.id):
            kept = (partner.items, *(partner.without(item.name) for item in partner.items))
            if not any(partner.has_room_for((*items, gift)) for items in kept):
                return [f"{partner.ref} has no slot that could take {gift.name}, so this will fail."]
        return []

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        partner, gift = squares.occupant(table, order.square), sheet.item(order.item)
        if partner and secrecy.closed(table, partner.id):
            return Preview()
        if partner and gift and not partner.has_room_for((*partner.items, gift)):
            return Preview(summary=f"{partner.ref} has no free slot, and must hand something back")
        return Preview()


class Drop(Action):
    verb = "drop"
    aliases = ("drops",)
    words = ("item",)
    title = "Drop an item"
    help = "Free, at once and in the open. It stays on their square."
    group = "Items"
    who: Who
    item: Annotated[str, Pick(_carried), Field(title="Item")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        sheet = table.get(values["who"])
        return bool(sheet.items and squares.where(table, sheet))

    def run(self, table: Game) -> None:
        sheet = table.get(self.who)
        if sheet.item(self.item) is None:
            raise Refusal(f"{sheet.ref} has no {self.item}.")
        if not squares.where(table, sheet):
            raise Refusal(f"{sheet.ref} is not on the board.")
        table.begin(f"{sheet.ref} drops {self.item}")
        loot.drop(table, self.who, self.item)


class HandOver(gear.Give):
    """In these rules, “give” is the Exchange order."""

    verb = "hand over"
    aliases = ("hands over", "hand", "hands")
    title = "Hand over"
    help = "At once and without an order, before a fight or once it is decided."


class Strip(gear.Loot):
    """In these rules, “loot” is the Pick up order."""

    verb = "strip"
    aliases = ("strips",)
    title = "Strip a body"
    help = "At once and without an order, once the fight is decided. What has no slot is packed."
