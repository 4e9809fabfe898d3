"""What someone carries, and the one path by which it leaves them or reaches them."""

from tracker.core.combat import sides
from tracker.core.engine import library
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.combatant import Combatant
from tracker.core.state.gear import KIT, MONEY, Dropped, Item, money, restocked
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref


def is_person(table: AnyTable, sheet: Combatant) -> bool:
    """Vehicles and creatures only carry things: their own weapons and armour are part of them."""
    return table.rules.schema.kind_of(sheet) == table.rules.schema.kinds[0]


def carried(table: AnyTable, sheet: Combatant) -> list[Item]:
    in_use = table.rules.gear.in_use(table.rules.schema, sheet) if is_person(table, sheet) else []
    return [*sheet.kit, *in_use, *([money(sheet.money)] if sheet.money else [])]


def is_portable(table: AnyTable, kind: str) -> bool:
    return kind in table.rules.schema.gear and kind not in table.rules.gear.fixed


def from_library(table: AnyTable, name: str) -> Item | None:
    for kind, (model, _) in table.rules.schema.gear.items():
        if is_portable(table, kind) and (template := library.named(table, kind, name)):
            return table.rules.gear.item(kind, model.model_validate({**template.data, "name": template.name}))
    return None


def find(table: AnyTable, who: Id, name: str, count: int | None = None) -> Item:
    """That many of what they carry under that name; without a count, all. What is packed comes first."""
    item = next((item for item in carried(table, table.get(who)) if item.name == name), None)
    if item is None:
        raise Refusal(f"{ref(who)} has no {name}.")
    if count and count > item.count:
        raise Refusal(f"{name}: {ref(who)} has only {item.count:,}.")
    return item.but(count=count or item.count)


def remove(table: AnyTable, who: Id, item: Item) -> None:
    sheet = table.get(who)
    if item.kind == MONEY:
        table.update(who, money=sheet.money - item.count)
    elif any(item.is_like(packed) for packed in sheet.kit):
        table.update(who, kit=restocked(sheet.kit, item, -item.count))
    else:
        table.put(table.rules.gear.without(table.rules.schema, sheet, item))
        table.rules.gear.parted(table, who)


def receive(table: AnyTable, who: Id, item: Item) -> str:
    """Returns what the log calls it."""
    sheet = table.get(who)
    if item.kind == MONEY:
        table.update(who, money=sheet.money + item.count)
    elif item.kind == KIT or not is_person(table, sheet):
        table.update(who, kit=restocked(sheet.kit, item, item.count))
    elif table.rules.gear.packs(sheet, item):
        table.update(who, kit=restocked(sheet.kit, item, item.count))
        return f"{item.label} (packed)"
    else:
        table.put(table.rules.gear.equipped(table.rules.schema, sheet, item))
    return item.label


def lift(table: AnyTable, lying: Dropped) -> None:
    ground = list(table.encounter.ground)
    ground.remove(lying)
    table.set(ground=tuple(ground))


def lootable(table: AnyTable) -> list[Combatant]:
    """Those who are out of the fight, or down once it is over, are still here, and carry something."""
    over = not sides.contested(table)
    here = (c for c in table.everyone() if c.arrives is None and table.out(c.id) != "Fled")
    fallen = (c for c in here if table.out(c.id) or (over and table.rules.sheets.down(c)))
    return [c for c in fallen if carried(table, c)]


def reach_for(table: AnyTable, who: Id, spot: Point | None, what: str) -> None:
    """Charge for the action, and warn if it is too far. Before and after the fight, neither matters."""
    if not sides.contested(table):
        return
    here, reach = table.position(who), table.rules.gear.reach
    if here is not None and spot is not None and table.board.mapped:
        if reach is None:
            near = table.space.place_at(here) == table.space.place_at(spot)
        else:
            near = table.space.distance(here, spot) <= table.rules.map.from_metres(reach)
        if not near:
            table.warn(f"{what} is out of {ref(who)}'s reach.")
    table.rules.gear.pay(table, who)
