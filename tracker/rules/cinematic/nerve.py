"""Combat Cool: the five checks, being routed, and being rallied."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.combat.ranges import in_sight
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Rare, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.mechanics import action_costs, checks, saves, stats
from tracker.rules.cinematic.mechanics.base_actions import Check, Personal, others_who
from tracker.rules.cinematic.mechanics.checks import Checked
from tracker.rules.cinematic.model.conditions import FROZEN, ROUTED, helpless
from tracker.rules.cinematic.model.table import Game, is_person, people, person

ROUT, SEEKING_COVER, CROSSING = "Rout", "Seek cover", "Cross suppressive fire"
_FAILURES = {
    "Complex action": "is too rattled to do it",
    CROSSING: "does not dare",
    "Face a vehicle": "gives way",
}
_RALLYING_SKILLS = ("Leadership", "Persuasion", "Intimidate")
AVERAGE = 15


def _leadership(table: Game, who: Id) -> list[Term]:
    """From the best leader on their side whom they can see."""
    sheet = table.get(who)
    leaders = [
        c
        for c in people(table)
        if c.side == sheet.side and c.id != who and c.skill("Leadership")
        if not (helpless(c) or table.out(c.id) or c.has(ROUTED))
        if in_sight(table, who, c.id)
    ]
    best = max((c.skill("Leadership") for c in leaders), default=0)
    return [Term("Leadership", best)] if best else []


def cool_terms(table: Game, who: Id, what: str) -> list[Term]:
    terms = checks.skill_terms(table, who, "COOL", "Combat Sense" if what == CROSSING else "")
    return terms + (_leadership(table, who) if what == ROUT else [])


def _difficulty(table: Game, what: str) -> int:
    return table.chart("combat cool").named(what).whole("Difficulty")


def keep_cool(table: Game, who: Sequence[Id], what: str) -> dict[Id, Checked]:
    terms = {each: cool_terms(table, each, what) for each in who}
    return checks.check_all(table, "Combat Cool", terms, _difficulty(table, what))


def _situations(table: Game, values: Values) -> list[Option]:
    rows = table.chart("combat cool").rows
    return [Option(row.text("Check"), f"{row.text('Check')} ({row.whole('Difficulty')})") for row in rows]


def _comrades(table: Game, values: Values) -> list[Option]:
    side = table.get(values["who"]).side
    others = (c for c in people(table) if c.side == side and c.id != values["who"] and not table.out(c.id))
    return [Option(c.id, c.name) for c in others]


class CoolCheck(Personal, Rolling):
    verb = "cool"
    words = ("what",)
    title = "Combat Cool check"
    help = "COOL + d10: to think straight, not to rout, to seek cover, to cross fire, or to face a vehicle."
    group = "Nerve"
    what: Annotated[str, Pick(_situations), Field(title="To")] = ROUT
    others: Annotated[
        tuple[Id, ...], Pick(_comrades, combatants=True), Rare(), Field(title="Along with")
    ] = ()

    def preview(self, table: Game) -> Preview:
        if self.what == SEEKING_COVER and person(table, self.who).trained:
            return Preview(summary="They are trained, and need no roll")
        terms = cool_terms(table, self.who, self.what)
        return Preview(
            tuple(terms), summary=f"= {total(self.adjusted(terms))} against {_difficulty(table, self.what)}"
        )

    def run(self, table: Game) -> None:
        everyone = dict.fromkeys((self.who, *self.others))
        table.begin(f"Combat Cool for {listed(map(ref, everyone))} ({self.what.lower()})")
        tested = (who for who in everyone if not (self.what == SEEKING_COVER and person(table, who).trained))
        terms = {who: self.adjusted(cool_terms(table, who, self.what)) for who in tested}
        results = checks.check_all(table, "Combat Cool", terms, _difficulty(table, self.what))
        for who in everyone:
            failed = who in results and not results[who].passed
            table.announce(f"{ref(who)} {self._fail(table, who, results[who]) if failed else 'keeps cool'}")

    def _fail(self, table: Game, who: Id, checked: Checked) -> str:
        if self.what == ROUT:
            conditions.apply(table, who, ROUTED)
            return "is routed and " + ("makes for cover" if checked.rolled.fumble is None else "flees")
        if self.what == SEEKING_COVER:
            conditions.apply(table, who, FROZEN, until=conditions.for_turns(table, who, 1))
            return "freezes in the open"
        return _FAILURES.get(self.what, "loses their nerve")


class Recover(Personal):
    verb = "steady"
    title = "Get a grip"
    help = "In cover, a COOL save ends a rout."
    group = "Nerve"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and table.get(values["who"]).has(ROUTED)

    def run(self, table: Game) -> None:
        sheet = person(table, self.who)
        if not sheet.has(ROUTED):
            raise Refusal(f"{sheet.ref} is not routed.")
        if not (sheet.cover or sheet.aboard):
            table.warn(f"{sheet.ref} has not found cover.")
        table.begin(f"{sheet.ref} tries to get a grip")
        terms = (*stats.stat_terms(table, sheet, "COOL"), *stats.modifiers(sheet, "saves"))
        passed = saves.roll_saves(table, [saves.Save(self.who, "Rout save", terms)])[0]
        if passed:
            conditions.remove(table, self.who, ROUTED)
        table.announce("recovers" if passed else "still routed")


_routed = others_who(lambda table, sheet: sheet.has(ROUTED))


class Rally(Check):
    verb = "rally"
    aliases = ("rallies",)
    words = ("target",)
    title = "Rally someone"
    help = "COOL with the best of Leadership, Persuasion and Intimidate ends a companion's rout."
    group = "Nerve"
    target: Annotated[Id, Pick(_routed, combatants=True), Field(title="Whom")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"]) and bool(_routed(table, values))

    def terms(self, table: Game) -> list[Term]:
        skill = max(_RALLYING_SKILLS, key=person(table, self.who).skill)
        return checks.action_terms(table, self.who, "COOL", skill)

    def needs(self, table: Game) -> int:
        return AVERAGE

    def run(self, table: Game) -> None:
        if not table.get(self.target).has(ROUTED):
            raise Refusal(f"{ref(self.target)} is not routed.")
        terms = self.adjusted(self.terms(table))
        action_costs.spend_action(table, self.who)
        table.begin(f"{ref(self.who)} tries to rally {ref(self.target)}")
        passed = checks.check(table, self.who, "Rallying", terms, AVERAGE, "Social").passed
        if passed:
            conditions.remove(table, self.target, ROUTED)
        table.announce("rallied" if passed else "failed")


ACTIONS = (CoolCheck, Recover, Rally)
