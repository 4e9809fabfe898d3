"""A campaign's house rules: its settings, and its own versions of the rule tables."""

import re
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from tracker.core.engine.fields import fields_of
from tracker.core.engine.rule_tables import shipped_charts
from tracker.core.errors import Refusal, refusing_invalid
from tracker.core.state.campaign import Campaign, Cell
from tracker.core.state.schema import Preset
from tracker.core.text.wording import count, listed
from tracker.ui import theme
from tracker.ui.panels.sheet.forms import Fields, specs_of
from tracker.ui.session import Session
from tracker.ui.widgets.basics import (
    STRETCH,
    add_item,
    box,
    button,
    column,
    label,
    menu_button,
    replaced,
    row,
    scrolled,
)
from tracker.ui.widgets.dialog import Dialog, contents
from tracker.ui.widgets.keyed_list import ROOT

_GM_DICE = "The GM rolls real dice for fire, gas and other hazards"


def _read(text: str, shipped: list[Cell]) -> Cell:
    """Parse a cell as its column's type. What does not parse is left as text, for the chart to refuse."""
    text, kinds = text.strip(), {type(cell) for cell in shipped}
    if bool in kinds:
        return text.casefold() in ("yes", "y", "true", "1")
    if not text and (None in shipped or str not in kinds):
        return None
    number = text.replace("−", "-").replace(",", ".")
    if kinds & {int, float} and re.fullmatch(r"[+-]?\d{1,6}(\.\d{1,6})?", number, re.ASCII):
        return float(number) if "." in number else int(number)
    return text


