"""Switching weapons, and reloading."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.combat.bookkeeping import has_enough, record
from tracker.core.combat.weapons import WeaponChoice, pick, swapped
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.text.wording import count
from tracker.rules.gunfight.mechanics import action_costs, weapons
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import Ammo, Weapon
from tracker.rules.gunfight.model.table import Game


class Switch(Rolling):
    verb = "switch"
    aliases = ("switches", "switch to", "switches to", "draw", "draws")
    words = ("weapon",)
    title = "Switch"
    help = "Take up the weapon picked in the menu. It is free on a good Reaction Check, and else an action."
    shown = "bar"
    key = "Q"
    switches_weapon = True
    weapon: WeaponChoice = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return weapons.picked(table, values) is not table.get(values["who"]).in_hand

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        others = (weapon for weapon in unit.weapons if weapon is not unit.in_hand)
        weapon = weapons.carried(unit, self.weapon) if self.weapon else next(others, None)
        if weapon is None:
            raise Refusal(f"{unit.ref} has no other weapon.")
        if weapon is unit.in_hand:
            raise Refusal(f"{unit.ref} already holds the {weapon.name}.")
        weapons.draw(table, self.who, weapon, self.adjusted(weapons.switch_terms(unit, weapon)))


def stock_for(unit: Unit, gun: Weapon) -> list[Ammo]:
    """What they could load, starting with the type that is in it now."""
    stock = (ammo for ammo in unit.ammunition if ammo.fits(gun) and has_enough(unit, ammo.count))
    return sorted(stock, key=lambda ammo: ammo.name != gun.ammo)


def _ammo_options(table: Game, values: Values) -> list[Option]:
    gun = weapons.gun_picked(table, values)
    stock = stock_for(table.get(values["who"]), gun) if gun else []
    return [Option(a.name, f"{a.name} (AP {a.ap}, {a.damage}) ×{a.count}") for a in stock]


class Reload(Action):
    verb = "reload"
    aliases = ("reloads",)
    words = ("ammo",)
    title = "Reload"
    help = "Fill the magazine with one type of its calibre. Whatever was still in it is lost."
    shown = "bar"
    key = "R"
    who: Who
    weapon: WeaponChoice = None
    ammo: Annotated[str | None, Pick(_ammo_options, keys=True), Field(title="Ammunition")] = None

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return weapons.gun_picked(table, values) is not None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        """An empty gun with one type to load needs no form."""
        gun, options = weapons.gun_picked(table, values), _ammo_options(table, values)
        return ["weapon", "ammo"] if len(options) > 1 or (options and gun and gun.loaded) else ["weapon"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"ammo": next((option.value for option in _ammo_options(table, values)), None)}

    def _plan(self, unit: Unit) -> tuple[Weapon, Ammo, int]:
        gun = weapons.gun_of(unit, self.weapon)
        ammo = pick(stock_for(unit, gun), self.ammo)
        if ammo is None:
            raise Refusal(f"{unit.ref} has no {self.ammo or gun.calibre} rounds that fit the {gun.name}.")
        return gun, ammo, gun.capacity if unit.left_to_player else min(gun.capacity, ammo.count)

    def preview(self, table: Game) -> Preview:
        unit = table.get(self.who)
        gun, _, rounds = self._plan(unit)
        lost = f" and loses the {gun.loaded} still in it" if gun.loaded else ""
        return Preview(summary=f"Loads {count(rounds, 'round')}{lost}{weapons.switch_note(unit, gun)}")

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        gun, ammo, rounds = self._plan(unit)
        weapons.draw(table, self.who, gun)
        action_costs.spend_actions(table, self.who)
        filled = gun.but(loaded=rounds, ammo=ammo.name, ap=ammo.ap, damage=ammo.damage)
        table.update(self.who, weapons=swapped(unit.weapons, filled))
        table.begin(f"{unit.ref} reloads the {gun.name}")
        if record(table, self.who, ammunition=swapped(unit.ammunition, ammo.less(rounds))):
            table.outcome(f"{rounds} of {ammo.name}" + (f", {gun.loaded} lost" if gun.loaded else ""))
            table.step(ammo.name, text=f"{ammo.count} → {ammo.count - rounds} spare", about=self.who)


ACTIONS = (Switch, Reload)
