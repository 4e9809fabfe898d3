"""What a character can attack with, and what is in their hands."""

import math
from collections.abc import Callable

from tracker.core.combat.weapons import pick
from tracker.core.engine.fields import Values
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.gear import IMPROVISED, UNARMED, UNARMED_SKILL, Weapon
from tracker.rules.tactical.model.table import Game

THROW_DC = 8
_FIST = Weapon(name=UNARMED, skill=UNARMED_SKILL, damage=None, range="Melee", bulk=0)
_TO_HAND = Weapon(name=IMPROVISED, skill="Melee", use_dc=10, damage=None, range="Melee", improvised=True)


def fist(table: Game) -> Weapon:
    return _FIST.model_copy(update={"use_dc": table.figure("Unarmed Use DC")})


def choices(table: Game, who: Id) -> list[Weapon]:
    """Weapons in hand, then the rest that they carry, then bare hands and an improvised weapon."""
    sheet = table.get(who)
    named: dict[str, Weapon] = {}
    for weapon in (*sheet.in_hand, *sheet.carried, fist(table), _TO_HAND):
        named.setdefault(weapon.name, weapon)
    return list(named.values())


def chosen(table: Game, values: Values) -> Weapon:
    """The weapon that the action bar's menu shows."""
    known = choices(table, values["who"])
    return pick(known, values.get("weapon")) or known[0]


def find(table: Game, who: Id, name: str | None, suits: Callable[[Weapon], bool], use: str) -> Weapon:
    """The named weapon, or else the first that suits."""
    known, holder = choices(table, who), table.get(who).ref
    if weapon := pick(known, name, suits):
        return weapon
    if name is None:
        raise Refusal(f"{holder} has nothing to {use} with.")
    if pick(known, name):
        raise Refusal(f"{holder} cannot {use} with {name}.")
    raise Refusal(f"{holder} is not carrying {name}.")


def damage_of(sheet: Person, weapon: Weapon) -> int:
    if weapon.damage is not None:
        return weapon.damage
    return math.ceil(max(sheet.physique, sheet.reflexes) / 2) + int(weapon.improvised)


def throw_dc(weapon: Weapon) -> int:
    return weapon.throw_dc or THROW_DC + weapon.bulk


def hands_with(sheet: Person, weapon: Weapon) -> list[Weapon]:
    """What they hold once this is drawn: one one-handed weapon may stay beside another."""
    if weapon in sheet.in_hand or weapon not in sheet.carried:
        return sheet.in_hand
    kept = [other for other in sheet.in_hand if not (other.two_handed or weapon.two_handed)]
    return [weapon, *kept[:1]]


def in_one_hand(sheet: Person, weapon: Weapon) -> bool:
    return weapon.two_handed and len(hands_with(sheet, weapon)) > 1


def draw(table: Game, who: Id, weapon: Weapon) -> None:
    sheet = table.get(who)
    if weapon in sheet.carried:
        others = (other.name for other in hands_with(sheet, weapon) if other != weapon)
        table.update(who, hands=(weapon.name, *others))


def lose(table: Game, who: Id, weapon: Weapon, state: str | None) -> None:
    """Mark a weapon as dropped or broken. With no state, take it off the sheet."""
    sheet = table.get(who)
    kept = [w if w != weapon else w.but(state=state) for w in sheet.weapons if state or w != weapon]
    table.update(who, weapons=kept, hands=[w.name for w in sheet.in_hand if w != weapon])
