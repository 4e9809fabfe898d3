"""A round's actions: one slow and one quick, or two quick."""

from typing import Any, Literal

from tracker.core.combat import conditions
from tracker.core.engine.action import warn_out_of_turn
from tracker.core.state.model import Id
from tracker.rules.zones.model.combatant import ACTIONS_A_ROUND, Fighter, Turn
from tracker.rules.zones.model.conditions import FREEZE, LOSES_TURN, STUNNED, helpless
from tracker.rules.zones.model.settings import Game

Cost = Literal["quick", "slow"]


def update_turn(table: Game, who: Id, **changes: Any) -> None:
    table.update(who, turn=table.get(who).turn.but(**changes))


def actions_left(sheet: Fighter) -> int:
    """The broken have one, which must be a move."""
    allowed = {"": ACTIONS_A_ROUND, "broken": 1}.get(helpless(sheet), 0)
    return 0 if sheet.turn.missing else max(0, allowed - sheet.turn.used)


def warn_if_unable(table: Game, who: Id, cost: Cost, *, moving: bool = False, any_time: bool = False) -> None:
    sheet = table.get(who)
    if not any_time:
        warn_out_of_turn(table, who)
    reason = helpless(sheet)
    crawling = reason == "broken" and moving and not sheet.turn.used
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


def begin_acting(table: Game, who: Id) -> None:
    sheet = table.get(who)
    if sheet.has(STUNNED) or sheet.has(LOSES_TURN):
        update_turn(table, who, missing=True)
        table.begin(f"{sheet.ref} {'is stunned and ' * sheet.has(STUNNED)}misses this turn")


def end_acting(table: Game, who: Id) -> None:
    sheet = table.get(who)
    if sheet.turn.missing:
        update_turn(table, who, missing=False, used=ACTIONS_A_ROUND)
        conditions.remove(table, who, LOSES_TURN)
        conditions.remove(table, who, FREEZE)
        stun = sheet.condition(STUNNED)
        # One that the GM gave an end of its own runs out by the clock.
        if stun and stun.until is None:
            conditions.remove(table, who, STUNNED)
            if stun.level > 1:
                conditions.apply(table, who, STUNNED, level=stun.level - 1)
            else:
                table.begin(f"{sheet.ref} is no longer stunned")
    if any(who in slot.members and slot.state == "waiting" for slot in table.encounter.order):
        table.update(who, turn=Turn())
