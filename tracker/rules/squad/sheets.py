"""Making, healing and resetting a sheet, and the conditions that it can have."""

from tracker.core.combat import rest
from tracker.core.dice.questions import Option
from tracker.core.engine.hooks import Recovery, SheetRules
from tracker.core.state.model import Id
from tracker.rules.squad.model.combatant import DEAD, MORTALLY, Person
from tracker.rules.squad.model.conditions import CONDITIONS
from tracker.rules.squad.model.gear import Item
from tracker.rules.squad.model.table import Game

_RIFLE = Item(name="Rifle", use="ranged weapon", weight="medium")


class SquadSheets(SheetRules[Person, Game]):
    conditions = CONDITIONS
    modifiers = (Option("tests", "Their tests"), Option("defence", "The number to hit them"))

    def new_combatant(self, key: Id, name: str, kind: str) -> Person:
        return Person(id=key, name=name, items=(_RIFLE,))

    def out(self, combatant: Person) -> str:
        return combatant.level if combatant.wounds == DEAD else ""

    def down(self, combatant: Person) -> bool:
        return combatant.wounds >= MORTALLY

    def near_death(self, combatant: Person) -> bool:
        return combatant.wounds == MORTALLY

    def recovered(self, combatant: Person, how: Recovery) -> Person:
        return combatant.but(wounds=0, conditions=()) if how == "heal" else combatant

    def rested(self, table: Game, combatant: Person, days: float) -> Person:
        wounds, mending = rest.mend(combatant, combatant.wounds, rest.rate(table, "Wounds"), days)
        return combatant.but(wounds=wounds, mending=mending)

    def days_to_heal(self, table: Game, combatant: Person) -> float:
        return rest.days_to_mend(combatant, combatant.wounds, rest.rate(table, "Wounds"))

    def between_fights(self, combatant: Person) -> Person:
        return combatant.but(order=None)

    def forget(self, table: Game, who: Id) -> None:
        table.update_scene(arrows=[arrow for arrow in table.scene.arrows if arrow.who != who])
