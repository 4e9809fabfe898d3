"""Paints what lies still: zones or squares, walls and doors, fire, gas and cover."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QPainter, QPen

from tracker.core.combat import gas, movement
from tracker.core.map import geometry
from tracker.core.map.grid import space_of
from tracker.core.map.space import Space, column_name
from tracker.core.map.zones import doorway, shared_edge
from tracker.core.state.board import Backdrop, Board, Cloud, Cover, Grid, Link, Zone
from tracker.core.state.model import Point
from tracker.ui import theme
from tracker.ui.panels.map import pictures
from tracker.ui.panels.map.lens import Lens
from tracker.ui.theme import px
from tracker.ui.widgets import paint

FIRE, GAS = "Fire", "Gas"
_SOLID = Qt.BrushStyle.SolidPattern
_MISSING = "The picture is missing"
_HEIGHTS = {"low": "Lo", "medium": "Md", "high": "Hi"}
"""Two letters, since H6 would read as a square."""


def badge(painter: QPainter, centre: QPointF, text: str, tone: str, *, solid: bool = True) -> None:
    rect = QRect(0, 0, paint.chip_width(text) + 4, px(18))
    rect.moveCenter(centre.toPoint())
    paint.block(painter, rect, tone if solid else "sunken", radius=px(9))
    paint.text(painter, rect, text, 11, "on colour" if solid else tone, bold=solid, align=paint.CENTRE)


def _line(
    painter: QPainter, lens: Lens, a: Point, b: Point, tone: str, width: float, dashed: bool = False
) -> None:
    style = Qt.PenStyle.DotLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(theme.colour(tone), width, style, Qt.PenCapStyle.FlatCap))
    painter.drawLine(lens.pixel(a), lens.pixel(b))


def _link(painter: QPainter, lens: Lens, space: Space, link: Link) -> None:
    edge = shared_edge(space.board, link)
    if edge is None:
        a, b = space.centre(link.a), space.centre(link.b)
        _line(painter, lens, a, b, "line", 1.5, dashed=True)
        badge(painter, lens.pixel(geometry.between(a, b, 0.5)), link.kind, "plain", solid=False)
    elif link.kind == "stairs":
        badge(painter, lens.pixel(geometry.between(*edge, 0.5)), "stairs", "plain", solid=False)
    elif link.kind == "wall":
        _line(painter, lens, *edge, "plain", 4)
    elif link.kind != "open":
        jambs = doorway(edge)
        _line(painter, lens, edge[0], jambs[0], "plain", 4)
        _line(painter, lens, jambs[1], edge[1], "plain", 4)
        _line(painter, lens, *jambs, "warn", 2 if link.passable else 6, dashed=link.passable)


def _backdrop(painter: QPainter, lens: Lens, backdrop: Backdrop) -> None:
    rect = lens.polygon(geometry.rectangle(*backdrop.corner, *backdrop.size)).boundingRect()
    if pictures.has_backdrop(backdrop.picture):
        pictures.paint_backdrop(painter, backdrop.picture, rect)
    else:
        paint.block(painter, rect, edge="line", radius=0)


def _name_spots(lens: Lens, zone: Zone, size: QSize) -> Iterator[QRect]:
    """The top left corner, then round the middle, then along the other edges."""
    box = lens.polygon(zone.outline).boundingRect().toRect().adjusted(7, 4, -7, -4)
    middle = lens.pixel(geometry.middle(zone.outline)).toPoint()
    xs = (box.left(), middle.x() - size.width() // 2, box.right() - size.width())
    top, bottom = box.top(), box.bottom() - size.height()
    corners = [(xs[0], top), (xs[1], middle.y() - px(30)), (xs[1], middle.y() - size.height() // 2)]
    corners += [(x, y) for y in (top, bottom) for x in xs]
    return (QRect(QPoint(x, y), size) for x, y in corners)


def zone_names(lens: Lens, board: Board, taken: Sequence[QRect] = ()) -> list[tuple[str, QRect]]:
    """Larger zones choose first. A name that has no clear spot waits until the map is zoomed."""
    placed: list[tuple[str, QRect]] = []
    busy = list(taken)
    for zone in sorted(board.zones.values(), key=lambda zone: -geometry.area(zone.outline)):
        polygon, name = lens.polygon(zone.outline), f"{zone.name} (hidden)" if zone.concealed else zone.name
        box, width = polygon.boundingRect().toRect(), paint.width(name, 12, True)
        if board.backdrop and (box.width() - 12 < width or box.height() < px(44)):
            continue
        spots = [*_name_spots(lens, zone, QSize(min(box.width() - 12, width), px(17)))]
        inside = (
            spot
            for spot in spots
            if all(
                polygon.containsPoint(QPointF(x, spot.center().y()), Qt.FillRule.OddEvenFill)
                for x in (spot.left(), spot.center().x(), spot.right())
            )
        )
        # Without a picture a zone has only its name, so that may overhang.
        for spot in chain(inside, () if board.backdrop else spots[1:3]):
            if not any(map(spot.intersects, busy)):
                placed.append((name, spot))
                busy.append(spot.adjusted(-6, 0, 6, 0))
                break
    return placed


def _names(painter: QPainter, lens: Lens, board: Board) -> None:
    taken = []
    if board.backdrop and not pictures.has_backdrop(board.backdrop.picture):
        # In the view's corner, since the middle is where names and tokens gather.
        taken.append(QRect(4, 4, paint.chip_width(_MISSING) + 4, px(18)))
        badge(painter, taken[0].toRectF().center(), _MISSING, "warn")
    for name, rect in zone_names(lens, board, taken):
        if board.backdrop:
            paint.block(painter, rect.adjusted(-3, 0, 3, 0), "sunken", radius=4)
        paint.text(painter, rect, name, 12, "plain", bold=True)


def _grid(painter: QPainter, lens: Lens, grid: Grid) -> None:
    right, bottom, side = grid.columns * grid.size, grid.rows * grid.size, round(grid.size * lens.scale)
    for index in range(grid.columns + 1):
        _line(painter, lens, (index * grid.size, 0), (index * grid.size, bottom), "hover", 1)
    for index in range(grid.rows + 1):
        _line(painter, lens, (0, index * grid.size), (right, index * grid.size), "hover", 1)
    for index in range(grid.columns if side > 13 else 0):
        corner = lens.pixel((index * grid.size, 0)).toPoint()
        rect = QRect(corner.x(), corner.y() - px(15), side, px(14))
        paint.text(painter, rect, column_name(index), 10, "plain", align=paint.CENTRE)
    for index in range(grid.rows if side > 11 else 0):
        corner = lens.pixel((0, index * grid.size)).toPoint()
        paint.text(
            painter,
            QRect(corner.x() - px(26), corner.y(), px(22), side),
            str(index + 1),
            10,
            "plain",
            align=paint.RIGHT,
        )


def _fire(painter: QPainter, lens: Lens, space: Space, place: str, fir: int) -> None:
    polygon = lens.polygon(space.outline(place))
    painter.setPen(Qt.PenStyle.NoPen)
    for alpha, pattern in ((min(110, 16 * fir), _SOLID), (110, Qt.BrushStyle.BDiagPattern)):
        painter.setBrush(QBrush(theme.colour("fire", alpha), pattern))
        painter.drawPolygon(polygon)
    box = polygon.boundingRect()
    if box.width() < px(70):
        badge(painter, box.center(), str(fir), "fire")
        return
    corner = box.bottomRight() - QPointF(px(30), px(14))
    inside = polygon.containsPoint(corner, Qt.FillRule.OddEvenFill)
    badge(painter, corner if inside else lens.pixel(space.centre(place)), f"FIR {fir}", "fire")


def _cloud(painter: QPainter, lens: Lens, cloud: Cloud, at: Point) -> None:
    tone, radius = "plain" if cloud.payload == gas.SMOKE else "gas", cloud.radius * lens.scale
    painter.setPen(QPen(theme.colour(tone), 1.4))
    for alpha, pattern in ((30, _SOLID), (130, Qt.BrushStyle.Dense7Pattern)):
        painter.setBrush(QBrush(theme.colour(tone, alpha), pattern))
        painter.drawEllipse(lens.pixel(at), radius, radius)
    text = f"{gas.cloud_name(cloud)} · {cloud.age + 1} of {cloud.lasts}"
    badge(painter, lens.pixel(at) + QPointF(0, radius), text, tone)


def _obstacle(painter: QPainter, rect: QRectF, cover: Cover) -> None:
    """One that wears out shows its height and durability. The rest are hollow, crossed or solid."""
    if cover.full_durability:
        paint.block(painter, rect, "line", radius=2)
        words = f"{_HEIGHTS[cover.height]} {cover.durability}"
        paint.text(painter, rect.toRect().adjusted(-px(12), 0, px(12), 0), words, 9, align=paint.CENTRE)
    elif cover.height == "high":
        paint.block(painter, rect, "plain", radius=1)
    else:
        paint.block(painter, rect, "raised" if cover.height == "low" else "line", "plain", 2)
        if cover.height == "medium":
            inner = rect.adjusted(2, 2, -2, -2)
            painter.drawLine(inner.topLeft(), inner.bottomRight())
            painter.drawLine(inner.topRight(), inner.bottomLeft())


def _covers(painter: QPainter, lens: Lens, space: Space, numbers: tuple[str, str]) -> None:
    for cover in (cover for cover in space.board.covers.values() if cover.at):
        square = space.place_at(cover.at) if space.board.grid else None
        rect = lens.polygon(space.outline(square) if square else movement.cover_outline(cover)).boundingRect()
        if square:
            inset = rect.width() * {"low": 0.2, "medium": 0.11, "high": 0.02}[cover.height]
            _obstacle(painter, rect.adjusted(inset, inset, -inset, -inset), cover)
            continue
        paint.block(painter, rect, "plain" if cover.level == "full" else "line", radius=2)
        figure = f" {numbers[0]} {cover.protection}" if numbers[0] and cover.protection else ""
        above = QRectF(rect.center().x() - px(70), rect.top() - px(15), px(140), px(14)).toRect()
        paint.text(painter, above, cover.name + figure, 11, "plain", align=paint.CENTRE)


def paint_ground(
    painter: QPainter, lens: Lens, board: Board, hidden: Collection[str], cover_numbers: tuple[str, str]
) -> None:
    """`hidden` names the overlays that are switched off."""
    space = space_of(board)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if board.backdrop:
        _backdrop(painter, lens, board.backdrop)
    if board.grid:
        _grid(painter, lens, board.grid)
    for zone in board.zones.values():
        painter.setPen(
            QPen(theme.colour("line"), 1.4, Qt.PenStyle.SolidLine if zone.indoors else Qt.PenStyle.DashLine)
        )
        painter.setBrush(theme.colour("panel", 130 if zone.indoors and not board.backdrop else 0))
        painter.drawPolygon(lens.polygon(zone.outline))
    for fire in () if FIRE in hidden else board.fires.values():
        if space.has(fire.id):
            _fire(painter, lens, space, fire.id, fire.fir)
    for link in board.links:
        # Where the map has walls and doors of its own, they show how its rooms meet.
        if link.by_hand or link.kind not in (
            ("open", "wall", "door", "closed door") if board.walls else ("open",)
        ):
            _link(painter, lens, space, link)
    for wall in board.walls:
        _line(painter, lens, wall.a, wall.b, "warn" if wall.door else "plain", 3, dashed=wall.open)
    _names(painter, lens, board)
    _covers(painter, lens, space, cover_numbers)
    for cloud in () if GAS in hidden else board.clouds.values():
        if cloud.at:
            _cloud(painter, lens, cloud, cloud.at)
