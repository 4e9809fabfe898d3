"""Where to walk: towards a foe, behind cover, out of fire and gas, or away."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import islice, pairwise, product

from tracker.core.combat import fire, gas, movement
from tracker.core.combat.elbow_room import ElbowRoom
from tracker.core.engine.table import AnyTable
from tracker.core.map import geometry
from tracker.core.state.board import Cover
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
_ASIDE_METRES = (1.2, 2.4, 4, 6)
_ASIDE_TURNS = (0, 40, -40, 80, -80, 120, -120, 160, -160)
_MOST_TRIES_ASIDE = 16
_MELEE_METRES = 3
_TOE_TO_TOE_METRES = 1.5
_GROUND_GIVEN_METRES = 1.5
"""How much further from their goal someone will stop, for the sake of room."""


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


def _spots_aside(table: AnyTable, here: Point, spot: Point, goal: Point | None) -> Iterator[Point]:
    """Round a goal within arm's reach, and then round the spot: the nearest first, and straight on."""
    way, metre = geometry.bearing(here, spot), table.rules.map.from_metres(1)
    if goal and geometry.distance(spot, goal) <= _MELEE_METRES * metre:
        radius = max(geometry.distance(spot, goal), _TOE_TO_TOE_METRES * metre)
        for turn in _ASIDE_TURNS:
            yield table.space.snap(geometry.towards(goal, way + 180 + turn, radius))
    for metres, turn in product(_ASIDE_METRES, _ASIDE_TURNS):
        yield table.space.snap(geometry.towards(spot, way + turn, metres * metre))


def _same_ground(table: AnyTable, spot: Point, other: Point) -> bool:
    """Whether stepping from one to the other keeps them on the map, and on their side of any wall."""
    space, place = table.space, table.space.place_at(other)
    if place == space.place_at(spot):
        return not space.walled(spot, other)
    if table.rules.tactics.counts_zones or not place:
        return False
    return space.open_between(spot, other)


def _dangers_on(table: AnyTable, who: Id, here: Point, route: Sequence[Point]) -> int:
    if not (table.board.fires or table.board.clouds):
        return 0
    return sum(bool(danger_at(table, who, spot)) for _, spot in _paces(table, here, route))


def _with_room(
    table: AnyTable,
    who: Id,
    here: Point,
    spot: Point,
    serves: Callable[[Point], bool],
    goal: Point | None = None,
) -> Point:
    """The spot, or the nearest clearer one that `serves` its purpose, at no more cost or risk."""
    if table.board.grid:
        return spot
    tactics, rules = table.rules.tactics, table.rules.map
    room = ElbowRoom(table, who, spot, rules.from_metres(_ASIDE_METRES[-1]))
    best, most_room, tries = spot, room.at(spot), 0
    if most_room == 1 or not (direct := rules.route(table, who, here, spot)):
        return spot
    cost, dangers = tactics.walk_cost(table, who, direct), _dangers_on(table, who, here, direct)

    def is_no_worse(other: Point) -> bool:
        route = rules.route(table, who, here, other)
        if not route or tactics.walk_cost(table, who, route) > cost:
            return False
        if movement.cover_at(table, other, 0) or danger_at(table, who, other):
            return False
        return tactics.can_walk(table, who, route) and _dangers_on(table, who, here, route) <= dangers

    for other in _spots_aside(table, here, spot, goal):
        other_room = room.at(other, most_room)
        if other_room <= most_room or not _same_ground(table, spot, other):
            continue
        tries += 1
        if serves(other) and is_no_worse(other):
            best, most_room = other, other_room
        if most_room == 1 or tries == _MOST_TRIES_ASIDE:
            break
    return best


