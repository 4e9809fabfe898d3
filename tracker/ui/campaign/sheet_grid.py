"""One grid of everyone's numbers, to square with paper sheets or to type opponents in."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QCheckBox,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from tracker.control.campaign import sheet_grid
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id
from tracker.storage import rosters
from tracker.ui import theme
from tracker.ui.campaign.live_dialog import LiveDialog
from tracker.ui.session import Session
from tracker.ui.widgets import paint
from tracker.ui.widgets.basics import ENTER_KEYS, label, row, tip
from tracker.ui.widgets.keyed_list import ROOT, Index

_Role, _Hint, _Move = Qt.ItemDataRole, QAbstractItemDelegate.EndEditHint, QTableView.CursorAction
_HINT = (
    "Type over any cell, or paste from a spreadsheet. Write “5 of 8” for what is part used. "
    "A name in the last row adds a combatant."
)
_WIDEST = 190
# The key marked “delete” on a Mac is Backspace.
_DELETE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)


class _GridModel(QAbstractTableModel):
    def __init__(self, dialog: "GridDialog") -> None:
        super().__init__(dialog)
        self._dialog = dialog
        self._rows: list[tuple[Combatant, dict[str, str]]] = []
        self._help = {column.name: column.help for column in rosters.all_columns(dialog.session.table)}
        self._typed: list[tuple[Id | None, dict[str, str]]] = []
        self.columns: list[str] = []
        self.refused: dict[tuple[Id | None, str], str] = {}
        """Why a cell was not taken. Someone typing from a book looks up only at the end of the row."""

    def follow(self, every: bool) -> bool:
        """Reload from the campaign. Returns whether the rows or the columns changed in number or name."""
        table, known = self._dialog.session.table, {id(c): cells for c, cells in self._rows}
        rows = [(c, known.get(id(c)) or rosters.write_sheet(table, c)) for c in table.everyone()]
        columns = sheet_grid.columns(table, [cells for _, cells in rows], every=every)
        reshaped = (len(rows), columns) != (len(self._rows), self.columns)
        if reshaped:
            self.beginResetModel()
        self._rows, self.columns = rows, columns
        if reshaped:
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows), len(columns) - 1))
        return reshaped

    def who(self, line: int) -> Id | None:
        return self._rows[line][0].id if line < len(self._rows) else None

    def text(self, line: int, column: int) -> str:
        return self._rows[line][1].get(self.columns[column], "") if line < len(self._rows) else ""

    def is_tick_box(self, index: Index) -> bool:
        return index.isValid() and self.columns[index.column()] in sheet_grid.TICKS

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._rows) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        name = self.columns[section]
        return {_Role.DisplayRole: name, _Role.ToolTipRole: tip(self._help.get(name, ""))}.get(_Role(role))

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self.is_tick_box(index):
            return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = 0) -> Any:
        text = self.text(index.row(), index.column())
        if role in (_Role.BackgroundRole, _Role.ToolTipRole):
            why = self.refused.get((self.who(index.row()), self.columns[index.column()]))
            if not why:
                return None
            return tip(why) if role == _Role.ToolTipRole else theme.colour("bad", 90)
        if role == _Role.DisplayRole and index.column() == 0:
            return text or "+ New"
        if not self.is_tick_box(index):
            return text if role in (_Role.DisplayRole, _Role.EditRole) else None
        if role == _Role.CheckStateRole and self.who(index.row()):
            return Qt.CheckState.Checked if text == "yes" else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = 2) -> bool:
        old = self.text(index.row(), index.column())
        text = str(value).strip()
        if role == _Role.CheckStateRole:
            text = "no" if old == "yes" else "yes"
        self.refused.pop((self.who(index.row()), self.columns[index.column()]), None)
        if text != old:
            # The view is still closing its editor, and the change may reshape the model under it.
            self._typed.append((self.who(index.row()), {self.columns[index.column()]: text}))
            QTimer.singleShot(0, self, self.enter_typed)
        return True

    def enter_typed(self) -> None:
        rows, self._typed = self._typed, []
        if rows:
            self._dialog.enter(rows)


class _CellEditor(QStyledItemDelegate):
    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        # Qt acts on Enter only after the keys already waiting, which would land in the cell being left.
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, _Hint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)


class _NameColumn(QWidget):
    """Keeps the names at the left edge once their own column has scrolled away."""

    def __init__(self, view: QTableView, model: _GridModel) -> None:
        super().__init__(view)
        self._view, self._grid = view, model
        self.hide()

    def follow(self) -> None:
        view, cells = self._view, self._view.viewport().geometry()
        self.setGeometry(cells.x(), 0, view.columnWidth(0), cells.bottom() + 1)
        self.setVisible(view.horizontalScrollBar().value() > 0)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view, top = self._view, self._view.viewport().y()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("raised"))
            paint.text(painter, QRect(8, 0, self.width() - 12, top), "Name", tone="plain")
            for line in range(max(0, view.rowAt(0)), self._grid.rowCount()):
                rect = QRect(8, top + view.rowViewportPosition(line), self.width() - 12, view.rowHeight(line))
                current = line == view.currentIndex().row()
                paint.text(painter, rect, self._grid.text(line, 0) or "+ New", bold=current)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        line = self._view.rowAt(round(event.position().y()) - self._view.viewport().y())
        if line >= 0:
            self._view.setCurrentIndex(self._grid.index(line, 0))


class _View(QTableView):
    def __init__(self, dialog: "GridDialog", model: _GridModel) -> None:
        super().__init__()
        self._dialog, self._grid = dialog, model
        self.names = _NameColumn(self, model)
        self.setModel(model)
        self.setItemDelegate(_CellEditor(self))
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.valueChanged.connect(self.names.follow)
            bar.rangeChanged.connect(self.names.follow)
        self.selectionModel().currentChanged.connect(self.names.follow)
        model.dataChanged.connect(self.names.follow)
        self.setAccessibleName("Everyone's numbers")
        self.setAlternatingRowColors(True)
        self.setWordWrap(False)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setObjectName("grid")
        self.verticalHeader().setDefaultSectionSize(theme.px(26))
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(paint.LEFT)
        self.horizontalHeader().setResizeContentsPrecision(50)

    def fit_columns(self) -> None:
        self.resizeColumnsToContents()
        for index, name in enumerate(self._grid.columns):
            least = theme.px(120 if name in ("Name", "Weapon", "Notes") else 44)
            self.setColumnWidth(index, max(least, min(theme.px(_WIDEST), self.columnWidth(index))))

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        super().scrollTo(index, hint)
        under_names = self.columnWidth(0) - self.visualRect(index).left()
        if index.isValid() and under_names > 0:
            self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - under_names)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """The value is entered before the next cell opens, so that no key typed meanwhile is lost."""
        super().closeEditor(editor, _Hint.NoHint)
        moves = {_Hint.EditNextItem: _Move.MoveNext, _Hint.EditPreviousItem: _Move.MovePrevious}
        if hint in moves:
            self._grid.enter_typed()
            self.setCurrentIndex(self.moveCursor(moves[hint], Qt.KeyboardModifier.NoModifier))
        elif hint == _Hint.SubmitModelCache:
            self._grid.enter_typed()
            self._go_down()

    def _go_down(self) -> None:
        at = self.currentIndex()
        self.setCurrentIndex(at.siblingAtRow(min(at.row() + 1, self._grid.rowCount() - 1)))

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab goes from figure to figure, past the tick boxes."""
        index = super().moveCursor(action, modifiers)
        while action == QTableView.CursorAction.MoveNext and self._grid.is_tick_box(index):
            index = index.siblingAtColumn(index.column() + 1)
        return index

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picked = self.selectedIndexes()
        lines, columns = sorted({i.row() for i in picked}), sorted({i.column() for i in picked})
        if event.matches(QKeySequence.StandardKey.Copy):
            out = io.StringIO()
            csv.writer(out, "excel-tab").writerows([self._grid.text(y, x) for x in columns] for y in lines)
            QApplication.clipboard().setText(out.getvalue())
        elif event.matches(QKeySequence.StandardKey.Paste) and picked:
            pasted = io.StringIO(QApplication.clipboard().text()[: csv.field_size_limit()], newline="")
            self._fill(lines[0], columns[0], list(csv.reader(pasted, "excel-tab")))
        elif event.key() in _DELETE_KEYS and picked:
            blanks = [[""] * len(columns) for line in lines if self._grid.who(line)]
            self._fill(lines[0], columns[0], blanks)
        elif event.key() in ENTER_KEYS:
            if self.state() != QTableView.State.EditingState:
                self._go_down()
        else:
            super().keyPressEvent(event)

    def _fill(self, top: int, left: int, block: Sequence[Sequence[str]]) -> None:
        names = self._grid.columns[left:]
        rows = [
            (self._grid.who(top + line), dict(zip(names, map(str.strip, cells), strict=False)))
            for line, cells in enumerate(block)
            if cells
        ]
        if rows:
            self._dialog.enter(rows)


