"""Two actions and a Move Pool."""

from tracker.core.combat import conditions
from tracker.core.combat.turn_state import update_turn
from tracker.core.engine.action import warn_out_of_turn
from tracker.core.state.log import total
from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.conditions import ASLEEP
from tracker.rules.gunfight.model.table import Game


def actions_left(table: Game, unit: Unit) -> int:
    return max(0, table.figure("Actions a turn") - unit.turn.actions)


def move_pool(unit: Unit) -> int:
    return max(0, unit.move_pool + total(conditions.terms(unit, "move")))


def move_left(unit: Unit) -> int:
    return 0 if unit.turn.overwatch else max(0, move_pool(unit) - unit.turn.moved)


def watching(table: Game, unit: Unit) -> bool:
    return bool(unit.turn.overwatch) and not (table.out(unit.id) or unit.has(ASLEEP))


def warn_if_unable(table: Game, who: Id) -> None:
    warn_out_of_turn(table, who)
    if table.get(who).has(ASLEEP):
        table.warn(f"{table.get(who).ref} is asleep.")


def need_actions(table: Game, who: Id, cost: int = 1) -> None:
    warn_if_unable(table, who)
    unit = table.get(who)
    if table.acting(who) and cost > (left := actions_left(table, unit)):
        has = f"only {count(left, 'action')}" if left else "no actions"
        table.warn(f"{unit.ref} has {has} left" + (f", and this takes {cost}." if left else "."))


def spend_actions(table: Game, who: Id, cost: int = 1) -> None:
    """Warn if they lack the actions, and count them if it is their turn."""
    need_actions(table, who, cost)
    if table.acting(who):
        update_turn(table, who, actions=table.get(who).turn.actions + cost)


def pay_for_shot(table: Game, who: Id, cost: int) -> None:
    """Spend the actions, or on overwatch the held shot, whoever's turn it is."""
    unit = table.get(who)
    if not watching(table, unit):
        spend_actions(table, who, cost)
        return
    if cost > unit.turn.overwatch:
        table.warn(f"{unit.ref} kept only {count(unit.turn.overwatch, 'action')} for overwatch.")
    update_turn(table, who, overwatch=0)


def spend_move(table: Game, who: Id, points: int) -> None:
    warn_if_unable(table, who)
    unit = table.get(who)
    if table.acting(who):
        if points > (left := move_left(unit)):
            table.warn(f"That takes {count(points, 'point')}, and {unit.ref}'s Move Pool has {left} left.")
        update_turn(table, who, moved=min(9999, unit.turn.moved + points))
