"""How the app plays a fighter: one action a turn, with the weapon and the fire mode for the range."""

from collections.abc import Iterator, Sequence

from tracker.core.combat.ranges import known_range
from tracker.core.state.model import Id, Point
from tracker.core.tactics import foes, guesses
from tracker.core.tactics.hooks import Plan, Tactics
from tracker.core.text.references import ref
from tracker.rules.cinematic.actions.attacks import Burst, FullAuto, Shoot
from tracker.rules.cinematic.actions.gear import ClearJam, PickUp, Reload
from tracker.rules.cinematic.close_combat.moves import Escape
from tracker.rules.cinematic.close_combat.strike import Strike
from tracker.rules.cinematic.explosives.grenades import Throw
from tracker.rules.cinematic.mechanics import (
    areas,
    armour,
    cover,
    firing,
    movement,
    ranges,
    stats,
    vehicle_damage,
    weapons,
)
from tracker.rules.cinematic.mechanics.weapons import BARE_HANDS, Wielded
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import GRIPS
from tracker.rules.cinematic.model.gear import BOMBS, Location, Weapon
from tracker.rules.cinematic.model.table import Game

_SHARES: tuple[tuple[Location, float], ...] = (("head", 0.2), ("torso", 0.5), ("right leg", 0.4))
"""How much a hit on each part counts. The torso stands for the arms too, and the head for double damage."""
_INDIRECT = ("mortar", "artillery", *BOMBS)
_USUAL_SKILL = 5
_VOLLEY = 10
_STRIDE_IN_METRES = 1.5
_VEHICLE_WORTH = 0.3
_MORTAL_WOUNDS = 13


def _ready(table: Game, held: Wielded) -> bool:
    weapon = held.weapon
    fit = weapon.fault == "none" and not weapon.broken and weapon.special not in _INDIRECT
    return fit and weapons.rounds_left(table, held) != 0


def _through(table: Game, who: Id, weapon: Weapon, foe: Id) -> float:
    """About how much of one hit gets past what protects them."""
    target, by = table.get(foe), 2 if weapon.piercing else 1
    if not isinstance(target, Person):
        plating = vehicle_damage.sp_now(table, target, "front") / by
        return _VEHICLE_WORTH * guesses.damage_past(weapon.damage, plating)
    craft, screen = cover.shelter(table, foe, who), cover.cover_from(table, foe, table.position(who))
    bodywork = vehicle_damage.sp_now(table, craft, "side") if craft else 0
    through = 0.0
    for at, share in _SHARES:
        worn = armour.sp_now(table, target, at)
        worn //= armour.divisors(table, weapon.damage_type, armour.is_hard(target, at))[0]
        behind = screen.protection if screen and weapon.use != "melee" and at in cover.covered(screen) else 0
        through += share * guesses.damage_past(weapon.damage, (worn + behind + bodywork) / by)
    return through


def _chance(table: Game, held: Wielded, modifier: int = 0) -> float:
    user = table.get(held.user)
    skill = (
        user.skill(held.weapon.skill)
        if isinstance(user, Person) and held.weapon.prime is None
        else _USUAL_SKILL
    )
    drawing = 3 if weapons.must_draw(table, held) else 0
    return guesses.chance(skill + held.weapon.accuracy + modifier - drawing - _USUAL_SKILL, 0.07)


def _gunfire(table: Game, who: Id, held: Wielded, foe: Id) -> Plan:
    """Full auto up close, bursts at medium range, and single shots beyond it and at point blank."""
    band = ranges.band_at(table, held, ranges.distance_to(table, held, foe, None, None))
    rounds = firing.full_volley(table, held)
    each = _through(table, who, held.weapon, foe) * _chance(table, held, band.modifier)
    automatic, name = firing.automatic(held.weapon), ref(foe)
    if automatic and band.name == ranges.CLOSE and rounds >= _VOLLEY:
        return Plan(FullAuto(who=who, target=foe, weapon=held.key), f"full auto at {name}", worth=4 * each)
    if automatic and band.name in (ranges.CLOSE, "medium") and rounds >= firing.BURST:
        return Plan(Burst(who=who, target=foe, weapon=held.key), f"burst at {name}", worth=2.5 * each)
    shots = min(2, rounds)
    return Plan(
        Shoot(who=who, target=foe, weapon=held.key, rounds=shots), f"shoot {name}", worth=shots * each
    )


