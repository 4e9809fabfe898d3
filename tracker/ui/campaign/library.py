"""The library: search it, add or drag from it, and save to it. It stays open beside the fight."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QSizePolicy, QSpinBox, QWidget

from tracker.control.campaign import library
from tracker.control.campaign.library import LibraryItem, Shelf
from tracker.control.views.stat_block import stat_block
from tracker.core.state.library import COVER, Template
from tracker.storage.user import personal_library
from tracker.ui.campaign.live_dialog import LiveDialog
from tracker.ui.importing.intake import TEMPLATE_TYPE
from tracker.ui.theme import px
from tracker.ui.widgets.basics import (
    STRETCH,
    add_item,
    button,
    caption,
    column,
    label,
    menu_button,
    row,
    short,
    tell,
)
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.editors import picker
from tracker.ui.widgets.listing import Listing
from tracker.ui.workspace import Workspace

_MOST = 300
_SHELF_TITLES: dict[Shelf, str] = {"campaign": "Campaign", "personal": "Mine", "shipped": "Built in"}
_SHELVES: dict[Shelf, str] = {"campaign": "this campaign", "personal": "my library, for every campaign"}
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Entries(Listing):
    def __init__(self) -> None:
        super().__init__("Library", {"Name": 180, "Kind": 76, "Shelf": 70})
        self.shown: list[LibraryItem] = []
        self.setDragEnabled(True)
        self.setMinimumWidth(px(330))

    @property
    def chosen(self) -> LibraryItem | None:
        return self.shown[self.row] if 0 <= self.row < len(self.shown) else None

    def startDrag(self, actions: Qt.DropAction) -> None:
        if self.chosen:
            data, drag = QMimeData(), QDrag(self)
            data.setData(TEMPLATE_TYPE, self.chosen.template.model_dump_json().encode())
            drag.setMimeData(data)
            drag.exec(Qt.DropAction.CopyAction)


class NameDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        verb: str,
        about: str,
        name: str,
        named: Callable[[str], None],
        *others: QPushButton,
    ) -> None:
        super().__init__(parent, verb, 520)
        self._named = named
        self.name = QLineEdit(name, maxLength=120)
        self.name.setAccessibleName("Name")
        self.name.selectAll()
        self.setLayout(
            column(label(about, wrap=True), self.name, self.buttons(verb, *others), gap=10, margin=12)
        )
        self.resize(self.width(), self.heightForWidth(self.width()))
        self.name.setFocus()

    def apply(self) -> None:
        self._named(self.name.text())


class LibraryDialog(LiveDialog):
    def __init__(self, parent: Workspace) -> None:
        session = parent.session
        super().__init__(parent, session, "Library", 730, 270)
        self._kind = ""
        self._entries: list[LibraryItem] = []
        self._stock: object = None
        self.search = QLineEdit(placeholderText="Search; “6 guard” adds six")
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self._typed)
        self.search.returnPressed.connect(self._use)
        kinds = {"": "Everything"} | {kind: kind.capitalize() for kind in library.kinds(session.table)}
        self.list = _Entries()
        self.list.selectionModel().currentRowChanged.connect(self._describe)
        self.list.activated.connect(self._use)
        self.details = label(size=12, tone="plain", wrap=True)
        self.details.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.times = QSpinBox(minimum=1, maximum=_MOST, suffix=" ×")
        self.times.setAccessibleName("How many")
        self.use = button("Add", self._use, look="main", help="Or drag it to the map, a token or a row.")
        self.save = menu_button(
            "Save", self._fill_save, help="The selected sheet, its gear, a side as a squad, or cover."
        )
        self.entry = menu_button(
            "Entry", self._fill_entry, help="Copy, rename or delete it, or put one back."
        )
        top = row(self.search, picker("Kind", kinds, "", self._only))
        buttons = row(self.times, self.use, STRETCH)
        bar = self._bar = parent.docks["bar"]
        keeping = row(self.entry, self.save, STRETCH)
        upright = parent.rule_set_ui.tall_map and not parent.is_short
        if upright:
            self.details.setMinimumHeight(px(48))
            self.lay_out(top, self.list, self.details, row(buttons, keeping), grows=1)
        else:
            self.lay_out(self.details, buttons, keeping, grows=0, beside=column(top, self.list))
        self.attempt(personal_library.load, session.rules.id)
        self.search.setFocus()
        # The order, the map and the sheet are all in use while preparing; the log is not.
        self.lie_over(bar, px(420) if upright else min(px(296), max(px(240), bar.height())))
        self._asking = self._bar_asks()
        session.changed.connect(self._give_way)

    def _bar_asks(self) -> bool:
        return bool(self.session.draft or self.controller.pending)

    def _give_way(self) -> None:
        """Closes the library when a form or a dice prompt opens beneath it."""
        was, self._asking = self._asking, self._bar_asks()
        bar = self._bar.rect().translated(self._bar.mapToGlobal(QPoint()))
        if self._asking and not was and self.geometry().intersects(bar):
            self.reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and self.search.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        campaign = self.controller.campaign
        stock = (campaign.library, campaign.charts, personal_library.readable(campaign.rules))
        if stock != self._stock:
            self._stock, self._entries = stock, library.entries(self.session.table)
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
        shown = self.list.shown = library.search(among, words) or library.search(
            among, words.removesuffix("s")
        )
        rows = [(e.template.name, e.template.kind.capitalize(), _SHELF_TITLES[e.shelf]) for e in shown]
        self.list.present(rows, current)
        self._describe()

    def _describe(self) -> None:
        table, chosen, who = self.session.table, self.list.chosen, self.session.selected
        kind = chosen.template.kind if chosen else ""
        name = short(table.get(who).name, 80) if who else "…"
        given = kind in table.rules.schema.gear or kind == COVER
        if kind == COVER:
            text = f"Put {name} behind it"
        elif given:
            text = f"Give to {name}"
        else:
            text = "Add to the fight"
        self.use.setText(caption(text))
        self.details.setText(stat_block(table, chosen.template) if chosen else "Nothing matches.")
        self.times.setVisible(not given)
        self.use.setEnabled(chosen is not None)

    def _use(self) -> None:
        if chosen := self.list.chosen:
            work = partial(library.use, times=self.times.value(), who=self.session.selected)
            if self.attempt(work, self.controller, chosen.template):
                self.problem.setText(f"Done: {self.controller.undo_label}.")
                self.search.selectAll()

    def _find(self, name: str, shelf: Shelf) -> None:
        self.refresh()
        self.search.setText(name.strip())
        self.search.selectAll()
        self._list(next((i for i, entry in enumerate(self.list.shown) if entry.shelf == shelf), 0))

    def _restock(self, shelf: Shelf, add: list[Template], drop: list[Template]) -> None:
        if self.attempt(library.restock, self.controller, shelf, add, drop):
            if add:
                self._find(add[0].name, shelf)
            else:
                self.refresh()

    def _save(self, shelf: Shelf, templates: list[Template]) -> None:
        """Save templates to a shelf, asking first if that would replace any."""
        lost = library.replaced_by(self.controller, shelf, templates)
        replace = partial(self._restock, shelf, templates, [])
        if not lost:
            replace()
        elif len(templates) > 1:
            names = short(", ".join(template.name for template in lost), 900)
            text = f"That shelf has different entries called {names}."
            tell(self, "Replace", text, "Replace them").accepted.connect(replace)
        else:
            (new,), (old,) = templates, lost[:1]
            figures = short(stat_block(self.session.table, old), 900)
            about = f"That shelf already has “{old.name}”: {figures}\n\nKeep both, and call the new one:"
            name, instead = library.free_name(self.controller, shelf, new), button("Replace the old one")
            dialog = NameDialog(self, "Save", about, name, partial(self._save_as, shelf, new), instead)
            instead.clicked.connect(dialog.reject)
            instead.clicked.connect(lambda: replace())
            dialog.open()

    def _save_as(self, shelf: Shelf, template: Template, name: str) -> None:
        library.save_as(self.controller, shelf, template, name)
        self._find(name, shelf)

    def _ask_name(self, entry: LibraryItem) -> None:
        name = entry.template.name
        NameDialog(self, "Rename", f"A new name for “{name}”:", name, partial(self._rename, entry)).open()

    def _rename(self, entry: LibraryItem, name: str) -> None:
        library.rename(self.controller, entry, name)
        self._find(name, entry.shelf)

    def _saving(self, shelf: Shelf, *templates: Template) -> Callable[[], bool]:
        return partial(self.attempt, self._save, shelf, list(templates))

    def _fill_save(self, menu: QMenu) -> None:
        templates = library.savable(self.session.table, self.session.selected)
        for shelf, where in _SHELVES.items():
            into = menu.addMenu(f"In {where}")
            into.setEnabled(bool(templates))
            for template in templates:
                add_item(into, template.name, self._saving(shelf, template), key=template.kind)

    def _fill_entry(self, menu: QMenu) -> None:
        if chosen := self.list.chosen:
            for shelf, where in _SHELVES.items():
                if shelf != chosen.shelf:
                    add_item(menu, f"Copy to {where}", self._saving(shelf, chosen.template))
            listed = [entry.template for entry in self.list.shown if entry.shelf == "campaign"]
            if len(listed) > 1:
                text = f"Copy the campaign's {len(listed)} listed here to my library"
                add_item(menu, text, self._saving("personal", *listed))
            if chosen.shelf != "shipped":
                add_item(menu, "Rename…", partial(self._ask_name, chosen))
                add_item(menu, "Delete", partial(self._restock, chosen.shelf, [], [chosen.template]))
        gone = library.to_put_back(self.session.rules.id)
        back = menu.addMenu("Put back in my library")
        back.setEnabled(bool(gone))
        for template in gone:
            text = f"{template.name}: {stat_block(self.session.table, template)}"
            add_item(back, text, partial(self._restock, "personal", [template], []))
