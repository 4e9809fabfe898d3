"""The play in progress: who is selected, who acts, with which weapon, and the action being filled in."""

from collections.abc import Callable, Sequence
from typing import Any, ParamSpec

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from tracker.control.play import attack_defaults
from tracker.control.play.actor import ActorPick, group_of, turn_key
from tracker.control.play.controller import Controller
from tracker.control.play.draft import Draft, Form
from tracker.control.play.floor_on_show import FloorOnShow
from tracker.control.play.proposals import Proposal, Proposals
from tracker.control.play.seals import Seals
from tracker.control.play.weapon_picks import WeaponPicks
from tracker.core.actions.combatants import Add, Edit
from tracker.core.actions.together import Together, for_each
from tracker.core.actions.turns import Next
from tracker.core.dice.questions import Answer, Roll, Where
from tracker.core.engine.action import Action, Shown
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal, explain
from tracker.core.state.model import Call, Id, Point

P = ParamSpec("P")


def _toggled(chosen: Sequence[Id], who: Id) -> tuple[Id, ...]:
    if who in chosen:
        return tuple(other for other in chosen if other != who)
    return (*chosen, who)


class PlaySession:
    """What is chosen but not yet done. None of it is saved or undone."""

    def __init__(
        self, controller: Controller, on_change: Callable[[], None], on_notice: Callable[[str], None]
    ) -> None:
        """`on_notice` gets the reason for a refusal, and "" when that no longer applies."""
        self.controller, self.rules = controller, controller.rules
        self._on_change, self._on_notice = on_change, on_notice
        self.weapons = WeaponPicks(controller)
        self.seals = Seals(controller, self._refresh)
        self.proposals = Proposals()
        self.has_phone: Callable[[Id | None], bool] = lambda who: False
        """Whether their player can answer for themselves just now."""
        self.selected: Id | None = None
        self.actor: Id | None = None
        """Whom the action bar acts for."""
        self.marked: tuple[Id, ...] = ()
        """Several who will all take the next hit or condition."""
        self.whole_group = False
        """Whether the open attack is made by all of the actor's group."""
        self.draft: Draft | None = None
        self.form: Form | None = None
        self.floor = FloorOnShow(controller)
        self._actor_pick = ActorPick(controller)
        self._turn: object = None
        self._adding_players = False
        self.controller.listeners.append(self._refresh)
        self._refresh()

    @property
    def table(self) -> AnyTable:
        return self.controller.table

    @property
    def target(self) -> Id | None:
        """Whom the actor is about to attack, or else the other one whose sheet is shown."""
        who: Any = None
        if self.form:
            who = self.form.values.get("target")
        elif self.controller.pending:
            who = self.controller.pending.asking.values.get("target")
        if not who and self.selected != self.actor:
            who = self.selected
        return who if self.table.has(who) else None

    @property
    def in_view(self) -> Id | None:
        """Whose sheet is shown: the one who is being asked for a save, or else the selected one."""
        questions = self.controller.request.values()
        asked = {question.who for question in questions}
        saving = any(isinstance(question, Roll) and question.kind == "save" for question in questions)
        if saving and len(asked) == 1 and self.table.has(who := asked.pop()):
            return who
        return self.selected

    @property
    def group(self) -> list[Id]:
        return group_of(self.table, self.actor) if self.actor else []

    def detach(self) -> None:
        self.controller.listeners.remove(self._refresh)

    def attempt(self, work: Callable[..., object], *arguments: Any) -> bool:
        """Call `work`; a refusal becomes a notice. Returns whether it went through."""
        self._on_notice("")
        try:
            work(*arguments)
        except Refusal as refusal:
            self._on_notice(self.table.encounter.named(str(refusal)))
            return False
        return True

    def submit(self, action: Action | Call) -> bool:
        if action.verb == Next.verb and self.seals.showing_results:
            self.seals.hand_over()
            return True
        before = self.table.encounter.combatants
        if not self.attempt(self.controller.submit, action):
            return False
        call = action if isinstance(action, Call) else action.call()
        if call.verb == Add.verb:
            self._adding_players = bool(call.values.get("player"))
            added = [who for who in self.table.encounter.combatants if who not in before]
            if added and not self.table.clock.started:
                self.select(added[0])
        return True

    def may_read(self, who: Id) -> bool:
        """Whether their sheet is open to the side at the laptop. If not, a notice says so."""
        if self.table.has(who) and not self.seals.may_read(who):
            self._on_notice(f"{self.table.get(who).name}'s sheet is closed until their side has the laptop.")
            return False
        return True

    def do(self, kind: Callable[P, Action], /, *args: P.args, **values: P.kwargs) -> bool:
        """Build an action and submit it. A value that it does not accept becomes a notice."""
        try:
            action = kind(*args, **values)
        except ValidationError as error:
            self._on_notice(explain(error))
            return False
        return self.submit(action)

    def edit(self, who: Id, /, **changes: Any) -> bool:
        return self.do(Edit, who=who, changes=to_jsonable_python(changes))

    def use(self, who: Id, call: Call) -> None:
        """Run a chip's action; one that is owed is paid."""
        owed = [each.call for each in self.table.get(who).owed]
        if call in owed:
            self.attempt(self.controller.pay, who, owed.index(call))
        elif self.submit(call) and self.rules.actions[call.verb].takes_the_floor:
            self.act_as(who)

    def repeat_attack(self) -> None:
        """The actor's last attack again, or each one's of a group. It opens instead if its target is gone."""
        table = self.table
        calls = attack_defaults.last_attacks(table, self.group)
        if not calls:
            self._on_notice("There is no earlier attack to repeat.")
            return
        target = calls[0].values.get("target")
        self.draft = None
        if isinstance(target, str) and (not table.has(target) or table.out(target)):
            self.arm(self.rules.actions[calls[0].verb], str(calls[0].values["who"]))
        elif len(calls) > 1:
            self.do(Together, calls=tuple(calls))
        else:
            self.submit(calls[0])

    def propose(self, who: Id, proposal: Proposal | None) -> None:
        """Set a player's proposal, or with None withdraw it."""
        self.proposals.declined.discard(who)
        self.proposals.waiting.pop(who, None)
        if proposal:
            self.proposals.waiting[who] = proposal
        self._refresh()

    def open_proposal(self) -> None:
        """Open the first proposal as a form, where the GM can change it."""
        if proposal := self.proposals.first:
            del self.proposals.waiting[proposal.who]
            self.selected = self._actor_pick.picked = proposal.who
            self.draft, self.whole_group = proposal.draft, False
            self._refresh()

    def accept_proposal(self) -> None:
        self.open_proposal()
        self.confirm()

    def decline_proposal(self) -> None:
        if proposal := self.proposals.first:
            del self.proposals.waiting[proposal.who]
            self.proposals.declined.add(proposal.who)
            self._refresh()

    def mark(self, who: Id) -> None:
        if not self.marked and self.selected and self.selected != who:
            self.marked = (self.selected,)
        self.marked = _toggled(self.marked, who)
        self.selected = self.marked[-1] if self.marked else who
        self._refresh()

    def among(self, kind: type[Action], who: Id | None) -> list[Id]:
        """Everyone for whom that action is about to be done, if it is more than `who`."""
        if kind.attack:
            return self.group if self.whole_group and who == self.actor else []
        return list(self.marked) if kind.shown == "row" and who in self.marked else []

    def select(self, who: Id) -> None:
        if not self.may_read(who):
            return
        self.selected, self.marked = who, ()
        if self.table.acting(who) or not self.table.clock.started:
            self._actor_pick.picked = who
        self._refresh()

    def act_as(self, who: Id) -> None:
        if self.may_read(who):
            self.selected = self._actor_pick.picked = who
            self.disarm()

    def weapon(self, who: Id) -> str | None:
        return None if self.rules.secrets.is_sealed(self.table, who) else self.weapons.current(who)

    def draw(self, who: Id, weapon: str) -> None:
        self.weapons.pick(who, weapon)
        draft = self.draft
        if draft and draft.given.get("who") == who and "weapon" in draft.given:
            kept = {name: value for name, value in draft.given.items() if name in ("who", "target")}
            fits = draft.kind.offered(self.table, self.context(draft.kind, who))
            self.draft = Draft(draft.kind, kept | {"weapon": weapon}) if fits else None
        self._refresh()

    def context(self, kind: type[Action], who: Id | None) -> dict[str, Any]:
        """The fields that an action gets without being asked."""
        values = {"who": who} if "who" in kind.model_fields else {}
        if who and "weapon" in kind.model_fields:
            values["weapon"] = self.weapon(who)
        if self.floor.height and "floor" in kind.model_fields:
            values["floor"] = self.floor.name
        return values

    def show_floor(self, height: float) -> None:
        self.floor.height = height
        self._refresh()

    def step_floor(self, by: int) -> None:
        heights = [floor.height for floor in self.table.board.every_floor]
        self.show_floor(heights[max(0, min(len(heights) - 1, heights.index(self.floor.height) + by))])

    def implied(self, kind: type[Action], who: Id) -> dict[str, Any]:
        """A typed command's defaults: the bar's target, and the weapon in hand or else one that suits."""
        values = self._likely_target(kind, who)
        given = self.draft.given if self.draft else {}
        if kind.attack and given.get("who") == who and given.get("target"):
            values["target"] = given["target"]
        if "weapon" in kind.model_fields and (
            weapon := attack_defaults.weapon_that_suits(self.table, kind, who, self.weapon(who))
        ):
            values["weapon"] = weapon
        return values

    def offers(self, kind: type[Action], who: Id | None) -> bool:
        if who is None:
            return "who" not in kind.model_fields and kind.offered(self.table, {})
        return kind.offered(self.table, {"who": who, "weapon": self.weapon(who)})

    def offered(self, who: Id | None, *shown: Shown) -> list[type[Action]]:
        """The actions of these sorts that apply to `who` just now."""
        return [k for k in self.rules.actions.values() if k.shown in shown and self.offers(k, who)]

    def subject_of(self, kind: type[Action]) -> Id | None:
        """Whom an action is for if nobody is named: the selected one for a row's action, else the actor."""
        return self.selected if kind.shown == "row" else self.actor

    def arm_first(self, verbs: Sequence[str]) -> None:
        """Arm the first of these actions that applies. Several can share one key."""
        for kind in [self.rules.actions[verb] for verb in verbs]:
            if self.offers(kind, who := self.subject_of(kind)):
                self.arm(kind, who)
                return

    def arm(self, kind: type[Action], who: Id | None = None, /, **values: Any) -> None:
        """Open the action's form, or run it if there is nothing to ask."""
        kind = self.rules.actions[kind.verb]  # The rule set may have its own version.
        if self.seals.covered or (who and not self.may_read(who)):
            return
        if self.controller.pending and not kind.edit:
            self._on_notice(str(self.controller.busy()))
            return
        who = who or self.actor
        given = self.context(kind, who) | self._likely_target(kind, who) | values
        if kind.verb == Add.verb and self._adding_players and not self.table.clock.started:
            given.setdefault("player", True)
        self.draft, self.whole_group = Draft(kind, given), False
        self.form = self.draft.form(self.table)
        self._on_notice("")
        if kind.previewed or any(spec.name != "weapon" for spec in self.form.specs):
            self._refresh()
        elif not self.confirm():
            self.disarm()

    def fill(self, **values: Any) -> None:
        if self.draft:
            self.draft = self.draft.but(**values)
            self._on_notice("")
            self._refresh()

    def confirm(self) -> bool:
        draft, form = self.draft, self.form
        if draft is None or form is None:
            return False
        if form.action is None:
            self._on_notice(form.problem)
            return False
        self.draft, call = None, form.action.call()
        if everyone := self.among(draft.kind, draft.given.get("who")):
            call = for_each(call, everyone)
        if self.submit(call):
            return True
        self.draft = draft
        return False

    def disarm(self) -> None:
        self.draft = None
        self._refresh()

    def escape(self) -> None:
        self._on_notice("")
        if self.seals.covered:
            self.seals.keep_seal()
        elif self.draft or not self.controller.pending:
            if self.draft is None:
                self._actor_pick.picked, self.marked = None, ()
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
            self._on_notice(f"{self.table.get(who).name} cannot be the {spec.noun} here.")
        elif spec.kind == "picks":
            self.fill(**{spec.name: _toggled(self.form.values.get(spec.name) or (), who)})
        else:
            self.fill(**{spec.name: who})

    def click_spot(self, point: Point) -> bool:
        """Give a click on the map to the open form or prompt. Returns whether either took it."""
        if self.form and (spec := self.form.spec_for(combatant=False)):
            self.fill(**{spec.name: point})
            if self.draft and self.draft.kind.shown == "tool":
                self._place_and_keep(self.draft, spec.name)
            return True
        for key, question in self.controller.request.items():
            if isinstance(question, Where):
                return self.attempt(self.controller.answer, {key: Answer(point=point)})
        return False

    def _place_and_keep(self, draft: Draft, spot: str) -> None:
        """A map tool acts on the click, and stays in hand unless it has a question to ask."""
        if self.form and self.form.action and self.confirm() and not self.controller.pending:
            self.draft = Draft(
                draft.kind, {name: value for name, value in draft.given.items() if name != spot}
            )
            self._refresh()

    def _likely_target(self, kind: type[Action], who: Id | None) -> dict[str, Any]:
        target = attack_defaults.likely_target(self.table, kind, self.context(kind, who), self.selected)
        return {"target": target} if target else {}

    def _refresh(self) -> None:
        self.weapons.keep_through_undo()
        table = self.table
        turn = turn_key(table)
        new_turn, self._turn = turn != self._turn, turn
        if new_turn:
            self._actor_pick.picked, self.draft, self.marked = None, None, ()
            self.proposals.clear()
        self.marked = tuple(filter(table.has, self.marked))
        following = self.selected == self.actor
        self.actor = self._actor_pick.who_acts(self.actor, self.selected)
        if not table.has(self.selected) or (
            self.actor and (new_turn or following) and not (self._actor_pick.picked or self.marked)
        ):
            self.selected = self.actor
        if self.seals.sheets_closed:
            self._drop_closed_sheets()
        if self.draft and "who" in self.draft.given and not table.has(self.draft.given["who"]):
            self.draft = None
        self.floor.follow(self.selected, new_turn=new_turn)
        self.form = self.draft.form(table) if self.draft else None
        self._on_change()

    def _drop_closed_sheets(self) -> None:
        readable = self.seals.may_read
        self.marked = tuple(filter(readable, self.marked))
        if self.actor and not readable(self.actor):
            self.actor = None
        if self.selected and not readable(self.selected):
            self.selected = self.actor
