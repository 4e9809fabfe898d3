"""Where everyone stands when they are all put on the map at once: each side together, where there is room."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tracker.core.combat import fire, gas
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry, vision
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Point

_GAPS_METRES = (4.5, 3, 2.5, 2)
_CROWDED_METRES = (3, 2, 1)
_CLEAR_METRES = 0.6
_MOST_ACROSS = 30
_Size = tuple[float, float]
_Key = TypeVar("_Key")


@dataclass(frozen=True)
class _Room:
    """A zone, or with no id the whole picture."""

    id: Id | None
    outline: tuple[Point, ...]
    indoors: bool
    area: float
    middle: Point


def spots(table: AnyTable, at_height: float = 0) -> dict[Id, Point]:
    """For all who are not on the map yet. The players' side is on the left, and the rest on the right."""
    everyone = table.everyone()
    friendly = {c.side for c in everyone if c.player} or {c.side for c in everyone[:1]}
    sides: dict[str, list[Combatant]] = {}
    for combatant in sorted(everyone, key=lambda c: c.side not in friendly):
        if combatant.at is None and combatant.aboard is None:
            sides.setdefault(combatant.side, []).append(combatant)
    teams = [(members, side in friendly) for side, members in sides.items()]
    found = (
        _on_squares(table, teams, at_height) if table.board.grid else _Floor(table, at_height).place(teams)
    )
    if len(found) < sum(map(len, sides.values())):
        hazards = " clear of fire and gas" if table.board.fires or table.board.clouds else ""
        raise Refusal(f"The map has no room for everyone{hazards}.")
    return found


def _unsafe(table: AnyTable, spot: Point) -> bool:
    return bool(fire.fires_at(table, spot)) or any(
        c.payload != gas.SMOKE and gas.covers(table, c, spot) for c in table.board.clouds.values()
    )


def _apart(free: dict[_Key, Point], others: Collection[Point]) -> list[_Key]:
    """For a further side: the free spots, outwards from the one that is furthest from everyone else."""

    def clearance(spot: Point) -> float:
        return min((geometry.distance(spot, other) for other in others), default=0)

    middle = max(free.values(), key=clearance, default=(0, 0))
    return sorted(free, key=lambda key: geometry.distance(free[key], middle))


def _on_squares(
    table: AnyTable, teams: Sequence[tuple[list[Combatant], bool]], at_height: float
) -> dict[Id, Point]:
    space, board = table.space, table.board
    taken = {thing.at for thing in (*table.everyone(), *board.covers.values())}
    level = {p: spot for p in space.places() if geometry.height(spot := space.centre(p)) == at_height}
    free = {place: spot for place, spot in level.items() if spot not in taken and not _unsafe(table, spot)}
    rooms: list[list[Id]] = []
    seen: set[Id] = set()
    for place in free if board.walls else ():
        if place not in seen:
            rooms.append(list(space.steps_from(place)))
            seen.update(rooms[-1])
    rooms.sort(key=len, reverse=True)
    found: dict[Id, Point] = {}
    ends_used = set()
    for members, left in teams:
        order = sorted(free, key=free.__getitem__, reverse=not left)
        if left in ends_used:
            order = _apart(free, found.values())
        ends_used.add(left)
        if rooms and order:
            rank = {place: index for index, room in enumerate(rooms) for place in room}
            steps = space.steps_from(min(order, key=rank.__getitem__))
            order.sort(key=lambda place: (rank[place], steps.get(place, 0)))
        found |= {member.id: free.pop(place) for member, place in zip(members, order, strict=False)}
    return found


