"""The table that rules play at: the state so far, the dice and the log."""

from collections.abc import Iterable
from typing import Any, Generic

from tracker.core.dice.asking import Answers, Asker
from tracker.core.dice.questions import Roll
from tracker.core.engine.hooks import Rules
from tracker.core.engine.rule_tables import Chart, shipped_charts, with_rows
from tracker.core.errors import Refusal
from tracker.core.map import vision
from tracker.core.map.grid import space_of
from tracker.core.map.space import Space
from tracker.core.state.board import Board
from tracker.core.state.campaign import C, Campaign, Clock, Encounter, H, S
from tracker.core.state.combatant import Owed, RollKind
from tracker.core.state.log import Entry, Step
from tracker.core.state.model import Id, Point
from tracker.core.text.references import mentioned


class Table(Asker, Generic[C, S, H]):
    """Pass ids between rules, and `get` again after any change: a sheet held over is stale."""

    def __init__(
        self,
        rules: Rules[C, S, H],
        campaign: Campaign[C, S, H],
        answers: Answers | None = None,
        *,
        logged: bool = True,
    ) -> None:
        """Odds and forecasts play with `logged` off, which saves writing what nobody reads."""
        super().__init__(answers or Answers(unattended=True))
        self.rules, self._logged = rules, logged
        self.campaign = campaign
        """The campaign's own copy of the encounter is stale: read `encounter`, or call `result`."""
        self.encounter: Encounter[C, S] = campaign.encounter
        self.entries: list[Entry] = []
        self._space: Space | None = None

    @property
    def settings(self) -> H:
        return self.campaign.settings

    @property
    def scene(self) -> S:
        return self.encounter.scene

    @property
    def clock(self) -> Clock:
        return self.encounter.clock

    @property
    def board(self) -> Board:
        return self.encounter.board

    @property
    def space(self) -> Space:
        board = self.encounter.board
        if self._space is None or self._space.board is not board:
            self._space = space_of(board)
        return self._space

    def chart(self, key: str) -> Chart:
        chart = shipped_charts(self.rules.id)[key]
        edited = self.campaign.charts.get(key)
        return chart if edited is None else with_rows(chart, edited)

    def figure(self, name: str, chart: str = "figures") -> int:
        """A number from a rule table whose columns are a name and a Value."""
        return self.chart(chart).named(name).whole("Value")

    def has(self, who: Id | None) -> bool:
        return who in self.encounter.combatants

    def get(self, who: Id) -> C:
        combatant = self.encounter.combatants.get(who)
        if combatant is None:
            raise Refusal(f"{self.encounter.name_of(who) or 'That combatant'} is not in this encounter.")
        return combatant

    def everyone(self) -> list[C]:
        return list(self.encounter.combatants.values())

    def out(self, who: Id) -> str:
        """Why they are out of the fight, in a word; empty if they are in it."""
        combatant = self.get(who)
        return self.rules.sheets.out(combatant) or combatant.out

    def fighting(self) -> list[C]:
        """Those who have arrived and are not out."""
        return [c for c in self.everyone() if c.arrives is None and not (c.out or self.rules.sheets.out(c))]

    def acting(self, who: Id) -> bool:
        slot = self.encounter.slot
        return slot is not None and who in slot.members

    def position(self, who: Id) -> Point | None:
        combatant = self.get(who)
        if combatant.aboard is not None and self.has(combatant.aboard):
            combatant = self.get(combatant.aboard)
        return combatant.at if self.board.mapped else None

    def place(self, who: Id) -> Id | None:
        return self.space.place_at(self.position(who))

    def concealed(self, point: Point | None) -> bool:
        """Whether it is in a zone that the players have yet to enter, or in the fog."""
        zone = self.board.zones.get(self.space.place_at(point) or "")
        if zone is not None and zone.concealed:
            return True
        return self.board.fog.on and point is not None and not vision.in_view(self.space, self.eyes(), point)

    def eyes(self) -> tuple[Point, ...]:
        """Where the players' characters see from."""
        awake = (c.id for c in self.everyone() if c.player and c.arrives is None and not self.out(c.id))
        return tuple(dict.fromkeys(filter(None, map(self.position, awake))))

    def in_fog(self, who: Id) -> bool:
        """Whether the fog keeps them from the players. It never hides one of the players' own side."""
        if not (self.board.fog.on and self.board.mapped) or who in self.board.fog.spotted:
            return False
        side, at = self.get(who).side, self.position(who)
        friendly = any(c.player and c.side == side for c in self.everyone())
        return not friendly and (at is None or self.concealed(at))

    def measured(self, a: Id, b: Id) -> float | None:
        """The distance on the map, if both are on it."""
        here, there = self.position(a), self.position(b)
        return None if here is None or there is None else self.space.distance(here, there)

    def remembered_range(self, a: Id, b: Id) -> float | None:
        return self.get(a).ranges.get(b)

    def remember_range(self, a: Id, b: Id, distance: float) -> None:
        for one, other in ((a, b), (b, a)):
            self.update(one, ranges={**self.get(one).ranges, other: distance})

    def update(self, who: Id, **changes: Any) -> C:
        return self.put(self.get(who).but(**changes))

    def put(self, combatant: C) -> C:
        self.set(combatants={**self.encounter.combatants, combatant.id: combatant})
        return combatant

    def update_board(self, **changes: Any) -> None:
        self.set(board=self.board.but(**changes))

    def update_scene(self, **changes: Any) -> None:
        self.set(scene=self.scene.but(**changes))

    def set(self, **parts: Any) -> None:
        """Swap in parts of the encounter that are already valid."""
        self.encounter = self.encounter.model_copy(update=parts)

    def new_id(self, prefix: str) -> Id:
        self.campaign = self.campaign.model_copy(update={"serial": self.campaign.serial + 1})
        return f"{prefix}{self.campaign.serial}"

    def begin(self, headline: str, *, public: bool = True, told: str = "") -> None:
        """Start a log entry. The players may see its headline, unless `told` gives them another."""
        if not self._logged:
            return
        earlier = self.entries or self.encounter.log
        self.entries.append(
            Entry(
                id=earlier[-1].id + 1 if earlier else 1,
                round=self.clock.round,
                turn=self.clock.turn,
                slot=self.clock.slot or "",
                headline=headline,
                told_headline=told,
                public=public and not self._names_hidden(headline),
            )
        )

    def step(
        self, label: str, terms: Iterable[tuple[str, int]] = (), text: str = "", *, about: Id | None = None
    ) -> None:
        """Add a line of working. It is public only if the numbers are `about` a player's character."""
        if not self._logged:
            return
        public = about is not None and self.get(about).player and not self._names_hidden(label + text)
        step = Step(label=label, terms=tuple(terms), text=text, public=public)
        if not self.entries:
            self.begin(label, public=False)
        self._amend(steps=(*self.entries[-1].steps, step))

    def outcome(self, text: str, *, told: str = "", index: int = -1) -> None:
        """Add to what the headline says came of it. `told` is the players' version, without numbers.

        `index` picks an earlier entry of this action.
        """
        if not self.entries:
            self.begin(text, public=False)
            return
        entry = self.entries[index]
        told = "" if self._names_hidden(told) else told
        self._amend(
            index,
            outcome=", ".join(filter(None, [entry.outcome, text])),
            told=", ".join(filter(None, [entry.told, told])),
        )

    def announce(self, text: str) -> None:
        """An outcome that the players are told in the same words."""
        self.outcome(text, told=text)

    def reword(self, index: int, headline: str) -> None:
        """For an entry of this action that did not go as its headline said."""
        if self._logged:
            self._amend(index, headline=headline)

    def result(self) -> Campaign[C, S, H]:
        """The campaign as things stand."""
        log = self.encounter.log + tuple(self.entries)
        return self.campaign.with_encounter(self.encounter.model_copy(update={"log": log}))

    def real_dice(self, who: Id | None, kind: RollKind) -> bool:
        return self.campaign.gm_dice if who is None else self.get(who).real_dice(kind)

    def is_player(self, who: Id) -> bool:
        return self.get(who).player

    def owe(self, roll: Roll) -> None:
        if roll.who is not None and roll.owed_as is not None:
            label, call = roll.owed_as
            self.update(roll.who, owed=(*self.get(roll.who).owed, Owed(label=label, call=call)))
            self.step(label, text=f"{self.get(roll.who).ref} owes this roll", about=roll.who)

    def _amend(self, index: int = -1, **changes: Any) -> None:
        self.entries[index] = self.entries[index].model_copy(update=changes)

    def _names_hidden(self, text: str) -> bool:
        return any(self.has(who) and (self.get(who).hidden or self.in_fog(who)) for who in mentioned(text))


AnyTable = Table[Any, Any, Any]
