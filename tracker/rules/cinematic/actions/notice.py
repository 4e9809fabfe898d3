"""Notice, with what helps and hinders it: expertise, helmets, bulky armour and small drones."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Rare, Values, targets
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import armour, checks
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import BLINDED, DEAFENED
from tracker.rules.cinematic.model.game import Game, is_person, person
from tracker.rules.cinematic.model.vehicle import Vehicle

_HELMET = {"sight": -1, "hearing": -3}
_EXPERTISE = 2


class Notice(Rolling):
    verb = "notice"
    aliases = ("notices",)
    words = ("target", "difficulty")
    title = "Notice"
    help = "INT + Notice. Passing finds someone who is hidden, or the armour under their coat."
    group = "Rolls"
    target: Annotated[Id | None, Pick(targets, combatants=True), Field(title="Looking for")] = None
    sense: Annotated[Literal["sight", "hearing"], Field(title="By")] = "sight"
    difficulty: Annotated[int, Field(title="Difficulty", ge=1, le=99)] = 15
    expert: Annotated[bool, Field(title="In their own field")] = False
    hood: Annotated[bool, Rare(), Field(title="Hood under the helmet")] = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"])

    def _terms(self, table: Game) -> list[Term]:
        helmet = any(
            layer.sp.get("head") and not layer.open_faced for layer in person(table, self.who).armour
        )
        terms = [
            Term("Helmet", helmet * _HELMET[self.sense] * (1 + self.hood)),
            Term("Expertise", _EXPERTISE * self.expert),
        ]
        subject = table.get(self.target) if self.target else None
        if isinstance(subject, Person) and self.sense == "sight":
            worn = [sp for layer in subject.armour if (sp := layer.sp.get("torso"))]
            bulk = table.chart("visible armour").at(armour.sp_now(table, subject, "torso")).whole("Bonus")
            terms.append(Term("Visible armour", bulk + len(worn) - 1 if worn else 0))
        return checks.skill_terms(table, self.who, "INT", "Notice") + [term for term in terms if term.value]

    def _needs(self, table: Game) -> int:
        subject = table.get(self.target) if self.target else None
        if isinstance(subject, Vehicle) and subject.craft == "drone":
            return self.difficulty + (10 if "small" in subject.drone else 5)
        return self.difficulty

    def preview(self, table: Game) -> Preview:
        terms = self._terms(table)
        return Preview(tuple(terms), summary=f"= {total(self.adjusted(terms))} against {self._needs(table)}")

    def run(self, table: Game) -> None:
        dulled = BLINDED if self.sense == "sight" else DEAFENED
        if table.get(self.who).has(dulled):
            table.warn(f"{ref(self.who)} is {dulled.lower()}.")
        table.begin(f"{ref(self.who)} {'looks' if self.sense == 'sight' else 'listens'}")
        terms = self.adjusted(self._terms(table))
        if not checks.check(table, self.who, "Notice", terms, self._needs(table), "INT").passed:
            checks.announce(table, "notices nothing")
        elif self.target and table.get(self.target).hidden:
            table.update(self.target, hidden=False)
            checks.announce(table, f"finds {ref(self.target)}")
        else:
            checks.announce(table, "notices it")


ACTIONS = (Notice,)
