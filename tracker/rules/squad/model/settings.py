"""What lies on the board, the house-rule settings, and the table that these rules play at."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.engine.table import Table
from tracker.core.state.model import Id, Model, Name
from tracker.rules.squad.model.combatant import Kind, Person
from tracker.rules.squad.model.gear import Item

Difficulty = Annotated[int, Field(ge=0, le=99)]


class Terminal(Model):
    name: Name = "Terminal"
    difficulty: Difficulty
    used_by: tuple[str, ...] = ()
    """The sides that passed its test, in the last turn in which any did."""


class Arrow(Model):
    """An order that has been revealed."""

    who: Id
    kind: Kind
    start: Id
    end: Id
    worked: bool | None = None
    """None until it is settled."""


class Scene(Model):
    terminals: dict[Id, Terminal] = {}
    floor: dict[Id, tuple[Item, ...]] = {}
    """What has been dropped, by square."""
    arrows: tuple[Arrow, ...] = ()


class Settings(Model):
    low_obstacles_hide: Annotated[
        Literal["mortally wounded", "badly wounded too"],
        Field(title="Low obstacles hide the", description="The rules say both."),
    ] = "mortally wounded"
    half_rounds_up: Annotated[
        bool, Field(title="Half Strength rounds up", description="For a blow without a melee weapon.")
    ] = False
    medic_ignores_wounds: Annotated[
        bool,
        Field(
            title="A medic's wounds count only when healing themself",
            description="Otherwise they count whoever the patient is.",
        ),
    ] = False
    open_orders: Annotated[
        bool,
        Field(
            title="Show every side's orders in this window",
            description="For a GM who enters them all. The players' screen still shows none.",
        ),
    ] = False
    strict: Annotated[
        bool,
        Field(
            title="Strict, for two players with no GM",
            description="Orders past the rules are refused, and each side reads only its own sheets.",
        ),
    ] = False


Game = Table[Person, Scene, Settings]


def figure(table: Game, name: str) -> int:
    return table.chart("figures").named(name).whole("Value")


def range_of(table: Game, item: Item) -> int:
    return item.range or figure(table, "Jump" if item.use == "jump armour" else f"Range, {item.weight}")
