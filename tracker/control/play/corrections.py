"""Changing or taking back an earlier action, with the later ones played again on the dice that they had."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from tracker.control.play.history import CORRECTION, UndoStep
from tracker.control.play.replay import NeedsAnswer, Replay
from tracker.core.dice.asking import CONFIRM_KEY
from tracker.core.dice.questions import Answer, Confirm
from tracker.core.engine.hooks import AnyRules
from tracker.core.engine.table import AnyTable, Table
from tracker.core.errors import Refusal
from tracker.core.run import ActionRun, RunResult
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.model import Call, Id, Model

_MOST_LINES = 14


class Correction(Model):
    entry: int
    """Any log entry that the action wrote."""
    call: Call | None = None
    """None takes the action back."""
    answers: dict[str, Answer] = {}
    first: Call | None = None
    """Something that should have happened just before it."""
    edits: tuple[Call, ...] = ()
    """Changes to sheets as they were then, which come before even that."""

    def as_call(self) -> Call:
        return Call(verb=CORRECTION, values=self.model_dump(mode="json", exclude_defaults=True))


@dataclass(frozen=True)
class Corrected:
    result: RunResult
    replaces: int = 0
    replayed: tuple[UndoStep, ...] = ()


def timeline(done: Iterable[UndoStep]) -> list[UndoStep]:
    """The steps that led to the present state, with each correction's in place of those that it replaced."""
    steps: list[UndoStep] = []
    for step in done:
        if step.replaces:
            steps[max(0, len(steps) - step.replaces) :] = step.replayed
        else:
            steps.append(step)
    return steps


def _last_entry(campaign: AnyCampaign) -> int:
    return campaign.encounter.log[-1].id if campaign.encounter.log else 0


def find(steps: Sequence[UndoStep], entry: int) -> int:
    """Which step wrote that entry in the open encounter."""
    for index, step in reversed(list(enumerate(steps))):
        same_fight = step.before.current == step.after.current
        if step.run is None and not (same_fight and step.before.encounter == step.after.encounter):
            raise Refusal(f"That came before {step.label}, which a correction cannot reach past.")
        if step.run and _last_entry(step.before) < entry <= _last_entry(step.after):
            return index
    raise Refusal("That is further back than the undo history goes.")


def _summaries(before: AnyCampaign, after: AnyCampaign) -> list[str]:
    encounter = after.encounter
    return [encounter.named(entry.summary) for entry in encounter.log[len(before.encounter.log) :]]


def state_in_words(table: AnyTable, who: Id, separator: str) -> str:
    """Why they are out, their wounds in brief, and their conditions."""
    conditions = (condition.name for condition in table.get(who).conditions)
    words = (table.out(who), table.rules.presenter.brief(table, who), *conditions)
    return table.encounter.named(separator.join(dict.fromkeys(filter(None, words))))


def _states(rules: AnyRules, campaign: AnyCampaign) -> dict[Id, tuple[str, str]]:
    table = Table(rules, campaign)
    return {c.id: (c.name, state_in_words(table, c.id, ", ")) for c in table.everyone()}


def _changes(rules: AnyRules, start: AnyCampaign, old: AnyCampaign, new: AnyCampaign) -> list[str]:
    """How people end up, and then which results differ."""
    was, now = _states(rules, old), _states(rules, new)
    lines = [
        f"{name} is now {state} (was {was[who][1]})"
        for who, (name, state) in now.items()
        if who in was and was[who][1] != state
    ]
    before, after = _summaries(start, old), _summaries(start, new)
    for kind, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            lines += [*(f"Was: {line}" for line in before[a:b]), *(f"Now: {line}" for line in after[c:d])]
    return lines


def run(rules: AnyRules, campaign: AnyCampaign, done: Iterable[UndoStep], outer: ActionRun) -> Corrected:
    """Run a correction. Like `run.run` it pauses for each new roll, and then for the preview."""
    correction, steps = Correction.model_validate(outer.call.values), timeline(done)
    steps = steps[find(steps, correction.entry) :]
    label = f"{'correcting' if correction.call else 'taking back'} {steps[0].label}"
    replay = Replay(rules, outer, steps[0].before, campaign.serial)
    try:
        for edit in correction.edits:
            replay.new(edit)
        if correction.first:
            replay.new(correction.first)
        if correction.call:
            replay.changed(steps[0], correction.call, correction.answers)
        replay.again(steps[1:])
    except NeedsAnswer as waiting:
        return Corrected(waiting.result._replace(label=label))
    result = replay.state.model_copy(update={"serial": replay.serial})
    if CONFIRM_KEY in outer.answers().given:
        replayed = [*replay.steps[:-1], *(replace(last, after=result) for last in replay.steps[-1:])]
        return Corrected(RunResult(result, label, (), {}, ()), len(steps), tuple(replayed))
    lines = [*replay.notes, *_changes(rules, steps[0].before, campaign, result)] or ["No result changes."]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"And {len(lines) - _MOST_LINES} more."]
    question = Confirm(tuple(lines), purpose=f"{label[0].upper()}{label[1:]}: apply this?")
    return Corrected(RunResult(result, label, (), {}, (), request={CONFIRM_KEY: question}))
