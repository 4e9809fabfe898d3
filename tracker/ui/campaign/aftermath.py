"""The page that Finish shows, with the last chores of a fight: loot, and who goes along."""

from collections import deque
from functools import partial

from PySide6.QtGui import QGuiApplication, QPagedPaintDevice
from PySide6.QtWidgets import QCheckBox, QMenu, QTextBrowser, QWidget

from tracker.control.campaign import cast, encounters
from tracker.control.views import aftermath
from tracker.core.actions.together import Together
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Call, Id
from tracker.ui.campaign import printing
from tracker.ui.campaign.live_dialog import LiveDialog
from tracker.ui.session import Session
from tracker.ui.widgets.basics import STRETCH, add_item, box, button, caption, label, menu_button, row, short
from tracker.ui.widgets.flow_layout import Flow

_MOST_COMPANIONS = 24


class AftermathDialog(LiveDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "The aftermath", 780, 600)
        table = session.table
        self.page = QTextBrowser()
        self.page.setAccessibleName("The aftermath")
        self.along: dict[Id, QCheckBox] = {}
        companions = {} if table.encounter.finished else cast.companions(table)
        for who, likely in list(companions.items())[:_MOST_COMPANIONS]:
            tick = self.along[who] = QCheckBox(caption(short(table.get(who).name)))
            tick.setChecked(likely)
            tick.toggled.connect(self.refresh)
        self._unlisted = [who for who in companions if who not in self.along and who in table.campaign.cast]
        going = box(Flow(label("Going along:", tone="plain"), *self.along.values()))
        self.loot = menu_button("Loot", self._fill_loot, help="Who takes what the fallen have.")
        tools = row(self.loot, button("Copy", self._copy), button("Print…", self._print), STRETCH)
        self.lay_out(self.page, going, tools, grows=0, main="" if table.encounter.finished else "Finish")
        going.setVisible(bool(self.along))

    @property
    def _chosen(self) -> list[Id]:
        return [who for who, tick in self.along.items() if tick.isChecked() and self.session.table.has(who)]

    def _contents(self) -> tuple[str, list[aftermath.Section]]:
        table = self.session.table
        along = [table.get(who).name for who in self._chosen]
        return f"After {table.encounter.name}", aftermath.sections(table, along)

    def refresh(self) -> None:
        table = self.session.table
        self.page.setHtml(aftermath.as_html(*self._contents()))
        self.loot.setEnabled(
            not table.encounter.finished and bool(aftermath.spoils(table) or table.encounter.ground)
        )

    def _fill_loot(self, menu: QMenu) -> None:
        table = self.session.table
        takers = [c for c in table.fighting() if c.player or c.id in self._chosen] or table.fighting()
        for taker in takers:
            lots = aftermath.lots(table, taker.id)
            submenu = menu.addMenu(caption(f"{short(taker.name)} takes"))
            add_item(
                submenu, "All of it", partial(self._take, [call for lot in lots.values() for call in lot])
            )
            for name, calls in lots.items():
                add_item(submenu, f"From {name}", partial(self._take, calls))

    def _take(self, calls: list[Call]) -> None:
        # The fight is being closed, so reach and turns are not asked about.
        self.attempt(self.controller.submit, Together(calls=tuple(calls)), deque())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(aftermath.as_text(*self._contents()))

    def _print(self) -> None:
        def pages(table: AnyTable, device: QPagedPaintDevice) -> None:
            printing.page(aftermath.as_html(*self._contents()), device)

        self.attempt(printing.ask_to_print, self, pages, self.session.table)

    def apply(self) -> None:
        name = self.session.table.encounter.name
        encounters.finish(self.controller, [*self._chosen, *self._unlisted])
        self.session.noticed.emit(f"{name} is finished. Campaign › The cast lets time pass and wounds heal.")
