"""Whom the action bar acts for."""

from tracker.control.play.controller import Controller
from tracker.core.combat import turns
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id


def turn_key(table: AnyTable) -> object:
    """A value that changes whenever the turn passes or another encounter is opened."""
    return table.encounter.id, table.clock.tick, table.clock.slot


def is_spent(table: AnyTable, who: Id) -> bool:
    return table.rules.presenter.row(table, who).spent


def sharing_the_turn(table: AnyTable) -> list[Id]:
    """The members of the acting slot who are still in the fight."""
    slot = table.encounter.slot
    return turns.standing(table, slot) if slot else []


def group_of(table: AnyTable, actor: Id) -> list[Id]:
    """The actor, and those who share their turn and have yet to act."""
    members = sharing_the_turn(table) if table.acting(actor) else []
    return [actor, *(who for who in members if who != actor and not is_spent(table, who))]


class ActorPick:
    """Decides who the actor is. The GM's pick overrides whoever's turn it is."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.picked: Id | None = None
        self._sheet_seen: object = None
        """The actor's sheet at the last change. One picked after acting stays up until it changes."""

    def who_acts(self, so_far: Id | None, selected: Id | None) -> Id | None:
        """Call after each change."""
        actor = self._rolling(so_far) or self._picked_or_next(so_far) or self._by_default(so_far, selected)
        self._sheet_seen = self._controller.table.get(actor) if actor else None
        return actor

    def _rolling(self, so_far: Id | None) -> Id | None:
        """Whose action is waiting at a prompt, if it is an attack or they were acting already."""
        table, pending = self._controller.table, self._controller.pending
        who = pending.asking.values.get("who") if pending else None
        if not (pending and isinstance(who, str) and table.has(who)):
            return None
        kind = table.rules.actions.get(pending.asking.verb)
        return who if (kind and kind.attack) or who == so_far else None

    def _picked_or_next(self, so_far: Id | None) -> Id | None:
        table, picked = self._controller.table, self.picked
        if picked is None or not table.has(picked):
            return None
        changed = picked == so_far and table.get(picked) is not self._sheet_seen
        has_acted = changed and picked in sharing_the_turn(table) and is_spent(table, picked)
        if has_acted and (following := self._first_to_act()):
            self.picked = None
            return following
        return picked

    def _by_default(self, so_far: Id | None, selected: Id | None) -> Id | None:
        table = self._controller.table
        if members := sharing_the_turn(table):
            return self._first_to_act() or (so_far if so_far in members else members[0])
        return selected if table.has(selected) else next(iter(table.encounter.combatants), None)

    def _first_to_act(self) -> Id | None:
        table = self._controller.table
        return next((who for who in sharing_the_turn(table) if not is_spent(table, who)), None)
