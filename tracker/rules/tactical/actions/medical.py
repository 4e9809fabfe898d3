"""Hits from any source, healing, Stress by the GM's word, and First Aid."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions.common import BaseHeal, BaseTakeHit
from tracker.core.combat import conditions
from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Rare, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, signed
from tracker.rules.tactical.actions.task import Commit, Task
from tracker.rules.tactical.mechanics import damage, ranges
from tracker.rules.tactical.mechanics.damage import Hit, locations
from tracker.rules.tactical.model.combatant import MOST
from tracker.rules.tactical.model.conditions import LEG_WOUND
from tracker.rules.tactical.model.gear import Amount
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
