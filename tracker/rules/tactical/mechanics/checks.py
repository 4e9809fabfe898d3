"""Checks: the base dice and a rank against a DC, with bonus and penalty dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, NamedTuple

from tracker.core.combat import conditions
from tracker.core.combat.checks import call_text
from tracker.core.dice import expression as dice
from tracker.core.dice.questions import PASS_OR_FAIL, Roll, Rolled
from tracker.core.state.combatant import RollKind
from tracker.core.state.log import Term, total
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.tactical.mechanics import action_costs
from tracker.rules.tactical.model.conditions import ENCOURAGED
from tracker.rules.tactical.model.table import Game

EXTREME = 4
_MOST_EXTRA_DICE = 30


class Modifier(NamedTuple):
    name: str
    value: int
    changes: Literal["total", "dice", "DC"] = "total"

    @property
    def term(self) -> Term:
        """As the action bar shows it."""
        return Term(self.name if self.changes == "total" else f"{self.name} · {self.changes}", self.value)


def die(name: str, number: int = 1) -> Modifier:
    """Bonus dice, or penalty dice if negative."""
    return Modifier(name, number, "dice")


def harder(name: str, by: int) -> Modifier:
    return Modifier(name, by, "DC")


OFFERED = (die("Bonus"), die("Penalty", -1), harder("Harder", 2), harder("Easier", -2))


class Grade(IntEnum):
    EXTREME_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    EXTREME_SUCCESS = 3

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


@dataclass(frozen=True)
class Check:
    who: Id
    name: str
    purpose: str
    skill: str
    base_dc: int
    modifiers: tuple[Modifier, ...]
    kind: RollKind = "check"
    calls: tuple[str, ...] = PASS_OR_FAIL
    owed_as: tuple[str, Call] | None = None

    def changing(self, what: str) -> tuple[Term, ...]:
        return tuple(Term(name, value) for name, value, changes in self.modifiers if changes == what)

    @property
    def dc(self) -> int:
        return self.base_dc + total(self.changing("DC"))

    @property
    def net(self) -> int:
        """Bonus and penalty dice cancel one for one."""
        return total(self.changing("dice"))

    def plus(self, *modifiers: Modifier) -> "Check":
        return replace(self, modifiers=(*self.modifiers, *modifiers))


@dataclass(frozen=True)
class Result:
    margin: int
    """Over the DC, or under it if negative. A result that was only called is never extreme."""
    owed: bool = False

    @property
    def passed(self) -> bool:
        return self.margin >= 0

    @property
    def grade(self) -> Grade:
        if self.passed:
            return Grade.EXTREME_SUCCESS if self.margin >= EXTREME else Grade.SUCCESS
        return Grade.EXTREME_FAILURE if self.margin <= -EXTREME else Grade.FAILURE


def own_modifiers(table: Game, who: Id, skill: str, *, attack: bool = False) -> tuple[Modifier, ...]:
    """Their rank, and what their conditions do to the roll."""
    sheet = table.get(who)
    added = (Term(skill, sheet.rank(skill)), *conditions.terms(sheet, "total"))
    extra = conditions.terms(sheet, "dice", "attack") if attack else conditions.terms(sheet, "dice")
    return (*(Modifier(*term) for term in added), *(die(*term) for term in extra))


def standard(
    table: Game, who: Id, name: str, purpose: str, kind: RollKind = "check", chart: str = "checks"
) -> Check:
    """A check from a rule table of checks."""
    row = table.chart(chart).named(name)
    skill = row.text("Rolls")
    return Check(who, name, purpose, skill, row.whole("DC"), own_modifiers(table, who, skill), kind)


def pool(table: Game, net: int) -> str:
    """The dice to roll, with that many bonus dice, or penalty dice if negative."""
    base = dice.parse(table.settings.base_dice).handfuls[0]
    if not net:
        return table.settings.base_dice
    rolled, best = f"{base.number + min(abs(net), _MOST_EXTRA_DICE)}d{base.sides}", net > 0
    return f"{rolled}k{'h' if best else 'l'}{base.number}"


def summary(table: Game, check: Check) -> str:
    added = total(check.changing("total"))
    thrown = dice.spoken(pool(table, check.net))
    return f"{thrown} {'−' if added < 0 else '+'} {abs(added)} against DC {check.dc}"


def make(table: Game, check: Check) -> Result:
    return make_all(table, [check])[0]


def make_all(table: Game, checks: Sequence[Check]) -> list[Result]:
    """Allies who stand ready to aid are asked first, and then the dice are asked for in one list."""
    aided = [check if check.kind == "attack" else _with_aid(table, check) for check in checks]
    rolls = table.roll_all([_roll(table, check) for check in aided])
    return [
        _judged(table, check, rolled, ref(check.who) if len(checks) > 1 else check.name)
        for check, rolled in zip(aided, rolls, strict=True)
    ]


def _with_aid(table: Game, check: Check) -> Check:
    for ally in table.fighting():
        ready = ally.held and ally.held.aiding == check.who and ally.skill_rank(check.skill)
        if not ready or action_costs.bar_to_reacting(table, ally.id, paid=True):
            continue
        if table.agree(ally.id, f"Does {ally.ref} react to aid {ref(check.who)} with {check.skill}?"):
            action_costs.react(table, ally.id, paid=True)
            table.update(ally.id, held=None)
            check = check.plus(die(f"Aid from {ally.ref}"))
    return check


def _roll(table: Game, check: Check) -> Roll:
    hint = f"DC {check.dc}; extreme from {check.dc + EXTREME}."
    return Roll(
        check.who,
        check.purpose,
        pool(table, check.net),
        kind=check.kind,
        terms=check.changing("total"),
        hint=hint,
        calls=check.calls,
        owed_as=check.owed_as,
    )


def _dice_words(name: str, number: int) -> str:
    kind = "bonus" if number > 0 else "penalty"
    return f"{count(abs(number), f'{kind} die', f'{kind} dice')} ({name})"


def _judged(table: Game, check: Check, rolled: Rolled, label: str) -> Result:
    if rolled.owed:
        return Result(0, owed=True)
    if any(term.key == ENCOURAGED for term in check.changing("dice")):
        conditions.remove(table, check.who, ENCOURAGED)
    if extra := listed(_dice_words(*term) for term in check.changing("dice")):
        table.step("Dice", text=f"{extra}: {dice.spoken(pool(table, check.net))}", about=check.who)
    if changes := check.changing("DC"):
        table.step("DC", [Term("Base", check.base_dc), *changes], about=check.who)
    if rolled.called is not None:
        table.step(label, text=call_text(rolled), about=check.who)
        return Result(0 if rolled.called else -1)
    result = Result(rolled.total - check.dc)
    table.step(label, rolled.terms, f"{result.grade.words} against DC {check.dc}", about=check.who)
    return result
