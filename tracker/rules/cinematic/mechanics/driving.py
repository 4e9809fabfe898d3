"""Keeping a small craft under control, losing it, and crashing."""

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option, Roll
from tracker.core.state.condition import Until
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import checks, damage, ranges
from tracker.rules.cinematic.mechanics import weapons as arms
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies
from tracker.rules.cinematic.mechanics.vehicle_damage import wreck
from tracker.rules.cinematic.model.conditions import DEAD, DIVING, JINKING, SHUT_DOWN, helpless
from tracker.rules.cinematic.model.game import Game, crew, is_person, person, vehicle
from tracker.rules.cinematic.model.vehicle import Vehicle

MPH_PER_DIE = 5
MOST_CRASH_DICE = 1000
REGAINING_CONTROL = 20
SPIN_METRES = 25
LARGE_SPIN = 25
MEETINGS = {"head-on": 1, "from behind": -1, "side on": 0}
"""How the other vehicle's speed counts towards a crash."""
_OBSTACLE, _NOTHING = "obstacle", "nothing"


def driver_of(table: Game, craft: Vehicle) -> Id | None:
    aboard = craft.driver is not None and is_person(table, craft.driver)
    return craft.driver if aboard and table.get(craft.driver or "").aboard == craft.id else None


def at_the_wheel(table: Game, craft: Vehicle) -> Id:
    """Who rolls for it: its driver if they are fit to, else the vehicle itself."""
    driver = driver_of(table, craft)
    return driver if driver and not helpless(table.get(driver)) else craft.id


def control_terms(table: Game, craft: Vehicle) -> list[Term]:
    who = at_the_wheel(table, craft)
    if who == craft.id:
        return [Term("Crew", craft.crew_skill), *craft.handling_terms]
    stunt = person(table, who).skill("Vehicle Stunt")
    skill = checks.skill_terms(table, who, "REF", craft.skill)
    return [*skill, *([Term("Vehicle Stunt", stunt)] if stunt else []), *craft.handling_terms]


