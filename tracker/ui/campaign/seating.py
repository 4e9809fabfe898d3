"""The order in which the players sit, which is the order that their dice are asked for."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from tracker.core.actions.order import Seating, seating_order
from tracker.ui.session import Session
from tracker.ui.widgets.basics import button, column, label
from tracker.ui.widgets.dialog import Dialog

_WHO = Qt.ItemDataRole.UserRole


class SeatingDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, Seating.title, 420, 340)
        self._session = session
        self.seats = QListWidget()
        self.seats.setAccessibleName("Seats")
        self.seats.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        for combatant in map(session.table.get, seating_order(session.table)):
            if combatant.player or combatant.real_dice():
                QListWidgetItem(combatant.name, self.seats).setData(_WHO, combatant.id)
        self.seats.setCurrentRow(0)
        how = "Drag a name to move it." if self.seats.count() else "Nobody here rolls real dice yet."
        moves = (button("Up", partial(self._move, -1)), button("Down", partial(self._move, 1)))
        about = label(f"{Seating.help} {how}", tone="plain", wrap=True)
        self.setLayout(column(about, self.seats, self.buttons("Save", *moves), gap=8, margin=14))

    def _move(self, by: int) -> None:
        seat = self.seats.currentRow()
        if seat >= 0 and 0 <= seat + by < self.seats.count():
            self.seats.insertItem(seat + by, self.seats.takeItem(seat))
            self.seats.setCurrentRow(seat + by)

    def apply(self) -> None:
        order = tuple(self.seats.item(seat).data(_WHO) for seat in range(self.seats.count()))
        self._session.controller.submit(Seating(order=order))
