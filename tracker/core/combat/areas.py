"""Attacks on an area."""

from collections.abc import Mapping

from tracker.core.engine.display import Outcome
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id


def area_outcome(table: AnyTable, who: Id, hit: bool, harm: Mapping[Id, Outcome]) -> Outcome:
    """What the odds count of an area attack: harm to the other side, and to the attacker's own apart."""
    side = table.get(who).side
    enemies = [outcome for victim, outcome in harm.items() if table.get(victim).side != side]
    friends = any(each.damage or each.out for victim, each in harm.items() if table.get(victim).side == side)
    return Outcome(hit, sum(each.damage for each in enemies), any(each.out for each in enemies), friends)
