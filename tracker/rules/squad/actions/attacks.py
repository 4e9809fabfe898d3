"""The orders that end in a test: shooting, melee, healing and terminals."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat import gas
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.squad.mechanics import checks as rolls
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.model.combatant import DEAD, Kind, Order, Person
from tracker.rules.squad.model.gear import Use
from tracker.rules.squad.model.settings import Game, figure
from tracker.rules.squad.orders.giving import GiveOrder, Square, able


def weapon_options(table: Game, values: Values) -> list[Option]:
    items = table.get(values["who"]).items if table.has(values.get("who")) else ()
    return list(dict.fromkeys(Option(item.name, item.name) for item in items if item.is_weapon))


class Task(GiveOrder, Rolling):
    def aimed(self, kind: Kind, square: Id, item: str = "") -> Order:
        return Order(kind=kind, square=square, item=item, off=self.off, extra=self.extra)

    def when_empty(self, table: Game, order: Order) -> str:
        return f"Nobody is on {order.square} now"

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        attempt = rolls.attempt(table, sheet, order, {})
        if isinstance(attempt, str):
            return Preview(rolls.modifiers(table, sheet, order), summary=self.when_empty(table, order))
        whose = f"{ref(attempt.target)}, " if attempt.target else ""
        summary = f"against {whose}{attempt.opposed}: {attempt.needs}"
        stepping = replace(attempt, moved=1)
        if attempt.target not in (None, sheet.id) and stepping.needs != attempt.needs:
            summary += f", {stepping.least_die}+ if they step"
        return Preview(rolls.modifiers(table, sheet, order), summary=summary)


class Attack(Task):
    words = ("at",)
    attack = True
    at: Square
    weapon: Annotated[str | None, Pick(weapon_options), Field(title="Weapon")] = None

    def armed(self, table: Game, sheet: Person, kind: Kind, use: Use) -> Order:
        weapon = sheet.carried(use, self.weapon)
        return self.aimed(kind, squares.at(table, self.at), weapon.name if weapon else "")

    def cautions(self, table: Game, sheet: Person, order: Order) -> list[str]:
        weapon = sheet.item(order.item)
        if squares.obstacle(table, order.square) and not (weapon and weapon.weight == "heavy"):
            return ["Only a heavy weapon harms an obstacle, so this will do nothing to it."]
        return []

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        seen = super().foresee(table, sheet, order)
        instead = order.item and order.item != self.weapon
        return seen._replace(summary=f"{order.item}: {seen.summary}") if instead else seen

    def when_empty(self, table: Game, order: Order) -> str:
        if thing := squares.obstacle(table, order.square):
            return f"{thing.name}: takes 1 off its durability of {thing.durability}"
        if order.kind == "strike":
            return f"If {order.square} stays empty, they step into it"
        least = rolls.die_against_moving(1)
        return f"{super().when_empty(table, order)}; whoever steps in is hit only on {least}+"

    def trial(self, table: Game) -> Outcome | None:
        """Against a target who stands still: the odds must not give away the other side's orders."""
        attempt = rolls.attempt(table, table.get(self.who), self.checked(table), {})
        if isinstance(attempt, str) or attempt.target is None:
            return None
        if not attempt.passes(table.roll(attempt.roll)):
            return Outcome()
        return Outcome(True, attempt.change, table.get(attempt.target).wounds + attempt.change >= DEAD)


class Shoot(Attack):
    verb = "shoot"
    aliases = ("shoots",)
    title = "Shoot"
    help = "Dexterity + d6 against the Dexterity of whoever is on the square. Click one, or type it."
    key = "S"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool((sheet := able(table, values)) and sheet.carried("ranged weapon"))

    def order(self, table: Game, sheet: Person) -> Order:
        return self.armed(table, sheet, "shoot", "ranged weapon")

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        seen, line = super().foresee(table, sheet, order), (sheet.at or self.at, table.space.snap(self.at))
        if not gas.smoke_between(table, *line):
            return seen
        return seen._replace(
            offered=(Term("Smoke", figure(table, "Smoke")),), summary=f"through smoke, {seen.summary}"
        )


class Strike(Attack):
    verb = "strike"
    aliases = ("strikes", "melee")
    title = "Strike"
    help = "Strength + d6 against the Strength of whoever is on an adjacent square. Half Strength if unarmed."
    key = "F"

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return able(table, values) is not None

    def order(self, table: Game, sheet: Person) -> Order:
        return self.armed(table, sheet, "strike", "melee weapon")


class Heal(Task):
    verb = "heal"
    aliases = ("heals",)
    words = ("at",)
    title = "Heal"
    help = "Intelligence + d6 against 3 for each wound. With no square, they tend themself."
    key = "A"
    at: Annotated[Point | None, Field(title="Square")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool((sheet := able(table, values)) and sheet.carried("medic's kit"))

    def order(self, table: Game, sheet: Person) -> Order:
        square = squares.at(table, self.at) if self.at else squares.where(table, sheet)
        there = [other for other in table.everyone() if square and squares.where(table, other) == square]
        patient = squares.occupant(table, square) if there else None
        if patient and not patient.wounds:
            raise Refusal(f"{patient.ref} has no wounds to heal.")
        if not patient and any(other.wounds == DEAD for other in there):
            raise Refusal("The dead cannot be healed.")
        return self.aimed("heal", square)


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
    at: Annotated[Point | None, Field(title="Square")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        sheet = able(table, values)
        return bool(sheet and sheet.carried("technician's kit") and table.scene.terminals)

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        square = _nearest_terminal(table, table.get(values["who"]))
        return {"at": table.space.centre(square)} if square and table.space.has(square) else {}

    def order(self, table: Game, sheet: Person) -> Order:
        square = squares.at(table, self.at) if self.at else _nearest_terminal(table, sheet)
        if square is None:
            raise Refusal("There is no terminal on the board. The Terminal tool adds one.")
        return self.aimed("terminal", square)


ACTIONS = (Shoot, Strike, Heal, UseTerminal)
