"""Assembles a rule set from its parts."""

from collections.abc import Iterable
from typing import Any

from tracker.core.actions.catalogue import assemble
from tracker.core.engine.action import Action, Catalogue
from tracker.core.engine.gear import GearRules
from tracker.core.engine.hooks import HazardRules, MapRules, Presenter, Rules, SheetRules, TurnRules
from tracker.core.engine.secrets import SecretRules
from tracker.core.roster.format import RosterFormat
from tracker.core.state.campaign import C, H, S
from tracker.core.state.schema import Schema
from tracker.core.tactics.actions import ACTIONS as PLAYING
from tracker.core.tactics.hooks import Tactics


class RuleSet(Rules[C, S, H]):
    actions: Catalogue
    roster: RosterFormat[C]
    tactics: Tactics[Any]

    def __init__(
        self,
        id: str,
        *,
        schema: Schema[C, S, H],
        sheets: SheetRules[C, Any],
        turns: TurnRules[C, Any],
        map: MapRules[C, Any],
        hazards: HazardRules[Any],
        presenter: Presenter[Any],
        actions: Iterable[type[Action]],
        roster: RosterFormat[C],
        tactics: Tactics[Any],
        secrets: SecretRules[Any] | None = None,
        gear: GearRules[Any, Any] | None = None,
    ) -> None:
        catalogue = assemble((*actions, *PLAYING), turns, map)
        parts = (sheets, turns, map, hazards, presenter, catalogue, roster, tactics)
        super().__init__(id, schema, *parts, secrets or SecretRules(), gear or GearRules())
