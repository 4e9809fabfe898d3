"""The map hooks: range labels, what a move costs, and the kinds of cover."""

from collections.abc import Sequence

from tracker.core.combat.movement import describe_length, move_freely
from tracker.core.engine.hooks import MapRules
from tracker.core.state.board import Board, Cover, Grid
from tracker.core.state.model import Id, Point
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.model.combatant import Person
from tracker.rules.squad.model.table import Game


class SquadMap(MapRules[Person, Game]):
    unit = "squares"
    unit_metres = 2
    needs_map = True
    has_floors = False
    has_cover = False
    cover_numbers = ("", "Durability")

    def new_board(self) -> Board:
        return Board(grid=Grid(columns=10, rows=10))

    def length(self, distance: float) -> str:
        return "1 square" if distance == 1 else super().length(distance)

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        far = table.space.distance(a, b)
        too_far = who is not None and far > squares.longest_range(table, table.get(who))
        return f"{self.length(far)} · out of range" if too_far else self.length(far)

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        covers = []
        for row in table.chart("obstacles").rows:
            full = max(1, row.whole("Durability"))
            cover = Cover(
                id="", name=row.text("Obstacle"), size=(1, 1), durability=full, full_durability=full
            )
            covers.append(cover.but(height=row.text("Height")))
        return covers

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return describe_length(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        move_freely(table, who, route)
