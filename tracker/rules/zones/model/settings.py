"""The house-rule settings, the type of table that these rules use, and lookups on it."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Model
from tracker.rules.zones.model.combatant import Fighter, Person, Vehicle


class Scene(Model):
    pass


class Settings(Model):
    redraw: Annotated[bool, Field(title="Draw new initiative cards each round")] = True
    defence_asked: Annotated[
        Literal["players", "everyone", "nobody"],
        Field(title="Ask about dodging and defending", description="For the rest, tick it in the attack."),
    ] = "players"
    anyone_pushes: Annotated[bool, Field(title="Non-player characters can push")] = False
    broken_drop_out: Annotated[bool, Field(title="Broken non-player characters leave the order")] = True
    damage_stresses: Annotated[bool, Field(title="Taking damage adds 1 Stress")] = False
    inches: Annotated[
        bool,
        Field(title="Measure in tabletop inches", description="Outdoors, each six inches is then a zone."),
    ] = False


Game = Table[Fighter, Scene, Settings]


def person(table: Game, who: Id) -> Person:
    found = table.get(who)
    if not isinstance(found, Person):
        raise Refusal(f"{found.ref} is a {found.kind}, and that is for people.")
    return found


def vehicle(table: Game, who: Id) -> Vehicle:
    found = table.get(who)
    if not isinstance(found, Vehicle):
        raise Refusal(f"{found.ref} is not a vehicle.")
    return found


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
