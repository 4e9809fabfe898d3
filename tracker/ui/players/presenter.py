"""Opens, feeds and blanks the players' screen."""

import contextlib

from pydantic import ValidationError
from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from tracker.control.views.players import PlayersView, Showing, players_view
from tracker.core.engine.fields import fields_of
from tracker.storage.user.preferences import Preferences
from tracker.ui.players.screen import PlayersScreen
from tracker.ui.session import Session
from tracker.ui.widgets.basics import discard

_BEHIND_MILLISECONDS = 30


class Audience(QObject):
    """It follows a moment behind, so that the GM's own window is always painted first."""

    def __init__(self, owner: QWidget, session: Session, preferences: Preferences) -> None:
        super().__init__(owner)
        self._session, self._preferences = session, preferences
        self.screen = PlayersScreen(owner, session.rules.map.from_metres(1))
        self.showing, self.blank = Showing(), False
        with contextlib.suppress(ValidationError):
            self.showing = Showing.model_validate(preferences.get("players see", {}))
        self._view: PlayersView | None = None
        self._timer = QTimer(self, singleShot=True, interval=_BEHIND_MILLISECONDS)
        self._timer.timeout.connect(self.refresh)
        session.changed.connect(self._timer.start)

    def close(self) -> None:
        self._timer.stop()
        discard(self.screen)

    def toggle(self) -> None:
        self.screen.hide() if self.screen.isVisible() else self.screen.open()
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
        if self.screen.isVisible():
            pending = self._session.controller.pending
            questions = list(pending.result.request.values()) if pending else []
            self._view = players_view(self._session.table, questions, self.showing, self._view)
            self.screen.present(None if self.blank else self._view)
