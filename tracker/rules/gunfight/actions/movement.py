"""Moving without a map, lying down, and placing obstacles."""

import math
from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.common import BaseGoProne, BaseStandUp
from tracker.core.actions.map_tools import PlaceCover
from tracker.core.engine import fields
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.rules.gunfight import overwatch
from tracker.rules.gunfight.mechanics import action_costs, damage, movement, terrain
from tracker.rules.gunfight.mechanics.attack import HALF_HIDDEN
from tracker.rules.gunfight.mechanics.terrain import Trip
from tracker.rules.gunfight.model.table import SQUARE_FEET, Game


class Walk(Action):
    verb = "walk"
    aliases = ("walks", "move", "moves", "run", "runs", "crawl", "crawls")
    words = ("feet",)
    title = "Move by distance"
    help = "Spend the Move Pool without a map."
    group = "Movement"
    key = "K"
    who: Who
    feet: Annotated[int, fields.Unit(), Field(title="Distance", ge=0, le=5000)] = 0
    vaults: Annotated[int, Field(title="Vaults", ge=0, le=20)] = 0
    climbs: Annotated[int, Field(title="Climbs", ge=0, le=20)] = 0

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return table.position(values["who"]) is None

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"feet": SQUARE_FEET}

    @property
    def trip(self) -> Trip:
        return Trip(math.ceil(self.feet / SQUARE_FEET), self.vaults, self.climbs)

    def preview(self, table: Game) -> Preview:
        return Preview(summary=movement.describe(table, self.who, self.trip))

    def run(self, table: Game) -> None:
        if self.trip == Trip():
            raise Refusal("Say where to, or how many feet.")
        movement.set_off(table, self.who, self.trip, f"{self.feet} ft" if self.feet else "over an obstacle")
        for unit in overwatch.watchers(table, self.who):
            overwatch.offer(table, unit.id, self.who, certain=False)
        damage.hurt_by_moving(table, self.who)


class GoProne(BaseGoProne):
    help = "One action. Easier to hit at Close and Mid range, and much harder at Long."
    group = "Movement"
    key = "L"

    def pay(self, table: Game) -> None:
        action_costs.spend_actions(table, self.who)


class StandUp(BaseStandUp):
    group = "Movement"
    key = "L"

    def pay(self, table: Game) -> None:
        action_costs.spend_actions(table, self.who)

    def run(self, table: Game) -> None:
        seen = overwatch.watching_now(table, self.who)
        super().run(table)
        overwatch.react_to(table, self.who, seen)


class LieBehindBarrier(GoProne):
    verb = "take cover"
    aliases = ("takes cover", "duck")
    title = "Take cover"
    help = "One action. Go prone beside a waist-high barrier, out of sight of anyone beyond it."
    key = ""

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return super().offered(table, values) and terrain.beside_barrier(table, values["who"])

    def run(self, table: Game) -> None:
        if not terrain.beside_barrier(table, self.who):
            raise Refusal(
                f"{ref(self.who)} is not beside a waist-high barrier. Move there first, "
                f"or add “{HALF_HIDDEN}” to shots at them."
            )
        super().run(table)
        table.announce("behind the barrier")


class PlaceObstacle(PlaceCover):
    aliases = ("obstacle",)
    title = "Obstacle"
    undo_label = "placing an obstacle"
    help = "Click a square, or drag across several. All but the waist-high ones block sight."


ACTIONS = (Walk, GoProne, StandUp, LieBehindBarrier, PlaceObstacle)
