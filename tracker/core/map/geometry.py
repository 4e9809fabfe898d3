"""The little plane geometry that play needs. Editing outlines takes more: see `outlines`."""

import math
from collections.abc import Iterator, Sequence

from tracker.core.state.model import Point

Outline = Sequence[Point]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def edges(outline: Outline) -> Iterator[tuple[Point, Point]]:
    return zip(outline, [*outline[1:], outline[0]], strict=True)


def rectangle(x: float, y: float, width: float, height: float) -> tuple[Point, ...]:
    return ((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def bounds(outline: Outline) -> Box:
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and a[2] >= b[0] and a[1] <= b[3] and a[3] >= b[1]


def area(outline: Outline) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline))) / 2


def _crossings(outline: Outline, y: float) -> list[float]:
    spanning = ((a, b) for a, b in edges(outline) if (a[1] > y) != (b[1] > y))
    return [a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in spanning]


def contains(outline: Outline, point: Point) -> bool:
    return sum(x > point[0] for x in _crossings(outline, point[1])) % 2 == 1


def middle(outline: Outline) -> Point:
    """A point well inside, even for an L-shaped room."""
    _, top, _, bottom = bounds(outline)
    y = (top + bottom) / 2
    xs = sorted(_crossings(outline, y))
    spans = zip(xs[::2], xs[1::2], strict=True)
    left, right = max(spans, key=lambda span: span[1] - span[0], default=(outline[0][0],) * 2)
    return (left + right) / 2, y


def crossing(a: Point, b: Point, c: Point, d: Point) -> float | None:
    """How far along a-b, from 0 to 1, it meets c-d."""
    ab, cd, ac = (b[0] - a[0], b[1] - a[1]), (d[0] - c[0], d[1] - c[1]), (c[0] - a[0], c[1] - a[1])
    skew = ab[0] * cd[1] - ab[1] * cd[0]
    if abs(skew) < 1e-12:
        return None
    along, across = (ac[0] * cd[1] - ac[1] * cd[0]) / skew, (ac[0] * ab[1] - ac[1] * ab[0]) / skew
    return along if 0 <= along <= 1 and 0 <= across <= 1 else None


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def distance_to_line(point: Point, a: Point, b: Point) -> float:
    """To the nearest point of the segment a-b."""
    squared = math.dist(a, b) ** 2
    dot = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
    return math.dist(point, between(a, b, min(1, max(0, dot / squared)) if squared else 0))


def bearing(origin: Point, target: Point) -> float:
    """Degrees clockwise from north."""
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1])) % 360


def towards(origin: Point, degrees: float, distance: float) -> Point:
    angle = math.radians(degrees)
    return round(origin[0] + distance * math.sin(angle), 3), round(origin[1] - distance * math.cos(angle), 3)


def compass(degrees: float) -> str:
    points = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
    return points[round(degrees / 45) % 8]
