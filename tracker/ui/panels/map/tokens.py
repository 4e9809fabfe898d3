"""Draws a token. Its side and its state each have a shape, so that colour is never the only sign."""

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF, QTransform

from tracker.control.views.scenery import HARM_BLOCKS, Token
from tracker.ui import theme
from tracker.ui.panels.map import pictures
from tracker.ui.theme import px
from tracker.ui.widgets import paint

_GAUGE = 6
"""The height of the wound gauge under a token, with the gap above it."""
_HANDLE = 16
_UNTURNED = 90


def body(token: Token, side: float, scale: float) -> QPainterPath:
    """A token's outline, centred on the origin. A person has a fixed size; a vehicle is drawn to scale."""
    path = QPainterPath()
    if token.size is None:
        rect = QRectF(QPointF(), QSizeF(side, side))
        if token.state == "prone":
            rect.setSize(QSizeF(side * 1.2, side * 0.62))
        rect.moveCenter(QPointF())
        radius = rect.height() / 2 if token.side == 0 else side / 5
        path.addRoundedRect(rect, radius, radius)
        return path
    length, width = (
        max(side * least, each * scale) for each, least in zip(token.size, (1.3, 0.9), strict=True)
    )
    nose = min(width, length) / 2
    path.moveTo(-width / 2, length / 2)
    path.lineTo(-width / 2, nose - length / 2)
    path.cubicTo(
        -width / 2, -length / 2 - nose / 3, width / 2, -length / 2 - nose / 3, width / 2, nose - length / 2
    )
    path.lineTo(width / 2, length / 2)
    path.closeSubpath()
    return _turned(token).map(path)


def _turned(token: Token) -> QTransform:
    return QTransform().rotate(_UNTURNED if token.heading is None else token.heading)


def handle(token: Token, side: float, scale: float) -> QPointF:
    """The position of a vehicle's rotation handle, relative to its centre."""
    length = max(side * 1.3, token.size[0] * scale) if token.size else 0
    return _turned(token).map(QPointF(0, -length / 2 - px(_HANDLE)))


def footprint(token: Token, side: float, scale: float) -> QRectF:
    """The rectangle that labels must avoid, relative to the token's centre."""
    rect = body(token, side, scale).boundingRect().adjusted(-2, -2, 2, 2)
    if token.size is None and token.harm and not token.fallen:
        rect.setBottom(rect.bottom() + px(_GAUGE))
    if token.state in ("stunned", "asleep", "dying"):
        rect.adjust(0, -px(5), px(5), 0)
    return rect


def _badge(painter: QPainter, centre: QPointF, state: str) -> None:
    """A star for stunned, a Z for asleep and a cross for dying. No font is sure to have them."""
    radius, tone = px(7), {"stunned": "warn", "asleep": "gas", "dying": "bad"}[state]
    painter.setPen(QPen(theme.colour(tone), 1.2))
    painter.setBrush(theme.colour("sunken"))
    painter.drawEllipse(centre, radius, radius)
    painter.setPen(QPen(theme.colour(tone), 2.2 if state == "dying" else 1.4))
    r = radius * 0.6
    if state == "asleep":
        corners = ((-r, -r), (r, -r), (-r, r), (r, r))
        painter.drawPolyline(QPolygonF([centre + QPointF(x, y) * 0.8 for x, y in corners]))
        return
    for angle in (0, 90) if state == "dying" else (30, 90, 150):
        arm = QLineF.fromPolar(r, angle).p2()
        painter.drawLine(centre - arm, centre + arm)


def _gauge(painter: QPainter, under: QRectF, harm: int) -> None:
    step, tone = under.width() / HARM_BLOCKS, ("warn", "warn", "hurt", "bad")[harm - 1]
    for index in range(HARM_BLOCKS):
        block = QRectF(under.left() + index * step, under.bottom() + 2, step - 1, px(_GAUGE) - 2)
        paint.block(painter, block, tone if index < harm else "hover", radius=1)


def bears_its_name(token: Token, rect: QRectF) -> bool:
    """Whether the name is drawn on the token itself, as a vehicle's is if there is room."""
    margin = px(24 if token.riders else 8)
    return token.size is not None and paint.width(token.name, 11, True) + margin < rect.width()


def _words(token: Token, rect: QRectF) -> tuple[str, int]:
    riders = f"+{token.riders}" if token.riders else ""
    if bears_its_name(token, rect.adjusted(-2, 0, 2, 0)):
        return f"{token.name} {riders}".strip(), 11
    letters = token.letters + riders
    return letters, next((s for s in (12, 11, 10, 9) if paint.width(letters, s, True) <= rect.width()), 8)


def paint_token(
    painter: QPainter, token: Token, side: float, scale: float, *, turnable: bool = False
) -> None:
    """Paints a token centred on the painter's origin."""
    shape = body(token, side, scale)
    rect, tone = shape.boundingRect(), theme.side_tone(token.side)
    hollow = token.hidden or token.size is not None or token.fallen or token.state == "dying"
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setOpacity(0.5 if token.elsewhere else 1)
    edge = "line" if token.state in ("dead", "out") else tone
    painter.setPen(
        QPen(theme.colour(edge), 1.6, Qt.PenStyle.DotLine if token.hidden else Qt.PenStyle.SolidLine)
    )
    if turnable and not token.fallen:
        knob = handle(token, side, scale)
        # The stalk stops at the nose, since a vehicle on another floor is see-through.
        stalk = QLineF(knob, QPointF())
        stalk.setLength(px(_HANDLE))
        painter.drawLine(stalk)
        painter.setBrush(theme.colour("sunken"))
        painter.drawEllipse(knob, px(4), px(4))
    painter.setBrush(theme.colour("raised" if hollow else tone))
    painter.drawPath(shape)
    if not token.fallen and pictures.has_face(token.picture):
        painter.save()
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        painter.setOpacity(0.5 if token.hidden or token.elsewhere else 1)
        pictures.paint_face(
            painter,
            token.picture,
            rect.adjusted(2, 2, -2, -2),
            side / 2 if token.side == 0 and not token.size else 4,
        )
        painter.restore()
    else:
        words, size = _words(token, rect)
        ink = "plain" if token.fallen else "text"
        room = rect.toRect().adjusted(-8, -4, 8, 4)
        paint.text(painter, room, words, size, ink if hollow else "on colour", bold=True, align=paint.CENTRE)
    _state(painter, token, rect)


def _state(painter: QPainter, token: Token, rect: QRectF) -> None:
    """The dead are crossed out, and anyone else who is out is struck through once."""
    if token.state in ("dead", "out"):
        painter.setPen(QPen(theme.colour("plain"), 1.6))
        painter.drawLine(rect.bottomLeft(), rect.topRight())
        if token.state == "dead":
            painter.drawLine(rect.topLeft(), rect.bottomRight())
    if token.harm and not token.fallen:
        under = rect if token.size is None else QRectF(-px(13), -px(13), px(26), px(19))
        _gauge(painter, under, token.harm)
    if token.state in ("stunned", "asleep", "dying"):
        _badge(painter, rect.topRight() + QPointF(-1, 1), token.state)


def paint_ring(painter: QPainter, token: Token, side: float, scale: float, acting: bool) -> None:
    """Paints a ring around a token: solid for the actor, and dotted for their target."""
    rect = body(token, side, scale).boundingRect().adjusted(-4, -4, 4, 4)
    radius = rect.height() / 2 if token.side == 0 and not token.size else side / 5 + 4
    style = Qt.PenStyle.SolidLine if acting else Qt.PenStyle.DotLine
    painter.setPen(QPen(theme.colour("info" if acting else "text"), 2, style))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)
