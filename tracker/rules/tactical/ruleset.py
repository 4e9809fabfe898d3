"""The tactical rules, as the core sees them."""

from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.combat.turns import leader, slot_name
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Due, Mark, Row
from tracker.core.roster.format import RosterFormat
from tracker.core.ruleset import GearKind, Recovery, RuleSet
from tracker.core.state.board import Cloud, Cover
from tracker.core.state.campaign import Slot
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.rules.tactical import display
from tracker.rules.tactical.actions import attacks, medical
from tracker.rules.tactical.actions import gear as readiness
from tracker.rules.tactical.actions import movement as movement_actions
from tracker.rules.tactical.mechanics import action_costs, cover, hazards, movement, ranges
from tracker.rules.tactical.mechanics import weapons as arms
from tracker.rules.tactical.model import conditions as states
from tracker.rules.tactical.model.combatant import ACTIONS, Person, Turn
from tracker.rules.tactical.model.gear import Armour, Weapon
from tracker.rules.tactical.model.settings import Game, Scene, Settings

_SIDEARM = Weapon(name="Pistol", use_dc=7, damage=3, bulk=1)


class Tactical(RuleSet[Person, Scene, Settings]):
    id = "tactical"
    combatant_type = Person
    scene_type = Scene
    settings_type = Settings
    gear = {"weapon": GearKind(Weapon, "weapons"), "armour": GearKind(Armour, "armour")}
    unit = "ft"
    unit_metres = 0.3048
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS
    payloads = hazards.PAYLOADS
    cover_numbers = ("", "Durability")

    def common_actions(self) -> Sequence[type[Action]]:
        return [
            action
            for chapter in (attacks, movement_actions, readiness, medical)
            for action in chapter.ACTIONS
        ]

    def rare_actions(self) -> Sequence[type[Action]]:
        from tracker.rules.tactical import ambush, morale

        return (*morale.ACTIONS, *ambush.ACTIONS, *hazards.ACTIONS)

    def new_combatant(self, key: Id, name: str, kind: str) -> Person:
        return Person(id=key, name=name, skills={"Firearms": 1}, weapons=(_SIDEARM,))

    def roster(self) -> RosterFormat[Person]:
        from tracker.rules.tactical.roster import TacticalRoster

        return TacticalRoster()

    def out(self, combatant: Person) -> str:
        return states.out(combatant)

    def recovered(self, combatant: Person, how: Recovery) -> Person:
        if how == "heal":
            return combatant.but(wounds=0, stress=0, conditions=())
        lost = "broken" if how == "repair" else "dropped"
        if all(weapon.state != lost for weapon in combatant.weapons):
            return combatant
        weapons = [w.but(state="carried") if w.state == lost else w for w in combatant.weapons]
        return combatant.but(weapons=weapons, hands=None)

    def between_fights(self, combatant: Person) -> Person:
        rested = self.recovered(combatant, "resupply")
        return rested.but(turn=Turn(), reacted=False, held=None, covering=None, shield=None, unseen=())

    def forget(self, table: Game, who: Id) -> None:
        for other in table.everyone():
            if other.shield == who:
                table.update(other.id, shield=None)
            if other.held and other.held.aiding == who:
                table.update(other.id, held=None)

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        sheets = [table.get(leader(table, slot)) for slot in slots]
        results = table.roll_all(
            Roll(
                c.id,
                "initiative",
                table.settings.base_dice,
                kind="initiative",
                terms=(Term("REF", c.reflexes), *conditions.terms(c, "initiative")),
            )
            for c in sheets
        )
        for slot, sheet, rolled in zip(slots, sheets, results, strict=True):
            table.step(slot_name(table, slot), rolled.terms, about=sheet.id)
        return [rolled.total for rolled in results]

    def tie_break(self, table: Game, who: Id) -> int:
        return table.get(who).reflexes

    def begin_round(self, table: Game) -> None:
        fresh = Turn()
        for sheet in table.everyone():
            if sheet.turn != fresh:
                table.update(sheet.id, turn=fresh)

    def begin_acting(self, table: Game, who: Id) -> None:
        sheet = table.get(who)
        if sheet.held:
            table.begin(f"{sheet.ref}'s held action lapses")
        if sheet.reacted or sheet.held or sheet.covering:
            table.update(who, reacted=False, held=None, covering=None)
        if sheet.has(states.SURPRISED):
            table.begin(f"{sheet.ref} is surprised, and loses the turn")
            action_costs.use_actions(table, who, ACTIONS)

    def end_acting(self, table: Game, who: Id) -> None:
        for sheet in table.everyone():
            if sheet.held and sheet.held.released:
                table.update(sheet.id, held=None)

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        feet = ranges.rounded(table.space.distance(a, b))
        return f"{self.length(feet)} · {ranges.band_at(table, feet)}"

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return movement.describe(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        movement.move(table, who, route)

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return cover.presets(table)

    def burn(self, table: Game, who: Id, fir: int) -> None:
        hazards.burn(table, who, fir)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        hazards.breathe(table, victims, cloud.payload, cloud.strength)

    def row(self, table: Game, who: Id) -> Row:
        return display.row(table, table.get(who))

    def brief(self, table: Game, who: Id) -> str:
        return display.brief(table, table.get(who))

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return arms.weapon_options(table, {"who": who})

    def coming_up(self, table: Game) -> Sequence[Due]:
        return display.coming_up(table)

    def marks(self, table: Game, selected: Id | None) -> Sequence[Mark]:
        return display.marks(table)
