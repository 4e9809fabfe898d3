"""The list of a campaign's encounters, and an encounter's notes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from tracker.control.campaign import encounters
from tracker.control.play.controller import Controller
from tracker.core.state.campaign import AnyEncounter
from tracker.core.state.model import Id
from tracker.ui.campaign.aftermath import AftermathDialog
from tracker.ui.campaign.live_dialog import LiveDialog
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import STRETCH, button, column, heading, row
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.listing import Listing
from tracker.ui.workspace import Workspace

_PAUSE_MILLISECONDS = 3000


class Notes(QPlainTextEdit):
    """The editor for notes. It saves at each pause in typing, so that a whole paragraph is one undo."""

    def __init__(self, session: Session) -> None:
        super().__init__(
            tabChangesFocus=True, placeholderText="Tactics, read-aloud text, loot. Only you see it."
        )
        self.setAccessibleName("Notes")
        self._session, self._key = session, ""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.keep)
        self.textChanged.connect(self._pause.start)

    def present(self, encounter: AnyEncounter) -> None:
        if encounter.id != self._key:
            self.keep()
        outdated = encounter.id != self._key or encounter.notes != self.toPlainText()
        if outdated and not self.document().isModified():
            self._key = encounter.id
            self.setPlainText(encounter.notes)

    def keep(self) -> None:
        controller, typed = self._session.controller, self.document().isModified()
        self.document().setModified(False)
        if typed and any(encounter.id == self._key for encounter in controller.campaign.encounters):
            encounters.describe(controller, self._key, notes=self.toPlainText())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.keep()

    def hideEvent(self, event: QHideEvent) -> None:
        self.keep()


class NotesDialog(Dialog):
    def __init__(self, parent: Workspace) -> None:
        super().__init__(parent, "Notes", 420, 360)
        session = parent.session
        self._session, self.notes = session, Notes(session)
        self.setLayout(column(self.notes, margin=8))
        # It stays open during play, so it keeps off the order, the map, the prompts and the sheet's figures.
        shown = (dock for dock in parent.docks.values() if dock.isVisible())
        corner = max(
            shown, key=lambda dock: (dock.geometry().right(), dock.geometry().bottom()), default=parent
        )
        self.lie_over(corner, px(230))
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        encounter = self._session.table.encounter
        self.setWindowTitle(f"Notes: {encounter.name}")
        self.notes.present(encounter)


class EncountersDialog(LiveDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, session, "Encounters", 900, 520)
        self._key = self._open = session.table.encounter.id
        self.campaign_name, self.name = QLineEdit(maxLength=120), QLineEdit(maxLength=120)
        self.campaign_name.setAccessibleName("Campaign name")
        self.name.setAccessibleName("Encounter name")
        self.campaign_name.editingFinished.connect(self._rename_campaign)
        self.name.editingFinished.connect(self._rename)
        self.notes = Notes(session)
        self.list = Listing("Encounters", {"Encounter": 250, "State": 120, "Combatants": 60})
        self.list.selectionModel().currentRowChanged.connect(self._picked)
        self.list.activated.connect(self._play)
        self._finish = button("Finish", self._finish_or_reopen)
        self._reset = button(
            "Reset", partial(self._act, encounters.reset), help="Back to how it stood when the fight started."
        )
        listing = row(
            button("New", self._new, help="An empty one, with the players' characters in it."),
            button("Duplicate", partial(self._act, encounters.duplicate), help="A copy, as it was prepared."),
            button("Delete", partial(self._act, encounters.delete)),
            STRETCH,
            button("Up", partial(self._move, -1)),
            button("Down", partial(self._move, 1)),
        )
        left = column(heading("Campaign"), self.campaign_name, self.list, listing)
        playing = row(button("Open", self._play, look="main"), self._finish, self._reset, STRETCH)
        right = column(heading("Encounter"), self.name, heading("Notes"), self.notes, playing)
        self.lay_out(row(left, right, gap=14, stretch=[5, 4]), grows=0)
        self.list.setFocus()

    @property
    def _index(self) -> int:
        return [encounter.id for encounter in self.controller.campaign.encounters].index(self._key)

    def refresh(self) -> None:
        campaign = self.controller.campaign
        if campaign.current != self._open or all(e.id != self._key for e in campaign.encounters):
            self._key = self._open = campaign.current
        rows = []
        for encounter in campaign.encounters:
            status = encounters.status(encounter)
            if encounter.id == campaign.current:
                status += " · open"
            rows.append((encounter.name, status, len(encounter.combatants)))
        self.list.present(rows, self._index)
        chosen = campaign.encounters[self._index]
        for field, text in ((self.campaign_name, campaign.name), (self.name, chosen.name)):
            if field.text() != text and not field.isModified():
                field.setText(text)
        self.notes.present(chosen)
        self._finish.setText("Reopen" if chosen.finished else "Finish")
        self._reset.setEnabled(chosen.clock.started)

    def _picked(self) -> None:
        listed = self.controller.campaign.encounters
        if self.list.row >= 0 and listed[self.list.row].id != self._key:
            self._key = listed[self.list.row].id
            self.refresh()

    def _commit_typing(self) -> None:
        """Saves the fields being typed in. Buttons take no focus, so `editingFinished` has not fired."""
        self._rename_campaign()
        self._rename()
        self.notes.keep()

    def _act(self, work: Callable[[Controller, Id], None]) -> bool:
        self._commit_typing()
        return self.attempt(work, self.controller, self._key)

    def _new(self) -> None:
        self._commit_typing()
        if self.attempt(encounters.create, self.controller):
            self.name.setFocus()
            self.name.selectAll()

    def _move(self, by: int) -> None:
        self._act(partial(encounters.move, index=self._index + by))

    def _play(self) -> None:
        if self._act(encounters.switch):
            self.accept()

    def _finish_or_reopen(self) -> None:
        if self.controller.campaign.encounters[self._index].finished:
            self._act(encounters.reopen)
        elif self._act(encounters.switch):
            AftermathDialog(self, self.session).open()

    def _rename(self) -> None:
        if self.name.isModified():
            self.name.setModified(False)
            self.attempt(partial(encounters.describe, self.controller, self._key, name=self.name.text()))
            self.refresh()

    def _rename_campaign(self) -> None:
        if self.campaign_name.isModified():
            self.campaign_name.setModified(False)
            self.attempt(encounters.rename_campaign, self.controller, self.campaign_name.text())
            self.refresh()

    def done(self, result: int) -> None:
        self._commit_typing()
        super().done(result)
