"""What an encounter tracks besides its combatants: terminals, dropped items and revealed orders."""

from typing import Annotated

from pydantic import Field

from tracker.core.state.model import Id, Model, Name
from tracker.rules.squad.model.combatant import Kind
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
