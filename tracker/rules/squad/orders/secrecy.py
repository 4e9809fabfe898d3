"""Whose orders the window may show."""

from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.settings import Game


def revealed(table: Game) -> bool:
    """The last side is done, and the turn is waiting for its dice."""
    return table.clock.started and table.encounter.slot is None


def may_see(table: Game, sheet: Person) -> bool:
    """Only those of the side that is giving its orders; before the fight, of the one that will be first."""
    slot = table.encounter.slot if table.clock.started else next(iter(table.encounter.order), None)
    return table.settings.open_orders or revealed(table) or (slot is not None and sheet.id in slot.members)


def last_to_order(table: Game) -> bool:
    waiting = (who for slot in table.encounter.order if slot.state == "waiting" for who in slot.members)
    return all(table.out(who) for who in waiting)
