"""Plays the tactics' choices as ordinary actions, and never past a rule."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.core.combat import turns
from tracker.core.dice.asking import Paused
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyEncounter
from tracker.core.state.model import Id
from tracker.core.tactics import choices
from tracker.core.tactics.hooks import Plan

_MOST_ACTIONS = 8
"""In one fighter's turn. It stops a loop of actions that cost nothing."""


class Played(NamedTuple):
    who: Id
    plan: Plan
    before: AnyEncounter


def _attempt(table: AnyTable, who: Id, plan: Plan) -> bool:
    """Whether it was legal. If not, the table is left as it was."""
    before = table.campaign, table.encounter, list(table.entries)
    table.automatic = table.strict = True
    try:
        plan.action.run(table)
    except Paused as pause:
        pause.during = plan.action.call()
        raise
    except Refusal:
        table.campaign, table.encounter, table.entries = before
        return False
    finally:
        table.automatic = table.strict = False
    if plan.action.attack:
        table.update(who, last_attack=plan.action.call())
    return True


def act(table: AnyTable, who: Id) -> Iterator[Played]:
    """Plays what is left of their turn, and yields each action once it is done."""
    clock, moves_made = table.clock, 0
    for _ in range(_MOST_ACTIONS):
        before = table.encounter
        plan = next(
            (plan for plan in choices.plans(table, who, moves_made) if _attempt(table, who, plan)), None
        )
        if plan is None:
            return
        yield Played(who, plan, before)
        moves_made += plan.action.verb == "move"
        if table.clock != clock:
            return


def play_turn(table: AnyTable) -> list[Played]:
    """Everyone whose turn it is acts, and then the turn passes."""
    clock, slot = table.clock, table.encounter.slot
    played: list[Played] = []
    for who in turns.standing(table, slot) if slot else ():
        if table.clock == clock:
            played += act(table, who)
    if table.clock == clock:
        table.rules.actions["next"]().run(table)
    return played
