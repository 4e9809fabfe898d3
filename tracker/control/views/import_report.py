"""What an import found and what it will change, in words."""

from collections import Counter

from tracker.control.campaign import library, merge
from tracker.control.campaign.importing import Into, goes_to_library
from tracker.core.engine.table import AnyTable
from tracker.core.text.wording import count, listed
from tracker.storage.importers.found import Found, some_of

_MOST_NAMED = 8


def summary(table: AnyTable, found: Found) -> str:
    kinds = Counter(str(sheet.get("kind", table.rules.schema.kinds[0])) for sheet in found.sheets)
    kinds.update(template.kind for template in found.templates)
    plurals = {"person": "people", "armour": "pieces of armour"}
    parts = [
        count(n, "piece of armour" if k == "armour" else k, plurals.get(k, "")) for k, n in kinds.items()
    ]
    if board := found.board:
        doors, windows = sum(wall.door for wall in board.walls), sum(wall.window for wall in board.walls)
        zones = [] if board.grid else [count(len(board.zones), "zone")]
        contents = [*zones, count(len(board.walls) - doors - windows, "wall"), count(doors, "door")]
        contents += [count(windows, "window")] if windows else []
        parts.append(f"a map with {listed(contents)}")
    elif found.picture:
        parts.append(f"a map picture of {found.picture.width:,} × {found.picture.height:,}")
    return listed(parts) or "nothing"


def consequences(table: AnyTable, found: Found, into: Into) -> list[str]:
    """What it would do to things that are already in the campaign."""
    if into == "give":
        return []
    shelf, lines = goes_to_library(found, into), []
    if table.encounter.finished and (found.board or found.picture or (found.sheets and not shelf)):
        lines.append(f"{table.encounter.name} is finished, and this changes its record.")
    stocked = {library.key_of(template): template for template in table.campaign.library}
    arriving = [*found.templates, *(library.as_given(table, sheet) for sheet in found.sheets if shelf)]
    if replaced := [t.name for t in arriving if stocked.get(library.key_of(t), t).data != t.data]:
        lines.append(f"It replaces {some_of(replaced, _MOST_NAMED)} in the campaign's library.")
    pairs = [] if shelf else [(sheet, old) for sheet, old in merge.paired(table, found) if old]
    if into == "update":
        updates = (merge.update(table, found, sheet, old) for sheet, old in pairs)
        lines += [line for update in updates for line in update.in_words(table)]
    elif pairs:
        names = some_of([old.name for _, old in pairs], _MOST_NAMED)
        lines.append(f"Already here, and added again with a number: {names}.")
    return lines


def defaults(table: AnyTable, found: Found, into: Into) -> list[str]:
    """The defaults that were filled in, except for updated sheets, which keep their own values."""
    pairs = merge.paired(table, found) if into == "update" else ()
    return found.defaults_but_for({sheet["name"] for sheet, old in pairs if old} & found.rows.keys())


def report(table: AnyTable, found: Found, into: Into = "encounter") -> list[str]:
    shelf = goes_to_library(found, into) or not (found.sheets or found.board or found.picture)
    where = ""
    if shelf and not found.empty:
        where = " into the library"
    elif found.templates:
        where = ", the gear into the library"
    return [
        f"{found.source}: imported {summary(table, found)}{where}",
        *(f"  {remark}" for remark in (*consequences(table, found, into), *found.worth_knowing)),
        *(f"  Filled in: {line}" for line in defaults(table, found, into)),
        *(f"  Left out: {line}" for line in found.left_out),
    ]
