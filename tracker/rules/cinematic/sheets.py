"""Making, healing and resetting a sheet, and the conditions that it can have."""

from tracker.core.combat import movement, rest
from tracker.core.engine.hooks import Recovery, SheetRules
from tracker.core.state.model import Id
from tracker.rules.cinematic.close_combat import positions
from tracker.rules.cinematic.mechanics import healing, saves, stats
from tracker.rules.cinematic.mechanics.cover import shield_id
from tracker.rules.cinematic.mechanics.weapons import cease_fire
from tracker.rules.cinematic.model import conditions as states
from tracker.rules.cinematic.model.combatant import Care, Person, TurnState
from tracker.rules.cinematic.model.gear import Weapon
from tracker.rules.cinematic.model.table import Fighter, Game
from tracker.rules.cinematic.model.vehicle import Vehicle
from tracker.rules.cinematic.vehicles import control

_SIDEARM = Weapon(name="Medium pistol", damage="2d6+1", rof=2, capacity=12, loaded=12)


class CinematicSheets(SheetRules[Fighter, Game]):
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS

    def new_combatant(self, key: Id, name: str, kind: str) -> Fighter:
        if kind == "vehicle":
            return Vehicle(id=key, name=name)
        return Person(id=key, name=name, skills={"Handgun": 3, "Notice": 4}, weapons=(_SIDEARM,))

    def out(self, combatant: Fighter) -> str:
        if isinstance(combatant, Vehicle):
            return states.knocked_out(combatant) or ("" if combatant.left("body") else "Inoperable")
        return states.DEAD if combatant.wounds > stats.MOST_WOUNDS else states.knocked_out(combatant)

    def down(self, combatant: Fighter) -> bool:
        return bool(combatant.conditions) and (states.helpless(combatant) or combatant.has(states.ROUTED))

    def shakes_off(self, table: Game, combatant: Fighter) -> tuple[str, ...]:
        """At Mortal, to be stunned is to lie in a coma."""
        if isinstance(combatant, Person) and stats.level_at(table, combatant.wounds).death is None:
            return (states.STUNNED,)
        return ()

    def recovered(self, combatant: Fighter, how: Recovery) -> Fighter:
        if how == "resupply":
            return combatant.but(weapons=[weapon.resupplied() for weapon in combatant.weapons])
        if how == "heal":
            healed = {
                "wounds": 0,
                "damage_at": {},
                "doses": (),
                "conditions": (),
                "concussion": 0,
                "luck_spent": 0,
                "fresh_rads": 0,
                "care": Care(),
                "mending": 0,
            }
            if not isinstance(combatant, Person):
                return combatant
            return combatant.but(**healed, lost=[at for at in combatant.lost if at != "head"])
        weapons = [weapon.but(damaged=0, broken=False, fault="none") for weapon in combatant.weapons]
        if isinstance(combatant, Person):
            return combatant.but(
                ablation={}, weapons=weapons, cyberware=[c.but(damaged=0) for c in combatant.cyberware]
            )
        return combatant.but(ablation=0, wear={}, damage={}, limb_damage={}, conditions=(), weapons=weapons)

    def rested(self, table: Game, combatant: Fighter, days: float) -> Fighter:
        return healing.rested(table, combatant, days) if isinstance(combatant, Person) else combatant

    def days_to_heal(self, table: Game, combatant: Fighter) -> float:
        if not isinstance(combatant, Person):
            return 0
        return rest.days_to_mend(combatant, combatant.wounds, healing.per_day(table, combatant.care))

    def dying(self, table: Game, combatant: Fighter) -> bool:
        return isinstance(combatant, Person) and saves.is_dying(table, combatant)

    def edited(self, table: Game, before: Fighter, after: Fighter) -> Fighter:
        if isinstance(before, Person) and isinstance(after, Person) and after.wounds < before.wounds:
            return healing.down_to(table, after, after.wounds)
        return after

    def between_fights(self, combatant: Fighter) -> Fighter:
        if isinstance(combatant, Person):
            weapons = [weapon.but(fault="none") for weapon in combatant.weapons]
            return combatant.but(
                turn=TurnState(), aim=0, doses=(), luck_ready=0, height=0, concussion=0, weapons=weapons
            )
        return combatant.but(driver=None, heading=None, control="", control_lost=0, speed=0)

    def forget(self, table: Game, who: Id) -> None:
        positions.let_go(table, who)
        cease_fire(table, who)
        if shield_id(who) in table.board.covers:
            movement.remove_cover(table, shield_id(who))
        control.forget(table, who)
