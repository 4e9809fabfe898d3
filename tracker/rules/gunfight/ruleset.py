"""The gunfight rules, as the core sees them."""

from collections.abc import Sequence

from tracker.core.combat.turns import leader, slot_name
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Due, Mark, Row
from tracker.core.roster.format import RosterFormat
from tracker.core.ruleset import GearKind, Recovery, RuleSet
from tracker.core.state.board import Board, Cloud, Cover, Grid
from tracker.core.state.campaign import Slot
from tracker.core.state.model import Id, Point
from tracker.rules.gunfight import display, explosives, overwatch
from tracker.rules.gunfight.actions import attacks, medical
from tracker.rules.gunfight.mechanics import checks, damage, hazards, movement, ranges, terrain, weapons
from tracker.rules.gunfight.model import conditions as states
from tracker.rules.gunfight.model.combatant import TurnState, Unit
from tracker.rules.gunfight.model.gear import Ammo, Armour, Grenade, Item, Weapon
from tracker.rules.gunfight.model.settings import SQUARE_FEET, Game, Scene, Settings


class Gunfight(RuleSet[Unit, Scene, Settings]):
    id = "gunfight"
    combatant_type = Unit
    scene_type = Scene
    settings_type = Settings
    kinds = ("unit",)
    gear = {
        "weapon": GearKind(Weapon, "weapons"),
        "ammunition": GearKind(Ammo, "ammunition"),
        "armour": GearKind(Armour, "armour"),
        "grenade": GearKind(Grenade, "grenades"),
        "item": GearKind(Item, "items"),
    }
    unit = "ft"
    # Rounded, so that a 3 m cloud is a whole 10 ft.
    unit_metres = 0.3
    tie_die = "1d10"
    can_delay = False
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS
    payloads = hazards.PAYLOADS
    has_cover = False
    cover_numbers = ("", "")

    def common_actions(self) -> Sequence[type[Action]]:
        chapters = (attacks, weapons, overwatch, explosives, movement, medical, hazards)
        return [action for chapter in chapters for action in chapter.ACTIONS]

    def new_board(self) -> Board:
        return Board(grid=Grid(columns=24, rows=12, size=SQUARE_FEET, diagonals=True))

    def new_combatant(self, key: Id, name: str, kind: str) -> Unit:
        pistol = Weapon(name="Pistol", loaded=12)
        spare = Ammo(name=pistol.ammo, count=24)
        return Unit(id=key, name=name, skills={pistol.skill: 1}, weapons=(pistol,), ammunition=(spare,))

    def roster(self) -> RosterFormat[Unit]:
        from tracker.rules.gunfight.roster import GunfightRoster

        return GunfightRoster()

    def out(self, combatant: Unit) -> str:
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
        return combatant.but(turn=TurnState())

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        units = [table.get(leader(table, slot)) for slot in slots]
        results = table.roll_all(
            Roll(unit.id, "a Reaction Check", kind="initiative", terms=checks.reaction_terms(unit))
            for unit in units
        )
        for slot, unit, rolled in zip(slots, units, results, strict=True):
            table.step(slot_name(table, slot), rolled.terms, about=unit.id)
        return [rolled.total for rolled in results]

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.reroll_initiative

    def tie_break(self, table: Game, who: Id) -> int:
        return table.get(who).dexterity

    def begin_acting(self, table: Game, who: Id) -> None:
        unit = table.get(who)
        if unit.turn.overwatch:
            table.begin(f"{unit.ref}'s overwatch ends", public=unit.player)
        if unit.turn != TurnState():
            table.update(who, turn=TurnState())
        damage.hurt_as_turn_starts(table, who)

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        feet = table.space.distance(a, b)
        return f"{self.length(feet)} · {ranges.band_at(table, feet).capitalize()}"

    def route(self, table: Game, who: Id, a: Point, b: Point) -> list[Point] | None:
        space = terrain.grid_of(table)
        if space is None:
            return super().route(table, who, a, b)
        return (
            [b]
            if table.out(who)
            else space.route_by(a, b, terrain.footing_of(table, space, who).careful_strides)
        )

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return movement.describe_route(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        movement.move(table, who, route)

    def stepped(self, table: Game, who: Id, before: Point | None) -> bool:
        movement.stepped(table, who, before)
        return True

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return [
            Cover.model_validate(
                {
                    "id": "",
                    "name": row.text("Obstacle"),
                    "height": row.text("Height"),
                    "size": (SQUARE_FEET,) * 2,
                }
            )
            for row in table.chart("obstacles").rows
        ]

    def burn(self, table: Game, who: Id, fir: int) -> None:
        hazards.burn(table, who, fir)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        hazards.breathe(table, victims, cloud.payload, cloud.strength)

    def row(self, table: Game, who: Id) -> Row:
        return display.row(table, table.get(who))

    def brief(self, table: Game, who: Id) -> str:
        return display.brief(table.get(who))

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return weapons.weapon_options(table, {"who": who})

    def coming_up(self, table: Game) -> Sequence[Due]:
        return display.coming_up(table)

    def marks(self, table: Game, selected: Id | None) -> Sequence[Mark]:
        return display.marks(table, selected)
