"""Aiming, declaring several actions, and the active dodge."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat.weapons import WeaponChoice
from tracker.core.engine.fields import Values
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import action_costs, weapons
from tracker.rules.cinematic.mechanics.base_actions import Personal
from tracker.rules.cinematic.model.table import Game, person


class Aim(Personal):
    verb = "aim"
    aliases = ("aims",)
    title = "Aim"
    help = "Takes the turn. Each turn of it adds 1 to the next attack with this weapon, unless they move."
    shown = "bar"
    group = "Attacks"
    key = "A"
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.in_hand(table, values)
        return super().offered(table, values) and weapon is not None and weapon.use != "melee"

    def run(self, table: Game) -> None:
        arms = weapons.within_reach(table, person(table, self.who).id)
        held = next((held for held in arms if held.key == self.weapon), arms[0])
        so_far = person(table, self.who).aim if held is arms[0] else 0
        aim = min(5, table.figure("Most aim"), so_far + 1)
        action_costs.spend_turn(table, self.who, "aiming")
        table.update(self.who, aim=aim, wielding=held.key)
        table.begin(f"{ref(self.who)} aims the {held.weapon.name}")
        table.outcome(f"+{aim} to the next attack")


class Declare(Personal):
    verb = "declare"
    aliases = ("declares", "actions")
    words = ("actions",)
    title = "Multiple actions"
    help = "Say how many first. They take −1, −3, −5 and so on."
    group = "Order"
    key = "N"
    actions: Annotated[int, Field(title="Actions this turn", ge=1, le=20)] = 2

    def run(self, table: Game) -> None:
        if person(table, self.who).turn.used:
            table.warn(f"{ref(self.who)} has already acted in this turn.")
        action_costs.update_turn(table, self.who, declared=self.actions)
        table.begin(f"{ref(self.who)} declares {count(self.actions, 'action')}")


class ActiveDodge(Personal):
    verb = "active dodge"
    title = "Active dodge"
    help = "Takes the turn, and adds 3 against every attack in it that they know of."
    group = "Defence"
    key = "V"

    def run(self, table: Game) -> None:
        action_costs.spend_turn(table, self.who, "dodging", any_time=True)
        action_costs.update_turn(table, self.who, stance="active dodge")
        table.begin(f"{ref(self.who)} spends the turn dodging")
