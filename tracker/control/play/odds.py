"""The odds of an attack, found by running the attack itself on other dice."""

import time
from collections import Counter
from dataclasses import dataclass

from pydantic import ValidationError

from tracker.core.dice.asking import Answers
from tracker.core.engine.action import Action
from tracker.core.engine.hooks import AnyRules
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign

TRIALS = 6000
"""Enough for a share to lie within 2 points of the truth, 998 times in 1,000."""
_CYCLE = 60
"""Trials between estimates. Every face of a d4, d6, d10, d12 or d20 comes up equally often in that many."""


@dataclass(frozen=True)
class Estimate:
    trials: int
    hit: float
    wound: float
    out: float
    damage: tuple[tuple[int, float], ...]
    """Each amount with its share."""
    friends: float = 0
    """The share of trials that hurt the attacker's own side."""


class Odds:
    """A Monte Carlo estimate. It uses seeds of its own, and never changes the campaign."""

    def __init__(self, rules: AnyRules, campaign: AnyCampaign, action: Action) -> None:
        self.rules, self.campaign, self.action = rules, campaign, action
        self.impossible = False
        self._trials = self._hits = self._outs = self._friends = 0
        self._estimate: Estimate | None = None
        self._damage: Counter[int] = Counter()

    @property
    def settled(self) -> bool:
        return self.impossible or self._trials >= TRIALS

    def work(self, seconds: float) -> None:
        """Run trials for about that long."""
        stop = time.perf_counter() + seconds
        while not self.settled and time.perf_counter() < stop:
            table = Table(
                self.rules,
                self.campaign,
                Answers(seed=-1 - self._trials, unattended=True, trial=self._trials),
                logged=False,
            )
            try:
                outcome = self.action.trial(table)
            except (Refusal, ValidationError):
                outcome = None
            if outcome is None:
                self.impossible = True
                return
            self._trials += 1
            self._hits += outcome.hit
            self._outs += outcome.out
            self._friends += outcome.friends
            self._damage[outcome.damage] += 1
            if self._trials % _CYCLE == 0:
                self._estimate = self._summed()

    def estimate(self) -> Estimate | None:
        return None if self.impossible else self._estimate

    def _summed(self) -> Estimate:
        n = self._trials
        shares = tuple((amount, times / n) for amount, times in sorted(self._damage.items()))
        return Estimate(n, self._hits / n, 1 - self._damage[0] / n, self._outs / n, shares, self._friends / n)
