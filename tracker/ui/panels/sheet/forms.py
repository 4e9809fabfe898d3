"""The parts of the Edit dialog. Each changes a plain copy of the sheet, which Save then checks."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from pydantic import BaseModel
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    label,
    replaced,
    row,
    tip,
)
from tracker.ui.widgets.editors import Editor, editor_for

Data = dict[str, Any]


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
        self._editors: list[Editor] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setColumnStretch(2 * across, 1)
        for index, spec in enumerate(specs):
            editor = editor_for(spec, partial(self._set, spec.name))
            self._editors.append(editor)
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
        self.refresh()

    def refresh(self) -> None:
        for editor in self._editors:
            editor.present(self._data.get(editor.spec.name), editor.spec.fixed)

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
        self._data, self._names = data, list(dict.fromkeys([*suggested, *data]))
        self._fields = QWidget()
        self._new = QLineEdit(placeholderText=f"Another {noun}", maxLength=120)
        self._new.setAccessibleName(f"Another {noun}")
        self.setLayout(column(self._fields, row(self._new, button("Add", self._add), STRETCH)))
        self._rebuild()

    def _rebuild(self) -> None:
        specs = number_specs(sorted(self._names, key=str.casefold))
        self._fields = replaced(self._fields, Fields(self._data, specs, 4, sparse=True))

    def _add(self) -> None:
        name = self._new.text().strip()
        if name and name.casefold() not in map(str.casefold, self._names):
            self._names.append(name)
            self._data[name] = 1
            self._rebuild()
        self._new.clear()
