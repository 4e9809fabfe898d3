"""A hit on a small craft: armour by facing, the part that it strikes, and what may blow up."""

from tracker.core.combat import conditions
from tracker.core.dice.questions import Roll
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import armour
from tracker.rules.cinematic.mechanics.hits import (
    NO_ARMOUR,
    Hit,
    Tallies,
    Tally,
    Working,
    through_cover,
    vehicle_around,
)
from tracker.rules.cinematic.model import gear
from tracker.rules.cinematic.model.conditions import DESTROYED
from tracker.rules.cinematic.model.game import Game, crew, vehicle
from tracker.rules.cinematic.model.gear import WEAPON_SDP
from tracker.rules.cinematic.model.vehicle import Facing, Part, Vehicle

LOCATIONS = ("body", "motive gear", "engine", "crew", "weapon", "turret", "cargo")
FUEL_FIRE = 3
"""The FIR of the burning fuel that reaches those aboard."""


def nearest(value: float) -> int:
    """Halves round up."""
    return int(value + 0.5)


def armour_value(table: Game, craft: Vehicle, facing: Facing) -> int:
    share = table.chart("facings").named(facing).whole("Per cent of SP")
    if facing in craft.sp_facing:
        return nearest(sp_now(table, craft, facing) / 20)
    return -(-nearest(max(0, craft.sp - craft.ablation) / 20) * share // 100)


def body_value(craft: Vehicle) -> int:
    return nearest(craft.sdp / 20)


def full_sp(table: Game, craft: Vehicle, facing: Facing) -> int:
    share = table.chart("facings").named(facing).whole("Per cent of SP")
    return craft.sp_facing.get(facing, -(-craft.sp * share // 100))


def sp_now(table: Game, craft: Vehicle, facing: Facing) -> int:
    if facing in craft.sp_facing:
        return max(0, craft.sp_facing[facing] - craft.ablation)
    share = table.chart("facings").named(facing).whole("Per cent of SP")
    return -(-max(0, craft.sp - craft.ablation) * share // 100)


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
        return any(not weapon.broken for weapon in craft.weapons)
    if location == "crew":
        return bool(crew(table, craft.id))
    return location in LOCATIONS and (location != "turret" or craft.turret)


def rolled_location(table: Game, craft: Vehicle, face: int) -> str:
    """A result that the vehicle does not have moves up the table."""
    results = (table.chart(location_chart(craft)).at(higher).text("Location") for higher in range(face, 11))
    return next((location for location in results if has_location(table, craft, location)), "body")


def _chance(table: Game, label: str, in_ten: int) -> bool:
    hint = "It happens on a 1." if in_ten == 1 else f"It happens on 1 to {in_ten}."
    die = table.roll(Roll(None, f"for {label.lower()}", hint=hint, faces_only=True)).value
    table.step(label, text=f"d10 {die} against {in_ten} in 10: {'yes' if die <= in_ten else 'no'}")
    return die <= in_ten


def one_of(table: Game, purpose: str, names: list[str]) -> int:
    if len(names) == 1:
        return 0
    hint = ", ".join(f"{face} {name}" for face, name in enumerate(names, 1))
    return table.roll(Roll(None, purpose, f"1d{len(names)}", hint=hint, faces_only=True)).value - 1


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
    return [Hit(aboard.id, f"{FUEL_FIRE}d6", "fire", sp_less=3 * FUEL_FIRE) for aboard in crew(table, who)]


def _hit_suit(table: Game, hit: Hit, location: str, damage: int, tally: Tally) -> list[Hit]:
    """Half to the suit, with the odd point, and half to its pilot."""
    who, share = hit.target, damage - damage // 2
    at = next((known for known in gear.LOCATIONS if known == location), gear.LOCATIONS[1])
    _hit_part(table, who, "body", share, tally)
    suit = vehicle(table, who)
    if at not in ("head", "torso", *suit.dead_limbs):
        lost = min(suit.limb_sdp, suit.limb_damage.get(at, 0) + share)
        table.update(who, limb_damage={**suit.limb_damage, at: lost})
        if lost == suit.limb_sdp:
            table.update(who, weapons=[w.but(broken=True) if w.limb == at else w for w in suit.weapons])
            tally.notes.append(f"its {at} is useless")
    pilots = crew(table, who)[:1] if damage // 2 else []
    return [Hit(pilot.id, str(damage // 2), hit.damage_type, location=at) for pilot in pilots]


def _hit_part(table: Game, who: Id, part: Part, damage: int, tally: Tally) -> list[Hit]:
    """It comes off the part and off the whole. Returns the hits that it sets off."""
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
            names = [craft.weapons[index].name for index in mounted]
            jarred = _chance(table, "A turret weapon failing", 2)
            mounted = [mounted[one_of(table, "for which weapon", names)]] if jarred else []
        for index in mounted:
            break_weapon(table, who, index)
            tally.notes.append(f"{craft.weapons[index].name} is useless")
    return []


def _hit_weapon(table: Game, who: Id, damage: int, tally: Tally) -> list[Hit]:
    weapons = list(vehicle(table, who).weapons)
    working = [index for index, weapon in enumerate(weapons) if not weapon.broken]
    index = working[one_of(table, "for which weapon", [weapons[i].name for i in working])]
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
    return [Hit(who, weapon.damage, location=part, sp_less=NO_ARMOUR)]


def through_bodywork(table: Game, hit: Hit, working: Working, tallies: Tallies) -> None:
    """A vehicle is full cover to those in it: what beats its SP costs it SDP, and goes on."""
    craft = vehicle_around(table, hit.target) if hit.enclosed else None
    if craft is None:
        return
    working.divide(f"{hit.ammunition} on metal", armour.ammunition_divisors(table, hit.ammunition, True)[1])
    sp = sp_now(table, craft, hit.facing) // (2 if hit.piercing else 1)
    working.add(f"{craft.ref}'s {hit.facing} SP", -sp)
    if working.damage and not craft.large:
        table.update(craft.id, ablation=craft.ablation + (bool(sp) and table.settings.staged_penetration))
        _hit_part(table, craft.id, "body", working.damage, tallies.setdefault(craft.id, Tally()))


def take_hit(table: Game, hit: Hit, location: str, working: Working, tally: Tally, label: str) -> list[Hit]:
    """Returns the hits that follow from it: on the crew, or from an explosion."""
    who, craft = hit.target, vehicle(table, hit.target)
    through_cover(table, hit, working)
    working.divide(f"{hit.ammunition} on metal", armour.ammunition_divisors(table, hit.ammunition, True)[1])
    sp = max(0, sp_now(table, craft, hit.facing) - hit.sp_less) // (2 if hit.piercing else 1)
    working.terms += [Term(f"{hit.facing} SP", -sp)] if sp else []
    damage = working.damage
    if not damage:
        table.step(label, working.terms, "stopped")
        return []
    worn = bool(sp) and table.settings.staged_penetration
    table.update(who, ablation=craft.ablation + worn)
    after = sp_now(table, vehicle(table, who), "front")
    table.step(label, working.terms, "gets through" + (f"; SP {after + 1} → {after}" if worn else ""))
    if craft.suit:
        return _hit_suit(table, hit, location, damage, tally)
    if location == "crew" and (aboard := crew(table, who)):
        struck = aboard[one_of(table, "for who is hit", [ref(c.id) for c in aboard])]
        return [Hit(struck.id, str(damage), hit.damage_type, hit.piercing)]
    if location == "weapon" and has_location(table, craft, "weapon"):
        return _hit_weapon(table, who, damage, tally)
    if location == "cargo":
        tally.notes.append("cargo hit")
    return _hit_part(table, who, next((p for p in craft.parts if p == location), "body"), damage, tally)
