"""What the dialogs share: they never block, and a refusal is shown without closing them."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QListWidget, QPushButton, QWidget

from tracker.core.errors import Refusal
from tracker.ui import theme
from tracker.ui.widgets.basics import button, label, row, tell

_TITLE_BAR = 28
Parent = TypeVar("Parent", bound=QWidget)


class Dialog(QDialog):
    """Deleted when it is closed, and never larger than its window."""

    def __init__(self, parent: QWidget, title: str, width: int, height: int = 0) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.problem = label(tone="bad", wrap=True)
        room = parent.window().size()
        self.resize(min(theme.px(width), room.width() - 40), min(theme.px(height), room.height() - 70))

    def lie_over(self, widget: QWidget, height: int) -> None:
        """Place the dialog over the bottom of `widget`. `height` includes the title bar."""
        least, window = self.minimumSizeHint(), widget.window().geometry()
        size = QSize(widget.width(), height - _TITLE_BAR).expandedTo(least)
        rect = QRect(QPoint(), size)
        rect.moveBottomLeft(widget.mapToGlobal(widget.rect().bottomLeft()))
        rect.moveRight(min(rect.right(), window.right()))
        rect.moveTop(max(rect.top(), window.top() + _TITLE_BAR))
        self.setGeometry(rect)

    def buttons(self, main: str, *others: QPushButton, leave: str = "Cancel") -> QHBoxLayout:
        """The row of buttons at the foot. `main`, if given, is the caption of the one that accepts."""
        layout = row(*others, self.problem)
        if main:
            accepting = button(main, self.accept, look="main")
            accepting.setDefault(True)
            layout.addWidget(accepting)
        layout.addWidget(button(leave, self.reject))
        layout.setStretchFactor(self.problem, 1)
        return layout

    def attempt(self, work: Callable[..., Any], *arguments: Any) -> bool:
        self.problem.clear()
        try:
            work(*arguments)
        except Refusal as refusal:
            self.problem.setText(self.explain(refusal))
            return False
        return True

    def explain(self, refusal: Refusal) -> str:
        return str(refusal)

    def apply(self) -> None:
        """Raises Refusal to keep the dialog open."""

    def accept(self) -> None:
        if self.attempt(self.apply):
            super().accept()


def contents(name: str, titles: Sequence[str], width: int = 230) -> QListWidget:
    """The list of pages down the side of a dialog."""
    made = QListWidget()
    made.setWordWrap(True)
    made.setObjectName("contents")
    made.setAccessibleName(name)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setFixedWidth(theme.px(width))
    made.addItems(titles)
    return made


def show_single(kind: Callable[[Parent], Dialog], parent: Parent) -> None:
    """For a dialog that stays open during play: shows the one that is open, or else a new one."""
    shown = [each for each in parent.findChildren(Dialog) if type(each) is kind and each.isVisible()]
    dialog = shown[0] if shown else kind(parent)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


def attempt_or_tell(parent: QWidget, title: str, work: Callable[..., Any], *arguments: Any) -> None:
    """Shows a refusal in a message box."""
    try:
        work(*arguments)
    except Refusal as refusal:
        tell(parent, title, str(refusal))
