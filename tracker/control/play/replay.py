"""Plays earlier steps again on a changed fight, each on the dice that it had."""

from collections.abc import Sequence

from tracker.control.play.history import UndoStep
from tracker.core import run
from tracker.core.actions.turns import Next
from tracker.core.combat import turns
from tracker.core.dice.asking import CONFIRM_KEY
from tracker.core.dice.questions import Answer
from tracker.core.engine.hooks import AnyRules
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.run import ActionRun, Reply, RunResult
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.model import Call
from tracker.core.tactics.actions import Play


class NeedsAnswer(Exception):
    """A step needs an answer that nobody has given before."""

    def __init__(self, result: RunResult) -> None:
        self.result = result


def _passes_turn(step: UndoStep) -> bool:
    return step.run is not None and step.run.call.verb == Next.verb


class Replay:
    """The state of a replay. `outer` holds the answers to new questions, keyed by run number and key."""

    def __init__(self, rules: AnyRules, outer: ActionRun, start: AnyCampaign, serial: int) -> None:
        self.rules, self.outer, self.state, self.serial = rules, outer, start, serial
        self.steps: list[UndoStep] = []
        self.notes: list[str] = []
        self._runs = 0

    def new(self, call: Call) -> None:
        self._run(ActionRun(call=call, seed=self.outer.seed), None)

    def changed(self, step: UndoStep, call: Call, answers: dict[str, Answer]) -> None:
        assert step.run is not None
        self._run(step.run.but(call=call, replies=(*step.run.replies, Reply(answers=answers))), step)

    def again(self, steps: Sequence[UndoStep]) -> None:
        merged: set[UndoStep] = set()
        for index, step in enumerate(steps):
            if step.run is None:
                self._add(step.label, step.after.with_encounter(self.state.encounter), None)
            elif not _passes_turn(step):
                self._act(step, step.run)
                if step.run.call.verb == Play.verb and steps[index + 1 :]:
                    self._pass_over(step, step.run.but(call=Next().call()))
            elif step not in merged:
                merged.update(self._pass_turn(step, step.run, steps[index + 1 :]))

    def _act(self, step: UndoStep, attempt: ActionRun) -> None:
        who = attempt.call.values.get("who")
        was, now = Table(self.rules, step.before), Table(self.rules, self.state)
        try:
            own = self.rules.actions[attempt.call.verb].shown in ("bar", "more")
            if own and isinstance(who, str) and now.has(who) and now.out(who) and not was.out(who):
                raise Refusal(f"{now.get(who).name} is out of the fight by then.")
            self._run(attempt, step)
        except Refusal as refusal:
            self.notes.append(f"No longer applies: {step.label}. {refusal}")

    def _pass_turn(self, step: UndoStep, attempt: ActionRun, later: Sequence[UndoStep]) -> list[UndoStep]:
        """Replays a Next, to end on the same turn as before. Returns the later ones merged into it."""
        now, skipped = Table(self.rules, self.state), []
        ended = step.before.encounter.slot
        if ended and self.state.encounter.slot and not any(map(now.has, ended.members)):
            return []
        for following in filter(_passes_turn, later):
            slot = following.before.encounter.slot
            if slot is None or turns.standing(now, slot):
                break
            skipped.append(following)
        # Whatever fell due in the turns that are now skipped falls due in this pass, on its own dice.
        dice = [Reply(answers=self._dice_of(each)) for each in (*reversed(skipped), step)] if skipped else []
        attempt = attempt.but(replies=(*dice, *attempt.replies))
        self._act(step, attempt)
        if later:
            self._pass_over(step, attempt)
        return skipped

    def _pass_over(self, step: UndoStep, attempt: ActionRun) -> None:
        """Passes the turns of those who were out of the fight when this step was first played."""
        now, then = Table(self.rules, self.state), Table(self.rules, step.after)
        tick = then.clock.tick
        for _ in self.state.encounter.order:
            slot = self.state.encounter.slot
            if slot is None or turns.standing(then, slot) or self.state.encounter.clock.tick > tick:
                break
            self.notes.append(
                now.encounter.named(f"{turns.slot_name(now, slot)} is passed over in a turn since played.")
            )
            self._run(attempt, step)

    def _dice_of(self, step: UndoStep) -> dict[str, Answer]:
        assert step.run is not None
        return {key: answer for key, (_, answer) in run.run(self.rules, step.before, step.run).asked.items()}

    def _run(self, attempt: ActionRun, old: UndoStep | None) -> None:
        """Run one action. Its warnings are confirmed automatically, and noted if they are new."""
        self._runs += 1
        prefix, replies = f"{self._runs}#", self.outer.replies
        given = {
            k.removeprefix(prefix): a for r in replies for k, a in r.answers.items() if k.startswith(prefix)
        }
        extra = Reply(
            answers=given | {CONFIRM_KEY: Answer()}, roll_the_rest=any(r.roll_the_rest for r in replies)
        )
        attempt = attempt.but(replies=(*attempt.replies, extra))
        # Later actions know things by id, so what is made again must get the ids that it had.
        played = run.run(self.rules, self._numbered_from(old.before.serial), attempt) if old else None
        if old is None or played is None or played.campaign.serial > old.after.serial:
            played = run.run(self.rules, self._numbered_from(self.serial), attempt)
        if played.request:
            raise NeedsAnswer(played._replace(request={prefix + key: q for key, q in played.request.items()}))
        self.serial = max(self.serial, played.campaign.serial)
        self._add(played.label, played.campaign, attempt)
        if old:
            logged = old.after.encounter.log[len(old.before.encounter.log) :]
            allowed = {old.after.encounter.named(step.text) for entry in logged for step in entry.steps}
            self.notes += [
                f"Against the rules now: {text}" for text in played.warnings if text not in allowed
            ]

    def _add(self, label: str, after: AnyCampaign, attempt: ActionRun | None) -> None:
        self.steps.append(UndoStep(label, self.state, after, attempt))
        self.state = after

    def _numbered_from(self, serial: int) -> AnyCampaign:
        return self.state.model_copy(update={"serial": serial})
