"""Conditions: putting them on, what they modify, and when they end."""

from collections.abc import Callable, Mapping
from typing import Literal

from tracker.core.engine.display import ConditionKind
from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.state.condition import Condition, Until
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count


def kind_of(table: AnyTable, name: str) -> ConditionKind | None:
    return next(
        (kind for kind in table.rules.sheets.conditions if kind.name.casefold() == name.casefold()), None
    )


def is_public(table: AnyTable, condition: Condition) -> bool:
    return condition.announced or kind_of(table, condition.name) is not None


def apply(
    table: AnyTable,
    who: Id,
    name: str,
    *,
    until: Until | None = None,
    modifiers: Mapping[str, int] | None = None,
    level: int = 1,
    tick: int = 1,
    turns_left: int = 1,
    source: Id | None = None,
    announced: bool = False,
) -> None:
    """Replaces any of that name. Without `modifiers`, a built-in condition brings its own."""
    kind, combatant = kind_of(table, name), table.get(who)
    old = combatant.condition(name)
    if kind and kind.stacks and old:
        level += old.level
    if modifiers is None:
        times = level if kind and kind.stacks else 1
        modifiers = {key: value * times for key, value in kind.modifiers.items()} if kind else {}
    new = Condition(
        name=kind.name if kind else name,
        modifiers=dict(modifiers),
        until=until,
        level=level,
        tick=tick,
        turns_left=turns_left,
        source=source,
        announced=announced,
    )
    table.update(who, conditions=(*(c for c in combatant.conditions if c is not old), new))


def prolong(table: AnyTable, who: Id, name: str, until: Until, source: Id | None = None) -> None:
    """Put a condition on until then. One that they already have is never shortened or weakened."""
    old = table.get(who).condition(name)
    if old is None:
        apply(table, who, name, until=until, source=source)
    elif old.until and old.until.tick <= until.tick:
        apply(table, who, name, until=until, source=source, modifiers=old.modifiers)


def remove(table: AnyTable, who: Id, name: str) -> None:
    if old := table.get(who).condition(name):
        table.update(who, conditions=tuple(c for c in table.get(who).conditions if c is not old))


def terms(combatant: Combatant, *keys: str) -> list[Term]:
    """A named term for each condition that modifies any of `keys`."""
    found = []
    for condition in combatant.conditions:
        if value := sum(condition.modifiers.get(key, 0) for key in keys):
            found.append(Term(condition.name, value))
    return found


def _next_turn_tick(table: AnyTable, who: Id) -> int:
    to_come = any(who in slot.members and slot.state == "waiting" for slot in table.encounter.order)
    return table.clock.tick + (0 if table.clock.started and to_come else 1)


def until_turn_of(table: AnyTable, who: Id, edge: Literal["start", "end"] = "start") -> Until:
    """Until their next turn starts, or ends."""
    return Until(tick=_next_turn_tick(table, who), anchor=who, edge=edge)


def for_turns(table: AnyTable, who: Id, turns: int) -> Until:
    """Through that many more of their own turns."""
    return Until(tick=_next_turn_tick(table, who) + turns - 1, anchor=who)


def turns_left(table: AnyTable, until: Until) -> int:
    start = _next_turn_tick(table, until.anchor) if until.anchor else max(1, table.clock.tick)
    return max(0, until.tick - start + 1)


def time_left(table: AnyTable, until: Until) -> str:
    turns = turns_left(table, until)
    if until.edge == "start" and until.anchor and turns <= 1:
        return f"until {ref(until.anchor)}"
    seconds = turns * table.rules.turns.turn_seconds
    if seconds >= 2 * 3600:
        return f"{round(seconds / 3600)} h"
    if seconds >= 120:
        return f"{round(seconds / 60)} min"
    return count(turns, table.rules.turns.turn_word) if turns else f"this {table.rules.turns.turn_word}"


def expire(table: AnyTable, ends: Callable[[Until], bool]) -> None:
    """End each condition whose time has come and that `ends` picks."""
    for combatant in table.everyone():
        for condition in combatant.conditions:
            if condition.until and condition.until.tick <= table.clock.tick and ends(condition.until):
                remove(table, combatant.id, condition.name)
                table.begin(f"{combatant.ref}: {condition.name} ends", public=is_public(table, condition))
                table.rules.turns.condition_ended(table, combatant.id, condition)
