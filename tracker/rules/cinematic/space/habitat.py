"""The surroundings, and what the GM and the crew do about the air."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.actions.map_tools import Where
from tracker.core.combat import conditions
from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import action_costs, ranges
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.model.conditions import HYPOXIA, SUFFOCATING
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import TURNS_IN, Game, people, person
from tracker.rules.cinematic.space import air, weightless
from tracker.rules.cinematic.vehicles import drones

_NONE = "none"


def _names(chart: str, none: str = "") -> Pick:
    def options(table: Game, values: Values) -> list[Option]:
        names = [str(cells[0]) for cells in table.chart(chart).cells]
        return [*([Option(_NONE, none)] if none else []), *(Option(name, name) for name in names)]

    return Pick(options)


class Surroundings(Action):
    verb = "surroundings"
    title = "Gravity, hull, radiation and jamming"
    help = "With a hull, stray rounds let the air out, and outdoor zones are vacuum."
    shown = "fight"
    group = "Surroundings"
    weightless: Annotated[bool | None, Field(title="Zero gee")] = None
    hull: Annotated[str | None, _names("hulls", "No vacuum outside"), Field(title="Hull")] = None
    radiation: Annotated[str | None, _names("radiation sources", "None"), Field(title="Radiation")] = None
    ecm: Annotated[Literal["none", "heavy", "near a jammer"] | None, Field(title="Jamming")] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        scene = table.scene
        named = {"hull": scene.hull or _NONE, "radiation": scene.radiation or _NONE}
        return {"weightless": scene.zero_gee, "ecm": scene.ecm} | named

    def run(self, table: Game) -> None:
        before = table.scene
        given = {"zero_gee": self.weightless, "hull": self.hull, "radiation": self.radiation}
        changes = {
            name: "" if value == _NONE else value for name, value in given.items() if value is not None
        }
        table.update_scene(**changes, ecm=self.ecm or before.ecm)
        scene = table.scene
        facts = ["zero gee" if scene.zero_gee else "gravity", scene.hull.lower(), scene.radiation.lower()]
        table.begin("The surroundings change", public=False)
        if scene.ecm != "none":
            facts.append("jamming")
        table.outcome(", ".join(filter(None, facts)))
        if before.hull and not scene.hull:
            table.update_scene(air={})
            air.breathe(table, 0)
        if scene.zero_gee != before.zero_gee:
            weightless.gravity_changed(table)
        if scene.ecm not in ("none", before.ecm):
            drones.jam(table)


def _place(table: Game, at: Point | None) -> Id:
    place = air.place_at(table, at)
    if place is None:
        raise Refusal("Click inside an indoor zone.")
    return place


class InAZone(Action):
    shown = "fight"
    group = "Surroundings"
    at: Where = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(table.scene.hull)

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), at=not table.board.zones)


class Breach(InAZone):
    verb = "breach"
    words = ("at", "damage")
    title = "Hit the hull"
    help = "Each point past its SP is an inch of hole, which loses 6 m³ of air in a turn."
    damage: Annotated[DiceText, Field(title="Damage")] = "4d6"

    def run(self, table: Game) -> None:
        if not table.scene.hull:
            raise Refusal("There is no hull here. Set one in the Fight menu, with the gravity.")
        air.stray(table, Weapon(name="hit", damage=self.damage), _place(table, self.at), 1)


class SetAir(InAZone):
    verb = "air"
    words = ("at", "pressure")
    title = "Change the air"
    help = "Refill it, give its true volume, seal its holes, or start its oxygen running out."
    pressure: Annotated[int | None, Unit("%"), Field(title="Air", ge=0, le=100)] = None
    volume: Annotated[int | None, Unit("m³"), Field(title="Volume", ge=1, le=10_000_000)] = None
    oxygen: Annotated[
        int | None,
        Unit("min"),
        Field(title="Oxygen left", description="Blank if it is renewed.", ge=0, le=1_000_000),
    ] = None
    sealed: Annotated[bool, Field(title="Seal every hole")] = False

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        room = air.compartment(table, _place(table, values.get("at")))
        oxygen = None if room.oxygen is None else room.oxygen // TURNS_IN["minutes"]
        return {"pressure": round(100 * room.pressure), "volume": round(room.volume), "oxygen": oxygen}

    def run(self, table: Game) -> None:
        place = _place(table, self.at)
        room = air.compartment(table, place)
        air.put(
            table, place, room.but(volume=self.volume or room.volume, holes=() if self.sealed else room.holes)
        )
        for joined in next(section.places for section in air.sections(table) if place in section.places):
            room = air.compartment(table, joined)
            pressure = room.pressure if self.pressure is None else self.pressure / 100
            oxygen = None if self.oxygen is None else self.oxygen * TURNS_IN["minutes"]
            air.put(table, joined, room.but(pressure=pressure, oxygen=oxygen))
        table.begin(f"The air changes in {air.name_of(table, place)}")
        table.outcome(air.describe(table, place)[0])
        air.breathe(table, 0)


class Patch(Personal):
    verb = "patch"
    aliases = ("patches",)
    words = ("using",)
    title = "Patch a hole"
    help = "One action seals the widest hole in their zone that the patch will cover."
    group = "Space"
    using: Annotated[str, _names("patches"), Field(title="With")] = "Slap patch"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        room = table.scene.air.get(air.place_of(table, values["who"]) or "")
        return super().offered(table, values) and room is not None and bool(room.holes)

    def run(self, table: Game) -> None:
        place = air.place_of(table, self.who) or ""
        room = table.scene.air.get(place)
        widest = table.chart("patches").named(self.using).whole("Widest hole (in)")
        holes = sorted(room.holes) if room else []
        fitting = [hole for hole in holes if hole <= widest]
        if room is None or not fitting:
            raise Refusal(f"There is no hole of {widest} inches or less where {ref(self.who)} is.")
        action_costs.spend_action(table, self.who)
        holes.remove(fitting[-1])
        air.put(table, place, room.but(holes=holes))
        table.begin(f"{ref(self.who)} patches a hole of {fitting[-1]}″")
        table.outcome(f"{count(len(holes), 'hole')} left", told="" if holes else "sealed")


def _starved(table: Game, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in people(table) if c.has(HYPOXIA) and not c.has(SUFFOCATING)]


class TreatHypoxia(Personal):
    verb = "treat"
    aliases = ("treats",)
    words = ("target",)
    title = "Treat hypoxia"
    help = "Once they have air again, 1d6/2 of the lost INT comes back. The rest is gone for good."
    group = "Space"
    target: Annotated[Id, Pick(_starved, combatants=True), Field(title="Patient")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and bool(_starved(table, values))

    def run(self, table: Game) -> None:
        patient = person(table, self.target)
        hypoxia = patient.condition(HYPOXIA)
        if hypoxia is None:
            raise Refusal(f"{patient.ref} has lost no INT for want of air.")
        ranges.warn_if_out_of_reach(table, self.who, self.target)
        table.begin(f"{ref(self.who)} treats {patient.ref} for hypoxia")
        rolled = table.roll(Roll(self.who, "for INT restored", "1d6/2"))
        table.step("Restored", rolled.terms, about=self.target)
        lost = max(0, hypoxia.level - rolled.total)
        conditions.remove(table, self.target, HYPOXIA)
        table.update(self.target, stats={**patient.stats, "INT": max(1, patient.base("INT") - lost)})
        table.outcome(f"{lost} INT lost for good" if lost else "a full recovery")


ACTIONS = (Surroundings, Breach, SetAir, Patch, TreatHypoxia)
