"""Drawing helpers for painted widgets. Tones are the theme's colour names."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF, QTextLayout

from tracker.core.engine.display import Pip, Segment
from tracker.core.text.names import stem
from tracker.ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ELIDE, _NO_PEN, _NO_BRUSH = Qt.TextElideMode.ElideRight, Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_SMOOTH = QPainter.RenderHint.Antialiasing


def width(words: str, size: int = 13, bold: bool = False) -> int:
    return theme.text_width(words, size, bold) + 1


def fitted_name(name: str, room: int, size: int = 13, bold: bool = False) -> str:
    """Elides a name but keeps its number, which tells Ganger 1 from Ganger 2."""
    if width(name, size, bold) <= room:
        return name
    base = stem(name)
    number = name[len(base) :].strip()
    return theme.metrics(size, bold).elidedText(base, _ELIDE, room - width(number, size, bold) - 1) + number


def fitting_size(words: str, room: int, size: int, bold: bool = False) -> int:
    """The largest at which the words fit, but no less than two thirds of `size`."""
    least = size * 2 // 3
    return next((each for each in range(size, least, -1) if width(words, each, bold) <= room), least)


def wrapped(words: str, room: int, size: int = 13, bold: bool = False) -> tuple[str, ...]:
    """Splits text into lines that fit. It stays whole while the room is not yet known."""
    if room <= 0 or width(words, size, bold) <= room:
        return (words,)
    layout, lines = QTextLayout(words, theme.font(size, bold)), []
    units = words.encode("utf-16-le")  # Qt's positions count two-byte units.
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room - 1)
        lines.append(units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le").rstrip())
    layout.endLayout()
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
    if width(words, size, bold) > rect.width():
        words = theme.metrics(size, bold).elidedText(words, _ELIDE, rect.width())
    painter.drawText(rect, align, words)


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


def tone_of_share(share: float) -> str:
    if share >= 1:
        return "good"
    return "warn" if share >= 0.5 else "bad"


def bar(painter: QPainter, rect: QRect | QRectF, share: float, tone: str, radius: float = 3) -> None:
    block(painter, rect, "hover", radius=radius)
    if share > 0:
        filled = QRectF(rect)
        filled.setWidth(max(3, rect.width() * min(1, share)))
        block(painter, filled, tone, radius=radius)


def pip(painter: QPainter, rect: QRect, shown: Pip) -> None:
    tone = "plain"
    if shown.ready:
        tone = "info" if shown.shape == "disc" else "warn"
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
        place = QRectF(rect.x() + index * step, rect.y(), step - 2, rect.height())
        bar(painter, place, segment.share, segment.tone, 2)
