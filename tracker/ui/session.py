"""The play session of one open campaign, with Qt's signals."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Signal

from tracker.control.campaign.document import Document
from tracker.control.commands import parser
from tracker.control.play.session import PlaySession
from tracker.core.engine.action import Action
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.ui.keys import Keys

_NESTED_LAYOUTS = 3
"""Each pass can ask for the layout of the widget around it."""


class Session(PlaySession, QObject):
    """Panels call its methods and listen to `changed`; they never talk to each other."""

    changed = Signal()
    noticed = Signal(str)
    saved = Signal()
    edit_wanted = Signal(str)
    command_wanted = Signal(str)
    """By its name in the registry of commands."""

    def __init__(self, document: Document, keys: Keys) -> None:
        QObject.__init__(self)
        PlaySession.__init__(self, document.controller, self._tell_panels, self.noticed.emit)
        self.document, self.keys = document, keys
        self.number_pressed_at = 0.0
        """When a number key last answered a prompt, by `time.monotonic`."""
        document.on_saved = self.saved.emit

    def _tell_panels(self) -> None:
        """Left to the event loop, layouts and newly shown widgets come after the paint, and need a second."""
        self.changed.emit()
        for _ in range(_NESTED_LAYOUTS):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)

    def detach(self) -> None:
        super().detach()
        self.document.on_saved = lambda: None

    def read_command(self, line: str, who: Id | None = None) -> Action:
        return parser.parse(self.table, line, who or self.actor, self.implied)

    def type_command(self, line: str, who: Id | None = None) -> bool:
        try:
            action = self.read_command(line, who)
        except Refusal as refusal:
            self.noticed.emit(self.table.encounter.named(str(refusal)))
            return False
        return self.submit(action)
