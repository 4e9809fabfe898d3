"""Drawn walls, doors and windows, and the links between zones that follow from them."""

from collections.abc import Iterable, Sequence

from tracker.core.engine.table import AnyTable
from tracker.core.map import geometry
from tracker.core.map.rays import Segment
from tracker.core.map.zones import shared_edge, walls_of
from tracker.core.state.board import Link, LinkKind, Wall

_THICKNESS_METRES = 0.15


def _overlap(line: Segment, other: Segment, slack: float) -> tuple[float, float] | None:
    """The stretch of the line, as shares of it, along which the other one runs."""
    if geometry.height(line[0]) != geometry.height(other[0]):
        return None
    shares = sorted(min(1, max(0, geometry.share_along(end, *line))) for end in other)
    long_enough = (shares[1] - shares[0]) * geometry.distance(*line) > slack
    if long_enough and all(
        geometry.distance_to_line(geometry.between(*line, s), *other) <= slack for s in shares
    ):
        return shares[0], shares[1]
    return None


def _slack(table: AnyTable) -> float:
    return table.rules.map.from_metres(_THICKNESS_METRES)


def all_walls(table: AnyTable) -> list[Wall]:
    """Those drawn, and those that links between zones stand for."""
    board = table.board
    return [*board.walls, *(wall for link in board.links for wall in walls_of(board, link))]


def _without(walls: Iterable[Wall], gap: Segment, slack: float) -> list[Wall]:
    kept = []
    for wall in walls:
        stretch = _overlap((wall.a, wall.b), gap, slack)
        if stretch is None:
            kept.append(wall)
            continue
        near, far = (geometry.rounded(geometry.between(wall.a, wall.b, share), 3) for share in stretch)
        stubs = (wall.but(b=near), wall.but(a=far))
        kept += [stub for stub in stubs if geometry.distance(stub.a, stub.b) > slack]
    return kept


def rebuild(table: AnyTable, stretch: Segment, new: Sequence[Wall] = ()) -> None:
    """Take out whatever stands along the stretch, and put these there.

    Walls that only links stood for are drawn first, so that a door can be cut into one.
    """
    board, slack = table.board, _slack(table)
    links = [link.but(by_hand=False) if walls_of(board, link) else link for link in board.links]
    table.update_board(walls=[*_without(all_walls(table), stretch, slack), *new], links=links)
    box = geometry.bounds(stretch)
    box = (box[0] - slack, box[1] - slack, box[2] + slack, box[3] + slack)
    near = {key for key, zone in board.zones.items() if geometry.overlap(box, geometry.bounds(zone.outline))}
    edges = ((k, shared_edge(board, k)) for k in links if k.a in near and k.b in near)
    follow_walls(table, [link for link, edge in edges if edge and _overlap(edge, stretch, slack)])


def erase(table: AnyTable, wall: Wall) -> None:
    rebuild(table, (wall.a, wall.b))
    # An imported map's walls can be too short to count as running along anything.
    table.update_board(walls=[other for other in table.board.walls if other != wall])


def follow_walls(table: AnyTable, changed: Sequence[Link]) -> None:
    """Set each of these links by what is drawn along its edge."""
    links = [link.but(kind=_kind(table, link)) if link in changed else link for link in table.board.links]
    table.update_board(links=links)


def _kind(table: AnyTable, link: Link) -> LinkKind:
    edge, slack = shared_edge(table.board, link), _slack(table)
    if edge is None or link.kind in ("stairs", "ladder"):
        return link.kind
    along = [wall for wall in table.board.walls if _overlap(edge, (wall.a, wall.b), slack)]
    gaps = [Wall(a=edge[0], b=edge[1])]
    for wall in along:
        gaps = _without(gaps, (wall.a, wall.b), slack)
    if gaps:
        return "open"
    if any(wall.door for wall in along):
        return "door" if any(wall.open for wall in along) else "closed door"
    return "wall"


def clear_edge(table: AnyTable, link: Link) -> None:
    """Take away the drawn walls between two zones, for a link that is to stand for itself."""
    if edge := shared_edge(table.board, link):
        table.update_board(walls=_without(table.board.walls, edge, _slack(table)))
