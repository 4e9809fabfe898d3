"""Taking cover, closing in, and moving with no map."""

from tracker.core.actions import tokens
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Target, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs, movement, ranges
from tracker.rules.zones.mechanics.ranges import BandChoice
from tracker.rules.zones.model.table import Game


class TakeCover(tokens.TakeCover):
    help = "On their own turn, partial cover is a quick action and full cover a slow one."

    def run(self, table: Game) -> None:
        super().run(table)
        if table.acting(self.who):
            full = table.board.covers[table.get(self.who).cover or ""].level == "full"
            action_costs.spend(table, self.who, "slow" if full else "quick")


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
        movement.close_in(table, self.who, self.target)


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
        action_costs.spend(table, self.who, "quick", moving=True)
        ranges.remember(table, self.who, self.target, band)
        if band == "adjacent":
            movement.loom(table, self.who, [self.target])
        table.begin(f"{ref(self.who)} moves to {band.capitalize()} range of {ref(self.target)}")
