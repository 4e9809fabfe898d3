"""Paints the static map, without its labels: rooms or squares, walls, stairs, cover, fire and gas."""

from collections.abc import Collection

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen

from tracker.control.views.scenery import BarrierKind, Ground, Hazard, Room, Shelter, Steps
from tracker.core.map import vision
from tracker.core.map.space import column_name
from tracker.core.state.board import Backdrop, Grid
from tracker.ui import theme
from tracker.ui.panels.map import pictures
from tracker.ui.panels.map.lens import Lens
from tracker.ui.theme import px
from tracker.ui.widgets import paint

FIRE, GAS = "Fire", "Gas"
_Pen, _Brush = Qt.PenStyle, Qt.BrushStyle
_BARRIERS: dict[BarrierKind, tuple[str, float, Qt.PenStyle]] = {
    "link": ("line", 1.5, _Pen.DotLine),
    "wall": ("plain", 3, _Pen.SolidLine),
    "window": ("info", 3, _Pen.DashLine),
    "open door": ("warn", 2, _Pen.DotLine),
    "door": ("warn", 5, _Pen.SolidLine),
}
_HEIGHTS = {"low": "Lo", "medium": "Md", "high": "Hi"}
"""Abbreviations of two letters, since H6 would read as a square."""


def layer_of(hazard: Hazard) -> str:
    return FIRE if hazard.kind == "fire" else GAS


def steps_rect(lens: Lens, steps: Steps) -> QRectF:
    rect = QRectF(0, 0, px(12 if steps.ladder else 22), px(22))
    rect.moveCenter(lens.pixel(steps.at))
    return rect


def _picture(painter: QPainter, lens: Lens, backdrop: Backdrop) -> None:
    rect = lens.polygon(vision.picture_outline(backdrop)).boundingRect()
    if pictures.has_backdrop(backdrop.picture):
        pictures.paint_backdrop(painter, backdrop.picture, rect)
    else:
        paint.block(painter, rect, edge="line", radius=0)


def _room(painter: QPainter, lens: Lens, room: Room, edge: str, fill: str, alpha: int) -> None:
    style = _Pen.SolidLine if room.indoors else _Pen.DashLine
    painter.setPen(QPen(theme.colour("warn" if room.warning else edge), 1.4, style))
    painter.setBrush(theme.colour(fill, alpha))
    painter.drawPath(lens.path(room.patches))


def _squares(painter: QPainter, lens: Lens, grid: Grid) -> None:
    right, bottom = grid.columns * grid.size, grid.rows * grid.size
    ends = [((n * grid.size, 0.0), (n * grid.size, bottom)) for n in range(grid.columns + 1)]
    ends += [((0.0, n * grid.size), (right, n * grid.size)) for n in range(grid.rows + 1)]
    painter.setPen(QPen(theme.colour("hover"), 1))
    painter.drawLines([QLineF(lens.pixel(a), lens.pixel(b)) for a, b in ends])


def _coordinates(painter: QPainter, lens: Lens, grid: Grid) -> None:
    side = round(grid.size * lens.scale)
    for index in range(grid.columns if side > 13 else 0):
        corner = lens.pixel((index * grid.size, 0)).toPoint()
        rect = QRect(corner.x(), corner.y() - px(15), side, px(14))
        paint.text(painter, rect, column_name(index), 10, "plain", align=paint.CENTRE)
    for index in range(grid.rows if side > 11 else 0):
        corner = lens.pixel((0, index * grid.size)).toPoint()
        rect = QRect(corner.x() - px(22), corner.y(), px(19), side)
        paint.text(painter, rect, str(index + 1), 10, "plain", align=paint.RIGHT)


def _hazard(painter: QPainter, lens: Lens, hazard: Hazard) -> None:
    """Fire is hatched and gas is dotted."""
    tone, path = "plain" if hazard.kind == "smoke" else hazard.kind, lens.path(hazard.patches)
    fills = ((30, _Brush.SolidPattern), (130, _Brush.Dense7Pattern))
    if hazard.kind == "fire":
        fills = ((min(110, 16 * hazard.strength), _Brush.SolidPattern), (110, _Brush.BDiagPattern))
    for alpha, pattern in fills:
        painter.fillPath(path, QBrush(theme.colour(tone, alpha), pattern))
    painter.strokePath(path, QPen(theme.colour(tone), 1.2))


