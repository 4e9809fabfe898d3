"""Runs one action from the top. It either finishes, or stops with a request and leaves nothing changed."""

from collections import deque
from typing import NamedTuple

from pydantic import ValidationError

from tracker.core.combat import turns
from tracker.core.dice.asking import Answers, Paused
from tracker.core.dice.questions import Answer, Question
from tracker.core.engine.display import Outcome
from tracker.core.engine.hooks import AnyRules
from tracker.core.engine.table import AnyTable, Table
from tracker.core.errors import Refusal, explain
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.log import Entry, Step
from tracker.core.state.model import Call, Model

_SEED_MULTIPLIER, _SEED_MODULUS = 0x5DEECE66D, 2**48


class Reply(Model):
    """What a person gave in one go; Back takes away the last of these."""

    answers: dict[str, Answer] = {}
    roll_the_rest: bool = False


class ActionRun(Model):
    """An action and its answers so far: all that it takes to run it again with the same dice."""

    call: Call
    seed: int
    replies: tuple[Reply, ...] = ()
    paying: tuple[str, int] | None = None
    """Whose owed roll this makes, and which."""

    def answers(self) -> Answers:
        given = {key: answer for reply in self.replies for key, answer in reply.answers.items()}
        return Answers(self.seed, given, any(reply.roll_the_rest for reply in self.replies))


class RunResult(NamedTuple):
    campaign: AnyCampaign
    """Only provisional while `request` has questions."""
    label: str
    entries: tuple[Entry, ...]
    asked: dict[str, tuple[Question, Answer]]
    warnings: tuple[str, ...]
    outcome: Outcome | None = None
    request: dict[str, Question] = {}
    during: Call | None = None
    """Of an action that runs others, the one that has the request."""


def run(
    rules: AnyRules, campaign: AnyCampaign, attempt: ActionRun, faces: deque[int] | None = None
) -> RunResult:
    """With `faces`, even none, nobody is asked: they are used in order, and then the app rolls."""
    answers = attempt.answers()
    if faces is not None:
        answers.unattended, answers.faces = True, faces
    table = Table(rules, campaign, answers)
    outcome, request, during = None, {}, None
    try:
        action = rules.actions.build(attempt.call)
        label = action.label(table)
        try:
            _pay(table, attempt)
            if table.encounter.finished:
                table.warn("This encounter is finished, so what happens here will not reach the cast.")
            outcome = action.run(table)
            who = getattr(action, "who", None)
            if action.attack and table.has(who):
                table.update(str(who), last_attack=attempt.call)
            turns.settle(table)
            table.confirm_warnings()
        except Paused as pause:
            request, during = pause.questions, pause.during
    except ValidationError as error:
        raise Refusal(explain(error)) from error
    except Refusal as refusal:
        raise Refusal(table.encounter.named(str(refusal))) from refusal
    if table.warnings and table.entries and not request:
        passed = tuple(Step(label="Allowed", text=warning) for warning in table.warnings)
        table.entries[0] = table.entries[0].model_copy(update={"steps": passed + table.entries[0].steps})
    if table.asked and not request:
        table.set(seed=(table.encounter.seed * _SEED_MULTIPLIER + 11) % _SEED_MODULUS)
    named = table.encounter.named
    warnings = tuple(map(named, table.warnings))
    return RunResult(
        table.result(), named(label), tuple(table.entries), table.asked, warnings, outcome, request, during
    )


def _pay(table: AnyTable, attempt: ActionRun) -> None:
    if attempt.paying:
        who, index = attempt.paying
        owed = table.get(who).owed
        if index >= len(owed) or owed[index].call != attempt.call:
            raise Refusal("That roll is no longer owed.")
        table.update(who, owed=owed[:index] + owed[index + 1 :])
