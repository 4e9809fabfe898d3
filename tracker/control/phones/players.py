"""Takes what the phones send to the one controller, and works out what each of them sees."""

from collections import defaultdict
from itertools import islice

from tracker.control.phones import prompts
from tracker.control.phones.action_form import Selection, TurnForm
from tracker.control.phones.messages import Message
from tracker.control.phones.redaction import gives_away
from tracker.control.phones.seats import Phone, Seats, mark_of
from tracker.control.phones.sheet import sheet_of
from tracker.control.phones.view import Lobby, PhoneView, SeatView, status_of
from tracker.control.play.actor import is_spent, sharing_the_turn, turn_key
from tracker.control.play.proposals import Proposal
from tracker.control.play.session import PlaySession
from tracker.control.views import players_map
from tracker.control.views.players import PlayersView, Showing, players_view, told_log
from tracker.control.views.players_map import Visible
from tracker.control.views.scenery import Scenery
from tracker.core import run
from tracker.core.actions.turns import Next
from tracker.core.combat import gear
from tracker.core.dice.asking import CONFIRM_KEY
from tracker.core.dice.questions import Answer, Confirm, Option
from tracker.core.engine.action import Action
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id

TOO_LATE = "That came too late, and was not used. This is how things stand now."
_LOG_LINES = 40


