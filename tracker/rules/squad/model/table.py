"""The type of this rule set's Table, and lookups on it."""

from tracker.core.engine.table import Table
from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.gear import Item
from tracker.rules.squad.model.scene import Scene
from tracker.rules.squad.model.settings import Settings

Game = Table[Person, Scene, Settings]


def range_of(table: Game, item: Item) -> int:
    return item.range or table.figure("Jump" if item.use == "jump armour" else f"Range, {item.weight}")
