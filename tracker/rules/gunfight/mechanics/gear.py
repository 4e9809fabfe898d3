"""How these rules' gear changes hands."""

from tracker.core.engine.gear import GearRules
from tracker.core.state.gear import Item
from tracker.core.state.model import Id
from tracker.rules.gunfight.mechanics import action_costs
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.gear import Gear, Supply
from tracker.rules.gunfight.model.table import Game


class GunfightGear(GearRules[Unit, Game]):
    def pay(self, table: Game, who: Id) -> None:
        action_costs.spend_actions(table, who, 1)

    def loose(self, piece: Gear) -> Gear:
        return piece.but(count=1, used=0) if isinstance(piece, Supply) else piece

    def packs(self, sheet: Unit, item: Item) -> bool:
        """A sheet has its own place for spare armour."""
        return False
