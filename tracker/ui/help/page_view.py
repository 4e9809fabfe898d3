"""Shows one page of the manual. Qt reads the Markdown; this gives it the app's look."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit

from tracker.ui import theme
from tracker.ui.help.pages import Page, anchor

_PICTURE_WIDTH = 800


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Page")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(theme.font(14))
        self.document().setDocumentMargin(theme.px(14))
        self.document().setIndentWidth(theme.px(24))

    def show_page(self, page: Page) -> None:
        features = QTextDocument.MarkdownFeature
        self.document().setMarkdown(page.text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        for block in self._blocks():
            self._style(block, page.path.parent)
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _style_table(frame)
        editing.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(0)

    def go_to_heading(self, name: str) -> None:
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor(block.text()) == name:
                self._bring_to_top(block)
                return

    def mark(self, words: str) -> None:
        """Highlights every match, and goes to the first."""
        marks, found = [], self.document().find(words)
        while not found.isNull():
            mark = QTextEdit.ExtraSelection()
            mark.cursor = found
            mark.format.setBackground(theme.colour("warn"))
            mark.format.setForeground(theme.colour("on colour"))
            marks.append(mark)
            found = self.document().find(words, found)
        self.setExtraSelections(marks)
        if marks:
            self._bring_to_top(marks[0].cursor.block())

    def scroll_to(self, height: int) -> None:
        # A long page is laid out a little at a time, and cannot scroll past what is done.
        self.document().documentLayout().documentSize()
        self.verticalScrollBar().setValue(height)

    def _bring_to_top(self, block: QTextBlock) -> None:
        self.scroll_to(round(self.document().documentLayout().blockBoundingRect(block).top()) - theme.px(10))

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _style(self, block: QTextBlock, folder: Path) -> None:
        cursor, spacing = QTextCursor(block), block.blockFormat()
        level, code = spacing.headingLevel(), spacing.hasProperty(QTextFormat.Property.BlockCodeLanguage)
        if level:
            spacing.setTopMargin(theme.px(20 if block.position() else 0))
            spacing.setBottomMargin(theme.px(6))
        elif code:
            spacing.setBackground(theme.colour("raised"))
            spacing.setNonBreakableLines(False)
        elif not cursor.currentTable():
            gap = theme.px(4 if block.textList() else 11)
            spacing.setTopMargin(gap)
            spacing.setBottomMargin(gap)
        cursor.setBlockFormat(spacing)
        for run in block.textFormats():
            start, old = block.position() + run.start, run.format
            look = self._picture(old, folder) if old.isImageFormat() else _text_look(old, level, code)
            cursor.setPosition(start)
            cursor.setPosition(start + run.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(look)

    def _picture(self, old: QTextCharFormat, folder: Path) -> QTextCharFormat:
        """Scales an image before it is laid out, since Qt's own scaling leaves a screenshot's text ragged."""
        look, ratio = old.toImageFormat(), self.devicePixelRatio()
        url = QUrl.fromLocalFile(folder / look.name())
        image = QImage(url.toLocalFile())
        if not image.isNull():
            width = min(image.width(), theme.px(_PICTURE_WIDTH))
            image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, url, image)
            look.setName(url.toString())
            look.setWidth(width)
            look.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        return look


def _text_look(old: QTextCharFormat, level: int, code: bool) -> QTextCharFormat:
    look = QTextCharFormat(old)
    if level:
        look.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        look.setProperty(QTextFormat.Property.FontPixelSize, theme.px({1: 24, 2: 18}.get(level, 15)))
    elif code or look.fontFixedPitch():
        look.clearProperty(QTextFormat.Property.FontPointSize)
        look.setProperty(QTextFormat.Property.FontPixelSize, theme.px(13))
        look.setFontFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", "monospace"])
        look.setFontStyleHint(QFont.StyleHint.Monospace)
        look.setBackground(theme.colour("raised"))
    if look.isAnchor():
        look.setForeground(theme.colour("info"))
    return look


def _style_table(table: QTextTable) -> None:
    look = table.format()
    look.setBorderCollapse(True)
    look.setBorder(1)
    look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(theme.colour("line"))
    look.setCellPadding(theme.px(5))
    look.setTopMargin(theme.px(6))
    look.setBottomMargin(theme.px(10))
    table.setFormat(look)
