"""Boarding, driving and ramming."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions.tokens import Move
from tracker.core.actions.vehicles import BaseBoard, BaseLeave, Crew, Heading
from tracker.core.combat import vehicles
from tracker.core.dice.questions import HIT_OR_MISS
from tracker.core.engine.action import Action
from tracker.core.engine.display import Outcome, Preview
from tracker.core.engine.fields import Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs, checks, hulls, ranges
from tracker.rules.zones.mechanics.attack import TargetedAttack
from tracker.rules.zones.model.combatant import Vehicle
from tracker.rules.zones.model.gear import Band, Weapon
from tracker.rules.zones.model.table import Game, vehicle


class Board(BaseBoard):
    help = f"A quick action, from its zone. {BaseBoard.help}"

    def reach(self, table: Game) -> bool:
        if not ranges.share_a_zone(table, self.who, self.target):
            table.warn(f"{ref(self.target)} is not in {ref(self.who)}'s zone.")
        return True

    def at_the_wheel(self, table: Game) -> Id:
        return hulls.at_the_wheel(table, vehicle(table, self.target))

    def pay(self, table: Game) -> None:
        action_costs.spend(table, self.who, "quick", moving=True)


class Leave(BaseLeave):
    help = "A quick action."

    def pay(self, table: Game) -> None:
        action_costs.spend(table, self.who, "quick", moving=True)


def _driven(table: Game, who: Id) -> Vehicle:
    """The vehicle that they are, or are at the wheel of."""
    craft = vehicle(table, vehicles.required_ride(table, who).id)
    if who not in (craft.id, craft.driver):
        raise Refusal(f"{ref(who)} is not at the wheel of {craft.ref}.")
    return craft


def _can_drive(table: Game, who: Id) -> bool:
    return vehicles.is_driver(table, who) and _driven(table, who).health > 0


class Drive(Action):
    verb = "drive"
    aliases = ("drives",)
    words = ("to",)
    title = "Drive"
    help = "A quick action takes it as many zones as its Speed. Dragging the vehicle does the same."
    group = "Vehicles"
    who: Who
    to: Annotated[Point, Field(title="To")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.board.mapped and _can_drive(table, values["who"])

    def _move(self, table: Game) -> Move:
        return Move(who=_driven(table, self.who).id, to=self.to)

    def preview(self, table: Game) -> Preview:
        return self._move(table).preview(table)

    def run(self, table: Game) -> None:
        self._move(table).run(table)


class Ram(TargetedAttack):
    verb = "ram"
    aliases = ("rams",)
    title = "Ram"
    help = "A slow action: Piloting, at something in its zone. The damage is a fifth of its full Hull."
    shown = "more"
    group = "Vehicles"
    key = ""

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return _can_drive(table, values["who"])

    @classmethod
    def usual_band(cls, table: Game, values: Values) -> Band:
        return "short"

    def _weapon(self, table: Game) -> Weapon:
        craft = _driven(table, self.who)
        if craft.id in (self.target, table.get(self.target).aboard):
            raise Refusal(f"{craft.ref} cannot ram itself, or anyone aboard.")
        return Weapon(name="ram", damage=craft.ram_damage, furthest="short")

    def pool(self, table: Game) -> checks.Pool:
        craft = _driven(table, self.who)
        driver = table.get(hulls.at_the_wheel(table, craft))
        terms = checks.piloting_terms(table, craft, "attack") + checks.help_terms(driver)
        return checks.Pool(driver.id, "Piloting", tuple(terms), "attack", calls=HIT_OR_MISS)

    def preview(self, table: Game) -> Preview:
        weapon = self._weapon(table)
        return self.pool_preview(table, weapon.effect, *self.cover_notes(table, weapon))

    def run(self, table: Game) -> Outcome:
        craft, weapon, pool = _driven(table, self.who), self._weapon(table), self.adjusted_pool(table)
        if not hulls.speed_now(craft):
            table.warn(f"{craft.ref} cannot move.")
        table.update(craft.id, hidden=False)
        ram = self.but(who=pool.who)
        ram.begin_entry(table, f"{craft.ref} rams {ref(self.target)}")
        return ram.resolve(table, weapon, pool)


ACTIONS = (Board, Leave, Drive, Ram, Crew, Heading)
