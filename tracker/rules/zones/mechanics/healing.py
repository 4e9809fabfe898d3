"""Healing in a long rest: Health, Stress and its responses, panic, and in the end injuries."""

import math

from tracker.core.combat import rest
from tracker.rules.zones.mechanics import injuries
from tracker.rules.zones.model.combatant import Injury, Person
from tracker.rules.zones.model.conditions import PANICS, responses
from tracker.rules.zones.model.table import Game


def _days_a_break(table: Game) -> float:
    return max(1, table.figure("Minutes for a break", "rest")) / rest.MINUTES_IN["days"]


def _days_left(table: Game, injury: Injury) -> float:
    return max(1, injury.dice) * table.figure("Days for each die of an injury", "rest") - injury.rested


def days_to_heal(table: Game, sheet: Person) -> float:
    breaks = max(sheet.damage, sheet.stress, len(responses(sheet)))
    return max([breaks * _days_a_break(table), *(_days_left(table, injury) for injury in sheet.injuries)])


def rested(table: Game, sheet: Person, days: float) -> Person:
    """Each break gives back 1 Health, and takes away 1 Stress and one Stress Response."""
    breaks = math.floor(round(days / _days_a_break(table), 6))
    if not breaks:
        return sheet
    over = {*responses(sheet)[:breaks], *(kind.name for kind in PANICS)}
    older = [injury.but(rested=injury.rested + days) for injury in sheet.injuries]
    calmer = sheet.but(
        stress=max(0, sheet.stress - breaks),
        conditions=[c for c in sheet.conditions if c.name not in over],
        injuries=[injury for injury in older if _days_left(table, injury) > 0],
    )
    healed = injuries.at_health(calmer, sheet.health + breaks)
    assert isinstance(healed, Person)
    return healed
