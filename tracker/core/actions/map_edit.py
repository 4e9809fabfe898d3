"""Drawing the map: zones, how they meet, and grids."""

import re
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tracker.core.combat import floors, walls
from tracker.core.combat.doors import follow_link
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, OnMap, Shown
from tracker.core.engine.fields import Pick, Unit, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry, outlines
from tracker.core.map.space import column_name
from tracker.core.state.board import Fog, Grid, Link, LinkKind, Zone
from tracker.core.state.model import Id, Name, Point
from tracker.core.text.names import next_name

ZONE_METRES = 9
MOST_ZONES = 400
_GAP_METRES = 0.15


def zone_options(table: AnyTable, values: Values) -> list[Option]:
    zones = table.board.zones
    if values.get("floor") and not values.get("zone"):
        at_height = floors.named(table, values["floor"]).height
        return [Option(key, z.name) for key, z in zones.items() if geometry.height(z.outline[0]) == at_height]
    return [Option(key, table.space.name(key)) for key in zones]


def _others(table: AnyTable, values: Values) -> list[Option]:
    """Its present neighbours first."""
    zone = values.get("zone", "")
    others = [option for option in zone_options(table, values) if option.value != zone]
    return sorted(others, key=lambda option: table.space.link(zone, option.value) is None)


def _zone(table: AnyTable, key: Id) -> Zone:
    if key not in table.board.zones:
        raise Refusal("That zone is no longer on the map.")
    return table.board.zones[key]


def _columns_and_rows(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([1-9]\d{0,3})\s*[x×*]\s*([1-9]\d{0,3})\s*", size.lower())
    if found is None:
        raise Refusal(f"“{size}” is not a size. Give columns and rows, like 3x2.")
    return int(found[1]), int(found[2])


def put_zone(table: AnyTable, zone: Zone) -> None:
    """Add or replace the zone, and find its neighbours again if its outline has changed."""
    board, old = table.board, table.board.zones.get(zone.id)
    level = (
        z for z in board.zones.values() if geometry.height(z.outline[0]) == geometry.height(zone.outline[0])
    )
    if any(z.name.casefold() == zone.name.casefold() and z.id != zone.id for z in level):
        raise Refusal(f"There is already a zone called {zone.name}.")
    links = board.links
    if old is None or old.outline != zone.outline:
        outlines.check(zone.outline)
        touching = outlines.touching(zone, board.zones.values(), table.rules.map.from_metres(_GAP_METRES))
        kept = [k for k in links if zone.id not in (k.a, k.b) or k.by_hand or {k.a, k.b} & touching]
        linked = {end for k in kept if zone.id in (k.a, k.b) for end in (k.a, k.b)}
        links = (*kept, *(Link(a=other, b=zone.id) for other in board.zones if other in touching - linked))
    table.update_board(zones={**board.zones, zone.id: zone}, links=links)
    if board.walls:
        walls.follow_walls(table, [link for link in links if link not in board.links])


def clear_map(table: AnyTable) -> None:
    for floor in table.board.every_floor:
        floors.clear_floor(table, floor.height)
        if floor.height:
            floors.move_floor(table, floor.height, 0)
    table.update_board(grid=None, floors=(), fog=Fog())


class MapEdit(Action):
    shown: ClassVar[Shown] = "map"
    edit = True


class MakeZones(MapEdit):
    verb = "zones"
    words = ("size",)
    title = "Make a grid of zones"
    help = (
        "Columns are lettered and rows numbered, so the first zone is A1. Replaces any zones on that floor."
    )
    size: Annotated[str, Field(title="Columns x rows")] = "3x2"
    across: Annotated[float | None, Unit(), Field(title="Each", ge=1, le=10_000)] = None
    outdoors: Annotated[bool, Field(title="Outdoors")] = False
    floor: floors.OnFloor = None

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"across": round(table.rules.map.from_metres(ZONE_METRES))}

    def run(self, table: AnyTable) -> None:
        columns, rows = _columns_and_rows(self.size)
        if columns * rows > MOST_ZONES:
            raise Refusal(f"{self.size} is more than {MOST_ZONES} zones.")
        side = self.across or round(table.rules.map.from_metres(ZONE_METRES))
        keys = {(x, y): table.new_id("z") for y in range(rows) for x in range(columns)}
        board, floor = table.board, floors.named(table, self.floor)
        left, top = floor.backdrop.corner[:2] if floor.backdrop else (0, 0)
        zones = {
            key: Zone(
                id=key,
                name=f"{column_name(x)}{y + 1}",
                outline=geometry.rectangle(left + x * side, top + y * side, side, side, floor.height),
                indoors=not self.outdoors,
            )
            for (x, y), key in keys.items()
        }
        links = [
            Link(a=key, b=keys[n])
            for (x, y), key in keys.items()
            for n in ((x + 1, y), (x, y + 1))
            if n in keys
        ]
        kept = {key: z for key, z in board.zones.items() if geometry.height(z.outline[0]) != floor.height}
        table.update_board(
            zones=kept | zones,
            links=[*(link for link in board.links if link.a in kept and link.b in kept), *links],
            fires={key: fire for key, fire in board.fires.items() if key in kept or not table.space.has(key)},
            grid=None,
        )
        if board.walls:
            walls.follow_walls(table, links)


