"""Making, healing and resetting a sheet, and the conditions that it can have."""

from tracker.core.engine.hooks import Recovery, SheetRules
from tracker.core.state.model import Id
from tracker.rules.gunfight.mechanics import damage
from tracker.rules.gunfight.model import conditions as states
from tracker.rules.gunfight.model.combatant import TurnState, Unit
from tracker.rules.gunfight.model.gear import Ammo, Weapon
from tracker.rules.gunfight.model.settings import Game


class GunfightSheets(SheetRules[Unit, Game]):
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS

    def new_combatant(self, key: Id, name: str, kind: str) -> Unit:
        pistol = Weapon(name="Pistol", loaded=12)
        spare = Ammo(name=pistol.ammo, count=24)
        return Unit(id=key, name=name, skills={pistol.skill: 1}, weapons=(pistol,), ammunition=(spare,))

    def out(self, combatant: Unit) -> str:
        if combatant.has(states.DEAD):
            return states.DEAD
        return "" if combatant.health else damage.DOWN

    def recovered(self, combatant: Unit, how: Recovery) -> Unit:
        if how == "heal":
            return combatant.but(damage=0, conditions=())
        if how == "repair":
            return combatant.but(
                armour=[piece.but(durability=piece.full_durability) for piece in combatant.armour]
            )
        return combatant.but(
            weapons=[
                weapon.but(loaded=weapon.capacity) if weapon.gun else weapon for weapon in combatant.weapons
            ],
            ammunition=[ammo.restocked() for ammo in combatant.ammunition],
            grenades=[grenade.restocked() for grenade in combatant.grenades],
            items=[item.restocked() for item in combatant.items],
        )

    def between_fights(self, combatant: Unit) -> Unit:
        return combatant.but(turn=TurnState(), death_roll_tick=0)
