"""Which phone has which character, and which phones are asking to be let in."""

import time
from collections import Counter
from typing import NamedTuple

from tracker.core.state.model import Id
from tracker.storage.user import phone_keys

Phone = str
"""The hash of a phone's cookie."""
MOST_ASKING = 24
_GRACE_SECONDS = 3
"""A phone that reconnects within this time was never away."""


def mark_of(phone: Phone) -> str:
    """Shown on the phone and to the GM, to tell apart two that ask for one seat."""
    return f"{int(phone[:6], 16) % 1000:03}"


class Presence(NamedTuple):
    live: bool
    away_seconds: float | None
    """None if it has not connected since phones were turned on."""


class Seats:
    def __init__(self, campaign: str) -> None:
        self._campaign = campaign
        self.keys = phone_keys.load(campaign)
        self.asking: dict[Phone, Id] = {}
        self.refused: set[Phone] = set()
        self.streams = Counter[Phone]()
        self._left: dict[Phone, float] = {}
        self._keep()

    def _keep(self, **changes: object) -> None:
        self.keys = self.keys.but(**changes)
        phone_keys.save(self._campaign, self.keys)

    def seat_of(self, phone: Phone) -> Id | None:
        return self.keys.seats.get(phone)

    def phone_of(self, who: Id | None) -> Phone | None:
        return next((phone for phone, seat in self.keys.seats.items() if seat == who), None)

    def ask(self, phone: Phone, who: Id) -> None:
        self.refused.discard(phone)
        self.asking[phone] = who
        while len(self.asking) > MOST_ASKING:
            del self.asking[next(iter(self.asking))]

    def let_in(self, phone: Phone) -> None:
        """Give the phone the seat that it asked for, in place of any phone that had it."""
        if who := self.asking.pop(phone, None):
            others = {other: seat for other, seat in self.keys.seats.items() if seat != who}
            self._keep(seats=others | {phone: who})

    def put_out(self, phone: Phone) -> None:
        self.asking.pop(phone, None)
        self.refused.add(phone)
        self._keep(seats={other: seat for other, seat in self.keys.seats.items() if other != phone})

    def trust(self, trusted: bool) -> None:
        self._keep(trusted=trusted)

    def renew_link(self) -> None:
        """Replace the link's secret, and take every seat away."""
        self.asking.clear()
        self._keep(link=phone_keys.new_secret(), seats={})

    def arrive(self, phone: Phone) -> None:
        self.streams[phone] += 1

    def leave(self, phone: Phone) -> None:
        self.streams -= Counter([phone])
        if phone in self.keys.seats:
            self._left[phone] = time.monotonic()

    def presence(self, phone: Phone | None) -> Presence:
        away = time.monotonic() - self._left[phone] if phone in self._left else None
        return Presence(phone in self.streams or (away is not None and away < _GRACE_SECONDS), away)
