"""Checks that the GM calls for, and the save against gas that a player left owed."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions.common import BaseGasSave
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.state.log import total
from tracker.core.text.references import ref
from tracker.rules.gunfight.mechanics import checks
from tracker.rules.gunfight.model.combatant import Stat
from tracker.rules.gunfight.model.table import Game


def _skill_options(table: Game, values: Values) -> list[Option]:
    return [Option(skill, skill) for skill in table.get(values["who"]).skills]


class Check(Rolling):
    verb = "check"
    aliases = ("checks",)
    words = ("stat", "skill", "dv")
    title = "Skill check"
    help = "A d10, a stat and any skill against a DV. It takes no action."
    stat: Annotated[Stat, Field(title="Stat")] = "intellect"
    skill: Annotated[str | None, Pick(_skill_options), Field(title="Skill")] = None
    dv: Annotated[int, Field(title="DV", ge=1, le=99)] = 15

    def preview(self, table: Game) -> Preview:
        terms = checks.stat_terms(table.get(self.who), self.stat, self.skill or "")
        return Preview(terms, summary=f"= {total(self.adjusted(terms))} against DV {self.dv}")

    def run(self, table: Game) -> None:
        name, terms = self.skill or self.stat.capitalize(), self.adjusted(self.preview(table).terms)
        table.begin(f"{ref(self.who)} checks {name}")
        verdict = "passed" if checks.check(table, self.who, name, f"for {name}", terms, self.dv) else "failed"
        table.announce(verdict)


ACTIONS = (Check, BaseGasSave)
