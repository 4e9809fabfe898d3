"""Close, Mid and Long: measured on the grid, or given by the GM and remembered."""

from typing import Annotated

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine import fields
from tracker.core.engine.fields import Pick, Rare, Values
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.gunfight.model.combatant import BANDS, Band
from tracker.rules.gunfight.model.settings import SQUARE_FEET, Game


def _band_options(table: Game, values: Values) -> list[Option]:
    return [Option(band, band.capitalize()) for band in BANDS]


BandChoice = Annotated[Band | None, Pick(_band_options, keys=True), Field(title="Range band")]
Feet = Annotated[float | None, Rare(), fields.Unit(), Field(title="Range", ge=0, le=1_000_000)]


def _starts(table: Game, band: Band) -> int:
    return table.chart("ranges").named(band).whole("From feet")


def band_at(table: Game, feet: float) -> Band:
    if feet >= _starts(table, "long"):
        return "long"
    return "mid" if feet > _starts(table, "mid") - 1 else "close"


def feet_to(table: Game, who: Id, target: Id, feet: float | None = None, band: Band | None = None) -> float:
    """What the GM gave, else the map, else what they gave last time, else the far edge of Close."""
    if feet is not None:
        return feet
    known = [table.measured(who, target), table.remembered_range(who, target), _starts(table, "mid") - 1]
    usual = next(distance for distance in known if distance is not None)
    return usual if band in (None, band_at(table, usual)) else _starts(table, band or "close")


def in_sight(table: Game, a: Id, b: Id) -> bool:
    """True unless the map shows otherwise."""
    here, there = table.position(a), table.position(b)
    return here is None or there is None or table.space.sight(here, there)


def warn_if_out_of_reach(table: Game, who: Id, other: Id) -> None:
    feet = table.measured(who, other)
    if feet is not None and feet > SQUARE_FEET:
        table.warn(f"{ref(other)} is {feet:g} ft away, and {ref(who)} can reach only {SQUARE_FEET} ft.")
    elif not in_sight(table, who, other):
        table.warn(f"There is a wall between {ref(who)} and {ref(other)}.")
