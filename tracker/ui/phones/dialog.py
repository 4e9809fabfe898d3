"""The dialog with the code to scan, and who has which phone."""

from collections.abc import Callable
from functools import partial

import segno
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QSpinBox, QWidget

from tracker.control.phones.seats import Presence, mark_of
from tracker.ui.phones.switch import Phones
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import (
    STRETCH,
    box,
    button,
    column,
    label,
    replaced,
    row,
    scrolled,
    short,
    tell,
)
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.editors import Picker
from tracker.web.networks import networks

_CODE_SIZE = 260
_TROUBLE = (
    "The phone and this laptop must be on the same Wi-Fi. Turn off the phone's mobile data and any VPN.\n\n"
    "A guest network, as in a shop, a hotel or a school, usually keeps its devices apart. Start a hotspot on "
    "one phone instead, and join the laptop and the other phones to it. No internet is needed.\n\n"
    "If the laptop's firewall asks, allow Encounter Tracker on private networks. On Windows, the Wi-Fi must "
    "be set to Private.\n\n"
    "If the laptop is on several networks, turn phones off here and choose another one."
)
_Row = tuple[str, str, str, str]
"""A name, its state, the tone of that, and the phone that the buttons are for."""


def _code(link: str) -> QPixmap:
    modules = [list(line) for line in segno.make_qr(link, error="m").matrix_iter(border=4)]
    image = QImage(len(modules), len(modules), QImage.Format.Format_RGB32)
    for y, line in enumerate(modules):
        for x, dark in enumerate(line):
            image.setPixelColor(x, y, Qt.GlobalColor.black if dark else Qt.GlobalColor.white)
    return QPixmap.fromImage(image.scaledToWidth(px(_CODE_SIZE) // len(modules) * len(modules)))


def _state(presence: Presence) -> tuple[str, str]:
    if presence.live:
        return "connected", "good"
    if presence.away_seconds is None:
        return "not connected yet", "plain"
    minutes = int(presence.away_seconds // 60)
    return f"asleep {minutes} min" if minutes else "asleep", "plain"


class PhonesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, phones: Phones) -> None:
        super().__init__(parent, "Players' phones", 700, 470)
        self._session, self._phones = session, phones
        self._link, self._listed = "?", list[_Row]()
        address, port = phones.last_used
        self.network = Picker()
        self.network.setAccessibleName("Network")
        self.network.setMaximumWidth(px(340))
        for network in networks():
            self.network.addItem(network.label, network.address)
        self.network.setCurrentIndex(max(0, self.network.findData(address)))
        self.port = QSpinBox(minimum=1024, maximum=65535, value=port)
        self.port.setAccessibleName("Port")
        self.switch = button("", self._switch)
        self.code = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.code.setFixedSize(px(_CODE_SIZE), px(_CODE_SIZE))
        self._copy = button("Copy the link", lambda: QApplication.clipboard().setText(self._link))
        self._renew = button(
            "New link", self._new_link, help="Puts every phone out. The old code stops working."
        )
        self.trust = QCheckBox("Let attacks and moves go ahead without asking me")
        self.trust.clicked.connect(self._set_trust)
        self._rows = box(column())
        self._how = label(tone="plain", wrap=True)
        left = column(self.code, row(self._copy, self._renew), STRETCH)
        right = column(self._how, scrolled(box(column(self._rows, STRETCH))), self.trust)
        top = row(self.network, label("Port", tone="plain"), self.port, self.switch, STRETCH)
        trouble = button("Can't connect?", partial(tell, self, "Can't connect?", _TROUBLE))
        foot = self.buttons("", trouble, leave="Close")
        self.setLayout(column(top, row(left, right, gap=16), foot, gap=10, margin=14, stretch=[0, 1]))
        # A phone that has gone to sleep sends nothing to say so.
        self._timer = QTimer(self, interval=2000)
        self._timer.timeout.connect(self.refresh)
        self._timer.start()
        phones.changed.connect(self.refresh)
        self.refresh()

    def _switch(self) -> None:
        if self._phones.host:
            self._phones.turn_off()
        else:
            self.attempt(
                self._phones.turn_on, self._session, self.network.currentData() or "", self.port.value()
            )

    def _new_link(self) -> None:
        if host := self._phones.host:
            host.seats.renew_link()
            self.attempt(self._phones.turn_on, self._session, host.server.address, host.server.port)

    def _set_trust(self) -> None:
        if host := self._phones.host:
            host.seats.trust(self.trust.isChecked())
            host.refresh()

    def _decide(self, change: Callable[[str], None], phone: str) -> None:
        change(phone)
        self._session.noticed.emit("")
        if host := self._phones.host:
            host.refresh()

    def _seats(self) -> list[_Row]:
        host, rows = self._phones.host, list[_Row]()
        if host is None:
            return rows
        names = {c.id: c.name for c in host.players.characters()}
        absent = (who for who in host.seats.keys.seats.values() if who not in names)
        known = self._session.table.campaign.cast | self._session.table.encounter.combatants
        for who, name in (names | {w: known[w].name if w in known else "Gone" for w in absent}).items():
            phone = host.seats.phone_of(who)
            asking = [each for each, seat in host.seats.asking.items() if seat == who]
            if phone or not asking:
                state, tone = _state(host.seats.presence(phone)) if phone else ("no phone", "plain")
                rows.append((name, state, tone, phone or ""))
            rows += [(name, f"phone {mark_of(each)} asks to join", "warn", each) for each in asking]
        return rows

    def _row(self, name: str, state: str, tone: str, phone: str) -> QWidget:
        parts: list[QWidget] = []
        if (host := self._phones.host) and phone:
            put_out = partial(self._decide, host.seats.put_out, phone)
            if phone in host.seats.asking:
                parts = [
                    button("Let in", partial(self._decide, host.seats.let_in, phone), look="main"),
                    button("No", put_out),
                ]
            else:
                parts = [button("Put out", put_out)]
        title = label(short(name, 100), bold=True)
        title.setFixedSize(px(104), px(32))
        return box(row(title, label(state, 12, tone), STRETCH, *parts, gap=4))

    def refresh(self) -> None:
        host = self._phones.host
        if (link := host.server.link if host else "") != self._link:
            self._link = link
            self.switch.setText("Turn off" if host else "Turn on")
            for widget in (self.network, self.port):
                widget.setEnabled(not host)
            for each in (self._copy, self._renew, self.trust):
                each.setEnabled(bool(host))
            if host:
                self.code.setPixmap(_code(link))
                self.trust.setChecked(host.seats.keys.trusted)
                self._how.setText("Each player joins this network, scans the code, and taps their character.")
            else:
                self.code.setText("Phones are off.")
                self._how.setText(
                    "Players can see their own sheets and enter their own dice, with nothing to install. "
                    "The link is not encrypted, so use it on a home network."
                )
        if (listed := self._seats()) != self._listed:
            self._listed = listed
            self._rows = replaced(self._rows, box(column(*(self._row(*each) for each in listed), gap=2)))
