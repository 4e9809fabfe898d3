"""What stands between a hit and its target: cover, a human shield, or the vehicle around them."""

from tracker.core.combat import movement
from tracker.core.state.board import Cover
from tracker.core.state.log import Term
from tracker.core.state.model import Id, Point
from tracker.rules.cinematic.mechanics import armour
from tracker.rules.cinematic.mechanics.hits import Hit, Working
from tracker.rules.cinematic.model.conditions import FROZEN
from tracker.rules.cinematic.model.gear import LEGS, LOCATIONS, Location
from tracker.rules.cinematic.model.table import Game, person, ride
from tracker.rules.cinematic.model.vehicle import Vehicle


def shield_id(body: Id) -> Id:
    """The id of the cover that a person makes while held up as a shield."""
    return f"shield {body}"


def shield_body(table: Game, cover: Id | None) -> Id | None:
    """The person that this cover is, if it is a human shield."""
    if cover is None:
        return None
    return next((who for who in table.encounter.combatants if shield_id(who) == cover), None)


def cover_from(table: Game, who: Id, origin: Point | None) -> Cover | None:
    return None if table.get(who).has(FROZEN) else movement.cover_against(table, who, origin)


def cover_met(table: Game, hit: Hit) -> Cover | None:
    if hit.cover is None:
        return cover_from(table, hit.target, hit.origin)
    return movement.cover_used(table, hit.target) if hit.cover else None


def covered(cover: Cover | None) -> tuple[Location, ...]:
    if cover is None:
        return ()
    if cover.level == "full":
        return LOCATIONS
    return LEGS if cover.height == "low" else ("torso", *LEGS)


def vehicle_around(table: Game, who: Id | None, attacker: Id | None = None) -> Vehicle | None:
    """The one that they ride in, unless it is a wreck or the attacker is in there with them."""
    craft = ride(table, who) if who and table.has(who) else None
    if craft is None or craft.id == who or not craft.left("body"):
        return None
    return None if attacker and table.has(attacker) and ride(table, attacker) is craft else craft


def shelter(table: Game, who: Id | None, attacker: Id | None = None) -> Vehicle | None:
    """The vehicle around them, if it encloses them. A cycle does not."""
    craft = vehicle_around(table, who, attacker)
    return None if craft is None or craft.craft == "cycle" else craft


def vehicle_met(table: Game, hit: Hit) -> Vehicle | None:
    if hit.vehicle is None:
        return shelter(table, hit.target, hit.attacker)
    return vehicle_around(table, hit.target, hit.attacker) if hit.vehicle else None


def against_barrier(table: Game, hit: Hit, barrier: Term, working: Working, hard: bool = True) -> None:
    """Take the SP of cover or bodywork off the damage, as the kind of ammunition has it."""
    name, sp = barrier
    sp_divisor, damage_divisor = armour.ammunition_divisors(table, hit.ammunition, hard)
    working.divide(f"{hit.ammunition} on {'hard' if hard else 'soft'}", damage_divisor)
    counted = Working(())
    counted.add(name, sp)
    counted.divide(hit.ammunition, sp_divisor)
    counted.divide("armour-piercing", 2 if hit.piercing else 1)
    if len(counted.terms) > 1:
        table.step(f"{name[:1].upper()}{name[1:]}", [("in full", sp), *counted.terms[1:]])
    working.add(name, -counted.damage)


def through_cover(table: Game, hit: Hit, cover: Cover, working: Working) -> bool:
    """Whether anything gets through. What beats the cover's SP costs it SDP, and goes on."""
    body = shield_body(table, cover.id)
    hard = body is None or armour.is_hard(person(table, body), "torso")
    against_barrier(table, hit, Term(f"{cover.name} SP", cover.protection), working, hard)
    if not working.damage:
        return False
    left = max(0, cover.durability - working.damage)
    if cover.full_durability and not left:
        table.step(cover.name, text="is destroyed")
        movement.remove_cover(table, cover.id)
    else:
        worn = max(0, cover.protection - table.settings.staged_penetration)
        movement.put_cover(table, cover.but(protection=worn, durability=left))
    return True
