"""Which weapon is used, and what using it costs in ammunition."""

from collections.abc import Callable
from typing import Any

from tracker.core.combat import bookkeeping, vehicles
from tracker.core.combat.weapons import pick, swapped
from tracker.core.dice.questions import HIT_OR_MISS
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics import hulls, ranges
from tracker.rules.zones.mechanics.checks import Pool, Thrown, help_terms, skill_terms
from tracker.rules.zones.model.combatant import Person, Vehicle
from tracker.rules.zones.model.conditions import GUNS_HIT
from tracker.rules.zones.model.gear import DISPOSABLE, UNARMED, Band, Weapon
from tracker.rules.zones.model.table import Game, modifier, person, person_or_none


def carried(sheet: Person) -> list[Weapon]:
    """Their weapons: the one in hand first, and bare hands last."""
    own = sorted(
        sheet.weapons,
        key=lambda w: (w.dropped or (w.empty and w.ammo == DISPOSABLE), w.name != sheet.wielding),
    )
    return own if any(weapon.name == UNARMED.name for weapon in own) else [*own, UNARMED]


def within_reach(table: Game, who: Id) -> list[Weapon]:
    """What they carry and what is mounted on their vehicle, with the one in hand first."""
    sheet, craft = table.get(who), hulls.ride(table, who)
    if isinstance(sheet, Vehicle):
        return [gun.but(mounted=True) for gun in sheet.weapons]
    if not isinstance(sheet, Person):
        return []
    if craft is None:
        return carried(sheet)
    mounted = [
        gun.model_copy(update={"name": vehicles.mounted_name(gun.name), "mounted": True})
        for gun in craft.weapons
    ]
    return sorted([*carried(sheet), *mounted], key=lambda w: not (w.mounted and w.name == sheet.wielding))


def _owner(table: Game, who: Id, name: str) -> tuple[Person | Vehicle, str]:
    """Whose sheet holds the weapon that they call by this name, and its name there."""
    craft = hulls.ride(table, who)
    if craft and craft.id == who:
        return craft, name
    if craft:
        for gun in craft.weapons:
            if vehicles.mounted_name(gun.name) == name:
                return craft, gun.name
    return person(table, who), name


def in_hand(table: Game, values: Values) -> Weapon | None:
    who = values.get("who") or ""
    return pick(within_reach(table, who), values.get("weapon")) if table.has(who) else None


def choose(table: Game, who: Id, name: str | None, fits: Callable[[Weapon], bool], purpose: str) -> Weapon:
    """The named weapon, or else the first that fits. `purpose` completes the refusal if there is none."""
    weapons = within_reach(table, who if vehicles.is_vehicle(table, who) else person(table, who).id)
    if found := pick(weapons, name, fits):
        return found
    if name and pick(weapons, name):
        raise Refusal(f"The {name} is not a weapon {purpose}.")
    raise Refusal(f"{ref(who)} has no {name or 'weapon ' + purpose}.")


def change(table: Game, who: Id, name: str, **changes: Any) -> None:
    owner, name = _owner(table, who, name)
    table.update(owner.id, weapons=[w.but(**changes) if w.name == name else w for w in owner.weapons])


def ready(table: Game, who: Id, weapon: Weapon) -> None:
    owner, _ = _owner(table, who, weapon.name)
    if owner.kind == "vehicle" and (owner.has(GUNS_HIT) or not owner.health):
        table.warn(f"{owner.ref}'s weapons are out of action.")
    if weapon.capacity and not bookkeeping.has_enough(owner, weapon.loaded):
        state = "has been used" if weapon.ammo == DISPOSABLE else "is empty. Reload it first"
        raise Refusal(f"{ref(who)}'s {weapon.name} {state}.")
    if weapon.dropped:
        table.warn(f"{ref(who)} has dropped the {weapon.name}.")
        change(table, who, weapon.name, dropped=False)
    if person_or_none(table, who):
        table.update(who, wielding=weapon.name)


def use_up(table: Game, who: Id, weapon: Weapon, thrown: Thrown) -> bool:
    """Each 1 takes its die away, and on full auto each 6. Returns whether that was the last of the dice.

    A single-shot weapon is empty after one use, and a disposable one is one fewer.
    """
    lost = thrown.ammunition.count(1) if weapon.dice else min(1, weapon.loaded)
    if thrown.full_auto:
        lost += thrown.ammunition.count(6)
    if not lost:
        return False
    owner, name = _owner(table, who, weapon.name)
    weapons = swapped(owner.weapons, weapon.but(name=name, spent=weapon.spent + lost, dropped=False))
    if not (bookkeeping.record(table, owner.id, weapons=weapons) and weapon.dice):
        return False
    table.step("Ammo", text=f"{count(lost, 'die', 'dice')} lost, {weapon.dice - lost} left", about=who)
    return lost == weapon.dice


def attack_pool(table: Game, who: Id, weapon: Weapon, band: Band) -> Pool:
    """The dice that the attacker, the weapon and the range give."""
    sheet, skill = table.get(who), "Close Combat" if weapon.use == "melee" else "Ranged Combat"
    terms = skill_terms(sheet, skill, "attack") + help_terms(sheet)
    if weapon.bonus:
        terms.append(Term(weapon.name, weapon.bonus))
    if sheet.turn.aimed and weapon.use == "ranged":
        terms.append(modifier(table, "Aim"))
    if (weapon.area or weapon.use != "melee") and (too_near := ranges.bands_beyond(weapon.nearest, band)):
        terms.append(modifier(table, "Under minimum range", too_near))
    return Pool(who, skill, tuple(terms), "attack", ammunition=weapon.dice, calls=HIT_OR_MISS)
