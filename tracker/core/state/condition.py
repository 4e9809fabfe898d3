"""A condition on a combatant, and when it ends."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.state.model import Id, Model, Name


class Until(Model):
    """An end on the clock. It comes with the anchor's own turn, or when that turn of the clock is over."""

    tick: int
    anchor: Id | None = None
    edge: Literal["start", "end"] = "end"


class Condition(Model):
    name: Name
    modifiers: dict[str, int] = {}
    """Keyed by the rule set's `modifiers`."""
    until: Until | None = None
    level: Annotated[int, Field(ge=0)] = 1
    """How much of it there is: stacks, points lost, or the size of a crowd."""
    tick: Annotated[int, Field(ge=0)] = 1
    """A moment on the clock that its rule looks at, such as when a grapple began."""
    turns_left: Annotated[int, Field(ge=0)] = 1
    """A countdown that outlasts the encounter, which `until` does not."""
    source: Id | None = None
    announced: bool = False
    """The players are told of it, although it is the GM's own."""
