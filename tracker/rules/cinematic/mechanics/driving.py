"""Who drives a vehicle, and what they add to their rolls."""

from tracker.core.combat import vehicles
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.rules.cinematic.mechanics import checks, stats
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.scene import Runner
from tracker.rules.cinematic.model.table import Game, person
from tracker.rules.cinematic.model.vehicle import Facing, Vehicle

ALONGSIDE_METRES = 3


def at_the_wheel(table: Game, craft: Vehicle) -> Id:
    """Who rolls for it: its driver if they are fit to, else the vehicle itself."""
    driver = vehicles.driver_of(table, craft)
    return driver if driver and not helpless(table.get(driver)) else craft.id


def control_terms(table: Game, craft: Vehicle) -> list[Term]:
    who = at_the_wheel(table, craft)
    if who == craft.id:
        return [Term("Crew", craft.crew_skill), *craft.handling_terms]
    stunt = person(table, who).skill("Vehicle Stunt")
    skill = checks.skill_terms(table, who, "REF", craft.skill)
    return [*skill, *([Term("Vehicle Stunt", stunt)] if stunt else []), *craft.handling_terms]


def speed_terms(craft: Vehicle) -> list[Term]:
    """−1 for each whole tenth of top speed above half."""
    tenths = 10 * craft.speed // craft.top_speed if craft.top_speed else 0
    return [Term("Speed", 5 - tenths)] if tenths > 5 else []


def steering_terms(table: Game, craft: Vehicle) -> list[Term]:
    """With its speed, and the conditions declared in a chase."""
    runner = runner_of(table, craft.id)
    declared = Term("Conditions", runner.modifier if runner else 0)
    return control_terms(table, craft) + speed_terms(craft) + stats.nonzero(declared)


def runner_of(table: Game, who: Id) -> Runner | None:
    """The vehicle's place in the chase, if it is in one."""
    return table.scene.chase.runners.get(who) if table.scene.chase else None


def ahead(table: Game, a: Id, b: Id) -> int | None:
    """How far b is in front of a, if they are in different vehicles of a chase."""
    if (chase := table.scene.chase) is None:
        return None
    first, second = (chase.runners.get(table.get(who).aboard or who) for who in (a, b))
    return second.at - first.at if first and second and first is not second else None


def facing_towards(table: Game, target: Id, origin: Point | None) -> Facing:
    """The side that the target's vehicle turns to a spot. With no heading or no map, it is the front."""
    return vehicles.side_shown(table, target, origin) or "front"


def facing_shown(table: Game, attacker: Id | None, target: Id) -> Facing:
    """The side that the target's vehicle shows an attacker: by the track in a chase, else by its heading."""
    if attacker is None or not table.has(attacker):
        return "front"
    lead = ahead(table, attacker, target)
    if lead is None:
        return facing_towards(table, target, table.position(attacker))
    if abs(lead) <= ALONGSIDE_METRES:
        return "side"
    return "rear" if lead > 0 else "front"
