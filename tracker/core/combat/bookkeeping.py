"""Wounds and stocks are counted by the app, unless the player keeps their own sheet."""

from typing import Any

from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id


def record(table: AnyTable, who: Id, *, or_tell: str = "", **changes: Any) -> bool:
    """Change the sheet and return True. If its player keeps it, change nothing and announce `or_tell`."""
    if not table.get(who).left_to_player:
        table.update(who, **changes)
        return True
    if or_tell:
        table.announce(or_tell)
    return False


def has_enough(sheet: Combatant, stock: int, needed: int = 1) -> bool:
    """A player who keeps their own sheet is taken at their word."""
    return sheet.left_to_player or stock >= needed
