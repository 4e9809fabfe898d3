"""Rosters as CSV: the columns that all rule sets share, joined to each one's own."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from tracker.core.errors import Refusal, explain
from tracker.core.roster import Cells, Column
from tracker.core.table import AnyTable

COMMON_COLUMNS = (Column("Name"), Column("Side"))
LAST_COLUMNS = (Column("Player"), Column("Group"), Column("Hidden"), Column("Conditions"), Column("Notes"))
PLAYERS_SIDES = ("crew", "party", "players", "player", "pc", "pcs", "heroes")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


@dataclass
class Roster:
    sheets: list[dict[str, Any]] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def _column_for(header: str, columns: Iterable[Column]) -> str | None:
    wanted = " ".join(header.casefold().split())
    numbered = re.fullmatch(r"(.+) (\d+)", wanted)
    for column in columns:
        names = {name.casefold() for name in (column.name, *column.aliases)}
        if wanted in names:
            return column.name
        if numbered and column.repeats and numbered[1] in names:
            return column.name if numbered[2] == "1" else f"{column.name} {numbered[2]}"
    return None


def _sheet(table: AnyTable, cells: Cells) -> dict[str, Any]:
    rules = table.rules
    if not cells.has("Name"):
        cells.refuse("Name", "a name is needed")
    side = cells.text("Side", "Opponents")
    known = {kind.name.casefold(): dict(kind.modifiers) for kind in rules.conditions}
    names = [name.strip() for name in cells.text("Conditions").split(";") if name.strip()]
    try:
        combatant = rules.roster().read(table, cells, "", cells.text("Name"))
        combatant = combatant.but(
            side=side,
            player=cells.flag("Player", side.casefold() in PLAYERS_SIDES),
            group=cells.text("Group"),
            hidden=cells.flag("Hidden"),
            conditions=[{"name": name, "modifiers": known.get(name.casefold(), {})} for name in names],
            notes=cells.text("Notes"),
        )
    except ValidationError as error:
        raise Refusal(f"Row {cells.row}: {explain(error)}") from error
    sheet: dict[str, Any] = combatant.model_dump(mode="json")
    return sheet


def read_roster(table: AnyTable, path: Path) -> Roster:
    try:
        rows = list(csv.reader(io.StringIO(path.read_text("utf-8-sig"), newline="")))
    except OSError as error:
        raise Refusal(f"{path.name} cannot be opened: {error.strerror}.") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise Refusal(f"{path.name} is not a CSV file in UTF-8.") from error
    columns = (*COMMON_COLUMNS, *table.rules.roster().columns, *LAST_COLUMNS)
    headers = [_column_for(header, columns) for header in (rows[0] if rows else ())]
    if "Name" not in headers:
        raise Refusal(f"{path.name} has no Name column in its first row.")
    roster = Roster(
        left_out=[f"Column {text}" for text, name in zip(rows[0], headers, strict=True) if not name]
    )
    for number, row in enumerate(rows[1:], 2):
        if any(cell.strip() for cell in row):
            texts = {name: _unguarded(cell) for name, cell in zip(headers, row, strict=False) if name}
            try:
                roster.sheets.append(_sheet(table, Cells(number, texts)))
            except Refusal as refusal:
                raise Refusal(f"{path.name}: {refusal}") from refusal
    if not roster.sheets:
        raise Refusal(f"{path.name} has nobody in it.")
    return roster


def _guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) and not re.fullmatch(r"[+-]\d+", text) else text


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text


def as_csv(rows: Sequence[Mapping[str, str]], first: Sequence[str], last: Sequence[str] = ()) -> str:
    used = dict.fromkeys(name for row in rows for name in row)
    header = [*first, *(name for name in used if name not in (*first, *last)), *last]
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [header, *([_guarded(r.get(n, "")) for n in header] for r in rows)]
    )
    return out.getvalue()


def roster_csv(table: AnyTable) -> str:
    rows = [
        {
            "Name": c.name,
            "Side": c.side,
            **table.rules.roster().write(table, c),
            "Player": "yes" if c.player else "no",
            "Group": c.group,
            "Hidden": "yes" if c.hidden else "",
            "Conditions": "; ".join(condition.name for condition in c.conditions),
            "Notes": c.notes,
        }
        for c in table.everyone()
    ]
    unfilled = [name for name in table.rules.roster().always if not any(name in row for row in rows)]
    return as_csv(rows, [c.name for c in COMMON_COLUMNS], [*unfilled, *(c.name for c in LAST_COLUMNS)])
