"""A forecast that is under way. The window asks it for what has come in so far."""

from concurrent.futures import BrokenExecutor, Future

from tracker.control.forecast import fights, opponent_counts
from tracker.control.forecast.fights import Ending
from tracker.control.forecast.results import Results
from tracker.control.forecast.workers import Workers, cores
from tracker.core.engine.hooks import AnyRules
from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign, AnyEncounter

FIGHTS = 1000
FIGHTS_FOR_EACH_COUNT = 200
SEED = 1
_FIRST_FIGHTS = 200
"""These are played before those with other numbers of opponents, and the rest after them."""
_Batches = list[Future[list[Ending]]]


def _endings(batches: _Batches) -> list[Ending]:
    try:
        return [
            ending for batch in batches if batch.done() and not batch.cancelled() for ending in batch.result()
        ]
    except BrokenExecutor as error:
        raise Refusal(
            "The forecast was stopped from outside the app. Your campaign is not affected."
        ) from error


class Forecast:
    """Plays fights on a copy of the campaign, so that play can go on. One core is left for the window."""

    def __init__(self, rules: AnyRules, campaign: AnyCampaign) -> None:
        self._rules, self.start = rules, fights.starting_point(rules, campaign)
        self.kinds = opponent_counts.kinds(rules, self.start)
        self.kind = ""
        self._workers: Workers | None = None
        self._main: _Batches = []
        self._others: dict[int, _Batches] = {}
        self._main += self._submit(self.start, range(_FIRST_FIGHTS))
        self.vary(next(iter(self.kinds), ""))
        self._main += self._submit(self.start, range(_FIRST_FIGHTS, FIGHTS))

    def vary(self, kind: str) -> None:
        """Start on the fights with more and fewer of that kind."""
        for batch in (batch for batches in self._others.values() for batch in batches):
            batch.cancel()
        self.kind, self._others = kind, {}
        members = self.kinds.get(kind, [])
        if not members:
            return
        for count in opponent_counts.counts_around(len(members), others=len(self.kinds) > 1):
            if count != len(members):
                changed = opponent_counts.with_count(self._rules, self.start, members, count)
                self._others[count] = self._submit(changed, range(FIGHTS_FOR_EACH_COUNT))

    def _submit(self, start: AnyCampaign, which: range) -> _Batches:
        self._workers = self._workers or Workers(max(1, cores() - 1))
        return self._workers.submit(start, SEED, which)

    @property
    def progress(self) -> float:
        batches = [*self._main, *(batch for batches in self._others.values() for batch in batches)]
        return sum(batch.done() for batch in batches) / len(batches)

    def results(self) -> Results | None:
        endings = _endings(self._main)
        return Results(self.start.encounter, endings) if endings else None

    def by_count(self, side: str) -> dict[int, float | None]:
        """That side's chance against each number of the chosen kind; None until a fight has come in."""
        if not self.kind:
            return {}
        every = self._others | {len(self.kinds[self.kind]): self._main}
        endings = {count: _endings(every[count]) for count in sorted(every)}
        return {
            count: sum(each.winner == side for each in found) / len(found) if found else None
            for count, found in endings.items()
        }

    def replay(self, ending: Ending) -> AnyEncounter:
        """The same fight again, this time with its log."""
        return fights.play(self._rules, self.start, SEED, ending.number, logged=True)[1].result().encounter

    def stop(self) -> None:
        """Stop the workers, and keep the results so far."""
        if self._workers:
            self._workers.close(wait=False)
            self._workers = None
