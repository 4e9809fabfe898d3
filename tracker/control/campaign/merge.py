"""Updating the sheets in a fight from a later file. What the file does not mention is kept."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.roster.cells import Cells, numbered
from tracker.core.state.combatant import Combatant
from tracker.storage import rosters
from tracker.storage.importers.found import Found


@dataclass(frozen=True)
class Update:
    old: Combatant
    new: Combatant
    kept: tuple[str, ...]
    """Why some cells could not be applied."""

    def in_words(self, table: AnyTable) -> list[str]:
        before, after = (rosters.write_sheet(table, sheet) for sheet in (self.old, self.new))
        changes = (
            f"{column} {before.get(column) or 'none'} → {after.get(column) or 'none'}"
            for column in before | after
            if before.get(column, "") != after.get(column, "")
        )
        return [f"{self.old.name}: {', '.join(changes) or 'no change'}", *(f"Kept: {k}" for k in self.kept)]


def paired(table: AnyTable, found: Found) -> Iterator[tuple[dict[str, Any], Combatant | None]]:
    """Each sheet, with whoever in the fight has its name and kind."""
    here, kinds = {c.name.casefold(): c for c in table.everyone()}, table.rules.schema.kinds
    for sheet in found.sheets:
        old = here.pop(sheet["name"].casefold(), None)
        yield sheet, old if old and table.rules.schema.kind_of(old) == sheet.get("kind", kinds[0]) else None


def _pieces(table: AnyTable, cells: Mapping[str, str]) -> Iterator[tuple[str, int, dict[str, str]]]:
    """Weapons and the like: the column that names each, its number among its kind, and its figures."""
    counts = Counter[str]()
    for piece in table.rules.roster.split(cells)[1]:
        title = next(iter(piece))
        yield title, counts[title], piece
        counts[title] += 1


def _stated(table: AnyTable, old: Combatant, new: Combatant, row: Cells) -> dict[str, str]:
    """The cells that the imported row states, renumbered to match the existing sheet's gear columns."""
    given, roster = {column for column in row.read if row.has(column)}, table.rules.roster
    written = rosters.write_sheet(table, new)
    blank = rosters.read_sheet(table, Cells(0, {"Name": new.name}))
    unsaid = rosters.write_sheet(table, table.rules.schema.combatant.validate_python(blank))
    own = roster.split(written)[0]
    # One column can speak for several, as SP Arms does. Armour called "Armour" was given no name.
    implied = (c for c, text in own.items() if text not in (c, unsaid.get(c)) and c not in row.defaults)
    repeating = {numbered(c, i) for _, i, piece in _pieces(table, written) for c in piece}
    cells = {c: own.get(c) or row.text(c) for c in (*sorted(given - repeating), *implied) if c != "Name"}
    held = list(_pieces(table, rosters.write_sheet(table, old)))
    counts = Counter(title for title, _, _ in held)
    places = {(title, piece[title].casefold()): index for title, index, piece in reversed(held)}
    for title, index, piece in _pieces(table, written):
        stated = {c: text for c, text in piece.items() if numbered(c, index) in given}
        place = places.get((title, piece[title].casefold()))
        if place is None and title not in stated and index < counts[title]:
            place = index
        elif place is None and stated:
            place, stated = counts[title], piece
            counts[title] += 1
        cells |= {numbered(column, place or 0): text for column, text in stated.items()}
    return cells


def update(table: AnyTable, found: Found, sheet: Mapping[str, Any], old: Combatant) -> Update:
    new, roster = table.rules.schema.combatant.validate_python(sheet), table.rules.roster
    if row := found.rows.get(sheet["name"]):
        cells = _stated(table, old, new, row)
    else:
        # An exported character is the whole sheet.
        cells = dict.fromkeys(roster.write(table, old), "") | roster.write(table, new)
    try:
        return Update(old, old.but(**rosters.changes_from(table, old, cells)), ())
    except Refusal:
        new, kept = old, []
    for column, text in cells.items():
        try:
            new = new.but(**rosters.changes_from(table, new, {column: text}))
        except Refusal as refusal:
            kept.append(str(refusal))
    return Update(old, new, tuple(kept))
