"""The other things that an action can be spent on."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions import tokens
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Target, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Name
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs as economy
from tracker.rules.zones.mechanics import movement as moves
from tracker.rules.zones.mechanics import ranges
from tracker.rules.zones.mechanics.ranges import BandChoice
from tracker.rules.zones.model.conditions import PARANOID
from tracker.rules.zones.model.settings import Game, person, person_or_none

MOST_HELPERS = 3


class TakeCover(tokens.TakeCover):
    help = "On their own turn, partial cover is a quick action and full cover a slow one."

    def run(self, table: Game) -> None:
        super().run(table)
        if table.acting(self.who):
            full = table.board.covers[table.get(self.who).cover or ""].level == "full"
            economy.spend(table, self.who, "slow" if full else "quick")


class CloseIn(Action):
    verb = "close in"
    aliases = ("closes in", "engage", "engages")
    words = ("target",)
    title = "Close in"
    help = "A quick action: from Short range to Adjacent."
    group = "Movement"
    who: Who
    target: Target

    def run(self, table: Game) -> None:
        band = ranges.known_band(table, self.who, self.target) or "short"
        if band == "adjacent" or self.who == self.target:
            raise Refusal(f"{ref(self.who)} is already Adjacent to {ref(self.target)}.")
        if band != "short":
            table.warn(f"{ref(self.target)} is not in {ref(self.who)}'s zone.")
        table.begin(f"{ref(self.who)} closes in on {ref(self.target)}")
        moves.close_in(table, self.who, self.target)


class ChangeRange(Action):
    verb = "range"
    words = ("target", "band")
    title = "Move nearer or further"
    help = "With no map: a quick action, after which they are at this range."
    group = "Movement"
    who: Who
    target: Target
    band: BandChoice = "medium"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.position(values["who"]) is None

    def run(self, table: Game) -> None:
        band = self.band or "medium"
        if table.measured(self.who, self.target) is not None:
            raise Refusal("Both are on the map, so drag the token instead.")
        economy.spend(table, self.who, "quick", moving=True)
        ranges.remember(table, self.who, self.target, band)
        moves.loom(table, self.who, [self.target] * (band == "adjacent"))
        table.begin(f"{ref(self.who)} moves to {band.capitalize()} range of {ref(self.target)}")


class Help(Action):
    verb = "help"
    aliases = ("helps",)
    words = ("target",)
    title = "Help"
    help = "A slow action: 1 more die on their next roll, from at most three helpers."
    group = "Helping"
    who: Who
    target: Target

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return person_or_none(table, values["who"]) is not None

    def run(self, table: Game) -> None:
        helper, helped = person(table, self.who), person(table, self.target)
        if helped.helpers >= MOST_HELPERS:
            raise Refusal(f"{helped.ref} already has three helpers.")
        if helped.has(PARANOID):
            raise Refusal(f"{helped.ref} is Paranoid, and takes no help.")
        if helper.has(PARANOID):
            table.warn(f"{helper.ref} is Paranoid, and gives no help.")
        economy.spend(table, self.who, "slow", any_time=True)
        table.update(self.target, helpers=helped.helpers + 1)
        table.begin(f"{helper.ref} helps {helped.ref}")


def _costs(table: Game) -> dict[str, str]:
    return {row.text("Action"): row.text("Cost") for row in table.chart("other_actions").rows}


def _deeds(table: Game, values: Values) -> list[Option]:
    return [Option(name, name) for name in _costs(table)]


class Other(Action):
    verb = "does"
    words = ("what",)
    title = "Another action"
    help = "Spends a quick or a slow action on anything else."
    group = "Gear"
    who: Who
    what: Annotated[Name, Pick(_deeds, free=True), Field(title="What")] = "Draw a weapon"
    cost: Annotated[economy.Cost | None, Field(title="Cost")] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"cost": _costs(table).get(values.get("what", ""), "quick")}

    def label(self, table: Game) -> str:
        return f"{ref(self.who)}'s action"

    def run(self, table: Game) -> None:
        cost = self.cost or ("slow" if _costs(table).get(self.what) == "slow" else "quick")
        economy.spend(table, self.who, cost)
        table.begin(f"{ref(self.who)} takes a {cost} action")
        table.outcome(self.what, told=self.what)


ACTIONS = (TakeCover, CloseIn, ChangeRange, Help, Other)
