"""The Edit dialog. Saving is one undo, and sends only what was changed."""

import copy
from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QPlainTextEdit, QTabWidget, QWidget

from tracker.core.actions.combatants import Edit
from tracker.core.engine.fields import fields_of
from tracker.core.engine.library import templates
from tracker.core.errors import Refusal
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id
from tracker.ui import theme
from tracker.ui.panels.sheet.forms import Data, Fields, Items
from tracker.ui.session import Session
from tracker.ui.widgets.basics import STRETCH, box, button, column, label, row, scrolled

_COMMON = {"name": "Name", "side": "Side", "player": "A player's character"}


class SheetEditor(QDialog):
    """A rule set's `add_pages` calls `page` and `gear_page` with widgets that change `data`."""

    def __init__(
        self, parent: QWidget, session: Session, add_pages: Callable[["SheetEditor"], None], who: Id
    ) -> None:
        super().__init__(parent)
        self.session, self.sheet = session, session.table.get(who)
        self._before: Data = self.sheet.model_dump(mode="json")
        self.data = copy.deepcopy(self._before)
        self.tabs = QTabWidget()
        self.problem = label(tone="bad", wrap=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"Edit {self.sheet.name}")
        specs = fields_of(Combatant)
        common = Fields(self.data, [specs[name]._replace(title=title) for name, title in _COMMON.items()], 3)
        add_pages(self)
        self._notes = QPlainTextEdit(self.sheet.notes, tabChangesFocus=True)
        self._notes.setAccessibleName("Notes")
        self.tabs.addTab(box(column(self._notes, margin=10)), "Notes")
        self.save = button("Save", self.accept, look="main")
        self.save.setDefault(True)
        buttons = row(self.problem, self.save, button("Cancel", self.reject))
        buttons.setStretch(0, 1)
        self.setLayout(column(common, self.tabs, buttons, gap=8, margin=14))
        self.resize(theme.px(800), theme.px(540))

    def page(self, title: str, *parts: QWidget | QLayout) -> None:
        self.tabs.addTab(scrolled(box(column(*parts, STRETCH, gap=10, margin=10))), title)

    def gear_page(
        self, title: str, kind: str, form: Callable[[Data, Callable[[], None]], QWidget] | None = None
    ) -> None:
        """For one of the rule set's kinds of `gear`, with the library's pieces on offer."""
        gear = self.session.rules.schema.gear[kind]
        library = [template for template in templates(self.session.table) if template.kind == kind]
        items = Items(self.data[gear.field], gear.model, kind, library, form)
        self.tabs.addTab(scrolled(box(column(items, margin=10))), title)

    def accept(self) -> None:
        self.data["notes"] = self._notes.toPlainText()
        changes: dict[str, Any] = {
            name: value for name, value in self.data.items() if value != self._before[name]
        }
        try:
            self.session.controller.submit(Edit(who=self.sheet.id, changes=to_jsonable_python(changes)))
        except Refusal as refusal:
            self.problem.setText(str(refusal))
        else:
            super().accept()
