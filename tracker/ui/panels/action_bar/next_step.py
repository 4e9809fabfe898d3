"""The strip under the actor's buttons: a suggested turn, a player's proposal, or that a side is down."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu

from tracker.control.play.suggestion import Suggestion, suggest
from tracker.core.actions.together import for_each
from tracker.core.combat import sides
from tracker.core.state.combatant import Stance
from tracker.core.state.model import Id
from tracker.core.tactics.actions import SetStance, opponents_turn
from tracker.ui.panels.action_bar.odds import in_words
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import Line, add_item, button, column, menu_button, row

_BEHIND_MILLISECONDS = 60
"""So that the key that passed the turn is painted first, and a run of keys works out nothing."""
_SLICE_SECONDS = 0.002
_TRIALS = 600
"""Enough for odds that are only glanced at."""


class NextStep(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("next-step")
        self._session = session
        self.suggestion: Suggestion | None = None
        self._who: Id | None = None
        self._campaign: object = None
        self.words, self.reason = Line(13, bold=True), Line(11, "plain")
        self.play = button("Play", partial(session.command_wanted.emit, "play turn"), look="main")
        self.play_on = button("Until a player", partial(session.command_wanted.emit, "play on"))
        self.stance = menu_button("", self._fill_stances, help=SetStance.help)
        self.finish = button("Finish…", partial(session.command_wanted.emit, "finish encounter"), look="main")
        self.accept = button("Accept", session.accept_proposal, look="main")
        change = button("Change", session.open_proposal, help="Open it as a form, to add a modifier first.")
        self._answers = (self.accept, change, button("No", session.decline_proposal))
        buttons = (self.play, self.play_on, self.stance, self.finish, *self._answers)
        layout = row(column(self.words, self.reason, gap=0), *buttons, gap=4)
        layout.setContentsMargins(8, 2, 4, 2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    def name_keys(self, play: str, play_on: str) -> None:
        self.play.setText(f"Play · {play}".removesuffix(" · "))
        self.accept.setText(f"Accept · {play}".removesuffix(" · "))
        self.play.setToolTip("Play this turn as suggested, and pass it.")
        self.play_on.setToolTip(f"Play on until a player has a turn, a roll or a choice ({play_on})")

    def refresh(self) -> None:
        session, table = self._session, self._session.table
        idle = not (
            session.draft or session.controller.pending or table.encounter.finished or session.seals.covered
        )
        verdict = sides.verdict(table) if idle else ""
        who = opponents_turn(table) if idle and not (verdict or session.seals.showing_results) else None
        self._who = who if who and session.seals.may_read(who) else None
        proposal = session.proposals.first if idle else None
        self.setVisible(bool(verdict or self._who or proposal))
        self.finish.setVisible(bool(verdict and not proposal))
        for each in self._answers:
            each.setVisible(proposal is not None)
        self._show_buttons()
        if proposal:
            self.words.say(f"{table.encounter.name_of(proposal.who)} asks: {proposal.words}", "text")
            self.reason.say(table.encounter.named(proposal.draft.form(table).preview.summary))
            self.reason.show()
        elif self._who is None:
            self._timer.stop()
            self._campaign = self.suggestion = None
            self.words.say(verdict, "good")
        elif self._campaign is not table.campaign:
            self._campaign, self.suggestion = table.campaign, None
            self.words.say(f"{table.get(self._who).name}: …", "text")
            self.reason.say("")
            self.stance.setText(table.get(self._who).stance.capitalize())
            self._timer.start(_BEHIND_MILLISECONDS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_buttons()

    def _show_buttons(self) -> None:
        """In a narrow bar the words need the room, and the menus still have what these buttons do."""
        playing = self._who is not None
        for each in (self.reason, self.play):
            each.setVisible(playing)
        for each in (self.play_on, self.stance):
            each.setVisible(playing and self.width() >= px(560))

    def _work(self) -> None:
        """First the suggestion, and then its odds in short slices."""
        if self.suggestion is None:
            self.suggestion = suggest(self._session.rules, self._session.controller.campaign)
        if self.suggestion is None:
            return
        _, headline, reason, odds = self.suggestion
        if odds:
            odds.work(_SLICE_SECONDS)
            estimate = odds.estimate()
            if estimate:
                reason = " · ".join(filter(None, [in_words(estimate, odds.action.hit_means), reason]))
            if not (odds.settled or (estimate and estimate.trials >= _TRIALS)):
                self._timer.start(1)
        self.words.say(headline)
        self.reason.say(reason)

    def _fill_stances(self, menu: QMenu) -> None:
        """For all who share the turn."""
        session, who = self._session, self._who
        if who is None or (slot := session.table.encounter.slot) is None:
            return
        for stance in get_args(Stance):
            chosen: Callable[[], object]
            if stance == "guard":
                chosen = partial(session.arm, SetStance, who, stance=stance)
            else:
                chosen = partial(
                    session.submit, for_each(SetStance(who=who, stance=stance).call(), [*slot.members])
                )
            add_item(menu, stance.capitalize(), chosen, on=session.table.get(who).stance == stance)