def _write(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "" if cell is None else str(cell)


class HouseRulesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "House rules", 1000, 600)
        self._session, campaign = session, session.controller.campaign
        self._charts = dict(sorted(shipped_charts(campaign.rules).items(), key=lambda item: item[1].title))
        self._rows = {
            key: [list(r) for r in campaign.charts.get(key, c.cells)] for key, c in self._charts.items()
        }
        self._values = campaign.settings.model_dump() | {"gm_dice": campaign.gm_dice}
        self._refused = ""
        """The table whose fault is on show. It is checked again at each change, until it is mended."""
        self._fields = QWidget()
        self.tabs, self.table = QTabWidget(), QTableWidget()
        self.list = contents("Tables", [chart.title for chart in self._charts.values()], 280)
        self.source = label(size=12, tone="plain", wrap=True)
        self.table.setAccessibleName("The chosen table")
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self._add, self._remove = button("Copy row", self._copy_row), button("Remove row", self._remove_row)
        tools = row(self._add, self._remove, STRETCH, button("Restore default", self._restore_table))
        self.tabs.addTab(scrolled(box(column(self._fields, STRETCH, margin=10))), "Settings")
        self.tabs.addTab(
            box(row(self.list, column(self.source, self.table, tools), gap=12, margin=10)), "Tables"
        )
        self.presets = menu_button("Presets", self._fill_presets)
        self.preset_note = label(size=12, tone="info", wrap=True)
        self.preset_note.hide()
        self.setLayout(column(self.tabs, self.preset_note, self.buttons("Save", self.presets), margin=14))
        self._show_settings()
        self.table.itemChanged.connect(self._cell_edited)
        self.list.currentRowChanged.connect(self.table.clear)
        self.list.currentRowChanged.connect(self._show_table)
        self.list.setCurrentRow(0)

    @property
    def _key(self) -> str:
        return list(self._charts)[self.list.currentRow()]

    def _show_settings(self) -> None:
        gm_dice = fields_of(Campaign)["gm_dice"]._replace(title=_GM_DICE)
        specs = [*specs_of(self._session.rules.schema.settings_type), gm_dice]
        self._fields = replaced(self._fields, Fields(self._values, specs, 1))

    def _show_table(self) -> None:
        chart, rows = self._charts[self._key], self._rows[self._key]
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(rows))
            self.table.setColumnCount(len(chart.columns))
            self.table.setHorizontalHeaderLabels(list(chart.columns))
            for line, cells in enumerate(rows):
                for place, cell in enumerate(cells):
                    self.table.setItem(line, place, QTableWidgetItem(_write(cell)))
        for each in (self._add, self._remove):
            each.setEnabled(chart.ranged or chart.open)
        self._show_changes()

    def _cell_edited(self, item: QTableWidgetItem) -> None:
        cell = _read(item.text(), [cells[item.column()] for cells in self._charts[self._key].cells])
        self._rows[self._key][item.row()][item.column()] = cell
        with QSignalBlocker(self.table):
            item.setText(_write(cell))
        self._show_changes()

    def _cells(self, key: str) -> tuple[tuple[Cell, ...], ...]:
        return tuple(map(tuple, self._rows[key]))

    def _show_changes(self) -> None:
        for index, (key, chart) in enumerate(self._charts.items()):
            changed = self._cells(key) != chart.cells
            self.list.item(index).setText(f"{chart.title} (changed)" if changed else chart.title)
            self.list.item(index).setForeground(theme.colour("warn" if changed else "text"))
            if key == self._key:
                source = f"your house rule (the default: {chart.source})" if changed else chart.source
                self.source.setText(f"Source: {source}. {chart.note}")
        if self._refused and self.attempt(self._charts[self._refused].edited, self._cells(self._refused)):
            self._refused = ""

    def _commit_typing(self) -> None:
        """Moving off a cell commits what is being typed in it."""
        at = self.table.currentIndex()
        self.table.setCurrentIndex(ROOT)
        self.table.setCurrentIndex(at)

    def _copy_row(self) -> None:
        self._commit_typing()
        # With no row chosen this is -1: the last.
        rows, at = self._rows[self._key], self.table.currentRow()
        rows.insert(at, list(rows[at]))
        self._show_table()

    def _remove_row(self) -> None:
        self._commit_typing()
        rows, at = self._rows[self._key], self.table.currentRow()
        if at >= 0 and len(rows) > 1:
            del rows[at]
            self._show_table()

    def _restore_table(self) -> None:
        self._rows[self._key] = [list(cells) for cells in self._charts[self._key].cells]
        self._show_table()

    def _fill_presets(self, menu: QMenu) -> None:
        shipped = {key: chart.cells for key, chart in self._charts.items()}
        defaults = Preset(
            "As the app came.", self._session.rules.schema.settings_type().model_dump(), shipped
        )
        for name, preset in {"Restore every default": defaults, **self._session.rules.schema.presets}.items():
            add_item(menu, name, partial(self._use, name, preset), help=preset.help)

    def _use(self, name: str, preset: Preset) -> None:
        titles = {spec.name: spec.title for spec in specs_of(self._session.rules.schema.settings_type)}
        settings = [
            titles.get(key, key) for key, value in preset.settings.items() if self._values[key] != value
        ]
        before = {key: self._cells(key) for key in self._charts}
        self._values |= preset.settings
        self._rows |= {key: [list(cells) for cells in rows] for key, rows in preset.charts.items()}
        tables = [chart.title for key, chart in self._charts.items() if self._cells(key) != before[key]]
        changes = {"setting": settings, "table": tables}
        parts = [f"{count(len(ts), noun)} ({'; '.join(ts)})" for noun, ts in changes.items() if ts]
        self.preset_note.setText(
            f"“{name}” changed {listed(parts)}. Save to keep this." if parts else f"“{name}” changed nothing."
        )
        self.preset_note.show()
        self._show_settings()
        self._show_table()

    def apply(self) -> None:
        self._commit_typing()
        campaign, charts = self._session.controller.campaign, {}
        for index, (key, chart) in enumerate(self._charts.items()):
            cells = self._cells(key)
            try:
                if cells != chart.cells:
                    charts[key] = chart.edited(cells).cells
            except Refusal:
                self.tabs.setCurrentIndex(1)
                self.list.setCurrentRow(index)
                self._refused = key
                raise
        values = dict(self._values)
        with refusing_invalid():
            changed = campaign.but(gm_dice=values.pop("gm_dice"), settings=values, charts=charts)
        self._session.controller.change("changing the house rules", changed)
