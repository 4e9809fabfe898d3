"""Range bands, and who is in a melee with whom."""

import math

from tracker.core.combat.ranges import in_line_of_fire
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.tactical.model.conditions import helpless
from tracker.rules.tactical.model.gear import BANDS, Band
from tracker.rules.tactical.model.table import Game

_STEP_FEET = 5


def reach(table: Game, band: Band) -> float:
    return max(0, table.chart("ranges").named(band).number("Feet"))


def band_at(table: Game, feet: float) -> Band:
    return next((band for band in BANDS if feet <= reach(table, band)), BANDS[-1])


def rounded(feet: float) -> float:
    """To the nearest 5 ft, since tokens are not placed to the inch."""
    return max(1, math.floor(feet / _STEP_FEET + 0.5)) * _STEP_FEET


def on_map(table: Game, a: Point, b: Point) -> float:
    return rounded(table.space.distance(a, b))


def between(table: Game, a: Id, b: Id) -> float | None:
    """From the map, or else as the GM last gave it."""
    measured = table.measured(a, b)
    return table.remembered_range(a, b) if measured is None else rounded(measured)


def warn_if_spot_out_of_reach(table: Game, who: Id, at: Point | None, band: Band) -> None:
    """For an attack on a spot that is beyond the band, or out of their sight."""
    here = table.position(who)
    if here and at and on_map(table, here, at) > reach(table, band):
        table.warn(f"That is beyond {band} range.")
    if here and at and not table.space.line_of_fire(here, at):
        table.warn(f"{ref(who)} has no line of sight to that spot.")


def in_melee(table: Game, a: Id, b: Id) -> bool:
    feet = between(table, a, b)
    return feet is not None and feet <= reach(table, "Melee") and in_line_of_fire(table, a, b)


def out_of_reach(table: Game, a: Id, b: Id) -> bool:
    """True only if the map shows them too far apart, or a wall between them."""
    return table.measured(a, b) is not None and not in_melee(table, a, b)


def outnumbers(table: Game, who: Id, target: Id) -> bool:
    """Whether their side outnumbers the target's, among all linked by a chain of enemies within reach."""
    melee, others = [table.get(who), table.get(target)], table.fighting()
    for member in melee:
        melee += [
            other
            for other in others
            if other.side != member.side
            and all(other.id != known.id for known in melee)
            and not helpless(other)
            and in_melee(table, member.id, other.id)
        ]
    sides = [member.side for member in melee]
    return sides.count(sides[0]) > sides.count(sides[1])
