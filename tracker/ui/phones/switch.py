"""Turns the players' phones on and off. The server's libraries are not loaded until then."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tracker.storage.user.preferences import Preferences
from tracker.ui.players.display import PlayersDisplay
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.ui.phones.host import Host

USUAL_PORT = 8421


class Phones(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, preferences: Preferences, players_display: PlayersDisplay) -> None:
        super().__init__(parent)
        self._preferences, self._players_display = preferences, players_display
        self.host: Host | None = None

    @property
    def last_used(self) -> tuple[str, int]:
        """With the same address and port, the phones find their seats again by themselves."""
        return self._preferences.get("phones address", ""), self._preferences.get("phones port", USUAL_PORT)

    def turn_on(self, session: Session, address: str, port: int) -> str:
        """Returns the joining link."""
        from tracker.ui.phones.host import Host

        self.turn_off()
        self.host = host = Host(self, session, address, port, lambda: self._players_display.showing)
        host.changed.connect(self.changed)
        self._players_display.changed.connect(host.refresh)
        self._preferences.set("phones address", address)
        self._preferences.set("phones port", host.server.port)
        self.changed.emit()
        return host.server.link

    def turn_off(self) -> None:
        if self.host:
            self.host.stop()
            self.host = None
            self.changed.emit()

    def follow(self, session: Session) -> None:
        """Another campaign has other seats and another link, so it starts with phones off."""
        if self.host and self.host.session.document is session.document:
            self.host.follow(session)
        else:
            self.turn_off()
