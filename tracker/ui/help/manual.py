"""The manual, offline, in a window that can stay open beside the fight."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QWidget

from tracker.ui.help.page_view import PageView
from tracker.ui.help.pages import read_pages
from tracker.ui.widgets.basics import button, column, row
from tracker.ui.widgets.dialog import Dialog, contents


class Manual(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Manual", 1110, 720)
        self.pages = read_pages()
        self._trail: list[tuple[int, int]] = []
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.contents, self.view = contents("Contents", [page.title for page in self.pages]), PageView()
        self.back = button("Back", self._go_back, help="To where you followed the last link")
        self.back.setEnabled(False)
        self.search.setFixedWidth(self.contents.width())
        side = column(self.search, self.contents)
        self.setLayout(column(row(side, self.view), self.buttons("", self.back, leave="Close"), margin=12))
        self.contents.currentRowChanged.connect(self._show)
        self.view.anchorClicked.connect(self._follow)
        self.search.textChanged.connect(self._narrow)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.back.click)
        self.contents.setCurrentRow(0)

    def _show(self, index: int) -> None:
        self.problem.clear()
        self.view.show_page(self.pages[index])
        self.view.mark(self.search.text().strip())

    def _narrow(self, typed: str) -> None:
        words = typed.strip().casefold()
        having = [n for n, page in enumerate(self.pages) if words in " ".join(page.text.casefold().split())]
        for index in range(len(self.pages)):
            self.contents.setRowHidden(index, index not in having)
        if having and self.contents.currentRow() not in having:
            self.contents.setCurrentRow(having[0])
        self.view.mark(typed.strip())
        self.problem.setText("" if having else "No page has those words.")

    def _follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        here = self.contents.currentRow()
        paths: list[Path] = [page.path for page in self.pages]
        wanted = (paths[here].parent / link.path()).resolve() if link.path() else paths[here]
        if wanted not in paths:
            self.problem.setText(f"{wanted.name} is with the source code, not in the manual.")
            return
        self._trail.append((here, self.view.verticalScrollBar().value()))
        self._turn_to(paths.index(wanted), 0)
        self.view.go_to_heading(link.fragment())

    def _go_back(self) -> None:
        self._turn_to(*self._trail.pop())

    def _turn_to(self, index: int, scrolled: int) -> None:
        self.search.clear()
        self.contents.setCurrentRow(index)
        self.view.scroll_to(scrolled)
        self.back.setEnabled(bool(self._trail))
