"""Paints what moves: tokens, and the marks that rules and tools draw."""

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen, QPolygonF

from tracker.control.views.map import Token
from tracker.core.engine.display import Mark
from tracker.core.text.names import initials
from tracker.ui import theme
from tracker.ui.panels.map import pictures
from tracker.ui.panels.map.ground import badge
from tracker.ui.panels.map.lens import Lens
from tracker.ui.theme import px
from tracker.ui.widgets import paint

_ABOVE_A_TOKEN = 29


def token_rect(token: Token, centre: QPointF, lens: Lens, side: float) -> QRectF:
    """People keep one size on screen; a vehicle is drawn to scale."""
    width, height = (
        (max(side, length * lens.scale) for length in token.size) if token.size and token.at else (side, side)
    )
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def token_reach(rect: QRectF) -> QRect:
    """All that painting it may touch."""
    return rect.toRect().adjusted(-px(34), -7, px(34), px(20))


def name_rect(token: Token, rect: QRectF) -> QRectF:
    """What its name covers, written under it."""
    width = min(paint.width(token.name, 11) + 2, rect.width() + px(66))
    return QRectF(rect.center().x() - width / 2, rect.bottom() + 5, width, px(11))


def paint_tray_name(painter: QPainter, token: Token, rect: QRectF, width: int) -> None:
    under = QRect(round(rect.center().x() - width / 2), round(rect.bottom()) + 3, width, px(15))
    tone = "plain" if token.out or token.hidden else "text"
    paint.text(
        painter,
        under.adjusted(-1, 0, 1, 0),
        paint.fitted_name(token.name, width, 11),
        11,
        tone,
        align=paint.CENTRE,
    )


def paint_token(
    painter: QPainter,
    token: Token,
    rect: QRectF,
    on_grid: bool,
    ring: str = "",
    named: bool = True,
    backed: bool = False,
) -> None:
    """The players' side is round and the others square, so that colour is never the only sign."""
    tone = "line" if token.out else theme.side_tone(token.side)
    radius = rect.height() / 2 if token.side == 0 and not token.size else 6
    if ring:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        style = Qt.PenStyle.SolidLine if ring == "info" else Qt.PenStyle.DotLine
        painter.setPen(QPen(theme.colour(ring), 2, style))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(rect.adjusted(-4, -4, 4, 4), radius + 4, radius + 4)
    hollow, box = token.hidden or token.size is not None, rect.toRect()
    paint.block(painter, rect, "raised" if hollow else tone, tone if hollow else "", radius)
    pictured = not token.out and pictures.has_face(token.picture)
    if pictured:
        painter.setOpacity(0.5 if token.hidden else 1)
        pictures.paint_face(painter, token.picture, rect.adjusted(2, 2, -2, -2), max(0, radius - 2))
        painter.setOpacity(1)
    elif token.size and rect.width() > px(50):
        name = f"{token.name} +{token.riders}" if token.riders else token.name
        paint.text(painter, box, name, 12, bold=True, align=paint.CENTRE)
        return
    ink = "text" if hollow or token.out else "on colour"
    letters = "" if pictured else initials(token.name, on_grid=on_grid)
    if token.out:
        letters = "×"
    if token.riders:
        letters += f"+{token.riders}"
    paint.text(
        painter,
        box.adjusted(-4, 0, 4, 0),
        letters,
        11 if paint.width(letters, 11, bold=True) < box.width() + 2 else 9,
        ink,
        bold=True,
        align=paint.CENTRE,
    )
    if named:
        under = QRect(box.x() - px(33), box.bottom() + 4, box.width() + px(66), px(15))
        if backed:
            spare = max(0, under.width() - paint.width(token.name, 11) - 8) // 2
            paint.block(painter, under.adjusted(spare, 0, -spare, 0), "sunken", radius=4)
        paint.text(
            painter,
            under,
            token.name,
            11,
            "plain" if token.out or token.hidden else "text",
            align=paint.CENTRE,
        )


def mark_reach(mark: Mark, lens: Lens) -> QRect:
    pad = round(mark.radius * lens.scale) + px(14)
    wide = pad + paint.chip_width(mark.label) // 2
    return (
        lens.polygon(mark.points)
        .boundingRect()
        .toRect()
        .adjusted(-wide, -pad - px(_ABOVE_A_TOKEN), wide, pad)
    )


def _paint_squares(painter: QPainter, mark: Mark, lens: Lens) -> None:
    # A friend's hatching leans the other way, or it would cover an enemy's line for line.
    lean = Qt.BrushStyle.BDiagPattern if mark.tone == "good" else Qt.BrushStyle.FDiagPattern
    hatched = QBrush(theme.colour(mark.tone, 110), lean)
    # A blast has to stand out from the reach that it covers.
    plain = theme.colour(mark.tone, 95 if mark.tone == "fire" else 38)
    half, shade = mark.radius * lens.scale - 1, hatched if mark.hatched else plain
    for centre in map(lens.pixel, mark.points):
        painter.fillRect(QRectF(centre.x() - half, centre.y() - half, 2 * half, 2 * half), shade)


def paint_mark(painter: QPainter, mark: Mark, lens: Lens) -> None:
    painter.setOpacity(0.4 if mark.faint else 1)
    (_paint_squares if mark.shape == "squares" else _paint_figure)(painter, mark, lens)
    painter.setOpacity(1)


def _paint_figure(painter: QPainter, mark: Mark, lens: Lens) -> None:
    points, colour = lens.polygon(mark.points), theme.colour(mark.tone)
    centre = points.boundingRect().center()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(
        QPen(colour, 1.8, Qt.PenStyle.SolidLine if mark.shape == "arrow" else Qt.PenStyle.DashLine)
    )
    painter.setBrush(theme.colour(mark.tone, 40))
    if mark.shape == "circle":
        painter.drawEllipse(centre, mark.radius * lens.scale, mark.radius * lens.scale)
        # A small circle is under the token that it is aimed at, so its label stands clear.
        centre -= QPointF(0, max(mark.radius * lens.scale, px(_ABOVE_A_TOKEN)))
    elif mark.shape == "area":
        painter.drawPolygon(points)
    elif mark.shape != "badge":
        painter.drawPolyline(points)
    if mark.shape == "arrow" and mark.points[1:]:
        last = QLineF(lens.pixel(mark.points[-1]), lens.pixel(mark.points[-2]))
        barbs = [last.p1() + QLineF.fromPolar(10, last.angle() + turn).p2() for turn in (-25, 25)]
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF([last.p1(), *barbs]))
    if mark.label:
        short_line = mark.shape in ("line", "arrow") and points.boundingRect().width() < paint.chip_width(
            mark.label
        ) + px(40)
        above = short_line and points.boundingRect().height() < px(80)
        badge(
            painter,
            QPointF(centre.x(), points.boundingRect().top() - px(22)) if above else centre,
            mark.label,
            mark.tone,
            solid=False,
        )
