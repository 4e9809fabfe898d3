"""The cinematic rules, as the core sees them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.core import conditions, fire, movement
from tracker.core.action import Action
from tracker.core.board import Cloud, Cover
from tracker.core.display import Due, Row
from tracker.core.log import Term, ref
from tracker.core.model import Id, Point
from tracker.core.questions import Option, Roll
from tracker.core.roster import RosterFormat
from tracker.core.ruleset import GearKind, Recovery, RuleSet
from tracker.core.state import Slot
from tracker.core.turns import leader, slot_name
from tracker.rules.cinematic import (
    arms,
    blasts,
    damage,
    economy,
    injuries,
    melee,
    payloads,
    ranges,
    readiness,
    rolls,
    rows,
    saves,
    shooting,
    states,
    stats,
)
from tracker.rules.cinematic.game import Fighter, Game, Scene, Settings, crew, people, ride
from tracker.rules.cinematic.gear import Armour, Weapon
from tracker.rules.cinematic.hits import Hit, Tallies
from tracker.rules.cinematic.person import Person, TurnState
from tracker.rules.cinematic.vehicles import driving
from tracker.rules.cinematic.vehicles.model import Vehicle

_SIDEARM = Weapon(name="Medium pistol", damage="2d6+1", rof=2, capacity=12, loaded=12)


class Cinematic(RuleSet[Fighter, Scene, Settings]):
    id = "cinematic"
    combatant_type = Annotated[Fighter, Field(discriminator="kind")]
    scene_type = Scene
    settings_type = Settings
    kinds = ("person", "vehicle")
    gear = {"weapon": GearKind(Weapon, "weapons"), "armour": GearKind(Armour, "armour")}
    turns_per_round = 3
    turn_word = "turn"
    turn_seconds = 3
    tie_die = "1d10"
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS
    payloads = payloads.PAYLOADS
    gas_has_strength = False
    cover_numbers = ("SP", "SDP")

    def common_actions(self) -> Sequence[type[Action]]:
        chapters = (shooting, melee, blasts, readiness, injuries, rolls)
        return [action for chapter in chapters for action in chapter.ACTIONS]

    def rare_actions(self) -> Sequence[type[Action]]:
        from tracker.rules.cinematic.vehicles import actions

        return actions.ACTIONS

    def new_combatant(self, key: Id, name: str, kind: str) -> Fighter:
        if kind == "vehicle":
            return Vehicle(id=key, name=name)
        return Person(id=key, name=name, skills={"Handgun": 3, "Notice": 4}, weapons=(_SIDEARM,))

    def roster(self) -> RosterFormat[Fighter]:
        from tracker.rules.cinematic.roster import CinematicRoster

        return CinematicRoster()

    def out(self, combatant: Fighter) -> str:
        if isinstance(combatant, Vehicle):
            return states.knocked_out(combatant) or ("" if combatant.left("body") else "Inoperable")
        return states.DEAD if combatant.wounds > stats.MOST_WOUNDS else states.knocked_out(combatant)

    def recovered(self, combatant: Fighter, how: Recovery) -> Fighter:
        if how == "resupply":
            return combatant.but(weapons=[weapon.but(loaded=weapon.capacity) for weapon in combatant.weapons])
        if how == "heal":
            healed = {"wounds": 0, "damage_at": {}, "lost": (), "doses": (), "conditions": ()}
            return combatant.but(**healed) if isinstance(combatant, Person) else combatant
        weapons = [weapon.but(damaged=0, broken=False) for weapon in combatant.weapons]
        if isinstance(combatant, Person):
            return combatant.but(ablation={}, weapons=weapons)
        return combatant.but(ablation=0, damage={}, conditions=(), weapons=weapons)

    def between_fights(self, combatant: Fighter) -> Fighter:
        if isinstance(combatant, Person):
            return combatant.but(turn=TurnState(), aim=0, doses=())
        return combatant.but(driver=None, control="", control_lost=0, speed=0)

    def forget(self, table: Game, who: Id) -> None:
        for craft in table.everyone():
            if isinstance(craft, Vehicle) and craft.driver == who:
                table.update(craft.id, driver=None)

    def turns_of(self, combatant: Fighter) -> int:
        """A vehicle acts through its crew, unless it is armed and has no driver's sheet."""
        return int(isinstance(combatant, Person) or bool(combatant.weapons and not combatant.driver))

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        sheets = [table.get(leader(table, slot)) for slot in slots]
        asks = (
            Roll(c.id, "initiative", kind="initiative", terms=_initiative_terms(table, c)) for c in sheets
        )
        results = table.roll_all(asks)
        for slot, sheet, rolled in zip(slots, sheets, results, strict=True):
            table.step(slot_name(table, slot), rolled.terms, about=sheet.id)
        return [rolled.total for rolled in results]

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.reroll_initiative

    def tie_break(self, table: Game, who: Id) -> int:
        sheet = table.get(who)
        return stats.stat(table, sheet, "REF") if isinstance(sheet, Person) else 0

    def begin_turn(self, table: Game) -> None:
        fresh = TurnState()
        for someone in people(table):
            if someone.turn != fresh and table.clock.tick > 1:
                table.update(someone.id, turn=fresh)
        saves.roll_those_due(table)
        for sheet in table.everyone():
            if isinstance(sheet, Vehicle) and sheet.control:
                driving.regain_control(table, sheet.id)
            # Those who get no turn of their own still burn.
            if sheet.arrives is None and (table.out(sheet.id) or not self.turns_of(sheet)):
                fire.burn_where_standing(table, sheet.id)

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        metres, held = table.space.distance(a, b), arms.within_reach(table, who)[:1] if who else []
        if not held or held[0].weapon.use == "melee":
            return self.length(metres)
        beyond = metres > ranges.bands(table, held[0])[-1].reach
        band = "Out of range" if beyond else ranges.band_at(table, held[0], metres).name.capitalize()
        return f"{self.length(metres)} · {band}"

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        sheet = table.get(who)
        if isinstance(sheet, Person) and table.acting(who):
            moved = sheet.turn.moved + movement.route_length(table, table.position(who), route)
            if moved > (most := 3 * stats.stat(table, sheet, "MA")):
                table.warn(f"{sheet.ref} can run only {most} m in a turn.")
            economy.update_turn(table, who, moved=moved)
        self.forget(table, who)
        super().move(table, who, route)

    def takes_cover(self, table: Game, who: Id) -> bool:
        return isinstance(table.get(who), Person)

    def token_size(self, combatant: Fighter) -> tuple[float, float] | None:
        if isinstance(combatant, Vehicle):
            return (2.4, 1.2) if combatant.craft == "cycle" else (4.5, 2.2)
        return None

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return [
            Cover.model_validate(
                {"id": "", "name": row.text("Cover"), "level": row.text("Gives")}
                | {
                    "protection": row.whole("SP"),
                    "durability": row.whole("SDP"),
                    "full_durability": row.whole("SDP"),
                }
            )
            for row in table.chart("cover").rows
        ]

    def exposed(self, table: Game, who: Id) -> bool:
        sheet = table.get(who)
        return not (sheet.aboard or sheet.out) and self.out(sheet) in ("", states.ASLEEP, states.UNCONSCIOUS)

    def burn(self, table: Game, who: Id, fir: int) -> None:
        damage.inflict(table, None, [Hit(who, f"{fir}d6", "fire", sp_less=3 * fir)])
        driving.aftermath(table)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        breathing = []
        for who in dict.fromkeys(c for v in victims for c in (v, *(p.id for p in crew(table, v)))):
            craft = ride(table, who)
            if table.get(who).sealed or (craft and craft.sealed):
                table.step(ref(who), text="is sealed against it", about=who)
            elif isinstance(table.get(who), Person):
                breathing.append(who)
        tallies: Tallies = {}
        payloads.deliver(table, breathing, cloud.payload, tallies)
        damage.conclude(table, tallies)
        driving.aftermath(table)

    def row(self, table: Game, who: Id) -> Row:
        sheet = table.get(who)
        return rows.person_row(table, sheet) if isinstance(sheet, Person) else rows.vehicle_row(table, sheet)

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return arms.weapon_options(table, {"who": who})

    def coming_up(self, table: Game) -> Sequence[Due]:
        return rows.coming_up(table)


def _initiative_terms(table: Game, sheet: Fighter) -> tuple[Term, ...]:
    if isinstance(sheet, Vehicle):
        return (Term("Crew", sheet.crew_skill // 2), *conditions.terms(sheet, "initiative"))
    sense = [Term("Combat Sense", level)] if (level := sheet.skill("Combat Sense")) else []
    return (*stats.stat_terms(table, sheet, "REF"), *sense, *conditions.terms(sheet, "initiative"))
