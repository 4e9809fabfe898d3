"""The core's actions, split by whether the first paint needs them."""

from typing import TYPE_CHECKING

from tracker.core.engine.action import Action

if TYPE_CHECKING:
    from tracker.core.ruleset import AnyRules


def common_actions(rules: "AnyRules") -> list[type[Action]]:
    from tracker.core.actions import map_tools, turns

    return [*turns.ACTIONS, *(turns.DELAYS if rules.can_delay else ()), *map_tools.ACTIONS]


def rare_actions(rules: "AnyRules") -> list[type[Action]]:
    from tracker.core.actions import (
        backdrop,
        combatants,
        conditions,
        hazards,
        map_edit,
        order,
        together,
        tokens,
        visibility,
    )

    initiative = order.ACTIONS if rules.has_initiative else ()
    chapters = (conditions, visibility, combatants, tokens, hazards, together, backdrop)
    ground = map_edit.ON_SQUARES if rules.new_board().grid else map_edit.ON_ZONES
    clearing = () if rules.needs_map else (map_edit.ClearMap,)
    unused: list[type[Action]] = [] if rules.has_cover else [tokens.TakeCover, tokens.LeaveCover]
    unused += [] if rules.has_initiative else [visibility.Group]
    general = (action for chapter in chapters for action in chapter.ACTIONS if action not in unused)
    return [*initiative, *general, *ground, *clearing]
