"""Hits that are settled by Penetration: on a large craft, or from a heavy weapon on a person."""

import math
from collections import Counter
from collections.abc import Sequence

from tracker.core.dice import expression as dice
from tracker.core.dice.questions import Roll
from tracker.core.engine.rule_tables import ChartRow
from tracker.core.state.log import Term, total
from tracker.core.state.model import Id
from tracker.core.text.wording import signed
from tracker.rules.cinematic.mechanics import armour, checks, cover, stats, vehicle_damage
from tracker.rules.cinematic.mechanics.hits import NO_ARMOUR, POINTS, Hit, Tallies, Tally, Working, scaled
from tracker.rules.cinematic.mechanics.vehicle_damage import nearest
from tracker.rules.cinematic.model.gear import BOMBS
from tracker.rules.cinematic.model.table import Game, crew, is_person, person, vehicle
from tracker.rules.cinematic.model.vehicle import Vehicle

LUCK_TEST = 15
_BY_FACING = {"front": (0, 1), "side": (-1, 0), "rear": (-2, -1), "top": (2, 0), "bottom": (-2, 0)}
"""What is added to the location die, and to the one for what lies within."""


def base_of(hit: Hit) -> int:
    """A hit's Penetration: a tenth of the average damage, doubled if armour-piercing and halved for d6s."""
    expression = dice.parse(hit.rated or hit.dice)
    small = bool(expression.sides) and set(expression.sides) == {6}
    average = max(0, expression.average + total(hit.bonus))
    return nearest(average / 10 * (2 if hit.piercing else 1) / (2 if small else 1))


