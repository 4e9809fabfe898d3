"""Between map units and pixels."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QPolygonF

from tracker.core.map import geometry
from tracker.core.state.board import Board
from tracker.core.state.model import Point

_SCALES = (0.01, 400.0)


class Lens(NamedTuple):
    scale: float = 20
    x: float = 0
    y: float = 0

    def pixel(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.scale + self.x, point[1] * self.scale + self.y)

    def spot(self, pixel: QPointF) -> Point:
        return round((pixel.x() - self.x) / self.scale, 2), round((pixel.y() - self.y) / self.scale, 2)

    def polygon(self, points: Iterable[Point]) -> QPolygonF:
        return QPolygonF([self.pixel(point) for point in points])

    def moved(self, by: QPointF) -> "Lens":
        return Lens(self.scale, self.x + by.x(), self.y + by.y())

    def zoomed(self, factor: float, about: QPointF) -> "Lens":
        factor = min(_SCALES[1], max(_SCALES[0], self.scale * factor)) / self.scale
        x, y = about.x(), about.y()
        return Lens(self.scale * factor, x - (x - self.x) * factor, y - (y - self.y) * factor)


def extent(board: Board) -> list[Point]:
    points = [point for zone in board.zones.values() for point in zone.outline]
    if board.grid:
        points += [(0, 0), (board.grid.columns * board.grid.size, board.grid.rows * board.grid.size)]
    if board.backdrop:
        points += geometry.rectangle(*board.backdrop.corner, *board.backdrop.size)
    return points


def fitting(points: list[Point], area: QRect) -> Lens:
    left, top, right, bottom = geometry.bounds(points)
    scale = min(area.width() / max(right - left, 1), area.height() / max(bottom - top, 1))
    scale = min(_SCALES[1], max(_SCALES[0], scale))
    centre = area.toRectF().center()
    return Lens(scale, centre.x() - (left + right) / 2 * scale, centre.y() - (top + bottom) / 2 * scale)
