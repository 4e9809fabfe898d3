"""The library: search it, add or drag from it, and save to it. It stays open beside the fight."""

import re
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSpinBox, QWidget

from tracker.control import shelves
from tracker.control.shelves import Entry, Shelf
from tracker.core.library import COVER
from tracker.core.state import Template
from tracker.storage import own_library
from tracker.ui.importing.intake import TEMPLATE_TYPE
from tracker.ui.importing.page import picker
from tracker.ui.kit.basics import STRETCH, add_item, button, caption, label, menu_button, row, short
from tracker.ui.kit.listing import Listing
from tracker.ui.prepare.frame import LiveDialog
from tracker.ui.session import Session

_MOST = 300
_SHELVES: dict[Shelf, str] = {"Campaign": "this campaign", "Mine": "my library, for every campaign"}
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Entries(Listing):
    def __init__(self) -> None:
        super().__init__("Library", {"Name": 220, "Kind": 100, "Shelf": 80})
        self.shown: list[Entry] = []
        self.setDragEnabled(True)

    @property
    def chosen(self) -> Entry | None:
        return self.shown[self.row] if 0 <= self.row < len(self.shown) else None

    def startDrag(self, actions: Qt.DropAction) -> None:
        if self.chosen:
            data, drag = QMimeData(), QDrag(self)
            data.setData(TEMPLATE_TYPE, self.chosen.template.model_dump_json().encode())
            drag.setMimeData(data)
            drag.exec(Qt.DropAction.CopyAction)


class LibraryDialog(LiveDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Library", 470, 600)
        self._kind = ""
        self._entries: list[Entry] = []
        self._stock: object = None
        self._deleted: Entry | None = None
        self.search = QLineEdit(placeholderText="Search; “6 guard” and Enter adds six")
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._use)
        kinds = {"": "Everything"} | {kind: kind.capitalize() for kind in shelves.kinds(session.table)}
        self.list = _Entries()
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.list.activated.connect(self._use)
        self.details = label(size=12, tone="plain", wrap=True)
        self.details.setFixedHeight(4 * self.details.fontMetrics().lineSpacing())
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.times = QSpinBox(minimum=1, maximum=_MOST, suffix=" ×")
        self.times.setAccessibleName("How many")
        self.use = button("Add", self._use, look="main", help="Or drag it to the map, a token or a row.")
        self.save = menu_button(
            "Save", self._fill_save, help="The selected sheet, its gear, a side as a squad, or cover."
        )
        self.entry = menu_button("Entry", self._fill_entry, help="Copy it to another shelf, or delete it.")
        top = row(self.search, picker("Kind", kinds, "", self._only))
        self.lay_out(
            top, self.list, self.details, row(self.times, self.use, STRETCH, self.entry, self.save), grows=1
        )
        self.attempt(own_library.load, session.rules.id)
        self.search.setFocus()
        # Over the sheet, so that the map and the order are left to drag to.
        self.move(parent.mapToGlobal(parent.rect().topRight()) - QPoint(self.width() + 8, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and self.search.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        campaign = self.controller.campaign
        stock = (campaign.library, campaign.charts, own_library.readable(campaign.rules))
        if stock != self._stock:
            self._stock, self._entries = stock, shelves.entries(self.session.table)
            self._list(max(0, self.list.row))
        self._describe()

    def _only(self, kind: str) -> None:
        self._kind = kind
        self._list()

    def _counted(self) -> tuple[int, str]:
        typed = self.search.text()
        counted = re.match(r"\s*(\d{1,3})\s*[x×]?\s+(.*)", typed, re.ASCII)
        return (int(counted[1]), counted[2]) if counted else (1, typed)

    def _typed(self) -> None:
        self.times.setValue(self._counted()[0])
        self._list()

    def _list(self, current: int = 0) -> None:
        among = [e for e in self._entries if self._kind in ("", e.template.kind)]
        words = self._counted()[1]
        shown = self.list.shown = shelves.search(among, words) or shelves.search(
            among, words.removesuffix("s")
        )
        rows = [(e.template.name, e.template.kind.capitalize(), e.shelf) for e in shown]
        self.list.present(rows, current)
        self._describe()

    def _describe(self) -> None:
        table, chosen, who = self.session.table, self.list.chosen, self.session.selected
        kind, name = chosen.template.kind if chosen else "", short(table.get(who).name, 80) if who else "…"
        given = kind in table.rules.gear or kind == COVER
        text = (
            f"Put {name} behind it" if kind == COVER else f"Give to {name}" if given else "Add to the fight"
        )
        self.use.setText(caption(text))
        self.details.setText(shelves.figures(table, chosen.template) if chosen else "Nothing matches.")
        self.times.setEnabled(not given)
        for each in (self.use, self.entry):
            each.setEnabled(chosen is not None)

    def _use(self) -> None:
        if chosen := self.list.chosen:
            work = partial(shelves.use, times=self.times.value(), who=self.session.selected)
            if self.attempt(work, self.controller, chosen.template):
                self.problem.setText(f"Done: {self.controller.undo_label}.")
                self.search.selectAll()

    def _restock(self, shelf: Shelf, add: list[Template], drop: list[Template]) -> None:
        if self.attempt(shelves.restock, self.controller, shelf, add, drop):
            self.refresh()
            if add:
                self.search.setText(add[0].name)
                self.search.selectAll()

    def _delete(self, entry: Entry) -> None:
        self._restock(entry.shelf, [], [entry.template])
        self._deleted = entry if entry.shelf == "Mine" else self._deleted

    def _fill_save(self, menu: QMenu) -> None:
        templates = shelves.savable(self.session.table, self.session.selected)
        for shelf, where in _SHELVES.items():
            into = menu.addMenu(f"In {where}")
            into.setEnabled(bool(templates))
            for template in templates:
                add_item(
                    into, template.name, partial(self._restock, shelf, [template], []), key=template.kind
                )

    def _fill_entry(self, menu: QMenu) -> None:
        if chosen := self.list.chosen:
            for shelf, where in _SHELVES.items():
                if shelf != chosen.shelf:
                    add_item(menu, f"Copy to {where}", partial(self._restock, shelf, [chosen.template], []))
            listed = [entry.template for entry in self.list.shown if entry.shelf == "Campaign"]
            if listed[1:]:
                text = f"Copy the campaign's {len(listed)} listed here to my library"
                add_item(menu, text, partial(self._restock, "Mine", listed, []))
            if chosen.shelf != "Built in":
                add_item(menu, "Delete", partial(self._delete, chosen))
        if gone := self._deleted:
            # The GM's own shelf belongs to no campaign, so Undo does not reach it.
            add_item(
                menu,
                f"Put back {gone.template.name}",
                partial(self._restock, gone.shelf, [gone.template], []),
            )
