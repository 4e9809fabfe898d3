"""A d10 and a stat against a DV, where equal succeeds."""

from collections.abc import Iterable

from tracker.core.combat import conditions
from tracker.core.combat.checks import judge
from tracker.core.dice.questions import PASS_OR_FAIL, Roll, Rolled
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.rules.gunfight.model.combatant import Stat, Unit
from tracker.rules.gunfight.model.table import Game


def stat_terms(unit: Unit, stat: Stat, skill: str = "") -> tuple[Term, ...]:
    skilled = [Term(skill, unit.skill(skill))] if unit.skill(skill) else []
    return (Term(stat.capitalize(), getattr(unit, stat)), *skilled, *conditions.terms(unit, stat))


def reaction_terms(unit: Unit, skill: str = "") -> tuple[Term, ...]:
    return (*stat_terms(unit, "dexterity", skill), *conditions.terms(unit, "reaction"))


def chance(terms: Iterable[Term], dv: int) -> float:
    """The share of a d10's faces that reach the DV."""
    return min(10, max(0, 11 - dv + total(terms))) / 10


def against(who: Id, purpose: str, terms: Iterable[Term], dv: int) -> Roll:
    return Roll(who, purpose, terms=tuple(terms), hint=f"Needs {dv} in all.", calls=PASS_OR_FAIL)


def reaches(table: Game, label: str, rolled: Rolled, dv: int) -> bool:
    enough = rolled.total >= dv
    return judge(table, label, rolled, enough, f"{'reaches' if enough else 'short of'} DV {dv}")


def check(table: Game, who: Id, label: str, purpose: str, terms: Iterable[Term], dv: int) -> bool:
    return reaches(table, label, table.roll(against(who, purpose, terms, dv)), dv)
