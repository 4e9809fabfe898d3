"""Orders that end in a test, and the order to use a terminal."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.squad.mechanics import checks, squares
from tracker.rules.squad.model.combatant import Kind, Order, Person
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import secrecy
from tracker.rules.squad.orders.giving import GiveOrder


class Task(GiveOrder, Rolling):
    def aimed(self, kind: Kind, square: Id, item: str = "") -> Order:
        return Order(kind=kind, square=square, item=item, off=self.off, extra=self.extra)

    def when_empty(self, table: Game, order: Order) -> str:
        return f"Nobody is on {order.square} now"

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        attempt, terms = checks.attempt(table, sheet, order, {}), checks.modifiers(table, sheet, order)
        if isinstance(attempt, str):
            return Preview(terms, summary=self.when_empty(table, order))
        if attempt.target and secrecy.closed(table, attempt.target):
            return Preview(terms, summary=f"against {ref(attempt.target)}, whose sheet is closed")
        whose = f"{ref(attempt.target)}, " if attempt.target else ""
        summary = f"against {whose}{attempt.opposed}: {attempt.needs}"
        stepping = replace(attempt, moved=1)
        if attempt.target not in (None, sheet.id) and stepping.least_die > attempt.least_die:
            summary += f", {stepping.least_die}+ if they step"
        return Preview(terms, summary=summary)


def _nearest_terminal(table: Game, sheet: Person) -> Id | None:
    here = squares.where(table, sheet)
    return min(table.scene.terminals, key=lambda square: squares.steps(here, square), default=None)


class UseTerminal(Task):
    verb = "use terminal"
    aliases = ("hack", "hacks", "uses terminal")
    words = ("at",)
    title = "Use terminal"
    help = "Intelligence + d6 against its difficulty, from its square or an adjacent one."
    key = "U"
    needs = "technician's kit"
    at: Annotated[Point | None, Field(title="Square")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and bool(table.scene.terminals)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        square = _nearest_terminal(table, table.get(values["who"]))
        return {"at": table.space.centre(square)} if square and table.space.has(square) else {}

    def order(self, table: Game, sheet: Person) -> Order:
        square = squares.at(table, self.at) if self.at else _nearest_terminal(table, sheet)
        if square is None:
            raise Refusal("There is no terminal on the board. The Terminal tool adds one.")
        return self.aimed("terminal", square)
