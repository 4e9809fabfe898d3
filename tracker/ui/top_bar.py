"""The strip along the top: menus, the clock, Next, undo, and whether all is saved."""

from PySide6.QtWidgets import QFrame, QMenuBar, QSizePolicy

from tracker.ui import theme
from tracker.ui.kit.basics import Line, box, button, caption, row, short, tip
from tracker.ui.session import Session


class TopBar(QFrame):
    """Its parts keep their widths, so that nothing shifts under the mouse during play."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("top-bar")
        self._session: Session | None = None
        self.menus = QMenuBar()
        self.menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.title, self.round = Line(13, "plain"), Line(16, bold=True, right=True)
        self.turn, self.saved = Line(13, "plain"), Line(12, "plain", right=True)
        self.next = button("", look="main", help="End this turn and begin the next (Space)")
        self.undo, self.redo = button(""), button("Redo")
        for widget, width in (
            (self.round, 92),
            (self.turn, 74),
            (self.next, 124),
            (self.undo, 216),
            (self.saved, 78),
        ):
            widget.setFixedSize(theme.px(width), theme.px(30))
        self._fight = box(
            row(self.title, self.round, self.turn, self.next, self.undo, self.redo, self.saved, gap=8)
        )
        layout = row(self.menus, self._fight, gap=12)
        layout.setContentsMargins(6, 5, 12, 5)
        layout.addStretch(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._fight.hide()

    def follow(self, session: Session) -> None:
        self._session = session
        session.changed.connect(self.refresh)
        session.saved.connect(self.show_saved)
        self._fight.show()
        self.refresh()

    def refresh(self) -> None:
        if self._session is None:
            return
        controller, table = self._session.controller, self._session.table
        clock, turns = table.clock, table.rules.turns_per_round
        self.title.say(f"{table.campaign.name} › {table.encounter.name}")
        self.round.say(f"Round {clock.round}" if clock.started else "Setting up")
        self.turn.say(f"Turn {clock.turn} of {turns}" if clock.started and turns > 1 else "")
        self.next.setText("Next · Space" if clock.started else "Start · Space")
        self.next.setEnabled(controller.pending is None)
        self.undo.setText(caption(short(f"Undo {controller.undo_label}".strip(), 194)))
        self.undo.setToolTip(tip(f"Undo {controller.undo_label}"))
        self.undo.setEnabled(bool(controller.undo_label))
        self.redo.setToolTip(tip(f"Redo {controller.redo_label}"))
        self.redo.setEnabled(bool(controller.redo_label))
        self.show_saved()

    def show_saved(self) -> None:
        if self._session is None:
            return
        document = self._session.document
        if document.problem:
            self.saved.say("Not saved!", "bad")
            self._session.noticed.emit(
                f"{document.problem} Play on: it keeps trying. File › Save As picks another place."
            )
        else:
            self.saved.say(*(("✓ Saved", "good") if document.saved else ("Saving…", "plain")))
        self.saved.setToolTip(tip(document.problem or f"Every change is saved to {document.path}"))