def _blast(table: Game, who: Id, held: Wielded, foe: Id) -> Plan:
    """The plan for an area weapon. A grenade is worth throwing only at two or more."""
    caught = foes.caught_in_blast(table, who, foe, areas.radius_of(held.weapon))
    enough = caught > 1 or held.weapon.use != "thrown"
    worth = caught * _through(table, who, held.weapon, foe) * _chance(table, held) if enough else 0
    why = f"Catches {caught} and no friend" if caught > 1 else ""
    return Plan(Throw(who=who, target=foe, weapon=held.key), f"{held.weapon.name} at {ref(foe)}", why, worth)


class CinematicTactics(Tactics[Game]):
    unused = (
        "LUCK",
        "aiming and called shots",
        "multiple actions",
        "parries and grapples",
        "suppressive fire",
        "gas and artillery",
        "first aid and drugs",
        "driving and ramming",
    )

    def attacks(self, table: Game, who: Id, foe: Id) -> Iterator[Plan]:
        for held in weapons.within_reach(table, who):
            if not _ready(table, held):
                continue
            if held.weapon.area:
                yield _blast(table, who, held, foe)
            elif held.weapon.use == "ranged":
                yield _gunfire(table, who, held, foe)
            elif (table.measured(who, foe) or 0) <= ranges.REACH_METRES:
                bare = held.weapon is BARE_HANDS
                # Bare hands add BODY and skill to a small die, so they are always worth a try.
                worth = 0.1 if bare else _through(table, who, held.weapon, foe) * _chance(table, held) + 0.2
                last_resort = (
                    bare or known_range(table, who, foe) is None or not foes.engaged(table, who, foe)
                )
                strike = Strike(who=who, target=foe, weapon=held.key)
                yield Plan(strike, f"strike at {ref(foe)}", worth=worth, last_resort=last_resort)

    def has_action(self, table: Game, who: Id) -> bool:
        sheet = table.get(who)
        if isinstance(sheet, Person):
            return sheet.turn.used < sheet.turn.declared and not sheet.turn.spent_on
        return True

    def in_range(self, table: Game, who: Id, here: Point, there: Point) -> bool:
        guns = (h for h in weapons.within_reach(table, who) if h.weapon.use == "ranged" and _ready(table, h))
        reach = max((held.weapon.range for held in guns), default=_STRIDE_IN_METRES)
        return table.space.distance(here, there) <= reach

    def in_reach(self, table: Game, who: Id, here: Point, there: Point) -> bool:
        if table.space.distance(here, there) <= ranges.REACH_METRES:
            return True
        return self.in_range(table, who, here, there)

    def can_walk(self, table: Game, who: Id, route: Sequence[Point], *, and_attack: bool = False) -> bool:
        sheet = table.get(who)
        if not isinstance(sheet, Person):
            return False
        may_run = not (and_attack or sheet.turn.used or sheet.turn.spent_on)
        most = stats.stat(table, sheet, "MA") * (3 if may_run else 1)
        return sheet.turn.moved + movement.effort(table, table.position(who), route) <= most

    def harm(self, table: Game, who: Id) -> float:
        sheet = table.get(who)
        if isinstance(sheet, Person):
            return sheet.wounds / _MORTAL_WOUNDS
        return 1 - sheet.left("body") / sheet.sdp

    def first(self, table: Game, who: Id) -> Iterator[Plan]:
        for grip in table.get(who).conditions:
            if grip.name in GRIPS and grip.source and table.has(grip.source):
                yield Plan(Escape(who=who, target=grip.source), "break free", grip.name)

    def rearm(self, table: Game, who: Id) -> Iterator[Plan]:
        for held in weapons.within_reach(table, who):
            name, fault = held.weapon.name, held.weapon.fault
            if held.weapon.broken:
                continue
            if fault == "dropped":
                yield Plan(PickUp(who=who, which=held.key), f"pick up the {name}", "Dropped it")
            elif fault != "none":
                yield Plan(ClearJam(who=who, which=held.key), f"clear the {name}", f"It is {fault}")
            elif weapons.rounds_left(table, held) == 0 and weapons.suits(held.weapon, "loaded"):
                yield Plan(Reload(who=who, weapon=held.key), f"reload the {name}", "It is empty")
