"""Universal VTT maps: a picture with its scale, walls and doors."""

import base64
from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal, explain
from tracker.core.state.board import Backdrop, Board, Wall
from tracker.core.state.model import Point
from tracker.core.text.wording import count
from tracker.storage import limits
from tracker.storage.campaign import pictures
from tracker.storage.importers import rooms
from tracker.storage.importers.found import SQUARE_METRES, Choices, Found, Progress

_Squares = Annotated[float, Field(ge=-100_000, le=100_000)]
_MOST_ACROSS = 200


class _Spot(BaseModel):
    x: _Squares
    y: _Squares


class _Resolution(BaseModel):
    map_origin: _Spot = _Spot(x=0, y=0)
    map_size: _Spot


class _Portal(BaseModel):
    bounds: tuple[_Spot, _Spot]
    closed: bool = True


class _Map(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    lights: list[Any] | None = None
    image: str | None = None


def _picture(text: str) -> pictures.Picture:
    try:
        return pictures.examine(base64.b64decode(text.rpartition(",")[2] + "=="))
    except ValueError as error:
        raise Refusal("The picture is damaged or cut short.") from error


def _walls(drawn: _Map, found: Found, windows: bool) -> tuple[list[Wall], list[Wall]]:
    """The building's walls and the objects', in squares from the picture's corner, clipped to its edges."""
    origin, size = drawn.resolution.map_origin, drawn.resolution.map_size
    outside = 0

    def inside(a: _Spot, b: _Spot, **door: bool) -> list[Wall]:
        nonlocal outside
        ends = rooms.clipped(
            (a.x - origin.x, a.y - origin.y), (b.x - origin.x, b.y - origin.y), (size.x, size.y)
        )
        if ends is None and a != b:
            outside += 1
        return [Wall(a=ends[0], b=ends[1], **door)] if ends else []

    walls, objects = (
        [wall for line in lines or () for a, b in pairwise(line) for wall in inside(a, b)]
        for lines in (drawn.line_of_sight, drawn.objects_line_of_sight)
    )
    doors = [w for p in drawn.portals or () for w in inside(*p.bounds, door=True, open=not p.closed)]
    found.open_doors = sum(door.open for door in doors)
    walls += [Wall(a=door.a, b=door.b, window=True) if windows and door.open else door for door in doors]
    if found.open_doors:
        taken, other = ("a window", "an open door") if windows else ("an open door", "a window")
        found.remarks.append(
            f"It has {count(found.open_doors, 'opening')} not marked as closed. "
            f"Each is read as {taken}, though the map's maker may mean {other}."
        )
    if outside:
        found.leave_out(f"{count(outside, 'wall or door', 'walls and doors')} outside the picture")
    return walls, objects


def _corners(data: Mapping[str, Any]) -> int:
    """Counts the walls before they are validated, which is slow."""
    lists = (data.get(key) for key in ("line_of_sight", "objects_line_of_sight", "portals"))
    lines = (line for each in lists if isinstance(each, list) for line in each)
    return sum(len(line) - 1 if isinstance(line, list) and line else 1 for line in lines)


def read_map(
    table: AnyTable, data: Mapping[str, Any], choices: Choices, found: Found, progress: Progress
) -> None:
    if _corners(data) > limits.MOST_WALLS:
        raise Refusal(f"It has more than the limit of {limits.MOST_WALLS:,} walls.")
    try:
        drawn = _Map.model_validate(data)
    except ValidationError as error:
        place = " › ".join(map(str, error.errors()[0]["loc"]))
        raise Refusal(f"Something is wrong with the map at {place}. {explain(error)}") from error
    rules, size = table.rules, (drawn.resolution.map_size.x, drawn.resolution.map_size.y)
    grid = table.board.grid or rules.map.new_board().grid
    if min(size) < 1:
        raise Refusal("The map is less than one square across.")
    if grid and max(size) > _MOST_ACROSS:
        raise Refusal(f"The map is more than the limit of {_MOST_ACROSS} squares across.")
    square = grid.size if grid else choices.square or rules.map.from_metres(SQUARE_METRES)
    if not (grid or choices.square):
        found.filled_in(f"{rules.map.length(square)} to a square, since the file gives no real scale")

    def scaled(point: Point) -> Point:
        return round(point[0] * square, 3), round(point[1] * square, 3)

    found.picture = _picture(drawn.image) if drawn.image else None
    progress(0.3)
    walls, objects = _walls(drawn, found, choices.windows)
    progress(0.5)
    zones, links = rooms.propose(walls, size, progress) if choices.rooms and not grid else ([], [])
    if not (zones or found.picture or grid):
        raise Refusal("The map has neither a picture nor any rooms.")
    if choices.rooms and not (zones or grid):
        found.remarks.append("No walls enclose a room here, so draw any zones with the map's Zone tool.")
    if drawn.lights:
        found.leave_out(count(len(drawn.lights), "light"))
    found.board = Board(
        zones={zone.id: zone.but(outline=[*map(scaled, zone.outline)]) for zone in zones},
        links=tuple(links),
        grid=grid.but(columns=round(size[0]), rows=round(size[1])) if grid else None,
        walls=tuple(wall.but(a=scaled(wall.a), b=scaled(wall.b)) for wall in (*walls, *objects)),
        backdrop=Backdrop(picture=found.picture.name, size=(scaled(size)[0], scaled(size)[1]))
        if found.picture
        else None,
    )