def _as_near(
    table: AnyTable, goal: Point, arrived: Callable[[Point], bool], spot: Point
) -> Callable[[Point], bool]:
    """The test of whether another spot does as well as this one, for someone who is heading for the goal."""
    if arrived(spot):
        return arrived
    if table.rules.tactics.counts_zones:
        return lambda _: True
    furthest = geometry.distance(spot, goal) + table.rules.map.from_metres(_GROUND_GIVEN_METRES)
    return lambda other: geometry.distance(other, goal) <= furthest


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

    def can_reach_from(spot: Point) -> bool:
        return bool(tactics.in_reach(table, who, spot, there) and tactics.sees(table, spot, there))

    if can_attack_from(here) or not (route := _route_towards(table, who, here, there)):
        return
    taken, stops = movement.taken_squares(table, who), 0
    for stops, (_, spot) in enumerate(_paces(table, here, route), 1):  # noqa: B007
        if spot not in taken and can_attack_from(spot):
            break
    why = "Too far to attack" if tactics.sees(table, here, there) else "Nobody in sight to attack"
    for spot in _head_for(table, who, here, route, stops):
        end = _with_room(table, who, here, spot, _as_near(table, there, can_reach_from, spot), there)
        yield _move(table, who, end, f"close in on {ref(foe)}", why)


def keep_close(table: AnyTable, who: Id, ward: Id) -> Iterator[Plan]:
    here, there = on_foot(table, who), table.position(ward)
    near = table.board.grid.size if table.board.grid else table.rules.map.from_metres(_GUARD_METRES)
    if here is None or there is None or table.space.distance(here, there) <= near:
        return

    def is_near(spot: Point) -> bool:
        return table.space.distance(spot, there) <= near

    if route := _route_towards(table, who, here, there):
        far = sum(not is_near(spot) for _, spot in _paces(table, here, route))
        for spot in _head_for(table, who, here, route, far + 1):
            end = _with_room(table, who, here, spot, _as_near(table, there, is_near, spot))
            yield _move(table, who, end, f"go to {ref(ward)}", "On guard")


def take_cover(table: AnyTable, who: Id, foe: Id) -> Iterator[Plan]:
    """Behind something near, from where they can still attack in this turn."""
    tactics, here, there = table.rules.tactics, on_foot(table, who), table.position(foe)
    if here is None or there is None or not table.board.covers or tactics.in_cover(table, who, there):
        return

    def can_attack_from(spot: Point) -> bool:
        return bool(tactics.in_range(table, who, spot, there) and tactics.sees(table, spot, there))

    def is_behind(cover: Cover, spot: Point) -> bool:
        beyond = geometry.share_along(cover.at or spot, spot, there) > 0
        return beyond and movement.cover_beside(table, spot) == cover.id and can_attack_from(spot)

    others = [c.at for c in table.fighting() if c.at and c.id != who]
    pace, spots = table.rules.map.from_metres(_PACE_METRES), {}
    for cover in table.board.covers.values():
        if cover.at and table.space.distance(here, cover.at) <= _COVER_METRES * pace:
            gap = table.board.grid.size if table.board.grid else min(cover.size) / 2 + pace
            spot = table.space.snap(geometry.towards(cover.at, geometry.bearing(there, cover.at), gap))
            free = spot not in movement.taken_squares(table) and all(
                geometry.distance(spot, at) > pace / 2 for at in others
            )
            if free and can_attack_from(spot) and spot != here and not danger_at(table, who, spot):
                spots[spot] = cover
    nearest_first = sorted(spots, key=lambda spot: geometry.distance(here, spot))
    for spot in _reachable(table, who, here, nearest_first, and_attack=True):
        end = _with_room(table, who, here, spot, partial(is_behind, spots[spot]))
        yield _move(table, who, end, f"get behind {spots[spot].name}", "In the open")


def leave_danger(table: AnyTable, who: Id) -> Iterator[Plan]:
    here = on_foot(table, who)
    if here is None or not (danger := danger_at(table, who, here)):
        return
    safe = (spot for spot in spots_near(table, who, here) if not danger_at(table, who, spot))
    for spot in _reachable(table, who, here, safe):
        end = _with_room(table, who, here, spot, lambda _: True)
        yield _move(table, who, end, f"get out of the {danger}", f"Standing in {danger}")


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
            end = _with_room(table, who, here, spot, lambda other: safety(other) > safety(here))
            yield _move(table, who, end, "run for it", "Fleeing")
