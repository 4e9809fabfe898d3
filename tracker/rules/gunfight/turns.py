"""The turn hooks: Reaction Checks for initiative, and what falls due as a turn begins."""

from collections.abc import Sequence

from tracker.core.combat.turns import roll_for_slots
from tracker.core.dice.questions import Roll
from tracker.core.engine.hooks import TurnRules
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id
from tracker.rules.gunfight.mechanics import checks, damage, dying
from tracker.rules.gunfight.model.combatant import TurnState, Unit
from tracker.rules.gunfight.model.conditions import ASLEEP
from tracker.rules.gunfight.model.table import Game


class GunfightTurns(TurnRules[Unit, Game]):
    tie_die = "1d10"
    can_delay = False

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        def roll(who: Id) -> Roll:
            return Roll(
                who, "a Reaction Check", kind="initiative", terms=checks.reaction_terms(table.get(who))
            )

        return roll_for_slots(table, slots, roll)

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.reroll_initiative

    def tie_break(self, table: Game, who: Id) -> int:
        return table.get(who).dexterity

    def has_acted(self, table: Game, who: Id) -> bool:
        return table.get(who).turn != TurnState()

    def cannot_act(self, table: Game, who: Id) -> str:
        return "asleep" if table.get(who).has(ASLEEP) else ""

    def begin_acting(self, table: Game, who: Id) -> None:
        dying.roll_for_those_passed(table)
        unit = table.get(who)
        if unit.turn.overwatch:
            table.begin(f"{unit.ref}'s overwatch ends", public=unit.player)
        if unit.turn != TurnState():
            table.update(who, turn=TurnState())
        damage.hurt_as_turn_starts(table, who)

    def end_turn(self, table: Game) -> None:
        dying.roll_for_those_passed(table)
