"""What every action with a roll shares: its cost, Fully Commit, and the GM's say over the modifiers."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Rare
from tracker.rules.tactical.mechanics import action_costs, checks
from tracker.rules.tactical.mechanics.checks import Check, Modifier, Result
from tracker.rules.tactical.model.combatant import ACTIONS
from tracker.rules.tactical.model.table import Game

Commit = Annotated[bool, Field(title="Fully Commit", description="All three actions, for a bonus die.")]
COMMITTED = checks.die("Fully Commit")


def actions_for(table: Game, name: str, chart: str = "checks") -> int:
    return max(0, table.chart(chart).named(name).whole("Actions"))


class Task(Rolling):
    listed_as: ClassVar[str] = ""
    """Its row in the rule table of checks, which gives the skill, the DC and the cost."""
    chart: ClassVar[str] = "checks"
    purpose: ClassVar[str] = ""
    bonus: Annotated[
        int, Rare(), Field(title="Bonus dice", description="Negative for penalty dice.", ge=-9, le=9)
    ] = 0

    def plain_check(self, table: Game) -> Check:
        """The check as the rules give it, before the GM's changes."""
        return checks.standard(table, self.who, self.listed_as, self.purpose, chart=self.chart)

    def usual_actions(self, table: Game) -> int:
        return actions_for(table, self.listed_as, self.chart) if self.listed_as else 1

    @property
    def committed(self) -> bool:
        return bool(getattr(self, "commit", False))

    def actions(self, table: Game) -> int:
        return ACTIONS if self.committed else self.usual_actions(table)

    def _proposed(self, table: Game) -> Check:
        check = self.plain_check(table)
        if self.committed:
            check = check.plus(COMMITTED)
        return check.plus(checks.die("The GM", self.bonus)) if self.bonus else check

    def check(self, table: Game) -> Check:
        proposed = self._proposed(table)
        kept = (each for each in proposed.modifiers if each.term.key not in self.off)
        offered = {each.term.key: each for each in checks.OFFERED}
        added = (offered.get(name, Modifier(name, 0))._replace(value=value) for name, value in self.extra)
        return replace(proposed, modifiers=(*kept, *added))

    def preview(self, table: Game) -> Preview:
        summary = checks.summary(table, self.check(table))
        if actions := self.actions(table):
            summary += f" · {action_costs.cost(table, self.who, actions)}"
        terms = tuple(each.term for each in self._proposed(table).modifiers)
        return Preview(terms, tuple(each.term for each in checks.OFFERED), summary)

    def pay(self, table: Game) -> None:
        if self.committed and self.usual_actions(table) > 1:
            table.warn("Fully Commit is for a task of one action.")
        action_costs.spend(table, self.who, self.actions(table))

    def attempt(self, table: Game, headline: str) -> Result:
        check = self.check(table)
        self.pay(table)
        table.begin(headline)
        return checks.make(table, check)
