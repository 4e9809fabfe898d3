"""A hit on a small craft: armour by facing, the part that it strikes, and what may blow up."""

import math
from collections.abc import Sequence

from tracker.core.combat import conditions
from tracker.core.combat.chance import roll_among
from tracker.core.dice.questions import Roll
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.cinematic.mechanics import cover, stats
from tracker.rules.cinematic.mechanics.hits import NO_ARMOUR, Hit, Tallies, Tally, Working
from tracker.rules.cinematic.model import gear
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import DESTROYED
from tracker.rules.cinematic.model.gear import WEAPON_SDP
from tracker.rules.cinematic.model.table import Game, crew, vehicle
from tracker.rules.cinematic.model.vehicle import Facing, Part, Vehicle

LOCATIONS = ("body", "motive gear", "engine", "crew", "weapon", "turret", "cargo")
FUEL_FIRE = 3
"""The FIR of the burning fuel that reaches those aboard."""


def nearest(value: float) -> int:
    """Halves round up."""
    return int(value + 0.5)


def _on_facing(table: Game, front: int, facing: Facing) -> int:
    """That facing's share of a figure for the front, rounded up."""
    return math.ceil(front * table.chart("facings").named(facing).whole("Per cent of SP") / 100)


def armour_value(table: Game, craft: Vehicle, facing: Facing) -> int:
    if facing in craft.sp_facing or craft.wear.get(facing):
        return nearest(sp_now(table, craft, facing) / 20)
    return _on_facing(table, nearest(max(0, craft.sp - craft.ablation) / 20), facing)


def body_value(craft: Vehicle) -> int:
    return nearest(craft.sdp / 20)


def full_sp(table: Game, craft: Vehicle, facing: Facing) -> int:
    return craft.sp_facing.get(facing, _on_facing(table, craft.sp, facing))


def sp_now(table: Game, craft: Vehicle, facing: Facing) -> int:
    """The facing's SP, less the wear on that facing and on all."""
    if facing in craft.sp_facing:
        unworn = craft.sp_facing[facing] - craft.ablation
    else:
        unworn = _on_facing(table, max(0, craft.sp - craft.ablation), facing)
    return max(0, unworn - craft.wear.get(facing, 0))


def location_chart(craft: Vehicle) -> str:
    if craft.suit:
        return "locations"
    if craft.flies or craft.craft == "walker":
        return "aircraft locations" if craft.flies else "walker locations"
    return "armed vehicle locations" if craft.weapons or craft.turret else "vehicle locations"


def has_location(table: Game, craft: Vehicle, location: str) -> bool:
    if craft.suit:
        return location in gear.LOCATIONS
    if location == "weapon":
        return bool(craft.working_weapons)
    if location == "crew":
        return bool(crew(table, craft.id))
    return location in LOCATIONS and (location != "turret" or craft.turret)


def rolled_location(table: Game, craft: Vehicle, face: int) -> str:
    """The location for that face. One that the vehicle lacks gives way to the next in the table."""
    results = (table.chart(location_chart(craft)).at(higher).text("Location") for higher in range(face, 11))
    return next((location for location in results if has_location(table, craft, location)), "body")


def _chance(table: Game, label: str, in_ten: int) -> bool:
    hint = "It happens on a 1." if in_ten == 1 else f"It happens on 1 to {in_ten}."
    die = table.roll(Roll(None, f"for {label.lower()}", hint=hint, faces_only=True)).value
    table.step(label, text=f"d10 {die} against {in_ten} in 10: {'yes' if die <= in_ten else 'no'}")
    return die <= in_ten


def random_weapon(table: Game, craft: Vehicle, indexes: Sequence[int]) -> int:
    """One of these indexes into its weapons."""
    names = [craft.weapons[index].name for index in indexes]
    return indexes[roll_among(table, "for which weapon", names, faces_only=True)]


def random_rider(table: Game, aboard: Sequence[Person]) -> Person:
    return aboard[roll_among(table, "for who is hit", [c.ref for c in aboard], faces_only=True)]


def wreck(table: Game, who: Id) -> None:
    craft = vehicle(table, who)
    table.update(who, damage={**craft.damage, "body": craft.sdp}, speed=0, altitude=0, control="")
    conditions.apply(table, who, DESTROYED)


def break_weapon(table: Game, who: Id, index: int) -> None:
    weapons = list(vehicle(table, who).weapons)
    weapons[index] = weapons[index].but(broken=True)
    table.update(who, weapons=weapons)


def fuel_explodes(table: Game, who: Id, tally: Tally) -> list[Hit]:
    wreck(table, who)
    tally.notes.append("the fuel explodes")
    living = [c for c in crew(table, who) if not stats.dead(c)]
    return [Hit(c.id, f"{FUEL_FIRE}d6", "fire", sp_less=3 * FUEL_FIRE).from_within() for c in living]


