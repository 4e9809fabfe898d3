"""A part of one floor, of any shape. shapely is slow to load, so it is imported when first needed."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from tracker.core.map.geometry import Outline
from tracker.core.map.rays import Segment
from tracker.core.state.model import Point

Patch = tuple[tuple[Point, ...], ...]
"""An outline, and then its holes."""
_DIGITS = 2
_SLIVER = 0.03
"""Anything thinner comes of rounding."""
_MARGIN = 0.08
"""A wall lies on the edge of what is seen, so what is this close to a region counts as in it."""


def _flat(points: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    return tuple((round(point[0], _DIGITS) + 0, round(point[1], _DIGITS) + 0) for point in points)


class Region:
    def __init__(self, shape: Any) -> None:
        self._shape = shape

    @staticmethod
    def of_patches(patches: Iterable[Sequence[Outline]]) -> "Region":
        import shapely

        shapes = [shapely.Polygon(_flat(rings[0]), [*map(_flat, rings[1:])]) for rings in patches]
        parts: Any = shapely.get_parts(shapely.get_parts(shapely.make_valid(shapes))) if shapes else []
        return Region(shapely.union_all([part for part in parts if isinstance(part, shapely.Polygon)]))

    @staticmethod
    def of(outlines: Iterable[Outline]) -> "Region":
        return Region.of_patches((outline,) for outline in outlines if len(outline) > 2)

    def __or__(self, other: "Region") -> "Region":
        return Region(self._shape.union(other._shape))._areas_only()

    def __and__(self, other: "Region") -> "Region":
        return Region(self._shape.intersection(other._shape))._areas_only()

    def __sub__(self, other: "Region") -> "Region":
        return Region(self._shape.difference(other._shape))._areas_only()

    def __bool__(self) -> bool:
        return not self._shape.buffer(-_SLIVER).is_empty

    def scaled(self, factor: float, about: Point) -> "Region":
        import shapely

        return Region(
            shapely.transform(self._shape, lambda points: (points - about[:2]) * factor + about[:2])
        )

    def patches(self) -> tuple[Patch, ...]:
        """Without slivers, and the same for the same shape however it was arrived at."""
        import shapely

        parts = shapely.get_parts(self._shape.normalize().simplify(_SLIVER / 2).normalize())
        kept = (part for part in parts if Region(part))
        return tuple(tuple(_flat(ring.coords[:-1]) for ring in (p.exterior, *p.interiors)) for p in kept)

    def reaches(self, points: Outline) -> bool:
        """Whether it holds this spot, or touches this outline."""
        import shapely

        return bool(self._grown.intersects(shapely.MultiPoint(_flat(points)).convex_hull))

    def clip(self, segments: Sequence[Segment]) -> list[tuple[Point, ...]]:
        """The parts of the lines that lie in it or along its edge."""
        import shapely

        if not segments:
            return []
        lines: Any = shapely.linestrings([(a[:2], b[:2]) for a, b in segments])
        parts = shapely.get_parts(
            shapely.intersection(lines[shapely.intersects(self._grown, lines)], self._grown)
        )
        # A wall that starts at the edge and leads away leaves a stub, which must not give it away.
        return [_flat(part.coords) for part in parts if part.length > 4 * _MARGIN]

    @cached_property
    def _grown(self) -> Any:
        import shapely

        grown = self._shape.buffer(_MARGIN, join_style="bevel")
        shapely.prepare(grown)
        return grown

    def _areas_only(self) -> "Region":
        """Shapes that only touch leave lines and points behind."""
        import shapely

        parts = shapely.get_parts(self._shape)
        return Region(shapely.MultiPolygon([p for p in parts if isinstance(p, shapely.Polygon) and p.area]))
