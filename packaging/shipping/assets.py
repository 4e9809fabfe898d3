"""Writes the icons and gathers the licences. Run by the Python that is about to be frozen."""

import json
import re
import struct
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from PySide6.QtCore import QBuffer, QCoreApplication, QSize
from PySide6.QtGui import QImage, QImageReader, QPainter

from tracker.core.resources import resource

_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
_ICO_SIZES = (16, 24, 32, 48, 64, 256)
# Their wheels carry only the commercial terms; resources/licences has those that apply.
_QT = ("pyside6", "shiboken6")


def png(size: int) -> bytes:
    reader, buffer = QImageReader(str(resource("icons", "app.svg"))), QBuffer()
    reader.setScaledSize(QSize(size, size))
    if not reader.read().save(buffer, "PNG"):
        sys.exit(f"The icon cannot be drawn: {reader.errorString()}")
    return bytes(buffer.data().data())


def ico() -> bytes:
    head, body = struct.pack("<3H", 0, 1, len(_ICO_SIZES)), b""
    for size in _ICO_SIZES:
        image, start = png(size), 6 + 16 * len(_ICO_SIZES) + len(body)
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), start)
        body += image
    return head + body


def icns() -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", len(content) + 8) + content

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in _ICNS_SIZES.items()))


def save_banner(path: Path) -> None:
    """For the side of setup.exe's first and last pages."""
    banner = QImage(328, 628, QImage.Format.Format_RGB888)
    banner.fill("#12161c")
    with QPainter(banner) as painter:
        painter.drawImage(52, 90, QImage.fromData(png(224)))
    banner.save(str(path))


def needed_by(name: str) -> dict[str, metadata.Distribution]:
    package = metadata.distribution(name)
    found = {package.name: package}
    for need in map(Requirement, package.requires or ()):
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            found |= needed_by(need.name)
    return found


def licence_of(package: metadata.Distribution) -> str:
    files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    texts = [file.read_text("utf-8") for file in files if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)]
    if not texts:
        sys.exit(f"{package.name} has no licence file to ship.")
    for bill in (file for file in files if file.name.endswith(".cyclonedx.json")):
        parts = json.loads(bill.read_text("utf-8")).get("components", ())
        texts.append("\n".join(["It is built from:", *map(_credit, parts)]))
    return "\n\n".join(texts)


def _credit(part: dict) -> str:
    terms = ", ".join(each.get("expression", "") for each in part.get("licenses", ()))
    return "; ".join(filter(None, (f"{part['name']} {part.get('version', '')}", terms, part.get("author"))))


def python_licence() -> str:
    folders = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    return next(file for folder in folders for file in folder.glob("LICENSE*.txt")).read_text("utf-8")


def main(out: Path) -> None:
    (out / "app.png").write_bytes(png(256))
    (out / "app.ico").write_bytes(ico())
    (out / "app.icns").write_bytes(icns())
    save_banner(out / "banner.bmp")
    packages = needed_by("encounter-tracker") | {"pyinstaller": metadata.distribution("pyinstaller")}
    texts = {
        f"{name} {package.version}": licence_of(package)
        for name, package in packages.items()
        if not name.casefold().startswith(_QT)
    }
    texts[f"Python {sys.version.split()[0]}"] = python_licence()
    (out / "licences").mkdir()
    for title, text in texts.items():
        (out / "licences" / f"{title}.txt").write_text(text, "utf-8")


if __name__ == "__main__":
    application = QCoreApplication()
    main(Path(sys.argv[1]))
