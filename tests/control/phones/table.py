"""A fight with phones at it, and no window or server."""

import hashlib

from tests.fight import Fight
from tracker.control.phones.messages import Message
from tracker.control.phones.players import Players
from tracker.control.phones.seats import Seats
from tracker.control.play.session import PlaySession

FOES = {
    "cinematic": "Street punk",
    "zones": "Raider",
    "tactical": "Thug",
    "gunfight": "Looter",
    "squad": "Pirate",
}


def small_fight(rules, names=("Ada", "Bo"), foes=2):
    fight = Fight(rules)
    fight.do(*(f"add {name} player" for name in names), f"add {foes} {FOES[rules]}")
    if not fight.table.board.mapped:
        fight.do("grid 8x6" if rules == "gunfight" else "zones 2x1")
    fight.do("place everyone")
    return fight


def phone_of(name):
    return hashlib.sha256(name.encode()).hexdigest()


class PhoneTable:
    def __init__(self, fight, *names):
        self.fight = fight
        self.session = PlaySession(fight.controller, lambda: None, lambda text: None)
        self.seats = Seats("test")
        self.players = Players(self.session, self.seats)
        for name in names:
            self.seats.arrive(phone_of(name))
            self.seats.ask(phone_of(name), fight[name].id)
            self.seats.let_in(phone_of(name))

    def view(self, name):
        return self.players.views()[phone_of(name)]

    def send(self, name, do, **parts):
        self.players.handle(phone_of(name), Message(do=do, **parts))

    def answer(self, name, value):
        self.send(name, "answer", ticket=self.view(name).ask.ticket, value=value)

    def act(self, name, do, **parts):
        self.send(name, do, ticket=self.view(name).act.ticket, **parts)

    def pick(self, name, **picks):
        for field, value in picks.items():
            self.act(name, "pick", field=field, value=value)
