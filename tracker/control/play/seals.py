"""Keeps the sides' secrets at one laptop: the curtain between them, and the seals on what they have chosen.

Every change passes `_review` before any listener hears of it, so no key, menu or dialog can go round a seal.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.control.play.controller import Checkpoint, Controller
from tracker.core.engine.secrets import EVERYONE
from tracker.core.engine.table import AnyTable, Table
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.model import Id


class Crossing(NamedTuple):
    """A change that is held back until someone agrees to break a seal."""

    reason: str
    held: Checkpoint


class _Moment(NamedTuple):
    encounter: Id
    tick: int
    side: str


def _broken_seals(campaign: AnyCampaign) -> Counter[str]:
    return Counter(entry.outcome for entry in campaign.encounter.log if entry.lasting)


class Seals:
    def __init__(self, controller: Controller, on_change: Callable[[], None]) -> None:
        self._controller, self._on_change = controller, on_change
        self._rules = controller.rules.secrets
        self.curtain: str | None = None
        """The side for which a drawn curtain waits, or EVERYONE."""
        self.crossing: Crossing | None = None
        self._all_looking = False
        self._moment: _Moment | None = None
        self._accepted: tuple[Checkpoint, AnyTable] | None = None
        controller.review = self._review
        self._review()

    @property
    def covered(self) -> bool:
        return self.curtain is not None or self.crossing is not None

    @property
    def in_use(self) -> bool:
        """Whether the sides keep secrets from each other in this fight."""
        return self._rules.viewer(self._controller.table) is not None

    @property
    def showing_results(self) -> bool:
        """Everyone is looking at the last turn's results, and the first side has yet to take the laptop."""
        return self._all_looking and self._moment is not None and self._moment.side != EVERYONE

    @property
    def sheets_closed(self) -> bool:
        return self._rules.closes_sheets(self._controller.table)

    def may_read(self, who: Id) -> bool:
        if not self.sheets_closed:
            return True
        return not (self._all_looking or self._rules.is_sealed(self._controller.table, who))

    def lift_curtain(self) -> None:
        self.curtain = None
        self._on_change()

    def hand_over(self) -> None:
        """Draws the curtain for the side whose turn it is."""
        if self._moment:
            self._draw(self._moment.side)
            self._on_change()

    def keep_seal(self) -> None:
        self.crossing = None
        self._on_change()

    def break_seal(self) -> None:
        if self.crossing is None or self._accepted is None:
            return
        reasons = [*self._missing_from(self.crossing.held.campaign), self.crossing.reason]
        self._controller.roll_back(self.crossing.held)
        self._log(reasons)
        self._accepted = None
        if self._moment and self._moment.side == EVERYONE:
            self._moment = None  # Going back from the reveal leads to a side's secrets, not to results.
        self._controller.notify()

    def _review(self) -> None:
        controller, self.crossing = self._controller, None
        if self._accepted and self._accepted[0].campaign.current == controller.campaign.current:
            checkpoint, before = self._accepted
            verb = controller.last_run.call.verb if controller.last_run else ""
            if reason := self._rules.seal_broken(before, controller.table, verb):
                self.crossing = Crossing(before.encounter.named(reason), controller.checkpoint())
                controller.roll_back(checkpoint)
                return
            if controller.table.clock.started:
                self._log(self._missing_from(controller.campaign))
        self._follow_viewer()
        self._accepted = (controller.checkpoint(), controller.table) if self._moment else None

    def _missing_from(self, campaign: AnyCampaign) -> list[str]:
        """The broken seals that an undo or a correction would take out of the log."""
        logged = _broken_seals(self._accepted[0].campaign) if self._accepted else Counter[str]()
        return list((logged - _broken_seals(campaign)).elements())

    def _log(self, reasons: Sequence[str]) -> None:
        def with_entries(campaign: AnyCampaign) -> AnyCampaign:
            table: AnyTable = Table(self._controller.rules, campaign)
            for reason in reasons:
                table.begin("A seal is broken")
                table.announce(reason)
            table.entries = [entry.but(lasting=True) for entry in table.entries]
            return table.result()

        if reasons:
            self._controller.amend(with_entries)

    def _follow_viewer(self) -> None:
        table, before = self._controller.table, self._moment
        viewer = self._rules.viewer(table)
        if viewer is None:
            self._moment, self.curtain, self._all_looking = None, None, False
            return
        now = self._moment = _Moment(table.encounter.id, table.clock.tick, viewer.side)
        if now != before:
            same_fight = before if before and before.encounter == now.encounter else None
            resolved = same_fight and (same_fight.side == EVERYONE or same_fight.tick < now.tick)
            self._draw(EVERYONE if resolved and not viewer.has_secrets else viewer.side)
        elif self._all_looking and viewer.has_secrets:
            # The first side has begun without a hand-over. Only closed sheets make that worth a curtain.
            self._all_looking = False
            self.curtain = viewer.side if self.sheets_closed else None

    def _draw(self, side: str) -> None:
        if not (side == EVERYONE and self._all_looking):
            self.curtain, self._all_looking = side, side == EVERYONE
