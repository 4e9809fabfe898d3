"""A list of things on a sheet, with the chosen one's fields beside it."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from tracker.ui import theme
from tracker.ui.panels.sheet.forms import Data, Fields, specs_of
from tracker.ui.widgets.basics import STRETCH, box, button, column, label, replaced, row

Form = Callable[[Data, Callable[[], None]], QWidget]
"""Makes the fields for one item. They call back after each change."""


class ItemList(QWidget):
    def __init__(
        self, items: list[Data], model: type[BaseModel], noun: str, form: Form | None = None
    ) -> None:
        super().__init__()
        self._items, self._model, self._noun = items, model, noun
        self._make = form or (lambda item, changed: Fields(item, specs_of(model), changed=changed))
        self.list = QListWidget()
        self.list.setAccessibleName(noun.capitalize())
        self.list.addItems([str(item["name"]) for item in items])
        self._form = QWidget()
        self._fields = box(column(self._form, STRETCH))
        buttons = (
            button("Blank", self._add_blank),
            button("Remove", self._remove),
            button("Up", self._raise),
        )
        self._left = column(self.list, row(*buttons, gap=4))
        left = box(self._left)
        left.setFixedWidth(theme.px(200))
        self._across = row(left, self._fields, gap=14)
        self.setLayout(self._across)
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)
        self._show(self.list.currentRow())

    def _show(self, index: int) -> None:
        chosen = 0 <= index < len(self._items)
        form = self._make(self._items[index], self._rename) if chosen else label("None yet.", tone="plain")
        self._form = replaced(self._form, form)

    def _rename(self) -> None:
        self.list.currentItem().setText(str(self._items[self.list.currentRow()]["name"]))

    def _add_blank(self) -> None:
        self._append({"name": self._noun.capitalize()})
        if name := self._form.findChild(QLineEdit, "name"):
            self._form.show()
            name.setFocus()
            name.selectAll()

    def _append(self, data: Mapping[str, Any]) -> None:
        self._items.append(self._model.model_validate(data).model_dump(mode="json"))
        self.list.addItem(data["name"])
        self.list.setCurrentRow(len(self._items) - 1)

    def _remove(self) -> None:
        if (index := self.list.currentRow()) >= 0:
            del self._items[index]
            self.list.takeItem(index)
            self._show(self.list.currentRow())

    def _raise(self) -> None:
        if (index := self.list.currentRow()) > 0:
            self._items.insert(index - 1, self._items.pop(index))
            self.list.insertItem(index - 1, self.list.takeItem(index))
            self.list.setCurrentRow(index - 1)
