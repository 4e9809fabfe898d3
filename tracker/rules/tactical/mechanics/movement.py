"""Moving: a stride for each action, less movement penalties, and through any covering fire."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tracker.core.combat import conditions, movement
from tracker.core.combat.ranges import in_line_of_fire
from tracker.core.engine.display import Mark
from tracker.core.engine.hooks import MapRules
from tracker.core.map import geometry
from tracker.core.state.board import Cover
from tracker.core.state.condition import Until
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.tactical.mechanics import action_costs, checks, cover, damage, grips, ranges
from tracker.rules.tactical.mechanics.checks import Grade
from tracker.rules.tactical.model.combatant import Covering, Person
from tracker.rules.tactical.model.conditions import PINNED, PRONE, helpless, immobile
from tracker.rules.tactical.model.settings import Game

_SLACK_FEET = 0.5
"""A dragged token is not charged another action for a few inches."""
_STEP_FEET = 2.5


def penalties(sheet: Person) -> int:
    return total(conditions.terms(sheet, "movement"))


def stride(table: Game, sheet: Person) -> int:
    """Feet for one action."""
    slowed = table.figure("Feet for an action") - penalties(sheet) * table.figure("Feet lost to a penalty")
    return max(1, table.figure("Fewest feet"), slowed)


def _counted(feet: float) -> float:
    """Rounded as a range is, but never up, which a stride that is no multiple of 5 ft would feel."""
    return min(feet - _SLACK_FEET, ranges.rounded(feet))


def _length(table: Game, feet: float) -> str:
    return table.rules.map.length(ranges.rounded(feet) if feet else 0)


def show_stride(table: Game, who: Id) -> None:
    """A line of working, if movement penalties have shortened it."""
    sheet = table.get(who)
    if slowed := penalties(sheet):
        name = count(slowed, "penalty", "penalties")
        terms = (
            Term("Feet", table.figure("Feet for an action")),
            Term(name, -slowed * table.figure("Feet lost to a penalty")),
        )
        floor = f"at least {stride(table, sheet)} ft" if total(terms) < stride(table, sheet) else ""
        table.step("Stride", terms, floor, about=who)


def actions_to_cover(table: Game, sheet: Person, feet: float) -> int:
    """What is left of a move action that is under way is used first."""
    needed = math.ceil(_counted(sheet.turn.moved + feet) / stride(table, sheet))
    return max(0, needed - bool(sheet.turn.moved))


def set_out(table: Game, who: Id) -> None:
    if immobile(table.get(who)):
        table.warn(f"{ref(who)} is held fast.")
    grips.let_go(table, who)
    table.update(who, shield=None, unseen=(), covering=None)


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
    action_costs.update_turn(table, who, moved=round(moved, 3) if actions or sheet.turn.moved else 0)
    return True


def _steps(table: Game, who: Id, start: Point | None, route: Sequence[Point]) -> list[Point]:
    """Short steps if there is covering fire about, so that it is met at its edge."""
    if start is None or table.board.grid or not _threats(table, who):
        return list(route)
    steps = []
    for a, b in pairwise([start, *route]):
        parts = min(200, math.ceil(geometry.distance(a, b) / _STEP_FEET))
        steps += [*(geometry.between(a, b, index / parts) for index in range(1, parts)), b]
    return steps


def _threats(table: Game, who: Id) -> dict[Id, Covering]:
    sheet = table.get(who)
    enemies = (c for c in table.fighting() if c.side != sheet.side and c.id not in sheet.turn.braved)
    return {c.id: covering for c in enemies if (covering := covering_fire(c))}


def covering_fire(sheet: Person) -> Covering | None:
    """What they laid, for as long as they are able and have a gun in hand."""
    armed = any(weapon.gun for weapon in sheet.in_hand)
    return sheet.covering if armed and not helpless(sheet) else None


def _under(table: Game, who: Id, shooter: Id, covering: Covering) -> bool:
    """Whether covering fire catches them: they are in its area, and no wall hides them from the shooter."""
    here = table.position(who)
    inside = covering.at and here and geometry.distance(covering.at, here) <= covering.radius
    return bool(inside or who in covering.on) and in_line_of_fire(table, shooter, who)


def brave(table: Game, who: Id) -> bool:
    """Roll against each covering fire that they have moved into. False if it ends their movement."""
    for shooter, covering in _threats(table, who).items():
        if table.out(who) or not _under(table, who, shooter, covering):
            continue
        action_costs.update_turn(table, who, braved=(*table.get(who).turn.braved, shooter))
        table.begin(f"{ref(who)} runs into {ref(shooter)}'s covering fire")
        result = checks.make(
            table, checks.standard(table, who, "Covering fire", "against covering fire", "save")
        )
        if result.grade == Grade.EXTREME_SUCCESS:
            table.announce("no effect")
        elif not result.passed:
            damage.suffer_stress(table, who, 1)
        if result.grade == Grade.EXTREME_FAILURE:
            conditions.apply(table, who, PRONE)
            action_costs.update_turn(table, who, moved=0)
            table.announce("falls prone and stops")
            return False
        if result.grade != Grade.EXTREME_SUCCESS:
            conditions.apply(table, who, PINNED, until=Until(tick=table.clock.tick, anchor=who))
            table.announce("pinned, which slows them")
    return True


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
