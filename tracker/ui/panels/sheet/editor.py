"""The Edit dialog. Saving is one undo, and sends only what was changed."""

import copy
from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QTabWidget, QWidget

from tracker.core.actions.combatants import Edit
from tracker.core.engine.fields import fields_of
from tracker.core.state.combatant import Combatant
from tracker.ui.panels.sheet.forms import Data, Fields
from tracker.ui.panels.sheet.gear_page import GearPage
from tracker.ui.panels.sheet.item_list import Form
from tracker.ui.session import Session
from tracker.ui.widgets.basics import STRETCH, box, column, scrolled
from tracker.ui.widgets.dialog import Dialog

_COMMON = {"name": "Name", "side": "Side", "player": "A player's character"}


class SheetEditor(Dialog):
    """A rule set's `add_pages` calls `page` and `gear_page` with widgets that change `data`."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        add_pages: Callable[["SheetEditor"], None],
        sheet: Any,
        save: Callable[[Edit], object],
    ) -> None:
        super().__init__(parent, f"Edit {sheet.name}", 800, 610)
        self.session, self.sheet, self._save = session, sheet, save
        self._before: Data = self.sheet.model_dump(mode="json")
        self.data = copy.deepcopy(self._before)
        self.tabs = QTabWidget()
        specs = fields_of(Combatant)
        common = Fields(self.data, [specs[name]._replace(title=title) for name, title in _COMMON.items()], 3)
        add_pages(self)
        self._notes = QPlainTextEdit(self.sheet.notes, tabChangesFocus=True)
        self._notes.setAccessibleName("Notes")
        self.tabs.addTab(box(column(self._notes, margin=10)), "Notes")
        self.setLayout(column(common, self.tabs, self.buttons("Save"), gap=8, margin=14))
        self.tabs.currentChanged.connect(self._ready_to_type)

    def page(self, title: str, *parts: QWidget | QLayout) -> None:
        self.tabs.addTab(scrolled(box(column(*parts, STRETCH, gap=10, margin=10))), title)

    def gear_page(self, title: str, kind: str, form: Form | None = None) -> None:
        """For one of the rule set's kinds of `gear`."""
        items = self.data[self.session.rules.schema.gear[kind].field]
        page = GearPage(self.session.table, kind, items, form)
        self.tabs.addTab(scrolled(box(column(page, margin=10))), title)

    def _ready_to_type(self) -> None:
        if page := self.tabs.currentWidget().findChild(GearPage):
            page.setFocus()

    def apply(self) -> None:
        self.data["notes"] = self._notes.toPlainText()
        changes: dict[str, Any] = {
            name: value for name, value in self.data.items() if value != self._before[name]
        }
        self._save(Edit(who=self.sheet.id, changes=to_jsonable_python(changes)))
