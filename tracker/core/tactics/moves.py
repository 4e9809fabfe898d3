"""Where to walk: towards a foe, behind cover, out of fire and gas, or away."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import islice, pairwise, product

from tracker.core.combat import fire, gas, movement
from tracker.core.engine.table import AnyTable
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.core.tactics.hooks import Plan
from tracker.core.text.references import ref

_PACE_METRES = 1.0
_RINGS_METRES = (2, 4, 7, 11, 16)
_RINGS_SQUARES = range(1, 7)
_COVER_METRES = 8
_GUARD_METRES = 3
_MOST_TRIES = 6
"""Of spots for one purpose. Each costs a search for a route."""


def on_foot(table: AnyTable, who: Id) -> Point | None:
    """Where they stand, unless they are off the map, in a vehicle, or a vehicle themselves."""
    sheet = table.get(who)
    return None if sheet.aboard or table.rules.map.token_size(sheet) else table.position(who)


def danger_at(table: AnyTable, who: Id, point: Point) -> str:
    """The word for what would harm them there; else empty."""
    if not (table.board.fires or table.board.clouds):
        return ""
    there = copy(table)
    there.update(who, at=point)
    if fire.fir_around(there, who):
        return "fire"
    return "gas" if any(cloud.payload != gas.SMOKE for cloud in gas.clouds_around(there, who)) else ""


def spots_near(table: AnyTable, who: Id, here: Point) -> Iterator[Point]:
    """Free spots in widening rings, all on the map."""
    space, grid = table.space, table.board.grid
    taken = movement.taken_squares(table, who)
    if grid:
        radii = [ring * grid.size for ring in _RINGS_SQUARES]
    else:
        radii = [table.rules.map.from_metres(metres) for metres in _RINGS_METRES]
    for radius, degrees in product(radii, range(0, 360, 45)):
        spot = geometry.towards(here, degrees, radius)
        if (space.place_at(spot) or not space.place_at(here)) and space.snap(spot) not in taken:
            yield space.snap(spot)


def _move(table: AnyTable, who: Id, to: Point, doing: str, why: str = "") -> Plan:
    """Each rule set may have its own version of the action."""
    return Plan(table.rules.actions["move"].model_validate({"who": who, "to": to}), doing, why)


def _reachable(
    table: AnyTable, who: Id, here: Point, spots: Iterable[Point], *, and_attack: bool = False
) -> Iterator[Point]:
    tactics = table.rules.tactics
    for spot in islice(spots, _MOST_TRIES):
        route = table.rules.map.route(table, who, here, spot)
        if route and tactics.can_walk(table, who, route, and_attack=and_attack):
            yield spot


def _paces(table: AnyTable, here: Point, route: Sequence[Point]) -> list[tuple[int, Point]]:
    """Every spot along the route at which they could stop, each with the number of corners before it."""
    if table.board.grid:
        return list(enumerate(route))
    pace, found = table.rules.map.from_metres(_PACE_METRES), []
    for corners, (a, b) in enumerate(pairwise([here, *route])):
        parts = min(200, max(1, round(geometry.distance(a, b) / pace)))
        found += [(corners, geometry.between(a, b, part / parts)) for part in range(1, parts)]
        found.append((corners, b))
    return found


def _route_towards(table: AnyTable, who: Id, here: Point, there: Point) -> list[Point] | None:
    """On a grid it ends beside them, since their own square is taken."""
    space = table.space
    if not table.board.grid:
        return table.rules.map.route(table, who, here, there)
    taken = movement.taken_squares(table, who) - {there}
    around = (space.centre(place) for place in space.neighbours(space.place_at(there) or ""))
    for spot in sorted(around, key=lambda spot: (spot in taken, geometry.distance(here, spot)))[:2]:
        if spot != here and (route := table.rules.map.route(table, who, here, spot)):
            return route
    return None


def _head_for(table: AnyTable, who: Id, here: Point, route: Sequence[Point], stops: int) -> Iterator[Point]:
    """The furthest of the route's first `stops` paces that they can reach, and then those before it."""
    paces = _paces(table, here, route)[:stops]

    def too_far(pace: tuple[int, Point]) -> bool:
        return not table.rules.tactics.can_walk(table, who, [*route[: pace[0]], pace[1]])

    spots = []
    for _, spot in paces[: bisect_left(paces, True, key=too_far)]:
        if danger_at(table, who, spot):
            break
        spots.append(table.space.snap(spot))
    taken = movement.taken_squares(table, who)
    return islice((spot for spot in reversed(spots) if spot not in taken), _MOST_TRIES)


