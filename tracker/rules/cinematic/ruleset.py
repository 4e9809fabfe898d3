"""The cinematic rules, as the core sees them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from tracker.core.combat.turns import leader, slot_name
from tracker.core.dice.questions import Option, Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Due, Mark, Row
from tracker.core.ruleset import GearKind, Preset, Recovery, RuleSet
from tracker.core.state.board import Cloud, Cover
from tracker.core.state.campaign import Slot
from tracker.core.state.combatant import Condition
from tracker.core.state.log import Term, ref
from tracker.core.state.model import Id, Point
from tracker.rules.cinematic import display as rows
from tracker.rules.cinematic.actions import attacks as shooting
from tracker.rules.cinematic.actions import checks as rolls
from tracker.rules.cinematic.actions import injuries, readiness
from tracker.rules.cinematic.close_combat import strike as melee
from tracker.rules.cinematic.explosives import grenades as blasts
from tracker.rules.cinematic.mechanics import damage, driving, payloads, ranges, saves, stats
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies
from tracker.rules.cinematic.model import conditions as states
from tracker.rules.cinematic.model.combatant import Person, TurnState
from tracker.rules.cinematic.model.game import Fighter, Game, Settings, crew, ride
from tracker.rules.cinematic.model.gear import Armour, Implant, Weapon
from tracker.rules.cinematic.model.scene import Scene
from tracker.rules.cinematic.model.vehicle import Vehicle

if TYPE_CHECKING:
    from tracker.core.roster.format import RosterFormat

_SIDEARM = Weapon(name="Medium pistol", damage="2d6+1", rof=2, capacity=12, loaded=12)
_TOKEN_SIZES = {"cycle": (2.4, 1.2), "drone": (1.0, 1.0), "powered armour": (1.5, 1.5)}


class Cinematic(RuleSet[Fighter, Scene, Settings]):
    id = "cinematic"
    combatant_type = Annotated[Fighter, Field(discriminator="kind")]
    scene_type = Scene
    settings_type = Settings
    kinds = ("person", "vehicle")
    gear = {
        "weapon": GearKind(Weapon, "weapons"),
        "armour": GearKind(Armour, "armour"),
        "cyberware": GearKind(Implant, "cyberware"),
    }
    turns_per_round = 3
    turn_word = "turn"
    turn_seconds = 3
    tie_die = "1d10"
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS
    payloads = payloads.PAYLOADS
    gas_has_strength = False
    cover_numbers = ("SP", "SDP")

    @cached_property
    def presets(self) -> Mapping[str, Preset]:  # type: ignore[override]
        from tracker.rules.cinematic.model.presets import as_printed

        return {"The base game as printed": as_printed()}

    def common_actions(self) -> Sequence[type[Action]]:
        chapters = (shooting, melee, blasts, readiness, injuries, rolls)
        return [action for chapter in chapters for action in chapter.ACTIONS]

    def rare_actions(self) -> Sequence[type[Action]]:
        from tracker.rules.cinematic.catalogue import ACTIONS

        return ACTIONS

    def new_combatant(self, key: Id, name: str, kind: str) -> Fighter:
        if kind == "vehicle":
            return Vehicle(id=key, name=name)
        return Person(id=key, name=name, skills={"Handgun": 3, "Notice": 4}, weapons=(_SIDEARM,))

    def roster(self) -> "RosterFormat[Fighter]":
        from tracker.rules.cinematic import foundry
        from tracker.rules.cinematic.roster.sheets import CinematicRoster

        return CinematicRoster(foundry.SYSTEM)

    def out(self, combatant: Fighter) -> str:
        if isinstance(combatant, Vehicle):
            return states.knocked_out(combatant) or ("" if combatant.left("body") else "Inoperable")
        return states.DEAD if combatant.wounds > stats.MOST_WOUNDS else states.knocked_out(combatant)

    def recovered(self, combatant: Fighter, how: Recovery) -> Fighter:
        if how == "resupply":
            return combatant.but(weapons=[weapon.but(loaded=weapon.capacity) for weapon in combatant.weapons])
        if how == "heal":
            healed = {
                "wounds": 0,
                "damage_at": {},
                "lost": (),
                "doses": (),
                "conditions": (),
                "concussion": 0,
                "luck_spent": 0,
                "fresh_rads": 0,
            }
            return combatant.but(**healed) if isinstance(combatant, Person) else combatant
        weapons = [weapon.but(damaged=0, broken=False, fault="none") for weapon in combatant.weapons]
        if isinstance(combatant, Person):
            return combatant.but(
                ablation={}, weapons=weapons, cyberware=[c.but(damaged=0) for c in combatant.cyberware]
            )
        return combatant.but(ablation=0, damage={}, limb_damage={}, conditions=(), weapons=weapons)

    def between_fights(self, combatant: Fighter) -> Fighter:
        if isinstance(combatant, Person):
            weapons = [weapon.but(fault="none") for weapon in combatant.weapons]
            return combatant.but(
                turn=TurnState(), aim=0, doses=(), luck_ready=0, height=0, concussion=0, weapons=weapons
            )
        return combatant.but(driver=None, control="", control_lost=0, speed=0)

    def forget(self, table: Game, who: Id) -> None:
        from tracker.rules.cinematic import turns as upkeep

        upkeep.forget(table, who)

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
        from tracker.rules.cinematic import turns as upkeep

        upkeep.begin_turn(table)

    def begin_acting(self, table: Game, who: Id) -> None:
        from tracker.rules.cinematic import turns as upkeep

        upkeep.begin_acting(table, who)

    def end_turn(self, table: Game) -> None:
        from tracker.rules.cinematic import turns as upkeep

        upkeep.end_turn(table)

    def condition_ended(self, table: Game, who: Id, condition: Condition) -> None:
        if condition.name == states.FATAL_DOSE:
            saves.kill(table, who)
            table.outcome("they die of it", told="they die")

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        metres, held = table.space.distance(a, b), arms.within_reach(table, who)[:1] if who else []
        if not held or held[0].weapon.use == "melee":
            return self.length(metres)
        beyond = metres > ranges.bands(table, held[0])[-1].reach
        band = "Out of range" if beyond else ranges.band_at(table, held[0], metres).name.capitalize()
        return f"{self.length(metres)} · {band}"

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        from tracker.rules.cinematic.mechanics import movement as pace

        return super().describe_move(table, who, route) + pace.describe(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        from tracker.rules.cinematic.mechanics import movement as pace

        with pace.moving(table, who, route):
            super().move(table, who, route)

    def stepped(self, table: Game, who: Id, before: Point | None) -> bool:
        if not table.scene.lanes:
            return True
        from tracker.rules.cinematic.gunplay import lanes

        return lanes.stepped(table, who, before)

    def takes_cover(self, table: Game, who: Id) -> bool:
        return isinstance(table.get(who), Person)

    def token_size(self, combatant: Fighter) -> tuple[float, float] | None:
        if isinstance(combatant, Vehicle):
            return _TOKEN_SIZES.get(combatant.craft, (7, 3.4) if combatant.large else (4.5, 2.2))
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
        return not (sheet.aboard or sheet.out) and self.out(sheet) in (
            "",
            states.ASLEEP,
            states.UNCONSCIOUS,
            states.BLACKED_OUT,
        )

    def burn(self, table: Game, who: Id, fir: int) -> None:
        damage.inflict(table, None, [Hit(who, f"{fir}d6", "fire", sp_less=3 * fir)])
        driving.aftermath(table)

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        breathing = []
        for who in dict.fromkeys(c for v in victims for c in (v, *(p.id for p in crew(table, v)))):
            craft = ride(table, who)
            sheet = table.get(who)
            if sheet.sealed or (isinstance(sheet, Person) and sheet.suited) or (craft and craft.sealed):
                table.step(ref(who), text="is sealed against it", about=who)
            elif isinstance(sheet, Person):
                breathing.append(who)
        tallies: Tallies = {}
        payloads.deliver(table, breathing, cloud.payload, tallies)
        damage.conclude(table, tallies)
        driving.aftermath(table)

    def row(self, table: Game, who: Id) -> Row:
        sheet = table.get(who)
        return rows.person_row(table, sheet) if isinstance(sheet, Person) else rows.vehicle_row(table, sheet)

    def bearing_on_others(self, combatant: Fighter) -> object:
        """A grip shows on the row of whoever has it."""
        return [condition for condition in combatant.conditions if condition.source]

    def brief(self, table: Game, who: Id) -> str:
        sheet = table.get(who)
        if isinstance(sheet, Person):
            return rows.person_brief(table, sheet)
        return rows.vehicle_brief(table, sheet)

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return arms.weapon_options(table, {"who": who})

    def coming_up(self, table: Game) -> Sequence[Due]:
        if not table.scene.eventful:
            return rows.coming_up(table)
        from tracker.rules.cinematic import overlays

        return [*rows.coming_up(table), *overlays.coming_up(table)]

    def marks(self, table: Game, selected: Id | None) -> Sequence[Mark]:
        if not table.scene.eventful:
            return ()
        from tracker.rules.cinematic import overlays

        return overlays.marks(table)


def _initiative_terms(table: Game, sheet: Fighter) -> tuple[Term, ...]:
    lane = table.scene.lanes.get(sheet.id)
    edge = stats.modifiers(sheet, "initiative")
    edge += [Term("Fire corridor", 10)] if lane and lane.kind == "fire corridor" else []
    craft = ride(table, sheet.id)
    if craft and sheet.id in (craft.id, craft.driver):
        runner = table.scene.chase.runners.get(craft.id) if table.scene.chase else None
        edge += [Term("Advantageous position", 5)] if runner and runner.advantage else []
        if craft.large and isinstance(sheet, Person):
            edge += [*stats.skill_terms(sheet, craft.skill), *craft.handling_terms]
    if isinstance(sheet, Vehicle):
        return (Term("Crew", sheet.crew_skill // 2), *edge)
    sense = [Term("Combat Sense", level)] if (level := sheet.skill("Combat Sense")) else []
    return (*stats.stat_terms(table, sheet, "REF"), *sense, *edge)
