"""The little geometry that play needs. What is worked out from a spot stays on that spot's floor."""

import math
from collections.abc import Iterator, Sequence

from tracker.core.state.model import Point

Outline = Sequence[Point]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
SLACK = 1e-9
"""A wall counts as this share longer, so that rounding lets no line slip through the joint of two."""


def height(point: Point) -> float:
    return point[2] if len(point) > 2 else 0


def lifted(point: Point, to_height: float) -> Point:
    """The spot straight above or below, at that height."""
    return (point[0], point[1], to_height) if to_height else (point[0], point[1])


def rounded(point: Point, digits: int) -> Point:
    return round(point[0], digits), round(point[1], digits), *point[2:]


def distance(a: Point, b: Point) -> float:
    """In a straight line, counting height."""
    return math.hypot(a[0] - b[0], a[1] - b[1], height(a) - height(b))


def edges(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return zip(outline, [*outline[1:], outline[0]], strict=True)


def rectangle(x: float, y: float, width: float, depth: float, at_height: float = 0) -> tuple[Point, ...]:
    corners = ((x, y), (x + width, y), (x + width, y + depth), (x, y + depth))
    return tuple(lifted(corner, at_height) for corner in corners)


def spanned(a: Point, b: Point) -> tuple[Point, ...]:
    """The rectangle with these opposite corners, on the first one's floor."""
    left, top, right, bottom = bounds((a, b))
    return rectangle(left, top, right - left, bottom - top, height(a))


def around(centre: Point, width: float, depth: float) -> tuple[Point, ...]:
    return rectangle(centre[0] - width / 2, centre[1] - depth / 2, width, depth, height(centre))


def over_squares(a: Point, b: Point, side: float) -> tuple[Point, ...]:
    """The rectangle that just holds the two squares with these middles."""
    left, top, right, bottom = bounds((a, b))
    return rectangle(left - side / 2, top - side / 2, right - left + side, bottom - top + side, height(a))


def circle(centre: Point, radius: float) -> tuple[Point, ...]:
    return tuple(towards(centre, degrees, radius) for degrees in range(0, 360, 6))


def bounds(outline: Outline) -> Box:
    xs, ys = [point[0] for point in outline], [point[1] for point in outline]
    return min(xs), min(ys), max(xs), max(ys)


def overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and a[2] >= b[0] and a[1] <= b[3] and a[3] >= b[1]


def area(outline: Outline) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline))) / 2


def _crossings(outline: Outline, y: float) -> list[float]:
    spanning = ((a, b) for a, b in edges(outline) if (a[1] > y) != (b[1] > y))
    return [a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in spanning]


def contains(outline: Outline, point: Point) -> bool:
    """Never true of a spot on a floor that the outline does not touch."""
    if all(height(corner) != height(point) for corner in outline):
        return False
    return sum(x > point[0] for x in _crossings(outline, point[1])) % 2 == 1


def middle(outline: Outline) -> Point:
    """A point well inside, even for an L-shaped room."""
    _, top, _, bottom = bounds(outline)
    y = (top + bottom) / 2
    xs = sorted(_crossings(outline, y))
    spans = zip(xs[::2], xs[1::2], strict=True)
    left, right = max(spans, key=lambda span: span[1] - span[0], default=(outline[0][0],) * 2)
    return (left + right) / 2, y, *outline[0][2:]


def crossing(a: Point, b: Point, c: Point, d: Point) -> float | None:
    """How far along a-b, from 0 to 1, it meets c-d, as seen from above."""
    ab, cd, ac = (b[0] - a[0], b[1] - a[1]), (d[0] - c[0], d[1] - c[1]), (c[0] - a[0], c[1] - a[1])
    skew = ab[0] * cd[1] - ab[1] * cd[0]
    if abs(skew) < 1e-12:
        return None
    along, across = (ac[0] * cd[1] - ac[1] * cd[0]) / skew, (ac[0] * ab[1] - ac[1] * ab[0]) / skew
    return along if 0 <= along <= 1 and -SLACK <= across <= 1 + SLACK else None


def between(a: Point, b: Point, share: float) -> Point:
    """On the floor of the nearer end."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, *(a if share < 0.5 else b)[2:]


def share_along(point: Point, a: Point, b: Point) -> float:
    """Where the line through a and b comes nearest to the point: 0 at a, and 1 at b."""
    dx, dy, up = b[0] - a[0], b[1] - a[1], height(b) - height(a)
    dot = (point[0] - a[0]) * dx + (point[1] - a[1]) * dy + (height(point) - height(a)) * up
    return dot / (dx * dx + dy * dy + up * up or 1)


def distance_to_line(point: Point, a: Point, b: Point) -> float:
    """To the nearest point of the segment a-b."""
    share = min(1, max(0, share_along(point, a, b)))
    return distance(point, lifted(between(a, b, share), height(a) + (height(b) - height(a)) * share))


def bearing(origin: Point, target: Point) -> float:
    """Degrees clockwise from north."""
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1])) % 360


def towards(origin: Point, degrees: float, far: float) -> Point:
    angle = math.radians(degrees)
    return rounded((origin[0] + far * math.sin(angle), origin[1] - far * math.cos(angle), *origin[2:]), 3)


def compass(degrees: float) -> str:
    points = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
    return points[round(degrees / 45) % 8]
