"""How the app plays a fighter: three actions, spent on standing up, getting into range and attacking."""

from collections.abc import Iterator, Sequence

from tracker.core.actions.gear import PickUp
from tracker.core.combat.movement import route_length
from tracker.core.state.model import Id, Point
from tracker.core.tactics import foes, guesses
from tracker.core.tactics.hooks import Plan, Tactics
from tracker.core.text.references import ref
from tracker.rules.tactical.actions.attacks import Shoot, Strike
from tracker.rules.tactical.actions.gear import Reload
from tracker.rules.tactical.actions.grapple import Escape
from tracker.rules.tactical.actions.movement import StandUp
from tracker.rules.tactical.explosives import ThrowGrenade
from tracker.rules.tactical.mechanics import action_costs, ammunition, grips, movement, ranges, weapons
from tracker.rules.tactical.model.conditions import PRONE
from tracker.rules.tactical.model.table import Game

_USUAL_ROLL = 7


class TacticalTactics(Tactics[Game]):
    unused = (
        "called shots",
        "Fully Commit",
        "held actions",
        "aiding",
        "covering fire",
        "dives",
        "grapples",
        "first aid",
    )

    def attacks(self, table: Game, who: Id, foe: Id) -> Iterator[Plan]:
        sheet, target, feet = table.get(who), table.get(foe), ranges.between(table, who, foe)
        for weapon in (*sheet.carried, weapons.fist(table)):
            # With no map, declaring a blow says that they have closed in.
            closes = weapon.melee and table.measured(who, foe) is None
            if feet is not None and feet > ranges.reach(table, weapon.range) and not closes:
                continue
            if ammunition.is_empty(table, sheet, weapon):
                continue
            past = weapons.damage_of(sheet, weapon) - (0 if weapon.unmitigated else target.protection)
            edge = _USUAL_ROLL + sheet.rank(weapon.skill) - weapon.use_dc
            # A critical hit can still beat armour that stops the rest.
            worth = guesses.chance(edge, 0.12) * max(0.1, past) * (0.7 if target.cover else 1)
            if weapon.blast:
                caught, at = foes.caught_in_blast(table, who, foe, weapon.blast), table.position(foe)
                if caught > 1 and at and past > 0:
                    throw = ThrowGrenade(who=who, at=at, weapon=weapon.name)
                    why = f"Catches {caught} and no friend"
                    yield Plan(throw, f"{weapon.name} at {ref(foe)}", why, caught * worth)
            elif weapon.melee:
                last_resort = weapon not in sheet.carried or not foes.engaged(table, who, foe)
                strike = Strike(who=who, target=foe, weapon=weapon.name)
                yield Plan(strike, f"strike at {ref(foe)}", worth=worth, last_resort=last_resort)
            else:
                yield Plan(Shoot(who=who, target=foe, weapon=weapon.name), f"shoot {ref(foe)}", worth=worth)

    def has_action(self, table: Game, who: Id) -> bool:
        return action_costs.actions_left(table.get(who)) > 0

    def in_range(self, table: Game, who: Id, here: Point, there: Point) -> bool:
        reaches = [ranges.reach(table, weapon.range) for weapon in table.get(who).carried if not weapon.blast]
        return ranges.on_map(table, here, there) <= max(reaches, default=ranges.reach(table, "Melee"))

    def can_walk(self, table: Game, who: Id, route: Sequence[Point], *, and_attack: bool = False) -> bool:
        sheet, needed = table.get(who), self.walk_cost(table, who, route)
        return needed <= min(action_costs.actions_left(sheet) - and_attack, 1 if and_attack else needed)

    def walk_cost(self, table: Game, who: Id, route: Sequence[Point]) -> int:
        feet = route_length(table, table.position(who), route)
        return movement.actions_to_cover(table, table.get(who), feet)

    def harm(self, table: Game, who: Id) -> float:
        sheet = table.get(who)
        return sheet.wounds / sheet.capacity

    def first(self, table: Game, who: Id) -> Iterator[Plan]:
        sheet = table.get(who)
        if grips.holder_of(sheet):
            yield Plan(Escape(who=who), "break free", "Held")
        if sheet.has(PRONE) and sheet.stance != "hold":
            yield Plan(StandUp(who=who), "stand up", "Prone")

    def rearm(self, table: Game, who: Id) -> Iterator[Plan]:
        for weapon in table.get(who).weapons:
            if weapon.state == "dropped":
                yield Plan(PickUp(who=who, what=weapon.name), f"pick up {weapon.name}", "Dropped it")
            elif ammunition.is_empty(table, table.get(who), weapon):
                yield Plan(Reload(who=who, weapon=weapon.name), f"reload {weapon.name}", "It is empty")
