"""Whether a token on a zone map would stand clear of the others, and visibly inside its zone."""

import math
from functools import lru_cache

from tracker.core.engine.table import AnyTable
from tracker.core.map import geometry
from tracker.core.map.space import Space
from tracker.core.state.model import Id, Point

_GAP_METRES = 2
_MARGIN_METRES = 1


@lru_cache(maxsize=4)
def _borders(space: Space, floor: float, margin: float) -> list[tuple[geometry.Box, Point, Point]]:
    """The floor's walls and zone edges, each with the box outside which it crowds nobody."""
    lines = [edge for zone in space.board.zones.values() for edge in geometry.edges(zone.outline)]
    lines += [(wall.a, wall.b) for wall in space.board.walls]
    found = []
    for a, b in {(min(line), max(line)) for line in lines if geometry.height(line[0]) == floor}:
        left, top, right, bottom = geometry.bounds((a, b))
        found.append(((left - margin, top - margin, right + margin, bottom + margin), a, b))
    return found


class ElbowRoom:
    """For one combatant's spots within `reach` of a point, on that point's floor."""

    def __init__(self, table: AnyTable, who: Id, around: Point, reach: float) -> None:
        rules, floor = table.rules.map, geometry.height(around)
        self._gap, self._margin = rules.from_metres(_GAP_METRES), rules.from_metres(_MARGIN_METRES)
        self._tokens = [
            (c.at[:2], max(rules.token_size(c) or (0, 0)) / 2)
            for c in table.everyone()
            if c.at and c.id != who and not c.aboard and geometry.height(c.at) == floor
        ]
        near = (around[0] - reach, around[1] - reach, around[0] + reach, around[1] + reach)
        borders = _borders(table.space, floor, self._margin)
        self._borders = [border for border in borders if geometry.overlap(border[0], near)]

    def at(self, spot: Point, to_beat: float = 0) -> float:
        """From 0 on a token or a border, to 1 for clear. The count stops once it is down to `to_beat`."""
        room, flat = 1.0, spot[:2]
        for at, radius in self._tokens:
            if (share := (math.dist(flat, at) - radius) / self._gap) < room:
                room = share
        for (left, top, right, bottom), a, b in self._borders:
            if room > to_beat and left < spot[0] < right and top < spot[1] < bottom:
                room = min(room, geometry.distance_to_line(spot, a, b) / self._margin)
        # Rounding makes spots that are much alike tie, so that the first of them is kept.
        return max(0, round(room, 1))
