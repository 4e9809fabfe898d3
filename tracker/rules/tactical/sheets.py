"""Making, healing and resetting a sheet, and the conditions that it can have."""

from tracker.core.combat import rest
from tracker.core.engine.hooks import Recovery, SheetRules
from tracker.core.state.model import Id
from tracker.rules.tactical.mechanics import grips
from tracker.rules.tactical.model import conditions as states
from tracker.rules.tactical.model.combatant import Person, Turn
from tracker.rules.tactical.model.gear import Weapon
from tracker.rules.tactical.model.table import Game

_SIDEARM = Weapon(name="Pistol", use_dc=7, damage=3, bulk=1)


class TacticalSheets(SheetRules[Person, Game]):
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS

    def new_combatant(self, key: Id, name: str, kind: str) -> Person:
        return Person(id=key, name=name, skills={"Firearms": 1}, weapons=(_SIDEARM,))

    def out(self, combatant: Person) -> str:
        return states.out(combatant)

    def down(self, combatant: Person) -> bool:
        return combatant.has(states.RESTRAINED) and not grips.holder_of(combatant)

    def recovered(self, combatant: Person, how: Recovery) -> Person:
        if how == "heal":
            return combatant.but(wounds=0, stress=0, conditions=())
        if how == "resupply" and any(weapon.fired for weapon in combatant.weapons):
            combatant = combatant.but(weapons=[weapon.but(fired=0) for weapon in combatant.weapons])
        return self._with_weapons_back(combatant, "broken" if how == "repair" else "dropped")

    def _with_weapons_back(self, combatant: Person, lost: str) -> Person:
        if all(weapon.state != lost for weapon in combatant.weapons):
            return combatant
        weapons = [w.but(state="carried") if w.state == lost else w for w in combatant.weapons]
        return combatant.but(weapons=weapons, hands=None)

    def rested(self, table: Game, combatant: Person, days: float) -> Person:
        wounds, mending = rest.mend(combatant, combatant.wounds, rest.rate(table, "Wounds"), days)
        stress = max(0, combatant.stress - int(days * rest.rate(table, "Stress")))
        return combatant.but(wounds=wounds, mending=mending, stress=stress)

    def days_to_heal(self, table: Game, combatant: Person) -> float:
        calming = rest.rate(table, "Stress")
        healing = rest.days_to_mend(combatant, combatant.wounds, rest.rate(table, "Wounds"))
        return max(healing, combatant.stress / calming if calming else 0)

    def between_fights(self, combatant: Person) -> Person:
        rested = self._with_weapons_back(combatant, "dropped")
        return rested.but(turn=Turn(), reacted=False, held=None, covering=None, shield=None, unseen=())

    def forget(self, table: Game, who: Id) -> None:
        grips.let_go(table, who)
        for other in table.everyone():
            if other.shield == who:
                table.update(other.id, shield=None)
            if other.held and other.held.aiding == who:
                table.update(other.id, held=None)
