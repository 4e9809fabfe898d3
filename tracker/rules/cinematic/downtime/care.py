"""Care for the wounded, and the start of a new evening."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import rest
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import checks, healing
from tracker.rules.cinematic.mechanics.base_actions import Personal, others_who
from tracker.rules.cinematic.model.combatant import Care, CareLevel, Person
from tracker.rules.cinematic.model.table import Game, person

_SKILLS = {"medic": "Medical Tech", "first aid": "First Aid"}
_WORDS = {"medic": "is in a medic's care", "first aid": "gets first aid", "none": "goes without care"}
_carers = others_who(lambda table, sheet: not table.out(sheet.id))


class SetCare(Personal, Rolling):
    verb = "care"
    words = ("level",)
    title = "Care"
    help = "How fast their wounds heal as time passes. Name a carer to have them roll for it."
    shown = "row"
    group = "Wounds"
    level: Annotated[CareLevel, Field(title="Care")] = "none"
    drugs: Annotated[bool, Field(title="Healing drugs")] = False
    clinic: Annotated[bool, Field(title="In a clinic")] = False
    by: Annotated[
        Id | None,
        Pick(_carers, combatants=True, noun="carer"),
        Field(title="Rolled by", description="TECH and skill against the wounds. Blank for no roll."),
    ] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        care = person(table, values["who"]).care
        return {"level": "medic"} if care == Care() else care.model_dump()

    @property
    def care(self) -> Care:
        return Care(level=self.level, drugs=self.drugs, clinic=self.clinic)

    def _terms(self, table: Game) -> list[Term]:
        if self.by is None or self.level == "none":
            return []
        return checks.skill_terms(table, self.by, "TECH", _SKILLS[self.level])

    def _result(self, table: Game) -> str:
        outlook = rest.outlook(table, person(table, self.who).but(care=self.care))
        return ", ".join(filter(None, [f"heals {healing.per_day(table, self.care):g} a day", outlook]))

    def preview(self, table: Game) -> Preview:
        return Preview(tuple(self._terms(table)), summary=self._result(table).capitalize())

    def run(self, table: Game) -> None:
        sheet, terms = person(table, self.who), self._terms(table)
        if self.by is None or not terms:
            table.begin(f"{sheet.ref} {_WORDS[self.level]}", public=sheet.player)
        else:
            table.begin(f"{ref(self.by)} treats {sheet.ref}")
            if not checks.check(
                table, self.by, _SKILLS[self.level], self.adjusted(terms), sheet.wounds
            ).passed:
                table.announce("failed, so their care is as it was")
                return
        table.outcome(self._result(table), told=self._result(table) if sheet.player else "")
        table.update(self.who, care=self.care)


class NewEvening(Action):
    verb = "new evening"
    aliases = ("new session",)
    title = "New evening"
    undo_label = "the new evening"
    help = "Everyone here and the whole cast get their LUCK back."
    shown = "fight"
    group = "Surroundings"

    def run(self, table: Game) -> None:
        table.begin("A new evening begins")
        table.announce("LUCK is refilled")
        for sheet in rest.resting(table):
            if isinstance(sheet, Person) and (sheet.luck_spent or sheet.luck_ready):
                rest.put(table, sheet.but(luck_spent=0, luck_ready=0))
