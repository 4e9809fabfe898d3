"""The cinematic corner, as the window sees it."""

from typing import TYPE_CHECKING

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi, Sheet
from tracker.ui.rules.cinematic.sheet import PersonSheet
from tracker.ui.rules.cinematic.vehicles import VehiclePanel
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.ui.panels.sheet.editor import SheetEditor


def _sheet(session: Session, kind: str) -> Sheet | None:
    return PersonSheet(session) if kind == "person" else None


def _fill_editor(editor: "SheetEditor") -> None:
    from tracker.ui.rules.cinematic.pages import add_pages

    add_pages(editor)


UI = RuleSetUi(_sheet, _fill_editor, VehiclePanel, "Vehicles")
