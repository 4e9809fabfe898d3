"""Nerve: demoralizing, encouraging, executions and stress checks."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Outcome
from tracker.core.engine.fields import Pick, Target, Values
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.tactical.actions.readiness import ALLIES, ally_options
from tracker.rules.tactical.actions.task import Commit, Task
from tracker.rules.tactical.mechanics import checks, cover, damage, weapons
from tracker.rules.tactical.mechanics.attack import Attack, feet_to, usual_manner
from tracker.rules.tactical.mechanics.checks import Check, Grade, Result
from tracker.rules.tactical.model.conditions import DEAD, DEMORALIZED, ENCOURAGED, helpless
from tracker.rules.tactical.model.gear import Dc
from tracker.rules.tactical.model.table import Game
from tracker.rules.tactical.reactions import exchange


class Demoralize(Task):
    verb = "demoralize"
    aliases = ("demoralizes", "demoralise", "demoralises")
    words = ("target",)
    title = "Demoralize"
    undo_label = "{who}'s threat"
    listed_as = "Demoralize"
    purpose = "to demoralize"
    help = "A success gives them a penalty die through their next turn; an extreme one also 2 Stress."
    group = "Nerve"
    target: Target
    commit: Commit = False

    def run(self, table: Game) -> None:
        if table.get(self.target).id == self.who:
            raise Refusal("Demoralize needs someone else as its target.")
        result = self.attempt(table, f"{ref(self.who)} tries to demoralize {ref(self.target)}")
        verdict = DEMORALIZED if result.passed else "no effect"
        table.announce(verdict)
        if result.passed:
            until = conditions.until_turn_of(table, self.target, "end")
            conditions.prolong(table, self.target, DEMORALIZED, until, self.who)
        if result.grade == Grade.EXTREME_SUCCESS:
            damage.suffer_stress(table, self.target, 2)


class Encourage(Task):
    verb = "encourage"
    aliases = ("encourages",)
    words = ("allies",)
    title = "Encourage"
    undo_label = "{who}'s encouragement"
    listed_as = "Encourage"
    purpose = "to encourage"
    help = "A success gives each ally a bonus die for one roll; an extreme one, the speaker too."
    group = "Nerve"
    allies: Annotated[tuple[Id, ...] | None, ALLIES, Field(title="Allies")] = None
    commit: Commit = False

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(ally_options(table, values))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"allies": tuple(option.value for option in ally_options(table, values))}

    def run(self, table: Game) -> None:
        hearers = self.suggest(table, {"who": self.who})["allies"] if self.allies is None else self.allies
        if not hearers:
            raise Refusal("Encourage needs at least one ally.")
        result = self.attempt(
            table, f"{ref(self.who)} encourages {listed(table.get(c).ref for c in hearers)}"
        )
        if not result.passed:
            table.announce("no effect")
            return
        verdict, until = "a bonus die each", conditions.until_turn_of(table, self.who)
        if result.grade == Grade.EXTREME_SUCCESS:
            hearers = (*hearers, self.who)
            verdict += f", and one for {ref(self.who)}"
        for who in hearers:
            conditions.apply(table, who, ENCOURAGED, until=until, source=self.who)
        table.announce(verdict)


def _settle_stress(table: Game, who: Id, result: Result, *, named: bool = False) -> None:
    if not result.passed:
        damage.suffer_stress(table, who, 2 if result.grade == Grade.EXTREME_FAILURE else 1, named=named)
    elif not result.owed:
        damage.report(table, who, ["steady"], ["steady"], named=named)


class StressCheck(Task):
    verb = "stress check"
    words = ("dc",)
    title = "Stress check"
    listed_as = "Stress check"
    help = "A failure costs 1 Stress, and an extreme failure 2."
    shown = "row"
    group = "Wounds"
    dc: Annotated[Dc | None, Field(title="DC")] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"dc": table.chart("checks").named(cls.listed_as).whole("DC")}

    def plain_check(self, table: Game) -> Check:
        check = checks.standard(table, self.who, self.listed_as, "a stress check", "save")
        return replace(check, base_dc=self.dc or check.base_dc, owed_as=(self.title, self.call()))

    def run(self, table: Game) -> None:
        _settle_stress(table, self.who, self.attempt(table, f"{ref(self.who)} makes a stress check"))


def _victims(table: Game, values: Values) -> list[Option]:
    """The helpless first, and the dead last."""
    others = (c for c in table.everyone() if c.id != values.get("who") and c.arrives is None)
    return [
        Option(c.id, c.name) for c in sorted(others, key=lambda c: (table.out(c.id) == DEAD, not helpless(c)))
    ]


class Execute(Task):
    verb = "execute"
    aliases = ("executes",)
    words = ("target",)
    title = "Execute"
    undo_label = "{who}'s killing blow"
    help = "Kill someone helpless, on a roll against the weapon's Use DC. Stress checks follow."
    group = "Attacks"
    target: Annotated[Id, Pick(_victims, combatants=True), Field(title="Target")]
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return any(helpless(c) and table.out(c.id) != DEAD for c in table.everyone() if c.id != values["who"])

    def _declared(self, table: Game) -> Attack:
        weapon = weapons.find(table, self.who, self.weapon, lambda weapon: True, "execute")
        manner = usual_manner(weapon)
        feet = feet_to(table, self.who, self.target, manner)
        return Attack(self.who, self.target, weapon, manner, feet, executes=True)

    def plain_check(self, table: Game) -> Check:
        weapon = self._declared(table).weapon
        terms = checks.own_modifiers(table, self.who, weapon.skill, attack=True)
        check = Check(self.who, "Execute", "to execute", weapon.skill, weapon.use_dc, terms, "attack")
        shelter = cover.against(table, self.target, self.who)
        return check.plus(shelter.modifier) if shelter else check

    def usual_actions(self, table: Game) -> int:
        return max(0, table.figure("Actions to execute"))

    def run(self, table: Game) -> Outcome:
        victim = table.get(self.target)
        if self.target == self.who or table.out(self.target) == DEAD:
            raise Refusal("Only someone else, who is still alive, can be executed.")
        if not helpless(victim):
            table.warn(f"{victim.ref} is not helpless.")
        if not exchange.declare(table, self._declared(table), self.check(table), self.actions(table)).out:
            return Outcome()
        present = [Option(c.id, c.name) for c in table.fighting()]
        shaken = table.tick("Who makes a stress check?", present, [] if table.out(self.who) else [self.who])
        if shaken:
            table.begin(f"Stress checks follow {victim.ref}'s death")
        results = checks.make_all(table, [StressCheck(who=who).check(table) for who in shaken])
        for who, result in zip(shaken, results, strict=True):
            _settle_stress(table, who, result, named=True)
        return Outcome(hit=True, out=True)


ACTIONS = (Demoralize, Encourage, Execute, StressCheck)
