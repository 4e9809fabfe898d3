"""The strip along the top: menus, the clock, Next, undo, and whether all is saved."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QMenuBar, QSizePolicy, QWidget

from tracker.core.actions.turns import Next
from tracker.core.actions.visibility import ShowEncounter
from tracker.ui import theme
from tracker.ui.commands.campaign_menu import fill_switcher
from tracker.ui.commands.registry import Context
from tracker.ui.panels.action_menus import popup
from tracker.ui.widgets.basics import Line, button, caption, discard, row, short, tip

_UNDO_WIDTH = 236
_PLAY_ON = "Play on: it keeps trying. File › Save as picks another place."


class Switcher(Line):
    """The open encounter's name. A click lists the others."""

    def __init__(self, fill: Callable[[QMenu], None]) -> None:
        super().__init__(13, bold=True)
        self._fill = fill
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._fill(menu := popup(self))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))


class FightStrip(QWidget):
    """The clock and the fight's buttons. Their widths are fixed, so that nothing shifts under the mouse."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        session, registry = context.session, context.registry
        self._session, self._next_key = session, registry.key_of("next")
        self._undo_key, self._problem = registry.key_of("undo"), ""
        self.title, self.round = Switcher(partial(fill_switcher, context)), Line(15, bold=True, right=True)
        self.turn, self.saved = Line(12, "plain"), Line(12, "plain", right=True)
        help = f"{session.rules.actions[Next.verb].help} ({self._next_key})"
        self.next = button("", self._next, look="main", help=help)
        self.undo = button("", registry.actions["undo"].trigger)
        self.redo = button("Redo", registry.actions["redo"].trigger)
        self._players_display = context.players_display
        self._players_help = (
            f"The players' screen ({registry.key_of('players')}); {registry.key_of('blank')} blanks it."
        )
        self.players = button("Players", self._players)
        self.players.setFixedWidth(self.players.sizeHint().width())
        self._players_display.changed.connect(self._label_players)
        # With no turns to count within a round, their room goes to a longer word than Next.
        spare = 0 if session.rules.turns.turns_per_round > 1 else 56
        widths = {self.round: 94, self.turn: 68 - spare, self.next: 124 + spare, self.saved: 70}
        for widget, width in widths.items():
            widget.setFixedSize(theme.px(width), theme.px(30))
        parts = (self.title, self.round, self.turn, self.next, self.undo, self.redo, self.players, self.saved)
        self.setLayout(row(*parts, gap=6))
        session.changed.connect(self.refresh)
        session.saved.connect(self.show_saved)
        self.fit(context.window.width())

    def fit(self, window_width: int) -> None:
        """In a narrow window Undo stops naming its action, and then Redo is left to the Edit menu."""
        self._names_undo = window_width >= theme.px(1240)
        self.undo.setFixedSize(theme.px(_UNDO_WIDTH if self._names_undo else 58), theme.px(30))
        self.redo.setVisible(window_width >= theme.px(1040))
        self.refresh()

    def refresh(self) -> None:
        controller, table = self._session.controller, self._session.table
        clock, turns = table.clock, table.rules.turns.turns_per_round
        self.title.say(f"▾ {table.encounter.name}")
        stage = f"{table.rules.turns.round_word} {clock.round}" if clock.started else "Setting up"
        self.round.say("Finished" if table.encounter.finished else stage)
        self.turn.say(f"Turn {clock.turn} of {turns}" if clock.started and turns > 1 else "")
        word = table.rules.turns.next_word(table) if clock.started else "Start"
        if self._session.seals.showing_results:
            word = "Hand over"
        self.next.setText(caption(f"{word} · {self._next_key}".rstrip(" ·")))
        self.next.setEnabled(controller.pending is None and not self._session.seals.covered)
        undo = f"Undo {controller.undo_label}".strip()
        fits = self._names_undo and short(undo, _UNDO_WIDTH - 22) == undo
        self.undo.setText(caption(undo if fits else "Undo"))
        self.undo.setToolTip(tip(f"Undo {controller.undo_label} ({self._undo_key})"))
        self.undo.setEnabled(bool(controller.undo_label) and not self._session.seals.covered)
        self.redo.setToolTip(tip(f"Redo {controller.redo_label}"))
        self.redo.setEnabled(bool(controller.redo_label) and not self._session.seals.covered)
        self.show_saved()

    def show_saved(self) -> None:
        document = self._session.document
        if document.problem:
            self.saved.say("Not saved!", "bad")
        elif document.saved:
            self.saved.say("✓ Saved", "good")
        else:
            self.saved.say("Saving…", "plain")
        self.saved.setToolTip(tip(document.problem or f"Every change is saved to {document.path}"))
        if document.news or document.problem != self._problem:
            self._session.noticed.emit(
                document.news or (document.problem and f"{document.problem} {_PLAY_ON}")
            )
            self._problem, document.news = document.problem, ""

    def _label_players(self) -> None:
        text, help = "Players", self._players_help
        if self._players_display.waiting:
            text, help = "Show", f"{ShowEncounter.title}. {ShowEncounter.help}"
        elif self._players_display.blank:
            text = "Blank"
        self.players.setText(text)
        self.players.setToolTip(tip(help))

    def _players(self) -> None:
        if self._players_display.waiting:
            self._session.submit(ShowEncounter().call())
        else:
            self._players_display.toggle()

    def _next(self) -> None:
        self._session.disarm()
        self._session.submit(Next())


class TopBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("top-bar")
        self.menus = QMenuBar()
        # If room is still short, Qt moves the last menus behind a button.
        self.menus.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.fight: FightStrip | None = None
        self._row = row(self.menus, gap=8)
        self._row.setContentsMargins(6, 5, 12, 5)
        self._row.addStretch(0)
        self.setLayout(self._row)

    def follow(self, context: Context) -> None:
        if self.fight:
            self._row.removeWidget(self.fight)
            discard(self.fight)
        self.fight = FightStrip(context)
        self._row.insertWidget(1, self.fight, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fight:
            self.fight.fit(self.width())
