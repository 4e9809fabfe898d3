"""Dealing one action's damage: its hits, the saves, one outcome, and then what follows for vehicles."""

from collections.abc import Sequence

from tracker.core.engine.display import Outcome
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics import collisions, outcomes, resolution
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies, Tally
from tracker.rules.cinematic.model.table import Game


class ActionDamage:
    """Each shot of an action is settled before the next is fired, and the headline sums them up."""

    def __init__(self, table: Game, roller: Id | None, about: Id | None = None) -> None:
        """`about` is the target that the headline already names."""
        self._table, self._roller, self._about = table, roller, about
        self.tallies: Tallies = {}

    def land(self, hits: Sequence[Hit], *, stun_modifier: int = 0, jolts: bool = False) -> None:
        """With `jolts`, they take a stun save even if armour stops them."""
        fresh: Tallies = {hit.target: Tally(jolted=jolts) for hit in hits}
        resolution.land(self._table, self._roller, hits, fresh)
        resolution.settle(self._table, fresh, stun_modifier=stun_modifier, about=self._about)
        for who, tally in fresh.items():
            so_far = self.tallies.setdefault(who, Tally())
            so_far.wounds += tally.wounds
            so_far.rolled += tally.rolled
            so_far.notes += tally.notes
            so_far.lost += tally.lost
            so_far.jolted |= tally.jolted
            so_far.fate = tally.fate or so_far.fate

    def finish(self) -> Outcome:
        outcome = outcomes.report(self._table, self.tallies, self._about)
        collisions.aftermath(self._table)
        return outcome


def deal(table: Game, roller: Id | None, hits: Sequence[Hit], about: Id | None = None) -> Outcome:
    """Hits that all land at once."""
    dealt = ActionDamage(table, roller, about)
    dealt.land(hits)
    return dealt.finish()
