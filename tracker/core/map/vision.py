"""The ground that can be seen from a spot, and what of a floor the players see and remember."""

from functools import lru_cache
from typing import NamedTuple

from tracker.core.map import geometry
from tracker.core.map.geometry import height, lifted
from tracker.core.map.region import Region
from tracker.core.map.space import Space
from tracker.core.state.board import Backdrop
from tracker.core.state.model import Point


class Known(NamedTuple):
    """What the players know of one floor."""

    seen: Region
    """In sight now."""
    ground: Region
    """In sight now, or remembered."""


def picture_outline(backdrop: Backdrop) -> tuple[Point, ...]:
    return geometry.rectangle(backdrop.corner[0], backdrop.corner[1], *backdrop.size)


@lru_cache(maxsize=16)
def ground_of(space: Space, at_height: float) -> Region:
    """All of a floor that is drawn."""
    picture = space.board.picture_at(at_height)
    return Region.of([*space.decks(at_height), *([picture_outline(picture)] if picture else [])])


@lru_cache(maxsize=64)
def seen_from(space: Space, eye: Point, at_height: float) -> Region:
    """The ground of one floor that is in sight. Across floors it errs towards showing less."""
    if height(eye) == at_height:
        return Region.of([space.view(eye)])
    low, high = sorted((height(eye), at_height))
    looking_down = height(eye) == high
    seen = Region.of([space.view(lifted(eye, high))])
    if looking_down and not space.sheltered(eye):
        seen -= Region.of(deck for deck in space.decks(low) if space.indoors(geometry.middle(deck)))
    else:
        seen &= Region.of([space.view(lifted(eye, low))])
    if not looking_down and space.indoors(eye):
        seen -= Region.of(deck for deck in space.decks(high) if not space.indoors(geometry.middle(deck)))
    for floor in (floor for floor in space.board.every_floor if low < floor.height <= high):
        if not floor.height:
            return Region.of([])
        share = space.share_at(low, high, floor.height)
        seen -= Region.of(space.decks(floor.height)).scaled(1 / (1 - share if looking_down else share), eye)
    return seen


def in_view(space: Space, eyes: tuple[Point, ...], point: Point) -> bool:
    """Whether the players see this spot through the fog."""
    for override in reversed(space.board.fog.overrides):
        if geometry.contains(override.outline, point):
            return override.shown
    return any(space.line_of_fire(eye, point) for eye in eyes)


def remembered(space: Space, at_height: float) -> Region:
    return Region.of_patches(patch for patch in space.board.fog.explored if height(patch[0][0]) == at_height)


@lru_cache(maxsize=16)
def known(space: Space, eyes: tuple[Point, ...], at_height: float) -> Known | None:
    """None if nothing is kept from them."""
    board = space.board
    secret = [z.outline for z in board.zones.values() if z.concealed and height(z.outline[0]) == at_height]
    if not (board.fog.on or secret):
        return None
    drawn = ground_of(space, at_height) - Region.of(secret)
    if not board.fog.on:
        return Known(drawn, drawn)
    seen, memory = Region.of([]), remembered(space, at_height)
    for eye in eyes:
        seen |= seen_from(space, eye, at_height)
    for override in (each for each in board.fog.overrides if height(each.outline[0]) == at_height):
        area = Region.of([override.outline])
        seen, memory = (seen | area, memory) if override.shown else (seen - area, memory - area)
    return Known(seen & drawn, (seen | memory) & drawn)
