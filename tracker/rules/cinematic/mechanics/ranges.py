"""Range bands: measured on the map, or given by the GM and remembered."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from tracker.core.combat.ranges import band_pick
from tracker.core.engine.rule_tables import Chart
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import driving, stats
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.table import Game

POINT_BLANK, CLOSE = "point blank", "close"
BANDS = (POINT_BLANK, CLOSE, "medium", "long", "extreme")
POINT_BLANK_METRES = 1
REACH_METRES = 3


class Band(NamedTuple):
    name: str
    reach: float
    modifier: int
    difficulty: int


BandChoice = Annotated[str | None, band_pick(BANDS), Field(title="Range band")]


def long_range(table: Game, held: Wielded) -> float:
    user = table.get(held.user)
    if held.weapon.use == "thrown" and isinstance(user, Person):
        return 10 * stats.stat(table, user, "BODY")
    return held.weapon.range


def bands(table: Game, held: Wielded) -> tuple[Band, ...]:
    return _bands(table.chart("ranges"), long_range(table, held))


@lru_cache(maxsize=256)
def _bands(chart: Chart, reach: float) -> tuple[Band, ...]:
    found = []
    for name in BANDS:
        row = chart.named(name)
        metres = POINT_BLANK_METRES if name == POINT_BLANK else reach * row.number("Share of range")
        found.append(Band(name, metres, row.whole("Modifier"), row.whole("Difficulty")))
    return tuple(found)


def band_at(table: Game, held: Wielded, metres: float) -> Band:
    found = bands(table, held)
    return next((band for band in found if metres <= band.reach), found[-1])


def measured(table: Game, a: Id, b: Id) -> float | None:
    """Along the track of a chase, or else on the map."""
    lead = driving.ahead(table, a, b)
    return table.measured(a, b) if lead is None else max(driving.ALONGSIDE_METRES, abs(lead))


def distance_to(
    table: Game, held: Wielded, target: Id | None, metres: float | None, band: str | None
) -> float:
    """What the GM gave, else the map, else what they gave last time, else close range."""
    reaches = {b.name: b.reach for b in bands(table, held)}
    known = [metres]
    if target is not None:
        remembered = table.remembered_range(held.user, target)
        if remembered is not None and band == band_at(table, held, remembered).name:
            known.append(remembered)
        known += [reaches.get(band or ""), measured(table, held.user, target), remembered]
    return next((value for value in known if value is not None), reaches.get(band or "", reaches[CLOSE]))


def warn_if_walled(table: Game, who: Id, there: Point | None, what: str) -> None:
    here = table.position(who)
    if here and there and not table.space.line_of_fire(here, there):
        table.warn(f"There is a wall between {ref(who)} and {what}.")


def warn_if_out_of_reach(table: Game, who: Id, other: Id, reach: float = REACH_METRES) -> None:
    """For anything that is done by hand."""
    metres = table.measured(who, other)
    if metres is not None and metres > reach:
        table.warn(f"{ref(other)} is {metres:g} m away, out of reach.")
    else:
        warn_if_walled(table, who, table.position(other), ref(other))


def warn_if_beyond(table: Game, held: Wielded, metres: float) -> None:
    if metres > (farthest := bands(table, held)[-1].reach):
        table.warn(f"{metres:g} m is beyond the {held.weapon.name}'s extreme range of {farthest:g} m.")
