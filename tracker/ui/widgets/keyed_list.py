"""A list that moves to a new list of keys by row, so that it is never reset during play."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QFrame, QListView

K = TypeVar("K", bound=Hashable)
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


def _runs(rows: Iterable[int]) -> list[tuple[int, int]]:
    groups = (list(run) for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]))
    return [(run[0][1], run[-1][1]) for run in groups]


class KeyedModel(QAbstractListModel, Generic[K]):
    """One row for each key."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.keys: list[K] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def move_to(self, keys: Sequence[K]) -> None:
        if keys == self.keys:
            return
        wanted, had = set(keys), set(self.keys)
        for first, last in reversed(_runs(i for i, key in enumerate(self.keys) if key not in wanted)):
            self.beginRemoveRows(ROOT, first, last)
            del self.keys[first : last + 1]
            self.endRemoveRows()
        kept = [key for key in keys if key in had]
        if kept != self.keys:
            self.layoutAboutToBeChanged.emit()
            held, rows = self.persistentIndexList(), {key: row for row, key in enumerate(kept)}
            moved = [self.index(rows[self.keys[index.row()]]) for index in held]
            self.keys = kept
            self.changePersistentIndexList(held, moved)
            self.layoutChanged.emit()
        for first, last in _runs(i for i, key in enumerate(keys) if key not in had):
            self.beginInsertRows(ROOT, first, last)
            self.keys[first:first] = keys[first : last + 1]
            self.endInsertRows()


class KeyedView(QListView):
    """A bare list of painted rows."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
