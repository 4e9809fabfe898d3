"""Skill rolls and hits that the GM calls for."""

from typing import Annotated

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Rare, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import checks as pools
from tracker.rules.zones.mechanics import damage as harm
from tracker.rules.zones.mechanics.attack import offered_modifiers
from tracker.rules.zones.model.combatant import ATTRIBUTES, SKILLS
from tracker.rules.zones.model.gear import Ap, Rating, Stun
from tracker.rules.zones.model.settings import Game, person_or_none


def _skills(table: Game, values: Values) -> list[Option]:
    names = (
        (*SKILLS, *ATTRIBUTES) if person_or_none(table, values.get("who")) else ("Mobility", "Observation")
    )
    return [Option(name, name) for name in names]


class Check(pools.Pushable):
    """One skill's pool, shown before it is rolled."""

    def skill_name(self) -> str:
        raise NotImplementedError

    def _terms(self, table: Game) -> list[Term]:
        sheet = table.get(self.who)
        return pools.skill_terms(sheet, self.skill_name()) + pools.help_terms(sheet)

    def _pool(self, table: Game) -> pools.Pool:
        return pools.Pool(self.who, self.skill_name(), self.adjusted(self._terms(table)))

    def preview(self, table: Game) -> Preview:
        pool = self._pool(table)
        summary = f"= {pools.describe(pool.base, pool.stress_dice(table))}"
        return Preview(tuple(self._terms(table)), offered_modifiers(table), summary)

    def successes(self, table: Game) -> int:
        return pools.attempt(table, self._pool(table), "Roll", push=self.push).successes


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
        successes = self.successes(table)
        table.outcome(pools.successes(successes), told="passed" if successes else "failed")


class TakeHit(Action):
    verb = "takes"
    aliases = ("take",)
    words = ("damage",)
    title = "Take a hit"
    help = "Damage before armour, from any source."
    shown = "row"
    group = "Health"
    key = "H"
    who: Who
    damage: Annotated[Rating, Field(title="Damage")] = 0
    ap: Ap = 0
    stun: Stun = 0
    fire: Annotated[bool, Rare(), Field(title="From fire")] = False

    def label(self, table: Game) -> str:
        return f"the hit on {ref(self.who)}"

    def run(self, table: Game) -> None:
        if not (self.damage or self.stun):
            raise Refusal("A hit needs some damage or some Stun.")
        table.begin(f"{ref(self.who)} takes a hit")
        harm.inflict(table, [harm.Hit(self.who, self.damage, self.ap, self.stun, fiery=self.fire)])
