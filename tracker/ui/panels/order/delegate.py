"""Paints an order row, and says where its parts are."""

from PySide6.QtCore import QObject, QPointF, QRect, QSize
from PySide6.QtGui import QPainter, QPen, QPolygonF, QRegion
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from tracker.core.engine.display import Chip, Pip
from tracker.ui import theme
from tracker.ui.panels.order.model import OrderModel, Shown
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.keyed_list import Index

_SHIELD = ((0, -6), (5, -4), (5, 1), (3, 4), (0, 6), (-3, 4), (-5, 1), (-5, -4))


def initiative_rect(row: QRect) -> QRect:
    return QRect(row.x() + 8, row.y(), px(36), row.height())


def cover_rect(row: QRect) -> QRect:
    return QRect(row.right() - px(26), row.y() + 3, px(22), px(20))


def _indent(row: QRect, shown: Shown) -> int:
    return row.x() + (px(46) if shown.initiative else px(16))


def pip_rects(row: QRect, shown: Shown) -> list[tuple[Pip, QRect]]:
    x, y, step = _indent(row, shown), row.y() + px(21), px(13)
    return [(pip, QRect(x + index * step, y, step, px(17))) for index, pip in enumerate(shown.pips)]


def _after_pips(row: QRect, shown: Shown) -> int:
    return max((rect.right() + 4 for _, rect in pip_rects(row, shown)), default=_indent(row, shown))


def chip_rects(row: QRect, shown: Shown) -> list[tuple[Chip, QRect]]:
    """Those that do not fit are gathered into a last one."""
    x, right = _after_pips(row, shown), row.right() - 6
    placed: list[tuple[Chip, QRect]] = []
    for index, chip in enumerate(shown.chips):
        rest = shown.chips[index:]
        room, width = right - x - (px(30) if rest[1:] else 0), paint.chip_width(chip.text)
        if width > room and room < px(64):
            chip = Chip(f"+{len(rest)}", tip="\n".join(other.text for other in rest))
            return [*placed, (chip, QRect(x, row.y() + px(21), paint.chip_width(chip.text), px(17)))]
        placed.append((chip, QRect(x, row.y() + px(21), min(width, room), px(17))))
        x += min(width, room) + 3
    return placed


def _edge(shown: Shown) -> str:
    if shown.targeted:
        return "bad"
    if shown.selected:
        return "info" if shown.acting else "plain"
    return ""


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: OrderModel, parent: QObject) -> None:
        super().__init__(parent)
        self._model = model
        self.dirty = QRegion()
        """Qt asks for every row between two that have changed; only those in here need painting."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._model.size_of(index.row())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        if not self.dirty.intersects(option.rect):
            return
        key = self._model.keys[index.row()]
        shown, rect = self._model.shown(key), option.rect
        if not key[1]:
            paint.text(painter, rect.adjusted(6, 6, 0, 0), shown.name.upper(), 11, "plain", bold=True)
            return
        edge = _edge(shown)
        if edge or shown.acting:
            paint.block(painter, rect.adjusted(0, 1, 0, -1), "chosen" if shown.acting else "raised", edge)
        paint.block(painter, QRect(rect.x() + 3, rect.y() + 6, 4, rect.height() - 12), shown.tone, radius=2)
        ink, left = "plain" if shown.done else "text", _indent(rect, shown)
        if shown.again:
            paint.text(
                painter, initiative_rect(rect), shown.initiative, 14, ink, bold=True, align=paint.CENTRE
            )
            line = rect.adjusted(left - rect.x(), 0, -8, 0)
            sign, fitted = "▸" if shown.acting else "↳", paint.fitted_name(shown.name, line.width() - px(60))
            paint.text(painter, line, f"{sign} {fitted} {shown.note}", 12, ink if shown.acting else "plain")
            return
        if shown.note:
            room = min(paint.width(shown.note, 12) + 14, max(px(110), rect.width() - px(96)))
            name = rect.adjusted(left - rect.x(), 0, -room, 0)
            paint.text(painter, name, paint.fitted_name(shown.name, name.width()), 13, ink)
            note = rect.adjusted(rect.width() - room + 2, 0, -8, 0)
            paint.text(painter, note, shown.note, 12, ink, align=paint.RIGHT)
            return
        paint.text(painter, initiative_rect(rect), shown.initiative, 18, ink, bold=True, align=paint.CENTRE)
        words = shown.name
        if shown.marked or shown.acting:
            words = f"✓ {words}" if shown.marked else f"▸ {words}"
        # A long name takes room from the gauge, and then a smaller type, before it is cut.
        right = rect.right() - px(8 if shown.cover is None else 26)
        spare = right - left - 4 - paint.width(words, 13, bold=True)
        span = max(px(26), min(px(56), spare))
        gauge = QRect(right - span, rect.y() + px(9), span, px(7))
        name, size = QRect(left, rect.y() + 2, gauge.x() - left - 4, px(19)), 13 if spare >= span else 11
        paint.text(painter, name, paint.fitted_name(words, name.width(), size, True), size, ink, bold=True)
        paint.gauge(painter, gauge, shown.gauge)
        for chip, place in chip_rects(rect, shown):
            paint.chip(painter, place, chip.text, chip.tone)
        for pip, place in pip_rects(rect, shown):
            paint.pip(painter, place, pip)
        if not shown.chips:
            left = _after_pips(rect, shown)
            side = QRect(left, rect.y() + px(21), rect.right() - left, px(17))
            paint.text(painter, side, shown.side, 11, "plain")
        if shown.cover is not None:
            centre = QPointF(cover_rect(rect).center())
            painter.setPen(QPen(theme.colour("info" if shown.cover else "line"), 1.4))
            painter.setBrush(theme.colour("info", 255 if shown.cover else 0))
            painter.drawPolygon(QPolygonF([centre + QPointF(x, y + 1) for x, y in _SHIELD]))