class Players:
    """Every method is called on the thread that owns the controller."""

    def __init__(self, session: PlaySession, seats: Seats) -> None:
        self.session, self.seats = session, seats
        self.showing = Showing()
        self._tickets = prompts.Tickets(session.controller)
        self._plans: defaultdict[Id, Selection] = defaultdict(Selection)
        self._shared: PlayersView | None = None
        session.controller.listeners.append(self._follow)
        self.use(session)

    def use(self, session: PlaySession) -> None:
        """The window makes a new session for the same controller when its theme changes."""
        self.session, session.has_phone = session, self.has_phone

    def detach(self) -> None:
        self.session.controller.listeners.remove(self._follow)
        self.session.has_phone = lambda who: False

    def _follow(self) -> None:
        self._tickets.follow()
        turn = turn_key(self.session.table)
        for plan in self._plans.values():
            if plan.turn != turn:
                plan.turn = turn
                plan.start_again()

    def has_phone(self, who: Id | None) -> bool:
        return self.seats.presence(self.seats.phone_of(who)).live

    def characters(self) -> list[Combatant]:
        """Those whose seats a phone may ask for."""
        table = self.session.table
        return [c for c in table.everyone() if c.player and gear.is_person(table, c) and not c.hidden]

    def _side(self, who: Id) -> list[Id]:
        """Whom a seat speaks for: itself and, where sides keep secrets, its side's members with no phone."""
        table = self.session.table
        if not self.session.seals.in_use:
            return [who]
        mates = (c.id for c in table.fighting() if c.side == table.get(who).side and c.id != who)
        return [who, *(mate for mate in mates if not (self.seats.phone_of(mate) or table.get(mate).hidden))]

    def _commanded(self, who: Id) -> list[Id]:
        table = self.session.table
        if self.session.controller.pending or table.encounter.finished:
            return []
        return [each for each in self._side(who) if each in sharing_the_turn(table)]

    def _plan(self, who: Id) -> Selection:
        if who not in self._plans:
            self._plans[who] = Selection()
            self._follow()
        return self._plans[who]

    def _visible(self, who: Id, in_sight: Visible | None = None) -> Visible:
        table = self.session.table
        if table.encounter.withheld:
            return {who: table.get(who)}
        return {**(in_sight or players_map.in_sight(table)), who: table.get(who)}

    def _others_are_done(self, who: Id) -> bool:
        """Whether every other phone's player in this slot has acted. Until then, none can end the turn."""
        table = self.session.table
        others = (each for each in sharing_the_turn(table) if each != who and self.seats.phone_of(each))
        return all(is_spent(table, each) for each in others)

    def handle(self, phone: Phone, message: Message) -> None:
        """Raises Refusal, in words that the player may read."""
        who, table = self.seats.seat_of(phone), self.session.table
        if message.do == "sit" and who is None and message.value in (c.id for c in self.characters()):
            self.seats.ask(phone, message.value)
            return
        if who is None or not table.has(who) or not table.get(who).player:
            raise Refusal("This phone has no seat in this fight.")
        if self.session.seals.crossing:
            raise Refusal("The GM has something to settle first.")
        try:
            if message.do == "answer":
                self._answer(who, message)
            else:
                self._act(who, message)
        except Refusal as refusal:
            secret = gives_away(table, self._visible(who), str(refusal))
            raise Refusal(
                "That cannot be done. Ask the GM." if secret else table.encounter.named(str(refusal))
            ) from None

    def _answer(self, who: Id, message: Message) -> None:
        for ticket, key, question in self._tickets.waiting():
            if ticket == message.ticket and question.who in self._side(who):
                self.session.controller.answer({key: prompts.read(question, message.value)})
                return
        raise Refusal(TOO_LATE)

    def _act(self, who: Id, message: Message) -> None:
        plan = self._plan(who)
        if message.ticket != plan.ticket or not (commanded := self._commanded(who)):
            raise Refusal(TOO_LATE)
        turn = TurnForm(self.session, self._visible(who), commanded, plan)
        if message.do == "pick":
            turn.pick(message.field, message.value)
        elif message.do == "point":
            turn.point(message.spot)
        elif message.do == "send":
            self._send(who, turn)
        elif message.do == "take back":
            self.session.propose(plan.who, None)
        elif message.do == "end turn" and self._others_are_done(who):
            self._submit(who, self.session.rules.actions[Next.verb]())
        else:
            raise Refusal(TOO_LATE)

    def _send(self, who: Id, turn: TurnForm) -> None:
        table, plan, words = self.session.table, turn.plan, turn.words()
        form = turn.draft.form(table)
        if not words or form.action is None:
            raise Refusal(form.problem or "Something is still to be picked.")
        if turn.asks_the_gm(self.seats.keys.trusted):
            self.session.propose(plan.who, Proposal(plan.who, turn.draft, words))
            plan.start_again()
        elif self._submit(who, form.action):
            idle = (each for each in self._commanded(who) if not is_spent(self.session.table, each))
            if (following := next(idle, plan.who)) != plan.who:
                plan.who, plan.weapon = following, None

    def _submit(self, who: Id, action: Action) -> bool:
        """Returns False if the player must confirm a warning first. In an open game the GM confirms it."""
        session, plan, table = self.session, self._plan(who), self.session.table
        controller, secret = session.controller, session.seals.in_use
        if secret:
            attempt = run.ActionRun(call=action.call(), seed=0)
            confirm = run.run(session.rules, controller.campaign, attempt).request.get(CONFIRM_KEY)
            doubts = confirm.warnings if isinstance(confirm, Confirm) else ()
            known = " ".join(each for each in doubts if not gives_away(table, self._visible(who), each))
            if known and plan.warning != (warning := table.encounter.named(known)):
                plan.warning = warning
                return False
            if session.seals.showing_results:
                session.seals.hand_over()
        controller.submit(action)
        if secret and CONFIRM_KEY in controller.request:
            controller.answer({CONFIRM_KEY: Answer()})
        plan.start_again()
        return True

    def views(self) -> dict[Phone, PhoneView]:
        """The view for each connected phone."""
        table = self.session.table
        self._shared = shared = players_view(table, [], self.showing.but(map=False), self._shared)
        visible = {} if table.encounter.withheld else players_map.in_sight(table)
        told = visible and self.showing.result
        log = tuple(islice(told_log(table, visible), _LOG_LINES)) if told else ()
        maps: dict[float, Scenery] = {}
        views: dict[Phone, PhoneView] = {}
        for phone in self.seats.streams:
            who = self.seats.seat_of(phone)
            if who is None:
                views[phone] = self._lobby(phone)
            elif table.has(who) and table.get(who).player:
                views[phone] = self._seat(who, shared, visible, log, maps)
            else:
                known = table.campaign.cast.get(who)
                views[phone] = SeatView(known.name if known else "Your character", "Not in this fight")
        return views

    def _lobby(self, phone: Phone) -> Lobby:
        seats = tuple(Option(c.id, c.name) for c in self.characters())
        asked = dict(seats).get(self.seats.asking.get(phone, ""), "")
        return Lobby(seats, asked, mark_of(phone), phone in self.seats.refused)

    def _map(
        self, who: Id, shared: PlayersView, visible: Visible, maps: dict[float, Scenery]
    ) -> Scenery | None:
        """The map of their floor. `maps` caches it for the other seats on that floor."""
        table = self.session.table
        if not (visible and self.showing.map and table.board.mapped):
            return None
        floor = geometry.height(table.position(who) or (0, 0))
        if floor not in maps:
            drawn = players_map.scenery(table, visible, [who], health=self.showing.health)
            maps[floor] = drawn._replace(acting=next(iter(shared.turn.acting), None))
        return maps[floor]._replace(picked=who)

    def _seat(
        self,
        who: Id,
        shared: PlayersView,
        in_sight: Visible,
        log: tuple[str, ...],
        maps: dict[float, Scenery],
    ) -> SeatView:
        session, table, plan = self.session, self.session.table, self._plan(who)
        visible, side, commanded = self._visible(who, in_sight), self._side(who), self._commanded(who)
        asks = (
            prompts.ask_of(
                table, visible, ticket, question, "" if question.who == who else table.get(question.who).name
            )
            for ticket, _, question in self._tickets.waiting()
            if question.who and question.who in side
        )
        ask, proposal = next(asks, None), session.proposals.waiting.get(plan.who or who)
        act = TurnForm(session, visible, commanded, plan).view(self.seats.keys.trusted) if commanded else None
        slot = table.encounter.slot
        status = status_of(shared, who, acts=bool(slot and who in slot.members))
        if ask and ask.pad != "choice":
            status = "Your roll"
        caption = table.rules.turns.next_word(table) if session.seals.in_use else "End my turn"
        mates = (c for c in in_sight.values() if c.side == table.get(who).side)
        notice = ""
        if plan.warning:
            notice = f"{plan.warning} Tap again to go ahead."
        elif who in session.proposals.declined:
            notice = "The GM said no to that. Try something else, or ask them."
        return SeatView(
            table.get(who).name,
            status,
            sheet_of(table, table.get(who)),
            ask,
            act,
            proposal.words if proposal and commanded else "",
            notice,
            (caption, plan.ticket) if commanded and self._others_are_done(who) else None,
            tuple((c.name, chosen) for c in mates if (chosen := table.rules.secrets.chosen(table, c.id))),
            shared.turn.clock,
            tuple((shared.people[each], each in shared.turn.acting) for each in shared.listed),
            self._map(who, shared, in_sight, maps),
            race=players_map.race(table, in_sight) if self.showing.map and in_sight else None,
            log=log,
        )
