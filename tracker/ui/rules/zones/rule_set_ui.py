"""What the zones rules add to the window."""

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi, SheetView
from tracker.ui.rules.zones.pages import add_pages
from tracker.ui.rules.zones.sheet import CreatureSheet, PersonSheet
from tracker.ui.rules.zones.vehicles import ZonesVehicles
from tracker.ui.session import Session


def _sheet(session: Session, kind: str) -> SheetView | None:
    if kind == "vehicle":
        return None
    return CreatureSheet(session) if kind == "creature" else PersonSheet(session)


UI = RuleSetUi(_sheet, add_pages, ZonesVehicles, "Vehicles")
