"""How these rules' gear changes hands."""

from typing import Any

from tracker.core.combat.weapons import swapped
from tracker.core.engine.gear import GearRules
from tracker.core.state.model import Id
from tracker.rules.tactical.mechanics import action_costs, weapons
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.gear import Weapon
from tracker.rules.tactical.model.table import Game


class TacticalGear(GearRules[Person, Game]):
    def pay(self, table: Game, who: Id) -> None:
        action_costs.spend(table, who, 1)

    def parted(self, table: Game, who: Id) -> None:
        if (sheet := table.get(who)).hands:
            table.update(who, hands=[weapon.name for weapon in sheet.in_hand] or None)

    def fallen(self, table: Game, who: Id) -> list[str]:
        return [weapon.name for weapon in table.get(who).weapons if weapon.state == "dropped"]

    def retrieve(self, table: Game, who: Id, name: str) -> None:
        arms = table.get(who).weapons
        found = next(weapon for weapon in arms if weapon.name == name).but(state="carried")
        table.update(who, weapons=swapped(arms, found))
        weapons.draw(table, who, found)

    def loose(self, piece: Any) -> Any:
        dropped = isinstance(piece, Weapon) and piece.state == "dropped"
        return super().loose(piece.but(state="carried") if dropped else piece)

    def portable(self, piece: Any) -> bool:
        return not (isinstance(piece, Weapon) and piece.natural)
