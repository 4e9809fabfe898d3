"""Readying a parry or a dodge."""

from typing import ClassVar

from tracker.core.text.references import ref
from tracker.rules.cinematic.actions.readiness import Personal
from tracker.rules.cinematic.mechanics import action_costs as economy
from tracker.rules.cinematic.model.combatant import Stance
from tracker.rules.cinematic.model.game import Game


class Ready(Personal):
    stance: ClassVar[Stance]
    group = "Defence"

    def run(self, table: Game) -> None:
        economy.warn_if_unable(table, self.who, any_time=True)
        economy.update_turn(table, self.who, stance=self.stance)
        table.begin(f"{ref(self.who)} is ready to {self.stance}")


class Parry(Ready):
    verb = "parry"
    aliases = ("parries",)
    title = "Ready a parry"
    help = "Meets one blow in this turn with a save against Martial Arts. Later actions then take −3."
    stance = "parry"


class Dodge(Ready):
    verb = "dodge"
    aliases = ("dodges",)
    title = "Ready a dodge"
    help = "Adds 2 to the defence against one blow in this turn. Later actions then take −3."
    stance = "dodge"


ACTIONS = (Parry, Dodge)
