"""Shows a Scenery. The ground is kept as a picture, bare and with its pieces, so little is repainted."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPaintDevice, QPainter, QPaintEvent, QPixmap, QRegion, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from tracker.control.views.map import Scenery, Token
from tracker.core.engine.display import Mark
from tracker.core.state.board import Board
from tracker.core.state.model import Id
from tracker.ui import theme
from tracker.ui.panels.map import ground, lens, pieces
from tracker.ui.panels.map.lens import Lens
from tracker.ui.theme import px
from tracker.ui.widgets import paint

_NOTHING = Scenery(Board(), ())
_EMPTY_MAP = [(0.0, 0.0), (27.0, 18.0)]
_NAMED_FROM = 9
"""Pixels to the metre below which names would only pile up."""


def _is_line(mark: Mark) -> bool:
    """Lines come and go with every click, so they are painted over the kept pictures."""
    return mark.shape in ("line", "arrow")


class Canvas(QWidget):
    def __init__(self, cover_numbers: tuple[str, str], metre: float = 1) -> None:
        super().__init__()
        self.scenery = _NOTHING
        self.lens = Lens()
        self.hidden_overlays: frozenset[str] = frozenset()
        self.fitted = True
        """Until the GM pans or zooms, the whole map stays in view."""
        self.magnify = 1.0
        """Enlarges everything, words and tokens too, for a screen across the room."""
        self._cover_numbers, self._metre = cover_numbers, metre
        self._ground: QPixmap | None = None
        self._laid: QPixmap | None = None
        self._stale = QRegion()
        self._places: dict[Id, QRectF] = {}
        self._reaches: dict[Id, QRect] = {}
        self._names: dict[Id, QRectF] = {}
        self._waiting: list[Id] = []
        self.setAccessibleName("Map")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(px(200), px(120))

    def present(self, scenery: Scenery) -> None:
        old, self.scenery = self.scenery, scenery
        same_tokens = scenery.tokens is old.tokens or scenery.tokens == old.tokens
        waiting = self._waiting if same_tokens else [token.id for token in scenery.tokens if token.at is None]
        if scenery.board is not old.board or (waiting, scenery.masks) != (self._waiting, old.masks):
            self._waiting = waiting
            self._redraw()
            return
        if not same_tokens:
            self._move_tokens(old.tokens)
        for before, after in ((old.acting, scenery.acting), (old.picked, scenery.picked)):
            for who in (before, after) if before != after else ():
                self.update(self._reaches.get(who or "", QRect()))
        for mark in set(old.marks) ^ set(scenery.marks):
            reach = self._on_screen(pieces.mark_reach(mark, self.lens))
            if _is_line(mark):
                self.update(reach)
            else:
                self._lay_again(reach)

    @property
    def _on_grid(self) -> bool:
        return self.scenery.board.grid is not None

    def _redraw(self) -> None:
        if self.fitted:
            self.refit()
        else:
            self.look_through(self.lens)

    def look_through(self, new: Lens) -> None:
        self.lens, self._ground, self._laid = new, None, None
        self._places, self._reaches, self._names = {}, {}, {}
        for token in self.scenery.tokens:
            self._set_down(token)
        self.update()

    def refit(self) -> None:
        self.fitted = True
        board, edge = self.scenery.board, px(20 if self.scenery.board.grid else 8)
        area = QRect(QPoint(), self.size() / self.magnify).adjusted(
            edge + 6, edge, -edge - 6, -8 - (px(52) if self._waiting else 0)
        )
        nothing = [(x * self._metre, y * self._metre) for x, y in _EMPTY_MAP]
        self.look_through(lens.fitting(lens.extent(board) or nothing, area))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self.fitted = False
        self.look_through(self.lens.zoomed(factor, about or self.rect().toRectF().center()))

    def show_overlay(self, name: str, shown: bool) -> None:
        self.hidden_overlays = self.hidden_overlays - {name} if shown else self.hidden_overlays | {name}
        self.look_through(self.lens)

    def rect_of(self, who: Id) -> QRectF:
        return self._places[who]

    def shows_name(self, token: Token) -> bool:
        """In a crowd, names would be written over each other, so the initials have to do."""
        if token.at is None or self.scenery.board.grid or self.lens.scale * self._metre < _NAMED_FROM:
            return False
        name = pieces.name_rect(token, self._places[token.id])
        return not any(
            who != token.id and (name.intersects(other) or name.intersects(self._places[who]))
            for who, other in self._names.items()
        )

    def token_at(self, pixel: QPointF) -> Token | None:
        hit = (
            t
            for t in reversed(self.scenery.tokens)
            if self._places[t.id].adjusted(-3, -3, 3, 3).contains(pixel)
        )
        return next(hit, None) if self.scenery.board.mapped else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.paint_on(self)

    def paint_on(self, device: QPaintDevice) -> None:
        scenery = self.scenery
        with QPainter(device) as painter:
            painter.drawPixmap(0, 0, self._laid_picture(device.devicePixelRatioF()))
            painter.scale(self.magnify, self.magnify)
            for mark in filter(_is_line, self._marks()):
                pieces.paint_mark(painter, mark, self.lens)
            rings = {scenery.picked: "text", scenery.acting: "info"} if scenery.board.mapped else {}
            for token in (token for token in scenery.tokens if token.id in rings):
                pieces.paint_token(
                    painter, token, self._places[token.id], self._on_grid, rings[token.id], named=False
                )

    def _marks(self) -> list[Mark]:
        return [mark for mark in self.scenery.marks if mark.overlay not in self.hidden_overlays]

    def _move_tokens(self, before: tuple[Token, ...]) -> None:
        gone = {token.id: token for token in before}
        for token in self.scenery.tokens:
            was = gone.pop(token.id, None)
            if was is not token and was != token:
                self._lay_around(token.id)
                self._set_down(token)
                self._lay_around(token.id)
        for who in gone:
            self._names.pop(who, None)
            self._lay_around(who)

    def _lay_around(self, who: Id) -> None:
        """Its neighbours' names may come or go with it."""
        if reach := self._reaches.get(who):
            self._lay_again(reach.adjusted(*(round(px(n) * self.magnify) for n in (-92, -20, 92, 20))))

    def _set_down(self, token: Token) -> None:
        self._places[token.id] = self._place(token)
        self._reaches[token.id] = self._on_screen(pieces.token_reach(self._places[token.id]))
        if token.size is None:
            self._names[token.id] = pieces.name_rect(token, self._places[token.id])

    def _lay_again(self, rect: QRect) -> None:
        self._stale += rect
        self.update(rect)

    def _laid_picture(self, ratio: float) -> QPixmap:
        scenery = self.scenery
        if self._laid is None or self._laid.devicePixelRatio() != ratio:
            self._laid, self._stale = self._ground_picture(ratio).copy(), QRegion(self.rect())
        stale, self._stale = self._stale, QRegion()
        if stale.isEmpty():
            return self._laid
        with QPainter(self._laid) as painter:
            painter.setClipRegion(stale)
            painter.drawPixmap(0, 0, self._ground_picture(ratio))
            painter.scale(self.magnify, self.magnify)
            for mark in (mark for mark in self._marks() if not _is_line(mark)):
                pieces.paint_mark(painter, mark, self.lens)
            backed = scenery.board.backdrop is not None
            for token in scenery.tokens if scenery.board.mapped else ():
                if stale.intersects(self._reaches[token.id]):
                    rect = self._places[token.id]
                    pieces.paint_token(
                        painter, token, rect, self._on_grid, "", self.shows_name(token), backed
                    )
                    if token.at is None:
                        pieces.paint_tray_name(painter, token, rect, int(self._tray_step()) - 4)
        return self._laid

    def _on_screen(self, rect: QRect) -> QRect:
        return rect if self.magnify == 1 else QRect(rect.topLeft() * self.magnify, rect.size() * self.magnify)

    def _tray_step(self) -> float:
        return min(px(80), (self.width() - px(64)) / len(self._waiting))

    def _place(self, token: Token) -> QRectF:
        if token.at is None:
            along = self._tray_step() * (self._waiting.index(token.id) + 0.5)
            centre = QPointF(px(60) + along, self.height() - px(34))
            return pieces.token_rect(token, centre, self.lens, px(26))
        grid = self.scenery.board.grid
        side = grid.size * self.lens.scale * 0.8 if grid else min(px(26), 2.4 * self._metre * self.lens.scale)
        return pieces.token_rect(token, self.lens.pixel(token.at), self.lens, max(12, side))

    def _ground_picture(self, ratio: float) -> QPixmap:
        if self._ground is None or self._ground.devicePixelRatio() != ratio:
            self._ground = QPixmap(self.size() * ratio)
            self._ground.setDevicePixelRatio(ratio)
            self._ground.fill(theme.colour("sunken"))
            with QPainter(self._ground) as painter:
                painter.scale(self.magnify, self.magnify)
                ground.paint_ground(
                    painter, self.lens, self.scenery.board, self.hidden_overlays, self._cover_numbers
                )
                painter.setBrush(theme.colour("sunken"))
                painter.setPen(theme.colour("sunken"))
                for outline in self.scenery.masks:
                    painter.drawPolygon(self.lens.polygon(outline))
                if self._waiting and self.scenery.board.mapped:
                    tray = QRect(0, self.height() - px(52), self.width(), px(52))
                    painter.fillRect(tray, theme.colour("panel"))
                    paint.text(painter, tray.adjusted(6, 0, 0, 0), "Drag in:", 12, "plain")
        return self._ground
