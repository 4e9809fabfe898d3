"""The one path of a hit: cover or a human shield, the vehicle, worn armour, and then the body.

A layer that stops a hit ends it. Side effects are noted only once the layers that can stop them are passed.
"""

from tracker.core.state.model import Id
from tracker.core.text.wording import listed
from tracker.rules.cinematic.mechanics import armour, cover, penetration, stats, vehicle_damage, wounds
from tracker.rules.cinematic.mechanics.cover import shield_body
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies, Tally, Working
from tracker.rules.cinematic.model.gear import LEGS, Location
from tracker.rules.cinematic.model.table import Game, is_person, person, vehicle

WITH_EFFECTS = ("flamethrower", "taser", "microwaver", "EMP")


def effect_only(hit: Hit) -> bool:
    """True for a weapon such as a taser, which has no damage to roll."""
    return hit.dice == "0" and hit.special in WITH_EFFECTS


def _on_the_shield(table: Game, hit: Hit, at: Location | None, damage: int) -> list[Hit]:
    """A living shield suffers the hit as well."""
    met = cover.cover_met(table, hit)
    body = shield_body(table, met.id) if met else None
    if body is None or hit.area or stats.dead(person(table, body)):
        return []
    return [hit.passed_on(body, damage, at or "")]


def _stopped_outside(table: Game, hit: Hit, at: Location | None, working: Working, tallies: Tallies) -> str:
    """Take the hit through cover and vehicle. Returns the name of what stops it, if anything does."""
    met = cover.cover_met(table, hit)
    in_the_way = met is not None and (met.level == "full" or at in cover.covered(met))
    if met and in_the_way and not cover.through_cover(table, hit, met, working):
        return f"the {met.name}"
    craft = cover.vehicle_met(table, hit)
    if craft and not vehicle_damage.through_bodywork(table, hit, craft, at, working, tallies):
        return craft.ref
    return ""


def _through_armour(table: Game, roller: Id | None, hit: Hit, at: Location | None, working: Working) -> bool:
    sheet = person(table, hit.target)
    if effect_only(hit):
        return not (at and armour.is_hard(sheet, at) and armour.sp_now(table, sheet, at))
    if hit.heavy:
        penetration.against_armour(table, roller, hit, working)
    if at == "head" and table.settings.head_doubling == "before armour":
        working.multiply("head", 2)
    if at and not hit.heavy:
        armour.resist(table, hit, at, working)
    return working.damage > 0


def on_a_person(
    table: Game,
    roller: Id | None,
    hit: Hit,
    at: Location | None,
    working: Working,
    tallies: Tallies,
    label: str,
) -> list[Hit]:
    """Returns the hits that follow from it. `at` is None only where the location makes no difference."""
    who, sheet, tally = hit.target, person(table, hit.target), tallies[hit.target]
    following = _on_the_shield(table, hit, at, working.damage)
    if barrier := _stopped_outside(table, hit, at, working, tallies):
        table.step(label, working.terms, f"stopped by {barrier}", about=who)
        return following
    if hit.special == "microwaver":
        tally.specials.append(hit.special)
    if sheet.left_to_player and not effect_only(hit):
        tally.notes.append(f"{working.damage}{' stun' if hit.stun_only else ''} to the {at}")
        table.step(label, working.terms, f"for {sheet.ref}'s player to record", about=who)
    elif not _through_armour(table, roller, hit, at, working):
        table.step(label, working.terms, "stopped by armour", about=who)
        return following
    elif at and not effect_only(hit):
        wounds.to_the_body(table, hit, at, working, tally, label)
    if hit.special in ("flamethrower", "taser"):
        tally.specials.append(hit.special)
    return following


def on_a_vehicle(table: Game, hit: Hit, part: str, working: Working, tally: Tally, label: str) -> list[Hit]:
    """A hit that is counted in SDP. Returns the hits that follow: on the crew, or from an explosion."""
    met = cover.cover_met(table, hit)
    if met and not cover.through_cover(table, hit, met, working):
        table.step(label, working.terms, f"stopped by the {met.name}")
        return []
    if hit.special == "microwaver":
        tally.specials.append(hit.special)
    if effect_only(hit):
        return []
    worn = vehicle_damage.through_plating(table, hit, vehicle(table, hit.target), working)
    if not working.damage:
        table.step(label, working.terms, "stopped")
        return []
    if hit.special == "flamethrower":
        tally.specials.append(hit.special)
    # What goes on into the crew gains the ammunition's bonus when it reaches one of them.
    if part != "crew":
        working.add(hit.ammunition, armour.bonus_if_through(table, hit))
    table.step(label, working.terms, f"gets through{worn}")
    return vehicle_damage.take_hit(table, hit, part, working.damage, tally)


def describe(table: Game, hit: Hit) -> str:
    """What the hit would meet before armour, for the action bar. Empty if the target is in the open."""
    sheet, met, craft = table.get(hit.target), cover.cover_met(table, hit), cover.vehicle_met(table, hit)
    words = []
    if met and (met.level == "full" or hit.location in cover.covered(met) or not is_person(table, sheet.id)):
        words.append(f"cover counts: {met.name}, SP {met.protection}")
    elif met:
        hidden = listed(dict.fromkeys("legs" if at in LEGS else at for at in cover.covered(met)))
        words.append(f"cover hides the {hidden}")
    elif sheet.cover:
        words.append("their cover does not count")
    if craft:
        words.append(f"through {craft.ref}'s SP {vehicle_damage.sp_now(table, craft, hit.facing)}")
    elif around := cover.vehicle_around(table, hit.target, hit.attacker):
        words.append(f"{around.ref} is no cover")
    return "; ".join(words)
