"""Applying a condition that someone may already have, without ever shortening or weakening it."""

from collections.abc import Mapping

from tracker.core.combat import conditions
from tracker.core.state.condition import Until
from tracker.core.state.model import Id
from tracker.rules.cinematic.model.table import Game


def afflict(
    table: Game,
    who: Id,
    name: str,
    until: Until | None,
    *,
    modifiers: Mapping[str, int] | None = None,
    level: int = 1,
    tick: int = 1,
) -> None:
    """Apply a condition. If they have it already, they keep the later end and the worse of each modifier."""
    if old := table.get(who).condition(name):
        until = None if until is None or old.until is None else max(until, old.until, key=lambda u: u.tick)
        tick, kind = max(tick, old.tick), conditions.kind_of(table, name)
        if not (kind and kind.stacks):
            usual = kind.modifiers if kind else {}
            both = {**old.modifiers, **(usual if modifiers is None else modifiers)}
            modifiers = {key: min(by, old.modifiers.get(key, by)) for key, by in both.items()}
    conditions.apply(table, who, name, until=until, modifiers=modifiers, level=level, tick=tick)


def for_turns(table: Game, who: Id, name: str, turns: int) -> None:
    afflict(table, who, name, conditions.for_turns(table, who, turns))
