"""The strip under the map for those who are not on it yet. Drag one in, or click to select them."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from tracker.control.views.scenery import Token
from tracker.ui import theme
from tracker.ui.panels.map.select import Select
from tracker.ui.panels.map.view import MapView
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Hotspot, Painted


class UnplacedStrip(Painted[tuple[Token, ...]]):
    def __init__(self, session: Session, view: MapView) -> None:
        super().__init__("Not placed", 22)
        self._session, self._view = session, view
        self._pressed: tuple[Token, QPointF] | None = None
        self._dragging = False

    def places(self) -> list[tuple[Token, QRect]]:
        """The tokens that fit in the strip, each with its rectangle."""
        x, found = paint.width("Not placed", 12) + 8, []
        for token in self.shown or ():
            rect = QRect(x, 0, min(px(130), paint.chip_width(token.name, 12)), self.height())
            if rect.right() > self.width() - px(34):
                break
            found.append((token, rect))
            x = rect.right() + 5
        return found

    def draw(self, painter: QPainter, shown: tuple[Token, ...]) -> None:
        paint.text(painter, self.rect(), "Not placed", 12, "plain")
        places = self.places()
        for token, rect in places:
            name = paint.fitted_name(token.name, rect.width() - 8, 12)
            paint.chip(painter, rect, name, theme.side_tone(token.side), 12)
            self.hotspots.append(Hotspot(rect, f"Drag {token.name} onto the map."))
        if more := len(shown) - len(places):
            paint.text(painter, self.rect(), f"+{more}", 12, "plain", align=paint.RIGHT)

    def _on_map(self, event: QMouseEvent) -> QPointF:
        return self._view.viewport().mapFromGlobal(self.mapToGlobal(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        token = next(
            (token for token, rect in self.places() if rect.contains(event.position().toPoint())), None
        )
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed, self._dragging = (token, event.position()) if token and left else None, False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        token, start = self._pressed
        if (
            not self._dragging
            and (event.position() - start).manhattanLength() >= QApplication.startDragDistance()
        ):
            self._dragging = True
            self._view.use(tool := Select(self._session, self._view))
            tool.carry(token)
        if self._dragging:
            self._view.tool.drag(self._on_map(event))
            self._view.show_tool()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, at = self._pressed, None, self._on_map(event)
        if pressed and not self._dragging:
            self._session.click(pressed[0].id)
        elif pressed and self._view.viewport().rect().contains(at.toPoint()):
            self._view.tool.drop(at)
        self._view.tool.reset()
        self._view.show_tool()
