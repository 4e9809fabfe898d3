"""Puts what an import found into the campaign, as one undo."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

from tracker.control.campaign import library, merge
from tracker.control.play.controller import Controller
from tracker.control.play.transaction import changing
from tracker.core.actions.combatants import Enlist
from tracker.core.combat import floors
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry, vision
from tracker.core.map.zones import stands_alone
from tracker.core.state.board import Backdrop, Board
from tracker.core.state.library import Template, shelved
from tracker.core.state.model import Id
from tracker.core.text.names import next_name
from tracker.core.text.wording import count, listed
from tracker.storage.campaign import pictures
from tracker.storage.importers.decoding import ENCODINGS
from tracker.storage.importers.found import SHEETS, Choices, Found
from tracker.storage.importers.headings import Matcher
from tracker.storage.importers.tabular import columns_of

Into = Literal["encounter", "update", "library", "give"]
"""Where sheets go. "update" is the encounter too, but a sheet updates the one of the same name.

"give" is for pasted gear, which goes to someone and not to the library.
"""
_PICTURE_METRES = 30


def choices_from(table: AnyTable, matches: Sequence[str], kind: str, encoding: str, square: float) -> Choices:
    """Parses the command line's options; a match is THEIRS=OURS."""
    matcher, columns, kinds = Matcher(columns_of(table)), {}, (SHEETS, *table.rules.schema.gear)
    for match in matches:
        theirs, equals, ours = match.rpartition("=")
        known = matcher.candidates(ours)
        if not equals or (ours and not known):
            raise Refusal(f"“{match}” does not end in = and one of the roster's columns.")
        columns[theirs.strip()] = known[0][1] if ours else ""
    if kind and kind not in kinds:
        raise Refusal(f"A row cannot be a “{kind}”. Choose {listed(kinds, 'or')}.")
    if encoding and encoding not in ENCODINGS:
        raise Refusal(f"There is no encoding “{encoding}”. Choose {listed(ENCODINGS, 'or')}.")
    if square and not 0.1 <= square <= 1000:
        raise Refusal("A square's side is between 0.1 and 1,000.")
    return Choices(columns, kind, encoding, square)


def goes_to_library(found: Found, into: Into) -> bool:
    return found.for_library or into == "library"


def can_give(finds: Sequence[Found], who: Id | None) -> bool:
    return bool(who and finds) and all(found.text and found.templates for found in finds)


def likeliest(table: AnyTable, finds: Sequence[Found], selected: Id | None = None) -> Into:
    """The default destination: players' characters are updated, and a whole pack goes to the library."""
    if can_give(finds, selected):
        return "give"
    finds = [found for found in finds if found.sheets and not found.for_library]
    if any(old and old.player for found in finds for _, old in merge.paired(table, found)):
        return "update"
    return "library" if finds and all(found.catalogue for found in finds) else "encounter"


def _lay_map(table: AnyTable, board: Board, at_height: float) -> None:
    """Replaces one floor. A grid keeps its size where other floors need it."""
    floors.clear_floor(table, at_height)
    keys, old, grid = {key: table.new_id("z") for key in board.zones}, table.board, board.grid
    if grid and old.grid and old.floors:
        grid = grid.but(columns=max(grid.columns, old.grid.columns), rows=max(grid.rows, old.grid.rows))
    lift = partial(geometry.lifted, to_height=at_height)
    zones = (zone.but(id=keys[key], outline=[*map(lift, zone.outline)]) for key, zone in board.zones.items())
    table.update_board(
        zones=old.zones | {zone.id: zone for zone in zones},
        # Beside drawn walls, only a link made by hand is its own wall or door.
        links=[
            *(k.but(by_hand=True) if stands_alone(old, k) else k for k in old.links),
            *(link.but(a=keys[link.a], b=keys[link.b]) for link in board.links),
        ],
        grid=grid,
        walls=[*old.walls, *(w.but(a=lift(w.a), b=lift(w.b)) if at_height else w for w in board.walls)],
    )
    floors.set_picture(table, at_height, board.backdrop)


def _lay_picture(table: AnyTable, picture: pictures.Picture, at_height: float) -> None:
    """Lays a picture as wide as the current map, until the GM sets its scale."""
    old = table.board.picture_at(at_height) or table.board.backdrop
    corners = vision.picture_outline(old) if old else [p for deck in table.space.decks(0) for p in deck]
    left, top, right, _ = geometry.bounds(
        corners or [(0, 0), (table.rules.map.from_metres(_PICTURE_METRES), 0)]
    )
    size = (right - left, (right - left) * picture.height / picture.width)
    floors.set_picture(table, at_height, Backdrop(picture=picture.name, corner=(left, top), size=size))


def _told_apart(templates: Sequence[Template]) -> list[Template]:
    """Numbers the templates of one import that share a name, so that none replaces another."""
    kept: dict[tuple[str, str], Template] = {}
    latest: dict[tuple[str, str], str] = {}
    for template in templates:
        key = library.key_of(template)
        if kept.get(key) != template:
            name = latest.get(key, template.name)
            while (template.kind, name.casefold()) in kept:
                name = latest[key] = next_name(name, [name])
            kept[template.kind, name.casefold()] = template.but(name=name)
    return list(kept.values())


def bring_in(
    controller: Controller,
    campaign_path: Path,
    finds: Sequence[Found],
    into: Into = "encounter",
    floor: float = 0,
    *,
    ask: bool = False,
) -> None:
    """Apply an import. A map goes on the floor at height `floor`. With `ask`, players roll initiative."""
    sheets = [sheet for found in finds for sheet in _joining(controller.table, found, into)]
    if ask and controller.table.clock.started and any(sheet["player"] for sheet in sheets):
        # Only an action can wait for dice, so whatever else the files bring is an undo of its own.
        if any(found.templates or found.board or found.picture or into == "update" for found in finds):
            _bring_in(controller, campaign_path, finds, into, floor, [])
        controller.submit(Enlist.model_construct(sheets=tuple(sheets)))
    else:
        _bring_in(controller, campaign_path, finds, into, floor, sheets)


def _joining(table: AnyTable, found: Found, into: Into) -> list[dict[str, Any]]:
    if goes_to_library(found, into):
        return []
    return [sheet for sheet, old in merge.paired(table, found) if not (old and into == "update")]


def _bring_in(
    controller: Controller,
    campaign_path: Path,
    finds: Sequence[Found],
    into: Into,
    floor: float,
    sheets: Sequence[dict[str, Any]],
) -> None:
    pictures.store(
        campaign_path, {found.picture.name: found.picture.content for found in finds if found.picture}
    )
    with changing(
        controller, f"importing {finds[0].source if len(finds) == 1 else count(len(finds), 'file')}"
    ) as table:
        templates = []
        for found in finds:
            templates += found.templates
            if goes_to_library(found, into):
                templates += [library.as_given(table, s) for s in found.sheets]
            elif into == "update":
                for sheet, old in merge.paired(table, found):
                    if old:
                        table.put(merge.update(table, found, sheet, old).new)
            if found.board:
                _lay_map(table, found.board, floor)
            elif found.picture:
                _lay_picture(table, found.picture, floor)
        if templates:
            stock = shelved(table.campaign.library, _told_apart(templates))
            table.campaign = table.campaign.model_copy(update={"library": stock})
        if sheets:
            Enlist.model_construct(sheets=tuple(sheets)).run(table)
