"""Describes one floor of a board: all of it for the GM, or only what the players know of it."""

from collections.abc import Iterator

from tracker.control.views.scenery import Barrier, BarrierKind, Ground, Hazard, Room, Shelter, Steps
from tracker.core.combat import gas, movement
from tracker.core.map import geometry, vision
from tracker.core.map.geometry import height
from tracker.core.map.region import Region
from tracker.core.map.space import Space
from tracker.core.map.vision import Known
from tracker.core.map.zones import ZoneSpace, shared_edge
from tracker.core.state.board import Cover, Wall
from tracker.core.state.model import Point

_MOST_OVERHEAD = 0.4
"""An upper floor is shown from below only if it covers less than this share of the floor under it."""


def _area(space: Space, at_height: float) -> float:
    return sum(map(geometry.area, space.decks(at_height)))


def overhead(space: Space, at_height: float) -> list[float]:
    """The heights of the floors that are small enough to be drawn over this one."""
    upper = (floor.height for floor in space.board.every_floor if floor.height > at_height)
    return [each for each in upper if 0 < _area(space, each) < _MOST_OVERHEAD * _area(space, at_height)]


def _rooms(space: Space, at_height: float) -> Iterator[Room]:
    if not isinstance(space, ZoneSpace):
        yield from (Room("", ((deck,),), space.indoors(deck[0])) for deck in space.decks(at_height))
        return
    for zone in space.board.zones.values():
        if height(zone.outline[0]) == at_height:
            warning = "no neighbour" if space.is_cut_off(zone.id) else ""
            name = f"{zone.name} (hidden)" if zone.concealed else zone.name
            yield Room(name, ((zone.outline,),), zone.indoors, warning)


def _kind(wall: Wall) -> BarrierKind:
    if wall.door:
        return "open door" if wall.open else "door"
    return "window" if wall.window else "wall"


def _barriers(space: Space, at_height: float) -> Iterator[Barrier]:
    board = space.board
    walls = [*board.walls, *(space.link_walls if isinstance(space, ZoneSpace) else ())]
    yield from (Barrier(w.a, w.b, _kind(w)) for w in walls if height(w.a) == at_height)
    for link in (link for link in board.links if link.by_hand and link.passable):
        a, b = space.centre(link.a), space.centre(link.b)
        if height(a) == height(b) == at_height and shared_edge(board, link) is None:
            yield Barrier(a, b, "link")


def _stairs(space: Space, at_height: float) -> Iterator[Steps]:
    for stair in space.stairs:
        for near, far in ((stair.foot, stair.top), (stair.top, stair.foot)):
            if height(near) == at_height and (floor := space.board.floor_at(height(far))):
                arrow = "↑" if height(far) > at_height else "↓"
                yield Steps(near, f"{floor.name} {arrow}", stair.kind == "ladder")
    for link in (link for link in space.board.links if link.kind in ("stairs", "ladder")):
        ends = shared_edge(space.board, link) or (space.centre(link.a), space.centre(link.b))
        if height(space.centre(link.a)) == height(space.centre(link.b)) == at_height:
            yield Steps(geometry.between(*ends, 0.5), link.kind, link.kind == "ladder")


def _shelter(space: Space, cover: Cover, numbers: tuple[str, str] | None) -> Shelter:
    square = space.place_at(cover.at) if space.board.grid else None
    outline = space.outline(square) if square else movement.cover_outline(cover)
    if numbers is None:
        return Shelter(outline, cover.name, "", cover.height, cover.level == "full", 0)
    figures = [f"{numbers[0]} {cover.protection}" if numbers[0] and cover.protection else ""]
    if cover.full_durability and (square or not figures[0] or cover.durability < cover.full_durability):
        figures.append(str(cover.durability) if square else f"{cover.durability}/{cover.full_durability}")
    worn = 1 - cover.durability / cover.full_durability if cover.full_durability else 0
    return Shelter(
        outline, cover.name, " · ".join(filter(None, figures)), cover.height, cover.level == "full", worn
    )


