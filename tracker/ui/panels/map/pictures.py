"""The open campaign's pictures, decoded once. They are named by content, so a name never goes stale."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QDir, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath

from tracker.storage.campaign import pictures
from tracker.storage.folders import picture_copies_folder

_PREFIX = "pictures"
_BACKDROP_PIXELS, _TOKEN_PIXELS = 4096, 256
_ALLOWED_MEGABYTES = 1024
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def look_beside(campaign_path: Path) -> None:
    QDir.setSearchPaths(_PREFIX, [str(pictures.folder_of(campaign_path)), str(picture_copies_folder())])
    forget()


def forget() -> None:
    """Clear the caches, so that a picture that was missing is looked for again."""
    _backdrop.cache_clear()
    _face.cache_clear()


def _decoded(name: str, longest: int) -> QImage:
    if not pictures.is_name(name):
        return QImage()
    return _read(QImageReader(f"{_PREFIX}:{name}"), longest, upright=pictures.TURNED in name)


def thumbnail(content: bytes, longest: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(content)
    return _read(QImageReader(buffer), longest, upright=True)


def _read(reader: QImageReader, longest: int, *, upright: bool) -> QImage:
    reader.setAutoTransform(upright)
    QImageReader.setAllocationLimit(_ALLOWED_MEGABYTES)
    if max((size := reader.size()).width(), size.height()) > longest:
        reader.setScaledSize(size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


@lru_cache(maxsize=2)
def _backdrop(name: str) -> list[QImage]:
    """Mipmaps, each half the size of the last: shrinking further while painting is grainy and slow."""
    sizes = [_decoded(name, _BACKDROP_PIXELS)]
    while min(sizes[-1].width(), sizes[-1].height()) > _TOKEN_PIXELS:
        sizes.append(sizes[-1].scaledToWidth(sizes[-1].width() // 2, _SMOOTH))
    return sizes


@lru_cache(maxsize=300)
def _face(name: str) -> QImage:
    return _decoded(name, _TOKEN_PIXELS)


@lru_cache(maxsize=300)
def _face_to_fill(name: str, width: int, height: int) -> QImage:
    image = _face(name).scaled(width, height, Qt.AspectRatioMode.KeepAspectRatioByExpanding, _SMOOTH)
    return image.copy((image.width() - width) // 2, (image.height() - height) // 4, width, height)


def backdrop(name: str) -> QImage:
    return _backdrop(name)[0]


def has_backdrop(name: str) -> bool:
    return not _backdrop(name)[0].isNull()


def has_face(name: str) -> bool:
    return bool(name) and not _face(name).isNull()


def paint_backdrop(painter: QPainter, name: str, rect: QRectF) -> None:
    wanted, sizes = rect.width() * painter.device().devicePixelRatioF(), _backdrop(name)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(rect, next((size for size in reversed(sizes) if size.width() >= wanted), sizes[0]))


def paint_face(painter: QPainter, name: str, rect: QRectF, radius: float) -> None:
    ratio = min(painter.device().devicePixelRatioF(), 2 * _TOKEN_PIXELS / max(rect.width(), rect.height()))
    outline = QPainterPath()
    outline.addRoundedRect(rect, radius, radius)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    painter.drawImage(rect, _face_to_fill(name, round(rect.width() * ratio), round(rect.height() * ratio)))
    painter.restore()