class _Floor:
    """Finds spots on a map of zones, or on a bare picture."""

    def __init__(self, table: AnyTable, at_height: float) -> None:
        self._table, board = table, table.board
        shapes: list[tuple[Id | None, tuple[Point, ...], bool]] = [
            (zone.id, zone.outline, zone.indoors)
            for zone in board.zones.values()
            if geometry.height(zone.outline[0]) == at_height
        ]
        if not shapes and (picture := board.picture_at(at_height)):
            outline = tuple(geometry.lifted(corner, at_height) for corner in vision.picture_outline(picture))
            shapes = [(None, outline, False)]
        self._rooms = [
            _Room(key, outline, indoors, geometry.area(outline), geometry.middle(outline))
            for key, outline, indoors in shapes
            if key not in board.fires
        ]
        self._from_metres = table.rules.map.from_metres
        self._clear = self._from_metres(_CLEAR_METRES)
        self._taken: list[tuple[Point, _Size | None]] = [
            *((c.at, table.rules.map.token_size(c)) for c in table.everyone() if c.at and not c.aboard),
            *((cover.at, cover.size) for cover in board.covers.values() if cover.at),
        ]
        self._found: dict[Id, Point] = {}

    def place(self, teams: Sequence[tuple[list[Combatant], bool]]) -> dict[Id, Point]:
        if not self._rooms:
            return {}
        homes: list[_Room] = []
        for members, left in teams:
            homes.append(self._home(members[0].side, left, homes))
        heads = dict.fromkeys(homes, 0)
        for (members, left), home in zip(teams, homes, strict=True):
            for member in members:
                if size := self._table.rules.map.token_size(member):
                    self._park(member.id, size, home, left)
                else:
                    heads[home] += 1
        # Sides that share a room stand closer together, which leaves ground between them.
        gaps = {
            home: self._gap(home, number * homes.count(home)) or self._gap(home, number)
            for home, number in heads.items()
        }
        ends_used = set()
        for (members, left), home in zip(teams, homes, strict=True):
            waiting = [member.id for member in members if member.id not in self._found]
            standing = self._standing(home, gaps[home], left, apart=(home, left) in ends_used)
            ends_used.add((home, left))
            for who, spot in zip(waiting, standing, strict=False):
                self._put(who, spot, None)
        return self._found

    def _put(self, who: Id, spot: Point, size: _Size | None) -> None:
        self._found[who] = spot
        self._taken.append((spot, size))

    def _is_large(self, room: _Room) -> bool:
        return 2 * room.area >= max(other.area for other in self._rooms)

    def _home(self, side: str, left: bool, used: Sequence[_Room]) -> _Room:
        """Where the side already stands, or else a large room, to itself if there are enough."""
        stood = {self._table.place(c.id) for c in self._table.everyone() if c.side == side and c.at}
        large = [room for room in self._rooms if self._is_large(room)]
        rooms = [r for r in self._rooms if r.id in stood] or [r for r in large if r not in used] or large
        if len(used) > 1:
            return max(rooms, key=lambda room: min(geometry.distance(room.middle, r.middle) for r in used))
        return (min if left else max)(rooms, key=lambda room: room.middle)

    def _gap(self, room: _Room, heads: int) -> float | None:
        """The widest spacing at which the room holds that many."""
        gaps = map(self._from_metres, _GAPS_METRES)
        return next((gap for gap in gaps if len(self._free(room, gap)) >= heads), None)

    def _standing(self, home: _Room, gap: float | None, left: bool, *, apart: bool) -> Iterator[Point]:
        """Spots from the side's own end of its room; when that is full, in the rooms that open off it."""
        if gap and apart:
            yield from _apart({spot: spot for spot in self._free(home, gap)}, list(self._found.values()))
        elif gap:
            yield from sorted(self._free(home, gap), reverse=not left)
        steps = self._table.space.steps_from(home.id) if home.id else {}
        rooms = sorted(
            self._rooms,
            key=lambda r: (
                _unsafe(self._table, r.middle),
                steps.get(r.id or "", math.inf),
                not self._is_large(r),
                geometry.distance(r.middle, home.middle),
            ),
        )
        for metres in _CROWDED_METRES:
            for room in rooms:
                yield from sorted(self._free(room, self._from_metres(metres)), reverse=not left)

    def _park(self, who: Id, size: _Size, home: _Room, left: bool) -> None:
        """Outdoors if it can be. One that fits nowhere goes in the middle of the largest room."""
        rooms = sorted(
            self._rooms, key=lambda room: (room.indoors, geometry.distance(room.middle, home.middle))
        )
        fitting = (
            spot
            for room in rooms
            for spot in sorted(self._lattice(room, self._clear), reverse=not left)
            if self._is_vacant(spot, size, 0) and self._is_within(room, spot, size)
        )
        self._put(who, next(fitting, max(rooms, key=lambda room: room.area).middle), size)

    def _free(self, room: _Room, gap: float) -> list[Point]:
        size = (self._clear, self._clear)
        spots = self._lattice(room, gap)
        return [s for s in spots if self._is_vacant(s, size, gap * 0.9) and self._is_within(room, s, size)]

    def _lattice(self, room: _Room, gap: float) -> list[Point]:
        space = self._table.space
        left, top, right, bottom = geometry.bounds(room.outline)
        across, down = (min(_MOST_ACROSS, max(1, int(span / gap))) for span in (right - left, bottom - top))
        xs = [left + (right - left) * (i + 0.5) / across for i in range(across)]
        ys = [top + (bottom - top) * (i + 0.5) / down for i in range(down)]
        spots = (space.snap((x, y, *room.middle[2:])) for x in xs for y in ys)
        return [spot for spot in spots if space.place_at(spot) == room.id and not _unsafe(self._table, spot)]

    def _is_vacant(self, spot: Point, size: _Size, gap: float) -> bool:
        for at, other in self._taken:
            reach = (
                (mine + theirs) / 2 + self._clear for mine, theirs in zip(size, other or (0, 0), strict=True)
            )
            if (
                all(abs(a - b) < far for a, b, far in zip(spot, at, reach, strict=False))
                and at[2:] == spot[2:]
            ):
                return False
            if other is None and geometry.distance(spot, at) < gap:
                return False
        return True

    def _is_within(self, room: _Room, spot: Point, size: _Size) -> bool:
        """No edge of the room and no wall runs through something of this size."""
        shape = geometry.around(spot, *size)
        box = geometry.bounds(shape)
        for a, b in (*geometry.edges(room.outline), *((wall.a, wall.b) for wall in self._table.board.walls)):
            if a[2:] != spot[2:] or not geometry.overlap(box, geometry.bounds((a, b))):
                continue
            if geometry.contains(shape, a) or any(
                geometry.crossing(a, b, c, d) is not None for c, d in geometry.edges(shape)
            ):
                return False
        return True
