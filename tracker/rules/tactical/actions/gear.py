"""Changing the weapons in hand, and reloading."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat.weapons import WeaponChoice, swapped
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.tactical.mechanics import action_costs, ammunition, weapons
from tracker.rules.tactical.model.table import Game


def _carried(table: Game, values: Values) -> list[Option]:
    return [Option(weapon.name, weapon.name) for weapon in table.get(values["who"]).carried]


class Wield(Action):
    verb = "wield"
    aliases = ("wields", "draw", "draws")
    words = ("weapons",)
    title = "Change weapons in hand"
    undo_label = "{who} changing weapons"
    help = "A free action. A two-handed weapon held beside another is in one hand."
    group = "Weapons"
    who: Who
    weapons: Annotated[tuple[str, ...], Pick(_carried), Field(title="In hand")] = ()

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(_carried(table, values))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"weapons": tuple(weapon.name for weapon in table.get(values["who"]).in_hand)}

    def run(self, table: Game) -> None:
        names = tuple(dict.fromkeys(self.weapons))
        if len(names) > 2:
            raise Refusal(f"{ref(self.who)} has two hands, and that is {len(names)} weapons.")
        action_costs.act_freely(table, self.who)
        table.update(self.who, hands=names)
        table.begin(f"{ref(self.who)} " + (f"holds {listed(names)}" if names else "puts their weapons away"))


class Reload(Action):
    verb = "reload"
    aliases = ("reloads",)
    title = "Reload"
    help = "One action."
    shown = "bar"
    group = "Weapons"
    key = "R"
    who: Who
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        weapon = weapons.chosen(table, values)
        return ammunition.is_counted(table, weapon) and weapon.fired > 0

    def run(self, table: Game) -> None:
        if not table.settings.count_ammunition:
            raise Refusal("Ammunition is not counted. The house rules can turn that on.")
        gun = weapons.find(table, self.who, self.weapon, lambda w: w.gun and w.fired > 0, "reload")
        action_costs.spend(table, self.who, max(0, table.figure("Actions to reload", "ammunition")))
        table.update(self.who, weapons=swapped(table.get(self.who).weapons, gun.but(fired=0)))
        table.begin(f"{ref(self.who)} reloads {gun.name}")
