"""Giving, dropping, picking up and looting gear, and keeping the kit list and the money."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.combat import gear
from tracker.core.dice.questions import Option
from tracker.core.engine import library
from tracker.core.engine.action import Action, RowEdit, Shown
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.gear import KIT, MONEY, MOST_MONEY, Dropped, Item, money
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref
from tracker.core.text.wording import listed

_MONEY = "Money"
_MOST_PIECES = 999


def _options(items: Iterable[Item]) -> list[Option]:
    labels: dict[str, str] = {}
    for item in items:
        labels.setdefault(item.name, item.label)
    return [Option(name, label) for name, label in labels.items()]


def _on(table: AnyTable, who: Any) -> list[Option]:
    return _options(gear.carried(table, table.get(who))) if table.has(who) else []


def _own(table: AnyTable, values: Values) -> list[Option]:
    return _on(table, values.get("who"))


def _others(table: AnyTable, values: Values) -> list[Option]:
    """Their own side first."""
    who = values.get("who", "")
    side = table.get(who).side if table.has(who) else None
    others = (c for c in table.everyone() if c.id != who and c.arrives is None)
    return [Option(c.id, c.name) for c in sorted(others, key=lambda c: c.side != side)]


def _log(table: AnyTable, headline: str, what: str, *concerned: Id) -> None:
    """The players learn what it was only if one of them is concerned."""
    table.begin(headline)
    table.outcome(what, told=what if any(table.get(who).player for who in concerned) else "")


HowMany = Annotated[int | None, Field(title="How many", ge=1, le=MOST_MONEY)]


class GearAction(Action):
    shown: ClassVar[Shown] = "row"
    group = "Gear"
    who: Who


class Parting(GearAction):
    """Someone parts with one of the things that they carry."""

    # The item is listed twice, so that a count may be typed before it or after it.
    words: ClassVar[tuple[str, ...]] = ("item", "count", "item")
    item: Annotated[str | None, Pick(_own, noun="item"), Field(title="What")] = None
    count: HowMany = None
    """None is all of it."""

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(_own(table, values))

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"item": own[0].value} if (own := _own(table, values)) else {}

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        items = gear.carried(table, table.get(values["who"]))
        several = any(item.name == values.get("item") and item.count > 1 for item in items)
        return without(super().asks(table, values), count=not several)

    def part(self, table: AnyTable) -> Item:
        """A number alone is money."""
        if not (self.item or self.count):
            raise Refusal(f"“{self.verb}” needs more: item.")
        item = gear.find(table, self.who, self.item or _MONEY, self.count)
        gear.remove(table, self.who, item)
        return item


class Give(Parting):
    verb = "give"
    aliases: ClassVar[tuple[str, ...]] = ("gives",)
    words = ("target", *Parting.words)
    title = "Give"
    undo_label = "{who}'s gift"
    help = "Hand gear, kit or money to someone else, or stow it in a vehicle. In a fight it takes an action."
    target: Annotated[Id, Pick(_others, combatants=True), Field(title="To")]

    def run(self, table: AnyTable) -> None:
        if self.target == self.who:
            raise Refusal("Give it to someone else.")
        gear.reach_for(table, self.who, table.position(self.target), ref(self.target))
        what = gear.receive(table, self.target, self.part(table))
        _log(table, f"{ref(self.who)} hands over to {ref(self.target)}", what, self.who, self.target)


class Drop(Parting):
    verb = "drop"
    aliases = ("drops",)
    title = "Drop"
    undo_label = "{who} dropping gear"
    help = "It is free, and the gear stays where they stand."

    def run(self, table: AnyTable) -> None:
        lying = Dropped(item=self.part(table), at=table.position(self.who), left_by=self.who)
        table.set(ground=(*table.encounter.ground, lying))
        _log(table, f"{ref(self.who)} drops something", lying.item.label, self.who)


class Lose(Parting):
    verb = "loses"
    aliases = ("pays", "uses up")
    title = "Use up or pay"
    undo_label = "{who}'s loss"
    help = "Strike gear, kit or money off their sheet."
    edit = True

    def run(self, table: AnyTable) -> None:
        table.begin(f"{ref(self.who)} parts with {self.part(table).label}", public=table.get(self.who).player)


def _known(table: AnyTable, values: Values) -> list[Option]:
    names = [_MONEY, *(item.name for c in table.everyone() if c.player for item in c.kit)]
    names += [t.name for t in library.templates(table) if gear.is_portable(table, t.kind)]
    return [Option(name, name) for name in dict.fromkeys(names)]


class Get(RowEdit):
    verb = "gets"
    aliases = ("earns",)
    words = ("count", "item")
    title = "Add kit or money"
    undo_label = "{who} getting {item}"
    help = "A name from the library brings its figures. Any other goes on their kit list."
    group = "Gear"
    item: Annotated[Name, Pick(_known, free=True), Field(title="What")] = _MONEY
    count: HowMany = None

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"item": ""}

    def _item(self, table: AnyTable) -> Item:
        # A name such as "9 mm ball" starts with what looks like a count.
        for name, count in ((f"{self.count} {self.item}", None), (self.item, self.count)):
            if item := gear.from_library(table, name):
                if count and count > _MOST_PIECES:
                    raise Refusal(f"At most {_MOST_PIECES} can be added at once.")
                return item.but(count=count or item.count)
        if self.item.casefold() != MONEY:
            return Item(name=self.item, count=self.count or 1)
        if self.count is None:
            raise Refusal(f"Say what {ref(self.who)} gets, or how much money.")
        return money(self.count)

    def run(self, table: AnyTable) -> None:
        what = gear.receive(table, self.who, self._item(table))
        table.begin(f"{ref(self.who)} gets {what}", public=table.get(self.who).player)


def _packed(table: AnyTable, values: Values) -> list[Option]:
    sheet = table.get(values["who"])
    return _options(item for item in sheet.kit if item.kind != KIT and gear.is_person(table, sheet))


class Equip(GearAction):
    verb = "equip"
    aliases = ("equips", "wear", "wears")
    words = ("item",)
    title = "Put on packed gear"
    undo_label = "{who} putting on {item}"
    help = "Bring armour or other gear out of their kit and into use."
    item: Annotated[str, Pick(_packed, noun="packed item"), Field(title="What")]

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(_packed(table, values))

    def run(self, table: AnyTable) -> None:
        if self.item not in dict(_packed(table, {"who": self.who})):
            raise Refusal(f"{ref(self.who)} has no {self.item} packed.")
        item = gear.find(table, self.who, self.item, 1)
        gear.reach_for(table, self.who, None, item.name)
        gear.remove(table, self.who, item)
        table.put(table.rules.gear.equipped(table.rules.schema, table.get(self.who), item))
        _log(table, f"{ref(self.who)} readies some gear", item.name, self.who)


def _ground(table: AnyTable, who: Id) -> list[Dropped]:
    """The nearest first."""
    here = table.position(who)
    return sorted(
        table.encounter.ground, key=lambda d: table.space.distance(here, d.at) if here and d.at else 0
    )


def findable(table: AnyTable, values: Values) -> list[Option]:
    who = values["who"]
    fallen = [Item(name=name) for name in table.rules.gear.fallen(table, who)]
    return _options([*fallen, *(lying.item for lying in _ground(table, who))])


class PickUp(GearAction):
    verb = "pick up"
    aliases = ("picks up",)
    words = ("what",)
    title = "Pick up"
    undo_label = "{who} picking something up"
    help = "Take up a weapon that they lost, or gear from the ground. In a fight it takes an action."
    what: Annotated[str | None, Pick(findable, noun="dropped item"), Field(title="Weapon")] = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(findable(table, values))

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        return ["what"] if len(findable(table, values)) > 1 else []

    @classmethod
    def titles(cls, table: AnyTable) -> dict[str, str]:
        return {"what": "What"}

    def run(self, table: AnyTable) -> None:
        self.pick_up(table, self.what)

    def pick_up(self, table: AnyTable, wanted: str | None) -> None:
        rules = table.rules.gear
        name = next((o.value for o in findable(table, {"who": self.who}) if wanted in (None, o.value)), None)
        if name is None:
            raise Refusal(f"There is no {wanted or 'dropped weapon or gear'} for {ref(self.who)} to pick up.")
        if name in rules.fallen(table, self.who):
            gear.reach_for(table, self.who, None, name)
            rules.retrieve(table, self.who, name)
            table.begin(f"{ref(self.who)} picks up their {name}")
            return
        lying = next(lying for lying in _ground(table, self.who) if lying.item.name == name)
        gear.reach_for(table, self.who, lying.at, name)
        gear.lift(table, lying)
        _log(
            table, f"{ref(self.who)} picks something up", gear.receive(table, self.who, lying.item), self.who
        )


def _bodies(table: AnyTable, values: Values) -> list[Option]:
    """The fallen first. Anyone else can be searched too, with a warning."""
    fallen = {c.id for c in gear.lootable(table)}
    others = (c for c in table.everyone() if c.id != values.get("who") and c.arrives is None)
    readable = (c for c in others if c.id in fallen or not table.rules.secrets.closes_sheets(table))
    return [Option(c.id, c.name) for c in sorted(readable, key=lambda c: c.id not in fallen)]


def _theirs(table: AnyTable, values: Values) -> list[Option]:
    return _on(table, values.get("target"))


class Loot(GearAction):
    verb = "loot"
    aliases: ClassVar[tuple[str, ...]] = ("loots",)
    words = ("target", "items")
    title = "Loot"
    undo_label = "{who}'s looting"
    help = "Take gear from the fallen, or out of a vehicle. In a fight it takes an action."
    target: Annotated[Id, Pick(_bodies, combatants=True), Field(title="From")]
    items: Annotated[
        tuple[str, ...], Pick(_theirs), Field(title="Only", description="Tick none to take it all.")
    ] = ()

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        holders = [
            *gear.lootable(table),
            *(c for c in table.everyone() if c.kit and not gear.is_person(table, c)),
        ]
        return any(c.id != values["who"] for c in holders)

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"target": bodies[0].value} if (bodies := _bodies(table, values)) else {}

    def run(self, table: AnyTable) -> None:
        body = table.get(self.target)
        if self.target == self.who:
            raise Refusal("Loot someone else.")
        if not self._wanted(table):
            raise Refusal(
                f"{body.ref} has {f'no {listed(self.items)}' if self.items else 'nothing to take'}."
            )
        if table.out(body.id) == "Fled":
            table.warn(f"{body.ref} has fled.")
        elif gear.is_person(table, body) and not table.out(body.id):
            table.warn(f"{body.ref} is still in the fight.")
        gear.reach_for(table, self.who, table.position(body.id), body.ref)
        taken = []
        # Listed afresh each time, since a gun takes its magazines with it.
        while wanted := self._wanted(table):
            gear.remove(table, body.id, wanted[0])
            taken.append(gear.receive(table, self.who, wanted[0]))
        _log(table, f"{ref(self.who)} loots {body.ref}", listed(taken), self.who, body.id)

    def _wanted(self, table: AnyTable) -> list[Item]:
        return [
            i for i in gear.carried(table, table.get(self.target)) if not self.items or i.name in self.items
        ]


ACTIONS = (Give, Drop, PickUp, Loot, Equip, Get, Lose)
