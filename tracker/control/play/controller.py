"""Runs actions against one campaign, and holds the prompt that is waiting for an answer."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from tracker.control.play import corrections
from tracker.control.play.history import CORRECTION, History, UndoStep
from tracker.core import run
from tracker.core.dice import checking
from tracker.core.dice.asking import CONFIRM_KEY
from tracker.core.dice.questions import Answer, Question
from tracker.core.engine.action import Action
from tracker.core.engine.table import AnyTable, Table
from tracker.core.errors import Refusal
from tracker.core.run import ActionRun, Reply, RunResult
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.library import LibraryReader, no_templates
from tracker.core.state.model import Call, Id
from tracker.core.tactics.actions import Play, opponents_turn
from tracker.rules.registry import rule_set

_MOST_TURNS_PLAYED = 30
"""Ticks of the clock for one "play on", so that it ends even where no player ever has a turn."""


class Pending(NamedTuple):
    run: ActionRun
    result: RunResult

    @property
    def asking(self) -> Call:
        """The action that waits. Of a group's attacks or a suggested turn, it is the part under way."""
        return self.result.during or self.run.call


class Cancelled(NamedTuple):
    """An action that was dropped after answers had been given. Redo brings it back."""

    pending: Pending
    depth: int
    """How many steps there were to redo; it comes before those."""


class Checkpoint(NamedTuple):
    """All of a controller's state."""

    campaign: AnyCampaign
    pending: Pending | None
    history: History
    cancelled: Cancelled | None


def _only_warned(result: RunResult) -> bool:
    """Whether the run waits only for a warning to be confirmed. None of its changes show until then."""
    return bool(result.warnings) and CONFIRM_KEY in result.request and not result.asked


