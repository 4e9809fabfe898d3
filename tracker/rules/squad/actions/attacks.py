"""The orders to shoot and to strike."""

from tracker.core.combat import gas
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.engine.display import Outcome, Preview
from tracker.core.state.log import Term
from tracker.rules.squad.actions.checks import Task
from tracker.rules.squad.mechanics import checks, squares
from tracker.rules.squad.model.combatant import DEAD, Kind, Order, Person
from tracker.rules.squad.model.gear import Use
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import secrecy
from tracker.rules.squad.orders.giving import Square


class Attack(Task):
    words = ("at",)
    attack = True
    at: Square
    weapon: WeaponChoice = None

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
        least = checks.die_against_moving(1)
        return f"{super().when_empty(table, order)}; whoever steps in is hit only on {least}+"

    def trial(self, table: Game) -> Outcome | None:
        """One roll as if the target stood still, so the odds cannot reveal the other side's orders."""
        attempt = checks.attempt(table, table.get(self.who), self.checked(table), {})
        if isinstance(attempt, str) or attempt.target is None or secrecy.closed(table, attempt.target):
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
    needs = "ranged weapon"

    def order(self, table: Game, sheet: Person) -> Order:
        return self.armed(table, sheet, "shoot", "ranged weapon")

    def foresee(self, table: Game, sheet: Person, order: Order) -> Preview:
        seen, line = super().foresee(table, sheet, order), (sheet.at or self.at, table.space.snap(self.at))
        if not gas.smoke_between(table, *line):
            return seen
        return seen._replace(
            offered=(Term("Smoke", table.figure("Smoke")),), summary=f"through smoke, {seen.summary}"
        )


class Strike(Attack):
    verb = "strike"
    aliases = ("strikes", "melee")
    title = "Strike"
    help = "Strength + d6 against the Strength of whoever is on an adjacent square. Half Strength if unarmed."
    key = "F"

    def order(self, table: Game, sheet: Person) -> Order:
        return self.armed(table, sheet, "strike", "melee weapon")
