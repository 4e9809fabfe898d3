"""The type of this rule set's Table, lookups on it, and the length of its turns."""

from typing import cast

from tracker.core.combat import vehicles
from tracker.core.combat.rest import MINUTES_IN
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.scene import Scene
from tracker.rules.cinematic.model.settings import Settings
from tracker.rules.cinematic.model.vehicle import Vehicle

Fighter = Person | Vehicle


Game = Table[Fighter, Scene, Settings]

TURNS_IN = {"turns": 1} | {unit: 20 * minutes for unit, minutes in MINUTES_IN.items()}
"""Turns of three seconds in each unit of time."""


def person(table: Game, who: Id) -> Person:
    found = table.get(who)
    if not isinstance(found, Person):
        raise Refusal(f"{found.ref} is a vehicle, and that is for people.")
    return found


def vehicle(table: Game, who: Id) -> Vehicle:
    return cast(Vehicle, vehicles.vehicle(table, who))


def people(table: Game) -> list[Person]:
    return [c for c in table.everyone() if isinstance(c, Person) and c.arrives is None]


def is_person(table: Game, who: Id | None) -> bool:
    return who is not None and table.has(who) and isinstance(table.get(who), Person)


def crew(table: Game, craft: Id) -> list[Person]:
    return [c for c in people(table) if c.aboard == craft]


def ride(table: Game, who: Id) -> Vehicle | None:
    """The vehicle that they are, or are in."""
    return cast("Vehicle | None", vehicles.ride(table, who))


def modifier(table: Game, situation: str) -> int:
    """From the table of attack modifiers."""
    return table.chart("modifiers").named(situation).whole("Modifier")
