"""Log entries: a headline and the working under it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from tracker.core.state.model import Model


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
    slot: str = ""
    """The id of the slot whose turn it was."""
    headline: str
    told_headline: str = ""
    """Empty if the headline itself gives nothing away."""
    outcome: str = ""
    told: str = ""
    steps: tuple[Step, ...] = ()
    public: bool = True
    lasting: bool = False
    """True for a broken seal, which undo does not take out of the log."""

    @property
    def summary(self) -> str:
        return f"{self.headline}: {self.outcome}" if self.outcome else self.headline


def total(terms: Iterable[tuple[str, int]]) -> int:
    return sum(value for _, value in terms)


def working(step: Step) -> str:
    """The step's sum written out, then what came of it."""
    parts = [f"{'−' if value < 0 else '+'} {f'{name} {abs(value)}'.strip()}" for name, value in step.terms]
    if len(parts) > 1:
        parts.append(f"= {total(step.terms)}".replace("-", "−"))
    return ": ".join(filter(None, [" ".join(parts).removeprefix("+ "), step.text]))