def speed_penalty(craft: Vehicle, speed: int) -> int:
    """1 for each whole tenth of top speed above half."""
    return max(0, 10 * speed // craft.top_speed - 5) if craft.top_speed else 0


def steering_terms(table: Game, craft: Vehicle) -> list[Term]:
    """With its speed, and the conditions declared in a chase."""
    runner = table.scene.chase.runners.get(craft.id) if table.scene.chase else None
    extra = (
        Term("Speed", -speed_penalty(craft, craft.speed)),
        Term("Conditions", runner.modifier if runner else 0),
    )
    return control_terms(table, craft) + [term for term in extra if term.value]


def pulled_off(table: Game, who: Id, manoeuvre: str) -> None:
    """A jink spoils attacks, and a dive steadies a bomb, through the next turn."""
    state = {"jink": JINKING, "dive": DIVING}.get(manoeuvre.casefold())
    if state:
        conditions.apply(table, who, state, until=Until(tick=table.clock.tick + 1))


def lose_control(table: Game, who: Id, missed_by: int) -> None:
    if vehicle(table, who).large:
        from tracker.rules.cinematic.mechanics import collisions as large

        large.lose_control(table, who, missed_by)
        return
    row = table.chart("lost control").at(missed_by)
    result = row.text("Result")
    if result == "crash":
        crash_or_spin(table, who)
        return
    until = Until(tick=table.clock.tick + row.whole("Turns") - 1)
    conditions.apply(table, who, "Slewing", until=until, modifiers={"attack": row.whole("Weapons")})
    if result == "out of control":
        table.update(who, control="slewing", control_lost=table.clock.tick)
    text = "slews" if result == "slew" else "slews out of control"
    table.outcome(text, told=text)


def crash_or_spin(table: Game, who: Id) -> None:
    craft = vehicle(table, who)
    if craft.altitude:
        table.update(who, control="spinning", control_lost=table.clock.tick)
        table.outcome("goes into a spin", told="goes into a spin")
    else:
        _skid(table, craft)


def closing_speed(mph: int, other: Vehicle, meeting: str) -> int:
    return abs(mph + MEETINGS[meeting] * other.speed)


def _in_its_path(table: Game, craft: Vehicle) -> list[Option]:
    """Those whom the skid could reach, as far as the map or the chase can tell."""
    others = (c for c in table.everyone() if c.id != craft.id and not (c.aboard or c.arrives or c.out))
    return [
        Option(c.id, c.ref)
        for c in others
        if (ranges.measured(table, craft.id, c.id) or 0) <= craft.pace
        and not (c.altitude if isinstance(c, Vehicle) else table.rules.sheets.out(c) == DEAD)
    ]


def _skid(table: Game, craft: Vehicle) -> None:
    """It slides for a turn's movement, and is damaged only by what it meets."""
    fixed = [Option(_OBSTACLE, "A wall or the like"), Option(_NOTHING, "Nothing")]
    question = f"{craft.ref} skids up to {craft.pace} m. What is in the way?"
    met = table.choose(None, question, [*fixed, *_in_its_path(table, craft)]) if craft.speed else _NOTHING
    if met == _NOTHING:
        table.step("Skid", text=f"{craft.pace} m, with nothing in the way")
        checks.announce(table, "skids to a halt")
        _halt(table, craft.id)
        return
    mph, other = craft.speed, None if met == _OBSTACLE else table.get(met)
    if isinstance(other, Vehicle) and other.speed:
        ways = [Option(way, way.capitalize()) for way in MEETINGS]
        usual = "from behind" if table.scene.chase else "head-on"
        mph = closing_speed(mph, other, table.choose(None, f"How does it meet {other.ref}?", ways, usual))
    crash(table, craft.id, mph, other.id if other else None)


def _halt(table: Game, who: Id) -> None:
    table.update(who, speed=0, altitude=0, control="crashed", control_lost=table.clock.tick)
    conditions.remove(table, who, "Slewing")


def crash(table: Game, who: Id, mph: int, into: Id | None = None) -> None:
    """A d10 for each 5 mph, to it and to what it hits. Those aboard take half of what gets through."""
    table.outcome(f"crashes at {mph} mph", told="crashes")
    table.step(
        "Skid", text=f"up to {vehicle(table, who).pace} m, into {ref(into) if into else 'an obstacle'}"
    )
    _halt(table, who)
    if vehicle(table, who).large:
        from tracker.rules.cinematic.mechanics import collisions as large

        large.collide(table, who, mph, into)
        return
    dice = min(MOST_CRASH_DICE, mph // MPH_PER_DIE)
    if not dice:
        return
    rolled = table.roll(Roll(None, "crash damage", f"{dice}d10", kind="damage"))
    table.step("Crash", rolled.terms)
    struck = [who, *([into] if into else [])]
    hits = [
        Hit(c, str(rolled.total), "blunt", location="" if is_person(table, c) else "body") for c in struck
    ]
    tallies: Tallies = {}
    damage.land(table, None, hits, tallies)
    jolts = {c.id: tallies[craft].wounds // 2 for craft in struck for c in crew(table, craft)}
    damage.land(table, None, [Hit(c, str(jolt), "blunt") for c, jolt in jolts.items() if jolt], tallies)
    damage.conclude(table, tallies, about=who)


def moving_craft(table: Game) -> list[Vehicle]:
    return [c for c in table.everyone() if isinstance(c, Vehicle) and (c.speed or c.altitude)]


def aftermath(table: Game) -> None:
    """After any damage: vehicles slow down, fall, or lose their driver, and guns fall silent."""
    arms.silence(table)
    for who in [craft.id for craft in moving_craft(table)]:
        # One crash can run into another of them.
        craft = vehicle(table, who)
        driver = driver_of(table, craft)
        if craft.control == "spinning":
            continue
        if craft.immobile and craft.altitude:
            table.outcome(f"{craft.ref} is falling")
            crash_or_spin(table, craft.id)
        elif driver and helpless(table.get(driver)) and not craft.autopilot:
            if table.agree(None, f"{ref(driver)} cannot drive. Does {craft.ref} crash?"):
                crash_or_spin(table, craft.id)
            else:
                table.update(craft.id, speed=0, driver=None)
        elif craft.speed > craft.top_speed_now:
            table.update(craft.id, speed=craft.top_speed_now)


def regain_control(table: Game, who: Id) -> None:
    """Due as each turn begins. After a crash it gets 5 easier a turn; in a spin the ground gets nearer."""
    craft = vehicle(table, who)
    if table.out(who) and craft.control != "spinning":
        table.update(who, control="")
        return
    table.begin(f"A roll to bring {craft.ref} under control")
    eased = 5 * (table.clock.tick - craft.control_lost - 1) if craft.control == "crashed" else 0
    difficulty, terms = max(5, REGAINING_CONTROL - max(0, eased)), steering_terms(table, craft)
    if craft.large and craft.control == "spinning":
        difficulty = LARGE_SPIN
    slumped = driver_of(table, craft) and at_the_wheel(table, craft) == who and not craft.autopilot
    able = (
        not (craft.has(SHUT_DOWN) or slumped)
        and craft.left("body")
        and (craft.left("motive gear") or craft.control != "spinning")
    )
    checked = checks.check(table, at_the_wheel(table, craft), "Control", terms, difficulty) if able else None
    if checked and checked.passed:
        table.update(who, control="")
        table.outcome("passed", told="passed")
    elif craft.control == "slewing" and craft.large and checked:
        table.update(who, control="")
        lose_control(table, who, -checked.margin)
    elif craft.control == "slewing":
        crash_or_spin(table, who)
    elif craft.control == "spinning":
        plummet(
            table,
            who,
            table.roll(Roll(None, "for metres lost", "1d10x30")).value if craft.large else SPIN_METRES,
        )
    else:
        table.outcome("failed" if checked else "nobody is able to make it")


def plummet(table: Game, who: Id, metres: int) -> None:
    craft = vehicle(table, who)
    if craft.altitude > metres:
        table.update(who, altitude=craft.altitude - metres)
        table.outcome(f"falls to {craft.altitude - metres} m", told="falls")
        return
    crash(table, who, craft.speed)
    wreck(table, who)
    table.outcome("hits the ground and is destroyed", told="is destroyed")
