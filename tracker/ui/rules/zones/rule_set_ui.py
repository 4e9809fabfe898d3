"""The zones corner, as the window sees it."""

from typing import TYPE_CHECKING

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi, Sheet
from tracker.ui.rules.zones.sheet import CreatureSheet, PersonSheet
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.ui.panels.sheet.editor import SheetEditor


def _sheet(session: Session, kind: str) -> Sheet:
    return CreatureSheet(session) if kind == "creature" else PersonSheet(session)


def _fill_editor(editor: "SheetEditor") -> None:
    from tracker.ui.rules.zones.pages import add_pages

    add_pages(editor)


UI = RuleSetUi(_sheet, _fill_editor)
