"""Labels, buttons and rows that keep users' text as text."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tracker.ui import theme
from tracker.ui.widgets import paint

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None
STRETCH = None
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def tip(text: str) -> str:
    """Escapes a tooltip. Qt guesses whether one is HTML, and only wraps it if so."""
    escaped = html.escape(text, quote=False).replace("\n", "<br>")
    return f"<qt>{escaped}</qt>" if text else ""


def caption(text: str) -> str:
    """Escapes text for a button or a menu, where & marks a shortcut."""
    return text.replace("&", "&&")


def short(text: str, width: int = 200) -> str:
    return theme.metrics().elidedText(text, Qt.TextElideMode.ElideRight, theme.px(width))


def label(
    text: str = "", size: int = 13, tone: str = "text", *, bold: bool = False, wrap: bool = False
) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setFont(theme.font(size, bold))
    made.setWordWrap(wrap)
    palette = made.palette()
    palette.setColor(QPalette.ColorRole.WindowText, theme.colour(tone))
    made.setPalette(palette)
    return made


def heading(text: str) -> QLabel:
    return label(text.upper(), 11, "plain", bold=True)


class Line(QWidget):
    """One line of text that takes the room it is given. Changing it never moves its neighbours."""

    def __init__(
        self, size: int = 13, tone: str = "text", *, bold: bool = False, right: bool = False
    ) -> None:
        super().__init__()
        self._size, self._bold, self._right = size, bold, right
        self._text, self._tone = "", tone
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def say(self, text: str, tone: str = "") -> None:
        if (text, tone or self._tone) != (self._text, self._tone):
            self._text, self._tone = text, tone or self._tone
            self.setAccessibleName(text)
            self.setToolTip(tip(text))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(40), theme.metrics(self._size, self._bold).height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            align = paint.RIGHT if self._right else paint.LEFT
            paint.text(painter, self.rect(), self._text, self._size, self._tone, bold=self._bold, align=align)


class NameLine(Line):
    """A long name is set smaller before it is cut."""

    def paintEvent(self, event: QPaintEvent) -> None:
        sizes = range(self._size, 10, -1)
        size = next((s for s in sizes if paint.width(self._text, s, self._bold) <= self.width()), sizes[-1])
        name = paint.fitted_name(self._text, self.width(), size, self._bold)
        with QPainter(self) as painter:
            paint.text(painter, self.rect(), name, size, self._tone, bold=self._bold)


def button(
    text: str, pressed: Callable[[], Any] | None = None, *, look: str = "", help: str = ""
) -> QPushButton:
    """Clicking a button leaves the keyboard where it was, so that Space still means Next."""
    made = QPushButton(caption(text))
    made.setProperty("look", look)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    made.setToolTip(tip(help))
    if look in ("main", "link"):
        made.setFont(theme.font(bold=True))
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def menu_button(
    text: str, fill: Callable[[QMenu], None], *, look: str = "menu", help: str = ""
) -> QPushButton:
    """A button whose menu is filled afresh each time that it opens."""
    made = button(text, look=look, help=help)
    made.setMenu(menu := live_menu(QMenu(made), fill))
    # The open menu takes the mouse, so the button never hears it leave, and would stay lit.
    menu.aboutToHide.connect(partial(made.setAttribute, Qt.WidgetAttribute.WA_UnderMouse, False))
    return made


def live_menu(menu: QMenu, fill: Callable[[QMenu], None]) -> QMenu:
    def refill() -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)
    return menu


def add_item(
    menu: QMenu,
    text: str,
    chosen: Callable[[], Any],
    *,
    key: str = "",
    help: str = "",
    on: bool | None = None,
) -> None:
    """With `on`, the item is a switch that shows a tick."""
    item = menu.addAction(caption(short(text, 420)) + (f"\t{key}" if key else ""))
    item.setToolTip(tip(help or text))
    item.setCheckable(on is not None)
    item.setChecked(bool(on))
    item.triggered.connect(lambda: chosen())


def _filled(layout: Box, parts: Sequence[Part], gap: int, margin: int, stretch: Sequence[int]) -> Box:
    layout.setSpacing(gap)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    for index, factor in enumerate(stretch):
        layout.setStretch(index, factor)
    return layout


def row(*parts: Part, gap: int = 6, margin: int = 0, stretch: Sequence[int] = ()) -> QHBoxLayout:
    """`stretch` has the stretch factors of the first parts."""
    return _filled(QHBoxLayout(), parts, gap, margin, stretch)


def column(*parts: Part, gap: int = 6, margin: int = 0, stretch: Sequence[int] = ()) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin, stretch)


def box(layout: QLayout, name: str = "") -> QWidget:
    made = QFrame() if name else QWidget()
    made.setObjectName(name)
    made.setLayout(layout)
    return made


def stack(*parts: QWidget, gap: int = 10) -> QWidget:
    """Widgets in a column, as one widget."""
    return box(column(*parts, gap=gap))


class _ScrollArea(QScrollArea):
    """Content whose height follows its width can make Qt resize it back and forth until the stack is full."""

    _MOST_NESTED = 8
    _nested = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._nested >= self._MOST_NESTED:
            return False
        self._nested += 1
        handled = super().eventFilter(watched, event)
        self._nested -= 1
        return handled


def scrolled(content: QWidget) -> QScrollArea:
    area = _ScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def discard(widget: QWidget) -> None:
    """Deletes a widget. It is safe from within the widget's own signal."""
    widget.hide()
    widget.deleteLater()


def replaced(old: QWidget, new: QWidget) -> QWidget:
    """Puts `new` in the place of `old` in its layout, deletes `old`, and returns `new`."""
    parent = old.parentWidget()
    layout = parent.layout() if parent else None
    assert layout is not None
    layout.replaceWidget(old, new)
    discard(old)
    return new


def tell(parent: QWidget | None, title: str, text: str, offer: str = "") -> QMessageBox:
    """A message that waits for the GM without a nested event loop."""
    message = QMessageBox(parent)
    message.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    message.setWindowTitle(title)
    message.setTextFormat(Qt.TextFormat.PlainText)
    message.setText(text)
    if offer:
        message.addButton(offer, QMessageBox.ButtonRole.AcceptRole)
        message.addButton(QMessageBox.StandardButton.Cancel)
    message.open()
    return message


class Panel(QFrame):
    """The body of a dock. Its `header` becomes the dock's title bar, which drags it."""

    def __init__(self, *header: Part) -> None:
        super().__init__()
        self.setObjectName("panel")
        layout = row(*header, gap=5)
        layout.setContentsMargins(10, 6, 8, 4 if header else 2)
        self.header = box(layout, "header")
