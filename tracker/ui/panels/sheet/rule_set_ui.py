"""What a rule set adds to the window."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from tracker.core.state.model import Id
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.session import Session
from tracker.ui.widgets.basics import Panel


class SheetView(QWidget):
    """One kind of combatant's sheet. The frame around it has the name, conditions, notes and Edit."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.who: Id = ""
        session.changed.connect(self._session_changed)

    def refresh(self) -> None:
        """Show `who`. Called only when their sheet, the scene or the house rules have changed."""
        raise NotImplementedError

    def follow_session(self) -> None:
        """Show what can change while their sheet stays the same, such as the weapon picked."""

    def _session_changed(self) -> None:
        if self.session.table.has(self.who):
            self.follow_session()

    def draw_weapon(self, name: str) -> None:
        self.session.draw(self.who, name)

    def change(self, **changes: Any) -> None:
        self.session.edit(self.who, **changes)

    def set_value(self, key: str | tuple[str, str], value: int) -> None:
        """`key` names a field of the combatant, or a dictionary field and one of its entries."""
        if isinstance(key, str):
            self.change(**{key: value})
        else:
            field, entry = key
            self.change(**{field: {**getattr(self.session.table.get(self.who), field), entry: value}})


class RuleSetUi(NamedTuple):
    sheet: Callable[[Session, str], SheetView | None]
    """For a kind of combatant; None if the side panel shows that kind."""
    add_pages: Callable[[SheetEditor], None]
    """Adds the pages of the Edit dialog."""
    side_panel: Callable[[Session], Panel] | None = None
    side_title: str = ""
    tall_map: bool = False
    """True for a square board, which gets the window's whole height, with the actions beside it."""
