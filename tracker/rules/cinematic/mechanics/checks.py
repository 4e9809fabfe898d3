"""Skill rolls against a difficulty: tens explode, and a 1 fumbles."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from tracker.core.dice import expression
from tracker.core.dice.questions import PASS_OR_FAIL, Roll, Rolled
from tracker.core.state.combatant import RollKind
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import action_costs, stats
from tracker.rules.cinematic.model.combatant import Stat
from tracker.rules.cinematic.model.table import Game, is_person, person


class Checked(NamedTuple):
    passed: bool
    margin: int
    """Over the difficulty, or under it if negative. A fumble misses by at least 1."""
    rolled: Rolled


def skill_terms(table: Game, who: Id, stat: Stat, skill: str = "") -> list[Term]:
    sheet = person(table, who)
    learned = stats.skill_terms(sheet, skill) if skill else []
    return [*stats.stat_terms(table, sheet, stat), *learned, *stats.modifiers(sheet, "checks")]


def action_terms(table: Game, who: Id, stat: Stat, skill: str) -> list[Term]:
    """For a skill roll that is an action, and so takes the penalty for several."""
    return skill_terms(table, who, stat, skill) + action_costs.penalties(person(table, who))


def needs(difficulty: int, terms: Iterable[Term]) -> str:
    """A prompt's hint. A 1 fumbles even where it would make the total."""
    if difficulty <= 1:
        return "Anything but a 1, which fumbles."
    return f"Needs a total of {difficulty}." + (
        " A 1 still fumbles." if total(terms) + 1 >= difficulty else ""
    )


def skill_roll(
    who: Id | None, purpose: str, terms: Iterable[Term], difficulty: int, kind: RollKind = "check"
) -> Roll:
    added = tuple(terms)
    return Roll(
        who,
        purpose,
        kind=kind,
        terms=added,
        hint=needs(difficulty, added),
        calls=PASS_OR_FAIL,
        explodes=True,
        fumbles=True,
    )


def fumble_result(table: Game, rolled: Rolled, area: str) -> str:
    return table.chart("fumbles").at(rolled.fumble or 1).text(area)


def judge(table: Game, label: str, rolled: Rolled, difficulty: int, area: str = "") -> Checked:
    """Decide and log a check; equal passes. `area` is the column of the fumble table that applies, if any."""
    if rolled.called is not None:
        checked, text = Checked(rolled.called, 0 if rolled.called else -1, rolled), "called"
    elif rolled.fumble is not None:
        checked = Checked(False, min(-1, rolled.total - difficulty), rolled)
        text = f"a fumble (d10 {rolled.fumble}, {fumble_result(table, rolled, area)})" if area else "a fumble"
    else:
        checked = Checked(rolled.total >= difficulty, rolled.total - difficulty, rolled)
        text = f"{'meets' if checked.passed else 'under'} {difficulty}"
        if checked.passed and difficulty <= 1:
            text = "no fumble"
    table.step(
        label, rolled.terms, f"{text}, {'passed' if checked.passed else 'failed'}", about=rolled.roll.who
    )
    return checked


def check(
    table: Game, who: Id, label: str, terms: Iterable[Term], difficulty: int, area: str = ""
) -> Checked:
    (rolled,) = roll_with_luck(table, [skill_roll(who, f"for {label}", terms, difficulty)])
    return judge(table, label, rolled, difficulty, area)


def check_all(
    table: Game, label: str, terms: Mapping[Id, Iterable[Term]], difficulty: int
) -> dict[Id, Checked]:
    """The same check for several, in one list."""
    rolls = roll_with_luck(table, [skill_roll(who, f"for {label}", terms[who], difficulty) for who in terms])
    return {
        who: judge(table, f"{ref(who)}, {label}", rolled, difficulty)
        for who, rolled in zip(terms, rolls, strict=True)
    }


def chance(table: Game, label: str, per_cent: int) -> bool:
    if not 0 < per_cent < 100:
        return per_cent > 0
    roll = Roll(None, f"for {label[0].lower()}{label[1:]}", "1d100", hint=f"It happens on 1 to {per_cent}.")
    die = table.roll(roll).value
    table.step(label, text=f"d100 {die} against {per_cent}%: {'yes' if die <= per_cent else 'no'}")
    return die <= per_cent


def split_fraction(dice: str) -> tuple[str, float]:
    """8d6/2 as 8d6 and a half. Damage is rolled whole and rounded down, where dice alone would round up."""
    parsed = expression.parse(dice)
    if parsed.flat or len(parsed.handfuls) != 1:
        return dice, 1
    (handful,) = parsed.handfuls
    if handful.scale >= 1 or handful.sign < 0 or handful.keep != handful.number:
        return dice, 1
    return f"{handful.number}d{handful.sides}", float(handful.scale)


def take_luck(table: Game, who: Id | None) -> tuple[Term, ...]:
    """The term for the LUCK that they have spent, which this uses up."""
    if who is None or not is_person(table, who) or not (points := person(table, who).luck_ready):
        return ()
    table.update(who, luck_ready=0)
    return (Term("LUCK spent", points),)


def roll_with_luck(table: Game, rolls: Iterable[Roll]) -> list[Rolled]:
    return table.roll_all([replace(roll, terms=roll.terms + take_luck(table, roll.who)) for roll in rolls])
