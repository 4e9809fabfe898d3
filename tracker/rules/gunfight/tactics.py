"""How the app plays a unit: move into sight, spend both actions on fire, and else keep watch."""

from collections.abc import Iterator, Sequence

from tracker.core.combat.ranges import known_range
from tracker.core.dice.expression import parse
from tracker.core.state.log import total
from tracker.core.state.model import Id, Point
from tracker.core.tactics import foes, guesses
from tracker.core.tactics.hooks import Plan, Tactics
from tracker.core.text.references import ref
from tracker.rules.gunfight.actions.attacks import Burst, FullAuto, Gunfire, Melee, Punch, Shoot
from tracker.rules.gunfight.actions.gear import Reload, Switch, stock_for
from tracker.rules.gunfight.actions.movement import StandUp
from tracker.rules.gunfight.explosives import Throw, throwing_range
from tracker.rules.gunfight.mechanics import action_costs, attack, ranges, terrain
from tracker.rules.gunfight.model.combatant import Unit
from tracker.rules.gunfight.model.conditions import PRONE
from tracker.rules.gunfight.model.gear import Weapon
from tracker.rules.gunfight.model.table import SQUARE_FEET, Game
from tracker.rules.gunfight.overwatch import Overwatch

_MODES: tuple[tuple[type[Gunfire], str], ...] = (
    (Shoot, "shoot"),
    (Burst, "burst at"),
    (FullAuto, "full auto at"),
)
_AVERAGE_D10 = 5.5


def _gunfire(table: Game, unit: Unit, gun: Weapon, foe: Unit) -> Iterator[Plan]:
    """A plan for each of the gun's modes, with its worth for one action."""
    terms = attack.hit_terms(table, unit.id, foe.id, gun, ranges.feet_to(table, unit.id, foe.id))
    vest = foe.worn("body")
    pierces = guesses.chance(gun.ap + 4 - vest.ballistics, 1 / 6) if vest and vest.durability else 1
    hits = guesses.chance(total(terms) + _AVERAGE_D10 - attack.visibility(foe), 0.1)
    each = hits * pierces * float(parse(gun.damage).average)
    for kind, doing in _MODES:
        cost = attack.cost_of(table, kind.mode)
        ready = kind.mode in gun.modes and attack.has_rounds(table, unit, gun, kind.mode)
        if ready and cost <= action_costs.actions_left(table, unit):
            worth = each * attack.rounds_for(table, gun, kind.mode) ** 0.7 / max(1, cost)
            yield Plan(
                kind(who=unit.id, target=foe.id, weapon=gun.name), f"{doing} {ref(foe.id)}", worth=worth
            )


def _grenades(table: Game, unit: Unit, foe: Id) -> Iterator[Plan]:
    feet = table.measured(unit.id, foe)
    if feet is None or feet > throwing_range(table, unit):
        return
    for grenade in unit.grenades:
        caught = foes.caught_in_blast(table, unit.id, foe, grenade.radius) if grenade.count else 0
        if caught > 1:
            throw = Throw(who=unit.id, grenade=grenade.name, at=table.position(foe))
            worth = caught * float(parse(grenade.damage).average) / 2
            yield Plan(throw, f"{grenade.name} at {ref(foe)}", f"Catches {caught} and no friend", worth)


class GunfightTactics(Tactics[Game]):
    unused = ("going prone", "corner duels", "other kinds of ammunition", "gas", "healing")

    def attacks(self, table: Game, who: Id, foe: Id) -> Iterator[Plan]:
        unit, feet = table.get(who), known_range(table, who, foe)
        if not ranges.sees(table, who, foe):
            return
        in_reach, far = (table.measured(who, foe) or 0) <= SQUARE_FEET, feet is None or feet > SQUARE_FEET
        for weapon in unit.weapons:
            plans = list(_gunfire(table, unit, weapon, table.get(foe))) if weapon.gun else []
            if in_reach and not weapon.gun:
                blow = Melee(who=who, target=foe, weapon=weapon.name)
                worth = float(parse(weapon.damage).average) / 2
                plans.append(Plan(blow, f"strike at {ref(foe)}", worth=worth, last_resort=far))
            for plan in plans:
                if weapon is unit.in_hand:
                    yield plan
                else:
                    # A switch may cost an action, so it is its own step, and the attack is weighed again.
                    switch, doing = Switch(who=who, weapon=weapon.name), f"switch to the {weapon.name}"
                    yield Plan(switch, doing, worth=plan.worth / 2, last_resort=plan.last_resort)
        yield from _grenades(table, unit, foe)
        if in_reach:
            yield Plan(Punch(who=who, target=foe), f"punch {ref(foe)}", worth=0.1, last_resort=True)

    def has_action(self, table: Game, who: Id) -> bool:
        return action_costs.actions_left(table, table.get(who)) > 0

    def in_range(self, table: Game, who: Id, here: Point, there: Point) -> bool:
        unit = table.get(who)
        armed = any(weapon.gun and (weapon.loaded or stock_for(unit, weapon)) for weapon in unit.weapons)
        return armed or table.space.distance(here, there) <= SQUARE_FEET

    def in_cover(self, table: Game, who: Id, foe_at: Point) -> bool:
        return terrain.barrier_between(table, foe_at, table.position(who))

    def can_walk(self, table: Game, who: Id, route: Sequence[Point], *, and_attack: bool = False) -> bool:
        price = terrain.gait_of(table, who).price(terrain.trip_along(table, who, route))
        return price <= action_costs.move_left(table.get(who))

    def harm(self, table: Game, who: Id) -> float:
        unit = table.get(who)
        return unit.damage / unit.full_health

    def first(self, table: Game, who: Id) -> Iterator[Plan]:
        unit = table.get(who)
        if unit.has(PRONE) and unit.stance != "hold":
            yield Plan(StandUp(who=who), "stand up", "Prone")

    def rearm(self, table: Game, who: Id) -> Iterator[Plan]:
        unit = table.get(who)
        for gun in unit.weapons_to_hand:
            empty = gun.gun and not any(attack.has_rounds(table, unit, gun, mode) for mode in gun.modes)
            if empty and stock_for(unit, gun) and gun is unit.in_hand:
                yield Plan(Reload(who=who, weapon=gun.name), f"reload the {gun.name}", "It is empty")
            elif empty and stock_for(unit, gun):
                yield Plan(Switch(who=who, weapon=gun.name), f"switch to the {gun.name}", "To reload it")

    def idle(self, table: Game, who: Id) -> Iterator[Plan]:
        yield Plan(Overwatch(who=who), "go on overwatch", "Nobody in sight to attack")
