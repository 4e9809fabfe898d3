"""Checks: the base dice and a rank against a DC, with bonus and penalty dice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from tracker.core.combat import conditions
from tracker.core.dice import expression as dice
from tracker.core.dice.questions import PASS_OR_FAIL, Roll, Rolled
from tracker.core.state.combatant import RollKind
from tracker.core.state.log import Term, total
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.tactical.mechanics import action_costs
from tracker.rules.tactical.model.conditions import ENCOURAGED
from tracker.rules.tactical.model.settings import Game

EXTREME = 4
_MOST_EXTRA_DICE = 30
# The action bar shows every modifier as a named number, so the name says what it changes.
_DICE, _DC = " · dice", " · DC"


def die(name: str, number: int = 1) -> Term:
    """Bonus dice, or penalty dice if negative."""
    return Term(name + _DICE, number)


def harder(name: str, by: int) -> Term:
    return Term(name + _DC, by)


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
    terms: tuple[Term, ...]
    kind: RollKind = "check"
    calls: tuple[str, ...] = PASS_OR_FAIL
    owed_as: tuple[str, Call] | None = None

    def _ending(self, suffix: str) -> list[Term]:
        return [Term(name.removesuffix(suffix), value) for name, value in self.terms if name.endswith(suffix)]

    @property
    def extra_dice(self) -> list[Term]:
        return self._ending(_DICE)

    @property
    def dc_changes(self) -> list[Term]:
        return self._ending(_DC)

    @property
    def added(self) -> tuple[Term, ...]:
        return tuple(term for term in self.terms if not term.name.endswith((_DICE, _DC)))

    @property
    def dc(self) -> int:
        return self.base_dc + total(self.dc_changes)

    @property
    def net(self) -> int:
        """Bonus and penalty dice cancel one for one."""
        return total(self.extra_dice)

    def plus(self, *terms: Term) -> "Check":
        return replace(self, terms=(*self.terms, *terms))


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


def own_terms(table: Game, who: Id, skill: str, *, attack: bool = False) -> tuple[Term, ...]:
    """Their rank, and what their conditions do to the roll."""
    sheet = table.get(who)
    extra = conditions.terms(sheet, "dice", *(["attack"] if attack else []))
    return (
        Term(skill, sheet.rank(skill)),
        *conditions.terms(sheet, "total"),
        *(die(*term) for term in extra),
    )


def standard(table: Game, who: Id, name: str, purpose: str, kind: RollKind = "check") -> Check:
    """One of those in the table of checks."""
    row = table.chart("checks").named(name)
    skill = row.text("Rolls")
    return Check(who, name, purpose, skill, row.whole("DC"), own_terms(table, who, skill), kind)


def pool(table: Game, net: int) -> tuple[str, str]:
    """The dice to roll, and the same in words."""
    base = dice.parse(table.settings.base_dice).handfuls[0]
    if not net:
        return table.settings.base_dice, table.settings.base_dice
    rolled, best = f"{base.number + min(abs(net), _MOST_EXTRA_DICE)}d{base.sides}", net > 0
    return (
        f"{rolled}k{'h' if best else 'l'}{base.number}",
        f"{'best' if best else 'worst'} {base.number} of {rolled}",
    )


def summary(table: Game, check: Check) -> str:
    added = total(check.added)
    return f"{pool(table, check.net)[1]} {'−' if added < 0 else '+'} {abs(added)} against DC {check.dc}"


def make(table: Game, check: Check) -> Result:
    return make_all(table, [check])[0]


def make_all(table: Game, checks: Sequence[Check]) -> list[Result]:
    """Allies who stand ready to aid are asked first, and then the dice are asked for in one list."""
    aided = [check if check.kind == "attack" else _with_aid(table, check) for check in checks]
    rolls = table.roll_all([_roll(table, check) for check in aided])
    return [
        _judged(table, check, rolled, ref(check.who) if checks[1:] else check.name)
        for check, rolled in zip(aided, rolls, strict=True)
    ]


def _with_aid(table: Game, check: Check) -> Check:
    for ally in table.fighting():
        ready = ally.held and ally.held.aiding == check.who and ally.rank(check.skill)
        if (
            not ready
            or check.skill in ("PHYS", "REF")
            or action_costs.bar_to_reacting(table, ally.id, paid=True)
        ):
            continue
        if table.agree(ally.id, f"Does {ally.ref} react to aid {ref(check.who)} with {check.skill}?"):
            action_costs.react(table, ally.id, paid=True)
            table.update(ally.id, held=None)
            check = check.plus(die(f"Aid from {ally.ref}"))
    return check


def _roll(table: Game, check: Check) -> Roll:
    expression, words = pool(table, check.net)
    hint = f"{f'The {words}. ' if check.net else ''}DC {check.dc}; extreme from {check.dc + EXTREME}."
    return Roll(
        check.who,
        check.purpose,
        expression,
        kind=check.kind,
        terms=check.added,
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
    if any(term.name == ENCOURAGED for term in check.extra_dice):
        conditions.remove(table, check.who, ENCOURAGED)
    if extra := listed(_dice_words(*term) for term in check.extra_dice):
        table.step("Dice", text=f"{extra}: {pool(table, check.net)[1]}", about=check.who)
    if check.dc_changes:
        table.step("DC", [Term("Base", check.base_dc), *check.dc_changes], about=check.who)
    if rolled.called is not None:
        table.step(label, text=f"called a {check.calls[not rolled.called]}", about=check.who)
        return Result(0 if rolled.called else -1)
    result = Result(rolled.total - check.dc)
    table.step(label, rolled.terms, f"{result.grade.words} against DC {check.dc}", about=check.who)
    return result
