"""The `turn` field of a sheet, in which a rule set counts the actions that someone has used."""

from typing import Any

from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id, Model


def update_turn(table: AnyTable, who: Id, **changes: Any) -> None:
    table.update(who, turn=table.get(who).turn.but(**changes))


def reset_turns(table: AnyTable, fresh: Model) -> None:
    """Give everyone that turn state. Sheets that already have it keep their identity."""
    for sheet in table.everyone():
        if sheet.turn != fresh:
            table.update(sheet.id, turn=fresh)
