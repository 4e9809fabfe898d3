"""Painted widgets whose values are edited where they stand, by mouse or by keyboard."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QIntValidator,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QLineEdit, QToolTip, QWidget

from tracker.ui import theme
from tracker.ui.widgets import paint
from tracker.ui.widgets.basics import ENTER_KEYS, discard, tip

T = TypeVar("T")
_WRAPPED = paint.LEFT.value | Qt.TextFlag.TextWordWrap.value
_KEYS = (*ENTER_KEYS, Qt.Key.Key_Escape, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)


class Hotspot(NamedTuple):
    """A part of a painted widget."""

    rect: QRect
    tip: str
    click: Callable[[], Any] | None = None
    name: str = ""
    """What a screen reader says before the tip, if the tip does not name it."""


class NumberField(QLineEdit):
    """Sits over a painted number until Enter or a click elsewhere; Esc leaves it as it was."""

    def __init__(self, parent: QWidget, rect: QRect, number: int | None, typed: Callable[[int], Any]) -> None:
        super().__init__("" if number is None else str(number), parent)
        self._number, self._typed = number, typed
        self._open = True
        self._opened_from = parent if parent.hasFocus() else None
        self.setValidator(QIntValidator(-99, 9999, self))
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        place = QRect(0, 0, theme.px(52), theme.px(28))
        place.moveCenter(rect.center())
        place.moveLeft(max(0, min(place.left(), parent.width() - place.width())))
        place.moveTop(max(0, min(place.top(), parent.height() - place.height())))
        self.setGeometry(place)
        self.show()
        self.selectAll()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            self._finish(event.key() in ENTER_KEYS, self._opened_from)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._finish(True)

    def _finish(self, keep: bool, return_to: QWidget | None = None) -> None:
        if self._open:
            self._open = False
            self.clearFocus()
            if return_to:
                return_to.setFocus()
            discard(self)
            number, read = self.locale().toInt(self.text())
            if keep and read and number != self._number:
                self._typed(number)


class Painted(QWidget, Generic[T]):
    """Draws one plain value, and is repainted only when that changes.

    Tab stops here if any hotspot can be clicked; the arrow keys then choose one, and Enter clicks it.
    A real click leaves the keyboard where it was.
    """

    def __init__(self, name: str, height: int = 0) -> None:
        super().__init__()
        self.shown: T | None = None
        self.hotspots: list[Hotspot] = []
        """The hotspots of the last paint."""
        self._focus_index = 0
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        if height:
            self.setFixedHeight(theme.px(height))

    def draw(self, painter: QPainter, shown: T) -> None:
        """Paint, and add to `hotspots` whatever has a tooltip or can be clicked."""
        raise NotImplementedError

    def height_for(self, shown: T) -> int | None:
        """Override it if the height depends on what is shown."""
        return None

    def present(self, shown: T) -> None:
        if shown != self.shown:
            self.shown = shown
            self._fit()
            # Its hotspots are not known until it is painted, which waits while it is scrolled out of view.
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if shown else Qt.FocusPolicy.NoFocus)
            self.update()

    def add_button(self, rect: QRect, words: str, click: Callable[..., Any], *arguments: Any) -> None:
        self.hotspots.append(Hotspot(rect, words, partial(click, *arguments)))

    def add_number(
        self, rect: QRect, words: str, number: int, typed: Callable[..., Any], *about: Any
    ) -> None:
        """A number to type over. `typed` gets `about`, and then the new number."""
        self.add_button(rect, words, self._type_over, rect, words, number, partial(typed, *about))

    def _type_over(self, rect: QRect, words: str, number: int, typed: Callable[[int], Any]) -> None:
        NumberField(self, rect, number, typed).setAccessibleName(words)

    @property
    def controls(self) -> list[Hotspot]:
        return [hotspot for hotspot in self.hotspots if hotspot.click]

    def spot_at(self, point: QPoint) -> Hotspot | None:
        return next((hotspot for hotspot in reversed(self.hotspots) if hotspot.rect.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.hotspots = []
        if self.shown is not None:
            with QPainter(self) as painter:
                self.draw(painter, self.shown)
                if self.hasFocus() and (hotspot := self._focused_spot()):
                    ring = hotspot.rect.adjusted(-2, -2, 2, 2) & self.rect()
                    paint.block(painter, ring, edge="text", radius=4)
                    self.setAccessibleDescription(f"{hotspot.name} {hotspot.tip}".strip())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.controls else Qt.FocusPolicy.NoFocus)

    def resizeEvent(self, event: QEvent) -> None:
        self._fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        hotspot = self.spot_at(event.position().toPoint())
        live = hotspot and hotspot.click
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hotspot = self.spot_at(event.position().toPoint())
        if hotspot and hotspot.click and event.button() == Qt.MouseButton.LeftButton:
            hotspot.click()
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        hotspot, key = self._focused_spot(), event.key()
        if hotspot is None or key not in _KEYS:
            super().keyPressEvent(event)
        elif key in ENTER_KEYS and hotspot.click:
            hotspot.click()
        elif key == Qt.Key.Key_Escape:
            self.window().setFocus()
        else:
            self._focus_index = self._neighbour(hotspot, key)
            self.update()

    def _focused_spot(self) -> Hotspot | None:
        controls = self.controls
        return controls[min(self._focus_index, len(controls) - 1)] if controls else None

    def _neighbour(self, hotspot: Hotspot, key: int) -> int:
        """Left and Right go through every control in turn; Up and Down go to the nearest in another row."""
        controls, here = self.controls, hotspot.rect.center()
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            return (controls.index(hotspot) + (1 if key == Qt.Key.Key_Right else -1)) % len(controls)
        if key == Qt.Key.Key_Up:
            beyond = [other for other in controls if other.rect.center().y() < hotspot.rect.top()]
        else:
            beyond = [other for other in controls if other.rect.center().y() > hotspot.rect.bottom()]
        nearest = min(
            beyond, key=lambda other: (other.rect.center() - here).manhattanLength(), default=hotspot
        )
        return controls.index(nearest)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            hotspot = self.spot_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(hotspot.tip if hotspot else ""), self)
            return True
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            plain = event.modifiers() in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.KeypadModifier)
            event.setAccepted(plain and event.key() in _KEYS and bool(self.controls))
        return super().event(event)

    def _fit(self) -> None:
        height = None if self.shown is None else self.height_for(self.shown)
        if height is not None and (height, height) != (self.minimumHeight(), self.maximumHeight()):
            self.setFixedHeight(height)


class Tag(NamedTuple):
    text: str
    tone: str = "text"
    tip: str = ""
    key: Any = None
    """Passed to the click handler. With None, the tag cannot be clicked."""
    struck: bool = False
    bare: bool = False
    """Plain words among the chips."""


class Tags(Painted[tuple[Tag, ...]]):
    """Chips that wrap."""

    def __init__(self, name: str, clicked: Callable[[Any], Any] | None = None) -> None:
        super().__init__(name)
        self._clicked = clicked

    def places(self, tags: tuple[Tag, ...]) -> list[QRect]:
        x, y, height, rects = 0, 0, theme.px(22), []
        for tag in tags:
            wanted = paint.width(tag.text, 12) if tag.bare else paint.chip_width(tag.text, 12)
            width = min(self.width(), wanted)
            if x and x + width > self.width():
                x, y = 0, y + height + 4
            rects.append(QRect(x, y, width, height))
            x += width + 5
            if tag.bare and wanted > width:
                rects[-1].setHeight(
                    theme.metrics(12).boundingRect(rects[-1], _WRAPPED, tag.text).height() + 4
                )
                y = rects[-1].bottom() - height
        return rects

    def height_for(self, shown: tuple[Tag, ...]) -> int:
        return max((rect.bottom() + 1 for rect in self.places(shown)), default=0)

    def draw(self, painter: QPainter, shown: tuple[Tag, ...]) -> None:
        for tag, rect in zip(shown, self.places(shown), strict=True):
            if tag.bare:
                painter.setFont(theme.font(12))
                painter.setPen(theme.colour(tag.tone))
                painter.drawText(rect, _WRAPPED, tag.text)
            else:
                paint.chip(painter, rect, tag.text, "plain" if tag.struck else tag.tone, 12, "raised")
            if tag.struck:
                painter.drawLine(
                    rect.left() + 5, rect.center().y() + 1, rect.right() - 5, rect.center().y() + 1
                )
            click = partial(self._clicked, tag.key) if self._clicked and tag.key is not None else None
            self.hotspots.append(Hotspot(rect, tag.tip or tag.text, click, tag.text))