def _terms(table: Game, hit: Hit, rounds: int) -> list[Term]:
    base = base_of(hit)
    terms = [
        Term("Penetration", base),
        Term("good hit", nearest(base / 2 * (max(0, hit.margin) // 10))),
        Term("further rounds", nearest(base / 4 * (rounds - 1))),
    ]
    factors = list(hit.factors)
    if hit.band:
        factors.append(
            (f"{hit.band} range", table.chart("penetration by range").named(hit.band).number("Penetration ×"))
        )
    if hit.direct and hit.special in BOMBS:
        factors.append(("direct hit", 5))
    divisor = armour.ammunition_divisors(table, hit.ammunition, True)[1]
    factors.append((f"{hit.ammunition} on hard", 1 / divisor if divisor else 0))
    for why, factor in factors:
        terms.append(Term(scaled(why, factor), nearest(total(terms) * factor) - total(terms), key=why))
    return terms[:1] + [term for term in terms[1:] if term.value]


def _less(name: str, value: int) -> list[Term]:
    """A term that subtracts the value; none for 0, which the log would write with a plus."""
    return [Term(name, -value)] if value else []


def _on_a_person(table: Game, hit: Hit, tally: Tally) -> Hit:
    """An anti-vehicle hit as an ordinary one, still to meet cover. A LUCK check makes it a graze."""
    who = hit.target
    # Penetration has already counted armour-piercing.
    plain = hit._replace(anti_vehicle=False, piercing=False, bonus=(), factors=())
    luck = stats.stat_terms(table, person(table, who), "LUCK")
    if checks.check(table, who, "LUCK", luck, LUCK_TEST).passed:
        tally.notes.append("only grazed")
        return plain._replace(dice="5d6", halves_armour=True)
    table.step("Heavy weapon", text=f"Penetration {base_of(hit)}, at {POINTS} damage a point", about=who)
    return plain._replace(dice=str(POINTS * base_of(hit)), heavy=True)


def against_armour(table: Game, roller: Id | None, hit: Hit, working: Working) -> None:
    """Worn armour stops all of a heavy hit or none of it. Only whole points of Penetration count."""
    who, points = hit.target, working.damage // POINTS
    working.add("less than a point", -(working.damage % POINTS))
    if not points:
        return
    value = nearest(armour.average_sp(table, person(table, who)) / 20)
    working.add(f"Armour Value {value}, at {POINTS} a point,", -POINTS * min(points, value))
    lost = NO_ARMOUR if points > value else POINTS * points
    if armour.average_sp(table, person(table, who)):
        table.step(
            "Armour", text="is destroyed" if points > value else f"holds, and loses {lost} SP", about=who
        )
    armour.wear_all(table, who, lost, lost)
    if points <= value:
        shock = table.roll(Roll(roller, "damage", "2d6", kind="damage"))
        working.terms += shock.terms
        # Armour that holds is never worse than armour that fails by one point.
        working.add(f"over the most of {POINTS}", min(0, POINTS - shock.total))


def _break_a_weapon(table: Game, craft: Vehicle, tally: Tally) -> None:
    if craft.working_weapons:
        index = vehicle_damage.random_weapon(table, craft, craft.working_weapons)
        vehicle_damage.break_weapon(table, craft.id, index)
        tally.notes.append(f"{craft.weapons[index].name} destroyed")


def _surface(table: Game, roller: Id | None, hit: Hit, tally: Tally) -> None:
    hint = "An exposed item is hit on 7 to 10."
    die = table.roll(Roll(roller, "for surface damage", kind="damage", hint=hint, faces_only=True)).value
    if die < 7:
        harm = "scratched paint"
    else:
        harm = "an exposed item destroyed" if base_of(hit) >= 3 else "an exposed item damaged"
    table.step("Surface", text=f"d10 {die}: {harm}")
    tally.notes.append(harm)


def _locate(table: Game, roller: Id | None, hit: Hit) -> str:
    def look_up(chart: str, purpose: str, by: int) -> str:
        die = table.roll(Roll(roller, purpose, kind="damage", faces_only=True)).value
        found = table.chart(chart).at(die + by).text("Location")
        table.step(
            "Location", text=f"d10 {die}" + (f" {signed(by)} ({hit.facing})" if by else "") + f": {found}"
        )
        return found

    outer, inner = _BY_FACING[hit.facing]
    area = hit.location or look_up("large locations", "location", outer)
    if area not in ("body", "hull", "turret"):
        return area
    turret = area == "turret" and vehicle(table, hit.target).turret
    return look_up("turret locations" if turret else "hull locations", "for what lies within", inner)


def _harm(table: Game, who: Id, system: str, row: ChartRow, tally: Tally) -> list[Hit]:
    craft, aboard = vehicle(table, who), crew(table, who)

    def happens(label: str, column: str) -> bool:
        return checks.chance(table, label, row.whole(column))

    if system == "fuel":
        return (
            vehicle_damage.fuel_explodes(table, who, tally) if happens("A fuel fire", "Fuel fire (%)") else []
        )
    if system == "crew":
        struck = [vehicle_damage.random_rider(table, aboard)] if aboard else []
        return [Hit(c.id, row.text("Crew damage")).from_within() for c in struck]
    volatile = system == "engine" or (system == "cargo" and craft.weapons)
    if volatile and happens("An explosion", "Explosion (%)"):
        vehicle_damage.wreck(table, who)
        tally.notes.append(f"the {'engine' if system == 'engine' else 'ammunition'} explodes")
        return [Hit(c.id, row.text("Crew damage")).from_within() for c in aboard]
    if system == "engine":
        table.update(who, damage={**craft.damage, "engine": craft.full("engine")})
    elif system == "cargo":
        tally.notes.append("one item lost" if row.text("Result") == "minor" else "all of it lost")
    elif system != "empty space":
        destroyed = happens(f"Destroying the {system}", "System destroyed (%)")
        if system == "motive gear":
            full = craft.full("motive gear")
            lost = full if destroyed else max(craft.damage.get("motive gear", 0), math.ceil(full / 2))
            table.update(who, damage={**craft.damage, "motive gear": lost})
        elif system == "weapon" and destroyed:
            _break_a_weapon(table, craft, tally)
        elif destroyed:
            tally.notes.append("one piece destroyed")
    return []


def _on_a_large_craft(table: Game, roller: Id | None, hit: Hit, rounds: int, tally: Tally) -> list[Hit]:
    craft = vehicle(table, hit.target)
    value = 0 if hit.sp_less >= NO_ARMOUR else vehicle_damage.armour_value(table, craft, hit.facing)
    terms = _terms(table, hit, rounds)
    if met := cover.cover_met(table, hit):
        terms += _less(met.name, math.ceil(met.protection / POINTS))
        if total(terms) <= 0:
            table.step(craft.ref, terms, f"stopped by the {met.name}")
            return []
    if hit.special == "microwaver":
        tally.specials.append(hit.special)
    terms += _less(f"{hit.facing} Armour Value", value)
    through = total(terms) >= 0 and armour.ammunition_divisors(table, hit.ammunition, True)[1] > 0
    table.step(craft.ref, terms, "gets through" if through else "stopped")
    if not through:
        _surface(table, roller, hit, tally)
        return []
    if hit.special == "flamethrower":
        tally.specials.append(hit.special)
    score = (Term("past armour", total(terms)), *_less("Body Value", vehicle_damage.body_value(craft)))
    rolled = table.roll(Roll(roller, "on the damage table", kind="damage", terms=score))
    row = table.chart("large damage").at(rolled.total)
    table.step("Damage", rolled.terms, row.text("Result"))
    if row.text("Result") == "surface":
        _surface(table, roller, hit, tally)
        return []
    system, tally.jolted = _locate(table, roller, hit), True
    tally.notes.append(f"{row.text('Result')} damage to the {system}")
    return _harm(table, craft.id, system, row, tally)


def land(table: Game, roller: Id | None, hits: Sequence[Hit], tallies: Tallies) -> list[Hit]:
    """Returns the ordinary hits that come of these. Rounds of one volley strike a large craft together."""
    following: list[Hit] = []
    for hit, rounds in Counter(hits).items():
        tally = tallies.setdefault(hit.target, Tally())
        if is_person(table, hit.target):
            following += [_on_a_person(table, hit, tally) for _ in range(rounds)]
        else:
            following += _on_a_large_craft(table, roller, hit, rounds, tally)
    return following