class GridDialog(LiveDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Everyone's numbers", 1320, 560)
        self.cells = _GridModel(self)
        self.view = _View(self, self.cells)
        self.every = QCheckBox("Show every column")
        self.every.clicked.connect(self.refresh)
        top = row(label(_HINT, tone="plain", wrap=True), self.every, stretch=[1])
        self.lay_out(top, self.view, grows=1)
        self.view.setFocus()

    def enter(self, rows: Sequence[tuple[Id | None, Mapping[str, str]]]) -> None:
        before, refused = self.controller.campaign, self.cells.refused
        cells = [(who, name) for who, typed in rows for name in typed]
        for cell in cells:
            refused.pop(cell, None)
        if not self.attempt(sheet_grid.enter, self.controller, rows):
            if len(cells) == 1 and cells[0][0]:
                refused[cells[0]] = self.problem.text()
        elif self.controller.campaign is before:
            self.problem.setText(
                "Nothing changed: that figure does not apply, or follows from another column."
            )
        self.view.viewport().update()

    def refresh(self) -> None:
        at = self.view.currentIndex()
        line, name = max(0, at.row()), self.cells.columns[at.column()] if at.isValid() else "Name"
        scrolled = self.view.horizontalScrollBar().value()
        if self.cells.follow(self.every.isChecked()):
            self.view.fit_columns()
            # An open editor went with the old shape, and would take the keyboard out of the grid.
            self.view.setFocus()
            self.view.horizontalScrollBar().setValue(scrolled)
            place = self.cells.columns.index(name) if name in self.cells.columns else 0
            self.view.setCurrentIndex(self.cells.index(min(line, self.cells.rowCount() - 1), place))
