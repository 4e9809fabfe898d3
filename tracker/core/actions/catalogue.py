"""The actions that every rule set gets, less those that its turns and map have no use for."""

from collections.abc import Iterable
from typing import Any

from tracker.core.actions import (
    backdrop,
    combatants,
    conditions,
    floors,
    fog,
    gear,
    hazards,
    map_edit,
    map_tools,
    order,
    table_talk,
    time,
    together,
    tokens,
    turns,
    visibility,
    walls,
)
from tracker.core.engine.action import Action, Catalogue
from tracker.core.engine.hooks import MapRules, TurnRules

_MODULES = (order, conditions, visibility, gear, combatants, tokens, hazards, together, backdrop)
_FIRST: tuple[type[Action], ...] = (*turns.ACTIONS, *turns.DELAYS, *map_tools.ACTIONS)
GENERAL: tuple[type[Action], ...] = (
    *(action for module in _MODULES for action in module.ACTIONS),
    *map_edit.ON_SQUARES,
    *map_edit.ON_ZONES,
    *walls.ACTIONS,
    *floors.ACTIONS,
    floors.FloorArea,
    *fog.ACTIONS,
    map_edit.ClearMap,
    *time.ACTIONS,
    *table_talk.ACTIONS,
)
"""These come last in each menu, unless a rule set lists them earlier among its own."""


def assemble(
    own: Iterable[type[Action]], turn_rules: TurnRules[Any, Any], map_rules: MapRules[Any, Any]
) -> Catalogue:
    """A rule set's action replaces the core's of the same verb, and one of gear or time that it extends."""
    own, unused = list(own), _unused(turn_rules, map_rules)
    extended = {base for action in own for base in action.__bases__}
    unused += extended & {*gear.ACTIONS, *time.ACTIONS}
    catalogue = Catalogue()
    for action in (*_FIRST, *own, *GENERAL):
        replaced = action in GENERAL and action.verb in catalogue
        if not replaced and action not in unused:
            catalogue[action.verb] = action
    return catalogue


def _unused(turn_rules: TurnRules[Any, Any], map_rules: MapRules[Any, Any]) -> list[type[Action]]:
    unused: list[type[Action]] = []
    if not turn_rules.can_delay:
        unused += turns.DELAYS
    if not turn_rules.has_initiative:
        unused += [*order.ACTIONS, visibility.Group]
    if not map_rules.has_cover:
        unused += [tokens.TakeCover, tokens.LeaveCover]
    if map_rules.needs_map:
        unused.append(map_edit.ClearMap)
    if not map_rules.has_floors:
        unused += floors.ACTIONS
    if not (map_rules.has_floors and map_rules.new_board().grid):
        unused.append(floors.FloorArea)
    unused += map_edit.ON_ZONES if map_rules.new_board().grid else map_edit.ON_SQUARES
    return unused