class Controller:
    """Every method either raises Refusal and changes nothing, or tells the listeners."""

    def __init__(self, campaign: AnyCampaign, personal_library: LibraryReader = no_templates) -> None:
        self.rules = rule_set(campaign.rules).with_library(personal_library)
        self.campaign = campaign
        self.pending: Pending | None = None
        self.history = History()
        self.listeners: list[Callable[[], None]] = []
        self.review: Callable[[], None] = lambda: None
        """Called after each change and before the listeners. It may roll the change back."""
        self._table: AnyTable | None = None
        self._cancelled: Cancelled | None = None

    @property
    def table(self) -> AnyTable:
        """For reading: the campaign as it stands, with what a pending action has done so far."""
        shown = self.campaign
        if self.pending and not _only_warned(self.pending.result):
            shown = self.pending.result.campaign
        if self._table is None or self._table.campaign is not shown:
            self._table = Table(self.rules, shown)
        return self._table

    @property
    def request(self) -> Mapping[str, Question]:
        """The questions that the pending action is waiting on, by key."""
        return self.pending.result.request if self.pending else {}

    @property
    def undo_label(self) -> str:
        if self.pending:
            return self.pending.result.label
        return self.history.done[-1].label if self.history.done else ""

    @property
    def redo_label(self) -> str:
        if self.pending:
            return ""
        if dropped := self._dropped:
            return dropped.result.label
        return self.history.undone[-1].label if self.history.undone else ""

    @property
    def _dropped(self) -> Pending | None:
        """The cancelled action, if it is the next thing to redo."""
        cancelled = self._cancelled
        return cancelled.pending if cancelled and cancelled.depth == len(self.history.undone) else None

    @property
    def last_run(self) -> ActionRun | None:
        """The action that is waiting, or else that of the latest undo step."""
        if self.pending:
            return self.pending.run
        return self.history.done[-1].run if self.history.done else None

    @property
    def can_go_back(self) -> bool:
        return bool(self.last_run and self.last_run.replies)

    def resume(self, done: Iterable[UndoStep], undone: Iterable[UndoStep], waiting: ActionRun | None) -> None:
        """Take up the history and the prompt of an earlier run."""
        self.history.done.extend(done)
        self.history.undone.extend(undone)
        if waiting:
            with contextlib.suppress(Refusal):
                self._run(waiting)

    def submit(self, action: Action | Call, faces: deque[int] | None = None) -> RunResult:
        """With `faces`, nobody is asked anything; see `run.run`."""
        call = action if isinstance(action, Call) else action.call()
        return self._play_on(
            call, self._start(ActionRun(call=call, seed=self.campaign.encounter.seed), faces), faces
        )

    def pay(self, who: Id, index: int = 0) -> RunResult:
        """Make a roll that was left owed."""
        call = self.table.get(who).owed[index].call
        return self._start(ActionRun(call=call, seed=self.campaign.encounter.seed, paying=(who, index)), None)

    def answer(self, answers: Mapping[str, Answer], *, roll_the_rest: bool = False) -> RunResult:
        if self.pending is None:
            raise Refusal("Nothing is waiting for an answer.")
        for key, answer in answers.items():
            checking.check(self.request.get(key), answer)
        waiting = self.pending.run
        reply = Reply(answers=dict(answers), roll_the_rest=roll_the_rest)
        return self._play_on(waiting.call, self._run(waiting.but(replies=(*waiting.replies, reply))), None)

    def back(self) -> None:
        """Take back the last answer that a person gave, reopening a finished action if need be."""
        last = self.last_run
        if last is None or not last.replies:
            raise Refusal("There is no answer to take back.")
        if self.pending is None:
            self.campaign = self.history.undo().before
        self._run(last.but(replies=last.replies[:-1]))

    def cancel(self) -> None:
        waiting, undone = self.pending, self.history.undone
        if waiting and undone and self._dropped and self._dropped.run == waiting.run:
            # Brought back and cancelled again, it makes way for the steps that were undone before it.
            self._cancelled = None
        elif waiting and waiting.run.replies and not self._reopened(waiting.run):
            self._cancelled = Cancelled(waiting, len(undone))
        self.pending = None
        self.notify()

    def undo(self) -> str:
        """Returns the label of what was undone. With a prompt waiting, that is the action behind it."""
        label = self.undo_label
        if not label:
            raise Refusal("There is nothing to undo.")
        if self.pending is None:
            self.campaign = self.history.undo().before
        self.cancel()
        return label

    def redo(self) -> str:
        label = self.redo_label
        if not label:
            raise Refusal("There is nothing to redo.")
        if dropped := self._dropped:
            self._run(dropped.run)
        else:
            self.campaign = self.history.redo().after
            self.notify()
        return label

    def change(self, label: str, campaign: AnyCampaign) -> None:
        """One undo step for anything that is not an action. Derive `campaign` from `self.campaign`."""
        if self.pending and campaign.current != self.campaign.current:
            raise self.busy()
        self._commit(UndoStep(label, self.campaign, campaign))
        self._replay_pending()

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.campaign, self.pending, self.history.copy(), self._cancelled)

    def roll_back(self, to: Checkpoint) -> None:
        """The listeners are not told."""
        self.campaign, self.pending = to.campaign, to.pending
        self.history, self._cancelled = to.history.copy(), to.cancelled

    def amend(self, change: Callable[[AnyCampaign], AnyCampaign]) -> None:
        """Changes the present state with no undo step. The listeners are not told."""
        self.campaign = change(self.campaign)
        self.history.amend_present(self.campaign)
        if self.pending:
            result = self.pending.result
            self.pending = self.pending._replace(result=result._replace(campaign=change(result.campaign)))

    def _play_on(self, call: Call, result: RunResult, faces: deque[int] | None) -> RunResult:
        """After "play on", plays each opponent's turn that follows, until a person is needed."""
        if call.verb != Play.verb or not call.values.get("on"):
            return result
        last_tick = self.campaign.encounter.clock.tick + _MOST_TURNS_PLAYED
        while self.pending is None and self.campaign is result.campaign and self.table.clock.tick < last_tick:
            if (who := opponents_turn(self.table)) is None:
                break
            turn = ActionRun(call=Play(who=who, on=True).call(), seed=self.campaign.encounter.seed)
            result = self._run(turn, faces)
        return result

    def _start(self, fresh: ActionRun, faces: deque[int] | None) -> RunResult:
        if self.pending is None:
            return self._run(fresh, faces)
        if fresh.call.verb == CORRECTION or not self.rules.actions[fresh.call.verb].edit:
            raise self.busy()
        played = run.run(self.rules, self.campaign, fresh, faces)
        if played.request:
            raise self.busy()
        self._commit(UndoStep(played.label, self.campaign, played.campaign, fresh))
        self._replay_pending()
        return played

    def _run(self, attempt: ActionRun, faces: deque[int] | None = None) -> RunResult:
        if attempt.call.verb == CORRECTION:
            corrected = corrections.run(self.rules, self.campaign, self.history.done, attempt)
            played = corrected.result
            step = UndoStep(
                played.label, self.campaign, played.campaign, None, corrected.replaces, corrected.replayed
            )
        else:
            played = run.run(self.rules, self.campaign, attempt, faces)
            if faces is not None:
                # Dice from a script are kept as answers, so that a correction finds them.
                given = {key: answer for key, (_, answer) in played.asked.items()}
                attempt = attempt.but(replies=[Reply(answers=given)] if given else [])
            step = UndoStep(played.label, self.campaign, played.campaign, attempt)
        self.pending = Pending(attempt, played) if played.request else None
        if self.pending is None:
            self._commit(step)
        self.notify()
        return played

    def _replay_pending(self) -> None:
        if self.pending is None:
            self.notify()
            return
        try:
            self._run(self.pending.run)
        except Refusal:
            # The edit took away what the action needed, such as its target.
            self.pending = None
            self.notify()

    def _reopened(self, waiting: ActionRun) -> bool:
        """Whether Back took it out of the history, from where Redo brings it back whole."""
        undone = self.history.undone[-1].run if self.history.undone else None
        return undone is not None and (undone.call, undone.seed) == (waiting.call, waiting.seed)

    def _commit(self, step: UndoStep) -> None:
        if step.after != step.before:
            self.history.push(step)
            self.campaign, self._cancelled = step.after, None

    def busy(self) -> Refusal:
        """The refusal for what cannot be done while a prompt waits."""
        return Refusal(f"Finish or cancel {self.undo_label} first.")

    def notify(self) -> None:
        self.review()
        for listener in list(self.listeners):
            listener()
