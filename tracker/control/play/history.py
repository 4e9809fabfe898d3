"""Undo and redo: snapshots, which cost little because each shares what its action left alone."""

from collections import deque
from dataclasses import dataclass, replace

from tracker.core.run import ActionRun
from tracker.core.state.campaign import AnyCampaign

DEPTH = 500
CORRECTION = "correction"
"""The verb of a call that changes an earlier step."""


@dataclass(frozen=True, eq=False)
class UndoStep:
    """One undo step."""

    label: str
    before: AnyCampaign
    after: AnyCampaign
    run: ActionRun | None = None
    """None for a change to the campaign that was not an action in a fight."""
    replaces: int = 0
    replayed: tuple["UndoStep", ...] = ()
    """For a correction: how many earlier steps it stands in for, and what it played in their place."""


class History:
    def __init__(self) -> None:
        self.done: deque[UndoStep] = deque(maxlen=DEPTH)
        self.undone: list[UndoStep] = []

    def push(self, step: UndoStep) -> None:
        self.done.append(step)
        self.undone.clear()

    def undo(self) -> UndoStep:
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def amend_present(self, campaign: AnyCampaign) -> None:
        """Make the last undo step end, and the next redo step start, at `campaign`, as the journal needs."""
        if self.done:
            last = self.done[-1]
            inner = (*last.replayed[:-1], *(replace(step, after=campaign) for step in last.replayed[-1:]))
            self.done[-1] = replace(last, after=campaign, replayed=inner)
        if self.undone:
            self.undone[-1] = replace(self.undone[-1], before=campaign)

    def copy(self) -> "History":
        twin = History()
        twin.done, twin.undone = self.done.copy(), self.undone.copy()
        return twin

    def redo(self) -> UndoStep:
        self.done.append(self.undone.pop())
        return self.done[-1]
