"""Making, healing and resetting a sheet, and the conditions that it can have."""

from tracker.core.engine.hooks import Recovery, SheetRules
from tracker.core.state.model import Id
from tracker.rules.zones.mechanics import healing, injuries
from tracker.rules.zones.model import conditions as states
from tracker.rules.zones.model.combatant import USUAL_SUPPLY, Creature, Fighter, Person, Turn, Vehicle
from tracker.rules.zones.model.gear import Weapon
from tracker.rules.zones.model.table import Game


class ZonesSheets(SheetRules[Fighter, Game]):
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS

    def new_combatant(self, key: Id, name: str, kind: str) -> Fighter:
        if kind == "creature":
            return Creature(id=key, name=name)
        if kind == "vehicle":
            return Vehicle(id=key, name=name, seats=4)
        pistol = Weapon(name="Pistol", ap=1, furthest="medium", ammo="2")
        return Person(
            id=key, name=name, android=kind == "android", skills={"Ranged Combat": 1}, weapons=(pistol,)
        )

    def out(self, combatant: Fighter) -> str:
        if not states.dead(combatant):
            return ""
        return states.WRECKED if isinstance(combatant, Vehicle) else states.DEAD

    def down(self, combatant: Fighter) -> bool:
        return not combatant.health or combatant.has(states.CATATONIC)

    def recovered(self, combatant: Fighter, how: Recovery) -> Fighter:
        if isinstance(combatant, Vehicle):
            if how == "resupply":
                return combatant.but(weapons=[w.but(spent=0, dry_at=None) for w in combatant.weapons])
            return combatant.but(damage=0, conditions=()) if how == "repair" else combatant
        if how == "heal":
            healed = injuries.at_health(combatant, combatant.full_health).but(conditions=())
            return healed.but(stress=0, injuries=(), death_rolls=0) if isinstance(healed, Person) else healed
        if how == "resupply" and isinstance(combatant, Person):
            weapons = [weapon.but(spent=0, dry_at=None) for weapon in combatant.weapons]
            return combatant.but(weapons=weapons, supply=max(combatant.supply, USUAL_SUPPLY))
        return combatant

    def rested(self, table: Game, combatant: Fighter, days: float) -> Fighter:
        return healing.rested(table, combatant, days) if isinstance(combatant, Person) else combatant

    def days_to_heal(self, table: Game, combatant: Fighter) -> float:
        return healing.days_to_heal(table, combatant) if isinstance(combatant, Person) else 0

    def dying(self, table: Game, combatant: Fighter) -> bool:
        return combatant.has(states.DYING) and not states.dead(combatant)

    def between_fights(self, combatant: Fighter) -> Fighter:
        if isinstance(combatant, Vehicle):
            return combatant.but(turn=Turn(), driver=None, heading=None)
        if isinstance(combatant, Creature):
            return combatant.but(turn=Turn())
        weapons = [weapon.but(dropped=False) for weapon in combatant.weapons]
        return combatant.but(turn=Turn(), helpers=0, fright="", weapons=weapons)
