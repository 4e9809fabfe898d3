"""The zones rules, as the core sees them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Due, Row
from tracker.core.roster.format import RosterFormat
from tracker.core.ruleset import GearKind, Recovery, RuleSet
from tracker.core.state.board import Cloud, Cover
from tracker.core.state.campaign import Slot
from tracker.core.state.log import ref
from tracker.core.state.model import Id, Point
from tracker.rules.zones import (
    arms,
    cards,
    economy,
    harm,
    injuries,
    moves,
    ranges,
    rows,
    states,
    stress,
    stun,
    supplies,
)
from tracker.rules.zones.blasts import Blast, Throw
from tracker.rules.zones.checks import SkillRoll, TakeHit
from tracker.rules.zones.creatures import CreatureAttack
from tracker.rules.zones.fighting import Aim, FullAuto, Shoot, Strike
from tracker.rules.zones.game import Game, Scene, Settings, person_or_none
from tracker.rules.zones.gear import PAYLOADS, Armour, Weapon
from tracker.rules.zones.sheets import USUAL_SUPPLY, Creature, Fighter, Person, Turn


class Zones(RuleSet[Fighter, Scene, Settings]):
    id = "zones"
    combatant_type = Annotated[Fighter, Field(discriminator="kind")]
    scene_type = Scene
    settings_type = Settings
    kinds = ("person", "android", "creature")
    gear = {"weapon": GearKind(Weapon, "weapons"), "armour": GearKind(Armour, "armour")}
    low_first = True
    can_delay = False
    conditions = states.CONDITIONS
    modifiers = states.MODIFIERS
    payloads = PAYLOADS
    cover_numbers = ("AR", "")

    def common_actions(self) -> Sequence[type[Action]]:
        attacks = (Shoot, FullAuto, Strike, Throw, CreatureAttack)
        return (*attacks, Aim, supplies.Reload, SkillRoll, TakeHit, Blast, cards.Swap)

    def rare_actions(self) -> Sequence[type[Action]]:
        from tracker.rules.zones import care, deeds, panic

        gear = (supplies.Unpack, supplies.SupplyRoll, supplies.PickUp)
        return (panic.Panic, *care.ACTIONS, *gear, *deeds.ACTIONS, cards.Surprise, cards.Ambush)

    def new_combatant(self, key: Id, name: str, kind: str) -> Fighter:
        if kind == "creature":
            return Creature(id=key, name=name)
        pistol = Weapon(name="Pistol", ap=1, furthest="medium", ammo="2")
        return Person(
            id=key, name=name, android=kind == "android", skills={"Ranged Combat": 1}, weapons=(pistol,)
        )

    def roster(self) -> RosterFormat[Fighter]:
        from tracker.rules.zones import foundry
        from tracker.rules.zones.roster import ZonesRoster

        return ZonesRoster(foundry.SYSTEM)

    def out(self, combatant: Fighter) -> str:
        return states.DEAD if states.dead(combatant) else ""

    def recovered(self, combatant: Fighter, how: Recovery) -> Fighter:
        if how == "heal":
            healed = injuries.at_health(combatant, combatant.full_health).but(conditions=())
            return healed.but(stress=0, injuries=(), death_rolls=0) if isinstance(healed, Person) else healed
        if how == "resupply" and isinstance(combatant, Person):
            weapons = [weapon.but(spent=0, dry_at=None) for weapon in combatant.weapons]
            return combatant.but(weapons=weapons, supply=max(combatant.supply, USUAL_SUPPLY))
        return combatant

    def between_fights(self, combatant: Fighter) -> Fighter:
        if isinstance(combatant, Creature):
            return combatant.but(turn=Turn())
        weapons = [weapon.but(dropped=False) for weapon in combatant.weapons]
        return combatant.but(turn=Turn(), helpers=0, fright="", weapons=weapons)

    def turns_of(self, combatant: Fighter) -> int:
        return combatant.speed

    def roll_initiative(self, table: Game, slots: Sequence[Slot]) -> Sequence[int]:
        return cards.deal(table, slots)

    def rerolls_initiative(self, table: Game) -> bool:
        return table.settings.redraw

    def begin_round(self, table: Game) -> None:
        fresh = Turn()
        for sheet in table.everyone():
            if sheet.turn != fresh:
                table.update(sheet.id, turn=fresh)

    def begin_acting(self, table: Game, who: Id) -> None:
        economy.begin_acting(table, who)
        stress.notice_creatures(table, who)

    def end_acting(self, table: Game, who: Id) -> None:
        economy.end_acting(table, who)
        if (sheet := person_or_none(table, who)) and sheet.fright:
            table.update(who, fright="")

    def end_round(self, table: Game) -> None:
        if due := [sheet for sheet in injuries.dying(table) if not sheet.left_to_player]:
            injuries.roll_for_life(table, due)

    def describe_range(self, table: Game, who: Id | None, a: Point, b: Point) -> str:
        weapon, text = arms.in_hand(table, {"who": who}), ranges.describe(table, a, b)
        beyond = (
            weapon
            and weapon.use != "melee"
            and ranges.bands_beyond(ranges.band_between(table, a, b), weapon.furthest)
        )
        return f"{text} · out of range" if beyond else text

    def describe_move(self, table: Game, who: Id, route: Sequence[Point]) -> str:
        return moves.describe(table, who, route)

    def move(self, table: Game, who: Id, route: Sequence[Point]) -> None:
        moves.move(table, who, route)

    def cover_presets(self, table: Game) -> Sequence[Cover]:
        return [
            Cover.model_validate(
                {
                    "id": "",
                    "name": row.text("Cover"),
                    "level": row.text("Gives"),
                    "protection": row.whole("AR"),
                }
            )
            for row in table.chart("cover").rows
        ]

    def exposed(self, table: Game, who: Id) -> bool:
        return harm.can_be_hurt(table.get(who))

    def burn(self, table: Game, who: Id, fir: int) -> None:
        harm.inflict(table, [harm.Hit(who, fir, fir, fiery=True, why="Fire")])

    def breathe(self, table: Game, victims: Sequence[Id], cloud: Cloud) -> None:
        stuns, notes = {}, {}
        for who in victims if cloud.strength else ():
            if table.get(who).sealed:
                table.step(ref(who), text="is proof against it", about=who)
            elif table.get(who).left_to_player:
                notes[who] = [f"is to take Stun {cloud.strength}, without AR"]
            else:
                stuns[who] = cloud.strength
        harm.report(table, notes | stun.resist(table, stuns, armoured=False), {}, named=True)

    def row(self, table: Game, who: Id) -> Row:
        return rows.row(table, table.get(who))

    def brief(self, table: Game, who: Id) -> str:
        return rows.brief(table.get(who))

    def weapons(self, table: Game, who: Id) -> Sequence[Option]:
        return arms.options(table, {"who": who})

    def coming_up(self, table: Game) -> Sequence[Due]:
        return rows.coming_up(table)
