"""Distance, movement and cover."""

from collections.abc import Sequence

from tracker.core.engine.hooks import MapRules
from tracker.core.state.board import Cover
from tracker.core.state.model import Id, Point
from tracker.rules.tactical.mechanics import cover, movement, ranges
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.settings import Game


class TacticalMap(MapRules[Person, Game]):
    unit = "ft"
    unit_metres = 0.3048
    cover_numbers = ("", "Durability")

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        feet = ranges.rounded(table.space.distance(a, b))
        return f"{self.length(feet)} · {ranges.band_at(table, feet)}"

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return movement.describe(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        movement.move(table, who, route)

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return cover.presets(table)
