"""A forecast's figures as the plain data and words that the window shows."""

from itertools import groupby
from typing import NamedTuple

from tracker.control.forecast.fights import Fate
from tracker.control.forecast.results import Results, interval
from tracker.core.combat.overview import ranks_among
from tracker.core.state.campaign import AnyEncounter
from tracker.core.text.wording import count


class Share(NamedTuple):
    label: str
    share: float
    rank: int | None
    """The side's rank, which picks its colour. None for undecided fights."""
    interval: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.label} ({self.interval})" if self.interval else self.label


class Report(NamedTuple):
    headline: str
    detail: str
    sides: tuple[Share, ...]
    party: tuple[tuple[str, dict[Fate, float]], ...]
    danger: str


def _odds(share: float) -> str:
    if share in (0, 1):
        return "wins every fight" if share else "wins no fight"
    if not 0.05 <= share < 0.95:
        return "nearly always wins" if share > 0.5 else "hardly ever wins"
    return f"wins about {count(round(share * 10), 'fight')} in 10"


def report(results: Results, round_word: str) -> Report:
    sheets, played = results.encounter.combatants, len(results.endings)
    ranks, first = ranks_among(list(sheets.values())), results.sides[0]
    shares = []
    for side in results.sides:
        low, high = interval(wins := results.wins(side), played)
        shares.append(Share(f"{side} {wins:.0%}", wins, ranks[side], f"{low:.0%} to {high:.0%}"))
    undecided = results.wins(None)
    shares = [shares[0], Share(f"Undecided {undecided:.0%}", undecided, None), *shares[1:]]
    fewest, most = results.usual_rounds()
    length = count(most, round_word.lower())
    worst = results.most_dangerous()
    return Report(
        f"{first} {_odds(results.wins(first))}",
        f"From {played:,} fights, usually of {length if fewest == most else f'{fewest} to {length}'}",
        tuple(each for index, each in enumerate(shares) if each.share or index == 0),
        tuple((sheets[who].name, results.fates(who)) for who in results.party),
        f"Most dangerous: {sheets[worst[0]].name}, with {worst[1]:.0%} of the harm that the opponents do"
        if worst
        else "",
    )


def story(played: AnyEncounter, round_word: str) -> str:
    """A fight's log without the working, under a heading for each round."""
    lines = []
    for number, entries in groupby(played.log, lambda entry: entry.round):
        if number:
            lines.append(f"\n{round_word.upper()} {number}")
        lines += [played.named(entry.summary) for entry in entries]
    return "\n".join(lines).strip()
