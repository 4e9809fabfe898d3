"""Giving an order. It writes nothing to the log and changes nothing but the order, so it stays a secret."""

from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.actions.turns import Next, Start
from tracker.core.combat import turns
from tracker.core.engine.action import Action, Shown
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Point
from tracker.core.text.wording import count, listed
from tracker.rules.squad.mechanics import limits, squares
from tracker.rules.squad.model.combatant import MORTALLY, Order, Person
from tracker.rules.squad.model.conditions import GASSED
from tracker.rules.squad.model.gear import Use
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import marks, secrecy

Square = Annotated[Point, Field(title="Square")]


class GiveOrder(Action):
    shown: ClassVar[Shown] = "bar"
    group = "Orders"
    undo_label = "{who}'s order"
    secret = True
    needs: ClassVar[Use | None] = None
    """The kind of item without which the order is not offered."""
    when_crawling: ClassVar[bool] = False
    """True if it is offered even to the mortally wounded, and to those off the board."""
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        sheet = table.get(values["who"])
        able = sheet.wounds < MORTALLY and bool(squares.where(table, sheet))
        return (able or cls.when_crawling) and (cls.needs is None or sheet.carried(cls.needs) is not None)

    def order(self, table: Game, sheet: Person) -> Order:
        raise NotImplementedError

    def cautions(self, table: Game, sheet: Person, order: Order) -> list[str]:
        """Warnings about an order that is within the rules, but will probably fail."""
        return []

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        return Preview()

    def checked(self, table: Game) -> Order:
        sheet = table.get(self.who)
        _refuse_out_of_turn(table, sheet)
        order = self.order(table, sheet)
        if reason := limits.impossible(table, sheet, order):
            raise Refusal(reason)
        faults = limits.faults(table, sheet, order)
        if table.settings.strict and faults:
            raise Refusal(next(iter(faults.values())))
        if table.settings.strict and (order.off or any(value > 0 for _, value in order.extra)):
            raise Refusal("With no GM, nobody can add a bonus or switch a modifier off.")
        return order.but(allowed=tuple(faults))

    def preview(self, table: Game) -> Preview:
        sheet = table.get(self.who)
        try:
            order = self.checked(table)
        except Refusal as refusal:
            return Preview(summary=table.encounter.named(str(refusal)))
        seen, doubts = self.foresee(table, sheet, order), self._doubts(table, sheet, order)
        return seen._replace(
            summary=doubts[0] if doubts else seen.summary,
            marks=marks.of_order(table, sheet, order, doubtful=bool(doubts)),
        )

    def run(self, table: Game) -> None:
        sheet, order = table.get(self.who), self.checked(table)
        for doubt in self._doubts(table, sheet, order):
            table.warn(doubt)
        table.confirm_warnings()
        table.update(self.who, order=order)

    def _doubts(self, table: Game, sheet: Person, order: Order) -> list[str]:
        return [*limits.faults(table, sheet, order).values(), *self.cautions(table, sheet, order)]


def _refuse_out_of_turn(table: Game, sheet: Person) -> None:
    """Refuse under the strict setting. Otherwise it breaks a seal, which the window asks about."""
    if table.settings.strict and not table.acting(sheet.id):
        raise Refusal(f"It is not the turn of {sheet.side} to give orders.")


class Move(GiveOrder):
    verb = "move"
    aliases = ("moves",)
    words = ("to",)
    title = "Move"
    help = "One square, or a jump in jump armour. Dragging the token gives the same order."
    key = "G"
    when_crawling = True
    to: Square

    def order(self, table: Game, sheet: Person) -> Order:
        walk = Order(kind="move", square=squares.at(table, self.to))
        jump, here = walk.but(kind="jump"), squares.where(table, sheet)
        if not (here and sheet.carried("jump armour") and sheet.wounds < MORTALLY):
            return walk
        # A step after someone who may be leaving is the one move that cannot be a jump.
        follows = squares.steps(here, walk.square) == 1 and squares.occupant(table, walk.square)
        return walk if follows else jump

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        if other := squares.occupant(table, order.square):
            return Preview(summary=f"Blocked unless {other.ref} moves away")
        far = squares.steps(squares.where(table, sheet), order.square)
        return Preview(summary=f"{count(far, 'square')}: hit only on a die over {1 + far}")


class Jump(Move):
    verb = "jump"
    aliases = ("jumps",)
    title = "Jump"
    help = "Along a row or a column to a free square, over anything but a high obstacle."
    key = "J"
    needs = "jump armour"
    when_crawling = False

    def order(self, table: Game, sheet: Person) -> Order:
        return Order(kind="jump", square=squares.at(table, self.to))


class Wait(GiveOrder):
    verb = "wait"
    aliases = ("waits",)
    title = "Wait"
    help = "Stay put. To the other side it looks like any other order."
    key = "N"
    when_crawling = True

    def order(self, table: Game, sheet: Person) -> Order:
        return Order(kind="wait")


class Withdraw(Action):
    verb = "withdraw"
    title = "Withdraw the order"
    undo_label = "withdrawing {who}'s order"
    help = "Giving another order also replaces it."
    group = "Orders"
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.get(values["who"]).order is not None

    def run(self, table: Game) -> None:
        sheet = table.get(self.who)
        _refuse_out_of_turn(table, sheet)
        if sheet.order is None:
            raise Refusal(f"{sheet.ref} has no order.")
        table.update(self.who, order=None)


class Seal(Next):
    help = "Seal this side's orders and hand over. After the last side, the turn is resolved."

    def label(self, table: Game) -> str:
        if not table.clock.started:
            return super().label(table)
        return "resolving the turn" if secrecy.last_to_order(table) else "sealing the orders"

    def run(self, table: Game) -> None:
        slot = table.encounter.slot
        side = map(table.get, turns.standing(table, slot) if slot else ())
        idle = [c for c in side if c.order is None and squares.where(table, c) and not c.has(GASSED)]
        if idle:
            names = listed(sheet.ref for sheet in idle)
            table.make_sure(f"{names} {'have' if len(idle) > 1 else 'has'} no order, and will wait.")
        # "No order" on a row would tell the next side who stands still.
        for sheet in idle:
            table.update(sheet.id, order=Order(kind="wait"))
        super().run(table)


class Resolve(Action):
    verb = secrecy.RESOLVE
    title = "Resolve the turn now"
    undo_label = "resolving the turn"
    help = "Whoever has no order waits. Skipping a side breaks a seal."
    shown = "fight"
    key = "R"

    def run(self, table: Game) -> None:
        if not table.clock.started:
            Start().run(table)
        tick = table.clock.tick
        while table.clock.tick == tick:
            turns.advance(table)
