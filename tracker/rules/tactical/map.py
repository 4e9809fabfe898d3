"""The map hooks: range labels, what a move costs, and the kinds of cover."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tracker.core.combat import movement
from tracker.core.combat.turn_state import update_turn
from tracker.core.engine.display import Mark
from tracker.core.engine.hooks import MapRules
from tracker.core.map import geometry
from tracker.core.state.board import Cover
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.tactical.mechanics import action_costs, cover, ranges
from tracker.rules.tactical.mechanics.movement import (
    actions_to_cover,
    brave,
    set_out,
    show_stride,
    stride,
    threats,
)
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.table import Game

_STEP_FEET = 2.5


def _length(table: Game, feet: float) -> str:
    return table.rules.map.length(ranges.rounded(feet) if feet else 0)


def _walk(table: Game, who: Id, steps: list[Point], overrun: bool) -> list[Point]:
    """The steps that they took before anything stopped them."""
    charged = table.acting(who)
    for taken, point in enumerate(steps):
        here = table.position(who)
        if charged and here:
            feet = table.space.distance(here, point) if table.board.grid else geometry.distance(here, point)
            if not _charge(table, who, feet, overrun):
                table.announce("stops short")
                return steps[:taken]
        was_out = table.out(who)
        movement.walk(table, who, [point])
        if table.out(who) != was_out or not brave(table, who):
            return steps[: taken + 1]
    return steps


def _charge(table: Game, who: Id, feet: float, overrun: bool) -> bool:
    """False if being slowed on the way has left them without the actions to go on."""
    sheet = table.get(who)
    actions = actions_to_cover(table, sheet, feet)
    if actions > action_costs.actions_left(sheet) and not overrun:
        return False
    finished = max(0, actions + bool(sheet.turn.moved) - 1)
    moved = sheet.turn.moved + feet - finished * stride(table, sheet)
    action_costs.use_actions(table, who, actions)
    update_turn(table, who, moved=round(moved, 3) if actions or sheet.turn.moved else 0)
    return True


def _steps(table: Game, who: Id, start: Point | None, route: Sequence[Point]) -> list[Point]:
    """Short steps if there is covering fire about, so that it is met at its edge."""
    if start is None or table.board.grid or not threats(table, who):
        return list(route)
    steps = []
    for a, b in pairwise([start, *route]):
        parts = min(200, math.ceil(geometry.distance(a, b) / _STEP_FEET))
        steps += [*(geometry.between(a, b, index / parts) for index in range(1, parts)), b]
    return steps


class TacticalMap(MapRules[Person, Game]):
    unit = "ft"
    unit_metres = 0.3048
    cover_numbers = ("", "Durability")

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        feet = ranges.on_map(table, a, b)
        return f"{self.length(feet)} · {ranges.band_at(table, feet)}"

    def reach(self, table: Game, who: Id) -> Sequence[Mark]:
        sheet, at = table.get(who), table.position(who)
        feet = stride(table, sheet)
        spare = feet - sheet.turn.moved if sheet.turn.moved else 0
        actions = range(1, action_costs.actions_left(sheet) + 1) if at else ()
        return [
            Mark("circle", (at or (),), count(n, "action"), "plain", spare + n * feet, faint=True)
            for n in actions
        ]

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        feet = movement.route_length(table, table.position(who), route)
        if not table.acting(who):
            return _length(table, feet)
        return f"{_length(table, feet)} · {count(actions_to_cover(table, table.get(who), feet), 'action')}"

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        """Only a move on their own turn costs actions; any other is the GM putting the token right."""
        start, charged = table.position(who), table.acting(who)
        needed = actions_to_cover(table, table.get(who), movement.route_length(table, start, route))
        overrun = needed > action_costs.actions_left(table.get(who))
        if charged:
            action_costs.warn_if_short(table, who, needed)
        set_out(table, who)
        table.begin(f"{ref(who)} moves {movement.describe_goal(table, who, route[-1])}")
        if charged:
            show_stride(table, who)
        # Fire, gas and covering fire on the way get entries of their own.
        entry, spent = len(table.entries) - 1, table.get(who).turn.spent
        walked = _walk(table, who, _steps(table, who, start, route), overrun)
        if start:
            far = _length(table, movement.route_length(table, start, walked))
            actions = table.get(who).turn.spent - spent
            cost = count(actions, "action") if actions else "no further action"
            table.outcome(f"{far}, {cost}" if charged else far, told=far, index=entry)

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return cover.presets(table)