class MakeSquares(MapEdit):
    verb = "grid"
    words = ("size",)
    title = "Set the grid's size"
    size: Annotated[str, Field(title="Columns x rows")] = "10x10"
    outdoors: Annotated[bool, Field(title="Outdoors")] = False

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        grid = table.board.grid or table.rules.map.new_board().grid
        return {"size": f"{grid.columns}x{grid.rows}", "outdoors": not grid.indoors} if grid else {}

    def run(self, table: AnyTable) -> None:
        grid: Grid | None = table.board.grid or table.rules.map.new_board().grid
        if grid is None:
            raise Refusal("These rules are played on zones, not squares.")
        columns, rows = _columns_and_rows(self.size)
        table.update_board(grid=grid.but(columns=columns, rows=rows, indoors=not self.outdoors))
        floors.fit_to_squares(table)


class DrawZone(MapEdit):
    verb = "draw zone"
    title = "Draw a zone"
    shown = "elsewhere"
    outline: Annotated[tuple[Point, ...], Field(min_length=3)]
    name: Name | None = None

    def run(self, table: AnyTable) -> None:
        taken = [zone.name for zone in table.board.zones.values()]
        name = self.name or next_name("Zone", taken, numbered=True)
        put_zone(table, Zone(id=table.new_id("z"), name=name, outline=self.outline))


class ZoneEdit(MapEdit):
    zone: Annotated[Id, Pick(zone_options), Field(title="Zone")]
    floor: floors.OnFloor = None
    """Typed, it says which floor's zone a name means."""

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(table.board.zones)


class EditZone(ZoneEdit):
    verb = "zone"
    words = ("zone", "name")
    title = "Change a zone"
    name: Annotated[Name | None, Field(title="Name")] = None
    indoors: Annotated[bool | None, Field(title="Indoors")] = None
    concealed: Annotated[bool | None, Field(title="Hide from the players until entered")] = None
    outline: Annotated[tuple[Point, ...], Field(min_length=3)] | None = None

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        zone = table.board.zones.get(values.get("zone", ""))
        return zone.model_dump(include={"name", "indoors", "concealed"}) if zone else {}

    def label(self, table: AnyTable) -> str:
        return f"changing {_zone(table, self.zone).name}"

    def run(self, table: AnyTable) -> None:
        put_zone(
            table,
            _zone(table, self.zone).but(**self.model_dump(exclude_none=True, exclude={"zone", "floor"})),
        )


class RemoveZone(ZoneEdit):
    verb = "remove zone"
    words = ("zone",)
    title = "Remove a zone"

    def label(self, table: AnyTable) -> str:
        return f"removing {_zone(table, self.zone).name}"

    def run(self, table: AnyTable) -> None:
        board = table.board
        table.update_board(
            zones={key: zone for key, zone in board.zones.items() if key != self.zone},
            links=[link for link in board.links if self.zone not in (link.a, link.b)],
            fires={key: fire for key, fire in board.fires.items() if key != self.zone},
        )


class LinkZones(ZoneEdit):
    verb = "link"
    words = ("zone", "other", "kind")
    title = "Wall, door or stairs"
    help = "A wall or a closed door stops people, fire, gas and sight. Stairs can join any two zones."
    other: Annotated[Id, Pick(_others), Field(title="And")]
    kind: Annotated[Literal[LinkKind, "not neighbours"], Field(title="Between them")] = "open"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return len(table.board.zones) > 1

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        link = table.space.link(values.get("zone", ""), values.get("other", ""))
        return {"kind": link.kind if link else "stairs"}

    def run(self, table: AnyTable) -> None:
        if _zone(table, self.zone) is _zone(table, self.other):
            raise Refusal("Pick two different zones.")
        old = table.space.link(self.zone, self.other)
        links = [link for link in table.board.links if link is not old]
        if self.kind != "not neighbours":
            links.append((old or Link(a=self.zone, b=self.other, by_hand=True)).but(kind=self.kind))
        table.update_board(links=links)
        if table.board.walls and self.kind not in ("not neighbours", "stairs", "ladder"):
            follow_link(table, links[-1])


class ClearMap(MapEdit, OnMap):
    verb = "no map"
    title = "Play without a map"
    help = "Removes the map and what is on it. Range is then asked for and remembered."

    def run(self, table: AnyTable) -> None:
        table.begin("The map is put away, with the fires, clouds and cover on it", public=False)
        clear_map(table)


ON_ZONES = (MakeZones, DrawZone, EditZone, LinkZones, RemoveZone)
ON_SQUARES = (MakeSquares,)