def _hazards(space: Space, at_height: float, *, told: bool) -> Iterator[Hazard]:
    for fire in space.board.fires.values():
        outline = (
            space.outline(fire.id)
            if space.has(fire.id)
            else fire.at and geometry.circle(fire.at, fire.radius)
        )
        if outline and height(outline[0]) == at_height:
            yield Hazard("fire", ((outline,),), f"FIR {fire.fir}", fire.fir, str(fire.fir))
    for cloud in space.board.clouds.values():
        if cloud.at and height(cloud.at) == at_height:
            name = gas.cloud_name(cloud.but(payload=gas.told_payload(cloud.payload)) if told else cloud)
            patches = ((geometry.circle(cloud.at, cloud.radius),),)
            label = f"{name} · {cloud.age + 1} of {cloud.lasts}"
            yield Hazard("smoke" if cloud.payload == gas.SMOKE else "gas", patches, label, brief=name)


def _extent(space: Space) -> geometry.Box | None:
    """The bounding box of all floors, so that the map stays put from one to the next."""
    floors = space.board.every_floor
    points = [point for floor in floors for deck in space.decks(floor.height) for point in deck]
    points += [
        point for floor in floors if floor.backdrop for point in vision.picture_outline(floor.backdrop)
    ]
    return geometry.bounds(points) if points else None


def ground_of(space: Space, at_height: float, cover_numbers: tuple[str, str] | None) -> Ground:
    """One floor. With no `cover_numbers` it is the players' version, without cover's figures or gas names."""
    board, floor = space.board, space.board.floor_at(at_height)
    covers = (c for c in board.covers.values() if c.at and height(c.at) == at_height)
    lower = (each.height for each in board.every_floor if 0 <= each.height < at_height)
    upper = (
        (board.floor_at(each), deck) for each in overhead(space, at_height) for deck in space.decks(each)
    )
    rooms = _rooms(space, at_height)
    return Ground(
        at_height,
        floor.name if floor and board.floors else "",
        _extent(space),
        board.picture_at(at_height),
        board.grid,
        tuple(rooms if cover_numbers else (room._replace(warning="") for room in rooms)),
        tuple(room for each in lower for room in _rooms(space, each)),
        tuple(Room(f"{over.name} ↑" if over else "", ((deck,),)) for over, deck in upper),
        tuple(_barriers(space, at_height)),
        tuple(_stairs(space, at_height)),
        tuple(_shelter(space, cover, cover_numbers) for cover in covers),
        tuple(_hazards(space, at_height, told=cover_numbers is None)),
    )


def _within(rooms: tuple[Room, ...], region: Region) -> tuple[Room, ...]:
    clipped = (room._replace(patches=(Region.of_patches(room.patches) & region).patches()) for room in rooms)
    return tuple(room._replace(warning="") for room in clipped if room.patches)


def _known_barriers(barriers: tuple[Barrier, ...], known: Known) -> Iterator[Barrier]:
    """The barriers clipped to the known ground. A door out of sight is drawn shut, so nobody sees it move."""

    def remembered(barrier: Barrier) -> BarrierKind:
        unseen = barrier.kind == "open door" and not known.seen.reaches([geometry.between(*barrier[:2], 0.5)])
        return "door" if unseen else barrier.kind

    by_kind: dict[BarrierKind, list[tuple[Point, Point]]] = {}
    for barrier in barriers:
        if barrier.kind != "link" or all(known.ground.reaches([end]) for end in barrier[:2]):
            by_kind.setdefault(remembered(barrier), []).append((barrier.a, barrier.b))
    for kind, lines in sorted(by_kind.items()):
        yield from (Barrier(part[0], part[-1], kind) for part in sorted(known.ground.clip(lines)))


def as_known(ground: Ground, known: Known, others: Region) -> Ground:
    """Only what the players see or remember. `others` is the ground that they know on other floors."""
    patches, nearby = known.ground.patches(), _within(ground.below, others)
    corners = [
        point for patch in (*patches, *(p for room in nearby for p in room.patches)) for point in patch[0]
    ]
    hazards = (
        h._replace(patches=(Region.of_patches(h.patches) & known.seen).patches()) for h in ground.hazards
    )
    return ground._replace(
        extent=geometry.bounds(corners) if corners else None,
        rooms=_within(ground.rooms, known.ground),
        below=nearby,
        above=_within(ground.above, others & known.ground),
        barriers=tuple(_known_barriers(ground.barriers, known)),
        stairs=tuple(each for each in ground.stairs if known.ground.reaches([each.at])),
        shelters=tuple(each for each in ground.shelters if known.seen.reaches(each.outline)),
        hazards=tuple(each for each in hazards if each.patches),
        known=patches,
    )
