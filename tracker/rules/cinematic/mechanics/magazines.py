"""Spare magazines. Guns of one make share theirs, so a looted Pistol 2 feeds a Pistol."""

from collections import Counter

from tracker.core.combat.weapons import swapped
from tracker.core.text.names import stem
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import weapons
from tracker.rules.cinematic.mechanics.weapons import Wielded
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import Game


def _same_make(table: Game, held: Wielded) -> list[Weapon]:
    """The owner's guns of this make, with this one first."""
    guns = (gun for gun in table.get(held.owner).weapons if stem(gun.name) == stem(held.weapon.name))
    return sorted(guns, key=lambda gun: gun.name != held.weapon.name)


def stock(table: Game, held: Wielded) -> Counter[str]:
    return sum((Counter(gun.magazines) for gun in _same_make(table, held)), Counter())


def usual_load(table: Game, held: Wielded) -> str:
    """The default ammunition for a reload: the kind in the gun, unless its magazines have run out."""
    spare = stock(table, held)
    if spare[held.weapon.load] or not held.weapon.spare or held.weapon.loaded == held.weapon.capacity:
        return held.weapon.load
    return next(iter(spare), held.weapon.load)


def reload(table: Game, held: Wielded, load: str) -> int | None:
    """Returns the spare magazines left, or None if they are not counted. The old one's rounds are lost."""
    counted = bool(held.weapon.spare) and not table.get(held.owner).left_to_player
    source = next((gun for gun in _same_make(table, held) if gun.magazines.get(load)), None)
    if counted and source:
        used = source.with_more(load, -1).but(restock=source.restock or source.spare_by_name)
        table.update(held.owner, weapons=swapped(table.get(held.owner).weapons, used))
    elif counted:
        table.warn(f"{ref(held.owner)} has no spare magazine for the {held.weapon.name}.")
    loaded = weapons.as_it_is(table, held).loaded_with(load)
    table.update(held.owner, weapons=swapped(table.get(held.owner).weapons, loaded))
    return stock(table, held).total() if counted else None
