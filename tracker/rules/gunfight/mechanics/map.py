"""Distance, movement and cover."""

from collections.abc import Sequence

from tracker.core.engine.hooks import MapRules
from tracker.core.state.board import Board, Cover, Grid
from tracker.core.state.model import Id, Point
from tracker.rules.gunfight.mechanics import movement, ranges, terrain
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.settings import SQUARE_FEET, Game


class GunfightMap(MapRules[Unit, Game]):
    unit = "ft"
    # Rounded, so that a 3 m cloud is a whole 10 ft.
    unit_metres = 0.3
    has_cover = False
    cover_numbers = ("", "")

    def new_board(self) -> Board:
        return Board(grid=Grid(columns=24, rows=12, size=SQUARE_FEET, diagonals=True))

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        feet = table.space.distance(a, b)
        return f"{self.length(feet)} · {ranges.band_at(table, feet).capitalize()}"

    def route(self, table: Game, who: Id, a: Point, b: Point) -> list[Point] | None:
        space = terrain.grid_of(table)
        if space is None:
            return super().route(table, who, a, b)
        return (
            [b]
            if table.out(who)
            else space.route_by(a, b, terrain.footing_of(table, space, who).careful_strides)
        )

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return movement.describe_route(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        movement.move(table, who, route)

    def stepped(self, table: Game, who: Id, before: Point | None) -> bool:
        movement.stepped(table, who, before)
        return True

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return [
            Cover.model_validate(
                {
                    "id": "",
                    "name": row.text("Obstacle"),
                    "height": row.text("Height"),
                    "size": (SQUARE_FEET,) * 2,
                }
            )
            for row in table.chart("obstacles").rows
        ]
