"""Walking a route a step at a time, so that fire, gas and reactions can stop it; and taking cover."""

from collections.abc import Sequence
from itertools import pairwise, product

from tracker.core.combat import fire, gas
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.board import Cover
from tracker.core.state.model import Id, Point
from tracker.core.state.vehicle import BaseVehicle
from tracker.core.text.references import ref

_COVER_REACH_METRES = 1.5
_ELBOW_ROOM_METRES = 0.5


def cover_outline(cover: Cover) -> tuple[Point, ...]:
    return geometry.around(cover.at or (0, 0), *cover.size)


def cover_at(table: AnyTable, point: Point, reach: float) -> Id | None:
    space = table.space
    for cover in table.board.covers.values():
        if cover.at and space.board.grid:
            if space.place_at(cover.at) == space.place_at(point):
                return cover.id
        elif cover.at:
            width, depth = (side + 2 * reach for side in cover.size)
            if geometry.contains(geometry.around(cover.at, width, depth), point):
                return cover.id
    return None


def cover_beside(table: AnyTable, point: Point) -> Id | None:
    def gap(cover: Cover) -> float:
        return min(geometry.distance_to_line(point, a, b) for a, b in geometry.edges(cover_outline(cover)))

    level = (
        c for c in table.board.covers.values() if c.at and geometry.height(c.at) == geometry.height(point)
    )
    nearest = min(level, key=gap, default=None)
    return (
        nearest.id if nearest and gap(nearest) <= table.rules.map.from_metres(_COVER_REACH_METRES) else None
    )


def cover_used(table: AnyTable, who: Id) -> Cover | None:
    """The cover that they are behind, from whichever side."""
    return table.board.covers.get(table.get(who).cover or "")


def cover_against(table: AnyTable, who: Id, origin: Point | None) -> Cover | None:
    """The cover that they are using, unless the map shows that the attack comes from their side of it."""
    cover = cover_used(table, who)
    here = table.position(who)
    if cover and cover.at and here and origin:
        to_cover = (cover.at[0] - here[0], cover.at[1] - here[1])
        if to_cover[0] * (origin[0] - here[0]) + to_cover[1] * (origin[1] - here[1]) < 0:
            return None
    return cover


def put_cover(table: AnyTable, cover: Cover) -> None:
    table.update_board(covers={**table.board.covers, cover.id: cover})


def remove_cover(table: AnyTable, key: Id) -> None:
    table.update_board(covers={other: c for other, c in table.board.covers.items() if other != key})
    for combatant in table.everyone():
        if combatant.cover == key:
            table.update(combatant.id, cover=None)


def wear_cover(table: AnyTable, cover: Cover, points: int) -> None:
    """Take the points off its durability, and remove it if that leaves none."""
    if points >= cover.durability:
        remove_cover(table, cover.id)
    else:
        put_cover(table, cover.but(durability=cover.durability - points))


def leave_cover(table: AnyTable, who: Id) -> None:
    """Cover that is not on the map goes when its last user does."""
    cover = cover_used(table, who)
    if cover:
        table.update(who, cover=None)
        if cover.at is None and not any(other.cover == cover.id for other in table.everyone()):
            remove_cover(table, cover.id)


def free_spot(table: AnyTable, who: Id, point: Point, coming_from: Point | None = None) -> Point:
    """The point, or one close by in the same zone if a token is already there. Grids have their own rules.

    Someone who is `coming_from` somewhere stops on the near side.
    """
    point = table.space.snap(point)
    taken = [c.at for c in table.everyone() if c.at and c.id != who and c.aboard is None]
    elbow_room = table.rules.map.from_metres(_ELBOW_ROOM_METRES)
    if table.board.grid or all(geometry.distance(point, at) > elbow_room for at in taken):
        return point
    step, place = table.rules.map.from_metres(1), table.space.place_at(point)
    angles = [90 + turn for turn in range(0, 360, 60)]
    if coming_from and coming_from != point:
        angles = [round(geometry.bearing(point, coming_from)) + turn for turn in (0, 60, -60, 120, -120, 180)]
    for metres, angle in product((2, 4), angles):
        spot = geometry.towards(point, angle, metres * step)
        if table.space.place_at(spot) == place and all(geometry.distance(spot, at) > step for at in taken):
            return table.space.snap(spot)
    return point


