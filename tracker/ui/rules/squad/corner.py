"""The squad corner, as the window sees it."""

from typing import TYPE_CHECKING

from tracker.ui.rules.squad.sheet import CharacterSheet
from tracker.ui.sheets.corner import Corner

if TYPE_CHECKING:
    from tracker.ui.sheets.editor import SheetEditor


def _fill_editor(editor: "SheetEditor") -> None:
    from tracker.ui.rules.squad.pages import add_pages

    add_pages(editor)


CORNER = Corner(lambda session, kind: CharacterSheet(session), _fill_editor)
