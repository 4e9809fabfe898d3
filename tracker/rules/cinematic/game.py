"""The house-rule settings, and the table that these rules play at."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.errors import Refusal
from tracker.core.model import Id, Model
from tracker.core.table import Table
from tracker.rules.cinematic.person import Person
from tracker.rules.cinematic.vehicles.model import Vehicle

Fighter = Person | Vehicle


class Scene(Model):
    pass


class Settings(Model):
    reroll_initiative: Annotated[bool, Field(title="Roll initiative again each turn")] = True
    equal_passes: Annotated[
        bool, Field(title="A save passes on equal", description="Otherwise it must roll under.")
    ] = False
    death_saves: Annotated[Literal["each round", "each turn"], Field(title="Death saves come")] = "each round"
    head_doubling: Annotated[
        Literal["after armour", "before armour", "after BTM"], Field(title="Head damage doubles")
    ] = "after armour"
    staged_penetration: Annotated[bool, Field(title="Armour loses 1 SP to a hit that gets through")] = True
    layer_ev: Annotated[bool, Field(title="A second layer adds 1 EV, and a third 2 more")] = True


Game = Table[Fighter, Scene, Settings]


def person(table: Game, who: Id) -> Person:
    found = table.get(who)
    if not isinstance(found, Person):
        raise Refusal(f"{found.ref} is a vehicle, and that is for people.")
    return found


def vehicle(table: Game, who: Id) -> Vehicle:
    found = table.get(who)
    if not isinstance(found, Vehicle):
        raise Refusal(f"{found.ref} is not a vehicle.")
    return found


def people(table: Game) -> list[Person]:
    return [c for c in table.everyone() if isinstance(c, Person) and c.arrives is None]


def is_person(table: Game, who: Id | None) -> bool:
    return who is not None and table.has(who) and isinstance(table.get(who), Person)


def crew(table: Game, craft: Id) -> list[Person]:
    return [c for c in people(table) if c.aboard == craft]


def ride(table: Game, who: Id) -> Vehicle | None:
    """The vehicle that they are, or are in."""
    found = table.get(who)
    found = table.get(found.aboard) if found.aboard and table.has(found.aboard) else found
    return found if isinstance(found, Vehicle) else None
