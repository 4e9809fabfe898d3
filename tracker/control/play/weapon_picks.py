"""The weapon that each combatant's next action will use."""

from tracker.control.play.controller import Controller
from tracker.control.play.history import UndoStep
from tracker.core.state.model import Id


class WeaponPicks:
    """The GM's picks. Each overrides the weapon in hand until an action changes that weapon."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._picks: dict[Id, tuple[str | None, str]] = {}
        """What was in hand, and the weapon picked instead."""
        self._last_step: UndoStep | None = None
        self._was_waiting = False

    def pick(self, who: Id, weapon: str) -> None:
        self._picks[who] = (self._in_hand(who), weapon)

    def current(self, who: Id) -> str | None:
        carried = self._carried(who)
        in_hand = next(iter(carried), None)
        held, picked = self._picks.get(who, (None, ""))
        if picked == in_hand:
            self._picks[who] = (in_hand, picked)
        elif held != in_hand:
            self._picks.pop(who, None)
        return picked if held == in_hand and picked in carried else in_hand

    def keep_through_undo(self) -> None:
        """Call after each change. A pick is no undo step, so undoing or cancelling an action keeps it."""
        controller = self._controller
        history, waiting = controller.history, controller.pending is not None
        last = history.done[-1] if history.done else None
        undone = bool(history.undone) and history.undone[-1] is self._last_step
        if undone and (run := history.undone[-1].run):
            undone = not controller.rules.actions[run.call.verb].switches_weapon
        cancelled = self._was_waiting and not waiting and last is self._last_step
        self._last_step, self._was_waiting = last, waiting
        if undone or cancelled:
            self._picks = {
                who: (self._in_hand(who), picked)
                for who, (_, picked) in self._picks.items()
                if controller.table.has(who)
            }

    def _carried(self, who: Id) -> list[str]:
        return [
            option.value for option in self._controller.rules.presenter.weapons(self._controller.table, who)
        ]

    def _in_hand(self, who: Id) -> str | None:
        return next(iter(self._carried(who)), None)