def put_down(table: AnyTable, who: Id, point: Point | None) -> None:
    """Stand them there, with no rules but that they use the cover beside them."""
    leave_cover(table, who)
    craft = table.encounter.combatants.get(table.get(who).aboard or "")
    if isinstance(craft, BaseVehicle) and craft.driver == who:
        table.update(craft.id, driver=None)
    table.update(who, at=point, aboard=None)
    if point and table.rules.map.takes_cover(table, who):
        table.update(who, cover=cover_beside(table, point))
    zone = table.board.zones.get(table.place(who) or "")
    if zone and zone.concealed and table.get(who).player:
        table.update_board(zones={**table.board.zones, zone.id: zone.but(concealed=False)})


def find_cover_again(table: AnyTable, moved: Id | None = None) -> None:
    """After cover is placed or moved: those who had none, or had that one, use what is now beside them."""
    for combatant in table.everyone():
        if combatant.at and not combatant.aboard and combatant.cover in (None, moved):
            put_down(table, combatant.id, combatant.at)


def taken_squares(table: AnyTable, besides: Id | None = None) -> set[Point | None]:
    """On a grid, a square holds one combatant or one obstacle. Off a grid, nowhere is taken."""
    if not table.board.grid:
        return set()
    return {thing.at for thing in (*table.fighting(), *table.board.covers.values()) if thing.id != besides}


def refuse_if_taken(table: AnyTable, at: Point | None, besides: Id) -> None:
    if at and at in taken_squares(table, besides):
        raise Refusal(f"{table.space.describe(at)} is already taken.")


def route_length(table: AnyTable, start: Point | None, route: Sequence[Point]) -> float:
    points = [start, *route] if start else list(route)
    measure = table.space.distance if table.board.grid else geometry.distance
    return round(sum(measure(a, b) for a, b in pairwise(points)), 1)


def walk(table: AnyTable, who: Id, route: Sequence[Point]) -> bool:
    """Whether they got to the end."""
    was_out = table.out(who)
    for point in route:
        before = table.position(who)
        put_down(table, who, point)
        if before and before[:2] != point[:2] and isinstance(table.get(who), BaseVehicle):
            table.update(who, heading=round(geometry.bearing(before, point)) % 360)
        if not was_out:
            fire.burn_on_the_way(table, who, before)
        for cloud in list(table.board.clouds.values()):
            if gas.newly_inside(table, cloud):
                gas.announce_contact(table, f"{ref(who)} moves into the", cloud.payload)
                gas.dose(table, cloud.id)
        if not table.rules.map.stepped(table, who, before) or table.out(who) != was_out:
            return point == route[-1]
    return True


def describe_length(table: AnyTable, who: Id, route: Sequence[Point]) -> str:
    return table.rules.map.length(route_length(table, table.position(who), route))


def stays_in_place(table: AnyTable, who: Id, goal: Point) -> bool:
    """Whether the goal is in the zone where they are, or like them in the open on the same floor."""
    start, space = table.position(who), table.space
    if start is None or geometry.height(start) != geometry.height(goal):
        return False
    return space.place_at(start) == space.place_at(goal)


def describe_goal(table: AnyTable, who: Id, goal: Point) -> str:
    """Where a move is bound, in the words that follow "moves"."""
    name = table.space.describe(goal)
    if not stays_in_place(table, who, goal):
        return f"to {name}"
    return f"within {name}" if table.space.place_at(goal) else f"in {name}"


def move_freely(table: AnyTable, who: Id, route: Sequence[Point]) -> None:
    """Log the move and walk it, at no cost."""
    table.begin(f"{ref(who)} moves {describe_goal(table, who, route[-1])}")
    walk(table, who, route)
