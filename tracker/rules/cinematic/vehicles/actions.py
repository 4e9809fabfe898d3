"""Boarding and leaving a vehicle, manoeuvres and crashes."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tracker.core.actions.tokens import Move
from tracker.core.actions.vehicles import BaseBoard, BaseLeave, Crew, Heading
from tracker.core.combat import movement, vehicles
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Unit, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics import action_costs, checks, collisions, driving, ranges
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.table import Fighter, Game, is_person, person, ride, vehicle
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.vehicles import control

Speed = Annotated[int | None, Unit("mph"), Field(title="Speed", ge=0, le=9999)]
Altitude = Annotated[int | None, Unit("m"), Field(title="To altitude", ge=0, le=100_000)]
_SWINGS = ((30, 3), (45, 6), (180, 12))
"""Up to each angle, what a turn's movement is divided by to give the swing."""

HAZARDS = (Term("Slippery", -3), Term("Ice", -5), Term("Busy", -5), Term("Cannot see", -10))


def craft_of(table: Game, who: Id) -> Vehicle:
    return vehicle(table, vehicles.required_ride(table, who).id)


class Board(BaseBoard):
    def reach(self, table: Game) -> bool:
        """From out of reach they walk to it, through any fire on the way."""
        who, craft = self.who, vehicle(table, self.target)
        reach = ranges.REACH_METRES * (2 if craft.large else 1)
        ranges.warn_if_out_of_reach(table, who, craft.id, reach)
        sheet, there = person(table, who), table.position(craft.id)
        if there is None or sheet.aboard or helpless(sheet) or (table.measured(who, craft.id) or 0) <= reach:
            return True
        end = movement.free_spot(table, who, there, sheet.at)
        Move(who=who, to=end).run(table)
        return not helpless(table.get(who)) and table.position(who) == end

    def at_the_wheel(self, table: Game) -> Id:
        return driving.at_the_wheel(table, vehicle(table, self.target))

    def pay(self, table: Game) -> None:
        action_costs.spend_action(table, self.who)


class Leave(BaseLeave):
    def pay(self, table: Game) -> None:
        action_costs.spend_action(table, self.who)

    def run(self, table: Game) -> None:
        craft = craft_of(table, person(table, self.who).id)
        if craft.speed:
            table.warn(f"{craft.ref} is doing {craft.speed} mph.")
        super().run(table)


def at_speed(craft: Vehicle, speed: int | None) -> Vehicle:
    """The vehicle at the speed given in a form, if one was."""
    return craft if speed is None else craft.but(speed=speed)


def warn_if_too_fast(table: Game, craft: Vehicle) -> None:
    if craft.speed > craft.top_speed_now:
        table.warn(f"{craft.ref}'s top speed is {craft.top_speed_now} mph.")


def manoeuvres(table: Game, values: Values) -> list[Option]:
    craft = ride(table, values["who"])
    unfit = "air"
    if craft and (craft.flies or craft.suit):
        unfit = "ground" if craft.flies else ""
    rows = [row for row in table.chart("manoeuvres").rows if row.text("For") != unfit]
    return [Option(r.text("Manoeuvre"), f"{r.text('Manoeuvre')} ({r.whole('Difficulty')})") for r in rows]


class AtTheWheel(Action):
    """Something that a driver does, or a vehicle does by itself."""

    group = "Vehicles"

    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return vehicles.is_driver(table, values["who"])

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"speed": craft_of(table, values["who"]).speed}


class Manoeuvre(AtTheWheel, Rolling):
    verb = "manoeuvre"
    aliases = ("manoeuvres", "maneuver")
    words = ("what",)
    title = "Manoeuvre"
    help = "REF, skill and handling against the manoeuvre. Failing loses control."
    what: Annotated[str, Pick(manoeuvres), Field(title="Manoeuvre")] = "Swerve"
    speed: Speed = None
    altitude: Altitude = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        craft = ride(table, values["who"])
        return ["what", "speed", "altitude"] if craft and (craft.flies or craft.suit) else ["what", "speed"]

    def _terms(self, table: Game, craft: Vehicle) -> list[Term]:
        who = driving.at_the_wheel(table, craft)
        costs = action_costs.penalties(person(table, who)) if who != craft.id else []
        return [*driving.control_terms(table, craft), *costs, *driving.speed_terms(craft)]

    def _difficulty(self, table: Game) -> int:
        return table.chart("manoeuvres").named(self.what).whole("Difficulty")

    def preview(self, table: Game) -> Preview:
        terms = self._terms(table, at_speed(craft_of(table, self.who), self.speed))
        summary = f"= {total(self.adjusted(terms))} against {self._difficulty(table)}"
        return Preview(tuple(terms), HAZARDS, summary)

    def run(self, table: Game) -> None:
        craft = at_speed(craft_of(table, self.who), self.speed)
        if craft.immobile:
            raise Refusal(f"{craft.ref} cannot move.")
        warn_if_too_fast(table, craft)
        terms, driver = self.adjusted(self._terms(table, craft)), driving.at_the_wheel(table, craft)
        if driver != craft.id:
            action_costs.spend_action(table, driver)
        table.update(craft.id, speed=craft.speed)
        table.begin(f"{craft.ref} tries a manoeuvre ({self.what.lower()})")
        checked = checks.check(table, driver, self.what, terms, self._difficulty(table))
        if checked.passed:
            table.update(craft.id, altitude=craft.altitude if self.altitude is None else self.altitude)
            control.pulled_off(table, craft.id, self.what)
            table.announce("done")
        else:
            control.lose_control(table, craft.id, -checked.margin)


