"""What a move on the map costs: MA for free, or three times that for the whole turn, less on bad ground."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from tracker.core.combat import conditions, movement
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.rules.cinematic.mechanics import action_costs, stats
from tracker.rules.cinematic.mechanics.cover import shield_body
from tracker.rules.cinematic.mechanics.weapons import cease_fire
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import BRACED, GRIPS
from tracker.rules.cinematic.model.table import Game, person

EASY = "easy"
RUNNING = "running"
_SAMPLES = 20


def share_of_ma(table: Game, terrain: str) -> float:
    return max(0.01, table.chart("terrain").named(terrain).number("Share of MA"))


def effort(table: Game, start: Point | None, route: Sequence[Point]) -> float:
    """The route's length in metres of easy ground."""
    terrain = table.scene.terrain
    if not terrain or start is None:
        return movement.route_length(table, start, route)
    metres = 0.0
    for a, b in pairwise([start, *route]):
        for index in range(_SAMPLES):
            place = table.space.place_at(geometry.between(a, b, (index + 0.5) / _SAMPLES))
            metres += geometry.distance(a, b) / _SAMPLES / share_of_ma(table, terrain.get(place or "", EASY))
    return round(metres, 1)


def describe(table: Game, who: Id, route: Sequence[Point]) -> str:
    sheet = table.get(who)
    if not isinstance(sheet, Person):
        return ""
    moved, ma = sheet.turn.moved + effort(table, table.position(who), route), stats.stat(table, sheet, "MA")
    if moved <= ma:
        return ""
    return " · a run" if moved <= 3 * ma else " · too far"


def _charge(table: Game, sheet: Person, route: Sequence[Point]) -> None:
    moved = sheet.turn.moved + effort(table, table.position(sheet.id), route)
    ma = stats.stat(table, sheet, "MA")
    if moved > 3 * ma:
        table.warn(f"{sheet.ref} can run only {3 * ma} m of easy ground in a turn.")
    elif moved > ma and (sheet.turn.used or sheet.turn.spent_on not in ("", RUNNING)):
        table.warn(
            f"More than {ma} m is a run, which takes the whole turn, and {sheet.ref} has already acted."
        )
    for grip in filter(sheet.has, GRIPS):
        table.warn(f"{sheet.ref} is {grip.lower()}.")
    spent_on = sheet.turn.spent_on or (RUNNING if moved > ma else "")
    action_costs.update_turn(table, sheet.id, moved=moved, spent_on=spent_on)


def _refund(table: Game, before: Person, metres: float) -> None:
    """After an interrupted move, charge only for the metres covered."""
    moved, now = before.turn.moved + metres, person(table, before.id).turn
    walked = now.spent_on == RUNNING and moved <= stats.stat(table, before, "MA")
    action_costs.update_turn(
        table, before.id, moved=moved, spent_on=before.turn.spent_on if walked else now.spent_on
    )


def _tell_of_run(table: Game, before: Person, metres: float, entry: int) -> None:
    now = person(table, before.id).turn
    if now.spent_on == RUNNING and before.turn.spent_on != RUNNING:
        counted = f" ({now.moved:g} m of movement in all)" if abs(now.moved - metres) > 0.1 else ""
        table.outcome(f"{metres:g} m{counted}, a run that takes the turn", told="a run", index=entry)


@contextmanager
def moving(table: Game, who: Id, route: Sequence[Point]) -> Iterator[None]:
    """Charges for the move. It ends an aim and firing, and drags a human shield along."""
    sheet = table.get(who)
    if isinstance(sheet, Person) and table.acting(who):
        _charge(table, sheet, route)
    if isinstance(sheet, Person) and sheet.aim:
        table.update(who, aim=0)
    cease_fire(table, who)
    conditions.remove(table, who, BRACED)
    shield = movement.cover_used(table, who)
    start, entry = table.position(who), len(table.entries)
    leaves = not movement.stays_in_place(table, who, route[-1])
    yield
    covered = route
    if (end := table.position(who)) and end != route[-1]:
        if leaves:
            table.reword(entry, f"{sheet.ref} tries to reach {table.space.describe(route[-1])}")
        stopped = "stays put" if end == start else f"stops in {table.space.describe(end)}"
        table.outcome(stopped, told=stopped, index=entry)
        covered = route[: route.index(end) + 1] if end in route else ()
        if isinstance(sheet, Person) and table.acting(who):
            _refund(table, sheet, effort(table, start, covered))
    if isinstance(sheet, Person):
        _tell_of_run(table, sheet, movement.route_length(table, start, covered), entry)
    if shield and (body := shield_body(table, shield.id)) and (at := table.position(who)):
        movement.put_down(table, body, movement.free_spot(table, body, at))
        movement.put_cover(table, shield)
        table.update(who, cover=shield.id)
