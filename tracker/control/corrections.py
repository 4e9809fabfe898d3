"""Changing or taking back an earlier action, with the later ones played again on the dice that they had."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tracker.control.history import CORRECTION, Done
from tracker.core import overview, play
from tracker.core.asking import CONFIRM_KEY
from tracker.core.errors import Refusal
from tracker.core.model import Call, Id, Model
from tracker.core.play import Play, Played, Reply
from tracker.core.questions import Answer, Confirm
from tracker.core.ruleset import AnyRules
from tracker.core.state import AnyCampaign
from tracker.core.table import Table

_MOST_LINES = 14


class Correction(Model):
    entry: int
    """Any log entry that the action wrote."""
    call: Call | None = None
    """None takes the action back."""
    answers: dict[str, Answer] = {}
    first: Call | None = None
    """Something that should have happened just before it."""

    def as_call(self) -> Call:
        return Call(verb=CORRECTION, values=self.model_dump(mode="json", exclude_defaults=True))


@dataclass(frozen=True)
class Corrected:
    played: Played
    replaces: int = 0
    replayed: tuple[Done, ...] = ()


def timeline(done: Iterable[Done]) -> list[Done]:
    """The steps that led to the present state, with each correction's in place of those that it replaced."""
    steps: list[Done] = []
    for step in done:
        if step.replaces:
            steps[max(0, len(steps) - step.replaces) :] = step.replayed
        else:
            steps.append(step)
    return steps


def _last_entry(campaign: AnyCampaign) -> int:
    return campaign.encounter.log[-1].id if campaign.encounter.log else 0


def find(steps: Sequence[Done], entry: int) -> int:
    """Which step wrote that entry in the open encounter."""
    for index, step in reversed(list(enumerate(steps))):
        same_fight = step.before.current == step.after.current
        if step.play is None and not (same_fight and step.before.encounter == step.after.encounter):
            raise Refusal(f"That came before {step.label}, which a correction cannot reach past.")
        if step.play and _last_entry(step.before) < entry <= _last_entry(step.after):
            return index
    raise Refusal("That is further back than the undo history goes.")


def _summaries(before: AnyCampaign, after: AnyCampaign) -> list[str]:
    encounter = after.encounter
    return [encounter.named(entry.summary) for entry in encounter.log[len(before.encounter.log) :]]


def _states(rules: AnyRules, campaign: AnyCampaign) -> dict[Id, tuple[str, str]]:
    table = Table(rules, campaign)

    def state(who: Id) -> str:
        row = overview.row(table, who)
        words = [table.out(who), row.brief, *(c.name for c in table.get(who).conditions)]
        return table.encounter.named(", ".join(dict.fromkeys(filter(None, words))))

    return {c.id: (c.name, state(c.id)) for c in table.everyone()}


class _Replay:
    def __init__(self, rules: AnyRules, outer: Play, start: AnyCampaign, serial: int) -> None:
        self.rules, self.outer, self.state, self.serial = rules, outer, start, serial
        self.steps: list[Done] = []
        self.notes: list[str] = []

    def again(self, number: int, attempt: Play, old: Done | None) -> Played:
        """Warnings are passed, and listed in the preview."""
        prefix, replies = f"{number}#", self.outer.replies
        given = {
            k.removeprefix(prefix): a for r in replies for k, a in r.answers.items() if k.startswith(prefix)
        }
        extra = Reply(
            answers=given | {CONFIRM_KEY: Answer()}, roll_the_rest=any(r.roll_the_rest for r in replies)
        )
        attempt = attempt.but(replies=(*attempt.replies, extra))
        # Later actions know things by id, so what is made again must get the ids that it had.
        played = play.run(self.rules, self._numbered_from(old.before.serial), attempt) if old else None
        if old is None or played is None or played.campaign.serial > old.after.serial:
            played = play.run(self.rules, self._numbered_from(self.serial), attempt)
        if played.request:
            return replace(
                played, request={prefix + key: question for key, question in played.request.items()}
            )
        self.serial = max(self.serial, played.campaign.serial)
        self.add(played.label, played.campaign, attempt)
        return played

    def add(self, label: str, after: AnyCampaign, attempt: Play | None) -> None:
        self.steps.append(Done(label, self.state, after, attempt))
        self.state = after

    def compare(self, old: Done, played: Played) -> None:
        was, now = _summaries(old.before, old.after), _summaries(self.steps[-1].before, self.state)
        self.notes += [f"Now: {summary}" for summary in now if summary not in was]
        logged = old.after.encounter.log[len(old.before.encounter.log) :]
        allowed = {old.after.encounter.named(step.text) for entry in logged for step in entry.steps}
        self.notes += [f"Against the rules now: {text}" for text in played.warnings if text not in allowed]

    def _numbered_from(self, serial: int) -> AnyCampaign:
        return self.state.model_copy(update={"serial": serial})


def run(rules: AnyRules, campaign: AnyCampaign, done: Iterable[Done], outer: Play) -> Corrected:
    """Like `play.run`: it stops for each new roll, and last of all with the preview to confirm."""
    correction, steps = Correction.model_validate(outer.call.values), timeline(done)
    steps = steps[find(steps, correction.entry) :]
    label = f"{'correcting' if correction.call else 'taking back'} {steps[0].label}"
    replay = _Replay(rules, outer, steps[0].before, campaign.serial)
    if correction.first:
        played = replay.again(-1, Play(call=correction.first, seed=outer.seed), None)
        if played.request:
            return Corrected(replace(played, label=label))
    for number, step in enumerate(steps):
        if step.play is None:
            replay.add(step.label, step.after.with_encounter(replay.state.encounter), None)
            continue
        if number == 0 and correction.call is None:
            continue
        attempt = step.play
        if number == 0:
            attempt = attempt.but(
                call=correction.call, replies=(*attempt.replies, Reply(answers=correction.answers))
            )
        try:
            played = replay.again(number, attempt, step)
        except Refusal as refusal:
            if number == 0:
                raise
            replay.notes.append(f"No longer applies: {step.label}. {refusal}")
            continue
        if played.request:
            return Corrected(replace(played, label=label))
        replay.compare(step, played)
    result = replay.state.model_copy(update={"serial": replay.serial})
    if CONFIRM_KEY in outer.answers().given:
        replayed = [*replay.steps[:-1], *(replace(last, after=result) for last in replay.steps[-1:])]
        return Corrected(Played(result, label, (), {}, ()), len(steps), tuple(replayed))
    was, now = _states(rules, campaign), _states(rules, result)
    changes = [
        f"{name}: {was[who][1]} → {state}"
        for who, (name, state) in now.items()
        if was.get(who, (0, state))[1] != state
    ]
    lines = [*replay.notes, *changes] or ["Nobody's condition changes."]
    lines[_MOST_LINES:] = [f"And {len(lines) - _MOST_LINES} more."] if lines[_MOST_LINES:] else []
    question = Confirm(tuple(lines), purpose=f"{label[0].upper()}{label[1:]}: apply this?")
    return Corrected(Played(result, label, (), {}, (), request={CONFIRM_KEY: question}))
