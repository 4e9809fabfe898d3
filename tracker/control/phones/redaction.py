"""Redacts text for a phone: whoever the players cannot see becomes "someone"."""

from tracker.control.views.players_map import Visible
from tracker.core.engine.table import AnyTable
from tracker.core.text.references import with_names


def told(table: AnyTable, visible: Visible, text: str) -> str:
    text = with_names(text, lambda who: visible[who].name if who in visible else "someone")
    for zone in table.board.zones.values():
        if zone.concealed:
            text = text.replace(zone.name, "somewhere")
    return text


def gives_away(table: AnyTable, visible: Visible, text: str) -> bool:
    """Whether a refusal or a warning names someone unseen or a concealed zone, by reference or in full."""
    named = table.encounter.named(text)
    known = {c.name for c in visible.values()}
    unseen = (c.name for c in table.everyone() if c.name not in known)
    concealed = (zone.name for zone in table.board.zones.values() if zone.concealed)
    return any(name in named for name in (*unseen, *concealed))
