"""Gear in the form in which it changes hands, lies on the ground, or is packed in someone's kit."""

from typing import Annotated

from pydantic import Field, JsonValue

from tracker.core.state.model import Id, Model, Name, Point

KIT, MONEY = "kit", "money"
"""The kinds that every rule set has. Any other is one of its own kinds of gear."""
MOST_MONEY = 999_999_999


class Item(Model):
    kind: str = KIT
    name: Name
    count: Annotated[int, Field(ge=1, le=MOST_MONEY)] = 1
    data: dict[str, JsonValue] = {}
    """What the rule set needs to put one of it back on a sheet. Plain kit has none."""

    @property
    def label(self) -> str:
        if self.kind == MONEY:
            return f"{self.name} {self.count:,}"
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    def is_like(self, other: "Item") -> bool:
        return (self.kind, self.name.casefold(), self.data) == (other.kind, other.name.casefold(), other.data)


class Dropped(Model):
    """An item on the ground."""

    item: Item
    at: Point | None = None
    """None if it was dropped off the map."""
    left_by: Id
    """The players are not shown it while they cannot see who left it."""


def money(amount: int) -> Item:
    return Item(kind=MONEY, name="Money", count=amount)


def restocked(kit: tuple[Item, ...], item: Item, change: int) -> tuple[Item, ...]:
    """The kit with more or fewer of the item. Like items share a line, and a line at 0 goes."""
    for index, held in enumerate(kit):
        if held.is_like(item):
            left = [held.but(count=held.count + change)] if held.count + change else []
            return (*kit[:index], *left, *kit[index + 1 :])
    return (*kit, item.but(count=change))
