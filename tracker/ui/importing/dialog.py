"""The Import dialog: progress while the files are read, then what was made of them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QTabWidget, QWidget

from tracker.control.campaign import importing, library
from tracker.core.text.wording import count
from tracker.storage.importers.found import Choices, Found, Source
from tracker.ui.importing.job import Job
from tracker.ui.importing.page import SourcePage
from tracker.ui.session import Session
from tracker.ui.widgets.basics import box, button, caption, column, discard, label, replaced, row, short
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.editors import picker

_AT_ONCE_SECONDS = 0.25
_POLL_MILLISECONDS = 40


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        sources: Sequence[Source],
        imported: Callable[[list[Found]], Any],
    ) -> None:
        super().__init__(parent, "Import", 1080, 620)
        self._session, self._sources, self._imported = session, sources, imported
        self._choices: dict[int, Choices] = {}
        self._selected = session.selected
        self._job: Job | None = None
        self._finds: list[Found] = []
        self._chosen: importing.Into | None = None
        self.pages = QTabWidget(tabBarAutoHide=True, documentMode=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Reading")
        self._destination = box(row())
        self.confirm = button("Import", self.accept, look="main", help="One undo takes it all back.")
        self.confirm.setDefault(True)
        cancel = button("Cancel", self.reject)
        buttons = row(self._destination, self.problem, self.confirm, cancel, stretch=[0, 1])
        self.setLayout(column(self.pages, self.progress, buttons, gap=10, margin=14))
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._look)
        self._read()

    @property
    def reading(self) -> bool:
        return self._timer.isActive()

    @property
    def _into(self) -> importing.Into:
        return self._chosen or importing.likeliest(self._session.table, self._finds, self._selected)

    def _read(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = Job(self._session.table, self._sources, self._choices)
        self._job.wait(_AT_ONCE_SECONDS)
        self._timer.start()
        self._look()

    def _look(self) -> None:
        job = self._job
        if job is None:
            return
        done = job.wait(0)
        self.progress.setVisible(not done)
        self.progress.setValue(round(100 * job.share))
        self.confirm.setEnabled(done and not all(found.empty for found in job.finds))
        if done:
            self._timer.stop()
            self._finds = job.finds
            self.problem.setText("" if len(job.finds) == len(self._sources) else "A file could not be read.")
            self._show()

    def _choose(self, index: int, choices: Choices) -> None:
        self._choices[index] = choices
        self._read()

    def _show(self) -> None:
        current = self.pages.currentIndex()
        while page := self.pages.widget(0):
            self.pages.removeTab(0)
            discard(page)
        for index, found in enumerate(self._finds):
            choices = self._choices.get(index, Choices())
            page = SourcePage(self._session.table, found, choices, partial(self._choose, index))
            title = caption(short(found.source))
            self.pages.addTab(page, f"{title} (!)" if found.problems else title)
        self.pages.setCurrentIndex(max(0, current))
        if len(self._finds) == 1:
            self.setWindowTitle(f"Import {self._finds[0].source}")
        problems = sum(len(found.problems) for found in self._finds)
        self.confirm.setText("Import the rest" if problems and self.confirm.isEnabled() else "Import")
        self._offer_destinations()
        self._describe()
        self.confirm.setFocus(Qt.FocusReason.OtherFocusReason)

    def _describe(self) -> None:
        for index in range(self.pages.count()):
            cast(SourcePage, self.pages.widget(index)).describe(self._into)

    def _send(self, into: str) -> None:
        self._chosen = cast(importing.Into, into)
        self._describe()

    def _offer_destinations(self) -> None:
        table = self._session.table
        names = [sheet["name"].casefold() for f in self._finds if not f.for_library for sheet in f.sheets]
        known = len({c.name.casefold() for c in table.everyone()} & set(names))
        options = {"encounter": f"Into {short(table.encounter.name)}"}
        if known:
            options["update"] = f"Update the {count(known, 'sheet')} of the same name"
        options["library"] = "Into the library"
        parts: list[QWidget] = []
        if self._selected and importing.can_give(self._finds, self._selected):
            options = {
                "give": f"Give it to {short(table.get(self._selected).name)}",
                "library": options["library"],
            }
            parts.append(picker("Where to", options, self._into, self._send))
        elif names:
            parts.append(picker("Where to", options, self._into, self._send))
        elif table.board.mapped and any(found.board for found in self._finds):
            parts.append(label("This replaces the encounter's map.", tone="warn"))
        elif any(found.templates for found in self._finds):
            parts.append(label("Gear goes into the campaign's library.", tone="plain"))
        self._destination = replaced(self._destination, box(row(*parts)))

    def accept(self) -> None:
        session, finds = self._session, [found for found in self._finds if not found.empty]
        if self.reading or not finds:
            return
        if self._into == "give":
            gear = [template for found in finds for template in found.templates]
            if self.attempt(library.give, session.controller, gear, self._selected):
                super().accept()
        elif self.attempt(
            partial(importing.bring_in, ask=True),
            session.controller,
            session.document.path,
            finds,
            self._into,
            session.floor.height,
        ):
            super().accept()
            self._imported(finds)

    def done(self, result: int) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
        super().done(result)
