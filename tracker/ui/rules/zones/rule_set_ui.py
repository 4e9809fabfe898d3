"""What the zones rules add to the window."""

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi, SheetView
from tracker.ui.rules.zones.pages import add_pages
from tracker.ui.rules.zones.sheet import CreatureSheet, PersonSheet
from tracker.ui.session import Session


def _sheet(session: Session, kind: str) -> SheetView:
    return CreatureSheet(session) if kind == "creature" else PersonSheet(session)


UI = RuleSetUi(_sheet, add_pages)
