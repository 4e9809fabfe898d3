"""Changing the order of initiative cards: swapping, surprise and ambush."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions, turns
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Several, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.zones.model.conditions import AMBUSHING, SURPRISE
from tracker.rules.zones.model.table import Game


def _partners(table: Game, values: Values) -> list[Option]:
    """Those still to act come first."""
    slots = [
        s for s in table.encounter.order if values.get("who") not in s.members and s.initiative is not None
    ]
    cards: dict[Id, str] = {}
    for slot in sorted(slots, key=lambda slot: slot.state != "waiting"):
        for who in turns.standing(table, slot):
            cards.setdefault(who, f"{table.get(who).name} (card {slot.initiative})")
    return [Option(*pair) for pair in cards.items()]


class Swap(Action):
    verb = "swap"
    aliases = ("swaps", "delay")
    words = ("target",)
    title = "Swap cards"
    undo_label = "{who}'s swap"
    help = "Hold off: trade cards with someone later in the round, who acts at once."
    group = "Order"
    key = "D"
    who: Who
    target: Annotated[Id, Pick(_partners, combatants=True, noun="partner"), Field(title="With")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.clock.started and not table.out(values["who"]) and bool(_partners(table, values))

    def run(self, table: Game) -> None:
        slots = (s for s in table.encounter.order if self.target in s.members and s.state == "waiting")
        mine = turns.find_slot(table, self.who)
        theirs = next(slots, None) or turns.find_slot(table, self.target)
        if mine is theirs or None in (mine.initiative, theirs.initiative):
            raise Refusal("It takes two different cards to swap.")
        if table.clock.started and not table.acting(self.who):
            table.warn(f"It is not {ref(self.who)}'s turn.")
        elif table.acting(self.who) and theirs.state != "waiting":
            table.warn(f"{ref(self.target)} has already acted this round.")
        table.begin(f"{ref(self.who)} swaps cards with {ref(self.target)}")
        turns.swap(table, *((theirs, mine) if theirs.id == table.clock.slot else (mine, theirs)))


def _spring(table: Game, who: Id, name: str) -> None:
    conditions.apply(table, who, name, until=conditions.until_turn_of(table, table.get(who).id, "end"))


class Ambush(Action):
    verb = "ambush"
    words = ("members",)
    title = "Spring an ambush"
    help = "They take the lowest cards at the next draw. On their next turn they get 2 more dice, unopposed."
    shown = "fight"
    members: Annotated[Several, Field(title="Ambushers")] = ()

    def run(self, table: Game) -> None:
        if not self.members:
            raise Refusal("Tick who lies in ambush.")
        for who in self.members:
            _spring(table, who, AMBUSHING)
        table.begin(f"An ambush by {listed(map(ref, self.members))}", public=False)


class Surprise(Action):
    verb = "surprise"
    aliases = ("surprises",)
    title = "Attack by surprise"
    help = "They take card 1 when the fight starts."
    group = "Order"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return not table.clock.started

    def run(self, table: Game) -> None:
        if table.clock.started:
            raise Refusal("The fight has already started.")
        _spring(table, self.who, SURPRISE)
        table.begin(f"{ref(self.who)} has surprise", public=False)
