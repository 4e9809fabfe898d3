"""The weapon in hand: picking it, and what a switch costs."""

from tracker.core.combat.turn_state import update_turn
from tracker.core.combat.weapons import pick
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.rules.gunfight.mechanics import action_costs, checks
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import Weapon
from tracker.rules.gunfight.model.table import Game


def picked(table: Game, values: Values) -> Weapon | None:
    """The weapon named in the action bar's menu, which need not be in hand yet."""
    unit = table.get(values["who"])
    return pick(unit.weapons, values.get("weapon") or "") or unit.in_hand


def gun_picked(table: Game, values: Values) -> Weapon | None:
    weapon = picked(table, values)
    return weapon if weapon and weapon.gun else None


def carried(unit: Unit, name: str) -> Weapon:
    weapon = pick(unit.weapons, name)
    if weapon is None:
        raise Refusal(f"{unit.ref} has no {name}.")
    return weapon


def gun_of(unit: Unit, name: str | None) -> Weapon:
    """The gun named, else the one in hand, else the first that they carry."""
    weapons = [carried(unit, name)] if name else [unit.in_hand, *unit.weapons]
    gun = next((weapon for weapon in weapons if weapon and weapon.gun), None)
    if gun is None:
        raise Refusal(f"The {name} is not a gun." if name else f"{unit.ref} has no gun.")
    return gun


def switch_note(unit: Unit, weapon: Weapon | None) -> str:
    return f", after switching to the {weapon.name}" if weapon and weapon is not unit.in_hand else ""


def switch_terms(unit: Unit, weapon: Weapon) -> tuple[Term, ...]:
    """The Reaction Check for a switch, which uses the better skill of the two weapons."""
    return checks.reaction_terms(unit, max((weapon.skill, (unit.in_hand or weapon).skill), key=unit.skill))


def switch_dv(table: Game, unit: Unit) -> int:
    return table.figure("Weapon switch DV, less Dexterity") - unit.dexterity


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
        update_turn(table, who, switched_free=True)
        table.announce("free")
        return
    action_costs.spend_actions(table, who)
    table.announce("1 action")
