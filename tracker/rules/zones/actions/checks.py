"""Skill rolls that the GM calls for, and the base classes of rolls and of actions for people."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import vehicles
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import checks, hulls, stress
from tracker.rules.zones.model.combatant import ATTRIBUTES, SKILLS, Person
from tracker.rules.zones.model.conditions import dead
from tracker.rules.zones.model.table import Game, person_or_none


def _skills(table: Game, values: Values) -> list[Option]:
    if vehicles.is_vehicle(table, values.get("who")):
        return [Option(name, name) for name in ("Piloting", "Observation")]
    names = (
        (*SKILLS, *ATTRIBUTES) if person_or_none(table, values.get("who")) else ("Mobility", "Observation")
    )
    return [Option(name, name) for name in names]


class Check(checks.PoolAction):
    """An action that rolls one skill."""

    def skill_name(self) -> str:
        raise NotImplementedError

    def pool(self, table: Game) -> checks.Pool:
        sheet, skill = table.get(self.who), self.skill_name()
        terms = checks.skill_terms(sheet, skill) + checks.help_terms(sheet)
        if skill == "Piloting" and (craft := hulls.driven_by(table, self.who)):
            terms += hulls.handling_terms(craft)
        return checks.Pool(self.who, skill, tuple(terms))

    def preview(self, table: Game) -> Preview:
        return self.pool_preview(table)

    def roll(self, table: Game) -> checks.Thrown:
        return checks.attempt(table, self.adjusted_pool(table), "Roll", push=self.push)


class SkillRoll(Check):
    verb = "roll"
    aliases = ("rolls", "check")
    words = ("skill",)
    title = "Skill roll"
    help = "Attribute + skill, and a stress die for each point of Stress. It costs no action."
    shown = "bar"
    key = "K"
    skill: Annotated[str, Pick(_skills), Field(title="Skill")] = "Observation"

    def skill_name(self) -> str:
        if self.skill not in (*SKILLS, *ATTRIBUTES):
            raise Refusal(f"There is no skill called “{self.skill}”.")
        return self.skill

    def run(self, table: Game) -> None:
        table.begin(f"{ref(self.who)} rolls {self.skill}")
        thrown = self.roll(table)
        told = "passed" if thrown.successes else "failed"
        table.outcome("failed" if thrown.messed_up else checks.successes(thrown.successes), told=told)
        stress.report_response(table, self.who, thrown.response)


class Personal(Action):
    """An action for people, and not for creatures."""

    who: Who

    @classmethod
    def suits(cls, sheet: Person) -> bool:
        return not dead(sheet)

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        sheet = person_or_none(table, values["who"])
        return sheet is not None and cls.suits(sheet)
