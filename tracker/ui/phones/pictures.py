"""The map's picture for phones. What the players have not seen is never painted into it."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter

from tracker.control.views.scenery import Ground
from tracker.core.map.geometry import Box
from tracker.ui.panels.map import pictures
from tracker.ui.panels.map.lens import ON_MAP

_LONGEST_SIDE = 1600


def _known_part(source: QImage, ground: Ground, box: Box) -> bytes:
    assert ground.picture is not None
    left, top, right, bottom = box
    scale = _LONGEST_SIDE / max(right - left, bottom - top, 1e-6)
    size = (max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale)))
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-left, -top)
        if ground.known is not None:
            painter.setClipPath(ON_MAP.path(ground.known))
        # Unsmoothed, since smoothing would blend in pixels from beyond the edge.
        painter.drawImage(
            QRectF(ground.picture.corner[0], ground.picture.corner[1], *ground.picture.size), source
        )
    out = QBuffer()
    out.open(QBuffer.OpenModeFlag.WriteOnly)
    QImageWriter(out, b"jpeg").write(image)
    return bytes(out.data().data())


def maker(ground: Ground, box: Box) -> Callable[[], bytes] | None:
    """A cached function that renders the JPEG when the server's thread asks. None if the file is missing."""
    source = pictures.backdrop(ground.picture.picture) if ground.picture else QImage()
    return None if source.isNull() else cache(lambda: _known_part(source, ground, box))
