"""Being healed or stabilised."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.actions.readiness import Personal
from tracker.rules.cinematic.mechanics import action_costs as economy
from tracker.rules.cinematic.mechanics import checks, saves
from tracker.rules.cinematic.model.conditions import STABLE
from tracker.rules.cinematic.model.game import Game, is_person, people, person

MEDICAL_SKILLS = ("First Aid", "Medical Tech")
_FACILITIES = (Term("Ambulance", 3), Term("Life support", 3), Term("Hospital", 5))


class Heal(Personal):
    verb = "heals"
    aliases = ("heal",)
    words = ("wounds",)
    title = "Heal"
    shown = "row"
    group = "Wounds"
    edit = True
    wounds: Annotated[int, Field(title="Wounds healed", ge=1, le=9999)] = 1

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        left = max(0, sheet.wounds - self.wounds)
        table.update(self.who, wounds=left, damage_at=sheet.damage_at if left else {})
        table.begin(f"{sheet.ref} is healed")
        table.outcome(count(sheet.wounds - left, "wound"))


def _dying(table: Game, values: Values) -> list[Option]:
    return [
        Option(c.id, c.name) for c in people(table) if c.id != values.get("who") and saves.dying(table, c.id)
    ]


class Stabilise(Rolling):
    verb = "stabilise"
    aliases = ("stabilises", "stabilize")
    words = ("target",)
    title = "Stabilise"
    help = "TECH and a medical skill against the patient's wounds. It ends their death saves."
    group = "Wounds"
    target: Annotated[Id, Pick(_dying, combatants=True), Field(title="Patient")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"]) and bool(_dying(table, values))

    def _terms(self, table: Game) -> list[Term]:
        medic = person(table, self.who)
        skill = max(MEDICAL_SKILLS, key=medic.skill)
        return [*checks.skill_terms(table, self.who, "TECH", skill), *economy.penalties(medic)]

    def preview(self, table: Game) -> Preview:
        terms, wounds = self._terms(table), person(table, self.target).wounds
        return Preview(tuple(terms), _FACILITIES, f"= {total(self.adjusted(terms))} against {wounds}")

    def run(self, table: Game) -> None:
        if self.target == self.who or not saves.dying(table, self.target):
            raise Refusal("Only someone else, who is making death saves, can be stabilised.")
        terms, patient = self.adjusted(self._terms(table)), person(table, self.target)
        economy.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} tries to stabilise {patient.ref}")
        passed = checks.check(table, self.who, "Stabilising", terms, patient.wounds).passed
        if passed:
            conditions.apply(table, self.target, STABLE)
        table.outcome("stabilised" if passed else "failed", told="stabilised" if passed else "failed")


ACTIONS = (Heal, Stabilise)
