"""Moving: a stride for each action, less movement penalties, and through any covering fire."""

import math

from tracker.core.combat import conditions
from tracker.core.combat.ranges import in_line_of_fire
from tracker.core.combat.turn_state import update_turn
from tracker.core.map import geometry
from tracker.core.state.condition import Until
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.tactical.mechanics import checks, damage, grips, ranges
from tracker.rules.tactical.mechanics.checks import Grade
from tracker.rules.tactical.model.combatant import Covering, Person
from tracker.rules.tactical.model.conditions import PINNED, PRONE, helpless, immobile
from tracker.rules.tactical.model.table import Game

_SLACK_FEET = 0.5
"""A dragged token is not charged another action for a few inches."""


def penalties(sheet: Person) -> int:
    return total(conditions.terms(sheet, "movement"))


def stride(table: Game, sheet: Person) -> int:
    """Feet for one action."""
    slowed = table.figure("Feet for an action") - penalties(sheet) * table.figure("Feet lost to a penalty")
    return max(1, table.figure("Fewest feet"), slowed)


def _counted(feet: float) -> float:
    """The feet that are charged: rounded as a range is, but never up, since a stride may be any length."""
    return min(feet - _SLACK_FEET, ranges.rounded(feet))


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
    """The actions needed for those feet, after what is left of a move action that is under way."""
    needed = math.ceil(_counted(sheet.turn.moved + feet) / stride(table, sheet))
    return max(0, needed - bool(sheet.turn.moved))


def set_out(table: Game, who: Id) -> None:
    if immobile(table.get(who)):
        table.warn(f"{ref(who)} is held fast.")
    grips.let_go(table, who)
    table.update(who, shield=None, unseen=(), covering=None)


def threats(table: Game, who: Id) -> dict[Id, Covering]:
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
    for shooter, covering in threats(table, who).items():
        if table.out(who) or not _under(table, who, shooter, covering):
            continue
        update_turn(table, who, braved=(*table.get(who).turn.braved, shooter))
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
            update_turn(table, who, moved=0)
            table.announce("falls prone and stops")
            return False
        if result.grade != Grade.EXTREME_SUCCESS:
            conditions.apply(table, who, PINNED, until=Until(tick=table.clock.tick, anchor=who))
            table.announce("pinned, which slows them")
    return True
