"""Checks that the GM calls for, and the one against gas that a player left owed."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import BaseGasSave
from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Values
from tracker.core.state.model import Name
from tracker.core.text.references import ref
from tracker.rules.tactical.actions.task import Commit, Task
from tracker.rules.tactical.mechanics import checks
from tracker.rules.tactical.mechanics.checks import Check
from tracker.rules.tactical.model.combatant import ACTIONS as ACTIONS_A_ROUND
from tracker.rules.tactical.model.gear import Dc
from tracker.rules.tactical.model.table import Game


def known_skills(table: Game) -> list[str]:
    return [row.text("Skill") for row in table.chart("skills").rows]


def _skills(table: Game, values: Values) -> list[Option]:
    names = [*table.get(values["who"]).skills, *known_skills(table), "PHYS", "REF"]
    return [Option(name, name) for name in dict.fromkeys(names)]


class SkillCheck(Task):
    verb = "check"
    aliases = ("roll", "rolls")
    words = ("skill", "dc")
    title = "Check"
    help = "The base dice and a skill rank or an attribute, against a DC."
    group = "Checks"
    key = "K"
    skill: Annotated[Name, Pick(_skills, free=True), Field(title="Skill")] = "Instinct"
    dc: Annotated[Dc, Field(title="DC")] = 8
    cost: Annotated[
        int | None, Field(title="Actions", description="0 if it is forced on them.", ge=0, le=ACTIONS_A_ROUND)
    ] = None
    commit: Commit = False

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"cost": int(table.acting(values["who"]))}

    def plain_check(self, table: Game) -> Check:
        terms = checks.own_modifiers(table, self.who, self.skill)
        return Check(self.who, self.skill, f"for {self.skill}", self.skill, self.dc, terms)

    def usual_actions(self, table: Game) -> int:
        return int(table.acting(self.who)) if self.cost is None else self.cost

    def run(self, table: Game) -> None:
        grade = self.attempt(table, f"{ref(self.who)} makes a check of {self.skill}").grade
        table.announce(grade.words)


class ResistGas(BaseGasSave):
    words = ("payload", "strength")
    title = "Gas check"
    doing = "fights off the"
