"""Zone outlines, by shapely. It is slow to load and play never needs it, so each function imports it."""

from collections.abc import Iterable

from tracker.core.errors import Refusal
from tracker.core.map.geometry import Outline, height
from tracker.core.state.board import Zone
from tracker.core.state.model import Id


def check(outline: Outline) -> None:
    from shapely import Polygon

    if len(set(outline)) < 3 or Polygon(outline).convex_hull.area < 1e-3:
        raise Refusal("A zone needs at least three corners and some room inside.")
    if not Polygon(outline).is_valid:
        raise Refusal("A zone's edges cannot cross each other.")


def touching(zone: Zone, others: Iterable[Zone], slack: float) -> set[Id]:
    """The zones that share more than a corner with this one, allowing for a hand-drawn gap of `slack`."""
    from shapely import Polygon

    grown = Polygon(zone.outline).buffer(slack, join_style="mitre")
    level = (other for other in others if height(other.outline[0]) == height(zone.outline[0]))
    near = ((other.id, Polygon(other.outline)) for other in level if other.id != zone.id)
    return {
        key
        for key, shape in near
        if shape.is_valid and grown.intersects(shape) and grown.intersection(shape).length > 10 * slack
    }
