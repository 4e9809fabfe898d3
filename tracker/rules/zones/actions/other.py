"""Helping someone, and spending an action on anything else."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Target, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Name
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs
from tracker.rules.zones.model.conditions import PARANOID
from tracker.rules.zones.model.table import Game, person, person_or_none

MOST_HELPERS = 3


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
        action_costs.spend(table, self.who, "slow", any_time=True)
        table.update(self.target, helpers=helped.helpers + 1)
        table.begin(f"{helper.ref} helps {helped.ref}")


def _costs(table: Game) -> dict[str, str]:
    return {row.text("Action"): row.text("Cost") for row in table.chart("other_actions").rows}


def _other_actions(table: Game, values: Values) -> list[Option]:
    return [Option(name, name) for name in _costs(table)]


class Other(Action):
    verb = "does"
    words = ("what",)
    title = "Another action"
    undo_label = "{who}'s action"
    help = "Spends a quick or a slow action on anything else."
    group = "Gear"
    who: Who
    what: Annotated[Name, Pick(_other_actions, free=True, noun="action"), Field(title="What")] = (
        "Draw a weapon"
    )
    cost: Annotated[action_costs.Cost | None, Field(title="Cost")] = None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"cost": _costs(table).get(values.get("what", ""), "quick")}

    def run(self, table: Game) -> None:
        cost = self.cost or ("slow" if _costs(table).get(self.what) == "slow" else "quick")
        action_costs.spend(table, self.who, cost)
        table.begin(f"{ref(self.who)} takes a {cost} action")
        table.announce(self.what)
