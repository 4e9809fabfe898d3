"""Grappling. The rules name only the condition, so the checks are our default."""

from tracker.core.combat import conditions
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Target, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.rules.tactical.actions.task import Commit, Task
from tracker.rules.tactical.mechanics import checks, grips, ranges
from tracker.rules.tactical.mechanics.checks import Check
from tracker.rules.tactical.model.conditions import GRAPPLED, RESTRAINED
from tracker.rules.tactical.model.table import Game


def _against(table: Game, check: Check, opponent: str) -> Check:
    return check.plus(checks.harder(f"{ref(opponent)}'s PHYS", table.get(opponent).physique))


class Grapple(Task):
    verb = "grapple"
    aliases = ("grapples",)
    words = ("target",)
    title = listed_as = "Grapple"
    chart = "grappling"
    purpose = "to grapple"
    help = "One action. They cannot move or dive until they escape. A second success restrains them."
    group = "Attacks"
    target: Target
    commit: Commit = False

    def plain_check(self, table: Game) -> Check:
        return _against(table, super().plain_check(table), self.target)

    def run(self, table: Game) -> None:
        if self.target == self.who:
            raise Refusal("A grapple needs someone else as its target.")
        if ranges.out_of_reach(table, self.who, self.target):
            table.warn(f"{ref(self.target)} is out of {ref(self.who)}'s reach.")
        table.update(self.who, hidden=False)
        if not self.attempt(table, f"{ref(self.who)} grapples {ref(self.target)}").passed:
            table.announce("they twist away")
            return
        grip = RESTRAINED if grips.holder_of(table.get(self.target)) == self.who else GRAPPLED
        grips.let_go(table, self.who)
        grips.let_go(table, self.target)
        conditions.apply(table, self.target, grip, source=self.who)
        table.announce(grip.lower())


class Escape(Task):
    verb = "escape"
    aliases = ("escapes",)
    title = "Escape a grapple"
    listed_as = "Escape"
    chart = "grappling"
    purpose = "to escape"
    help = "One action, and the only one open to someone who is restrained by a grapple."
    group = "Attacks"
    commit: Commit = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.has(grips.holder_of(table.get(values["who"])))

    def plain_check(self, table: Game) -> Check:
        holder = grips.holder_of(table.get(self.who))
        if holder is None or not table.has(holder):
            raise Refusal(f"Nobody is holding {ref(self.who)}.")
        return _against(table, super().plain_check(table), holder)

    def run(self, table: Game) -> None:
        check, held = self.check(table), table.get(self.who).conditions
        # Freed while it is paid for, so that being restrained draws no warning.
        grips.free(table, self.who)
        self.pay(table)
        table.begin(f"{ref(self.who)} tries to escape")
        if checks.make(table, check).passed:
            table.announce("free")
        else:
            table.update(self.who, conditions=held)
            table.announce("still held")


class LetGo(Action):
    verb = "let go"
    aliases = ("lets go",)
    title = "Let go"
    undo_label = "{who} letting go"
    help = "It is free. Moving off or going down also ends a grapple."
    group = "Attacks"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(grips.held_by(table, values["who"]))

    def run(self, table: Game) -> None:
        if not grips.held_by(table, self.who):
            raise Refusal(f"{ref(self.who)} is holding nobody.")
        grips.let_go(table, self.who)
        table.begin(f"{ref(self.who)} lets go")


ACTIONS = (Grapple, Escape, LetGo)
