"""Adding and changing floors, and joining them."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tracker.core.actions.map_edit import MapEdit
from tracker.core.combat import floors
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.fields import Pick, Unit, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.map.geometry import height, lifted
from tracker.core.state.board import MOST_FLOORS, Elevation, Floor, Stair
from tracker.core.state.model import Name, Point
from tracker.core.text.names import next_name

_STOREY_METRES = 3
_EYE_METRES = 1.6
Height = Annotated[
    Elevation | None, Unit(), Field(title="Height", description="Above the ground; below 0 for a cellar.")
]


def _off_the_ground(table: AnyTable, values: Values) -> list[Option]:
    return [Option(floor.name, floor.name) for floor in table.board.floors]


def _next_height(table: AnyTable) -> float:
    return table.board.every_floor[-1].height + round(table.rules.map.from_metres(_STOREY_METRES))


def _put(table: AnyTable, floor: Floor) -> None:
    for other in (other for other in table.board.every_floor if other.id != floor.id):
        if other.name.casefold() == floor.name.casefold():
            raise Refusal(f"There is already a floor called {other.name}.")
        if other.height == floor.height:
            raise Refusal(f"{other.name} is already at {table.rules.map.length(floor.height)}.")
    old = next((other for other in table.board.floors if other.id == floor.id), floor)
    floors.put_floor(table, floor)
    if old.height != floor.height:
        floors.move_floor(table, old.height, floor.height)


class AddFloor(MapEdit):
    verb = "floor"
    words = ("name",)
    title = "Add a floor"
    undo_label = "the floor {name}"
    help = "A floor has its own zones and picture. Give the name of one that is there to change its height."
    name: Annotated[Name, Field(title="Name")]
    height: Height = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.board.mapped

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        taken = (floor.name for floor in table.board.floors)
        return {"name": next_name("Floor", taken, numbered=True), "height": _next_height(table)}

    def run(self, table: AnyTable) -> None:
        floor = next((f for f in table.board.floors if f.name.casefold() == self.name.casefold()), None)
        if floor is None and len(table.board.floors) >= MOST_FLOORS:
            raise Refusal(f"A map can have at most {MOST_FLOORS} floors besides the ground.")
        floor = floor or Floor(id=table.new_id("f"), name=self.name, height=_next_height(table))
        _put(table, floor if self.height is None else floor.but(height=self.height))
        table.update_board(eye_level=table.rules.map.from_metres(_EYE_METRES))


class FloorEdit(MapEdit):
    which: Annotated[str, Pick(_off_the_ground, noun="floor"), Field(title="Floor")]

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.board.floors)

    def chosen(self, table: AnyTable) -> Floor:
        floor = floors.named(table, self.which)
        if not floor.height:
            raise Refusal("The ground floor stays as it is.")
        return floor


class EditFloor(FloorEdit):
    verb = "edit floor"
    words = ("which",)
    title = "Change a floor"
    name: Annotated[Name | None, Field(title="Name")] = None
    height: Height = None

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return floors.named(table, values.get("which")).model_dump(include={"name", "height"})

    def run(self, table: AnyTable) -> None:
        _put(table, self.chosen(table).but(**self.model_dump(exclude_none=True, exclude={"which"})))


class RemoveFloor(FloorEdit):
    verb = "remove floor"
    words = ("which",)
    title = "Remove a floor"
    undo_label = "removing {which}"
    help = "What is drawn on it goes too, and those who stand on it leave the map."

    def run(self, table: AnyTable) -> None:
        floor = self.chosen(table)
        floors.clear_floor(table, floor.height)
        table.update_board(floors=[other for other in table.board.floors if other.id != floor.id])
        floors.move_floor(table, floor.height, 0)


class FloorArea(MapEdit):
    verb = "floor area"
    words = ("start", "end")
    title = "Mark out a floor"
    help = "A floor covers the whole grid until its parts are marked out. Their edges are open."
    shown = "elsewhere"
    start: Annotated[Point, Field(title="From")]
    end: Annotated[Point, Field(title="To")]

    def outline(self, table: AnyTable) -> tuple[Point, ...]:
        side = table.board.grid.size if table.board.grid else 0
        return geometry.over_squares(table.space.snap(self.start), table.space.snap(self.end), side)

    def run(self, table: AnyTable) -> None:
        floor = table.board.floor_at(height(self.start))
        if floor is None or not floor.height or not table.board.grid:
            raise Refusal("The ground covers the whole grid. Pick another floor to mark out.")
        floors.put_floor(table, floor.but(areas=(*floor.areas, self.outline(table))))
        floors.fit_to_squares(table)


class AddStairs(MapEdit):
    verb = "stairs"
    words = ("at", "to")
    title = "Add stairs"
    help = "People, fire and gas pass between the two floors here."
    kind: ClassVar[Literal["stairs", "ladder"]] = "stairs"
    at: Annotated[Point, Field(title="Where")]
    to: Annotated[str | None, floors.FLOOR_PICK, Field(title="To")] = None

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.board.floors)

    def _ends(self, table: AnyTable) -> tuple[Point, Point]:
        """Without `to`, they lead to the nearest floor that has ground here, and down before up."""
        here, space = table.space.snap(self.at), table.space
        wanted = [floors.named(table, self.to)] if self.to else table.board.every_floor
        spots = [lifted(here, floor.height) for floor in wanted if floor.height != height(here)]
        if not spots:
            raise Refusal("Stairs and ladders need another floor to lead to.")
        firm = [s for s in spots if not height(s) or space.place_at(s) or not space.decks(height(s))]
        if not firm or (height(here) and space.decks(height(here)) and not space.place_at(here)):
            raise Refusal("Both floors need ground at that spot. Pick one that they share.")
        return here, min(firm, key=lambda spot: (geometry.distance(spot, here), height(spot)))

    def preview(self, table: AnyTable) -> Preview:
        here, there = self._ends(table)
        side, floor = table.rules.map.from_metres(1.5), table.board.floor_at(height(there))
        words = f"{self.kind.capitalize()} to {floor.name if floor else ''}"
        return Preview(marks=(Mark("area", geometry.around(here, side, side), words),))

    def run(self, table: AnyTable) -> None:
        foot, top = sorted(self._ends(table), key=height)
        others = (stair for stair in table.board.stairs if (stair.foot, stair.top) != (foot, top))
        table.update_board(stairs=(*others, Stair(foot=foot, top=top, kind=self.kind)))


class AddLadder(AddStairs):
    verb = "ladder"
    title = "Add a ladder"
    kind = "ladder"


ACTIONS = (AddFloor, EditFloor, RemoveFloor, AddStairs, AddLadder)
