"""Skids, crashes and sideswipes, and what damage does to a moving vehicle."""

import math

from tracker.core.combat import conditions, vehicles
from tracker.core.dice.questions import Option, Roll
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import ranges, resolution, stats, weapons
from tracker.rules.cinematic.mechanics.base_actions import rows_of
from tracker.rules.cinematic.mechanics.hits import POINTS, Hit, Tallies
from tracker.rules.cinematic.mechanics.vehicle_damage import nearest
from tracker.rules.cinematic.model.conditions import DEAD, SLEWING, helpless
from tracker.rules.cinematic.model.table import Game, crew, is_person, vehicle
from tracker.rules.cinematic.model.vehicle import Facing, Vehicle

MPH_PER_DIE = 5
MOST_CRASH_DICE = 1000
MEETINGS = {"head-on": 1, "from behind": -1, "side on": 0}
"""How the other vehicle's speed counts towards a crash."""
STRUCK_ON: dict[str, Facing] = {"head-on": "front", "from behind": "rear", "side on": "side"}
_OBSTACLE, _NOTHING = "obstacle", "nothing"

CRASH_MPH, SIDESWIPE_MPH = 60, 75
_WEIGHTS = {"cycle": "medium", "powered armour": "medium", "drone": "very light"}


def _weight_of(table: Game, who: Id | None) -> str:
    if who is None:
        weights = rows_of("weights")(table, {})
        return table.choose(None, "How heavy is the thing that it hits?", weights, "very heavy")
    thing = table.get(who)
    if not isinstance(thing, Vehicle):
        return "light"
    return "very heavy" if thing.large else _WEIGHTS.get(thing.craft, "heavy")


def _impact(table: Game, rammer: Id, struck: Id, points: int, facing: Facing) -> Hit:
    small = not is_person(table, struck) and not vehicle(table, struck).large
    hit = Hit(struck, str(points), "blunt", location="body" if small else "", facing=facing)
    return hit.from_within() if struck == rammer else hit._replace(origin=table.position(rammer))


def knock_off_course(table: Game, who: Id | None) -> None:
    """A small craft that is rammed must regain control too."""
    if who is None or is_person(table, who) or vehicle(table, who).large:
        return
    if vehicle(table, who).altitude:
        table.update(who, control="spinning", control_lost=table.clock.tick)
    else:
        _halt(table, who)
    table.step(ref(who), text="must roll to regain control")


def collide(
    table: Game,
    who: Id,
    mph: int,
    into: Id | None,
    *,
    facings: tuple[Facing, Facing] = ("front", "front"),
    mph_a_point: int = CRASH_MPH,
) -> None:
    """A collision by Penetration: each side takes the speed's Penetration times the other's weight."""
    hits, base = [], math.ceil(mph / mph_a_point)
    for struck, by, facing in ((who, into, facings[0]), (into, who, facings[1])):
        if struck is None or not base:
            continue
        weight = _weight_of(table, by)
        penetration = nearest(base * table.chart("weights").named(weight).number("Penetration ×"))
        table.step(
            table.get(struck).ref, text=f"{mph} mph into something {weight}: Penetration {penetration}"
        )
        hits.append(_impact(table, who, struck, POINTS * penetration, facing))
    tallies: Tallies = {}
    resolution.land(table, None, hits, tallies)
    resolution.conclude(table, tallies, about=who)


def sideswipe(table: Game, who: Id, mph: int, into: Id | None) -> None:
    collide(table, who, mph, into, facings=("side", "side"), mph_a_point=SIDESWIPE_MPH)


def crash_or_spin(table: Game, who: Id) -> None:
    craft = vehicle(table, who)
    if craft.altitude:
        table.update(who, control="spinning", control_lost=table.clock.tick)
        table.announce("goes into a spin")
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
    """A skid of one turn's movement. The vehicle is damaged only if it hits something."""
    fixed = [Option(_OBSTACLE, "A wall or the like"), Option(_NOTHING, "Nothing")]
    question = f"{craft.ref} skids up to {craft.pace} m. What is in the way?"
    met = table.choose(None, question, [*fixed, *_in_its_path(table, craft)]) if craft.speed else _NOTHING
    if met == _NOTHING:
        if craft.speed:
            table.step("Skid", text=f"{craft.pace} m, with nothing in the way")
        table.announce("skids to a halt" if craft.speed else "stalls where it stands")
        _halt(table, craft.id)
        return
    meeting = "head-on"
    mph, other = craft.speed, None if met == _OBSTACLE else table.get(met)
    if isinstance(other, Vehicle) and other.speed:
        ways = [Option(way, way.capitalize()) for way in MEETINGS]
        usual = "from behind" if table.scene.chase else "head-on"
        meeting = table.choose(None, f"How does it meet {other.ref}?", ways, usual)
        mph = closing_speed(mph, other, meeting)
    table.step("Skid", text=f"into {other.ref if other else 'an obstacle'}, within {craft.pace} m")
    crash(table, craft.id, mph, other.id if other else None, STRUCK_ON[meeting])


def _halt(table: Game, who: Id) -> None:
    table.update(who, speed=0, altitude=0, control="crashed", control_lost=table.clock.tick)
    conditions.remove(table, who, SLEWING)


def crash(table: Game, who: Id, mph: int, into: Id | None = None, facing: Facing = "front") -> None:
    """Crash damage: a d10 for each 5 mph, to both sides. Those aboard take half of what gets through."""
    table.outcome(f"crashes at {mph} mph", told="crashes")
    _halt(table, who)
    knock_off_course(table, into)
    if vehicle(table, who).large:
        collide(table, who, mph, into, facings=("front", facing))
        return
    dice = min(MOST_CRASH_DICE, mph // MPH_PER_DIE)
    if not dice:
        return
    rolled = table.roll(Roll(None, "crash damage", f"{dice}d10", kind="damage"))
    table.step("Crash", rolled.terms)
    struck = [who, *([into] if into else [])]
    hits = [_impact(table, who, c, rolled.total, "front" if c == who else facing) for c in struck]
    tallies: Tallies = {}
    resolution.land(table, None, hits, tallies)
    jolts = [
        Hit(c.id, str(tallies[craft].wounds), "blunt", factors=(("aboard", 0.5),)).from_within()
        for craft in struck
        for c in crew(table, craft)
        if tallies[craft].wounds // 2 and not stats.dead(c)
    ]
    resolution.land(table, None, jolts, tallies)
    resolution.conclude(table, tallies, about=who)


def aftermath(table: Game) -> None:
    """After any damage: vehicles slow down, fall, or lose their driver, and guns fall silent."""
    weapons.silence(table)
    for who in [c.id for c in table.everyone() if isinstance(c, Vehicle) and (c.speed or c.altitude)]:
        # One crash can run into another of them.
        craft = vehicle(table, who)
        driver = vehicles.driver_of(table, craft)
        if craft.control == "spinning":
            continue
        if craft.immobile and craft.altitude:
            table.begin(f"{craft.ref} is falling")
            crash_or_spin(table, craft.id)
        elif driver and helpless(table.get(driver)) and not craft.autopilot:
            if table.agree(None, f"{ref(driver)} cannot drive. Does {craft.ref} crash?"):
                table.begin(f"{craft.ref} has nobody at the wheel")
                crash_or_spin(table, craft.id)
            else:
                table.update(craft.id, speed=0, driver=None)
        elif craft.speed > craft.top_speed_now:
            table.update(craft.id, speed=craft.top_speed_now)
