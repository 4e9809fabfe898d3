"""The log, newest first. The latest entries are open; older ones are fetched on scrolling."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QRect, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem

from tracker.control.play.corrections import Correction
from tracker.core.actions.combatants import Edit, Rename
from tracker.core.combat.turns import INITIATIVE_HEADLINE
from tracker.core.state.log import Entry, working
from tracker.ui import theme
from tracker.ui.panels.action_menus import popup
from tracker.ui.panels.log.correct import CorrectDialog
from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.basics import add_item, caption, short, tip
from tracker.ui.widgets.keyed_list import Index, KeyedModel, KeyedView

PAGE = 50
_MOST_IN_MENU = 15
DIVIDER, HEADLINE = -2, -1
_INDENT, _STEP_INDENT = 14, 18
Key = tuple[int, int, int]
"""An entry's id, a step's index, HEADLINE or DIVIDER, and which of that line's rows it is."""


class Wrapped(NamedTuple):
    """A line of the log, broken into rows. All rows are one height, so that laying them out costs nothing."""

    entry: Entry
    bold: bool
    label: str
    left: int
    rows: tuple[str, ...]
    size: int


class LogModel(KeyedModel[Key]):
    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._most = PAGE
        self._log: tuple[Entry, ...] = ()
        self.entries: dict[int, Entry] = {}
        self.opened: set[int] = set()
        self.latest: set[int] = set()
        self.turn_ends: set[int] = set()
        """The last entry of each combatant's turn, which is ruled off from the next one's."""
        self._settled: tuple[tuple[Entry, ...], Sequence[Entry]] | None = None
        self._width = 0
        self._names: list[str] = []
        self._wrapped: dict[tuple[int, int], Wrapped] = {}

    def refresh(self) -> bool:
        """Whether the log has changed."""
        encounter = self._session.table.encounter
        log, names = encounter.log, [c.name for c in encounter.combatants.values()]
        if renamed := names != self._names:
            self._names, self._wrapped = names, {}
        if len(log) == len(self._log) and (not log or log[-1] is self._log[-1]):
            if renamed:
                self._rebuild()
            return False
        fresh: Sequence[Entry] = [e for e in log[-PAGE:] if self.entries.get(e.id) is not e] or log[-1:]
        fresh = fresh if self._log else fresh[-1:]
        if self._settled and log is self._settled[0]:
            # A prompt was cancelled, so nothing has just happened.
            fresh = self._settled[1]
        elif not self._session.controller.pending:
            self._settled = (log, fresh)
        self._log, self._most, self.latest = log, PAGE, {entry.id for entry in fresh}
        # Initiative is long, and the order already shows it.
        self.opened = {entry.id for entry in fresh if entry.headline != INITIATIVE_HEADLINE}
        self._rebuild()
        return True

    def wrap_at(self, width: int) -> None:
        if width != self._width:
            self._width, self._wrapped = width, {}
            self._rebuild()

    def toggle(self, index: QModelIndex) -> None:
        self.opened ^= {self.keys[index.row()][0]}
        self._rebuild()

    def fetch_older(self) -> None:
        if self._most < len(self._log):
            self._most += PAGE
            self._rebuild()

    def when(self, entry: Entry) -> str:
        turns = self._session.rules.turns
        if not entry.round:
            return "Before the fight"
        turn = f", turn {entry.turn}" if turns.turns_per_round > 1 else ""
        return f"{turns.round_word} {entry.round}{turn}"

    def line(self, key: Key) -> Wrapped:
        return self._wrap(self.entries[key[0]], key[1])

    def words(self, key: Key) -> str:
        """Blank for a row that is on its way out."""
        return "".join(self.line(key).rows[key[2] : key[2] + 1])

    def _wrap(self, entry: Entry, step: int) -> Wrapped:
        bold = step == HEADLINE and entry.id in self.latest
        kept = self._wrapped.get((entry.id, step))
        if kept and kept.entry is entry and kept.bold == bold:
            return kept
        named = self._session.table.encounter.named
        rows: tuple[str, ...]
        size = 12
        if step == DIVIDER:
            label, left, rows = "", 0, (self.when(entry),)
        elif step == HEADLINE or step >= len(entry.steps):
            label, left, words = "", px(_INDENT), named(entry.summary)
            # A long headline is set smaller if that keeps it to one line.
            size = next((s for s in (13, 12, 11) if paint.width(words, s, bold) <= self._width - left), 13)
            rows = paint.wrapped(words, self._width - left, size, bold)
        else:
            label = named(entry.steps[step].label)
            left = px(_STEP_INDENT) + min(px(170), max(px(96), paint.width(label, 12) + 10))
            rows = paint.wrapped(named(working(entry.steps[step])), self._width - left, 12)
        self._wrapped[entry.id, step] = made = Wrapped(entry, bold, label, left, rows, size)
        return made

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid() or role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        key = self.keys[index.row()]
        line = self.line(key)
        text = ": ".join(filter(None, (line.label, " ".join(line.rows))))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{text}\nRight-click to correct it or take it back.")
        # A screen reader gets the whole line once.
        return "" if key[2] else text

    def _rebuild(self) -> None:
        shown = {entry.id: entry for entry in reversed(self._log[-self._most :])}
        self.entries |= shown
        lines, newer, self.turn_ends = {}, None, set()
        for entry in shown.values():
            first = HEADLINE
            if newer and (newer.round, newer.turn) != (entry.round, entry.turn):
                first = DIVIDER
            elif newer and newer.slot != entry.slot:
                self.turn_ends.add(entry.id)
            for step in range(first, len(entry.steps) if entry.id in self.opened else 0):
                lines[entry.id, step] = self._wrap(entry, step)
            newer = entry
        self.move_to([(*key, row) for key, line in lines.items() for row in range(len(line.rows))])
        self.entries, self._wrapped = shown, lines


class LineDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, px(20))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, rect = self._model, option.rect
        key = model.keys[index.row()]
        (entry, latest, label, left, _, size), text, first = model.line(key), model.words(key), not key[2]
        if key[1] == DIVIDER:
            paint.text(painter, rect, text.upper(), 11, "plain", bold=True)
            left = paint.width(text.upper(), 11, bold=True) + 8
            painter.fillRect(left, rect.center().y(), rect.width() - left, 1, theme.colour("plain"))
            return
        if key[1] != HEADLINE:
            if first:
                room = QRect(
                    rect.x() + px(_STEP_INDENT), rect.y(), left - px(_STEP_INDENT) - 6, rect.height()
                )
                paint.text(painter, room, label, 12, "plain")
            paint.text(painter, rect.adjusted(left, 0, 0, 0), text, 12)
            return
        if entry.steps and first:
            paint.text(painter, rect, "▾" if entry.id in model.opened else "▸", 12, "plain")
        ink = "text" if latest or entry.id in model.opened else "plain"
        paint.text(painter, rect.adjusted(left, 0, 0, 0), text, size, ink, bold=latest)
        if first and entry.id in model.turn_ends:
            painter.fillRect(rect.x(), rect.y(), rect.width(), 1, theme.colour("line"))


class LogView(KeyedView):
    def __init__(self, session: Session, rule_set_ui: RuleSetUi) -> None:
        super().__init__("Log")
        self._session, self._rule_set_ui = session, rule_set_ui
        self.lines = LogModel(session, self)
        self.setModel(self.lines)
        self.setItemDelegate(LineDelegate(self.lines, self))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(px(20))
        self.clicked.connect(self.lines.toggle)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        history = self._session.controller.history
        last = history.done[-1].run if history.done else None
        if self.lines.refresh():
            # Left for later, the layout would happen during the paint, and ask for another.
            self.executeDelayedItemsLayout()
            self.scrollToTop()
            self.viewport().update()
        elif history.undone or (last and last.call.verb in (Rename.verb, Edit.verb)):
            self.viewport().update()

    def correct(self, entry: int) -> None:
        self._session.attempt(lambda: CorrectDialog(self, self._session, self._rule_set_ui, entry).open())

    def take_back(self, entry: int) -> None:
        self._session.submit(Correction(entry=entry).as_call())

    def fill_corrections(self, menu: QMenu) -> None:
        """The latest entries, for those who do not use the mouse."""
        encounter = self._session.table.encounter
        for entry in reversed(encounter.log[-_MOST_IN_MENU:]):
            self._fill_entry_menu(menu.addMenu(caption(short(encounter.named(entry.summary), 420))), entry.id)
        if menu.isEmpty():
            menu.addAction("The log is empty").setEnabled(False)

    def _fill_entry_menu(self, menu: QMenu, entry: int) -> None:
        add_item(
            menu, "Correct…", partial(self.correct, entry), help="Change a die, a modifier or the target."
        )
        add_item(menu, "Take back", partial(self.take_back, entry), help="As if it had never happened.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Room is always left for the scroll bar, or each form that opens would wrap the log again.
        self.lines.wrap_at(self.width() - self.verticalScrollBar().sizeHint().width())
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.lines.keys:
            with QPainter(self.viewport()) as painter:
                words = "What happens appears here, with its working. Right-click a line to correct it."
                paint.text(painter, QRect(0, 0, self.width(), px(22)), words, 13, "plain")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        index = self.indexAt(event.pos())
        if index.isValid():
            self._fill_entry_menu(menu := popup(self), self.lines.keys[index.row()][0])
            menu.popup(event.globalPos())

    def _scrolled(self, position: int) -> None:
        if position and position == self.verticalScrollBar().maximum():
            self.lines.fetch_older()
