"""A map's picture, and the doors that came with it."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.map_edit import MapEdit
from tracker.core.combat import floors
from tracker.core.combat.doors import door_at, either_side
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.fields import Unit, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.board import Length
from tracker.core.state.model import Id, Point


class ScaleMap(MapEdit):
    verb = "scale"
    title = "Set the scale"
    undo_label = "setting the scale"
    shown = "elsewhere"
    start: Point
    end: Point
    distance: Annotated[Length, Unit(), Field(title="That line is")]
    alone: Annotated[bool, Field(title="Resize only the picture")] = False

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        return ["distance", "alone"] if table.board.zones else ["distance"]

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return any(floor.backdrop for floor in table.board.every_floor)

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        marked = geometry.distance(values.get("start", (0, 0)), values.get("end", (0, 0)))
        return {"distance": round(marked, 1) or 1}

    def preview(self, table: AnyTable) -> Preview:
        return Preview(
            marks=(Mark("line", (self.start, self.end), table.rules.map.length(self.distance), "warn"),)
        )

    def run(self, table: AnyTable) -> None:
        board, marked = table.board, geometry.distance(self.start, self.end)
        level = geometry.height(self.start)
        picture = board.picture_at(level)
        if picture is None or not marked:
            raise Refusal("Mark a line on the map's picture first.")
        factor, (x, y) = self.distance / marked, self.start[:2]
        if board.grid:
            # The line's start goes to a corner of a square, which lines a drawn grid up with ours.
            x, y = (round(along * factor / board.grid.size) * board.grid.size for along in self.start[:2])

        def moved(point: Point) -> Point:
            if geometry.height(point) != level:
                return point
            return (
                round(x + (point[0] - self.start[0]) * factor, 3),
                round(y + (point[1] - self.start[1]) * factor, 3),
                *point[2:],
            )

        def carried(things: dict[Id, Any]) -> dict[Id, Any]:
            return {key: each.but(at=moved(each.at)) if each.at else each for key, each in things.items()}

        corner, size = (
            moved(geometry.lifted(picture.corner, level))[:2],
            [side * factor for side in picture.size],
        )
        floors.set_picture(table, level, picture.but(corner=corner, size=size))
        table.update_board(
            fog=board.fog.but(explored=[p for p in board.fog.explored if geometry.height(p[0][0]) != level]),
            walls=[wall.but(a=moved(wall.a), b=moved(wall.b)) for wall in board.walls],
        )
        if not (self.alone or board.grid):
            zones = {key: z.but(outline=[*map(moved, z.outline)]) for key, z in board.zones.items()}
            table.update_board(zones=zones, covers=carried(board.covers), clouds=carried(board.clouds))
            table.update_board(fires=carried(board.fires))
            table.set(combatants=carried(table.encounter.combatants))


class RemovePicture(MapEdit):
    verb = "remove picture"
    title = "Remove the map's picture"
    shown = "elsewhere"
    floor: floors.OnFloor = None

    def run(self, table: AnyTable) -> None:
        floors.set_picture(table, floors.named(table, self.floor).height, None)


class Door(MapEdit):
    verb = "door"
    words = ("at",)
    title = "Open or close a door"
    undo_label = "moving a door"
    shown = "elsewhere"
    at: Point

    def run(self, table: AnyTable) -> None:
        door = door_at(table, self.at, table.rules.map.from_metres(1))
        if door is None:
            raise Refusal("There is no door there.")
        table.update_board(walls=[w.but(open=not w.open) if w is door else w for w in table.board.walls])
        sides = either_side(table, door)
        ajar = any(w.door and w.open and either_side(table, w) == sides for w in table.board.walls)
        kind = "door" if ajar else "closed door"
        table.update_board(links=[k.but(kind=kind) if {k.a, k.b} == sides else k for k in table.board.links])


ACTIONS = (ScaleMap, RemovePicture, Door)
