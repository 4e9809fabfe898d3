"""Statistics over a forecast's fights."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from tracker.control.forecast.fights import Ending, Fate
from tracker.core.combat.overview import ranks_among
from tracker.core.state.campaign import AnyEncounter
from tracker.core.state.model import Id
from tracker.storage.rosters import as_csv

FATES: tuple[Fate, ...] = get_args(Fate)
_Z = 1.96
"""The z-score for a 95% confidence interval."""


def interval(share: float, trials: int) -> tuple[float, float]:
    """The Wilson score interval, which stays accurate near 0 and 1."""
    spread = _Z**2 / trials
    middle = (share + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    return max(0, middle - half), min(1, middle + half)


def sides_of(encounter: AnyEncounter) -> list[str]:
    """The encounter's sides, the players' first."""
    everyone = list(encounter.combatants.values())
    ranks = ranks_among(everyone)
    return sorted(dict.fromkeys(c.side for c in everyone), key=ranks.__getitem__)


class Results:
    """Statistics over the endings of the fights, of which there must be at least one."""

    def __init__(self, encounter: AnyEncounter, endings: Sequence[Ending]) -> None:
        self.encounter, self.endings = encounter, sorted(endings, key=lambda ending: ending.number)
        self.sides = sides_of(encounter)
        everyone = encounter.combatants.values()
        self.party = [c.id for c in everyone if c.player] or [
            c.id for c in everyone if c.side == self.sides[0]
        ]
        """The players' characters, or else the first side."""

    def wins(self, side: str | None) -> float:
        """The share of fights that this side won. With None, the share that nobody won."""
        return sum(ending.winner == side for ending in self.endings) / len(self.endings)

    def fates(self, who: Id) -> dict[Fate, float]:
        counts = Counter(ending.fates[who] for ending in self.endings)
        return {fate: counts[fate] / len(self.endings) for fate in FATES}

    def usual_rounds(self) -> tuple[int, int]:
        """The first and third quartiles of the fights' lengths, in rounds."""
        rounds = sorted(ending.rounds for ending in self.endings)
        return rounds[len(rounds) // 4], rounds[len(rounds) * 3 // 4]

    def most_dangerous(self) -> tuple[Id, float] | None:
        """The opponent who does most harm, and their share of all that the opponents do."""
        opponents = (c.id for c in self.encounter.combatants.values() if c.side != self.sides[0])
        dealt = {who: sum(ending.dealt.get(who, 0) for ending in self.endings) for who in opponents}
        if not any(dealt.values()):
            return None
        worst = max(dealt, key=dealt.__getitem__)
        return worst, dealt[worst] / sum(dealt.values())

    def example(self, *, bad: bool) -> Ending:
        """The median fight by its cost to the party, or with `bad` the one at the 95th percentile."""

        def cost(ending: Ending) -> tuple[bool, int]:
            return ending.winner != self.sides[0], sum(FATES.index(ending.fates[who]) for who in self.party)

        ranked = sorted(self.endings, key=cost)
        return ranked[len(ranked) * 19 // 20 if bad else len(ranked) // 2]

    def csv(self) -> str:
        rows = []
        for sheet in self.encounter.combatants.values():
            fates = self.fates(sheet.id)
            shares = {
                "Wins": self.wins(sheet.side),
                "Hurt": fates["hurt"],
                "Down": fates["down"],
                "Dead": fates["dead"],
            }
            percentages = {name: f"{round(100 * share, 1):g}" for name, share in shares.items()}
            rows.append({"Name": sheet.name, "Side": sheet.side, **percentages})
        return as_csv(rows, ("Name", "Side", "Wins", "Hurt", "Down", "Dead"))
