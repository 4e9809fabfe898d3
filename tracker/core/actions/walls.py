"""Drawing walls, doors and windows, and erasing anything on the map."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from tracker.core.actions.map_edit import MapEdit, RemoveZone
from tracker.core.combat import areas, fire, floors, gas, movement, walls
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.board import Length, Wall
from tracker.core.state.model import Point

WallKind = Literal["wall", "door", "window"]


def wall_kind(wall: Wall) -> WallKind:
    if wall.door:
        return "door"
    return "window" if wall.window else "wall"


class DrawWall(MapEdit):
    verb = "wall"
    words = ("start", "end", "kind")
    title = "Draw a wall, door or window"
    undo_label = "drawing a {kind}"
    help = "A door or a window takes the place of any wall under it. On a grid, they run between corners."
    shown = "elsewhere"
    start: Annotated[Point, Field(title="From")]
    end: Annotated[Point, Field(title="To")]
    kind: Annotated[WallKind, Field(title="Kind")] = "wall"

    def _ends(self, table: AnyTable) -> tuple[Point, Point]:
        def fitted(point: Point) -> Point:
            if grid := table.board.grid:
                # A square's middle goes to its top left corner.
                point = tuple(round(along / grid.size - 0.01) * grid.size for along in point[:2])
            return geometry.lifted(point, geometry.height(self.start))

        return fitted(self.start), fitted(self.end)

    def run(self, table: AnyTable) -> None:
        if not table.board.mapped:
            raise Refusal("There is no map to draw on.")
        a, b = self._ends(table)
        if geometry.distance(a, b) < table.rules.map.from_metres(0.3):
            raise Refusal(f"That {self.kind} is too short. Give two different spots.")
        walls.rebuild(table, (a, b), [Wall(a=a, b=b, door=self.kind == "door", window=self.kind == "window")])


class _Erasable(NamedTuple):
    mark: Mark
    erase: Callable[[], None]


class Erase(MapEdit):
    verb = "erase"
    words = ("at",)
    title = "Erase"
    undo_label = "erasing"
    help = "Removes the topmost thing at a spot: stairs, cover, a wall, gas, fire, and last the zone."
    shown = "elsewhere"
    at: Annotated[Point, Field(title="Where")]
    within: Length | None = None
    """How close to a wall or a mark counts as on it."""

    def preview(self, table: AnyTable) -> Preview:
        mark = self._topmost(table).mark
        return Preview(summary=mark.label, marks=(mark._replace(label=f"Erase {mark.label}", tone="bad"),))

    def run(self, table: AnyTable) -> None:
        self._topmost(table).erase()

    def _topmost(self, table: AnyTable) -> _Erasable:
        reach = self.within or table.rules.map.from_metres(0.5)
        for found in (self._things(table, reach), self._areas(table)):
            if first := next(found, None):
                return first
        raise Refusal("There is nothing there to erase.")

    def _things(self, table: AnyTable, reach: float) -> Iterator[_Erasable]:
        board, at = table.board, self.at
        for landing in areas.recent_landings(table):
            if geometry.distance(landing.at, at) <= reach:
                rest = [other for other in board.landings if other is not landing]
                mark = Mark("circle", (landing.at,), "the mark", radius=reach)
                yield _Erasable(mark, partial(table.update_board, landings=rest))
        for stair in board.stairs:
            end = min((stair.foot, stair.top), key=partial(geometry.distance, at))
            if geometry.distance(end, at) <= (radius := max(reach, table.rules.map.from_metres(0.8))):
                kept = [other for other in board.stairs if other is not stair]
                mark = Mark("circle", (end,), f"the {stair.kind}", radius=radius)
                yield _Erasable(mark, partial(table.update_board, stairs=kept))
        if key := movement.cover_at(table, at, reach / 2):
            mark = Mark("area", movement.cover_outline(board.covers[key]), board.covers[key].name)
            yield _Erasable(mark, partial(movement.remove_cover, table, key))
        gaps = ((geometry.distance_to_line(at, wall.a, wall.b), wall) for wall in walls.all_walls(table))
        gap, wall = min(gaps, key=lambda pair: pair[0], default=(0, None))
        if wall and gap <= reach:
            mark = Mark("line", (wall.a, wall.b), f"the {wall_kind(wall)}")
            yield _Erasable(mark, partial(walls.erase, table, wall))

    def _areas(self, table: AnyTable) -> Iterator[_Erasable]:
        board, space, at = table.board, table.space, self.at
        for cloud in board.clouds.values():
            if cloud.at and gas.covers(table, cloud, at):
                mark = Mark(
                    "circle", (cloud.at,), f"the {gas.cloud_name(cloud).lower()}", radius=cloud.radius
                )
                yield _Erasable(mark, partial(gas.remove_cloud, table, cloud.id))
        for each in sorted(fire.fires_at(table, at), key=lambda each: each.at is None):
            points = (each.at,) if each.at else space.outline(each.id)
            mark = Mark("circle" if each.at else "area", points, "the fire", radius=each.radius)
            yield _Erasable(mark, partial(fire.set_fir, table, each.id, 0))
        if zone := board.zones.get(space.place_at(at) or ""):
            yield _Erasable(
                Mark("area", zone.outline, zone.name), partial(RemoveZone(zone=zone.id).run, table)
            )
        for floor in board.floors:
            for area in (area for area in floor.areas if geometry.contains(area, at)):
                yield _Erasable(
                    Mark("area", area, "this part"), partial(floors.remove_area, table, floor, area)
                )


ACTIONS = (DrawWall, Erase)
