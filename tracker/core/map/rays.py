"""Straight lines against many walls at once. numpy is slow to load, so it is imported when first needed."""

import math
from collections.abc import Sequence
from typing import Any

from tracker.core.map.geometry import SLACK
from tracker.core.state.model import Point

Segment = tuple[Point, Point]
_FURTHEST = 5000.0
"""Where a ray that meets nothing ends, in map units."""
_EVEN_RAYS = 720
_BESIDE = 1e-6
"""In radians: how far to each side of a wall's end a ray is cast, to find the edge of its shadow."""


class Segments:
    def __init__(self, segments: Sequence[Segment]) -> None:
        import numpy as np

        self._ends = np.array([(a[0], a[1], b[0], b[1]) for a, b in segments], float).reshape(-1, 4).T

    def cross(self, a: Point, b: Point) -> bool:
        """Whether any of them meets the line from a to b."""
        x1, y1, x2, y2 = self._ends
        dx, dy, wx, wy, ox, oy = b[0] - a[0], b[1] - a[1], x2 - x1, y2 - y1, x1 - a[0], y1 - a[1]
        skew = dx * wy - dy * wx
        along, across, most = (ox * wy - oy * wx) * skew, (ox * dy - oy * dx) * skew, skew * skew
        on_wall = (across >= -SLACK * most) & (across <= (1 + SLACK) * most)
        return bool(((most > 1e-24) & (along >= 0) & (along <= most) & on_wall).any())

    def view(self, origin: Point) -> list[Point]:
        """The outline of what is in sight. Even rays find the walls in view, and more go past their ends."""
        import numpy as np

        ends = self._ends - np.array([*origin[:2], *origin[:2]])[:, None]
        angles = np.linspace(-math.pi, math.pi, _EVEN_RAYS, endpoint=False) + 10 * _BESIDE
        _, met = _cast(ends, angles)
        x1, y1, x2, y2 = ends[:, np.unique(met[met >= 0])]
        corners = np.concatenate([np.arctan2(y1, x1), np.arctan2(y2, x2)])
        beside = (np.concatenate([corners - _BESIDE, corners + _BESIDE]) + math.pi) % math.tau - math.pi
        angles = np.unique(np.concatenate([angles, beside]))
        far, met = _cast(ends, angles)
        # Along one wall only the first and the last ray make a corner.
        corner = (met != np.roll(met, 1)) | (met != np.roll(met, -1))
        corner |= (met < 0) & (np.floor(angles * 2) != np.floor(np.roll(angles, 1) * 2))
        xs, ys = origin[0] + far * np.cos(angles), origin[1] + far * np.sin(angles)
        return list(zip(xs[corner].tolist(), ys[corner].tolist(), strict=True))


def _cast(ends: Any, angles: Any) -> tuple[Any, Any]:
    """For rays from (0, 0) in sorted order: how far each goes, and which wall stops it, or -1.

    A wall is tried only against the rays that lie between its two ends.
    """
    import numpy as np

    x1, y1, x2, y2 = ends
    turn = x1 * y2 - y1 * x2
    first, second = np.arctan2(y1, x1), np.arctan2(y2, x2)
    starts = np.searchsorted(angles, np.where(turn > 0, first, second))
    stops = np.searchsorted(angles, np.where(turn > 0, second, first))
    counts = np.where(abs(turn) < 1e-9, 0, (stops - starts) % len(angles))
    walls = np.repeat(np.arange(len(counts)), counts)
    rays = (np.arange(len(walls)) + np.repeat(starts - (counts.cumsum() - counts), counts)) % len(angles)
    reach = abs(
        turn[walls] / (np.cos(angles)[rays] * (y2 - y1)[walls] - np.sin(angles)[rays] * (x2 - x1)[walls])
    )
    far, met = np.full(len(angles), _FURTHEST), np.full(len(angles), -1)
    np.minimum.at(far, rays, reach)
    nearest = reach == far[rays]
    met[rays[nearest]] = walls[nearest]
    return far, met
