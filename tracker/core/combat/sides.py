"""Which sides are still fighting."""

from typing import NamedTuple

from tracker.core.combat import conditions
from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.state.condition import Condition
from tracker.core.text.wording import listed

_SOON_SECONDS = 30
"""A condition with no longer to run does not decide a fight."""


class Sides(NamedTuple):
    fighting: tuple[str, ...]
    down: tuple[str, ...]

    @property
    def decided(self) -> bool:
        """Whether a side is down, and no two are left to fight each other."""
        return bool(self.down) and len(self.fighting) < 2


def can_fight(table: AnyTable, combatant: Combatant) -> bool:
    """A vehicle that takes no turns of its own counts through its crew."""
    rules = table.rules
    out = combatant.out or rules.sheets.out(combatant) or rules.sheets.down(combatant)
    return not out and rules.turns.turns_of(combatant) > 0


def _passes(table: AnyTable, combatant: Combatant, condition: Condition) -> bool:
    if condition.name in table.rules.sheets.shakes_off(table, combatant):
        return True
    if condition.until is None:
        return False
    return conditions.turns_left(table, condition.until) * table.rules.turns.turn_seconds <= _SOON_SECONDS


def still_in(table: AnyTable, combatant: Combatant) -> bool:
    """Whether they can fight, now or once a passing state such as a stun is over."""
    if can_fight(table, combatant):
        return True
    lasting = tuple(each for each in combatant.conditions if not _passes(table, combatant, each))
    return lasting != combatant.conditions and can_fight(table, combatant.but(conditions=lasting))


def standing(table: AnyTable) -> Sides:
    """A side fights on while it has anyone who can, here or on the way."""
    able: dict[str, bool] = {}
    for combatant in table.everyone():
        if not able.get(combatant.side) and table.rules.turns.turns_of(combatant):
            able[combatant.side] = still_in(table, combatant)
    return Sides(tuple(side for side in able if able[side]), tuple(side for side in able if not able[side]))


def contested(table: AnyTable) -> bool:
    """Whether the fight is under way, so that what people do costs them actions."""
    return table.clock.started and not standing(table).decided


def verdict(table: AnyTable) -> str:
    """Empty while the fight is open."""
    sides = standing(table)
    if not (table.clock.started and sides.decided):
        return ""
    left = f"{sides.fighting[0]} left standing" if sides.fighting else "nobody left standing"
    return f"{listed(sides.down)} down, {left}"
