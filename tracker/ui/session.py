"""One open campaign as the window sees it: who is selected, who acts, and what is being filled in."""

from collections.abc import Callable
from typing import Any

from pydantic_core import to_jsonable_python
from PySide6.QtCore import QObject, Signal

from tracker.control.campaign.document import Document
from tracker.control.play.draft import Draft, Form
from tracker.control.play.history import Done
from tracker.core.combat import turns
from tracker.core.dice.questions import Answer, Where
from tracker.core.engine.action import Action
from tracker.core.engine.fields import fields_of
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.model import Call, Id, Point
from tracker.ui.keys import Keys

_NOT_REPEATED = ("off", "extra", "unaware")


class Session(QObject):
    """Panels call these methods and listen to `changed`; they never talk to each other."""

    changed = Signal()
    noticed = Signal(str)
    saved = Signal()
    edit_wanted = Signal(str)
    search_wanted = Signal()

    def __init__(self, document: Document, keys: Keys) -> None:
        super().__init__()
        self.keys = keys
        self.document, self.controller = document, document.controller
        self.rules = self.controller.rules
        self.selected: Id | None = None
        """Whose sheet is shown."""
        self.actor: Id | None = None
        """Whom the action bar acts for."""
        self.marked: tuple[Id, ...] = ()
        """Several who will all take the next hit or condition."""
        self.whole_group = False
        """Whether the open attack is made by all of the actor's group."""
        self.draft: Draft | None = None
        self.form: Form | None = None
        self._chosen_actor: Id | None = None
        self._actor_seen: object = None
        """The actor's sheet at the last refresh. One picked after acting stays up until it changes."""
        self._drawn: dict[Id, tuple[str | None, str]] = {}
        """What was in hand, and the weapon picked instead. It lapses when play puts another in the hand."""
        self._last_step: Done | None = None
        self._was_waiting = False
        self._turn: object = None
        self.controller.listeners.append(self._refresh)
        document.on_saved = self.saved.emit
        self._refresh()

    @property
    def table(self) -> AnyTable:
        return self.controller.table

    @property
    def target(self) -> Id | None:
        """Whom the actor is about to attack, or else the other one whose sheet is shown."""
        pending = self.controller.pending
        aimed: Any = (self.form.values if self.form else pending.play.call.values if pending else {}).get(
            "target"
        )
        who = aimed or (self.selected if self.selected != self.actor else None)
        return who if self.table.has(who) else None

    @property
    def group(self) -> list[Id]:
        """The actor, and those who share their turn and have yet to act."""
        table, slot = self.table, self.table.encounter.slot
        members = turns.standing(table, slot) if slot and self.actor in slot.members else []
        others = (who for who in members if who != self.actor and not self.rules.row(table, who).spent)
        return [self.actor, *others] if self.actor else []

    def detach(self) -> None:
        self.controller.listeners.remove(self._refresh)
        self.document.on_saved = lambda: None

    def attempt(self, work: Callable[..., object], *arguments: Any) -> bool:
        """Do it, or show why not."""
        self.noticed.emit("")
        try:
            work(*arguments)
        except Refusal as refusal:
            self.noticed.emit(self.table.encounter.named(str(refusal)))
            return False
        return True

    def submit(self, action: Action | Call) -> bool:
        return self.attempt(self.controller.submit, action)

    def do(self, verb: str, /, **values: Any) -> bool:
        return self.submit(Call(verb=verb, values=to_jsonable_python(values)))

    def edit(self, who: Id, /, **changes: Any) -> bool:
        return self.do("edit", who=who, changes=changes)

    def type_command(self, line: str, who: Id | None = None) -> bool:
        from tracker.control.commands import parser

        return self.attempt(lambda: self.controller.submit(parser.parse(self.table, line, who or self.actor)))

    def use(self, who: Id, call: Call) -> None:
        """Run a chip's action; one that is owed is paid."""
        owed = [each.call for each in self.table.get(who).owed]
        if call in owed:
            self.attempt(self.controller.pay, who, owed.index(call))
        elif self.submit(call) and self.rules.action_type(call.verb).takes_the_floor:
            self.act_as(who)

    def repeat_attack(self) -> None:
        """The actor's last attack again, or each one's of a group. It opens instead if its target is gone."""
        table = self.table
        lasts = [call for who in self.group if (call := table.get(who).last_attack)]
        if not lasts:
            self.noticed.emit("There is no earlier attack to repeat.")
            return
        calls = [
            call.but(values={k: v for k, v in call.values.items() if k not in _NOT_REPEATED})
            for call in lasts
        ]
        target = calls[0].values.get("target")
        self.draft = None
        if isinstance(target, str) and (not table.has(target) or table.out(target)):
            self.arm(calls[0].verb, str(calls[0].values["who"]))
        elif calls[1:]:
            self.do("together", calls=calls)
        else:
            self.submit(calls[0])

    def mark(self, who: Id) -> None:
        marked = self.marked or ((self.selected,) if self.selected and self.selected != who else ())
        self.marked = tuple(c for c in marked if c != who) if who in marked else (*marked, who)
        self.selected = self.marked[-1] if self.marked else who
        self._refresh()

    def among(self, kind: type[Action], who: Id | None) -> list[Id]:
        """Everyone for whom that action is about to be done, if it is more than `who`."""
        if kind.attack:
            return self.group if self.whole_group and who == self.actor else []
        return list(self.marked) if kind.shown == "row" and who in self.marked else []

    def select(self, who: Id) -> None:
        self.selected, self.marked = who, ()
        if self.table.acting(who) or not self.table.clock.started:
            self._chosen_actor = who
        self._refresh()

    def act_as(self, who: Id) -> None:
        self.selected = self._chosen_actor = who
        self.disarm()

    def weapon(self, who: Id) -> str | None:
        values = [option.value for option in self.rules.weapons(self.table, who)]
        in_hand = next(iter(values), None)
        held, picked = self._drawn.get(who, (None, ""))
        if picked == in_hand:
            self._drawn[who] = (in_hand, picked)
        elif held != in_hand:
            self._drawn.pop(who, None)
        return picked if held == in_hand and picked in values else in_hand

    def _in_hand(self, who: Id) -> str | None:
        return next((option.value for option in self.rules.weapons(self.table, who)), None)

    def _keep_picks(self) -> None:
        """Picking a weapon is no step of its own, so undoing or dropping an action must not take it back."""
        history, waiting = self.controller.history, self.controller.pending is not None
        last = history.done[-1] if history.done else None
        undone = bool(history.undone) and history.undone[-1] is self._last_step
        if undone and (play := history.undone[-1].play):
            undone = not self.rules.action_type(play.call.verb).switches_weapon
        dropped = self._was_waiting and not waiting and last is self._last_step
        self._last_step, self._was_waiting = last, waiting
        if undone or dropped:
            self._drawn = {
                who: (self._in_hand(who), picked)
                for who, (_, picked) in self._drawn.items()
                if self.table.has(who)
            }

    def draw(self, who: Id, weapon: str) -> None:
        self._drawn[who] = (self._in_hand(who), weapon)
        draft = self.draft
        if draft and draft.given.get("who") == who and "weapon" in draft.given:
            kept = {name: value for name, value in draft.given.items() if name in ("who", "target")}
            fits = draft.kind.offered(self.table, self.context(draft.kind, who))
            self.draft = Draft(draft.kind, kept | {"weapon": weapon}) if fits else None
        self._refresh()

    def context(self, kind: type[Action], who: Id | None) -> dict[str, Any]:
        """The fields that an action gets without being asked."""
        values = {"who": who} if "who" in kind.model_fields else {}
        return values | ({"weapon": self.weapon(who)} if who and "weapon" in kind.model_fields else {})

    def offers(self, kind: type[Action], who: Id | None) -> bool:
        if who is None:
            return "who" not in kind.model_fields and kind.offered(self.table, {})
        return kind.offered(self.table, {"who": who, "weapon": self.weapon(who)})

    def arm(self, kind: type[Action] | str, who: Id | None = None, /, **values: Any) -> None:
        """Open the action's form, or run it if there is nothing to ask."""
        kind = self.rules.action_type(kind) if isinstance(kind, str) else kind
        if self.controller.pending and not kind.edit:
            self.noticed.emit(f"Finish or cancel {self.controller.undo_label} first.")
            return
        who = who or self.actor
        given = self.context(kind, who) | self._likely_target(kind, who) | values
        self.draft, self.whole_group = Draft(kind, given), False
        self.form = self.draft.form(self.table)
        self.noticed.emit("")
        if any(spec.name != "weapon" for spec in self.form.specs):
            self._refresh()
        elif not self.confirm():
            self.disarm()

    def fill(self, **values: Any) -> None:
        if self.draft:
            self.draft = self.draft.but(**values)
            self.noticed.emit("")
            self._refresh()

    def confirm(self) -> bool:
        draft, form = self.draft, self.form
        if draft is None or form is None:
            return False
        if form.action is None:
            self.noticed.emit(form.problem)
            return False
        self.draft, call = None, form.action.call()
        if everyone := self.among(draft.kind, draft.given.get("who")):
            from tracker.core.actions.together import for_each

            call = for_each(call, everyone)
        if self.submit(call):
            return True
        self.draft = draft
        return False

    def disarm(self) -> None:
        self.draft = None
        self._refresh()

    def escape(self) -> None:
        self.noticed.emit("")
        if self.draft or not self.controller.pending:
            if self.draft is None:
                self._chosen_actor, self.marked = None, ()
            self.disarm()
        else:
            self.controller.cancel()

    def click(self, who: Id) -> None:
        """A click on someone fills the open form if it wants a combatant, and otherwise selects them."""
        spec = self.form.spec_for(combatant=True) if self.form else None
        if self.form is None or spec is None:
            if not ((at := self.table.position(who)) and self.click_spot(at)):
                self.select(who)
        elif who not in dict(spec.options(self.table, self.form.values)):
            self.noticed.emit(f"{self.table.get(who).name} cannot be the {spec.title.lower()} here.")
        elif spec.kind == "picks":
            ticked = tuple(self.form.values.get(spec.name) or ())
            self.fill(
                **{spec.name: tuple(c for c in ticked if c != who) if who in ticked else (*ticked, who)}
            )
        else:
            self.fill(**{spec.name: who})

    def click_spot(self, point: Point) -> bool:
        """Whether anything wanted a spot."""
        if self.form and (spec := self.form.spec_for(combatant=False)):
            self.fill(**{spec.name: point})
            return True
        request = self.controller.pending.played.request if self.controller.pending else {}
        for key, question in request.items():
            if isinstance(question, Where):
                return self.attempt(self.controller.answer, {key: Answer(point=point)})
        return False

    def _likely_target(self, kind: type[Action], who: Id | None) -> dict[str, Id]:
        """An opponent whose sheet is open, or else the last one that they attacked."""
        table, spec = self.table, fields_of(kind).get("target")
        if not (kind.attack and who and spec and spec.pick and spec.pick.combatants):
            return {}
        actor = table.get(who)
        last = actor.last_attack.values.get("target") if actor.last_attack else None
        shown = self.selected if self.selected and table.get(self.selected).side != actor.side else None
        values = self.context(kind, who)
        if "target" not in kind.asks(table, values):
            return {}
        options = dict(spec.options(table, values))
        return next(({"target": c} for c in (shown, last) if c in options and not table.out(c)), {})

    def _refresh(self) -> None:
        self._keep_picks()
        table = self.table
        turn = (table.encounter.id, table.clock.tick, table.clock.slot)
        new_turn, self._turn = turn != self._turn, turn
        if new_turn:
            self._chosen_actor, self.draft, self.marked = None, None, ()
        self.marked = tuple(filter(table.has, self.marked))
        following = self.selected == self.actor
        self.actor = self._who_acts()
        self._actor_seen = table.get(self.actor) if self.actor else None
        if not table.has(self.selected) or (
            self.actor and (new_turn or following) and not (self._chosen_actor or self.marked)
        ):
            self.selected = self.actor
        if self.draft and "who" in self.draft.given and not table.has(self.draft.given["who"]):
            self.draft = None
        self.form = self.draft.form(table) if self.draft else None
        self.changed.emit()

    def _who_acts(self) -> Id | None:
        table, chosen, pending = self.table, self._chosen_actor, self.controller.pending
        asking = pending.play.call.values.get("who") if pending else None
        members = turns.standing(table, slot) if (slot := table.encounter.slot) else []
        attacking = pending and (kind := self.rules.first_actions.get(pending.play.call.verb)) and kind.attack
        if isinstance(asking, str) and table.has(asking) and (attacking or asking == self.actor):
            return asking
        fresh = (who for who in members if not self.rules.row(table, who).spent)
        if table.has(chosen) and chosen is not None:
            changed = chosen == self.actor and table.get(chosen) is not self._actor_seen
            if not (chosen in members and changed and self.rules.row(table, chosen).spent):
                return chosen
            # One of a group has acted, so the next is up.
            following = next(fresh, chosen)
            self._chosen_actor = chosen if following == chosen else None
            return following
        if members:
            return next(fresh, self.actor if self.actor in members else members[0])
        return self.selected if table.has(self.selected) else next(iter(table.encounter.combatants), None)
