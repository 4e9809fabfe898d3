"""The gunfight corner, as the window sees it."""

from typing import TYPE_CHECKING

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi
from tracker.ui.rules.gunfight.sheet import UnitSheet

if TYPE_CHECKING:
    from tracker.ui.panels.sheet.editor import SheetEditor


def _fill_editor(editor: "SheetEditor") -> None:
    from tracker.ui.rules.gunfight.pages import add_pages

    add_pages(editor)


UI = RuleSetUi(lambda session, kind: UnitSheet(session), _fill_editor)
