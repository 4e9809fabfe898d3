"""The weapon in hand: switching it, and reloading it."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.gunfight.mechanics import action_costs, checks
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import Ammo, Weapon, named, swapped
from tracker.rules.gunfight.model.settings import Game, figure


def weapon_options(table: Game, values: Values) -> list[Option]:
    unit = table.get(values["who"])
    carried = sorted(unit.weapons, key=lambda weapon: weapon is not unit.in_hand)
    return [Option(w.name, f"{w.name}  {w.loaded}/{w.capacity}" if w.gun else w.name) for w in carried]


WeaponChoice = Annotated[str | None, Pick(weapon_options), Field(title="Weapon")]


def picked(table: Game, values: Values) -> Weapon | None:
    """The one named in the action bar's menu, which need not be in hand yet."""
    unit = table.get(values["who"])
    return named(unit.weapons, values.get("weapon")) or unit.in_hand


def gun_picked(table: Game, values: Values) -> Weapon | None:
    weapon = picked(table, values)
    return weapon if weapon and weapon.gun else None


def carried(unit: Unit, name: str) -> Weapon:
    weapon = named(unit.weapons, name)
    if weapon is None:
        raise Refusal(f"{unit.ref} has no {name}.")
    return weapon


def gun_of(unit: Unit, name: str | None) -> Weapon:
    """The one named, else the one in hand, else the first that they carry."""
    weapons = [carried(unit, name)] if name else [unit.in_hand, *unit.weapons]
    gun = next((weapon for weapon in weapons if weapon and weapon.gun), None)
    if gun is None:
        raise Refusal(f"The {name} is not a gun." if name else f"{unit.ref} has no gun.")
    return gun


def switch_note(unit: Unit, weapon: Weapon | None) -> str:
    return f", after switching to the {weapon.name}" if weapon and weapon is not unit.in_hand else ""


def switch_terms(unit: Unit, weapon: Weapon) -> tuple[Term, ...]:
    """With the better skill of the two weapons."""
    return checks.reaction_terms(unit, max((weapon.skill, (unit.in_hand or weapon).skill), key=unit.skill))


def switch_dv(table: Game, unit: Unit) -> int:
    return figure(table, "Weapon switch DV, less Dexterity") - unit.dexterity


def draw(table: Game, who: Id, weapon: Weapon, terms: tuple[Term, ...] | None = None) -> None:
    """Switch to it if it is not in hand. A Reaction Check decides whether that costs an action."""
    unit = table.get(who)
    if unit.in_hand and unit.in_hand.name == weapon.name:
        return
    terms, dv = switch_terms(unit, weapon) if terms is None else terms, switch_dv(table, unit)
    action_costs.need_actions(table, who)
    table.begin(f"{unit.ref} switches to the {weapon.name}")
    table.update(who, active=weapon.name)
    if not table.acting(who):
        return
    if unit.turn.switched_free:
        table.step("Reaction Check", text="only one switch a turn can be free", about=who)
    elif total(terms) + 10 < dv:
        table.step("Reaction Check", terms, f"no d10 can bring that to DV {dv}", about=who)
    elif checks.check(table, who, "Reaction Check", "to switch weapons", terms, dv):
        action_costs.update_turn(table, who, switched_free=True)
        table.outcome("free", told="free")
        return
    action_costs.spend_actions(table, who)
    table.outcome("1 action", told="1 action")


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
        return picked(table, values) is not table.get(values["who"]).in_hand

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        others = (weapon for weapon in unit.weapons if weapon is not unit.in_hand)
        weapon = carried(unit, self.weapon) if self.weapon else next(others, None)
        if weapon is None:
            raise Refusal(f"{unit.ref} has no other weapon.")
        if weapon is unit.in_hand:
            raise Refusal(f"{unit.ref} already holds the {weapon.name}.")
        draw(table, self.who, weapon, self.adjusted(switch_terms(unit, weapon)))


def stock_for(unit: Unit, gun: Weapon) -> list[Ammo]:
    """What they could load, starting with the type that is in it now."""
    stock = (ammo for ammo in unit.ammunition if ammo.fits(gun) and (ammo.count or unit.left_to_player))
    return sorted(stock, key=lambda ammo: ammo.name != gun.ammo)


def _ammo_options(table: Game, values: Values) -> list[Option]:
    gun = gun_picked(table, values)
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
        return gun_picked(table, values) is not None

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        """An empty gun with one type to load needs no form."""
        gun, options = gun_picked(table, values), _ammo_options(table, values)
        return ["weapon", "ammo"] if options[1:] or (options and gun and gun.loaded) else ["weapon"]

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return {"ammo": next((option.value for option in _ammo_options(table, values)), None)}

    def _plan(self, unit: Unit) -> tuple[Weapon, Ammo, int]:
        gun = gun_of(unit, self.weapon)
        ammo = next((ammo for ammo in stock_for(unit, gun) if self.ammo in (None, ammo.name)), None)
        if ammo is None:
            raise Refusal(f"{unit.ref} has no {self.ammo or gun.calibre} rounds that fit the {gun.name}.")
        return gun, ammo, gun.capacity if unit.left_to_player else min(gun.capacity, ammo.count)

    def preview(self, table: Game) -> Preview:
        unit = table.get(self.who)
        gun, _, rounds = self._plan(unit)
        lost = f" and loses the {gun.loaded} still in it" if gun.loaded else ""
        return Preview(summary=f"Loads {count(rounds, 'round')}{lost}{switch_note(unit, gun)}")

    def run(self, table: Game) -> None:
        unit = table.get(self.who)
        gun, ammo, rounds = self._plan(unit)
        draw(table, self.who, gun)
        action_costs.spend_actions(table, self.who)
        filled = gun.but(loaded=rounds, ammo=ammo.name, ap=ammo.ap, damage=ammo.damage)
        table.update(self.who, weapons=swapped(unit.weapons, filled))
        table.begin(f"{unit.ref} reloads the {gun.name}")
        if unit.left_to_player:
            return
        table.update(self.who, ammunition=swapped(unit.ammunition, ammo.less(rounds)))
        table.outcome(f"{rounds} of {ammo.name}" + (f", {gun.loaded} lost" if gun.loaded else ""))
        table.step(ammo.name, text=f"{ammo.count} → {ammo.count - rounds} spare", about=self.who)


ACTIONS = (Switch, Reload)
