"""Words for a seat: whoever the players cannot see is only "someone"."""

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
    """For a refusal or a warning, in which the names may already be written out."""
    named = table.encounter.named(text)
    known = {c.name for c in visible.values()}
    unseen = (c.name for c in table.everyone() if c.name not in known)
    concealed = (zone.name for zone in table.board.zones.values() if zone.concealed)
    return any(name in named for name in (*unseen, *concealed))
