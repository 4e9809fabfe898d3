"""Going on overwatch, and starting a corner duel."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import turns
from tracker.core.combat.ranges import GivenRange, warn_if_out_of_sight
from tracker.core.combat.weapons import WeaponChoice
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import ref
from tracker.core.state.model import Id
from tracker.rules.gunfight.mechanics import action_costs, attack, overwatch, weapons
from tracker.rules.gunfight.model.gear import MODES
from tracker.rules.gunfight.model.settings import Game


class Overwatch(Action):
    verb = "overwatch"
    aliases = ("watch", "watches")
    title = "Overwatch"
    help = "End the turn and hold one shot for an enemy who comes into sight."
    shown = "bar"
    key = "V"
    who: Who
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return weapons.gun_picked(table, values) is not None and not table.get(values["who"]).turn.overwatch

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        gun = weapons.gun_of(unit, self.weapon)
        if unit.turn.overwatch:
            raise Refusal(f"{unit.ref} is already on overwatch.")
        attack.need_rounds(table, unit, gun, next((mode for mode in MODES if mode in gun.modes), "single"))
        weapons.draw(table, self.who, gun)
        kept = max(1, action_costs.actions_left(table, table.get(self.who)))
        action_costs.spend_actions(table, self.who, kept)
        action_costs.update_turn(table, self.who, overwatch=kept)
        table.begin(f"{unit.ref} goes on overwatch", public=unit.player)
        slot = table.encounter.slot
        # The rest of a group may still want to move.
        group = turns.standing(table, slot) if slot else []
        if self.who in group and all(table.get(who).turn.overwatch for who in group):
            turns.advance(table)


def _watcher_options(table: Game, values: Values) -> list[Option]:
    return [Option(unit.id, unit.name) for unit in overwatch.watchers(table, values["who"])]


class CornerDuel(Action):
    verb = "duel"
    aliases = ("duels", "corner")
    words = ("target",)
    title = "Corner duel"
    help = "Turn a corner on someone who is on overwatch. The better Reaction Check fires; on a tie, both do."
    group = "Attacks"
    who: Who
    target: Annotated[Id, Pick(_watcher_options, combatants=True), Field(title="Against")]
    range: GivenRange = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(overwatch.watchers(table, values["who"]))

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        if self.target not in dict(_watcher_options(table, {"who": self.who})):
            raise Refusal(f"{ref(self.target)} is not an enemy on overwatch.")
        if not overwatch.duel_modes(table, unit):
            raise Refusal(f"{unit.ref} needs a loaded gun in hand for that.")
        action_costs.need_actions(table, self.who)
        warn_if_out_of_sight(table, self.who, self.target)
        overwatch.duel(table, self.who, self.target, self.range)


ACTIONS = (Overwatch, CornerDuel)
