"""Describes what stands and lies on the map, and puts together the GM's scenery."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tracker.control.views import ground
from tracker.control.views.scenery import HARM_BLOCKS, Ground, Race, Racer, Scenery, State, Token
from tracker.core.combat import areas, overview, rest
from tracker.core.engine.display import Mark
from tracker.core.engine.table import AnyTable
from tracker.core.map import vision
from tracker.core.map.geometry import height, lifted
from tracker.core.map.region import Patch
from tracker.core.map.space import Space
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Point
from tracker.core.state.vehicle import BaseVehicle
from tracker.core.text.names import token_labels

_ASLEEP = ("Asleep", "Unconscious", "Blacked out", "Gassed")


def state_of(table: AnyTable, sheet: Combatant) -> State:
    """The most serious state that applies to their token."""
    rules, out = table.rules.sheets, table.out(sheet.id)
    if rest.is_lost(table, sheet):
        return "dead"
    if rules.dying(table, sheet) or (rules.near_death(sheet) and not out):
        return "dying"
    if out in _ASLEEP or any(map(sheet.has, _ASLEEP)):
        return "asleep"
    if sheet.has("Stunned") and not out:
        return "stunned"
    if out or rules.down(sheet):
        return "out"
    return "prone" if sheet.has("Prone") else ""


def token_of(table: AnyTable, sheet: Combatant, letters: str, side: int, riders: int) -> Token:
    harm = table.rules.tactics.harm(table, sheet.id)
    return Token(
        sheet.id,
        sheet.name,
        letters,
        sheet.at,
        side,
        state_of(table, sheet),
        max(1, min(HARM_BLOCKS, int(HARM_BLOCKS * harm))) if harm > 0 else 0,
        table.rules.map.token_size(sheet),
        sheet.heading if isinstance(sheet, BaseVehicle) else None,
        riders,
        sheet.picture,
        sheet.hidden or sheet.arrives is not None,
    )


def on_floor(
    table: AnyTable, tokens: Iterable[Token], at_height: float, always: Sequence[Id | None] = ()
) -> tuple[Token, ...]:
    """Those on that floor, and those on others who would show from it. The lowest in the pile come first."""
    space, found = table.space, []
    overhead = ground.overhead(space, at_height) if table.board.floors else []
    for token in tokens:
        if token.at is None or height(token.at) == at_height:
            found.append(token)
            continue
        past_the_edge = 0 <= height(token.at) < at_height and not space.place_at(lifted(token.at, at_height))
        if past_the_edge or height(token.at) in overhead or token.id in always:
            found.append(token._replace(elsewhere=True))
    return tuple(sorted(found, key=lambda token: (token.size is None, not token.elsewhere, not token.fallen)))


def litter(table: AnyTable) -> Iterator[Mark]:
    """Where grenades came down, and what has been dropped."""
    for landing in areas.recent_landings(table):
        yield Mark("spot", (landing.at,), f"{landing.name} landed", "fire", public=True)
    for lying in table.encounter.ground:
        if lying.at:
            yield Mark("spot", (lying.at,), lying.item.label, "plain", public=True, owner=lying.left_by)
    for sheet in table.everyone():
        for name in table.rules.gear.fallen(table, sheet.id) if sheet.at else ():
            yield Mark("spot", (sheet.at,), name, "plain", public=True, owner=sheet.id)


@lru_cache(maxsize=1)
def sight_from(space: Space, eye: Point, at_height: float) -> tuple[Patch, ...]:
    """The area seen from `eye`: on that floor, and on the ground past that floor's edges."""
    if height(eye) == at_height <= 0:
        return ((tuple(space.view(eye)),),)
    seen = vision.seen_from(space, eye, at_height)
    if at_height > 0:
        decks = vision.ground_of(space, at_height)
        seen = (seen & decks) | (vision.seen_from(space, eye, 0) - decks)
    return seen.patches()


def race(table: AnyTable) -> Race | None:
    track = table.rules.presenter.track(table)
    if track is None:
        return None
    sides, named = overview.side_ranks(table), table.encounter.named
    sheets = ((lane, table.get(lane.who)) for lane in track.lanes)
    return Race(
        track.title,
        tuple(
            Racer(c.id, c.name, sides[c.side], lane.behind, named(" · ".join(lane.facts)))
            for lane, c in sheets
        ),
    )


class SceneryMaker:
    """Builds the GM's scenery, and caches the parts whose state has not changed."""

    def __init__(self) -> None:
        self._ground, self._board = Ground(), object()
        self._sheets: dict[Id, Combatant] = {}
        self._made: dict[Id, Token] = {}
        self._context: object = None
        self._letters: dict[Id, str] = {}

    def of(
        self, table: AnyTable, floor: float = 0, acting: Id | None = None, picked: Id | None = None
    ) -> Scenery:
        if table.board is not self._board or floor != self._ground.height:
            self._board = table.board
            self._ground = ground.ground_of(table.space, floor, table.rules.map.cover_numbers)
        tokens = on_floor(table, self._tokens(table), floor, (acting, picked))
        return Scenery(
            self._ground, tokens, tuple(litter(table)), acting, picked, ruler=table.rules.map.ruler(table)
        )

    def _tokens(self, table: AnyTable) -> Iterable[Token]:
        sheets = table.encounter.combatants
        if sheets is not self._sheets:
            sides, carried = overview.side_ranks(table), [c.aboard for c in sheets.values() if c.aboard]
            names = {key: c.name for key, c in sheets.items()}
            known = self._sheets if (sides, carried, names) == self._context else {}
            if not known:
                labels = token_labels(list(names.values()), on_grid=table.board.grid is not None)
                self._letters = dict(zip(names, labels, strict=True))
            self._made = {
                key: self._made[key]
                if known.get(key) is c
                else token_of(table, c, self._letters[key], sides[c.side], carried.count(key))
                for key, c in sheets.items()
                if not c.aboard
            }
            self._sheets, self._context = sheets, (sides, carried, names)
        return self._made.values()
