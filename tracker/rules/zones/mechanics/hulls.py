"""What a vehicle's hull does for those inside, and who drives it."""

from tracker.core.combat import conditions, vehicles
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.zones.model.combatant import Vehicle
from tracker.rules.zones.model.conditions import BREACHED, ENGINE_HIT, helpless
from tracker.rules.zones.model.table import Game


def ride(table: Game, who: Id) -> Vehicle | None:
    """The vehicle that they are, or are in."""
    craft = vehicles.ride(table, who)
    return craft if isinstance(craft, Vehicle) else None


def shield(table: Game, who: Id) -> Vehicle | None:
    """The closed hull around them. One that is breached or wrecked shields nobody."""
    craft = ride(table, who)
    whole = craft and craft.id != who and craft.closed and craft.health and not craft.has(BREACHED)
    return craft if whole else None


def at_the_wheel(table: Game, craft: Vehicle) -> Id:
    """Its driver if they are fit to drive, else the vehicle itself."""
    driver = vehicles.driver_of(table, craft)
    return driver if driver and not (helpless(table.get(driver)) or table.out(driver)) else craft.id


def driven_by(table: Game, who: Id) -> Vehicle | None:
    """The vehicle that they are at the wheel of."""
    craft = ride(table, who)
    return craft if craft and at_the_wheel(table, craft) == who else None


def handling_terms(craft: Vehicle) -> list[Term]:
    """The dice that it adds to Piloting."""
    own = [Term("Handling", craft.handling)] if craft.handling else []
    return own + conditions.terms(craft, "handling")


def speed_now(craft: Vehicle) -> int:
    """Zones for each quick action. Each hit on the engine halves it."""
    if not craft.health:
        return 0
    hits = craft.condition(ENGINE_HIT)
    return craft.speed >> hits.level if hits else craft.speed
