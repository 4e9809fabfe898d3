"""Healing, and wounds and gas tests that come outside the orders."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions.common import BaseTakeHit
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Who
from tracker.core.errors import Refusal
from tracker.core.state.board import Count
from tracker.core.state.model import Point
from tracker.core.text.references import ref
from tracker.rules.squad.actions.checks import Task
from tracker.rules.squad.mechanics import damage, hazards, squares
from tracker.rules.squad.model.combatant import DEAD, Order, Person
from tracker.rules.squad.model.table import Game


class Heal(Task):
    verb = "heal"
    aliases = ("heals",)
    words = ("at",)
    title = "Heal"
    help = "Intelligence + d6 against 3 for each wound. With no square, they tend themself."
    key = "A"
    needs = "medic's kit"
    at: Annotated[Point | None, Field(title="Square")] = None

    def order(self, table: Game, sheet: Person) -> Order:
        square = squares.at(table, self.at) if self.at else squares.where(table, sheet)
        there = [other for other in table.everyone() if square and squares.where(table, other) == square]
        patient = squares.occupant(table, square) if there else None
        if patient and not patient.wounds:
            raise Refusal(f"{patient.ref} has no wounds to heal.")
        if not patient and any(other.wounds == DEAD for other in there):
            raise Refusal("The dead cannot be healed.")
        return self.aimed("heal", square)


class TakeHit(BaseTakeHit):
    words = ("wounds",)
    help = "Wounds from any source. They count at once."
    wounds: Annotated[int, Field(title="Wounds", ge=1, le=99)] = 1

    def run(self, table: Game) -> None:
        self.begin_entry(table)
        damage.change(table, self.who, self.wounds)


class ResistGas(Action):
    """The test against gas that a player left owed."""

    verb = "resist"
    words = ("strength",)
    title = "Gas test"
    shown = "elsewhere"
    who: Who
    strength: Count = 0

    def run(self, table: Game) -> None:
        table.begin(f"{ref(self.who)} fights off the gas")
        hazards.breathe(table, [self.who], self.strength)
