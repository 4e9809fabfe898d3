"""The inline prompt: real dice, choices, and the confirmation for going past the rules."""

import time
from collections.abc import Container, Mapping
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLayout, QLineEdit, QPushButton, QWidget

from tracker.control.play import prompts
from tracker.core.dice.questions import Answer, Choice, Confirm, Question, Where
from tracker.core.errors import Refusal
from tracker.ui import theme
from tracker.ui.session import Session
from tracker.ui.widgets.basics import (
    ENTER_KEYS,
    STRETCH,
    Line,
    box,
    button,
    caption,
    column,
    label,
    row,
    short,
    tip,
)
from tracker.ui.widgets.flow_layout import Flow

ROLL_THE_REST = "*"
_LONGEST_PAIRED_LABEL = 26
_STRAY_ENTER_SECONDS = 0.9
_CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Prompt(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("prompt")
        self.session = session
        self.first: QWidget = self
        """The widget that takes the focus when the prompt opens."""

    def is_stray(self, event: QKeyEvent) -> bool:
        """Whether this is an Enter just after the number key that answered the last question."""
        pressed_at, self.session.number_pressed_at = self.session.number_pressed_at, 0.0
        return event.key() in ENTER_KEYS and time.monotonic() - pressed_at < _STRAY_ENTER_SECONDS

    def ways_out(self) -> list[QPushButton]:
        controller = self.session.controller
        go_back = partial(self.session.attempt, controller.back)
        back = button("Back", go_back, help="Retype the last answer (Alt+Left)")
        cancel = button("Cancel", controller.cancel, help="Drop the whole action (Esc)")
        return [back, cancel] if controller.can_go_back else [cancel]

    def send(self, answers: Mapping[str, Answer], roll_the_rest: bool = False) -> None:
        self.session.attempt(partial(self.session.controller.answer, answers, roll_the_rest=roll_the_rest))


class DiceField(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == ROLL_THE_REST or event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        # With nothing typed, undo belongs to the fight and not to this field.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            chord = event.modifiers() & _CHORD
            if chord and not self.text() and event.key() != Qt.Key.Key_V:
                event.ignore()
                return False
        return super().event(event)


class DicePrompt(Prompt):
    """A field for each roll. Enter moves to the next, and sends all from the last. The app rolls blanks."""

    def __init__(self, session: Session, request: Mapping[str, Question], narrow: bool) -> None:
        super().__init__(session)
        self.asked = prompts.arrange(session.table, request)
        self._taken: set[int] = set()
        self._refused: tuple[DiceField, str] | None = None
        self.fields = [DiceField() for _ in self.asked.rows]
        whose = (next(iter(asked.questions.values())).who for asked in self.asked.rows)
        self._on_phones = {index for index, who in enumerate(whose) if session.has_phone(who)}
        """These rows are left open for their players, unless the GM enters them."""
        self.first = next((f for i, f in enumerate(self.fields) if i not in self._on_phones), self.fields[0])
        self.readings = [Line(12, "info") for _ in self.fields]
        """Beside or under each field: how its entry is understood."""
        for index, (field, asked) in enumerate(zip(self.fields, self.asked.rows, strict=True)):
            field.textChanged.connect(partial(self._show_reading, index))
            field.setAccessibleName(asked.label)
            field.setAccessibleDescription(asked.note)
            field.setPlaceholderText("by phone" if index in self._on_phones else asked.example)
            field.setToolTip(tip(asked.hint))
        self.title = label(self.asked.title, 14, bold=True, wrap=True)
        self.hint = label(self.asked.hint, 12, "plain", wrap=True)
        rest = button(
            "Roll the rest", self._roll_the_rest, help=f"The app rolls all that is left ({ROLL_THE_REST})"
        )
        if len(self.fields) == 1:
            self.first.setFont(theme.font(17, bold=True))
            self.first.setFixedWidth(theme.px(150 if self.asked.dice else 260))
            mine = button(
                "Roll for me", partial(self._enter, 0, roll=True), help="Enter, with the field empty"
            )
            done = button("Done  ⏎", partial(self._enter, 0), look="main")
            buttons = [*([mine, rest] if self.asked.dice else [done]), *self.ways_out()]
            answering: QLayout = row(self.first, self.readings[0], *([] if narrow else buttons), gap=5)
            if narrow:
                answering = column(answering, row(*buttons, STRETCH, gap=5), gap=4)
            self.setLayout(column(self.title, answering, self.hint, gap=3, margin=8))
        else:
            top = row(column(self.title, self.hint, gap=1), rest, *self.ways_out(), gap=5, stretch=[1])
            self.setLayout(column(top, self._grid(narrow), margin=8))

    def _grid(self, narrow: bool) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        wordy = max(len(asked.label) for asked in self.asked.rows) > _LONGEST_PAIRED_LABEL
        across = 1 if narrow or wordy else 2
        for index, (field, asked) in enumerate(zip(self.fields, self.asked.rows, strict=True)):
            name = label(short(asked.label, 200 if narrow else 340), 12)
            field.setFixedWidth(theme.px(112 if len(asked.example) > 6 else 84))
            self.readings[index].say(asked.note, "plain")
            line, place = index // across, index % across * 3
            grid.addWidget(name, line, place, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(field, line, place + 1)
            grid.addWidget(self.readings[index], line, place + 2)
            grid.setColumnStretch(place + 2, 1)
        return grid

    def take_over(self, old: "DicePrompt", answered: Container[str]) -> None:
        """Keeps what the GM has typed, when a phone's answer takes another row away."""
        before = {tuple(asked.questions): index for index, asked in enumerate(old.asked.rows)}
        before = {keys: index for keys, index in before.items() if not any(key in answered for key in keys)}
        for index, asked in enumerate(self.asked.rows):
            if (was := before.get(tuple(asked.questions))) is not None:
                self.fields[index].setText(old.fields[was].text())
                self._taken |= {index} if was in old._taken else set()
                self.first = self.fields[index] if old.fields[was].hasFocus() else self.first

    def _show_reading(self, index: int, entry: str) -> None:
        """One line may fill the fields after it, so their readings are shown as well."""
        rows, fault = self.asked.rows[index:], ""
        parts = prompts.spread(rows, entry)
        for at, asked in enumerate(rows):
            typed = parts[at] if at < len(parts) else self.fields[index + at].text()
            try:
                words = asked.reading(typed)
                self.readings[index + at].say(words or asked.note, "info" if words else "plain")
            except Refusal as refusal:
                self.readings[index + at].say("?", "warn")
                fault = fault or str(refusal)
        self.hint.setText(fault or self.asked.hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = next((i for i, field in enumerate(self.fields) if field is self.focusWidget()), None)
        if self.is_stray(event) and not any(field.text() for field in self.fields):
            return
        control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.text() == ROLL_THE_REST or (event.key() in ENTER_KEYS and control):
            self._roll_the_rest()
        elif event.key() in ENTER_KEYS and index is not None:
            self._enter(index)
        elif event.key() in ENTER_KEYS and isinstance(focused := self.focusWidget(), QPushButton):
            focused.click()
        else:
            event.ignore()

    def _enter(self, index: int, roll: bool = False) -> None:
        if roll:
            self.fields[index].clear()
        parts = prompts.spread(self.asked.rows[index:], self.fields[index].text())
        for field, part in zip(self.fields[index:], parts, strict=False):
            field.setText(part.strip())
        self._taken.update(range(index, index + len(parts)))
        answers = self._read()
        if answers is None:
            return
        self.fields[index].setPlaceholderText("app rolls")
        settled = self._taken | self._on_phones
        waiting = [i for i, field in enumerate(self.fields) if i not in settled and not field.text().strip()]
        if waiting:
            self.session.noticed.emit("")
            self.fields[min(waiting, key=lambda i: (i < index, i))].setFocus()
        else:
            self.send(answers)

    def _roll_the_rest(self) -> None:
        for field in self.fields:
            if (field, field.text()) == self._refused:
                field.clear()
        if (answers := self._read()) is not None:
            self.send(answers, roll_the_rest=True)

    def _read(self) -> dict[str, Answer] | None:
        answers: dict[str, Answer] = {}
        several = len(self.fields) > 1
        for index, (field, asked) in enumerate(zip(self.fields, self.asked.rows, strict=True)):
            if index in self._on_phones - self._taken and not field.text().strip():
                continue
            try:
                answers |= asked.read(field.text(), answers.values())
            except Refusal as refusal:
                self.session.noticed.emit(f"{asked.label}: {refusal}" if several else str(refusal))
                self._refused = (field, field.text())
                field.setFocus()
                field.selectAll()
                return None
        return answers


class ChoicePrompt(Prompt):
    """Asks for a choice or a confirmation. Each option has a number key; Enter takes the default or ticks."""

    def __init__(self, session: Session, key: str, question: Choice | Confirm | Where) -> None:
        super().__init__(session)
        self._key, named = key, session.table.encounter.named
        self.ticks: dict[str, QCheckBox] = {}
        self.options: list[QPushButton | QCheckBox] = []
        self.title = label(named(question.purpose), 14, bold=True, wrap=True)
        words = column(self.title, gap=1)
        if isinstance(question, Choice):
            for number, (value, text) in enumerate(question.options, 1):
                key_hint = f"{number}  " if number < 10 else ""
                self._add_option(question, value, key_hint + short(named(text), 420))
            done = "Done" if question.many else ""
        else:
            done = "Go ahead" if isinstance(question, Confirm) else "Leave it"
            lines = question.warnings if isinstance(question, Confirm) else ("Click the map.",)
            words.addWidget(label(named("\n".join(lines)), 12, "text" if lines[1:] else "warn", wrap=True))
        buttons = [button(f"{done}  ⏎", self._accept, look="main")] if done else []
        top = row(words, *buttons, *self.ways_out(), gap=5, stretch=[1])
        self.setLayout(column(top, box(Flow(*self.options, gap=6)) if self.options else STRETCH, margin=8))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _add_option(self, choice: Choice, value: str, text: str) -> None:
        if choice.many:
            self.ticks[value] = QCheckBox(caption(text))
            self.ticks[value].setChecked(value in choice.default)
            self.options.append(self.ticks[value])
        else:
            pick = partial(self.send, {self._key: Answer(picked=(value,))})
            usual = value in choice.default
            self.options.append(button(f"{text}  ⏎", pick, look="main") if usual else button(text, pick))

    def event(self, event: QEvent) -> bool:
        # Dice called too early, such as "hit", must not act as shortcuts.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.text().isalpha() and not event.modifiers() & _CHORD)
        return super().event(event)

    def _accept(self) -> None:
        ticked = tuple(value for value, tick in self.ticks.items() if tick.isChecked())
        self.send({self._key: Answer(picked=ticked if self.ticks else None)})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_stray(event):
            return
        numbered = {str(number): option for number, option in enumerate(self.options[:9], 1)}
        focused = self.focusWidget()
        if event.key() in ENTER_KEYS and isinstance(focused, QPushButton):
            focused.click()
        elif event.key() in ENTER_KEYS:
            self._accept()
        elif event.text() in numbered:
            numbered[event.text()].click()
            if not self.ticks:
                self.session.number_pressed_at = time.monotonic()
        else:
            event.ignore()


def prompt_for(session: Session, request: Mapping[str, Question], *, narrow: bool) -> Prompt:
    key, first = next(iter(request.items()))
    if isinstance(first, Choice | Confirm | Where):
        return ChoicePrompt(session, key, first)
    return DicePrompt(session, request, narrow)
