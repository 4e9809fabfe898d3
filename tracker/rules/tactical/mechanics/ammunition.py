"""Shots and magazines, which are counted only if the house rules say so."""

from tracker.core.combat.bookkeeping import has_enough, record
from tracker.core.combat.weapons import pick, swapped
from tracker.core.state.model import Id
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.gear import Weapon
from tracker.rules.tactical.model.table import Game


def holds(table: Game, weapon: Weapon) -> int:
    return weapon.holds or max(1, table.figure("Shots in a magazine", "ammunition"))


def loaded(table: Game, weapon: Weapon) -> int:
    return max(0, holds(table, weapon) - weapon.fired)


def is_counted(table: Game, weapon: Weapon) -> bool:
    return table.settings.count_ammunition and weapon.gun


def is_empty(table: Game, sheet: Person, weapon: Weapon) -> bool:
    return is_counted(table, weapon) and not has_enough(sheet, loaded(table, weapon))


def left(table: Game, weapon: Weapon) -> str:
    """As in "4/6" or "×2"; empty if it is not counted."""
    if weapon.blast:
        return f"×{weapon.count or 1}"
    return f"{loaded(table, weapon)}/{holds(table, weapon)}" if is_counted(table, weapon) else ""


def spend(table: Game, who: Id, name: str, shots: int = 1) -> None:
    sheet = table.get(who)
    weapon = pick(sheet.weapons, name)
    if weapon is None or not is_counted(table, weapon):
        return
    if is_empty(table, sheet, weapon):
        table.warn(f"{sheet.ref}'s {name} is empty.")
    fired = min(holds(table, weapon), weapon.fired + shots)
    record(table, who, weapons=swapped(sheet.weapons, weapon.but(fired=fired)))
