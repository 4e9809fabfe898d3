"""A page of the Edit dialog: one kind of gear, which is added by typing its name."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from tracker.control.campaign import library
from tracker.control.views.stat_block import stat_block
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.library import Template
from tracker.storage.importers.stat_blocks.reading import read_piece
from tracker.ui.panels.sheet.forms import Data
from tracker.ui.panels.sheet.item_list import Form, ItemList
from tracker.ui.widgets.basics import ENTER_KEYS, button, row

_MOST_OFFERED = 100


class _Search(QLineEdit):
    """The search field. It takes Enter, which would otherwise save the dialog."""

    entered = Signal()
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.text():
            self.entered.emit()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


class GearPage(ItemList):
    def __init__(self, table: AnyTable, kind: str, items: list[Data], form: Form | None = None) -> None:
        super().__init__(items, table.rules.schema.gear[kind].model, kind, form)
        self._table, self._kind = table, kind
        self._entries = [entry for entry in library.entries(table) if entry.template.kind == kind]
        self._offered: list[Template] = []
        self.search = _Search(placeholderText="Type to add", maxLength=250)
        self.search.setAccessibleName(f"Add {kind}")
        self.matches = QListWidget()
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setAccessibleName("In the library")
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        browse = button("All", self._browse, help="Everything of this kind in the library.")
        self._left.insertLayout(0, row(self.search, browse, gap=4))
        self._across.addWidget(self.matches)
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._find)
        self.search.entered.connect(self._add_match)
        self.search.stepped.connect(self._step)
        self.matches.itemClicked.connect(self._add_match)
        self.list.itemClicked.connect(self._close_search)
        self._close_search()

    def _find(self, typed: str) -> None:
        if not typed.strip():
            self._close_search()
            return
        self._offer([entry.template for entry in library.search(self._entries, typed)], typed.strip())

    def _browse(self) -> None:
        self.search.setFocus()
        self._offer([entry.template for entry in self._entries])

    def _offer(self, templates: list[Template], typed: str = "") -> None:
        """Lists the templates, and last the typed text as a new piece unless the library has that name."""
        self._offered = templates[:_MOST_OFFERED]
        lines = [f"{each.name}  ·  {stat_block(self._table, each)}" for each in self._offered]
        if typed and all(each.name.casefold() != typed.casefold() for each in templates):
            try:
                self._offered.append(new := read_piece(self._table, self._kind, typed))
                lines.append(f"New: {new.name}  ·  {stat_block(self._table, new)}")
            except Refusal as refusal:
                lines.append(str(refusal))
        self.matches.clear()
        self.matches.addItems(lines)
        self.matches.setCurrentRow(0)
        self._fields.hide()
        self.matches.show()

    def _step(self, by: int) -> None:
        if self.matches.isHidden():
            self._browse()
        else:
            self.matches.setCurrentRow(max(0, min(self.matches.count() - 1, self.matches.currentRow() + by)))

    def _close_search(self) -> None:
        self.search.clear()
        self.matches.hide()
        self._fields.show()

    def _add_match(self) -> None:
        if 0 <= self.matches.currentRow() < len(self._offered):
            template = self._offered[self.matches.currentRow()]
            self._append({**template.data, "name": template.name})

    def _append(self, data: Mapping[str, Any]) -> None:
        self._close_search()
        super()._append(data)
