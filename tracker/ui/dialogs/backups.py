"""Lists a campaign's backups, restores one, and makes a named one."""

from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.core.errors import Refusal
from tracker.storage.campaign.backups import Backup
from tracker.ui import theme
from tracker.ui.session import Session
from tracker.ui.widgets.basics import button, column, label, row
from tracker.ui.widgets.dialog import Dialog

_HOW = "Backups are made as you play. Restoring one can be undone, and first backs up what it replaces."


class BackupsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Backups", 760, 480)
        self._document = session.document
        self._backups: list[Backup] = []
        self.list = QTreeWidget()
        self.list.setAccessibleName("Backups")
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["When", "Encounter", "Round", "Name"])
        for index, width in enumerate((200, 210, 70)):
            self.list.setColumnWidth(index, theme.px(width))
        self.name = QLineEdit(placeholderText="A name, such as Before the ambush", maxLength=120)
        self.name.setAccessibleName("Name of a new backup")
        making = row(self.name, button("Back up now", self._make, help="One with a name is kept for good."))
        self.setLayout(
            column(
                label(_HOW, tone="plain", wrap=True),
                self.list,
                making,
                self.buttons("Restore", leave="Close"),
                gap=10,
                margin=14,
            )
        )
        self._fill()

    def _fill(self) -> None:
        self._backups = self._document.backups.listed()
        self.list.clear()
        for backup in self._backups:
            QTreeWidgetItem(
                self.list,
                [
                    f"{backup.made.astimezone():%a %d %b %Y, %H:%M}",
                    backup.encounter,
                    str(backup.round or "–"),
                    backup.title,
                ],
            )

    def _make(self) -> None:
        if self.attempt(self._document.back_up, self.name.text().strip() or "Made by hand"):
            self.name.clear()
            self._fill()

    def accept(self) -> None:
        if self.name.hasFocus():
            self._make()
        else:
            super().accept()

    def apply(self) -> None:
        if not self.list.selectedItems():
            raise Refusal("Click the backup to restore.")
        self._document.restore(self._backups[self.list.indexOfTopLevelItem(self.list.selectedItems()[0])])
