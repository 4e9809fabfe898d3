"""An editor for each kind of field. Action forms and sheet editors are both made of these."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit, QPushButton, QWidget

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import FieldSpec
from tracker.core.text.names import best_matches, fold
from tracker.ui import theme
from tracker.ui.widgets.basics import ENTER_KEYS, box, button, caption, discard, short, tip
from tracker.ui.widgets.flow_layout import Flow

Changed = Callable[[Any], None]
_TYPING_PAUSE_SECONDS = 3.0


class Editor:
    """Edits one field. `changed` is called for the GM's edits, never for `present`."""

    widget: QWidget

    def __init__(self, spec: FieldSpec, changed: Changed) -> None:
        self.spec, self.changed = spec, changed
        self.options: Sequence[Option] = ()

    def present(self, value: Any, options: Sequence[Option] = ()) -> None:
        raise NotImplementedError

    def focus(self) -> None:
        self.widget.setFocus()


class TextEditor(Editor):
    """Edits text or a number. Text that is not a number is passed on, for the model to refuse."""

    def __init__(self, spec: FieldSpec, changed: Changed) -> None:
        super().__init__(spec, changed)
        self.widget = self._field = QLineEdit()
        self._field.setFixedWidth(theme.px({"text": 170, "dice": 84}.get(spec.kind, 54)))
        self._field.textEdited.connect(lambda text: changed(self._read(text)))

    def _read(self, text: str) -> Any:
        if self.spec.kind not in ("whole", "number"):
            return text if text or not self.spec.optional else None
        text = text.strip().replace("−", "-").replace(",", ".")
        if re.fullmatch(r"[+-]?\d{1,9}", text, re.ASCII):
            return int(text)
        return float(text) if re.fullmatch(r"[+-]?\d{1,9}\.\d*", text, re.ASCII) else text or None

    def present(self, value: Any, options: Sequence[Option] = ()) -> None:
        if self._read(self._field.text()) != value:
            text = f"{value:g}" if isinstance(value, float) else str(value)
            self._field.setText("" if value is None else text)

    def focus(self) -> None:
        self._field.setFocus()
        self._field.selectAll()


class FlagEditor(Editor):
    def __init__(self, spec: FieldSpec, changed: Changed) -> None:
        super().__init__(spec, changed)
        self.widget = self._box = QCheckBox(caption(spec.title))
        self._box.clicked.connect(lambda: changed(self._box.isChecked()))

    def present(self, value: Any, options: Sequence[Option] = ()) -> None:
        self._box.setChecked(bool(value))


