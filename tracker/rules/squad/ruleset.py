"""The squad rules, as the core sees them."""

from collections.abc import Sequence

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Due, Mark, Row
from tracker.core.roster.format import RosterFormat
from tracker.core.ruleset import GearKind, Recovery, RuleSet
from tracker.core.state.board import Board, Cloud, Cover, Grid
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id, Point
from tracker.rules.squad import (
    fittings,
    handling,
    hazards,
    marks,
    orders,
    rows,
    secrecy,
    squares,
    tasks,
    wounds,
)
from tracker.rules.squad.game import Game, Scene, Settings
from tracker.rules.squad.gear import Item
from tracker.rules.squad.person import DEAD, Person

_RIFLE = Item(name="Rifle", use="ranged weapon", weight="medium")


class Squad(RuleSet[Person, Scene, Settings]):
    id = "squad"
    combatant_type = Person
    scene_type = Scene
    settings_type = Settings
    gear = {"item": GearKind(Item, "items")}
    unit = "squares"
    unit_metres = 2
    round_word = "Turn"
    turn_word = "turn"
    has_initiative = False
    can_delay = False
    needs_map = True
    has_cover = False
    conditions = hazards.CONDITIONS
    modifiers = (Option("tests", "Their tests"), Option("defence", "The number to hit them"))
    payloads = hazards.PAYLOADS
    cover_numbers = ("", "Durability")

    def common_actions(self) -> Sequence[type[Action]]:
        given = (orders.Move, orders.Jump, *tasks.ACTIONS, handling.PickUp, orders.Wait)
        tools = (fittings.PlaceObstacle, fittings.PlaceTerminal)
        return (*given, orders.Seal, orders.Resolve, wounds.TakeHit, *tools)

    def rare_actions(self) -> Sequence[type[Action]]:
        return (orders.Withdraw, handling.Exchange, handling.Drop, fittings.RemoveTerminal, hazards.ResistGas)

    def new_board(self) -> Board:
        return Board(grid=Grid(columns=10, rows=10))

    def new_combatant(self, key: Id, name: str, kind: str) -> Person:
        return Person(id=key, name=name, items=(_RIFLE,))

    def roster(self) -> RosterFormat[Person]:
        from tracker.rules.squad.roster import SquadRoster

        return SquadRoster()

    def out(self, combatant: Person) -> str:
        return combatant.level if combatant.wounds == DEAD else ""

    def recovered(self, combatant: Person, how: Recovery) -> Person:
        return combatant.but(wounds=0, conditions=()) if how == "heal" else combatant

    def between_fights(self, combatant: Person) -> Person:
        return combatant.but(order=None)

    def forget(self, table: Game, who: Id) -> None:
        table.update_scene(arrows=[arrow for arrow in table.scene.arrows if arrow.who != who])

    def group_of(self, combatant: Person) -> str:
        return combatant.side

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        return [0] * len(slots)

    def next_word(self, table: Game) -> str:
        return "Resolve" if secrecy.last_to_order(table) else "Seal orders"

    def end_turn(self, table: Game) -> None:
        from tracker.rules.squad.resolution import Resolution

        Resolution(table).run()

    def length(self, distance: float) -> str:
        return "1 square" if distance == 1 else super().length(distance)

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        far = table.space.distance(a, b)
        too_far = who is not None and far > marks.longest_range(table, table.get(who))
        return self.length(far) + " · out of range" * too_far

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return squares.obstacle_kinds(table)

    def burn(self, table: Game, who: Id, fir: int) -> None:
        hazards.burn(table, who, fir)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        hazards.breathe(table, victims, cloud.strength)

    def row(self, table: Game, who: Id) -> Row:
        return rows.row(table, table.get(who))

    def brief(self, table: Game, who: Id) -> str:
        return rows.brief(table.get(who))

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return tasks.weapon_options(table, {"who": who})

    def coming_up(self, table: Game) -> Sequence[Due]:
        return rows.coming_up(table)

    def marks(self, table: Game, selected: Id | None) -> Sequence[Mark]:
        return marks.marks(table, selected)
