"""A round's actions: one slow and one quick, or two quick."""

from typing import Literal

from tracker.core.combat.turn_state import update_turn
from tracker.core.engine.action import warn_out_of_turn
from tracker.core.state.model import Id
from tracker.rules.zones.model.combatant import ACTIONS_A_ROUND, Fighter, Vehicle
from tracker.rules.zones.model.conditions import helpless, incapacitated
from tracker.rules.zones.model.table import Game

Cost = Literal["quick", "slow"]


def actions_left(sheet: Fighter) -> int:
    """A broken character has one action, which must be a move."""
    if sheet.turn.missing or incapacitated(sheet):
        return 0
    return max(0, (ACTIONS_A_ROUND if sheet.health else 1) - sheet.turn.used)


def warn_if_unable(table: Game, who: Id, cost: Cost, *, moving: bool = False, any_time: bool = False) -> None:
    sheet = table.get(who)
    if isinstance(sheet, Vehicle) and not sheet.crew_dice:
        table.warn(f"{sheet.ref} has no crew of its own. Someone aboard can do that for it.")
    elif not any_time:
        warn_out_of_turn(table, who)
    reason = helpless(sheet)
    crawling = moving and not (incapacitated(sheet) or sheet.turn.used)
    if reason and not crawling:
        table.warn(f"{sheet.ref} is {reason}.")
    elif sheet.turn.missing:
        table.warn(f"{sheet.ref} misses this turn.")
    elif not actions_left(sheet):
        table.warn(f"{sheet.ref} has no actions left this round.")
    elif cost == "slow" and sheet.turn.slow:
        table.warn(f"{sheet.ref} has had this round's slow action.")


def spend(table: Game, who: Id, cost: Cost, *, moving: bool = False, any_time: bool = False) -> None:
    """Outside a fight nothing is counted. Any action ends an aim."""
    warn_if_unable(table, who, cost, moving=moving, any_time=any_time)
    turn, counted = table.get(who).turn, table.clock.started
    slow = turn.slow or (counted and cost == "slow")
    update_turn(table, who, used=turn.used + counted, slow=slow, aimed=False)
