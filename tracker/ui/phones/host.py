"""Runs the phones' server for the window, and carries its requests over to the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tracker.control.phones.messages import Message
from tracker.control.phones.players import Players
from tracker.control.phones.prompts import new_ticket
from tracker.control.phones.seats import Phone, Seats
from tracker.control.phones.view import PhoneView, SeatView
from tracker.control.views.players import Showing
from tracker.core.errors import Refusal
from tracker.ui.phones import pictures
from tracker.ui.session import Session
from tracker.web import drawing
from tracker.web.server import Server

_BEHIND_MILLISECONDS = 40
"""The delay before phones are updated, so that the GM's own window is painted first."""


class Host(QObject):
    """Owns the server and the seats. It exists only while phones are on."""

    changed = Signal()
    _handed_over = Signal(object)

    def __init__(
        self, parent: QObject, session: Session, address: str, port: int, showing: Callable[[], Showing]
    ) -> None:
        seats = Seats(session.controller.campaign.id or str(session.document.path))
        super().__init__()
        self._handed_over.connect(self._work, Qt.ConnectionType.QueuedConnection)
        self.server = Server(address, port, seats.keys.link, self)
        self.setParent(parent)
        self.session, self.seats, self.players = session, seats, Players(session, seats)
        self._showing, self._on = showing, True
        self._pictures: dict[object, tuple[str, Callable[[], bytes]]] = {}
        self._timer = QTimer(self, singleShot=True, interval=_BEHIND_MILLISECONDS)
        self._timer.timeout.connect(self._publish)
        self.follow(session)

    def follow(self, session: Session) -> None:
        self.session = session
        self.players.use(session)
        session.changed.connect(self.refresh)

    def stop(self) -> None:
        self._on = False
        self._timer.stop()
        self.server.stop()
        self.players.detach()
        self.deleteLater()

    def refresh(self) -> None:
        if self._on and not self._timer.isActive():
            self._timer.start()

    def _publish(self) -> None:
        self.players.showing, before, self._pictures = self._showing(), self._pictures, {}
        views = {phone: self._with_picture(view, before) for phone, view in self.players.views().items()}
        self.server.publish(views, dict(self._pictures.values()))
        self.changed.emit()

    def _with_picture(
        self, view: PhoneView, before: dict[object, tuple[str, Callable[[], bytes]]]
    ) -> PhoneView:
        if not (
            isinstance(view, SeatView) and view.scenery and (box := drawing.picture_box(view.scenery.ground))
        ):
            return view
        ground = view.scenery.ground
        key = (ground.picture, ground.known)
        if key in before:
            self._pictures[key] = before[key]
        elif key not in self._pictures and (make := pictures.maker(ground, box)):
            self._pictures[key] = (new_ticket(), make)
        return replace(view, picture=self._pictures[key][0]) if key in self._pictures else view

    def _work(self, work: Callable[[], None]) -> None:
        if self._on:
            work()

    def _answer(self, phone: Phone, message: Message, reply: Future[str]) -> None:
        """Handle a message, unless its request was cancelled: the phone has then reported a failure."""
        if not reply.set_running_or_notify_cancel():
            return
        refusal = "Something went wrong on the GM's laptop."
        try:
            self.players.handle(phone, message)
            refusal = ""
        except Refusal as error:
            refusal = str(error)
        finally:
            reply.set_result(refusal)
        if not refusal:
            self.refresh()
        if message.do == "sit" and not refusal:
            name = self.session.table.get(message.value).name
            self.session.noticed.emit(
                f"A phone asks to join as {name}. Let it in under View › Players' phones."
            )

    def _note(self, change: Callable[[Phone], None], phone: Phone) -> None:
        change(phone)
        self.refresh()

    # The server calls these three from its own thread.

    def handle(self, phone: Phone, message: Message) -> Future[str]:
        reply: Future[str] = Future()
        self._handed_over.emit(partial(self._answer, phone, message, reply))
        return reply

    def arrive(self, phone: Phone) -> None:
        self._handed_over.emit(lambda: self._note(self.seats.arrive, phone))

    def leave(self, phone: Phone) -> None:
        self._handed_over.emit(lambda: self._note(self.seats.leave, phone))
