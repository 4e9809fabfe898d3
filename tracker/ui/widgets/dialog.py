"""What the dialogs share: they never block, and a refusal is shown without closing them."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QWidget

from tracker.core.errors import Refusal
from tracker.ui import theme
from tracker.ui.widgets.basics import button, label, row


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int, height: int = 0) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.problem = label(tone="bad", wrap=True)
        room = parent.window().size()
        self.resize(min(theme.px(width), room.width() - 40), min(theme.px(height), room.height() - 70))

    def buttons(self, main: str, *others: QPushButton, leave: str = "Cancel") -> QHBoxLayout:
        """`main` accepts, if there is one."""
        accepting = [button(main, self.accept, look="main")] if main else []
        for each in accepting:
            each.setDefault(True)
        layout = row(*others, self.problem, *accepting, button(leave, self.reject))
        layout.setStretchFactor(self.problem, 1)
        return layout

    def attempt(self, work: Callable[..., Any], *arguments: Any) -> bool:
        self.problem.clear()
        try:
            work(*arguments)
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            return False
        return True

    def apply(self) -> None:
        """Raises Refusal to keep the dialog open."""

    def accept(self) -> None:
        if self.attempt(self.apply):
            super().accept()
