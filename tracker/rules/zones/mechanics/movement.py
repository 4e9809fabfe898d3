"""Moving: a quick action for each zone, and one more to come to grips or break away."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tracker.core.combat.elbow_room import ElbowRoom
from tracker.core.combat.movement import put_down, route_length
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.zones.mechanics import action_costs, hulls, ranges, stress
from tracker.rules.zones.model.combatant import Vehicle
from tracker.rules.zones.model.table import Game, person_or_none

_ARMS_LENGTH_METRES = 1.6
_TURNS_ROUND = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)


def _foes_touching(table: Game, who: Id, point: Point) -> set[Id]:
    foes = (
        c for c in table.fighting() if c.side != table.get(who).side and not (c.hidden or c.kind == "vehicle")
    )
    return {c.id for c in foes if c.at and geometry.distance(c.at, point) < ranges.TOUCHING_METRES}


def cost(table: Game, who: Id, route: Sequence[Point]) -> int:
    """The quick actions that a move takes. Shifting about within a zone is free."""
    start = table.position(who)
    if start is None:
        return 0
    places = [table.space.place_at(point) for point in (start, *route)]
    if all(places) and not ranges.is_measured(table, start, route[-1]):
        zones = sum(here != there for here, there in pairwise(places))
    else:
        zones = round(route_length(table, start, route) / ranges.ZONE_METRES)
    sheet = table.get(who)
    if isinstance(sheet, Vehicle):
        return math.ceil(zones / max(1, hulls.speed_now(sheet)))
    before, after = _foes_touching(table, who, start), _foes_touching(table, who, route[-1])
    return zones + bool(after - before or (before - after and not zones))


def loom(table: Game, who: Id, over: Sequence[Id]) -> None:
    """A creature that comes Adjacent to a player's character calls for a panic roll."""
    sheets = filter(None, (person_or_none(table, other) for other in over))
    scared = [sheet.id for sheet in sheets if sheet.player and stress.horrifies(table.get(who), sheet)]
    stress.frighten(table, scared, f"{ref(who)} coming Adjacent")


def _beside(table: Game, who: Id, here: Point, there: Point) -> Point:
    """At arm's length in the target's zone: on the near side, or further round if that has more room."""
    space, way = table.space, geometry.bearing(there, here)
    ring = [geometry.towards(there, way + turn, _ARMS_LENGTH_METRES) for turn in _TURNS_ROUND]
    inside = [s for s in ring if space.place_at(s) == space.place_at(there) and not space.walled(there, s)]
    return max(inside, key=ElbowRoom(table, who, there, _ARMS_LENGTH_METRES).at, default=ring[0])


def close_in(table: Game, who: Id, target: Id) -> None:
    """From Short to Adjacent, for a quick action."""
    action_costs.spend(table, who, "quick", moving=True)
    here, there = table.position(who), table.position(target)
    if here and there:
        put_down(table, who, _beside(table, who, here, there))
    ranges.remember(table, who, target, "adjacent")
    loom(table, who, [target])
