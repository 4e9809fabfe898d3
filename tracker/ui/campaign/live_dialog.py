"""The base of the dialogs that apply each change at once, follow the campaign, and have an Undo button."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from tracker.core.errors import Refusal
from tracker.ui.keys import standard_keys
from tracker.ui.session import Session
from tracker.ui.widgets.basics import button, column, label, row, tip
from tracker.ui.widgets.dialog import Dialog


class LiveDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, title: str, width: int, height: int) -> None:
        super().__init__(parent, title, width, height)
        self.session, self.controller = session, session.controller
        self.problem = label(tone="warn", wrap=True)
        self._undo = button("Undo", lambda: self.attempt(self.controller.undo))
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo.click)
        redo = QShortcut(self)
        redo.setKeys(standard_keys(QKeySequence.StandardKey.Redo))
        redo.activated.connect(lambda: self.attempt(self.controller.redo))

    def lay_out(
        self, *parts: QWidget | QLayout, grows: int, beside: QLayout | None = None, main: str = ""
    ) -> None:
        foot = self.buttons(main, leave="Play on" if main else "Close")
        foot.insertWidget(1, self._undo)
        layout: QBoxLayout = column(*parts, foot, gap=8, margin=12)
        layout.setStretch(grows, 1)
        if beside:
            layout.setContentsMargins(0, 0, 0, 0)
            layout = row(beside, layout, gap=12, margin=8, stretch=[1, 1])
        self.setLayout(layout)
        self.session.changed.connect(self._follow)
        self._follow()

    def refresh(self) -> None:
        raise NotImplementedError

    def explain(self, refusal: Refusal) -> str:
        return self.session.table.encounter.named(str(refusal))

    def _follow(self) -> None:
        self._undo.setEnabled(bool(self.controller.undo_label))
        self._undo.setToolTip(tip(f"Undo {self.controller.undo_label}"))
        self.refresh()
