"""How these rules' gear changes hands: grenades by the piece, armour with its wear, and spare magazines."""

from typing import Any

from tracker.core.combat.weapons import swapped
from tracker.core.engine.gear import AnySchema, GearRules
from tracker.core.errors import Refusal
from tracker.core.state.gear import Item
from tracker.core.state.model import Id
from tracker.core.text.names import stem
from tracker.rules.cinematic.mechanics import action_costs, weapons
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.gear import Armour, Location, Weapon
from tracker.rules.cinematic.model.table import Game, is_person

_MAGAZINE, _WEAR = "magazine", "wear"


def _magazines(gun: Weapon) -> list[Item]:
    return [
        Item(
            kind=_MAGAZINE,
            name=f"{gun.name[:100]} {'' if load == 'standard' else load + ' '}magazine",
            count=count,
            data={"gun": gun.name, "load": load},
        )
        for load, count in gun.magazines.items()
        if count
    ]


def _gun_for(sheet: Person, magazine: Item) -> Weapon | None:
    """The gun that it came with, or else one of the same make: a Pistol's fits a Pistol 2."""
    name = str(magazine.data["gun"])
    fitting = (gun for gun in sheet.weapons if stem(gun.name).casefold() == stem(name).casefold())
    return min(fitting, key=lambda gun: gun.name != name, default=None)


def _with_magazines(sheet: Person, magazine: Item, change: int) -> Person:
    gun = _gun_for(sheet, magazine)
    if gun is None:
        raise Refusal(f"{sheet.ref} has no {magazine.data['gun']} for it.")
    return sheet.but(weapons=swapped(sheet.weapons, gun.with_more(str(magazine.data["load"]), change)))


def _wear_on(sheet: Person, index: int) -> dict[Location, int]:
    """The wear that goes with this layer: that of each location where it is the outermost."""
    outer = [at for layer in sheet.armour[index + 1 :] for at, sp in layer.sp.items() if sp]
    covered = {at: sp for at, sp in sheet.armour[index].sp.items() if at not in outer}
    return {at: min(sp, sheet.ablation[at]) for at, sp in covered.items() if sp and sheet.ablation.get(at)}


def _with_wear(sheet: Person, wear: Any, sign: int) -> Person:
    worn = sheet.ablation | {at: sheet.ablation.get(at, 0) + sign * points for at, points in wear.items()}
    return sheet.but(ablation={at: points for at, points in worn.items() if points})


class CinematicGear(GearRules[Person, Game]):
    fixed = ("cyberware",)

    def pay(self, table: Game, who: Id) -> None:
        action_costs.spend_action(table, who)

    def parted(self, table: Game, who: Id) -> None:
        weapons.silence(table)

    def fallen(self, table: Game, who: Id) -> list[str]:
        sheet = table.get(who)
        # The map asks this of everyone after each change.
        if not (sheet.aboard or any(weapon.fault == "dropped" for weapon in sheet.weapons)):
            return []
        held = weapons.within_reach(table, who)
        return [h.key for h in held if h.weapon.fault == "dropped" and not h.weapon.broken]

    def retrieve(self, table: Game, who: Id, name: str) -> None:
        held = next(held for held in weapons.within_reach(table, who) if held.key == name)
        weapons.update_weapon(table, held, fault="none")
        if is_person(table, who):
            table.update(who, wielding=name)

    def count(self, piece: Weapon | Armour) -> int | None:
        return (
            piece.loaded if isinstance(piece, Weapon) and piece.use == "thrown" and piece.capacity else None
        )

    def recounted(self, piece: Weapon, change: int) -> Weapon:
        return piece.but(capacity=piece.capacity + change, loaded=piece.loaded + change)

    def loose(self, piece: Weapon | Armour) -> Weapon | Armour:
        if isinstance(piece, Armour):
            return piece
        weapon = piece.but(prime=None, fault="none" if piece.fault == "dropped" else piece.fault)
        return weapon if self.count(weapon) is None else weapon.but(capacity=1, loaded=1)

    def packs(self, sheet: Person, item: Item) -> bool:
        return _gun_for(sheet, item) is None if item.kind == _MAGAZINE else super().packs(sheet, item)

    def in_use(self, schema: AnySchema, sheet: Person) -> list[Item]:
        arms = [item for item in super().in_use(schema, sheet) if item.kind == "weapon"]
        layers = [self._layer(sheet, index) for index in range(len(sheet.armour))]
        return [*arms, *(item for gun in sheet.weapons for item in _magazines(gun)), *reversed(layers)]

    def without(self, schema: AnySchema, sheet: Person, item: Item) -> Person:
        if item.kind == _MAGAZINE:
            return _with_magazines(sheet, item, -item.count)
        if item.kind != "armour":
            return super().without(schema, sheet, item)
        index = max(i for i in range(len(sheet.armour)) if self._layer(sheet, i).is_like(item))
        bare = sheet.but(armour=sheet.armour[:index] + sheet.armour[index + 1 :])
        return _with_wear(bare, item.data.get(_WEAR, {}), -1)

    def equipped(self, schema: AnySchema, sheet: Person, item: Item) -> Person:
        if item.kind == _MAGAZINE:
            return _with_magazines(sheet, item, item.count)
        piece = item.but(data={key: value for key, value in item.data.items() if key != _WEAR})
        return _with_wear(super().equipped(schema, sheet, piece), item.data.get(_WEAR, {}), 1)

    def _layer(self, sheet: Person, index: int) -> Item:
        item, wear = self.item("armour", sheet.armour[index]), _wear_on(sheet, index)
        return item.but(data={**item.data, _WEAR: wear}) if wear else item
