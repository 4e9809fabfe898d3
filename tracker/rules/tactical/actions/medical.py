"""Hits from any source, healing, Stress by the GM's word, First Aid, and checks that the GM calls for."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import BaseGasSave, BaseHeal, BaseTakeHit
from tracker.core.combat import conditions
from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Rare, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref
from tracker.core.text.wording import count, signed
from tracker.rules.tactical.actions.task import Commit, Task
from tracker.rules.tactical.mechanics import checks, damage, ranges
from tracker.rules.tactical.mechanics.checks import Check
from tracker.rules.tactical.mechanics.damage import Hit, locations
from tracker.rules.tactical.model.combatant import ACTIONS as ACTIONS_A_ROUND
from tracker.rules.tactical.model.combatant import MOST
from tracker.rules.tactical.model.conditions import LEG_WOUND
from tracker.rules.tactical.model.gear import Amount, Dc
from tracker.rules.tactical.model.table import Game


class TakeHit(BaseTakeHit):
    words = ("damage", "location")
    help = "Damage before armour, as a number or dice. A location works as a called shot."
    damage: Annotated[DiceText, Field(title="Damage")]
    location: Annotated[str | None, Pick(locations), Field(title="Location")] = None
    unmitigated: Annotated[bool, Field(title="Unmitigated", description="Armour does not count.")] = False
    critical: Annotated[bool, Rare(), Field(title="Critical", description="1 more Stress.")] = False
    ap: Annotated[Amount, Rare(), Field(title="Armour less")] = 0

    def run(self, table: Game) -> None:
        self.refuse_negative(self.damage)
        self.begin_entry(table)
        rolled = table.roll(Roll(None, "for damage", self.damage, kind="damage"))
        terms = (Term("Hit", rolled.value),) if self.damage.isdigit() else rolled.terms
        damage.land(table, Hit(self.who, terms, self.location, self.critical, self.unmitigated, self.ap))


class Heal(BaseHeal):
    words = ("wounds",)
    wounds: Annotated[int, Field(title="Wounds healed", ge=1, le=MOST)] = 1

    def run(self, table: Game) -> None:
        sheet = table.get(self.who)
        healed = min(sheet.wounds, self.wounds)
        table.update(self.who, wounds=sheet.wounds - healed)
        table.begin(f"{sheet.ref} is healed")
        table.outcome(count(healed, "wound"))


class ChangeStress(Action):
    verb = "stress"
    words = ("by",)
    title = "Change Stress"
    undo_label = "{who}'s Stress"
    shown = "row"
    group = "Wounds"
    edit = True
    who: Who
    by: Annotated[int, Field(title="By", description="Negative takes Stress away.", ge=-MOST, le=MOST)] = 1

    def run(self, table: Game) -> None:
        damage.add_stress(table, self.who, self.by)
        table.begin(f"{ref(self.who)}'s Stress changes")
        damage.report(table, self.who, [f"{signed(self.by)} Stress"], [], named=False)


def _patients(table: Game, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in sorted(table.everyone(), key=lambda c: not c.has(LEG_WOUND))]


class FirstAid(Task):
    verb = "first aid"
    aliases = ("treat", "treats")
    words = ("target",)
    title = "First Aid"
    undo_label = "{who}'s First Aid"
    listed_as = "First Aid"
    purpose = "for First Aid"
    help = "A success ends the movement penalties of a leg wound."
    group = "Checks"
    target: Annotated[Id, Pick(_patients, combatants=True), Field(title="Patient")]
    commit: Commit = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return any(sheet.has(LEG_WOUND) for sheet in table.everyone())

    def run(self, table: Game) -> None:
        patient = table.get(self.target)
        if not patient.has(LEG_WOUND):
            raise Refusal(f"{patient.ref} has no leg wound to treat.")
        if ranges.out_of_reach(table, self.who, self.target):
            table.warn(f"{patient.ref} is out of reach.")
        passed = self.attempt(table, f"{ref(self.who)} treats {patient.ref}'s leg").passed
        if passed:
            conditions.remove(table, self.target, LEG_WOUND)
        table.announce("treated" if passed else "no effect")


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


ACTIONS = (ResistGas, TakeHit, Heal, ChangeStress, SkillCheck, FirstAid)
