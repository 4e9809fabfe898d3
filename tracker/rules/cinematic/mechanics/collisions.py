"""A large craft losing control, and collisions that are settled by Penetration."""

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option, Roll
from tracker.core.state.condition import Until
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import checks, damage, driving
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies
from tracker.rules.cinematic.mechanics.vehicle_damage import nearest
from tracker.rules.cinematic.model.game import Game, is_person, vehicle
from tracker.rules.cinematic.model.vehicle import Facing, Vehicle

CRASH_MPH, SIDESWIPE_MPH = 60, 75
POINTS = 10
"""Of damage, for each point of Penetration."""
_WEIGHTS = {"cycle": "medium", "powered armour": "medium", "drone": "very light"}


def _weight_of(table: Game, who: Id | None) -> str:
    if who is None:
        weights = [
            Option(r.text("Weight"), r.text("Weight").capitalize()) for r in table.chart("weights").rows
        ]
        return table.choose(None, "How heavy is the thing that it hits?", weights, "very heavy")
    thing = table.get(who)
    if not isinstance(thing, Vehicle):
        return "light"
    return "very heavy" if thing.large else _WEIGHTS.get(thing.craft, "heavy")


def collide(
    table: Game,
    who: Id,
    mph: int,
    into: Id | None,
    *,
    facings: tuple[Facing, Facing] = ("front", "front"),
    mph_a_point: int = CRASH_MPH,
) -> None:
    """Each takes the speed's Penetration, times the weight of the other."""
    hits, base = [], -(-mph // mph_a_point)
    for struck, by, facing in ((who, into, facings[0]), (into, who, facings[1])):
        if struck is None or not base:
            continue
        weight = _weight_of(table, by)
        penetration = nearest(base * table.chart("weights").named(weight).number("Penetration ×"))
        table.step(
            table.get(struck).ref, text=f"{mph} mph into something {weight}: Penetration {penetration}"
        )
        small = not is_person(table, struck) and not vehicle(table, struck).large
        hits.append(Hit(struck, str(POINTS * penetration), "blunt", location="body" * small, facing=facing))
    tallies: Tallies = {}
    damage.land(table, None, hits, tallies)
    damage.conclude(table, tallies, about=who)


def sideswipe(table: Game, who: Id, mph: int, into: Id | None) -> None:
    collide(table, who, mph, into, facings=("side", "side"), mph_a_point=SIDESWIPE_MPH)


def _metres(table: Game, dice: str) -> int:
    return table.roll(Roll(None, "for metres", dice)).value


def _roll_over(table: Game, craft: Vehicle) -> None:
    turns = max(1, craft.speed // 20)
    checks.announce(table, f"rolls {_metres(table, '1d10x3')} m, for {count(turns, 'turn')}")
    table.update(craft.id, speed=0, control="crashed", control_lost=table.clock.tick)
    tallies: Tallies = {}
    for rolled in table.roll_all([Roll(None, "for Penetration", "1d6", kind="damage")] * turns):
        if not table.out(craft.id):
            damage.land(
                table, None, [Hit(craft.id, str(POINTS * rolled.value), "blunt", facing="top")], tallies
            )
    damage.conclude(table, tallies, about=craft.id)


def _slew(table: Game, craft: Vehicle) -> None:
    checks.announce(table, "slews")
    if table.agree(None, f"{craft.ref} slews. Is there an obstacle within 2 m?", False):
        driver, terms = driving.at_the_wheel(table, craft), driving.steering_terms(table, craft)
        if not checks.check(table, driver, "Missing it", terms, 15).passed:
            sideswipe(table, craft.id, craft.speed, None)


def lose_control(table: Game, who: Id, missed_by: int) -> None:
    craft = vehicle(table, who)
    rolled = table.roll(
        Roll(None, "for the loss of control", "1d6", terms=(Term("missed by ÷ 3", missed_by // 3),))
    )
    row = table.chart("large control").at(rolled.total)
    result = row.text("Result")
    table.step("Control", rolled.terms, result)
    if result == "roll or spin":
        if craft.altitude:
            driving.crash_or_spin(table, who)
        else:
            _roll_over(table, craft)
        return
    conditions.apply(
        table, who, "Slewing", until=Until(tick=table.clock.tick), modifiers={"attack": row.whole("Weapons")}
    )
    if result == "slew":
        _slew(table, craft)
        return
    table.update(who, control="slewing", control_lost=table.clock.tick)
    if craft.altitude:
        checks.announce(table, "stalls")
        driving.plummet(table, who, _metres(table, "1d10x15"))
    else:
        checks.announce(table, f"skids {_metres(table, '1d10x3')} m")
