"""The parts of the Edit dialog. Each changes a plain copy of the sheet, which Save then checks."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QMenu, QWidget

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.core.state.library import Template
from tracker.ui import theme
from tracker.ui.widgets.basics import (
    STRETCH,
    add_item,
    box,
    button,
    caption,
    column,
    discard,
    label,
    menu_button,
    row,
    short,
    tip,
)
from tracker.ui.widgets.editors import editor_for

Data = dict[str, Any]
_MOST_IN_MENU = 24


def number_spec(name: str, title: str, help: str = "") -> FieldSpec:
    return FieldSpec(name, title, help, "whole", False, True, None, None, None, None, False, None, ())


def specs_of(model: type[BaseModel], *names: str) -> list[FieldSpec]:
    """The named fields, or else all that have a title."""
    specs = fields_of(model)
    return [specs[name] for name in names] or [s for s in specs.values() if s.title and s.kind != "other"]


def number_specs(names: Iterable[str], title: Callable[[str], str] = str) -> list[FieldSpec]:
    return [number_spec(name, title(name)) for name in names]


def with_options(specs: Iterable[FieldSpec], name: str, options: Iterable[Option]) -> list[FieldSpec]:
    """Turns the named field into a list of those options, or none of them."""
    fixed = (Option("", "None"), *options)
    return [spec._replace(kind="pick", fixed=fixed) if spec.name == name else spec for spec in specs]


class Fields(QWidget):
    """Labelled editors in columns. With `sparse`, a field left blank is dropped from the data."""

    def __init__(
        self,
        data: Data,
        specs: Sequence[FieldSpec],
        across: int = 2,
        *,
        sparse: bool = False,
        changed: Callable[[], None] | None = None,
    ) -> None:
        super().__init__()
        self._data, self._sparse, self._changed = data, sparse, changed
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(2 * across, 1)
        for index, spec in enumerate(specs):
            editor = editor_for(spec, partial(self._set, spec.name))
            editor.present(data.get(spec.name), spec.fixed)
            line, place = index // across, index % across * 2
            if spec.kind == "flag":
                grid.addWidget(editor.widget, line, place, 1, 2)
                continue
            unit = f" ({spec.unit.name})" if spec.unit and spec.unit.name else ""
            title = label(spec.title + unit, 12, "plain")
            title.setToolTip(tip(spec.help))
            title.setBuddy(editor.widget if "&" not in spec.title else self)
            grid.addWidget(title, line, place)
            grid.addLayout(row(editor.widget, STRETCH), line, place + 1)

    def _set(self, name: str, value: Any) -> None:
        self._data[name] = list(value) if isinstance(value, tuple) else value
        if value is None and self._sparse:
            del self._data[name]
        if self._changed:
            self._changed()


class Levels(QWidget):
    """Names with a number each, such as skills. A blank one is left off the sheet."""

    def __init__(self, data: Data, suggested: Iterable[str], noun: str = "skill") -> None:
        super().__init__()
        self._data, self._names = data, list(dict.fromkeys([*data, *suggested]))
        self._fields = QWidget()
        self._new = QLineEdit(placeholderText=f"Another {noun}", maxLength=120)
        self._new.setAccessibleName(f"Another {noun}")
        self._layout = column(self._fields, row(self._new, button("Add", self._add), STRETCH))
        self.setLayout(self._layout)
        self._rebuild()

    def _rebuild(self) -> None:
        old = self._fields
        self._fields = Fields(self._data, number_specs(self._names), 4, sparse=True)
        self._layout.replaceWidget(old, self._fields)
        discard(old)

    def _add(self) -> None:
        name = self._new.text().strip()
        if name and name.casefold() not in map(str.casefold, self._names):
            self._names.append(name)
            self._data[name] = 1
            self._rebuild()
        self._new.clear()


class Items(QWidget):
    """A list of gear, with the chosen piece's fields beside it."""

    def __init__(
        self,
        items: list[Data],
        model: type[BaseModel],
        noun: str,
        library: Sequence[Template],
        form: Callable[[Data, Callable[[], None]], QWidget] | None = None,
    ) -> None:
        super().__init__()
        self._items, self._model, self._noun, self._library = items, model, noun, library
        self._make = form or (lambda item, changed: Fields(item, specs_of(model), changed=changed))
        self.list = QListWidget()
        self.list.setAccessibleName(noun.capitalize())
        self.list.setFixedWidth(theme.px(190))
        self.list.addItems([str(item["name"]) for item in items])
        self._form = QWidget()
        self._right = column(self._form, STRETCH)
        self.add = menu_button("Add", self._fill_menu)
        buttons = row(self.add, button("Remove", self._remove), button("Up", self._raise), gap=4)
        self.setLayout(row(column(self.list, buttons), box(self._right), STRETCH, gap=14))
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(0)
        self._show(self.list.currentRow())

    def _show(self, index: int) -> None:
        old, chosen = self._form, 0 <= index < len(self._items)
        empty = f"Nothing yet. Add offers the library's {self._noun} or a blank one."
        self._form = self._make(self._items[index], self._rename) if chosen else label(empty, tone="plain")
        self._right.replaceWidget(old, self._form)
        discard(old)

    def _rename(self) -> None:
        self.list.currentItem().setText(str(self._items[self.list.currentRow()]["name"]))

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, "A blank one", partial(self._append, {"name": self._noun.capitalize()}))
        menu.addSeparator()
        by_skill: dict[str, list[Template]] = {}
        for template in self._library:
            skill = self._skill(template) if len(self._library) > _MOST_IN_MENU else ""
            by_skill.setdefault(skill, []).append(template)
        for skill, templates in sorted(by_skill.items()):
            self._offer(menu.addMenu(caption(skill)) if skill else menu, templates)

    def _skill(self, template: Template) -> str:
        field = self._model.model_fields.get("skill")
        return str(template.data.get("skill", field.default)) if field else ""

    def _offer(self, menu: QMenu, templates: Sequence[Template]) -> None:
        """A list too long for the screen is split into alphabetical submenus."""
        if len(templates) <= _MOST_IN_MENU:
            for template in templates:
                add_item(menu, template.name, partial(self._append, {**template.data, "name": template.name}))
            return
        ordered = sorted(templates, key=lambda template: template.name.casefold())
        size = max(_MOST_IN_MENU, math.ceil(len(ordered) / _MOST_IN_MENU))
        for run in (ordered[start : start + size] for start in range(0, len(ordered), size)):
            title = f"{short(run[0].name, 120)} to {short(run[-1].name, 120)}"
            self._offer(menu.addMenu(caption(title)) if len(run) > 1 else menu, run)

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
