"""How the app plays a fighter: a slow action to attack, and the quick one to move, reload or aim."""

from collections.abc import Iterator, Sequence

from tracker.core.actions.gear import PickUp
from tracker.core.state.log import total
from tracker.core.state.model import Id, Point
from tracker.core.tactics import foes
from tracker.core.tactics.hooks import Plan, Tactics
from tracker.core.text.references import ref
from tracker.rules.zones.actions.attacks import Aim, FullAuto, Shoot, Strike
from tracker.rules.zones.actions.creatures import CreatureAttack
from tracker.rules.zones.actions.gear import Reload
from tracker.rules.zones.actions.movement import ChangeRange
from tracker.rules.zones.explosives import Throw
from tracker.rules.zones.mechanics import action_costs, hulls, movement, ranges, weapons
from tracker.rules.zones.mechanics.supplies import out_of_supply, reloadable
from tracker.rules.zones.model.combatant import Creature, Person, Vehicle
from tracker.rules.zones.model.gear import BANDS, UNARMED, Band, Weapon
from tracker.rules.zones.model.table import Game, person_or_none

_CALM = 2
"""Full auto costs Stress, so they use it only while they have less than this."""


def _guns(sheet: Person) -> list[Weapon]:
    return [w for w in sheet.weapons if w.use == "ranged" and not (w.area or w.empty or w.dropped)]


def _worth(table: Game, who: Id, weapon: Weapon, foe: Id, band: Band) -> float:
    """The chance of a 6, times the damage past their armour. Extra sixes can beat some armour."""
    dice = max(1, total(weapons.attack_pool(table, who, weapon, band).terms))
    past = weapon.damage + weapon.stun + weapon.fire - max(0, table.get(foe).ar - weapon.ap)
    if past + dice <= 1:
        return 0
    return (1 - (5 / 6) ** dice) * max(0.1, past + dice / 12) * (0.7 if table.get(foe).cover else 1)


def _can_strike(table: Game, who: Id, band: Band | None) -> bool:
    """From Short range, closing in takes the quick action."""
    return band in (None, "adjacent") or (band == "short" and action_costs.actions_left(table.get(who)) > 1)


def _armed_attacks(table: Game, sheet: Person | Vehicle, foe: Id, band: Band | None) -> Iterator[Plan]:
    who, name = sheet.id, ref(foe)
    calm = isinstance(sheet, Person) and sheet.stress_dice < _CALM
    for weapon in weapons.within_reach(table, who):
        if weapon.dropped or weapon.empty or weapon.payload:
            continue
        if weapon.area:
            caught = foes.caught_in_blast(table, who, foe, ranges.ZONE_METRES / 2)
            if caught > 1 and not ranges.share_a_zone(table, who, foe):
                throw, why = Throw(who=who, target=foe, weapon=weapon.name), f"Catches {caught} and no friend"
                yield Plan(throw, f"{weapon.name} at {name}", why, caught * weapon.blast / 6)
        elif weapon.use == "melee":
            if _can_strike(table, who, band):
                worth = _worth(table, who, weapon, foe, "adjacent")
                strike = Strike(who=who, target=foe, weapon=weapon.name)
                yield Plan(strike, f"strike at {name}", "", worth, weapon == UNARMED or band is None)
        elif not ranges.bands_beyond(band or weapon.furthest, weapon.furthest):
            worth = _worth(table, who, weapon, foe, band or weapon.furthest)
            if FullAuto.fits(weapon) and weapon.loaded > 1 and (weapon.mounted or calm):
                yield Plan(
                    FullAuto(who=who, target=foe, weapon=weapon.name), f"full auto at {name}", "", 1.3 * worth
                )
            yield Plan(Shoot(who=who, target=foe, weapon=weapon.name), f"shoot {name}", "", worth)


class ZonesTactics(Tactics[Game]):
    unused = (
        "pushing rolls",
        "helping",
        "weak spots",
        "gas",
        "first aid",
        "rallying the panicked",
        "driving",
    )
    counts_zones = True

    def attacks(self, table: Game, who: Id, foe: Id) -> Iterator[Plan]:
        sheet, band = table.get(who), ranges.known_band(table, who, foe)
        # A closed hull takes the hit, so the vehicle is weighed as a foe of its own.
        if sheet.turn.slow or hulls.shield(table, foe):
            return
        if not isinstance(sheet, Creature):
            yield from _armed_attacks(table, sheet, foe, band)
        elif _can_strike(table, who, band):
            yield Plan(CreatureAttack(who=who, target=foe), f"attack {ref(foe)}", worth=1)
        if band not in (None, "adjacent", "short") and table.measured(who, foe) is None:
            nearer = BANDS[BANDS.index(band) - 1]
            move = ChangeRange(who=who, target=foe, band=nearer)
            yield Plan(move, f"close in on {ref(foe)}", "Too far to attack", 0.01, last_resort=True)

    def has_action(self, table: Game, who: Id) -> bool:
        return action_costs.actions_left(table.get(who)) > 0

    def in_range(self, table: Game, who: Id, here: Point, there: Point) -> bool:
        sheet, band = person_or_none(table, who), ranges.band_between(table, here, there)
        reaches: list[Band] = [gun.furthest for gun in _guns(sheet)] if sheet else []
        return any(not ranges.bands_beyond(band, reach) for reach in reaches or ["short"])

    def sees(self, table: Game, here: Point, there: Point) -> bool:
        return ranges.clear_line(table, here, there) and table.space.line_of_fire(here, there)

    def can_walk(self, table: Game, who: Id, route: Sequence[Point], *, and_attack: bool = False) -> bool:
        return movement.cost(table, who, route) <= action_costs.actions_left(table.get(who)) - and_attack

    def walk_cost(self, table: Game, who: Id, route: Sequence[Point]) -> int:
        return movement.cost(table, who, route)

    def harm(self, table: Game, who: Id) -> float:
        sheet = table.get(who)
        return 1 - sheet.health / sheet.full_health

    def before(self, table: Game, attack: Plan) -> Iterator[Plan]:
        if isinstance(shot := attack.action, Shoot | FullAuto):
            sheet = table.get(shot.who)
            if action_costs.actions_left(sheet) > 1 and not sheet.turn.aimed:
                yield Plan(Aim(who=shot.who), "aim")

    def rearm(self, table: Game, who: Id) -> Iterator[Plan]:
        if (sheet := person_or_none(table, who)) is None:
            return
        for weapon in sheet.weapons:
            if weapon.dropped:
                yield Plan(PickUp(who=who, what=weapon.name), f"pick up the {weapon.name}", "Dropped it")
            elif weapon.empty and reloadable(weapon) and not out_of_supply(sheet, weapon):
                yield Plan(Reload(who=who, weapon=weapon.name), f"reload the {weapon.name}", "It is empty")
