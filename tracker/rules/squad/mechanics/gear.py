"""How items change hands outside the orders: before a fight, and once it is decided."""

from tracker.core.engine.gear import AnySchema, GearRules
from tracker.core.errors import Refusal
from tracker.core.state import gear
from tracker.core.state.model import Id
from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.gear import Item
from tracker.rules.squad.model.table import Game

_ONLY_BY_ORDERS = "In a fight, items change hands by the orders Exchange and Pick up."


class SquadGear(GearRules[Person, Game]):
    def pay(self, table: Game, who: Id) -> None:
        if table.settings.strict:
            raise Refusal(_ONLY_BY_ORDERS)
        table.warn(_ONLY_BY_ORDERS)

    def packs(self, sheet: Person, item: gear.Item) -> bool:
        piece = Item.model_validate({**item.data, "name": item.name})
        return not sheet.has_room_for((*sheet.items, *[piece] * item.count))

    def equipped(self, schema: AnySchema, sheet: Person, item: gear.Item) -> Person:
        if self.packs(sheet, item):
            raise Refusal(f"{sheet.ref} has no free slot for {item.name}.")
        return super().equipped(schema, sheet, item)
