"""A table of plain text that is only read."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QTreeView

from tracker.ui import theme
from tracker.ui.widgets.basics import tip
from tracker.ui.widgets.keyed_list import ROOT, Index


class _Rows(QAbstractTableModel):
    def __init__(self, view: "Listing", titles: Sequence[str]) -> None:
        super().__init__(view)
        self._titles = titles
        self.rows: Sequence[Sequence[object]] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return self._titles[section] if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        cell = self.rows[index.row()][index.column()]
        text = " ".join(str(cell() if callable(cell) else cell).split())
        return text if role == Qt.ItemDataRole.DisplayRole else tip(text)


class Listing(QTreeView):
    """A cell may be a function, which is only called when the cell comes into view."""

    def __init__(self, name: str, columns: dict[str, int]) -> None:
        super().__init__()
        self._rows = _Rows(self, list(columns))
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setStyleSheet("QTreeView::item { padding: 3px 2px; }")
        for index, width in enumerate(columns.values()):
            self.setColumnWidth(index, theme.px(width))

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def present(self, rows: Sequence[Sequence[object]], current: int = -1) -> None:
        if len(rows) == len(self._rows.rows):
            self._rows.rows = rows
            self.viewport().update()
        else:
            self._rows.beginResetModel()
            self._rows.rows = rows
            self._rows.endResetModel()
        if current >= 0 and current != self.row:
            self.setCurrentIndex(self._rows.index(min(current, len(rows) - 1), 0))
