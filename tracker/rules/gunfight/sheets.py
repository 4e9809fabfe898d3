"""Making, healing and resetting a sheet, and the conditions that it can have."""

from tracker.core.combat import conditions, rest
from tracker.core.engine.hooks import Recovery, SheetRules
from tracker.core.state.model import Id
from tracker.rules.gunfight.mechanics import damage, dying
from tracker.rules.gunfight.model import conditions as states
from tracker.rules.gunfight.model.combatant import TurnState, Unit
from tracker.rules.gunfight.model.gear import Ammo, Weapon
from tracker.rules.gunfight.model.table import Game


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

    def down(self, combatant: Unit) -> bool:
        return combatant.has(states.ASLEEP)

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

    def rested(self, table: Game, combatant: Unit, days: float) -> Unit:
        """Once all Health is back, the injuries that came with its loss end too."""
        if not combatant.damage:
            return combatant
        lost = min(combatant.damage, combatant.full_health)
        left, mending = rest.mend(combatant, lost, rest.rate(table, "Health"), days)
        kept = [c for c in combatant.conditions if left or not conditions.kind_of(table, c.name)]
        return combatant.but(damage=left, mending=mending, conditions=kept)

    def days_to_heal(self, table: Game, combatant: Unit) -> float:
        return rest.days_to_mend(
            combatant, combatant.full_health - combatant.health, rest.rate(table, "Health")
        )

    def dying(self, table: Game, combatant: Unit) -> bool:
        return dying.is_dying(combatant)

    def edited(self, table: Game, before: Unit, after: Unit) -> Unit:
        """A new gun comes with spare rounds, unless they have some that fit it."""
        had = {weapon.name for weapon in before.weapons}
        renamed = len(after.weapons) == len(before.weapons) and all(
            new.calibre == old.calibre for new, old in zip(after.weapons, before.weapons, strict=True)
        )
        if renamed:
            return after
        for gun in after.weapons:
            if gun.gun and gun.name not in had and not any(ammo.fits(gun) for ammo in after.ammunition):
                after = after.but(ammunition=(*after.ammunition, Ammo.spare_for(gun)))
        return after

    def between_fights(self, combatant: Unit) -> Unit:
        return combatant.but(turn=TurnState(), death_roll_tick=0)
