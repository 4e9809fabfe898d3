"""The grid: ranges, routes, and a move that overwatch can interrupt."""

from collections.abc import Sequence

from tracker.core.combat.movement import route_length, walk
from tracker.core.engine.hooks import MapRules
from tracker.core.errors import Refusal
from tracker.core.state.board import Board, Cover, Grid
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.gunfight import overwatch
from tracker.rules.gunfight.mechanics import damage, movement, ranges, terrain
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
        if table.out(who):
            return [b]
        return space.route_by(a, b, terrain.footing_of(table, space, who).careful_strides)

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        feet = self.length(route_length(table, table.position(who), route))
        words = f"{feet} · {movement.describe(table, who, terrain.trip_along(table, who, route))}"
        steps = list(zip([table.position(who), *route], route, strict=False))
        seen_by = [
            unit.name
            for unit in overwatch.watchers(table, who)
            if any(overwatch.comes_into_sight(table, unit, *step) for step in steps)
        ]
        return f"{words} · into {listed(seen_by)}'s overwatch" if seen_by else words

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        place = table.space.place_at(route[-1]) if table.board.grid else None
        there = next((unit for unit in table.fighting() if place and table.place(unit.id) == place), None)
        if there and (there.id == who or not table.out(who)):
            raise Refusal(f"{there.ref} is already in {place}.")
        if table.out(who) or table.position(who) is None:
            table.begin(f"{ref(who)} is put in {table.space.describe(route[-1])}")
            walk(table, who, route[-1:])
            return
        movement.set_off(
            table, who, terrain.trip_along(table, who, route), f"to {table.space.describe(route[-1])}"
        )
        if not walk(table, who, route):
            table.step("Stopped", text=f"falls in {table.space.describe(table.position(who) or route[0])}")
        damage.hurt_by_moving(table, who)

    def stepped(self, table: Game, who: Id, before: Point | None) -> bool:
        for unit in overwatch.watchers(table, who):
            if overwatch.comes_into_sight(table, unit, before, table.position(who)):
                overwatch.offer(table, unit.id, who)
        return True

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        square = Cover(id="", name="Obstacle", size=(SQUARE_FEET, SQUARE_FEET))
        rows = table.chart("obstacles").rows
        return [square.but(name=row.text("Obstacle"), height=row.text("Height")) for row in rows]
