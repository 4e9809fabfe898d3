"""The few marks that every painted widget is made of. Tones are the theme's colour names."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from tracker.core.engine.display import Pip, Segment
from tracker.core.text.names import stem
from tracker.ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ELIDE, _NO_PEN, _NO_BRUSH = Qt.TextElideMode.ElideRight, Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_SMOOTH = QPainter.RenderHint.Antialiasing


def width(words: str, size: int = 13, bold: bool = False) -> int:
    return theme.metrics(size, bold).horizontalAdvance(words) + 1


def fitted_name(name: str, room: int, size: int = 13, bold: bool = False) -> str:
    """Cut short before its number, which is what tells kin apart."""
    if width(name, size, bold) <= room:
        return name
    base = stem(name)
    number = name[len(base) :].strip()
    return theme.metrics(size, bold).elidedText(base, _ELIDE, room - width(number, size, bold) - 1) + number


def wrapped(words: str, room: int, size: int = 13, bold: bool = False) -> tuple[str, ...]:
    """Broken at spaces into lines that fit. With no room known yet, it stays whole."""
    if room <= 0 or width(words, size, bold) <= room:
        return (words,)
    first, *rest = words.split(" ")
    lines = [first]
    for word in rest:
        if width(longer := f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] = longer
        else:
            lines.append(word)
    return tuple(lines)


def text(
    painter: QPainter,
    rect: QRect,
    words: str,
    size: int = 13,
    tone: str = "text",
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    painter.setFont(theme.font(size, bold))
    painter.setPen(theme.colour(tone))
    painter.drawText(rect, align, theme.metrics(size, bold).elidedText(words, _ELIDE, rect.width()))


def block(painter: QPainter, rect: QRect | QRectF, fill: str = "", edge: str = "", radius: float = 6) -> None:
    painter.setRenderHint(_SMOOTH)
    painter.setBrush(theme.colour(fill) if fill else _NO_BRUSH)
    painter.setPen(QPen(theme.colour(edge), 1.4) if edge else _NO_PEN)
    painter.drawRoundedRect(QRectF(rect).adjusted(0.7, 0.7, -0.7, -0.7) if edge else rect, radius, radius)


def chip_width(words: str, size: int = 11) -> int:
    return width(words, size) + theme.px(14)


def chip(painter: QPainter, rect: QRect, words: str, tone: str, size: int = 11, fill: str = "sunken") -> None:
    block(painter, rect, fill, radius=rect.height() / 2)
    text(painter, rect.adjusted(4, 0, -4, 0), words, size, tone, align=CENTRE)


def bar(painter: QPainter, rect: QRect | QRectF, share: float, tone: str, radius: float = 3) -> None:
    block(painter, rect, "hover", radius=radius)
    if share > 0:
        filled = QRectF(rect)
        filled.setWidth(max(3, rect.width() * min(1, share)))
        block(painter, filled, tone, radius=radius)


def pip(painter: QPainter, rect: QRect, shown: Pip) -> None:
    tone = "plain" if not shown.ready else "info" if shown.shape == "disc" else "warn"
    centre, radius = QRectF(rect).center(), min(rect.width(), rect.height()) * 0.33
    painter.setRenderHint(_SMOOTH)
    painter.setPen(QPen(theme.colour(tone), 1.2))
    painter.setBrush(theme.colour(tone) if shown.ready else _NO_BRUSH)
    if shown.shape == "disc":
        painter.drawEllipse(centre, radius, radius)
    else:
        corners = ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0))
        painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * radius for x, y in corners]))


def gauge(painter: QPainter, rect: QRect, segments: Sequence[Segment]) -> None:
    step = (rect.width() + 2) / max(1, len(segments))
    for index, segment in enumerate(segments):
        bar(
            painter,
            QRectF(rect.x() + index * step, rect.y(), step - 2, rect.height()),
            segment.share,
            segment.tone,
            2,
        )
