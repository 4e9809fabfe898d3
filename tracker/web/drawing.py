"""The geometry of the map's SVG, for its template."""

from collections.abc import Iterable, Sequence

from tracker.control.views.scenery import Ground, Scenery
from tracker.core.map import geometry
from tracker.core.map.geometry import Box
from tracker.core.map.region import Patch
from tracker.core.map.space import column_name
from tracker.core.state.model import Point

_TOKENS_ACROSS = 15
_MOST_LABELLED = 26


def number(value: float) -> str:
    return f"{round(value, 2):g}"


def line(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{number(point[0])} {number(point[1])}" for point in points)


def area(patches: Iterable[Patch]) -> str:
    return "".join(f"{line(outline)}Z" for patch in patches for outline in patch)


def squares(centres: Sequence[Point], half: float) -> str:
    side = number(2 * half)
    return "".join(f"M{number(x - half)} {number(y - half)}h{side}v{side}h-{side}Z" for x, y, *_ in centres)


def bounds(patches: Iterable[Patch]) -> Box:
    return geometry.bounds([point for patch in patches for point in patch[0]] or [(0, 0)])


def frame(scenery: Scenery) -> tuple[float, float, float, float]:
    """Left, top, width and height."""
    box = scenery.ground.extent
    corners = [*([box[:2], box[2:]] if box else []), *(token.at for token in scenery.tokens if token.at)]
    left, top, right, bottom = geometry.bounds(corners or [(0, 0)])
    margin = max(right - left, bottom - top, 10) / 18
    return left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin


def unit(scenery: Scenery) -> float:
    """A token's radius, by which text and marks are sized too."""
    fitted, grid = max(frame(scenery)[2:]) / _TOKENS_ACROSS / 2, scenery.ground.grid
    return grid.size * 0.42 if grid else fitted


def grid_lines(ground: Ground) -> str:
    if not (grid := ground.grid):
        return ""
    width, height = number(grid.columns * grid.size), number(grid.rows * grid.size)
    down = (f"M{number(x * grid.size)} 0v{height}" for x in range(grid.columns + 1))
    return "".join([*down, *(f"M0 {number(y * grid.size)}h{width}" for y in range(grid.rows + 1))])


def grid_labels(ground: Ground) -> list[tuple[float, float, str]]:
    grid = ground.grid
    if not grid or max(grid.columns, grid.rows) > _MOST_LABELLED or ground.known is not None:
        return []
    across = (((x + 0.5) * grid.size, -0.3 * grid.size, column_name(x)) for x in range(grid.columns))
    return [*across, *((-0.3 * grid.size, (y + 0.5) * grid.size, str(y + 1)) for y in range(grid.rows))]


def picture_box(ground: Ground) -> Box | None:
    """The part of the map that the picture is served for: no more than the players know."""
    if ground.picture is None or ground.known == ():
        return None
    (left, top, *_), (width, height) = ground.picture.corner, ground.picture.size
    return bounds(ground.known) if ground.known else (left, top, left + width, top + height)