class Picker(QComboBox):
    """Typing picks as a typed command would: g2 is Ganger 2. A digit that starts no name is passed on."""

    def __init__(self) -> None:
        super().__init__()
        self._typed, self._when = "", 0.0
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(theme.px(220))
        self.setMaxVisibleItems(20)

    def event(self, event: QEvent) -> bool:
        override = event.type() == QEvent.Type.ShortcutOverride
        if override and isinstance(event, QKeyEvent) and self._spells(event.text()):
            event.accept()
        return super().event(event)

    def _so_far(self) -> str:
        return self._typed if time.monotonic() - self._when < _TYPING_PAUSE_SECONDS else ""

    def _spells(self, char: str) -> bool:
        """A space or an apostrophe is part of a name once one is begun. Otherwise a space opens the list."""
        return char.isalnum() or (char in (" ", "'", "-", ".") and bool(self._so_far()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._close_needless_suggestions():
            # The pop-up hands keys to this field alone, so the form would never see this one.
            QApplication.sendEvent(self.parent() or self, event)
            event.accept()
            return
        if self.isEditable() or not self._spells(event.text()):
            super().keyPressEvent(event)
            return
        labels = [(index, self.itemText(index)) for index in range(self.count())]
        for typed in (self._so_far() + event.text(), event.text()):
            # The first digit of 12 may be nobody's number.
            begun = [index for index, text in labels if typed.strip() and fold(text).startswith(fold(typed))]
            if found := best_matches(typed, labels) or begun:
                self._typed, self._when = typed, time.monotonic()
                self.setCurrentIndex(found[0])
                self.activated.emit(found[0])
                return
        event.ignore()

    def _close_needless_suggestions(self) -> bool:
        """Closes the completer if a whole known name is typed and no suggestion is highlighted."""
        completer = self.completer()
        popup = completer.popup() if completer else None
        known = self.findText(self.currentText(), Qt.MatchFlag.MatchFixedString) >= 0
        if not (popup and popup.isVisible() and known) or popup.currentIndex().isValid():
            return False
        popup.hide()
        return True


def picker(name: str, options: Mapping[str, str], value: str, chosen: Callable[[str], Any]) -> QComboBox:
    made = Picker()
    made.setAccessibleName(name)
    made.setMaximumWidth(theme.px(320))
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    for key, text in options.items():
        made.addItem(text, key)
    made.setCurrentIndex(max(0, made.findData(value)))
    made.activated.connect(lambda index: chosen(made.itemData(index)))
    return made


class PickEditor(Editor):
    def __init__(self, spec: FieldSpec, changed: Changed) -> None:
        super().__init__(spec, changed)
        self.widget = self._picker = Picker()
        self._free = bool(spec.pick and spec.pick.free)
        if self._free:
            self._picker.setEditable(True)
            self._picker.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            self._picker.setMinimumWidth(theme.px(130))
            # Completing in place would turn a new name into the start of a known one.
            if completer := self._picker.completer():
                completer.setCompletionMode(completer.CompletionMode.PopupCompletion)
            self._picker.editTextChanged.connect(
                lambda text: changed(text or (None if spec.optional else ""))
            )
        else:
            self._picker.setPlaceholderText("Click one" if spec.pick and spec.pick.combatants else "Choose")
            self._picker.activated.connect(lambda index: changed(self._picker.itemData(index)))

    def present(self, value: Any, options: Sequence[Option] = ()) -> None:
        picker = self._picker
        picker.blockSignals(True)
        if options != self.options or not picker.count():
            self.options = options
            picker.clear()
            if self.spec.optional and not self._free:
                picker.addItem("—", None)
            for option in options:
                picker.addItem(option.label, option.value)
        if not self._free:
            unset = 0 if self.spec.optional else -1
            picker.setCurrentIndex(unset if value is None else picker.findData(value))
        elif picker.currentText() != (value or ""):
            picker.setEditText(value or "")
        picker.blockSignals(False)


class ButtonsEditor(Editor):
    """Every option in view: ticks for several, or numbered buttons for one."""

    def __init__(self, spec: FieldSpec, changed: Changed) -> None:
        super().__init__(spec, changed)
        self._flow = Flow(gap=10 if spec.kind == "picks" else 3)
        self.widget = box(self._flow)
        self.buttons: dict[str, QCheckBox | QPushButton] = {}

    def present(self, value: Any, options: Sequence[Option] = ()) -> None:
        if options != self.options:
            self.options = options
            for old in self.buttons.values():
                discard(old)
            self.buttons = {o.value: self._button(number, o) for number, o in enumerate(options, 1)}
        for key, each in self.buttons.items():
            each.setChecked(key in (value or ()) if self.spec.kind == "picks" else key == value)

    def _button(self, number: int, option: Option) -> QCheckBox | QPushButton:
        made: QCheckBox | QPushButton
        if self.spec.kind == "picks":
            made = QCheckBox(caption(short(option.label)))
            made.clicked.connect(
                lambda: self.changed(tuple(k for k, b in self.buttons.items() if b.isChecked()))
            )
        else:
            made = button(f"{number} {option.label}", partial(self.changed, option.value))
            made.setCheckable(True)
        self._flow.addWidget(made)
        return made

    def focus(self) -> None:
        next(iter(self.buttons.values()), self.widget).setFocus()


def editor_for(spec: FieldSpec, changed: Changed) -> Editor:
    keyed = spec.kind == "picks" or (spec.pick is not None and spec.pick.keys)
    kinds: dict[str, type[Editor]] = {"flag": FlagEditor, "pick": PickEditor}
    editor = (ButtonsEditor if keyed else kinds.get(spec.kind, TextEditor))(spec, changed)
    editor.widget.setAccessibleName(spec.title)
    editor.widget.setObjectName(spec.name)
    editor.widget.setToolTip(tip(spec.help))
    editor.widget.setAttribute(Qt.WidgetAttribute.WA_MacShowFocusRect, False)
    return editor
