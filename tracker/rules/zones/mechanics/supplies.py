"""Supply dice, which are rolled to reload, and counters such as air."""

from tracker.core.dice.questions import Option, Roll, show_faces
from tracker.core.engine.fields import Values
from tracker.core.state.model import Id
from tracker.core.text.wording import count, signed
from tracker.rules.zones.mechanics.checks import MOST_DICE
from tracker.rules.zones.model.combatant import Person
from tracker.rules.zones.model.gear import DISPOSABLE, UNLIMITED, Weapon
from tracker.rules.zones.model.table import Game, person, person_or_none

MOST_CONSUMABLE_DICE = 6


def reloadable(weapon: Weapon) -> bool:
    return weapon.ammo not in (UNLIMITED, DISPOSABLE)


def out_of_supply(sheet: Person, weapon: Weapon) -> bool:
    return weapon.dry_at is not None and sheet.supply <= weapon.dry_at


def _dice(rating: int, modifier: int) -> int:
    return max(0, min(MOST_DICE, rating + modifier))


def _modified(modifier: int) -> str:
    return f"with a modifier of {signed(modifier)}, " if modifier else ""


def roll_supply(table: Game, who: Id, modifier: int = 0) -> bool:
    """Rolls all the supply dice carried, and loses each 1. True if any shows a 6."""
    sheet = person(table, who)
    hint = "Any 6 finds ammunition; each 1 is lost."
    rolled = table.roll(Roll(who, "supply dice", f"{_dice(sheet.supply, modifier)}d6", pool=True, hint=hint))
    left = max(0, sheet.supply - rolled.count(1))
    table.put(sheet.with_supply(left))
    shown = _modified(modifier) + show_faces(rolled.known)
    text = f"{shown}: {count(left, 'supply die', 'supply dice')} left"
    table.step("Supply", text=text if rolled.faces else "no supply dice to roll", about=who)
    return rolled.count(6) > 0


def consume(table: Game, who: Id, what: str, modifier: int = 0) -> int:
    """Rolls as many dice as the rating, up to six; each 1 lowers it. Returns what is left."""
    sheet = person(table, who)
    had = sheet.consumables[what]
    dice = f"{_dice(min(had, MOST_CONSUMABLE_DICE), modifier)}d6"
    rolled = table.roll(Roll(who, f"for {what}", dice, pool=True, counts=(1,), hint="Each 1 lowers it."))
    left = max(0, had - rolled.count(1))
    table.update(who, consumables={**sheet.consumables, what: left})
    table.step(what, text=f"{_modified(modifier)}{show_faces(rolled.known)}: {had} → {left}", about=who)
    return left


def stocked(table: Game, values: Values) -> list[Option]:
    sheet = person_or_none(table, values.get("who"))
    return [Option(name, name) for name, left in sheet.consumables.items() if left] if sheet else []
