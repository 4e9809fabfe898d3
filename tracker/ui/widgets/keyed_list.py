"""A list that moves to a new list of keys by row, so that it is never reset during play."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QStringListModel, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QListView, QWidget

K = TypeVar("K", bound=Hashable)
Index = QModelIndex | QPersistentModelIndex


def _runs(rows: Iterable[int]) -> list[tuple[int, int]]:
    groups = (list(run) for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1]) for run in groups]


class KeyedModel(QStringListModel, Generic[K]):
    """Qt holds a blank string per key, so that it counts rows in C++: a view does so for every index."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.keys: list[K] = []
        self._arriving: Sequence[K] = ()
        # Connected before any view is, so that the keys are in step by the time that one looks.
        self.rowsRemoved.connect(self._removed)
        self.rowsInserted.connect(self._inserted)

    def move_to(self, keys: Sequence[K]) -> None:
        if keys == self.keys:
            return
        wanted, had = set(keys), set(self.keys)
        for first, last in reversed(_runs(i for i, key in enumerate(self.keys) if key not in wanted)):
            self.removeRows(first, last + 1 - first)
        kept = [key for key in keys if key in had]
        if kept != self.keys:
            self.layoutAboutToBeChanged.emit()
            held, rows = self.persistentIndexList(), {key: row for row, key in enumerate(kept)}
            moved = [self.index(rows[self.keys[index.row()]]) for index in held]
            self.keys = kept
            self.changePersistentIndexList(held, moved)
            self.layoutChanged.emit()
        for first, last in _runs(i for i, key in enumerate(keys) if key not in had):
            self._arriving = keys[first : last + 1]
            self.insertRows(first, last + 1 - first)

    def _removed(self, parent: QModelIndex, first: int, last: int) -> None:
        del self.keys[first : last + 1]

    def _inserted(self, parent: QModelIndex, first: int, last: int) -> None:
        self.keys[first:first] = self._arriving


class KeyedView(QListView):
    """A bare list of painted rows."""

    def __init__(self, name: str) -> None:
        super().__init__()
        # Wrapping Qt's own viewport would make PySide6 load every kind of widget, to see which it is.
        self.setViewport(viewport := QWidget())
        viewport.setBackgroundRole(QPalette.ColorRole.Base)
        viewport.setAutoFillBackground(True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
