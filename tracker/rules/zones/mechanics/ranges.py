"""Range, counted in zones. In the open, and with no map, a zone is 9 m."""

import math
from typing import Annotated

from pydantic import Field

from tracker.core.combat.ranges import band_pick
from tracker.core.engine.fields import Rare, Unit
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.zones.model.gear import BANDS, Band
from tracker.rules.zones.model.table import Game

ZONE_METRES = 9
INCH_METRES = ZONE_METRES / 6
TOUCHING_METRES = 1.8
_METRES: dict[Band, float] = {"adjacent": 1, "short": 4, "medium": 9, "long": 18, "extreme": 45}

BandChoice = Annotated[Band | None, band_pick(BANDS), Field(title="Range")]
ZonesAway = Annotated[int | None, Rare(), Unit("zones"), Field(title="Or exactly", ge=0, le=999)]


def _in_zones(metres: float) -> int:
    return int(metres / ZONE_METRES + 0.5)


def _band(zones: int, metres: float) -> Band:
    if zones <= 1 and metres < TOUCHING_METRES:
        return "adjacent"
    if zones <= 1:
        return "medium" if zones else "short"
    return "long" if zones <= 4 else "extreme"


def _overlooks(table: Game, a: Point, b: Point) -> bool:
    """Whether they see each other where nobody can walk: over a floor's edge, or through a window."""
    return (geometry.height(a) != geometry.height(b) or table.space.glazed(a, b)) and table.space.sight(a, b)


def is_measured(table: Game, a: Point, b: Point) -> bool:
    """Whether the zones between two spots are counted by the inch, as they can be across open ground."""
    space = table.space
    return table.settings.inches and not (space.indoors(a) or space.indoors(b)) and space.sight(a, b)


def zones_between(table: Game, a: Point, b: Point) -> int:
    """Counted by the shortest open way; where there is none, in a straight line."""
    here, there = table.space.place_at(a), table.space.place_at(b)
    if is_measured(table, a, b):
        return _in_zones(geometry.distance(a, b))
    if here is not None and here == there:
        return 0
    if here is None or there is None:
        return _in_zones(geometry.distance(a, b))
    if _overlooks(table, a, b):
        return max(1, _in_zones(geometry.distance(a, b)))
    return table.space.steps_from(here).get(there, max(2, _in_zones(geometry.distance(a, b))))


def band_between(table: Game, a: Point, b: Point) -> Band:
    return _band(zones_between(table, a, b), geometry.distance(a, b))


def band_of_zones(zones: int) -> Band:
    return _band(zones, math.inf)


def known_zones(table: Game, a: Id, b: Id) -> int | None:
    here, there, metres = table.position(a), table.position(b), table.remembered_range(a, b)
    if here and there:
        return zones_between(table, here, there)
    return None if metres is None else _in_zones(metres)


def known_band(table: Game, a: Id, b: Id) -> Band | None:
    """From the map, or else as the GM last gave it."""
    here, there, metres = table.position(a), table.position(b), table.remembered_range(a, b)
    if here and there:
        return band_between(table, here, there)
    return None if metres is None else _band(_in_zones(metres), metres)


def remember(table: Game, a: Id, b: Id, band: Band) -> None:
    if table.measured(a, b) is None and known_band(table, a, b) != band:
        table.remember_range(a, b, _METRES[band])


def bands_beyond(band: Band, limit: Band) -> int:
    return max(0, BANDS.index(band) - BANDS.index(limit))


def clear_line(table: Game, a: Point | None, b: Point | None) -> bool:
    """True unless the map shows otherwise. A room with no way to the other zone has no view of it either."""
    if a is None or b is None:
        return True
    here, there = table.space.place_at(a), table.space.place_at(b)
    if here and there and (table.space.indoors(a) or table.space.indoors(b)):
        return _overlooks(table, a, b) or (there in table.space.steps_from(here) and table.space.sight(a, b))
    return table.space.sight(a, b)


def sees(table: Game, a: Id, b: Id) -> bool:
    return clear_line(table, table.position(a), table.position(b))


def warn_if_walled_off(table: Game, a: Id, b: Id) -> None:
    """Warn if a wall is in the line of fire, even one beside an open door."""
    here, there = table.position(a), table.position(b)
    if here and there and not (clear_line(table, here, there) and table.space.line_of_fire(here, there)):
        table.warn(f"There is a wall between {ref(a)} and {ref(b)}.")


def touching(table: Game, a: Id, b: Id) -> bool:
    """Whether they are Adjacent, with no wall between them."""
    near = a != b and (table.measured(a, b) or 0) < ZONE_METRES
    return near and known_band(table, a, b) == "adjacent" and sees(table, a, b)


def adjacent_to(table: Game, who: Id) -> list[Id]:
    return [other.id for other in table.fighting() if touching(table, who, other.id)]


def share_a_zone(table: Game, a: Id, b: Id) -> bool:
    """Whether they are in one zone. It is true if nobody has given their range."""
    return not known_zones(table, a, b)
