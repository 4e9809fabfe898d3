"""What an action costs: multiple actions, a parry before it, or the whole turn."""

from collections.abc import Container
from typing import Any

from tracker.core.engine.action import warn_out_of_turn
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.wording import count, ordinal
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import HINDRANCES
from tracker.rules.cinematic.model.table import Game, person


def update_turn(table: Game, who: Id, **changes: Any) -> None:
    table.update(who, turn=person(table, who).turn.but(**changes))


def action_name(sheet: Person) -> str:
    """The name and key of the multiple-action penalty on their next action."""
    return f"{ordinal(sheet.turn.used + 1)} action"


def penalties(sheet: Person) -> list[Term]:
    """The multiple-action penalties on their next action: none if it is alone, else −1, −3, −5 and so on."""
    turn, terms = sheet.turn, []
    if turn.declared > 1 or turn.used:
        terms.append(Term(action_name(sheet), -(2 * (turn.used + turn.off_hand) + 1)))
    if turn.defended:
        terms.append(Term("After defending", -3))
    return terms


def cost_of_one_more(sheet: Person) -> int:
    """What their next action loses if another is slipped in before it."""
    return -2 if sheet.turn.declared > 1 or sheet.turn.used else -3


def slip_in_action(table: Game, who: Id) -> None:
    """Count a lesser action before the next. A lone action becomes the second of two without declaring."""
    turn = person(table, who).turn
    declared = 2 if turn.declared == 1 and not turn.used else turn.declared
    update_turn(table, who, used=turn.used + 1, declared=declared)


def warn_if_unable(table: Game, who: Id, *, any_time: bool = False, despite: Container[str] = ()) -> None:
    sheet = table.get(who)
    if not any_time or table.out(who):
        warn_out_of_turn(table, who)
    for condition in sheet.conditions:
        if condition.name in HINDRANCES and condition.name not in despite:
            table.warn(f"{sheet.ref} is {condition.name.lower()}.")
    if isinstance(sheet, Person) and sheet.turn.spent_on:
        table.warn(f"{sheet.ref} has spent this turn {sheet.turn.spent_on}.")


def spend_action(table: Game, who: Id, despite: Container[str] = ()) -> None:
    """Count one action, if the fight has started. It ends any aim."""
    warn_if_unable(table, who, despite=despite)
    sheet = table.get(who)
    if not isinstance(sheet, Person):
        return
    if sheet.turn.used >= sheet.turn.declared and not sheet.turn.spent_on:
        how = "More › Multiple actions declares several beforehand."
        table.warn(f"{sheet.ref} has already taken {count(sheet.turn.used, 'action')} in this turn. {how}")
    table.update(who, aim=0, turn=sheet.turn.but(used=sheet.turn.used + table.clock.started))


def spend_turn(table: Game, who: Id, doing: str, *, any_time: bool = False) -> None:
    warn_if_unable(table, who, any_time=any_time)
    sheet = table.get(who)
    if not isinstance(sheet, Person):
        return
    if sheet.turn.used:
        table.warn(f"{doing.capitalize()} takes the whole turn, and {sheet.ref} has already acted.")
    table.update(who, aim=0, turn=sheet.turn.but(spent_on=doing if table.clock.started else ""))
