"""Losing control of a vehicle, and regaining it."""

from tracker.core.combat import conditions, vehicles
from tracker.core.dice.questions import Roll
from tracker.core.state.condition import Until
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.wording import count
from tracker.rules.cinematic.mechanics import afflictions, checks, collisions, driving, resolution
from tracker.rules.cinematic.mechanics.hits import POINTS, Hit, Tallies
from tracker.rules.cinematic.mechanics.vehicle_damage import wreck
from tracker.rules.cinematic.model.conditions import DIVING, JINKING, SHUT_DOWN, SLEWING
from tracker.rules.cinematic.model.table import Game, vehicle
from tracker.rules.cinematic.model.vehicle import Vehicle

REGAINING_CONTROL = 20


SPIN_METRES = 25


LARGE_SPIN = 25


def pulled_off(table: Game, who: Id, manoeuvre: str) -> None:
    """After a jink or a dive succeeds, apply its condition through the next turn."""
    state = {"jink": JINKING, "dive": DIVING}.get(manoeuvre.casefold())
    if state:
        conditions.apply(table, who, state, until=Until(tick=table.clock.tick + 1))


def lose_control(table: Game, who: Id, missed_by: int) -> None:
    if vehicle(table, who).large:
        _lose_large_control(table, who, missed_by)
        return
    row = table.chart("lost control").at(missed_by)
    result = row.text("Result")
    if result == "crash":
        collisions.crash_or_spin(table, who)
        return
    until = Until(tick=table.clock.tick + row.whole("Turns") - 1)
    afflictions.afflict(table, who, SLEWING, until, modifiers={"attack": row.whole("Weapons")})
    if result == "out of control":
        table.update(who, control="slewing", control_lost=table.clock.tick)
    table.announce("slews" if result == "slew" else "slews out of control")


def regain_control(table: Game, who: Id) -> None:
    """The control roll as a turn begins: 5 easier each turn after a crash. Failing in a spin loses height."""
    craft = vehicle(table, who)
    if table.out(who) and craft.control != "spinning":
        table.update(who, control="")
        return
    table.begin(f"A roll to bring {craft.ref} under control")
    eased = 5 * (table.clock.tick - craft.control_lost - 1) if craft.control == "crashed" else 0
    difficulty, terms = max(5, REGAINING_CONTROL - max(0, eased)), driving.steering_terms(table, craft)
    if craft.large and craft.control == "spinning":
        difficulty = LARGE_SPIN
    driver = driving.at_the_wheel(table, craft)
    slumped = vehicles.driver_of(table, craft) and driver == who and not craft.autopilot
    able = (
        not (craft.has(SHUT_DOWN) or slumped)
        and craft.left("body")
        and (craft.left("motive gear") or craft.control != "spinning")
    )
    checked = checks.check(table, driver, "Control", terms, difficulty) if able else None
    if checked and checked.passed:
        table.update(who, control="")
        table.announce("passed")
    elif craft.control == "slewing" and craft.large and checked:
        table.update(who, control="")
        lose_control(table, who, -checked.margin)
    elif craft.control == "slewing":
        collisions.crash_or_spin(table, who)
    elif craft.control == "spinning":
        metres = table.roll(Roll(None, "for metres lost", "1d10x30")).value if craft.large else SPIN_METRES
        plummet(table, who, metres)
    else:
        table.outcome("failed" if checked else "nobody is able to make it")


def plummet(table: Game, who: Id, metres: int) -> None:
    craft = vehicle(table, who)
    if craft.altitude > metres:
        table.update(who, altitude=craft.altitude - metres)
        table.outcome(f"falls to {craft.altitude - metres} m", told="falls")
        return
    collisions.crash(table, who, craft.speed)
    wreck(table, who)
    table.outcome("hits the ground and is destroyed", told="is destroyed")


def _metres(table: Game, dice: str) -> int:
    return table.roll(Roll(None, "for metres", dice)).value


def _roll_over(table: Game, craft: Vehicle) -> None:
    turns = max(1, craft.speed // 20)
    table.announce(f"rolls {_metres(table, '1d10x3')} m, for {count(turns, 'turn')}")
    table.update(craft.id, speed=0, control="crashed", control_lost=table.clock.tick)
    tallies: Tallies = {}
    for rolled in table.roll_all([Roll(None, "for Penetration", "1d6", kind="damage")] * turns):
        if not table.out(craft.id):
            hit = Hit(craft.id, str(POINTS * rolled.value), "blunt", facing="top")
            resolution.land(table, None, [hit.from_within()], tallies)
    resolution.conclude(table, tallies, about=craft.id)


def _slew(table: Game, craft: Vehicle) -> None:
    table.announce("slews")
    if table.agree(None, f"{craft.ref} slews. Is there an obstacle within 2 m?", False):
        driver, terms = driving.at_the_wheel(table, craft), driving.steering_terms(table, craft)
        if not checks.check(table, driver, "Missing it", terms, 15).passed:
            collisions.sideswipe(table, craft.id, craft.speed, None)


def _lose_large_control(table: Game, who: Id, missed_by: int) -> None:
    craft = vehicle(table, who)
    rolled = table.roll(
        Roll(None, "for the loss of control", "1d6", terms=(Term("missed by ÷ 3", missed_by // 3),))
    )
    row = table.chart("large control").at(rolled.total)
    result = row.text("Result")
    table.step("Control", rolled.terms, result)
    if result == "roll or spin":
        if craft.altitude:
            collisions.crash_or_spin(table, who)
        else:
            _roll_over(table, craft)
        return
    afflictions.afflict(
        table, who, SLEWING, Until(tick=table.clock.tick), modifiers={"attack": row.whole("Weapons")}
    )
    if result == "slew":
        _slew(table, craft)
        return
    table.update(who, control="slewing", control_lost=table.clock.tick)
    if craft.altitude:
        table.announce("stalls")
        plummet(table, who, _metres(table, "1d10x15"))
    else:
        table.announce(f"skids {_metres(table, '1d10x3')} m")


def forget(table: Game, who: Id) -> None:
    """Take someone who is leaving the encounter out of the chase."""
    if (chase := table.scene.chase) and who in chase.runners:
        runners = {key: runner for key, runner in chase.runners.items() if key != who}
        table.update_scene(chase=chase.but(runners=runners) if len(runners) > 1 else None)
