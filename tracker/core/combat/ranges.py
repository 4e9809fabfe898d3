"""Range and sight between two combatants: measured on the map, or given by the GM and remembered."""

from typing import Annotated

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Rare, Unit
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id
from tracker.core.text.references import ref

GivenRange = Annotated[float | None, Rare(), Unit(), Field(title="Range", ge=0, le=1_000_000)]
"""An action's field for a range that the GM gives, in the rule set's unit."""


def band_pick(bands: tuple[str, ...]) -> Pick:
    """Marks a field as one of these range bands, picked with the number keys."""
    options = [Option(band, band[0].upper() + band[1:]) for band in bands]
    return Pick(lambda table, values: options, keys=True)


def known_range(table: AnyTable, a: Id, b: Id) -> float | None:
    """From the map, or else as the GM last gave it."""
    measured = table.measured(a, b)
    return table.remembered_range(a, b) if measured is None else measured


def remember_if_unmapped(table: AnyTable, a: Id, b: Id, distance: float) -> None:
    if table.measured(a, b) is None:
        table.remember_range(a, b, distance)


def forget_ranges(table: AnyTable, who: Id) -> None:
    """Drop every remembered range to or from this combatant."""
    for other in table.everyone():
        if who in other.ranges:
            table.update(other.id, ranges={key: far for key, far in other.ranges.items() if key != who})
    table.update(who, ranges={})


def in_sight(table: AnyTable, a: Id, b: Id) -> bool:
    """True unless the map shows otherwise."""
    here, there = table.position(a), table.position(b)
    return here is None or there is None or table.space.sight(here, there)


def in_line_of_fire(table: AnyTable, a: Id, b: Id) -> bool:
    """Stricter than `in_sight`: between two rooms, the line must pass through the doorway itself."""
    here, there = table.position(a), table.position(b)
    return here is None or there is None or table.space.line_of_fire(here, there)


def warn_if_out_of_sight(table: AnyTable, who: Id, target: Id) -> None:
    if not in_line_of_fire(table, who, target):
        table.warn(f"{ref(who)} has no line of sight to {ref(target)}.")
