"""Paints the summary and the sheets on pages, for a printer or a PDF, and the map as a picture."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRect, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)
from PySide6.QtWidgets import QWidget

from tracker.control.views import map, printout
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.text.wording import count
from tracker.storage.exporters import exports
from tracker.ui import theme
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.widgets import paint

Pages = Callable[[AnyTable, QPagedPaintDevice], None]
_PAGE_WIDTH = 720
"""What the page is laid out at, in the pixels of a 12 px font, before it is scaled to the paper."""
_SUMMARY_WIDTHS = (760, 820, 880, 930, 980)
"""Layout widths to try until the summary fits one page. The last gives type of 6.5 points on A4."""
_LEAST_MAP = 0.19
"""The map's least share of the page's height."""
_MAP_IMAGE = "map.png"
_SUMMARY_GAP = 7
_LETTER_COUNTRIES = ("BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE")
"""Where the usual paper is US Letter, according to Unicode's locale data."""
_MAP_SIDE, _MAP_SHARPNESS = 1100, 2


def _floor_image(table: AnyTable, floor: float, side: int) -> QImage:
    scenery = map.SceneryMaker().of(table, floor)
    left, top, right, bottom = scenery.ground.extent or (0, 0, 1, 1)
    scale = side / max(right - left, bottom - top)
    canvas = Canvas(table.rules.map.from_metres(1))
    canvas.magnify = _MAP_SHARPNESS
    canvas.resize(
        QSize(round((right - left) * scale) + 60, round((bottom - top) * scale) + 40) * _MAP_SHARPNESS
    )
    canvas.present(scenery)
    image = canvas.grab().toImage()
    image.setDevicePixelRatio(1)
    canvas.deleteLater()
    return image


def map_image(table: AnyTable, side: int = _MAP_SIDE) -> QImage:
    """The map as the GM sees it, cropped to its own shape, with its floors side by side."""
    floors = table.board.every_floor
    parts = [_floor_image(table, floor.height, side) for floor in floors]
    image = QImage(sum(part.width() for part in parts), parts[0].height(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for index, (floor, part) in enumerate(zip(floors, parts, strict=True)):
            painter.drawImage(index * part.width(), 0, part)
            title = QRect(index * part.width() + 8, 0, part.width(), theme.px(18 * _MAP_SHARPNESS))
            paint.text(painter, title, floor.name if len(floors) > 1 else "", 13 * _MAP_SHARPNESS, bold=True)
    return image


def save_map(table: AnyTable, path: Path) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    map_image(table).save(buffer, "PNG")  # type: ignore[call-overload]
    exports.write(path, bytes(buffer.data().data()))


def _document(html: str, width: float) -> QTextDocument:
    document = QTextDocument()
    font = QFont(theme.font())
    font.setPixelSize(12)
    document.setDefaultFont(font)
    document.setDefaultStyleSheet("p, h2 { margin: 3px 0; } td { border: 1px solid #888; }")
    document.setDocumentMargin(1)
    document.setHtml(html)
    document.setTextWidth(width)
    return document


def _paint(painter: QPainter, document: QTextDocument, part: QRectF, top: float, scale: float) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Text, Qt.GlobalColor.black)
    context.palette = palette
    painter.save()
    painter.scale(scale, scale)
    painter.translate(0, top - part.top())
    # A table that cannot wrap any further is narrowed, so that its last figures are not cut off.
    wide = max(part.width(), document.size().width())
    painter.scale(part.width() / wide, 1)
    part = context.clip = QRectF(0, part.top(), wide, part.height())
    painter.setClipRect(part)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _flow(device: QPagedPaintDevice, documents: list[QTextDocument], width: float, gap: int = 18) -> None:
    """Stack the documents on pages, splitting only one that is longer than a page."""
    scale = device.width() / width
    height, top = device.height() / scale, 0.0
    pages: list[list[tuple[QTextDocument, QRectF, float]]] = [[]]
    for document in documents:
        length = document.size().height()
        if length > height:
            document.setPageSize(QRectF(0, 0, width, height).size())
        for index in range(document.pageCount()):
            if top and top + length > height:
                pages.append([])
                top = 0
            pages[-1].append((document, QRectF(0, index * height, width, min(length, height)), top))
            top += length + gap
    chosen = device.pageRanges()
    wanted = [each for number, each in enumerate(pages, 1) if chosen.isEmpty() or chosen.contains(number)]
    if not wanted:
        raise Refusal(f"Nothing was printed, because this has only {count(len(pages), 'page')}.")
    with QPainter(device) as painter:
        for index, each in enumerate(wanted):
            if index:
                device.newPage()
            for document, part, top in each:
                _paint(painter, document, part, top, scale)


def page(html: str, device: QPagedPaintDevice) -> None:
    _flow(device, [_document(html, _PAGE_WIDTH)], _PAGE_WIDTH)


def sheets(table: AnyTable, device: QPagedPaintDevice) -> None:
    documents = [_document(printout.sheet_html(table, c), _PAGE_WIDTH) for c in table.everyone()]
    _flow(device, documents or [_document("Nobody is in this encounter.", _PAGE_WIDTH)], _PAGE_WIDTH)


def _map(table: AnyTable, width: float, height: float) -> QTextDocument:
    with theme.on_paper():
        image = map_image(table, 600)
    shown = int(min(0.8 * width, (height - 16) * image.width() / image.height()))
    document = _document(f'<p align="center"><img src="{_MAP_IMAGE}" width="{shown}"></p>', width)
    document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(_MAP_IMAGE), image)
    document.markContentsDirty(0, document.characterCount())
    return document


def summary(table: AnyTable, device: QPagedPaintDevice) -> None:
    """The summary, shrunk to one page if it stays readable, and otherwise on several in larger type."""
    blocks, shape, mapped = printout.summary(table), device.height() / device.width(), table.board.mapped
    for width in (*_SUMMARY_WIDTHS, _SUMMARY_WIDTHS[1]):
        documents = [_document(block, width) for block in blocks]
        height = width * shape
        spare = height - sum(document.size().height() + _SUMMARY_GAP for document in documents)
        if fits := spare >= (_LEAST_MAP * height if mapped else 0):
            break
    if mapped:
        documents.append(_map(table, width, min(spare, height / 2) if fits else height / 2))
    _flow(device, documents, width, _SUMMARY_GAP)


def save_pdf(pages: Pages, table: AnyTable, path: Path) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(table.encounter.name)
    letter = QLocale.territoryToCode(QLocale().territory()) in _LETTER_COUNTRIES
    writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(12, 12, 12, 12), QPageLayout.Unit.Millimeter)
    pages(table, writer)
    exports.write(path, bytes(buffer.data().data()))


def ask_to_print(parent: QWidget, pages: Pages, table: AnyTable) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(table.encounter.name)
    printer.setPageMargins(QMarginsF(12, 12, 12, 12), QPageLayout.Unit.Millimeter)
    dialog = QPrintDialog(printer, parent)
    # The system's own dialog can only be run this way.
    accepted = dialog.exec()
    dialog.deleteLater()
    if accepted:
        pages(table, printer)
