"""Skill rolls that the GM calls for."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.state.log import Term, total
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import checks
from tracker.rules.cinematic.model.combatant import Stat
from tracker.rules.cinematic.model.game import Game, is_person, person


def _skills(table: Game, values: Values) -> list[Option]:
    own = person(table, values["who"]).skills if is_person(table, values.get("who")) else {}
    common = (row.text("Skill") for row in table.chart("skills").rows)
    return [Option(name, name) for name in dict.fromkeys([*own, *common])]


def _stat_and_fumbles(table: Game, skill: str) -> tuple[Stat, str]:
    for row in table.chart("skills").rows:
        if row.text("Skill").casefold() == skill.casefold():
            stat: Any = row.text("Stat")
            return stat, row.text("Fumbles as")
    return "REF", ""


class SkillRoll(Rolling):
    verb = "roll"
    aliases = ("rolls", "check")
    words = ("skill", "difficulty")
    title = "Skill roll"
    help = "Stat + skill + d10. Easy is 10, average 15, difficult 20, very difficult 25."
    group = "Rolls"
    key = "K"
    skill: Annotated[str, Pick(_skills, free=True), Field(title="Skill", max_length=120)] = "Notice"
    stat: Annotated[Stat | None, Field(title="Stat")] = None
    difficulty: Annotated[int, Field(title="Difficulty", ge=1, le=99)] = 15

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"])

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"stat": _stat_and_fumbles(table, values.get("skill") or "Notice")[0]}

    def _terms(self, table: Game) -> list[Term]:
        return checks.skill_terms(
            table, self.who, self.stat or _stat_and_fumbles(table, self.skill)[0], self.skill
        )

    def preview(self, table: Game) -> Preview:
        terms = self._terms(table)
        return Preview(tuple(terms), summary=f"= {total(self.adjusted(terms))} against {self.difficulty}")

    def run(self, table: Game) -> None:
        name, area = self.skill or self.stat or "REF", _stat_and_fumbles(table, self.skill)[1]
        table.begin(f"{ref(self.who)} rolls {name}")
        checked = checks.check(
            table, self.who, name, self.adjusted(self._terms(table)), self.difficulty, area
        )
        verdict = "passed" if checked.passed else "failed" if checked.rolled.fumble is None else "fumbled"
        table.outcome(verdict, told=verdict)
        if area == "Athletics" and checked.rolled.fumble is not None:
            from tracker.rules.cinematic.mechanics import fumbles as mishaps

            mishaps.stumble(table, self.who, checked.rolled)


ACTIONS = (SkillRoll,)