def _hit_suit(table: Game, who: Id, location: str, damage: int, tally: Tally) -> None:
    """Damage powered armour by half the hit, rounded up. The caller gives its pilot the rest."""
    share = damage - damage // 2
    at = next((known for known in gear.LOCATIONS if known == location), gear.LOCATIONS[1])
    _hit_part(table, who, "body", share, tally)
    suit = vehicle(table, who)
    if at not in ("head", "torso", *suit.dead_limbs):
        lost = min(suit.limb_sdp, suit.limb_damage.get(at, 0) + share)
        table.update(who, limb_damage={**suit.limb_damage, at: lost})
        if lost == suit.limb_sdp:
            table.update(who, weapons=[w.but(broken=True) if w.limb == at else w for w in suit.weapons])
            tally.notes.append(f"its {at} is useless")


def _hit_part(table: Game, who: Id, part: Part, damage: int, tally: Tally) -> list[Hit]:
    """Take the damage off the part and off the body. Returns the hits that it sets off."""
    before = vehicle(table, who)
    lost = {p: min(before.full(p), before.damage.get(p, 0) + damage) for p in (part, "body")}
    table.update(who, damage=before.damage | lost)
    tally.wounds += damage
    craft = vehicle(table, who)
    if part == "engine" and craft.engine_crippled and not craft.has(DESTROYED):
        if _chance(table, "Fuel explosion", 1):
            return fuel_explodes(table, who, tally)
    elif part == "turret":
        mounted = [i for i, weapon in enumerate(craft.weapons) if weapon.in_turret and not weapon.broken]
        if mounted and craft.left("turret"):
            jarred = _chance(table, "A turret weapon failing", 2)
            mounted = [random_weapon(table, craft, mounted)] if jarred else []
        for index in mounted:
            break_weapon(table, who, index)
            tally.notes.append(f"{craft.weapons[index].name} is useless")
    return []


def _hit_weapon(table: Game, who: Id, damage: int, tally: Tally) -> list[Hit]:
    craft = vehicle(table, who)
    weapons, index = list(craft.weapons), random_weapon(table, craft, craft.working_weapons)
    lost = min(WEAPON_SDP, weapons[index].damaged + damage)
    weapon = weapons[index] = weapons[index].but(damaged=lost, broken=lost == WEAPON_SDP)
    table.update(who, weapons=weapons)
    _hit_part(table, who, "body", damage, tally)
    if not weapon.broken:
        return []
    tally.notes.append(f"{weapon.name} destroyed")
    if not _chance(table, "Weapon explosion", 1):
        return []
    tally.notes.append("it explodes")
    part = "turret" if weapon.in_turret and vehicle(table, who).turret else "body"
    return [Hit(who, weapon.damage, location=part, sp_less=NO_ARMOUR).from_within()]


def through_plating(table: Game, hit: Hit, craft: Vehicle, working: Working) -> str:
    """Take the facing's SP off the damage, and wear it if any is left. Returns the log's words for that."""
    sp, whose = sp_now(table, craft, hit.facing), "" if craft.id == hit.target else f"{craft.ref}'s "
    if hit.sp_less >= NO_ARMOUR:
        return ""
    counted = max(0, sp - hit.sp_less)
    if counted != sp:
        table.step(f"{hit.facing.capitalize()} SP", [("in full", sp), ("no use against this", counted - sp)])
    cover.against_barrier(table, hit, Term(f"{whose}{hit.facing} SP", counted), working)
    if craft.large or not (working.damage and counted and table.settings.staged_penetration):
        return ""
    table.update(craft.id, wear={**craft.wear, hit.facing: craft.wear.get(hit.facing, 0) + 1})
    return f"; {hit.facing} SP {sp} → {sp - 1}"


def through_bodywork(
    table: Game, hit: Hit, craft: Vehicle, location: str | None, working: Working, tallies: Tallies
) -> bool:
    """Whether anything reaches someone inside. What beats the vehicle's SP costs it SDP, and goes on."""
    through_plating(table, hit, craft, working)
    if working.damage and craft.suit:
        _hit_suit(table, craft.id, location or "", working.damage, tallies.setdefault(craft.id, Tally()))
        working.divide(f"shared with {craft.ref}", 2)
    elif working.damage and not craft.large:
        _hit_part(table, craft.id, "body", working.damage, tallies.setdefault(craft.id, Tally()))
    return working.damage > 0


def take_hit(table: Game, hit: Hit, location: str, damage: int, tally: Tally) -> list[Hit]:
    """Damage that got through. Returns the hits that follow from it: on the crew, or from an explosion."""
    who, craft = hit.target, vehicle(table, hit.target)
    if craft.suit:
        _hit_suit(table, who, location, damage, tally)
        pilots, at = crew(table, who)[:1], location if location in gear.LOCATIONS else "torso"
        if not (pilots and damage // 2):
            return []
        table.step(pilots[0].ref, text=f"takes half of the {damage}, and the suit the rest")
        return [hit.passed_on(pilots[0].id, damage // 2, at)]
    if location == "crew" and (aboard := crew(table, who)):
        return [hit.passed_on(random_rider(table, aboard).id, damage)]
    if location == "weapon" and has_location(table, craft, "weapon"):
        return _hit_weapon(table, who, damage, tally)
    if location == "cargo":
        tally.notes.append("cargo hit")
    return _hit_part(table, who, next((p for p in craft.parts if p == location), "body"), damage, tally)
