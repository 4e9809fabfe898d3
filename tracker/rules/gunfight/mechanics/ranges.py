"""Close, Mid and Long: measured on the grid, or given by the GM and remembered."""

from tracker.core.combat.ranges import in_sight, known_range, warn_if_out_of_sight
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.gunfight.mechanics import terrain
from tracker.rules.gunfight.model.combatant import Band
from tracker.rules.gunfight.model.conditions import PRONE
from tracker.rules.gunfight.model.table import SQUARE_FEET, Game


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
    usual = known_range(table, who, target)
    if usual is None:
        usual = _starts(table, "mid") - 1
    return usual if band in (None, band_at(table, usual)) else _starts(table, band or "close")


def sees(table: Game, viewer: Id, target: Id) -> bool:
    """True unless the map shows otherwise. Whoever lies behind a barrier neither sees nor is seen past it."""
    for one, other in ((viewer, target), (target, viewer)):
        behind = terrain.barrier_between(table, table.position(one), table.position(other))
        if behind and table.get(other).has(PRONE):
            return False
    return in_sight(table, viewer, target)


def warn_if_unseen(table: Game, who: Id, target: Id) -> None:
    warn_if_out_of_sight(table, who, target)
    if in_sight(table, who, target) and not sees(table, who, target):
        table.warn(
            f"{ref(who)} has no line of sight to {ref(target)}: one of them is prone behind a barrier."
        )


def warn_if_out_of_reach(table: Game, who: Id, other: Id) -> None:
    feet = table.measured(who, other)
    if feet is not None and feet > SQUARE_FEET:
        table.warn(f"{ref(other)} is {feet:g} ft away, and {ref(who)} can reach only {SQUARE_FEET} ft.")
    elif not in_sight(table, who, other):
        table.warn(f"There is a wall between {ref(who)} and {ref(other)}.")
