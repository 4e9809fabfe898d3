"""Initiative, the clock, and what happens as each turn and round begins and ends."""

from collections.abc import Sequence

from tracker.core.engine.hooks import TurnRules
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id
from tracker.rules.zones import initiative as cards
from tracker.rules.zones.mechanics import action_costs as economy
from tracker.rules.zones.mechanics import injuries, stress
from tracker.rules.zones.model.combatant import Fighter, Turn
from tracker.rules.zones.model.settings import Game, person_or_none


class ZonesTurns(TurnRules[Fighter, Game]):
    low_first = True
    can_delay = False

    def turns_of(self, combatant: Fighter) -> int:
        return combatant.speed

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        return cards.deal(table, slots)

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.redraw

    def begin_round(self, table: Game) -> None:
        fresh = Turn()
        for sheet in table.everyone():
            if sheet.turn != fresh:
                table.update(sheet.id, turn=fresh)

    def begin_acting(self, table: Game, who: Id) -> None:
        economy.begin_acting(table, who)
        stress.notice_creatures(table, who)

    def end_acting(self, table: Game, who: Id) -> None:
        economy.end_acting(table, who)
        if (sheet := person_or_none(table, who)) and sheet.fright:
            table.update(who, fright="")

    def end_round(self, table: Game) -> None:
        if due := [sheet for sheet in injuries.dying(table) if not sheet.left_to_player]:
            injuries.roll_for_life(table, due)