def _obstacles(table: Game, values: Values) -> list[Option]:
    craft = ride(table, values["who"])
    return [Option(c.id, c.name) for c in table.everyone() if not c.aboard and c is not craft]


Obstacle = Annotated[Id | None, Pick(_obstacles, combatants=True, noun="obstacle")]


def _meeting(table: Game, who: Id, target: Id | None) -> str:
    """How two vehicles meet, by the heading of the one that is struck."""
    if target is None or not table.has(target):
        return "head-on"
    facing = driving.facing_towards(table, target, table.position(who))
    return next(meeting for meeting, struck in collisions.STRUCK_ON.items() if struck == facing)


class Crash(AtTheWheel):
    verb = "crash"
    aliases: ClassVar[tuple[str, ...]] = ("crashes", "rams")
    words = ("target",)
    title = "Crash"
    help = "A d10 for each 5 mph, to the vehicle and to whatever it hits. A large craft works by Penetration."
    target: Annotated[Obstacle, Field(title="Into")] = None
    speed: Speed = None
    meeting: Annotated[Literal["head-on", "from behind", "side on"] | None, Field(title="Meeting")] = None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        two = table.has(values.get("target")) and not is_person(table, values["target"])
        return ["target", "speed", "meeting"] if two else ["target", "speed"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return super().suggest(table, values) | {
            "meeting": _meeting(table, values["who"], values.get("target"))
        }

    def parties(self, table: Game) -> tuple[Vehicle, Fighter | None]:
        craft, other = craft_of(table, self.who), table.get(self.target) if self.target else None
        if other and craft.id in (other.id, other.aboard):
            raise Refusal(f"{craft.ref} cannot crash into itself.")
        return craft, other

    def run(self, table: Game) -> None:
        craft, other = self.parties(table)
        mph = at_speed(craft, self.speed).speed
        meeting = self.meeting or _meeting(table, self.who, self.target)
        if isinstance(other, Vehicle):
            mph = collisions.closing_speed(mph, other, meeting)
        table.begin(f"{craft.ref} hits {other.ref if other else 'an obstacle'}")
        facing = collisions.STRUCK_ON[meeting]
        if craft.large:
            table.update(craft.id, speed=0)
            collisions.knock_off_course(table, self.target)
            collisions.collide(table, craft.id, mph, self.target, facings=("front", facing))
        else:
            collisions.crash(table, craft.id, mph, self.target, facing)
        collisions.aftermath(table)


class Sideswipe(Crash):
    verb = "sideswipe"
    aliases = ("sideswipes",)
    title = "Sideswipe"
    help = "A glancing blow to both vehicles' sides, by speed and by the weight of what each hits."

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["target", "speed"]

    def run(self, table: Game) -> None:
        craft, other = self.parties(table)
        if other and (driving.ahead(table, craft.id, other.id) or 0) not in range(-10, 11):
            table.warn(f"{other.ref} is not alongside.")
        table.begin(f"{craft.ref} sideswipes {other.ref if other else 'an obstacle'}")
        collisions.sideswipe(table, craft.id, at_speed(craft, self.speed).speed, self.target)
        collisions.aftermath(table)


class WideTurn(AtTheWheel):
    verb = "corner"
    aliases = ("corners",)
    words = ("angle", "room")
    title = "Take a corner"
    help = "How far it swings wide at this speed. With less room than that, it crashes."
    angle: Annotated[int, Unit("°"), Field(title="Turn of", ge=1, le=180)] = 45
    room: Annotated[float, Unit(), Field(title="Room", gt=0, le=100_000)] = 20
    speed: Speed = None

    def _swing(self, table: Game) -> tuple[Vehicle, float, str]:
        craft = at_speed(craft_of(table, self.who), self.speed)
        kind = "aircraft" if craft.suit and craft.flies else craft.craft
        times = table.chart("turning").named(kind).number("Swing ×")
        divisor = next(divisor for most, divisor in _SWINGS if self.angle <= most)
        metres = round(craft.pace / divisor * times, 1)
        return craft, metres, f"{craft.pace} m a turn ÷ {divisor} × {times:g} swings {metres:g} m wide"

    def preview(self, table: Game) -> Preview:
        _, metres, working = self._swing(table)
        return Preview(summary=f"{working}: it {'crashes' if metres > self.room else 'clears'}")

    def run(self, table: Game) -> None:
        craft, metres, working = self._swing(table)
        table.put(craft)
        table.begin(f"{craft.ref} takes a corner")
        table.step("Wide turn", text=f"{working}, with {self.room:g} m of room")
        if metres > self.room:
            collisions.crash(table, craft.id, craft.speed)
            collisions.aftermath(table)
        else:
            table.announce("clears it")


ACTIONS = (Board, Leave, Crew, Heading, Manoeuvre, WideTurn, Sideswipe, Crash)
