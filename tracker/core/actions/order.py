"""The GM's changes to the order: typed initiative, dragging, rolling again, and the seating."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import turns
from tracker.core.engine.action import Action, RowEdit
from tracker.core.engine.fields import Several, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.model import Id


class SetInitiative(RowEdit):
    verb = "initiative"
    aliases = ("init",)
    words = ("value",)
    title = "Set initiative"
    undo_label = "{who}'s initiative"
    help = "Leave it blank to have it rolled."
    group = "Order"
    value: Annotated[int | None, Field(title="Initiative", ge=-99, le=999)] = None
    slot: Id | None = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return any(values["who"] in slot.members for slot in table.encounter.order)

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"value": turns.find_slot(table, values["who"]).initiative}

    def run(self, table: AnyTable) -> None:
        turns.seat(table, [turns.find_slot(table, self.slot or self.who).but(initiative=self.value)])


class Reorder(Action):
    """A slot dragged past a different number takes that number, so the list always reads in order."""

    verb = "reorder"
    title = "Move in the order"
    shown = "elsewhere"
    edit = True
    slot: Id
    before: Id | None = None

    def run(self, table: AnyTable) -> None:
        moved = turns.find_slot(table, self.slot)
        anchor = turns.find_slot(table, self.before) if self.before else None
        if anchor is moved:
            return
        order = [slot for slot in table.encounter.order if slot is not moved]
        index = order.index(anchor) if anchor else len(order)
        sign = -1 if table.rules.turns.low_first else 1
        above = [sign * s.initiative for s in order[:index] if s.initiative is not None]
        below = [sign * s.initiative for s in order[index:] if s.initiative is not None]
        if moved.initiative is not None:
            value = max([min([sign * moved.initiative, *above[-1:]]), *below[:1]])
            moved = moved.but(initiative=sign * value)
        table.set(order=(*order[:index], moved, *order[index:]))


class RollAgain(Action):
    verb = "reroll"
    title = "Roll initiative again"
    help = "Everyone rolls afresh. Those who have acted do not act again this turn."
    shown = "fight"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.clock.started

    def run(self, table: AnyTable) -> None:
        if not table.clock.started:
            raise Refusal("The fight has not started.")
        table.set(order=tuple(slot.but(initiative=None) for slot in table.encounter.order))
        turns.roll_blanks(table)


def seating_order(table: AnyTable) -> list[Id]:
    """Everyone here: those given a seat, then other players' characters and the rest, as they were added."""
    unseated = sorted(table.everyone(), key=lambda c: not c.player)
    return list(dict.fromkeys([*filter(table.has, table.campaign.seating), *(c.id for c in unseated)]))


class Seating(Action):
    verb = "seating"
    words = ("order",)
    title = "Seating order"
    undo_label = "the seating order"
    help = "Real dice are always asked for in this order, round the table."
    shown = "elsewhere"
    edit = True
    order: Annotated[Several, Field(title="Order")]

    def run(self, table: AnyTable) -> None:
        away = (who for who in table.campaign.seating if not table.has(who))
        table.campaign = table.campaign.model_copy(update={"seating": (*self.order, *away)})


ACTIONS = (SetInitiative, Reorder, RollAgain, Seating)
