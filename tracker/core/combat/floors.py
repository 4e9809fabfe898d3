"""Naming, emptying and raising floors."""

from typing import Annotated, Any

from tracker.core.combat import fire, movement
from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Rare, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map.geometry import height, lifted
from tracker.core.map.grid import square_of
from tracker.core.state.board import Backdrop, Floor
from tracker.core.state.model import Model, Point


def floor_options(table: AnyTable, values: Values) -> list[Option]:
    return [Option(floor.name, floor.name) for floor in table.board.every_floor]


FLOOR_PICK = Pick(floor_options, noun="floor")
OnFloor = Annotated[str | None, FLOOR_PICK, Rare()]
"""The field `floor`. The window fills it with the floor on show, and without it the ground is meant."""


def named(table: AnyTable, name: str | None) -> Floor:
    for floor in table.board.every_floor:
        if floor.name == name or (name is None and floor.height == 0):
            return floor
    raise Refusal(f"There is no floor called “{name}”.")


def put_floor(table: AnyTable, floor: Floor) -> None:
    table.update_board(floors=[*(other for other in table.board.floors if other.id != floor.id), floor])


def set_picture(table: AnyTable, at_height: float, picture: Backdrop | None) -> None:
    if not at_height:
        table.update_board(backdrop=picture)
    elif floor := table.board.floor_at(at_height):
        put_floor(table, floor.but(backdrop=picture))


def clear_floor(table: AnyTable, at_height: float) -> None:
    """Tokens, and fires and clouds that the GM ticked people into, stay in the fight."""
    board, fog = table.board, table.board.fog

    def goes(point: Point | None) -> bool:
        return point is not None and height(point) == at_height

    for cover in board.covers.values():
        if goes(cover.at):
            movement.remove_cover(table, cover.id)
    for combatant in table.everyone():
        if goes(combatant.at):
            table.update(combatant.id, at=None)
    zones = {key: zone for key, zone in board.zones.items() if not goes(zone.outline[0])}
    table.update_board(
        zones=zones,
        links=[link for link in board.links if link.a in zones and link.b in zones],
        walls=[wall for wall in board.walls if not goes(wall.a)],
        stairs=[stair for stair in board.stairs if not (goes(stair.foot) or goes(stair.top))],
        fires={key: each for key, each in board.fires.items() if not goes(fire.spot_of(table, each))},
        clouds={key: cloud for key, cloud in board.clouds.items() if not goes(cloud.at)},
        landings=[landing for landing in board.landings if not goes(landing.at)],
        fog=fog.but(
            explored=[patch for patch in fog.explored if not goes(patch[0][0])],
            overrides=[override for override in fog.overrides if not goes(override.outline[0])],
        ),
    )
    set_picture(table, at_height, None)


def fit_to_squares(table: AnyTable) -> None:
    """After a grid or one of its floors has shrunk: whatever has no square left goes off the map."""
    space = table.space
    for combatant in table.everyone():
        if combatant.at and table.place(combatant.id) is None:
            movement.put_down(table, combatant.id, None)
    for cover in table.board.covers.values():
        if cover.at and space.place_at(cover.at) is None:
            movement.remove_cover(table, cover.id)
    table.update_board(
        fires={key: each for key, each in table.board.fires.items() if space.has(key) or not square_of(key)},
        stairs=[s for s in table.board.stairs if space.place_at(s.foot) and space.place_at(s.top)],
    )


def remove_area(table: AnyTable, floor: Floor, area: tuple[Point, ...]) -> None:
    put_floor(table, floor.but(areas=[other for other in floor.areas if other != area]))
    fit_to_squares(table)


def move_floor(table: AnyTable, old: float, new: float) -> None:
    """Put every spot that is at one height at another, the rule set's own included."""

    def moved(value: Any) -> Any:
        if isinstance(value, Model):
            return value.model_copy(update={name: moved(field) for name, field in value})
        if isinstance(value, dict):
            return {key: moved(each) for key, each in value.items()}
        if not isinstance(value, tuple) or hasattr(value, "_fields"):
            return value
        if len(value) == 3 and all(isinstance(each, float) for each in value):
            return lifted(value, new) if height(value) == old else value
        return tuple(map(moved, value))

    table.set(**{part: moved(getattr(table.encounter, part)) for part in ("board", "combatants", "scene")})
