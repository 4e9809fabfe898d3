"""Actions that players have asked for from their phones, and that wait for the GM."""

from typing import NamedTuple

from tracker.control.play.draft import Draft
from tracker.core.state.model import Id


class Proposal(NamedTuple):
    who: Id
    draft: Draft
    words: str


class Proposals:
    def __init__(self) -> None:
        self.waiting: dict[Id, Proposal] = {}
        self.declined: set[Id] = set()

    @property
    def first(self) -> Proposal | None:
        return next(iter(self.waiting.values()), None)

    def clear(self) -> None:
        self.waiting.clear()
        self.declined.clear()