def _steps(painter: QPainter, lens: Lens, steps: Steps) -> None:
    rect = steps_rect(lens, steps)
    paint.block(painter, rect, "sunken", "plain" if steps.ladder else "", 0)
    painter.setPen(QPen(theme.colour("plain"), 1.6))
    for rung in range(1, 5):
        y = rect.top() + rect.height() * (rung - 0.5) / 4
        painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))


def _shelter(painter: QPainter, rect: QRectF, shelter: Shelter) -> None:
    """Full cover is solid and partial cover hollow. It empties from one end as it wears."""
    paint.block(painter, rect, "sunken", radius=2)
    left = QRectF(rect)
    if rect.width() >= rect.height():
        left.setWidth(rect.width() * (1 - shelter.worn))
    else:
        left.setTop(rect.top() + rect.height() * shelter.worn)
    paint.block(painter, left, "plain" if shelter.full else "line", radius=2)
    paint.block(painter, rect, edge="plain", radius=2)


def _obstacle(painter: QPainter, square: QRectF, shelter: Shelter) -> None:
    """Paints an obstacle: with its height and durability if it wears out, else hollow, crossed or solid."""
    inset = square.width() * {"low": 0.2, "medium": 0.11, "high": 0.02}[shelter.height]
    rect = square.adjusted(inset, inset, -inset, -inset)
    if shelter.figures:
        paint.block(painter, rect, "line", radius=2)
        words = f"{_HEIGHTS[shelter.height]} {shelter.figures}"
        paint.text(painter, rect.toRect().adjusted(-px(12), 0, px(12), 0), words, 9, align=paint.CENTRE)
    elif shelter.height == "high":
        paint.block(painter, rect, "plain", radius=1)
    else:
        paint.block(painter, rect, "raised" if shelter.height == "low" else "line", "plain", 2)
        if shelter.height == "medium":
            inner = rect.adjusted(2, 2, -2, -2)
            painter.drawLines(
                [QLineF(inner.topLeft(), inner.bottomRight()), QLineF(inner.topRight(), inner.bottomLeft())]
            )


def _floor(painter: QPainter, lens: Lens, ground: Ground) -> None:
    for room in ground.below:
        _room(painter, lens, room, "hover", "panel", 40)
    painter.save()
    if ground.known is not None:
        painter.setClipPath(lens.path(ground.known), Qt.ClipOperation.IntersectClip)
    if ground.picture:
        _picture(painter, lens, ground.picture)
    for room in ground.rooms:
        alpha = 0 if ground.picture or not (room.indoors or ground.below) else 210
        _room(painter, lens, room, "line", "raised" if ground.below else "panel", alpha)
    if ground.grid:
        _squares(painter, lens, ground.grid)
    painter.restore()
    if ground.grid:
        _coordinates(painter, lens, ground.grid)


def paint_ground(painter: QPainter, lens: Lens, ground: Ground, hidden: Collection[str]) -> None:
    """`hidden` names the layers that are switched off."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _floor(painter, lens, ground)
    for room in ground.above:
        painter.setPen(QPen(theme.colour("info", 150), 1.2, _Pen.DotLine))
        painter.setBrush(theme.colour("info", 22))
        painter.drawPath(lens.path(room.patches))
    for hazard in ground.hazards:
        if layer_of(hazard) not in hidden:
            _hazard(painter, lens, hazard)
    for kind, (tone, width, style) in _BARRIERS.items():
        painter.setPen(QPen(theme.colour(tone), width, style, Qt.PenCapStyle.FlatCap))
        painter.drawLines(
            [QLineF(lens.pixel(b.a), lens.pixel(b.b)) for b in ground.barriers if b.kind == kind]
        )
    for steps in ground.stairs:
        _steps(painter, lens, steps)
    for shelter in ground.shelters:
        rect = lens.polygon(shelter.outline).boundingRect()
        (_obstacle if ground.grid else _shelter)(painter, rect, shelter)
