"""Skill rolls and saves that the GM calls for."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.action import Rolling
from tracker.core.display import Preview
from tracker.core.fields import Pick, Values
from tracker.core.log import Term, ref, total
from tracker.core.questions import Option
from tracker.rules.cinematic import checks, saves, stats
from tracker.rules.cinematic.game import Game, is_person, person
from tracker.rules.cinematic.person import Stat
from tracker.rules.cinematic.readiness import Personal
from tracker.rules.cinematic.states import STUNNED

Modifier = Annotated[int, Field(title="Modifier", ge=-30, le=30)]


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
            from tracker.rules.cinematic.gunplay import mishaps

            mishaps.stumble(table, self.who, checked.rolled)


class StatSave(Personal):
    verb = "save"
    aliases = ("saves",)
    words = ("stat", "modifier")
    title = "Save"
    help = "A d10 under a stat. A 1 always passes and a 10 always fails."
    group = "Rolls"
    stat: Annotated[Stat, Field(title="Stat")] = "BODY"
    modifier: Modifier = 0

    def run(self, table: Game) -> None:
        terms = stats.stat_terms(table, person(table, self.who), self.stat)
        terms += [Term("Modifier", self.modifier)] if self.modifier else []
        table.begin(f"{ref(self.who)} saves against {self.stat}")
        passed = saves.roll_saves(table, [saves.Save(self.who, f"{self.stat} save", tuple(terms))])[0]
        table.outcome("passed" if passed else "failed", told="passed" if passed else "failed")


class StunSave(Personal):
    verb = "stun save"
    words = ("modifier",)
    title = "Stun save"
    help = "Failing stuns them; passing brings round someone who is stunned."
    group = "Rolls"
    modifier: Modifier = 0

    def run(self, table: Game) -> None:
        table.begin(f"{ref(self.who)} makes a stun save")
        save = saves.stun_save(table, self.who, self.modifier)
        fate = saves.settle(table, [save], recovering=table.get(self.who).has(STUNNED)).get(self.who)
        table.outcome(fate or "stays up", told=fate or "stays up")


class DeathSave(Personal):
    verb = "death save"
    title = "Death save"
    group = "Rolls"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and saves.dying(table, values["who"])

    def run(self, table: Game) -> None:
        if not saves.dying(table, self.who):
            table.warn(f"{ref(self.who)} is not dying.")
        table.begin(f"{ref(self.who)} makes a death save")
        fate = saves.settle(table, [saves.death_save(table, self.who)]).get(self.who)
        table.outcome(fate or "holds on", told=fate or "holds on")


ACTIONS = (SkillRoll, StatSave, StunSave, DeathSave)
