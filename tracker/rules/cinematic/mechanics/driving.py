"""Who drives a vehicle, and what they add to their rolls."""

from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics import checks, stats
from tracker.rules.cinematic.model.conditions import helpless
from tracker.rules.cinematic.model.game import Game, is_person, person
from tracker.rules.cinematic.model.scene import Runner
from tracker.rules.cinematic.model.vehicle import Facing, Vehicle

ALONGSIDE_METRES = 3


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


def speed_term(craft: Vehicle, speed: int) -> Term:
    """−1 for each whole tenth of top speed above half."""
    return Term("Speed", -max(0, 10 * speed // craft.top_speed - 5) if craft.top_speed else 0)


def steering_terms(table: Game, craft: Vehicle) -> list[Term]:
    """With its speed, and the conditions declared in a chase."""
    runner = runner_of(table, craft.id)
    declared = Term("Conditions", runner.modifier if runner else 0)
    return control_terms(table, craft) + stats.nonzero(speed_term(craft, craft.speed), declared)


def runner_of(table: Game, who: Id) -> Runner | None:
    """The vehicle's place in the chase, if it is in one."""
    return table.scene.chase.runners.get(who) if table.scene.chase else None


def ahead(table: Game, a: Id, b: Id) -> int | None:
    """How far b is in front of a, if they are in different vehicles of a chase."""
    if (chase := table.scene.chase) is None:
        return None
    first, second = (chase.runners.get(table.get(who).aboard or who) for who in (a, b))
    return second.at - first.at if first and second and first is not second else None


def facing_shown(table: Game, attacker: Id | None, target: Id) -> Facing:
    """The side that the target's vehicle shows. Outside a chase it is the front, until the GM says."""
    lead = ahead(table, attacker, target) if attacker and table.has(attacker) else None
    if lead is None:
        return "front"
    if abs(lead) <= ALONGSIDE_METRES:
        return "side"
    return "rear" if lead > 0 else "front"
