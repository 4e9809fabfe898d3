"""One line that takes typed commands, and finds every menu item and action by name."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidget

from tracker.control.commands import completion
from tracker.core.errors import Refusal
from tracker.core.text.names import fold
from tracker.ui import theme
from tracker.ui.commands import search
from tracker.ui.commands.registry import Context
from tracker.ui.commands.search import Match
from tracker.ui.widgets.basics import column, discard, label

_CLICK = Qt.FocusReason.MouseFocusReason
_MOST_ROWS = 10
_MOST_TITLES = 6
_MOST_REMEMBERED = 50
_HINT = "Type a command such as g2 burst mara, or the name of any action or menu item. Tab completes."


class CommandBar(QFrame):
    def __init__(self, context: Context) -> None:
        window = context.window
        super().__init__(window)
        self.setObjectName("prompt")
        self._context, self._session = context, context.session
        self._offers: list[Match] = []
        """The rows of the list. One that has nothing to run completes the line instead."""
        self._understood = self._by_title = self._secret = False
        self.field, self.list, self.preview = QLineEdit(), QListWidget(), label(wrap=True)
        self.field.setAccessibleName("Command")
        self.field.setFont(theme.font(16))
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._refresh)
        self.list.setAccessibleName("Suggestions")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._describe_row)
        self.list.clicked.connect(self._enter)
        self.setLayout(column(self.field, self.preview, self.list, margin=10))
        self.setFixedWidth(min(theme.px(660), window.width() - 40))
        self.move((window.width() - self.width()) // 2, context.workspace.y() + 10)
        self._refresh()
        self.show()
        self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() == _CLICK:
            discard(self)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            keys: dict[int, Callable[[], None]] = {
                Qt.Key.Key_Escape: self.dismiss,
                Qt.Key.Key_Return: self._enter,
                Qt.Key.Key_Enter: self._enter,
                Qt.Key.Key_Tab: self._complete,
                Qt.Key.Key_Down: partial(self._step, 1),
                Qt.Key.Key_Up: partial(self._step, -1),
            }
            if event.key() in keys:
                keys[event.key()]()
                return True
        return False

    def dismiss(self) -> None:
        self._context.window.setFocus()
        discard(self)
        self._session.changed.emit()

    def _read(self, typed: str) -> None:
        """Interpret the text as a typed command, as a title to search for, and as a line to complete."""
        session, table, action = self._session, self._session.table, None
        endings = completion.completions(table, typed, session.actor)
        try:
            action = session.read_command(typed)
            self._secret = action.is_secret(table)
            self._verdict = f"Enter: {completion.describe(table, action)}"
        except Refusal as refusal:
            unfinished = bool(endings) and not typed.endswith(" ")
            self._verdict = f"Tab: {endings[0]}" if unfinished else table.encounter.named(str(refusal))
        found = search.find(self._context, typed, action)
        if action:
            meant = next((each for each in found if each.is_meant(typed, action)), None)
            if meant and meant.kind is type(action) and search.asks_nothing(session, action):
                meant = None
        else:
            meant = next(iter(found), None)
        self._understood = action is not None and meant is None
        self._by_title = meant is not None and meant.run is not None
        if meant and not meant.run and (action or not endings or fold(meant.title) == fold(typed)):
            self._verdict = search.why_not(session, meant)
        named = [each for each in sorted(found, key=lambda each: each is not meant) if each.run]
        self._offers = [*named[:_MOST_TITLES], *map(Match, endings)]

    def _refresh(self) -> None:
        typed = self.field.text()
        self._understood, self._by_title, self._verdict = False, False, _HINT
        history = self._context.preferences.get("commands", [])
        self._offers = [Match(line) for line in history if isinstance(line, str)]
        if typed.strip():
            self._read(typed)
        self._offers = self._offers[:_MOST_ROWS]
        self.list.clear()
        self.list.addItems([f"{o.text}    {o.key}" if o.run else f"›  {o.text}" for o in self._offers])
        self.list.setVisible(bool(self._offers))
        self.list.setFixedHeight(max(0, self.list.sizeHintForRow(0)) * len(self._offers) + 4)
        self.list.setCurrentRow(0 if self._by_title else -1)
        self._describe_row()

    def _chosen(self) -> Match | None:
        at = self.list.currentRow()
        return self._offers[at] if 0 <= at < len(self._offers) else None

    def _describe_row(self) -> None:
        chosen = self._chosen()
        self.preview.setText(f"Enter: {chosen.text}" if chosen and chosen.run else self._verdict)
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _step(self, by: int) -> None:
        if self._offers:
            # Up from nothing goes to the newest line of the history, which is the first.
            row = self.list.currentRow()
            self.list.setCurrentRow(0 if row < 0 else (row + by) % len(self._offers))

    def _complete(self) -> None:
        chosen = self._chosen()
        ending = chosen if chosen and not chosen.run else next((o for o in self._offers if not o.run), None)
        if ending:
            self.field.setText(ending.text)

    def _enter(self) -> None:
        chosen, typed = self._chosen(), self.field.text().strip()
        if chosen and not chosen.run:
            self._complete()
        elif chosen and chosen.run:
            self.dismiss()
            chosen.run()
        elif self._understood:
            preferences = self._context.preferences
            earlier = (line for line in preferences.get("commands", []) if line != typed)
            if not self._secret:
                preferences.set("commands", [typed, *earlier][:_MOST_REMEMBERED])
            self.dismiss()
            # Read first, since the open form's target is the command's too.
            action = self._session.read_command(typed)
            self._session.disarm()
            self._session.submit(action)
        elif not typed:
            self.dismiss()
