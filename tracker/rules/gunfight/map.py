"""The grid: ranges, routes, and a move that overwatch can interrupt."""

from collections.abc import Sequence
from copy import copy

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
from tracker.rules.gunfight.model.table import SQUARE_FEET, Game


def _watchers_met(table: Game, who: Id, route: Sequence[Point]) -> list[Id]:
    """Who would be offered a shot along this route."""
    if not overwatch.watchers(table, who):
        return []
    trial, seen, met = copy(table), overwatch.watching_now(table, who), []
    for point in route:
        trial.update(who, at=point)
        before, seen = seen, overwatch.watching_now(trial, who)
        met += [watcher for watcher in sorted(seen - before) if watcher not in met]
    return met


def _walk(table: Game, who: Id, route: Sequence[Point]) -> int:
    """Take the route a square at a time, and return how many were taken. Being shot at, they may stop."""
    was_out = table.out(who)
    for steps, point in enumerate(route, 1):
        seen = overwatch.watching_now(table, who)
        walk(table, who, [point])
        shot_at = overwatch.react_to(table, who, seen)
        if table.out(who) != was_out:
            return steps
        if shot_at and steps < len(route) and not _goes_on(table, who, route[-1]):
            return steps
    return len(route)


def _goes_on(table: Game, who: Id, goal: Point) -> bool:
    here = table.place(who)
    if here and any(unit.id != who and table.place(unit.id) == here for unit in table.fighting()):
        return True
    return table.agree(who, f"Does {ref(who)} go on to {table.space.describe(goal)}?")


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
        seen_by = [table.get(watcher).name for watcher in _watchers_met(table, who, route)]
        return f"{words} · into {listed(seen_by)}'s overwatch" if seen_by else words

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        place = table.space.place_at(route[-1]) if table.board.grid else None
        there = next((unit for unit in table.fighting() if place and table.place(unit.id) == place), None)
        if there and (there.id == who or not table.out(who)):
            raise Refusal(f"{there.ref} is already in {place}.")
        if table.out(who) or table.position(who) is None:
            table.begin(f"{ref(who)} is put in {table.space.describe(route[-1])}")
            _walk(table, who, route[-1:])
            return
        entry = len(table.entries)
        trips = [terrain.trip_along(table, who, route[:steps]) for steps in range(len(route) + 1)]
        movement.set_off(table, who, trips[-1], f"to {table.space.describe(route[-1])}")
        steps = _walk(table, who, route)
        if steps < len(route):
            table.reword(entry, f"{ref(who)} sets off for {table.space.describe(route[-1])}")
            movement.stop_short(table, who, trips[-1], trips[steps])
        damage.hurt_by_moving(table, who)

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        square = Cover(id="", name="Obstacle", size=(SQUARE_FEET, SQUARE_FEET))
        rows = table.chart("obstacles").rows
        return [square.but(name=row.text("Obstacle"), height=row.text("Height")) for row in rows]
