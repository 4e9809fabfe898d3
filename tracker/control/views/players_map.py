"""The players' side of the map. What they cannot see is left out, and not merely covered."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from tracker.control.views import ground, map
from tracker.control.views.scenery import HARM_BLOCKS, Ground, Race, Racer, Scenery, Token
from tracker.core.combat import overview
from tracker.core.engine.display import Mark
from tracker.core.engine.table import AnyTable
from tracker.core.map import vision
from tracker.core.map.geometry import height
from tracker.core.map.region import Patch, Region
from tracker.core.map.space import Space
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Point
from tracker.core.text.names import token_labels
from tracker.core.text.references import mentioned

Visible = Mapping[Id, Combatant]


def in_sight(table: AnyTable) -> dict[Id, Combatant]:
    secret_zones = any(zone.concealed for zone in table.board.zones.values())

    def seen(c: Combatant) -> bool:
        if c.hidden or c.arrives is not None or (c.aboard and table.get(c.aboard).hidden):
            return False
        if c.player or table.board.fog.on:
            return c.player or not table.in_fog(c.id)
        return not (secret_zones and table.concealed(table.position(c.id)))

    return {c.id: c for c in table.everyone() if seen(c)}


def may_be_told(table: AnyTable, visible: Visible, text: str) -> bool:
    names_secret_place = any(zone.concealed and zone.name in text for zone in table.board.zones.values())
    return set(mentioned(text)) <= visible.keys() and not names_secret_place


def _floor(table: AnyTable, visible: Visible, acting: Sequence[Id]) -> float:
    """The floor to show: that of the acting player's character, or else the one that most of them are on."""
    spots = {c.id: at for c in visible.values() if c.player and (at := table.position(c.id))}
    spots = spots or {c.id: c.at for c in visible.values() if c.at}
    floors = Counter(height(at) for at in spots.values()).most_common(1)
    return next((height(spots[who]) for who in acting if who in spots), floors[0][0] if floors else 0)


@lru_cache(maxsize=4)
def _ground(space: Space, eyes: tuple[Point, ...], floor: float) -> tuple[Ground, tuple[Patch, ...] | None]:
    """The floor as the players know it and, if there is fog, the area now in sight."""
    board, whole = space.board, ground.ground_of(space, floor, None)
    known = {each.height: vision.known(space, eyes, each.height) for each in board.every_floor}
    if not any(known.values()):
        return whole, None
    others = Region.of([])
    for at_height, each in known.items():
        if at_height != floor:
            others |= each.ground if each else vision.ground_of(space, at_height)
    drawn = vision.ground_of(space, floor)
    here = known[floor] or vision.Known(drawn, drawn)
    return ground.as_known(whole, here, others), here.seen.patches() if board.fog.on else None


def _token(table: AnyTable, sheet: Combatant, token: Token, health: bool) -> Token:
    """The players' version of a token. An opponent's gauge shows only whether they are hurt."""
    harm = token.harm if sheet.player else min(1, token.harm) * HARM_BLOCKS // 2
    state = token.state
    if sheet.out_is_secret:
        state = map.state_of(table, sheet.but(out="Fled")) if table.rules.sheets.out(sheet) else "out"
    if not health and state == "dying":
        state = ""
    return token._replace(harm=harm if health else 0, state=state)


def _is_seen(table: AnyTable, visible: Visible, mark: Mark) -> bool:
    if not (mark.public and may_be_told(table, visible, mark.label)):
        return False
    return (mark.owner is None or mark.owner in visible) and not any(
        table.concealed(at) for at in mark.points
    )


def scenery(table: AnyTable, visible: Visible, acting: Sequence[Id], *, health: bool) -> Scenery:
    floor, sheets = _floor(table, visible, acting), list(visible.values())
    sides, carried = overview.ranks_among(sheets), [c.aboard for c in sheets]
    letters = token_labels([c.name for c in sheets], on_grid=table.board.grid is not None)
    tokens = (
        _token(table, c, map.token_of(table, c, label, sides[c.side], carried.count(c.id)), health)
        for c, label in zip(sheets, letters, strict=True)
        if c.at and not c.aboard
    )
    marks = tuple(
        mark._replace(
            label=table.encounter.named(mark.label),
            side=sides[visible[mark.owner].side] if mark.owner and mark.side is not None else None,
        )
        for mark in (*map.litter(table), *table.rules.presenter.marks(table, None))
        if _is_seen(table, visible, mark)
    )
    shown, sight = _ground(table.space, table.eyes() if table.board.fog.on else (), floor)
    first = acting[0] if acting else None
    return Scenery(
        shown,
        map.on_floor(table, tokens, floor, [first]),
        marks,
        first,
        None,
        sight,
        table.rules.map.ruler(table),
    )


def race(table: AnyTable, visible: Visible) -> Race | None:
    track = table.rules.presenter.track(table)
    lanes = [lane for lane in track.lanes if lane.who in visible] if track else []
    if not (track and lanes):
        return None
    sides, front = overview.ranks_among(list(visible.values())), min(lane.behind for lane in lanes)
    racers = []
    for who, behind, facts in lanes:
        told = " · ".join(fact for fact in facts if may_be_told(table, visible, fact))
        racers.append(
            Racer(
                who, visible[who].name, sides[visible[who].side], behind - front, table.encounter.named(told)
            )
        )
    return Race(track.title, tuple(racers))
