"""A player's own sheet, as plain data."""

from dataclasses import dataclass

from tracker.control.views.players import numbers_of
from tracker.core.engine.display import Reading
from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant

_MOST_BOXES = 40


@dataclass(frozen=True)
class BoxRow:
    name: str
    boxes: int
    ticked: int
    is_level: bool
    """One level of a longer track. Levels stand side by side."""


@dataclass(frozen=True)
class Sheet:
    conditions: tuple[str, ...]
    readings: tuple[Reading, ...] = ()
    tracks: tuple[BoxRow, ...] = ()
    plates: tuple[tuple[str, str], ...] = ()
    gear: tuple[tuple[str, str, str], ...] = ()
    """Each a name, its figures, and what is left in it."""
    stats: tuple[tuple[str, str], ...] = ()
    skills: tuple[tuple[str, int], ...] = ()
    kit: tuple[str, ...] = ()


def sheet_of(table: AnyTable, own: Combatant) -> Sheet:
    """A player's sheet, without the GM's notes, secret conditions, or any total that those would change."""
    numbers, rules = numbers_of(table, own), table.rules
    if own.left_to_player:
        return Sheet(numbers.conditions)
    pieces = [piece for kind in rules.schema.gear.values() for piece in getattr(own, kind.field, ())]
    names, left = {piece.name for piece in pieces}, {each.name: each.value for each in numbers.readings}
    plates, cells = rules.presenter.plates(table, own), rules.roster.write(table, own)
    tracks = (
        t for t in rules.roster.tracks(table, own) if t.name not in names and 0 < t.boxes <= _MOST_BOXES
    )
    return Sheet(
        numbers.conditions,
        tuple(r for r in numbers.readings if r.name not in names and not (plates and r.kind == "armour")),
        tuple(BoxRow(track.name, track.boxes, track.ticked, bool(track.level)) for track in tracks),
        tuple(plates.items()),
        tuple((piece.name, rules.roster.describe(piece), left.get(piece.name, "")) for piece in pieces),
        tuple((stat, cells[stat]) for stat in rules.roster.stats if stat in cells and stat not in left),
        tuple(sorted((name, level) for name, level in getattr(own, "skills", {}).items() if level)),
        (*(item.label for item in own.kit), *([f"Money {own.money:,}"] if own.money else [])),
    )
