"""Covers the workspace while the laptop changes hands, and asks before a seal is broken."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QWidget

from tracker.core.engine.secrets import EVERYONE
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import ENTER_KEYS, STRETCH, button, caption, column, label, row, short


class Curtain(QFrame):
    """Enter lifts the curtain or keeps the seal. Breaking one has its own button, so no slip can do it."""

    drawn = Signal(bool)

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("curtain")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._seals = session.seals
        self.title, self.detail = label(size=26, bold=True, wrap=True), label(size=15, wrap=True)
        for words in (self.title, self.detail):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.go_on = button("", self._go_on, look="main")
        self.go_on.setMinimumSize(px(220), px(40))
        self.break_seal = button("Break the seal", self._seals.break_seal)
        # Its room is kept, so that a double click on it cannot land on the button that lifts the curtain.
        policy = self.break_seal.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.break_seal.setSizePolicy(policy)
        buttons = (row(STRETCH, each, STRETCH) for each in (self.go_on, self.break_seal))
        self.setLayout(column(STRETCH, self.title, self.detail, *buttons, STRETCH, gap=18, margin=40))
        enter = QShortcut(self)
        enter.setKeys([QKeySequence(key) for key in ENTER_KEYS])
        enter.setAutoRepeat(False)
        enter.activated.connect(self._go_on)
        self.hide()
        session.changed.connect(self.refresh)

    def refresh(self) -> None:
        seals = self._seals
        if seals.crossing:
            detail = f"If you go on, {seals.crossing.reason}. The log will say so."
            self._say("Break the seal?", detail, "Keep the seal")
        elif seals.curtain == EVERYONE:
            self._say(
                "Both look now", "All orders are sealed. Turn the laptop so that everyone sees it.", "Reveal"
            )
        elif seals.curtain:
            side = short(seals.curtain, 200)
            self._say(f"Pass the laptop to {side}", "Everyone else looks away.", "Ready")
        self.break_seal.setVisible(seals.crossing is not None)
        if seals.covered == self.isHidden():
            self.setVisible(seals.covered)
            self.drawn.emit(seals.covered)
        if seals.covered:
            self.raise_()
            self.setFocus()

    def _say(self, title: str, detail: str, answer: str) -> None:
        self.title.setText(title)
        self.detail.setText(detail)
        self.go_on.setText(caption(f"{answer} · Enter"))
        self.setAccessibleName(f"{title} {detail}")

    def _go_on(self) -> None:
        if self._seals.crossing:
            self._seals.keep_seal()
        else:
            self._seals.lift_curtain()
