"""The line under the actor's buttons, which says when a side is down."""

from PySide6.QtWidgets import QWidget

from tracker.core.combat import sides
from tracker.ui.session import Session
from tracker.ui.widgets.basics import Line, button, row


class NextStep(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.words = Line(13, "good", bold=True)
        self.finish = button("Finish…", lambda: session.command_wanted.emit("finish encounter"), look="main")
        self.setLayout(row(self.words, self.finish))

    def refresh(self) -> None:
        session = self._session
        idle = not (session.draft or session.controller.pending or session.table.encounter.finished)
        verdict = sides.verdict(session.table) if idle else ""
        self.words.say(verdict)
        self.setVisible(bool(verdict))
