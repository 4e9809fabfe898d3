"""Who holds whom, and what makes them let go."""

from tracker.core.combat import conditions
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id
from tracker.rules.tactical.model.conditions import GRAPPLED, RESTRAINED
from tracker.rules.tactical.model.table import Game

_GRIPS = (GRAPPLED, RESTRAINED)


def holder_of(sheet: Combatant) -> Id | None:
    return next((c.source for c in sheet.conditions if c.name in _GRIPS and c.source), None)


def held_by(table: Game, who: Id) -> list[Id]:
    return [sheet.id for sheet in table.everyone() if sheet.conditions and holder_of(sheet) == who]


def free(table: Game, who: Id) -> None:
    """End the grips on them. One that the GM set by hand, such as handcuffs, has no holder and stays."""
    for condition in table.get(who).conditions:
        if condition.name in _GRIPS and condition.source:
            conditions.remove(table, who, condition.name)


def let_go(table: Game, who: Id) -> None:
    for victim in held_by(table, who):
        free(table, victim)
