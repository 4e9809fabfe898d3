"""The turn hooks: each side gives its orders, and then the turn is resolved."""

from collections.abc import Sequence

from tracker.core.engine.hooks import TurnRules
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id
from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.conditions import GASSED
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import secrecy
from tracker.rules.squad.orders.resolution import Resolution


class SquadTurns(TurnRules[Person, Game]):
    round_word = "Turn"
    turn_word = "turn"
    has_initiative = False
    can_delay = False

    def group_of(self, combatant: Person) -> str:
        return combatant.side

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        return [0] * len(slots)

    def cannot_act(self, table: Game, who: Id) -> str:
        return "loses this order to gas" if table.get(who).has(GASSED) else ""

    def next_word(self, table: Game) -> str:
        return "Resolve" if secrecy.orders_open(table) and secrecy.last_to_order(table) else "Seal orders"

    def end_turn(self, table: Game) -> None:
        Resolution(table).run()
