"""The tactical corner, as the window sees it."""

from typing import TYPE_CHECKING

from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi
from tracker.ui.rules.tactical.sheet import CharacterSheet

if TYPE_CHECKING:
    from tracker.ui.panels.sheet.editor import SheetEditor


def _fill_editor(editor: "SheetEditor") -> None:
    from tracker.ui.rules.tactical.pages import add_pages

    add_pages(editor)


UI = RuleSetUi(lambda session, kind: CharacterSheet(session), _fill_editor)
