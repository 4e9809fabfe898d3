"""Boarding and leaving a vehicle, manoeuvres and crashes."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core import movement
from tracker.core.action import Action, Rolling
from tracker.core.display import Preview
from tracker.core.errors import Refusal
from tracker.core.fields import Pick, Unit, Values, Who
from tracker.core.log import Term, ref, total
from tracker.core.model import Id
from tracker.core.questions import Option
from tracker.rules.cinematic import checks, economy
from tracker.rules.cinematic.game import Game, is_person, people, person, ride, vehicle
from tracker.rules.cinematic.vehicles import driving
from tracker.rules.cinematic.vehicles.model import Vehicle

Speed = Annotated[int | None, Unit("mph"), Field(title="Speed", ge=0, le=9999)]
_CONDITIONS = (Term("Slippery", -3), Term("Ice", -5), Term("Busy", -5), Term("Cannot see", -10))


def _vehicles(table: Game, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in table.everyone() if isinstance(c, Vehicle)]


def _people(table: Game, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in people(table)]


def _craft(table: Game, who: Id) -> Vehicle:
    craft = ride(table, who)
    if craft is None:
        raise Refusal(f"{ref(who)} is not in a vehicle.")
    return craft


def get_out(table: Game, who: Id) -> None:
    craft, at = ride(table, who), table.position(who)
    if craft and craft.driver == who:
        table.update(craft.id, driver=None)
    movement.put_down(table, who, at and movement.free_spot(table, who, at))


def get_in(table: Game, who: Id, craft: Id, drives: bool) -> None:
    if person(table, who).aboard:
        get_out(table, who)
    movement.leave_cover(table, who)
    table.update(who, aboard=vehicle(table, craft).id, at=None)
    if drives:
        table.update(craft, driver=who)


class Board(Action):
    verb = "board"
    aliases = ("boards", "enters")
    words = ("target", "seat")
    title = "Board a vehicle"
    help = "The first one in takes the wheel."
    group = "Vehicles"
    who: Who
    target: Annotated[Id, Pick(_vehicles, combatants=True), Field(title="Vehicle")]
    seat: Annotated[Literal["driver", "passenger"] | None, Field(title="As")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"]) and bool(_vehicles(table, values))

    def label(self, table: Game) -> str:
        return f"{ref(self.who)} boarding"

    def run(self, table: Game) -> None:
        craft = vehicle(table, self.target)
        drives = self.seat == "driver" if self.seat else driving.driver_of(table, craft) in (None, self.who)
        if table.clock.started:
            economy.spend_action(table, self.who)
        get_in(table, self.who, craft.id, drives)
        table.begin(f"{ref(self.who)} {'takes the wheel of' if drives else 'boards'} {craft.ref}")


class Leave(Action):
    verb = "leave"
    aliases = ("leaves", "gets out")
    title = "Leave the vehicle"
    group = "Vehicles"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.get(values["who"]).aboard is not None

    def label(self, table: Game) -> str:
        return f"{ref(self.who)} getting out"

    def run(self, table: Game) -> None:
        craft = _craft(table, person(table, self.who).id)
        if craft.speed:
            table.warn(f"{craft.ref} is doing {craft.speed} mph.")
        if table.clock.started:
            economy.spend_action(table, self.who)
        get_out(table, self.who)
        table.begin(f"{ref(self.who)} gets out of {craft.ref}")


class Crew(Action):
    verb = "crew"
    words = ("aboard",)
    title = "Crew"
    help = "Say who is aboard, without it costing them an action."
    shown = "row"
    group = "Vehicles"
    edit = True
    who: Who
    driver: Annotated[Id | None, Pick(_people), Field(title="Driver")] = None
    aboard: Annotated[tuple[Id, ...], Pick(_people, combatants=True), Field(title="Aboard")] = ()

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return not is_person(table, values["who"])

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        aboard = tuple(c.id for c in people(table) if c.aboard == values["who"])
        return {"driver": driving.driver_of(table, vehicle(table, values["who"])), "aboard": aboard}

    def run(self, table: Game) -> None:
        wanted = dict.fromkeys([*([self.driver] if self.driver else []), *self.aboard])
        for sheet in people(table):
            if sheet.aboard == self.who and sheet.id not in wanted:
                get_out(table, sheet.id)
        table.update(vehicle(table, self.who).id, driver=None)
        for index, who in enumerate(wanted):
            get_in(table, who, self.who, drives=index == 0)


def _manoeuvres(table: Game, values: Values) -> list[Option]:
    rows = table.chart("manoeuvres").rows
    return [Option(r.text("Manoeuvre"), f"{r.text('Manoeuvre')} ({r.whole('Difficulty')})") for r in rows]


class Manoeuvre(Rolling):
    verb = "manoeuvre"
    aliases = ("manoeuvres", "maneuver")
    words = ("what",)
    title = "Manoeuvre"
    help = "REF, skill and handling against the manoeuvre. Failing loses control."
    group = "Vehicles"
    what: Annotated[str, Pick(_manoeuvres), Field(title="Manoeuvre")] = "Swerve"
    speed: Speed = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        craft = ride(table, values["who"])
        return craft is not None and values["who"] in (craft.id, craft.driver)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"speed": _craft(table, values["who"]).speed}

    def _speed(self, craft: Vehicle) -> int:
        return craft.speed if self.speed is None else self.speed

    def _terms(self, table: Game, craft: Vehicle) -> list[Term]:
        who, fast = driving.at_the_wheel(table, craft), driving.speed_penalty(craft, self._speed(craft))
        costs = economy.penalties(person(table, who)) if who != craft.id else []
        return [*driving.control_terms(table, craft), *costs, *([Term("Speed", -fast)] if fast else [])]

    def _difficulty(self, table: Game) -> int:
        return table.chart("manoeuvres").named(self.what).whole("Difficulty")

    def preview(self, table: Game) -> Preview:
        terms = self._terms(table, _craft(table, self.who))
        summary = f"= {total(self.adjusted(terms))} against {self._difficulty(table)}"
        return Preview(tuple(terms), _CONDITIONS, summary)

    def run(self, table: Game) -> None:
        craft = _craft(table, self.who)
        if craft.immobile:
            raise Refusal(f"{craft.ref} cannot move.")
        if self._speed(craft) > craft.top_speed_now:
            table.warn(f"{craft.ref}'s top speed is {craft.top_speed_now} mph.")
        terms, driver = self.adjusted(self._terms(table, craft)), driving.at_the_wheel(table, craft)
        if driver != craft.id:
            economy.spend_action(table, driver)
        table.update(craft.id, speed=self._speed(craft))
        table.begin(f"{craft.ref} tries a manoeuvre ({self.what.lower()})")
        checked = checks.check(table, driver, self.what, terms, self._difficulty(table))
        if checked.passed:
            table.outcome("done", told="done")
        else:
            driving.lose_control(table, craft.id, -checked.margin)


def _obstacles(table: Game, values: Values) -> list[Option]:
    craft = ride(table, values["who"])
    return [Option(c.id, c.name) for c in table.everyone() if not c.aboard and c is not craft]


class Crash(Action):
    verb = "crash"
    aliases = ("crashes", "rams")
    words = ("target",)
    title = "Crash"
    help = "A d10 for each 5 mph, to the vehicle and to whatever it hits."
    group = "Vehicles"
    who: Who
    target: Annotated[Id | None, Pick(_obstacles, combatants=True), Field(title="Into")] = None
    speed: Speed = None
    meeting: Annotated[Literal["head-on", "from behind", "side on"], Field(title="Meeting")] = "head-on"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return Manoeuvre.offered(table, values)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return Manoeuvre.suggest(table, values)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        two = table.has(values.get("target")) and not is_person(table, values["target"])
        return ["target", "speed", "meeting"][: 3 if two else 2]

    def run(self, table: Game) -> None:
        craft, other = _craft(table, self.who), table.get(self.target) if self.target else None
        if other and craft.id in (other.id, other.aboard):
            raise Refusal(f"{craft.ref} cannot crash into itself.")
        mph = craft.speed if self.speed is None else self.speed
        if isinstance(other, Vehicle):
            mph = abs(mph + {"head-on": 1, "from behind": -1, "side on": 0}[self.meeting] * other.speed)
        table.begin(f"{craft.ref} hits {other.ref if other else 'an obstacle'}")
        driving.crash(table, craft.id, mph, self.target)
        driving.aftermath(table)


ACTIONS = (Board, Leave, Crew, Manoeuvre, Crash)
