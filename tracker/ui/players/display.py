"""Opens, feeds and blanks the players' screen."""

import contextlib

from pydantic import ValidationError
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tracker.control.views.players import PlayersView, Showing, players_view
from tracker.core.engine.fields import fields_of
from tracker.storage.user.preferences import Preferences
from tracker.ui.players.screen import PlayersScreen
from tracker.ui.session import Session

_BEHIND_MILLISECONDS = 30


class PlayersDisplay(QObject):
    """Updates the players' screen a moment late, so that the GM's own window is always painted first."""

    changed = Signal()

    def __init__(self, owner: QWidget, preferences: Preferences) -> None:
        super().__init__(owner)
        self._owner, self._preferences = owner, preferences
        self._session: Session | None = None
        self.screen = PlayersScreen(owner)
        self.showing, self.blank = Showing(), False
        with contextlib.suppress(ValidationError):
            self.showing = Showing.model_validate(preferences.get("players see", {}))
        self._view: PlayersView | None = None
        self._timer = QTimer(self, singleShot=True, interval=_BEHIND_MILLISECONDS)
        self._timer.timeout.connect(self.refresh)
        self.screen.shown_or_hidden.connect(self._timer.start)
        owner.destroyed.connect(self.screen.deleteLater)

    def follow(self, session: Session) -> None:
        if self._session is None or self._session.document is not session.document:
            self._view = None
        self._session = session
        session.changed.connect(self._timer.start)
        self.screen.addActions(self._owner.actions())
        self.screen.start_afresh(session.rules.map.from_metres(1))
        self.refresh()

    def close(self) -> None:
        self._session = None
        self.screen.close()

    @property
    def waiting(self) -> bool:
        """Whether the screen is on, but empty until the GM starts or shows the encounter."""
        return (
            self._session is not None and self.screen.isVisible() and self._session.table.encounter.withheld
        )

    def toggle(self) -> None:
        if self.screen.isVisible():
            self.screen.close()
        else:
            self.screen.open()
            if self._session and self.waiting:
                self._session.noticed.emit("The players' screen stays empty until you click Show or Start.")
        self.refresh()

    def toggle_blank(self) -> None:
        self.blank = not self.blank
        self.refresh()

    def switches(self) -> list[tuple[str, str, bool]]:
        return [(name, spec.title, getattr(self.showing, name)) for name, spec in fields_of(Showing).items()]

    def switch(self, name: str) -> None:
        self.showing = self.showing.but(**{name: not getattr(self.showing, name)})
        self._preferences.set("players see", self.showing.model_dump())
        self.refresh()

    def refresh(self) -> None:
        if self._session and self.screen.isVisible():
            questions = list(self._session.controller.request.values())
            self._view = players_view(self._session.table, questions, self.showing, self._view)
            self.screen.present(None if self.blank else self._view)
        self.changed.emit()
