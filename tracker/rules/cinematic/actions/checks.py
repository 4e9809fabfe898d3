"""Skill rolls, Notice and saves that the GM calls for."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.actions.common import without
from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Rare, Values, targets
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import action_costs, armour, checks, fumbles, saves, stats
from tracker.rules.cinematic.mechanics.base_actions import Check, Difficulty, Personal
from tracker.rules.cinematic.model.combatant import Person, Stat
from tracker.rules.cinematic.model.conditions import BLINDED, DEAFENED, STUNNED
from tracker.rules.cinematic.model.table import Game, is_person, person
from tracker.rules.cinematic.model.vehicle import Vehicle

_HELMET = {"sight": -1, "hearing": -3}
_EXPERTISE = 2


def _helmet(sheet: Person, sense: str, hood: bool = False) -> list[Term]:
    worn = any(layer.sp.get("head") and not layer.open_faced for layer in sheet.armour)
    times = 2 if hood else 1
    return [Term("Helmet", times * _HELMET[sense])] if worn else []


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


class SkillRoll(Check):
    verb = "roll"
    aliases = ("rolls", "check")
    words = ("skill", "difficulty")
    title = "Skill roll"
    help = "Stat + skill + d10. Easy is 10, average 15, difficult 20, very difficult 25."
    group = "Rolls"
    key = "K"
    skill: Annotated[str, Pick(_skills, free=True), Field(title="Skill", max_length=120)] = "Notice"
    stat: Annotated[Stat | None, Field(title="Stat")] = None
    difficulty: Difficulty = 15
    free: Annotated[bool, Field(title="Takes no action", description="On their own turn it is one.")] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return without(super().asks(table, values), free=not table.acting(values["who"]))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"stat": _stat_and_fumbles(table, values.get("skill") or "Notice")[0]}

    def terms(self, table: Game) -> list[Term]:
        sheet, stat = person(table, self.who), self.stat or _stat_and_fumbles(table, self.skill)[0]
        terms = checks.skill_terms(table, self.who, stat, self.skill)
        if self.skill.casefold() == "notice":
            terms += _helmet(sheet, "sight")
        return terms + (action_costs.penalties(sheet) if self._is_an_action(table) else [])

    def _is_an_action(self, table: Game) -> bool:
        return table.acting(self.who) and not self.free

    def needs(self, table: Game) -> int:
        return self.difficulty

    def run(self, table: Game) -> None:
        name, area = self.skill or self.stat or "REF", _stat_and_fumbles(table, self.skill)[1]
        terms = self.adjusted(self.terms(table))
        if self._is_an_action(table):
            action_costs.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} rolls {name}")
        checked = checks.check(table, self.who, name, terms, self.difficulty, area)
        failure = "failed" if checked.rolled.fumble is None else "fumbled"
        table.announce("passed" if checked.passed else failure)
        if area == "Athletics" and checked.rolled.fumble is not None:
            fumbles.stumble(table, self.who, checked.rolled)


class Notice(Check):
    verb = "notice"
    aliases = ("notices",)
    words = ("target", "difficulty")
    title = "Notice"
    help = "INT + Notice. Passing finds someone who is hidden, or the armour under their coat."
    group = "Rolls"
    target: Annotated[Id | None, Pick(targets, combatants=True), Field(title="Looking for")] = None
    sense: Annotated[Literal["sight", "hearing"], Field(title="By")] = "sight"
    difficulty: Difficulty = 15
    expert: Annotated[bool, Field(title="In their own field")] = False
    hood: Annotated[bool, Rare(), Field(title="Hood under the helmet")] = False

    def terms(self, table: Game) -> list[Term]:
        terms = _helmet(person(table, self.who), self.sense, self.hood)
        if self.expert:
            terms.append(Term("Expertise", _EXPERTISE))
        subject = table.get(self.target) if self.target else None
        if isinstance(subject, Person) and self.sense == "sight":
            worn = [sp for layer in subject.armour if (sp := layer.sp.get("torso"))]
            bulk = table.chart("visible armour").at(armour.sp_now(table, subject, "torso")).whole("Bonus")
            terms.append(Term("Visible armour", bulk + len(worn) - 1 if worn else 0))
        return checks.skill_terms(table, self.who, "INT", "Notice") + [term for term in terms if term.value]

    def needs(self, table: Game) -> int:
        subject = table.get(self.target) if self.target else None
        if isinstance(subject, Vehicle) and subject.craft == "drone":
            return self.difficulty + (10 if "small" in subject.drone else 5)
        return self.difficulty

    def run(self, table: Game) -> None:
        dulled = BLINDED if self.sense == "sight" else DEAFENED
        if table.get(self.who).has(dulled):
            table.warn(f"{ref(self.who)} is {dulled.lower()}.")
        table.begin(f"{ref(self.who)} {'looks' if self.sense == 'sight' else 'listens'}")
        terms = self.adjusted(self.terms(table))
        if not checks.check(table, self.who, "Notice", terms, self.needs(table), "INT").passed:
            table.announce("notices nothing")
        elif self.target and table.get(self.target).hidden:
            table.update(self.target, hidden=False)
            table.announce(f"finds {ref(self.target)}")
        else:
            table.announce("notices it")


Modifier = Annotated[int, Field(title="Modifier", ge=-30, le=30)]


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
        terms += stats.nonzero(Term("Modifier", self.modifier))
        table.begin(f"{ref(self.who)} saves against {self.stat}")
        passed = saves.roll_saves(table, [saves.Save(self.who, f"{self.stat} save", tuple(terms))])[0]
        table.announce("passed" if passed else "failed")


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
        table.announce(fate or "stays up")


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
        table.announce(fate or "holds on")


class SpendLuck(Personal):
    verb = "luck"
    words = ("points",)
    title = "Spend LUCK"
    help = "Adds to their next attack, defence, skill roll or save, even one that is waiting for dice."
    shown = "row"
    group = "Rolls"
    edit = True
    points: Annotated[int, Field(title="Points", ge=1, le=30)] = 1

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and person(table, values["who"]).luck_left > 0

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        if self.points > sheet.luck_left:
            raise Refusal(f"{sheet.ref} has only {count(sheet.luck_left, 'point')} of LUCK left.")
        ready = min(30, sheet.luck_ready + self.points)
        table.update(self.who, luck_spent=sheet.luck_spent + self.points, luck_ready=ready)
        table.begin(f"{sheet.ref} spends LUCK", public=sheet.player)
        table.outcome(f"+{ready} to the next roll")
