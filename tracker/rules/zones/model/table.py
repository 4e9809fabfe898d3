"""The type of this rule set's Table, and lookups on it."""

from typing import cast

from tracker.core.combat import vehicles
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Model
from tracker.rules.zones.model.combatant import Fighter, Person, Vehicle
from tracker.rules.zones.model.settings import Settings


class Scene(Model):
    pass


Game = Table[Fighter, Scene, Settings]


def person(table: Game, who: Id) -> Person:
    found = table.get(who)
    if not isinstance(found, Person):
        raise Refusal(f"{found.ref} is a {found.kind}, and that is for people.")
    return found


def vehicle(table: Game, who: Id) -> Vehicle:
    return cast(Vehicle, vehicles.vehicle(table, who))


def person_or_none(table: Game, who: Id | None) -> Person | None:
    found = table.encounter.combatants.get(who or "")
    return found if isinstance(found, Person) else None


def people(table: Game) -> list[Person]:
    """The people who are in the fight, without the creatures and vehicles."""
    return [c for c in table.fighting() if isinstance(c, Person)]


def modifier(table: Game, situation: str, times: int = 1) -> Term:
    return Term(situation, times * table.chart("modifiers").named(situation).whole("Dice"))


def offered_modifiers(table: Game) -> tuple[Term, ...]:
    """The situations that the GM can add to any roll."""
    return tuple(Term(row.text("Situation"), row.whole("Dice")) for row in table.chart("situations").rows)
