"""Turning, boarding and leaving a vehicle. A rule set with vehicles lists these, and adds its costs."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.combat import vehicles
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, RowEdit
from tracker.core.engine.fields import Pick, Unit, Values, Who
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.state.vehicle import BaseVehicle
from tracker.core.text.references import ref


def vehicle_options(table: AnyTable, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in vehicles.all_vehicles(table)]


def _passengers(table: AnyTable, values: Values) -> list[Option]:
    here = (c for c in table.everyone() if c.arrives is None and not isinstance(c, BaseVehicle))
    return [Option(c.id, c.name) for c in here]


class VehicleEdit(RowEdit):
    group = "Vehicles"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return vehicles.is_vehicle(table, values["who"])


class Heading(VehicleEdit):
    verb = "heading"
    words = ("degrees",)
    title = "Set the heading"
    undo_label = "turning {who}"
    help = "Degrees clockwise from the top of the map. Driving turns it too."
    degrees: Annotated[int, Unit("°"), Field(title="Heading", ge=-360, le=360)]

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"degrees": vehicles.required_ride(table, values["who"]).heading or 0}

    def run(self, table: AnyTable) -> None:
        table.update(vehicles.required_ride(table, self.who).id, heading=self.degrees % 360)


class Crew(VehicleEdit):
    verb = "crew"
    words = ("aboard",)
    title = "Crew"
    help = "Say who is aboard, without it costing them an action."
    driver: Annotated[Id | None, Pick(_passengers), Field(title="Driver")] = None
    aboard: Annotated[tuple[Id, ...], Pick(_passengers, combatants=True), Field(title="Aboard")] = ()

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        craft = vehicles.vehicle(table, values["who"])
        aboard = tuple(c.id for c in vehicles.riders(table, craft.id))
        return {"driver": vehicles.driver_of(table, craft), "aboard": aboard}

    def run(self, table: AnyTable) -> None:
        wanted = dict.fromkeys([*([self.driver] if self.driver else []), *self.aboard])
        for rider in vehicles.riders(table, self.who):
            if rider.id not in wanted:
                vehicles.get_out(table, rider.id)
        table.update(vehicles.vehicle(table, self.who).id, driver=None)
        for index, who in enumerate(wanted):
            vehicles.get_in(table, who, self.who, drives=index == 0)


class BaseBoard(Action):
    verb = "board"
    aliases = ("boards", "enters")
    words = ("target", "seat")
    title = "Board a vehicle"
    undo_label = "{who} boarding"
    help = "They take the wheel if nobody fit to drive has it, and an unmanned vehicle joins their side."
    group = "Vehicles"
    who: Who
    target: Annotated[Id, Pick(vehicle_options, combatants=True), Field(title="Vehicle")]
    seat: Annotated[Literal["driver", "passenger"] | None, Field(title="As")] = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(vehicles.all_vehicles(table)) and not vehicles.is_vehicle(table, values["who"])

    def reach(self, table: AnyTable) -> bool:
        """Get to the vehicle. Returns whether they made it."""
        raise NotImplementedError

    def at_the_wheel(self, table: AnyTable) -> Id:
        """Its driver if they are fit to drive, else the vehicle itself."""
        raise NotImplementedError

    def pay(self, table: AnyTable) -> None:
        raise NotImplementedError

    def run(self, table: AnyTable) -> None:
        craft = vehicles.vehicle(table, self.target)
        if not self.reach(table):
            return
        drives = self.seat == "driver" if self.seat else self.at_the_wheel(table) in (craft.id, self.who)
        if table.clock.started:
            self.pay(table)
        if drives and all(table.out(other.id) for other in vehicles.riders(table, craft.id)):
            table.update(craft.id, side=table.get(self.who).side)
        vehicles.get_in(table, self.who, craft.id, drives)
        table.begin(f"{ref(self.who)} {'takes the wheel of' if drives else 'boards'} {craft.ref}")


class BaseLeave(Action):
    verb = "leave"
    aliases = ("leaves", "gets out")
    title = "Leave the vehicle"
    undo_label = "{who} getting out"
    group = "Vehicles"
    who: Who

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.get(values["who"]).aboard is not None

    def pay(self, table: AnyTable) -> None:
        raise NotImplementedError

    def run(self, table: AnyTable) -> None:
        craft = vehicles.required_ride(table, self.who)
        if craft.id == self.who:
            raise Refusal(f"{craft.ref} is a vehicle, and that is for people.")
        if table.clock.started:
            self.pay(table)
        vehicles.get_out(table, self.who)
        table.begin(f"{ref(self.who)} gets out of {craft.ref}")
