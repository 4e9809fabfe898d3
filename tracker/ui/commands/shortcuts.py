"""The one-page sheet of keys, on which each can be changed."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QKeySequenceEdit, QLineEdit, QTabWidget, QWidget

from tracker.core.errors import Refusal
from tracker.ui import theme
from tracker.ui.commands.registry import Context
from tracker.ui.keys import name_of
from tracker.ui.widgets.basics import STRETCH, Line, box, button, column, label, scrolled
from tracker.ui.widgets.dialog import Dialog

_FIXED = (
    "Enter confirms, or has the app roll an empty field. * rolls the rest. 1 to 9 pick a numbered option. "
    "Ctrl+click marks several combatants. Letters do nothing while you type in a field. "
    "To change a key, click it and press the new one."
)
_COLUMN_WIDTH = 290


class ShortcutsDialog(Dialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window, "Keys", 1320, 660)
        self._keys, self._restyle = context.registry.keys, context.restyle
        self._listed: dict[str, tuple[str, str]] = {}
        for name, command in context.registry.commands.items():
            default = next((key.toString() for key in command.default_keys), "")
            self._listed[name] = (command.title.rstrip("…"), default)
        kinds = context.session.rules.actions.values() if context.open_workspace else ()
        for kind in kinds:
            if (kind.key and kind.verb != "takes") or kind.shown in ("bar", "tool"):
                self._listed[name_of(kind)] = (kind.title, kind.key)
        self.edits: dict[str, QKeySequenceEdit] = {}
        keys = {name: self._keys.changed.get(name, default) for name, (_, default) in self._listed.items()}
        self.tabs = QTabWidget()
        self.tabs.addTab(self._page({name: key for name, key in keys.items() if key}), "Keys")
        self.tabs.addTab(self._page({name: key for name, key in keys.items() if not key}), "Without a key")
        buttons = self.buttons("Save", button("Restore the defaults", self._restore))
        self.setLayout(column(label(_FIXED, tone="plain", wrap=True), self.tabs, buttons, gap=8, margin=14))

    def _page(self, keys: dict[str, str]) -> QWidget:
        across = max(1, self.width() // theme.px(_COLUMN_WIDTH))
        grid, down = QGridLayout(), math.ceil(len(keys) / across)
        grid.setVerticalSpacing(2)
        for index, (name, key) in enumerate(keys.items()):
            edit = self.edits[name] = QKeySequenceEdit(QKeySequence(key))
            edit.setMaximumSequenceLength(1)
            edit.setClearButtonEnabled(True)
            edit.setAccessibleName(self._listed[name][0])
            edit.setFixedWidth(theme.px(128))
            edit.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            if field := edit.findChild(QLineEdit):
                field.setPlaceholderText("none")
            words = Line(12, right=True)
            words.say(self._listed[name][0])
            grid.addWidget(words, index % down, index // down * 2)
            grid.addWidget(edit, index % down, index // down * 2 + 1)
        return scrolled(box(column(grid, STRETCH, margin=6)))

    def _restore(self) -> None:
        for name, edit in self.edits.items():
            edit.setKeySequence(QKeySequence(self._listed[name][1]))

    def apply(self) -> None:
        keys = {name: edit.keySequence().toString() for name, edit in self.edits.items()}
        changed = {
            name: key for name, key in keys.items() if key != QKeySequence(self._listed[name][1]).toString()
        }
        for name, key in changed.items():
            if key in ("Return", "Enter", "*", *"123456789"):
                raise Refusal(f"{key} is needed for answering prompts.")
            if other := next((other for other in keys if other != name and key and keys[other] == key), None):
                raise Refusal(f"{key} is both “{self._listed[name][0]}” and “{self._listed[other][0]}”.")
        elsewhere = {name: key for name, key in self._keys.changed.items() if name not in keys}
        self._keys.change(elsewhere | changed)
        self._restyle()
