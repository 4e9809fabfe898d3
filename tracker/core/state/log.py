"""Log entries: a headline and the working under it.

Text names a combatant by a reference (`Combatant.ref`), so that a rename reaches old entries and the
players' screen can tell whom an entry is about.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from tracker.core.state.model import Id, Model

_REFERENCE = re.compile(r"⟦([^⟦⟧]+)⟧")


class _NamedNumber(NamedTuple):
    name: str
    value: int


class Term(_NamedNumber):
    """One named number in a sum. It unpacks as (name, value), which is all that the log keeps.

    Rules and saved actions pick a term by its `key`, which is the name unless one is given.
    """

    key: str

    def __new__(cls, name: str, value: int, key: str = "") -> Self:
        term = super().__new__(cls, name, value)
        term.key = key or name
        return term


class Step(Model):
    """One line of working: `Attack  REF 8 + Handgun 7 + d10 4 = 19: beats 17`."""

    label: str
    terms: tuple[tuple[str, int], ...] = ()
    text: str = ""
    public: bool = False


class Entry(Model):
    """The players may see a public entry's `told_headline` and `told`. `outcome` has the GM's numbers."""

    id: int
    round: int
    turn: int
    headline: str
    told_headline: str = ""
    """Empty if the headline itself gives nothing away."""
    outcome: str = ""
    told: str = ""
    steps: tuple[Step, ...] = ()
    public: bool = True

    @property
    def summary(self) -> str:
        return f"{self.headline}: {self.outcome}" if self.outcome else self.headline


def ref(who: Id) -> str:
    return f"⟦{who}⟧"


def mentioned(text: str) -> list[Id]:
    return _REFERENCE.findall(text)


def with_names(text: str, name_of: Callable[[Id], str | None]) -> str:
    return _REFERENCE.sub(lambda found: name_of(found[1]) or found[0], text)


def signed(value: int) -> str:
    return f"−{-value}" if value < 0 else f"+{value}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def total(terms: Iterable[tuple[str, int]]) -> int:
    return sum(value for _, value in terms)


def working(step: Step) -> str:
    """The step's sum written out, then what came of it."""
    parts = [f"{'−' if value < 0 else '+'} {f'{name} {abs(value)}'.strip()}" for name, value in step.terms]
    if len(parts) > 1:
        parts.append(f"= {total(step.terms)}".replace("-", "−"))
    return ": ".join(filter(None, [" ".join(parts).removeprefix("+ "), step.text]))
