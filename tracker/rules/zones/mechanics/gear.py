"""How these rules' gear changes hands."""

from tracker.core.engine.gear import GearRules
from tracker.core.state.model import Id
from tracker.rules.zones.mechanics import action_costs, weapons
from tracker.rules.zones.model.combatant import Person
from tracker.rules.zones.model.gear import DISPOSABLE, UNARMED, Armour, Weapon
from tracker.rules.zones.model.table import Game, person_or_none


class ZonesGear(GearRules[Person, Game]):
    reach = None

    def pay(self, table: Game, who: Id) -> None:
        action_costs.spend(table, who, "quick")

    def fallen(self, table: Game, who: Id) -> list[str]:
        sheet = person_or_none(table, who)
        return [weapon.name for weapon in weapons.carried(sheet) if weapon.dropped] if sheet else []

    def retrieve(self, table: Game, who: Id, name: str) -> None:
        weapons.change(table, who, name, dropped=False)

    def count(self, piece: Weapon | Armour) -> int | None:
        return piece.loaded if isinstance(piece, Weapon) and piece.ammo == DISPOSABLE else None

    def loose(self, piece: Weapon | Armour) -> Weapon | Armour:
        if isinstance(piece, Armour):
            return piece
        weapon = piece.but(dropped=False, dry_at=None)
        return weapon.but(count=1, spent=0) if weapon.ammo == DISPOSABLE else weapon

    def portable(self, piece: Weapon | Armour) -> bool:
        return piece.name != UNARMED.name
