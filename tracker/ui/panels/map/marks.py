"""The shapes that rules and tools draw on the map, as items of the scene."""

from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsPathItem

from tracker.core.engine.display import Mark
from tracker.ui import theme
from tracker.ui.panels.map.lens import ON_MAP

_BARB = 10
_BENDS = (0.12, -0.12, 0.25, -0.25, 0.4, -0.4)
"""How far an order's arrow may bow, as shares of its length. A little keeps two opposite ones apart."""
_SAMPLES = 24


def _up_to(points: list[QPointF], token: QRectF) -> list[QPointF]:
    """The line as far as the token's edge, so that an arrow's head is not lost under it."""
    outside = list(takewhile(lambda point: not token.contains(point), points))
    if len(outside) == len(points):
        return points
    last = QLineF(outside[-1], points[len(outside)])
    steps = (last.pointAt(step / _SAMPLES) for step in range(1, _SAMPLES + 1))
    return [*outside, next(filter(token.contains, steps), last.p2())]


def _curve(a: QPointF, b: QPointF, tokens: Sequence[QRectF]) -> QPolygonF:
    """The flattest curve from a to b that crosses the fewest tokens. It runs from edge to edge of tokens."""
    others = [rect for rect in tokens if not (rect.contains(a) or rect.contains(b))]
    own = [rect for rect in tokens if rect.contains(a)]

    def bowed(bend: float) -> list[QPointF]:
        path = QPainterPath(a)
        path.quadTo((a + b) / 2 + QPointF(a.y() - b.y(), b.x() - a.x()) * bend, b)
        return [path.pointAtPercent(step / _SAMPLES) for step in range(_SAMPLES + 1)]

    def crossings(points: list[QPointF]) -> int:
        return sum(any(map(rect.contains, points)) for rect in others)

    best = min(map(bowed, _BENDS), key=crossings)
    clear = [point for point in best if not any(rect.contains(point) for rect in own)]
    points = clear if len(clear) > 1 else best[-2:]
    for rect in tokens:
        if rect.contains(b) and not rect.contains(points[0]):
            points = _up_to(points, rect)
    return QPolygonF(points)


def _head(points: QPolygonF, scale: float) -> QPolygonF:
    last = QLineF(points.last(), points.at(points.size() - 2))
    barbs = [last.p1() + QLineF.fromPolar(_BARB / scale, last.angle() + turn).p2() for turn in (-25, 25)]
    return QPolygonF([last.p1(), *barbs, last.p1()])


def _squares(mark: Mark, scale: float) -> QGraphicsPathItem:
    path, half = QPainterPath(), mark.radius - 1 / scale
    for x, y, *_ in mark.points:
        path.addRect(x - half, y - half, 2 * half, 2 * half)
    # A friend's hatching leans the other way, or it would cover an enemy's line for line.
    lean = Qt.BrushStyle.BDiagPattern if mark.tone == "good" else Qt.BrushStyle.FDiagPattern
    # A blast has to stand out from the reach that it covers.
    plain = QBrush(theme.colour(mark.tone, 95 if mark.tone == "fire" else 38))
    item = QGraphicsPathItem(path)
    item.setPen(Qt.PenStyle.NoPen)
    item.setBrush(QBrush(theme.colour(mark.tone, 110), lean) if mark.hatched else plain)
    return item


def _figure(mark: Mark, scale: float, tokens: Sequence[QRectF]) -> QGraphicsPathItem:
    points, path = ON_MAP.polygon(mark.points), QPainterPath()
    centre = points.boundingRect().center()
    tone = mark.tone if mark.side is None or mark.tone == "plain" else theme.side_tone(mark.side)
    solid = mark.shape in ("arrow", "spot") and not mark.side
    pen = QPen(theme.colour(tone), 1.8, Qt.PenStyle.SolidLine if solid else Qt.PenStyle.DashLine)
    pen.setCosmetic(True)
    if mark.shape == "circle":
        path.addEllipse(centre, mark.radius, mark.radius)
    elif mark.shape == "spot":
        for arm in (QPointF(5, 5) / scale, QPointF(5, -5) / scale):
            path.addPolygon(QPolygonF([centre - arm, centre + arm]))
    elif mark.shape != "badge":
        curved = mark.side is not None and points.size() == 2
        points = _curve(points.first(), points.last(), tokens) if curved else points
        path.addPolygon(points)
    if mark.shape == "area":
        path.closeSubpath()
    item = QGraphicsPathItem(path)
    item.setPen(pen)
    if mark.shape in ("circle", "area") and not (mark.faint and mark.shape == "circle"):
        item.setBrush(theme.colour(tone, 40))
    if mark.shape == "arrow" and points.size() > 1:
        head = QPainterPath()
        head.addPolygon(_head(points, scale))
        tip = QGraphicsPathItem(head, item)
        tip.setPen(Qt.PenStyle.NoPen)
        tip.setBrush(theme.colour(tone))
    return item


def item_for(mark: Mark, scale: float, tokens: Sequence[QRectF]) -> QGraphicsPathItem:
    """`tokens` are in map units. An order's arrow is solid for the first side, and dashed for the others."""
    item = _squares(mark, scale) if mark.shape == "squares" else _figure(mark, scale, tokens)
    item.setOpacity(0.55 if mark.faint else 1)
    return item