def close_in(table: AnyTable, who: Id, foe: Id) -> Iterator[Plan]:
    """As far as the first spot from which they can attack."""
    tactics, here, there = table.rules.tactics, on_foot(table, who), table.position(foe)
    if here is None or there is None:
        return

    def can_attack_from(spot: Point) -> bool:
        return bool(tactics.in_range(table, who, spot, there) and tactics.sees(table, spot, there))

    if can_attack_from(here) or not (route := _route_towards(table, who, here, there)):
        return
    taken, stops = movement.taken_squares(table, who), 0
    for stops, (_, spot) in enumerate(_paces(table, here, route), 1):  # noqa: B007
        if spot not in taken and can_attack_from(spot):
            break
    why = "Too far to attack" if tactics.sees(table, here, there) else "Nobody in sight to attack"
    for spot in _head_for(table, who, here, route, stops):
        yield _move(table, who, spot, f"close in on {ref(foe)}", why)


def keep_close(table: AnyTable, who: Id, ward: Id) -> Iterator[Plan]:
    here, there = on_foot(table, who), table.position(ward)
    near = table.board.grid.size if table.board.grid else table.rules.map.from_metres(_GUARD_METRES)
    if here is None or there is None or table.space.distance(here, there) <= near:
        return
    if route := _route_towards(table, who, here, there):
        far = sum(table.space.distance(spot, there) > near for _, spot in _paces(table, here, route))
        for spot in _head_for(table, who, here, route, far + 1):
            yield _move(table, who, spot, f"go to {ref(ward)}", "On guard")


def take_cover(table: AnyTable, who: Id, foe: Id) -> Iterator[Plan]:
    """Behind something near, from where they can still attack in this turn."""
    tactics, here, there = table.rules.tactics, on_foot(table, who), table.position(foe)
    if here is None or there is None or not table.board.covers or tactics.in_cover(table, who, there):
        return
    others = [c.at for c in table.fighting() if c.at and c.id != who]
    pace, spots = table.rules.map.from_metres(_PACE_METRES), {}
    for cover in table.board.covers.values():
        if cover.at and table.space.distance(here, cover.at) <= _COVER_METRES * pace:
            gap = table.board.grid.size if table.board.grid else min(cover.size) / 2 + pace
            spot = table.space.snap(geometry.towards(cover.at, geometry.bearing(there, cover.at), gap))
            free = spot not in movement.taken_squares(table) and all(
                geometry.distance(spot, at) > pace / 2 for at in others
            )
            in_reach = tactics.in_range(table, who, spot, there) and tactics.sees(table, spot, there)
            if free and in_reach and spot != here and not danger_at(table, who, spot):
                spots[spot] = cover.name
    nearest_first = sorted(spots, key=lambda spot: geometry.distance(here, spot))
    for spot in _reachable(table, who, here, nearest_first, and_attack=True):
        yield _move(table, who, spot, f"get behind {spots[spot]}", "In the open")


def leave_danger(table: AnyTable, who: Id) -> Iterator[Plan]:
    here = on_foot(table, who)
    if here is None or not (danger := danger_at(table, who, here)):
        return
    safe = (spot for spot in spots_near(table, who, here) if not danger_at(table, who, spot))
    for spot in _reachable(table, who, here, safe):
        yield _move(table, who, spot, f"get out of the {danger}", f"Standing in {danger}")


def run_away(table: AnyTable, who: Id, threats: Sequence[Point]) -> Iterator[Plan]:
    """To whichever spot is furthest from the nearest threat."""
    here = on_foot(table, who)
    if here is None:
        return

    def safety(spot: Point) -> float:
        return min(table.space.distance(spot, threat) for threat in threats)

    better = [spot for spot in spots_near(table, who, here) if safety(spot) > safety(here)]
    for spot in sorted(better, key=safety, reverse=True):
        if not danger_at(table, who, spot) and any(_reachable(table, who, here, [spot])):
            yield _move(table, who, spot, "run for it", "Fleeing")
