"""Skill levels by name, and judging a roll that was either thrown or called as a pass or a fail."""

from collections.abc import Mapping

from tracker.core.dice.questions import Rolled
from tracker.core.engine.table import AnyTable


def skill_level(skills: Mapping[str, int], name: str) -> int:
    """The level in that skill, whatever the case of its name; 0 if they lack it."""
    wanted = name.casefold()
    for known, level in skills.items():
        if known.casefold() == wanted:
            return level
    return 0


def passes(rolled: Rolled, by_dice: bool) -> bool:
    """The call, if the roll was called; otherwise what the dice say."""
    return by_dice if rolled.called is None else rolled.called


def call_text(rolled: Rolled) -> str:
    """How the log words a called roll, as in "called a hit"."""
    success, failure = rolled.roll.calls
    return f"called a {success if rolled.called else failure}"


def judge(table: AnyTable, label: str, rolled: Rolled, by_dice: bool, verdict: str, called: str = "") -> bool:
    """Whether it passes. The log gets the sum and `verdict`; for a call, `called` or the usual words."""
    if rolled.called is not None:
        verdict = called or call_text(rolled)
    table.step(label, rolled.terms, verdict, about=rolled.roll.who)
    return passes(rolled, by_dice)
