"""A phone's photo is stored as it lay, with a note in its EXIF of which way is up."""

import hashlib
import struct

import pytest
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from tracker.storage.campaign import pictures
from tracker.ui.panels.map import pictures as shown


def photo(exif):
    """80 by 40, and black but for a white top left quarter."""
    image, buffer = QImage(80, 40, QImage.Format.Format_RGB32), QBuffer()
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.fillRect(0, 0, 40, 20, Qt.GlobalColor.white)
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "JPEG")
    jpeg = bytes(buffer.data().data())
    return jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 8) + b"Exif\0\0" + exif + jpeg[2:]


def turned(orientation, order=">"):
    mark = b"MM" if order == ">" else b"II"
    return photo(mark + struct.pack(f"{order}HIHHHIHHI", 42, 8, 1, 0x0112, 3, 1, orientation, 0, 0))


def white_corner(image):
    corners = {"top left": (1, 1), "top right": (3, 1), "bottom left": (1, 3), "bottom right": (3, 3)}
    return max(
        corners,
        key=lambda c: image.pixelColor(
            image.width() * corners[c][0] // 4, image.height() * corners[c][1] // 4
        ).value(),
    )


def painted(folder, name, content):
    """Where the white corner is on a map, and on a portrait."""
    pictures.store(folder / "a.campaign", {name: content})
    shown.look_beside(folder / "a.campaign")
    backdrop, face = (QImage(40, 40, QImage.Format.Format_RGB32) for _ in range(2))
    with QPainter(backdrop) as painter:
        shown.paint_backdrop(painter, name, QRectF(0, 0, 40, 40))
    with QPainter(face) as painter:
        shown.paint_face(painter, name, QRectF(0, 0, 40, 40), 0)
    return {white_corner(backdrop), white_corner(face)}


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [
        (1, (80, 40), "top left"),
        (3, (80, 40), "bottom right"),
        (6, (40, 80), "top right"),
        (8, (40, 80), "bottom left"),
    ],
)
def test_a_photo_comes_in_upright(qapp, tmp_path, order, orientation, size, corner):
    picture = pictures.examine(turned(orientation, order))
    assert (picture.width, picture.height) == size
    assert painted(tmp_path, picture.name, picture.content) == {corner}
    assert white_corner(shown.thumbnail(picture.content, 60)) == corner


def test_a_photo_saved_in_format_1_does_not_move(qapp, tmp_path):
    content = turned(3)
    assert painted(tmp_path, f"{hashlib.sha256(content).hexdigest()[:24]}.jpg", content) == {"top left"}


def test_broken_exif_is_passed_over(qapp):
    assert pictures.examine(photo(b"MM\0*\xff\xff\xff\xff"))[1:3] == (80, 40)
