"""The transform between map units and the view's pixels."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF

from tracker.core.map.geometry import lifted
from tracker.core.map.region import Patch
from tracker.core.state.model import Point


class Lens(NamedTuple):
    """The default leaves map units as they are, which is what the scene's items are in."""

    scale: float = 1
    x: float = 0
    y: float = 0
    floor: float = 0

    def pixel(self, point: Point) -> QPointF:
        return QPointF(point[0] * self.scale + self.x, point[1] * self.scale + self.y)

    def spot(self, pixel: QPointF) -> Point:
        flat = round((pixel.x() - self.x) / self.scale, 2), round((pixel.y() - self.y) / self.scale, 2)
        return lifted(flat, self.floor)

    def polygon(self, points: Iterable[Point]) -> QPolygonF:
        return QPolygonF([self.pixel(point) for point in points])

    def path(self, patches: Iterable[Patch]) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.OddEvenFill)
        for ring in (ring for patch in patches for ring in patch):
            path.addPolygon(self.polygon(ring))
            path.closeSubpath()
        return path


ON_MAP = Lens()
