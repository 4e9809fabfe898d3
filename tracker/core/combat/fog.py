"""With fog on, the ground that the players' characters see is remembered."""

from tracker.core.engine.table import AnyTable
from tracker.core.map import vision
from tracker.core.map.geometry import height, lifted


def look_around(table: AnyTable) -> None:
    if not table.board.fog.on:
        return
    space, eyes, explored = table.space, table.eyes(), table.board.fog.explored
    for floor in table.board.every_floor:
        known, memory = vision.known(space, eyes, floor.height), vision.remembered(space, floor.height)
        if known and known.seen - memory:
            patches = (known.seen | memory).patches()
            explored = (
                *(patch for patch in explored if height(patch[0][0]) != floor.height),
                *(tuple(tuple(lifted(p, floor.height) for p in ring) for ring in patch) for patch in patches),
            )
    if explored != table.board.fog.explored:
        table.update_board(fog=table.board.fog.but(explored=explored))


def follow_changes(table: AnyTable) -> None:
    """After any action. Most change neither the map nor where the characters look from."""
    if table.board.fog.on:
        before = type(table)(table.rules, table.campaign)
        if before.board is not table.board or before.eyes() != table.eyes():
            look_around(table)
