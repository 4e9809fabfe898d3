"""Who is aboard a vehicle, who drives it and works its guns, and which side it shows."""

from collections.abc import Callable
from typing import Any, Literal

from tracker.core.combat import movement
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Point
from tracker.core.state.vehicle import BaseVehicle
from tracker.core.text.references import ref

Side = Literal["front", "side", "rear"]
_HALF_ARC = 45
"""The front and the rear each take a quarter of the circle, edges included."""


def is_vehicle(table: AnyTable, who: Id | None) -> bool:
    return isinstance(table.encounter.combatants.get(who or ""), BaseVehicle)


def all_vehicles(table: AnyTable) -> list[BaseVehicle]:
    return [c for c in table.everyone() if isinstance(c, BaseVehicle)]


def vehicle(table: AnyTable, who: Id) -> BaseVehicle:
    found = table.get(who)
    if not isinstance(found, BaseVehicle):
        raise Refusal(f"{found.ref} is not a vehicle.")
    return found


def ride(table: AnyTable, who: Id) -> BaseVehicle | None:
    """The vehicle that they are, or are in."""
    found = table.encounter.combatants.get(table.get(who).aboard or who)
    return found if isinstance(found, BaseVehicle) else None


def required_ride(table: AnyTable, who: Id) -> BaseVehicle:
    craft = ride(table, who)
    if craft is None:
        raise Refusal(f"{ref(who)} is not in a vehicle.")
    return craft


def is_driver(table: AnyTable, who: Id) -> bool:
    """Whether they are a vehicle, or in the driver's seat of one. They need not be fit to drive."""
    craft = ride(table, who)
    return craft is not None and who in (craft.id, craft.driver)


def riders(table: AnyTable, craft: Id) -> list[Combatant]:
    return [c for c in table.everyone() if c.aboard == craft and c.arrives is None]


def driver_of(table: AnyTable, craft: BaseVehicle) -> Id | None:
    driver = table.encounter.combatants.get(craft.driver or "")
    return craft.driver if driver and driver.aboard == craft.id else None


def gunner_of(table: AnyTable, craft: BaseVehicle, helpless: Callable[[Any], object]) -> Id:
    """Whoever is acting, else a passenger, else the driver; the vehicle itself if nobody is fit to."""
    able = [c.id for c in riders(table, craft.id) if not (helpless(c) or table.out(c.id))]
    return min(able, key=lambda who: (not table.acting(who), who == craft.driver), default=craft.id)


def mounted_name(weapon: str) -> str:
    """What someone aboard calls one of the vehicle's weapons, to tell it from their own."""
    return f"Mounted {weapon}"


def leave_the_wheel(table: AnyTable, who: Id) -> None:
    for craft in all_vehicles(table):
        if craft.driver == who:
            table.update(craft.id, driver=None)


def get_out(table: AnyTable, who: Id) -> None:
    at = table.position(who)
    movement.put_down(table, who, at and movement.free_spot(table, who, at))


def get_in(table: AnyTable, who: Id, craft: Id, drives: bool) -> None:
    if is_vehicle(table, who):
        raise Refusal(f"{ref(who)} is a vehicle, and that is for people.")
    seats = vehicle(table, craft).seats
    if seats and sum(c.id != who for c in riders(table, craft)) >= seats:
        table.warn(f"{ref(craft)} has no seat left for {ref(who)}.")
    leave_the_wheel(table, who)
    movement.leave_cover(table, who)
    table.update(who, aboard=craft, at=None)
    if drives:
        table.update(craft, driver=who)


def side_shown(table: AnyTable, who: Id, origin: Point | None) -> Side | None:
    """The side that their vehicle turns to that spot; None unless the map and its heading say."""
    craft, here = ride(table, who), table.position(who)
    if craft is None or craft.heading is None or here is None or origin is None or origin == here:
        return None
    off_the_nose = abs((round(geometry.bearing(here, origin)) - craft.heading + 180) % 360 - 180)
    if off_the_nose <= _HALF_ARC:
        return "front"
    return "rear" if off_the_nose >= 180 - _HALF_ARC else "side"
