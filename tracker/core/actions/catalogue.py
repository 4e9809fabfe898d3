"""The core's actions, split by whether the first paint needs them."""

from typing import TYPE_CHECKING

from tracker.core.action import Action

if TYPE_CHECKING:
    from tracker.core.ruleset import AnyRules


def common_actions(rules: "AnyRules") -> list[type[Action]]:
    from tracker.core.actions import clock, tools

    return [*clock.ACTIONS, *(clock.DELAYS if rules.can_delay else ()), *tools.ACTIONS]


def rare_actions(rules: "AnyRules") -> list[type[Action]]:
    from tracker.core.actions import (
        backdrop,
        conditions,
        hazards,
        order,
        people,
        presence,
        together,
        tokens,
        zones,
    )

    initiative = order.ACTIONS if rules.has_initiative else ()
    chapters = (conditions, presence, people, tokens, hazards, together, backdrop)
    ground = zones.ON_SQUARES if rules.new_board().grid else zones.ON_ZONES
    clearing = () if rules.needs_map else (zones.ClearMap,)
    unused: list[type[Action]] = [] if rules.has_cover else [tokens.TakeCover, tokens.LeaveCover]
    unused += [] if rules.has_initiative else [presence.Group]
    general = (action for chapter in chapters for action in chapter.ACTIONS if action not in unused)
    return [*initiative, *general, *ground, *clearing]
