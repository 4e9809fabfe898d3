"""What the cinematic rules add to the window."""

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi, SheetView
from tracker.ui.rules.cinematic.pages import add_pages
from tracker.ui.rules.cinematic.sheet import PersonSheet
from tracker.ui.rules.cinematic.vehicles import CinematicVehicles
from tracker.ui.session import Session


def _sheet(session: Session, kind: str) -> SheetView | None:
    return PersonSheet(session) if kind == "person" else None


UI = RuleSetUi(_sheet, add_pages, CinematicVehicles, "Vehicles")
