"""The turn hooks: initiative, fresh actions each round, and held actions that lapse."""

from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.combat.turn_state import reset_turns
from tracker.core.combat.turns import roll_for_slots
from tracker.core.dice.questions import Roll
from tracker.core.engine.hooks import TurnRules
from tracker.core.state.campaign import Slot
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.tactical.mechanics import action_costs, grips
from tracker.rules.tactical.model import conditions as states
from tracker.rules.tactical.model.combatant import ACTIONS, Person, Turn
from tracker.rules.tactical.model.table import Game


class TacticalTurns(TurnRules[Person, Game]):
    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        def roll(who: Id) -> Roll:
            terms = (Term("REF", table.get(who).reflexes), *conditions.terms(table.get(who), "initiative"))
            return Roll(who, "initiative", table.settings.base_dice, kind="initiative", terms=terms)

        return roll_for_slots(table, slots, roll)

    def tie_break(self, table: Game, who: Id) -> int:
        return table.get(who).reflexes

    def has_acted(self, table: Game, who: Id) -> bool:
        return table.get(who).turn != Turn()

    def cannot_act(self, table: Game, who: Id) -> str:
        sheet = table.get(who)
        if grips.holder_of(sheet) and not sheet.has(states.SURPRISED):
            return ""  # They can try to escape.
        return next((name.lower() for name in (states.SURPRISED, states.RESTRAINED) if sheet.has(name)), "")

    def begin_round(self, table: Game) -> None:
        reset_turns(table, Turn())

    def begin_acting(self, table: Game, who: Id) -> None:
        holder = grips.holder_of(table.get(who))
        if holder and table.has(holder) and states.helpless(table.get(holder)):
            grips.free(table, who)
        sheet = table.get(who)
        if sheet.held:
            table.begin(f"{sheet.ref}'s held action lapses")
        if sheet.reacted or sheet.held or sheet.covering:
            table.update(who, reacted=False, held=None, covering=None)
        if sheet.has(states.SURPRISED):
            table.begin(f"{sheet.ref} is surprised, and loses the turn")
            action_costs.use_actions(table, who, ACTIONS)

    def end_acting(self, table: Game, who: Id) -> None:
        for sheet in table.everyone():
            if sheet.held and sheet.held.released:
                table.update(sheet.id, held=None)
