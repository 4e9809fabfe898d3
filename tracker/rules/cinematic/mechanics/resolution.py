"""Resolving the hits of one attack or blast: rolled in one list, applied in order, and then the saves."""

from collections.abc import Sequence

from tracker.core.dice.questions import Roll, Rolled
from tracker.core.engine.display import Outcome
from tracker.core.state.combatant import Owed
from tracker.core.state.log import Term
from tracker.core.state.model import Call, Id
from tracker.core.text.references import mentioned, ref
from tracker.rules.cinematic.mechanics import (
    cover,
    layers,
    locations,
    outcomes,
    payloads,
    penetration,
    saves,
    side_effects,
    stats,
    vehicle_damage,
)
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies, Tally, Working, with_damage_stated
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import ROUTED
from tracker.rules.cinematic.model.table import Game, crew, is_person, person, vehicle


def _needs_location(table: Game, hit: Hit) -> bool:
    """Whether to roll a location. A taser's matters only to someone in hard armour."""
    target = table.get(hit.target)
    if layers.effect_only(hit):
        return not hit.location and isinstance(target, Person) and any(layer.hard for layer in target.armour)
    return not hit.location


def _damage_terms(rolled: Rolled) -> tuple[Term, ...]:
    if rolled.given_total:
        return rolled.terms
    dice = Term("", rolled.value) if rolled.roll.dice.isdigit() else rolled.terms[-1]
    return (dice, *rolled.roll.terms)


def _by_penetration(table: Game, hit: Hit) -> bool:
    target = table.get(hit.target)
    if layers.effect_only(hit):
        return False
    if isinstance(target, Person):
        return hit.anti_vehicle and not target.left_to_player and penetration.base_of(hit) > 0
    return target.large


def _part_struck(table: Game, hit: Hit, face: int) -> str:
    craft = vehicle(table, hit.target)
    part = hit.location or (vehicle_damage.rolled_location(table, craft, face) if face else "body")
    riders_are_hit_anyway = hit.area and not any(cover.shelter(table, c.id) for c in crew(table, craft.id))
    return "body" if part == "crew" and riders_are_hit_anyway else part


def _label(who: Id, where: str, face: int, named: bool) -> str:
    place = where + (f" ({face})" if face else "")
    return f"{ref(who)}, {place}" if named else place.capitalize()


def _must_name(table: Game, hits: Sequence[Hit], tallies: Tallies) -> bool:
    """Whether the headline leaves in doubt whose hits these are."""
    in_headline = set(mentioned(table.entries[-1].headline)) if table.entries else set()
    doubtful = (hit.area or hit.target == hit.attacker or hit.target not in in_headline for hit in hits)
    return len(tallies) > 1 or any(doubtful)


def land(table: Game, roller: Id | None, hits: Sequence[Hit], tallies: Tallies) -> None:
    """Roll and apply the hits, and any that they set off, without the saves."""
    for hit in hits:
        tally = tallies.setdefault(hit.target, Tally())
        if hit.special == "EMP":
            tally.specials.append(hit.special)
    hits = [with_damage_stated(table, hit) for hit in hits]
    hits = [hit for hit in hits if not (hit.special == "EMP" and layers.effect_only(hit))]
    if heavy := [hit for hit in hits if _by_penetration(table, hit)]:
        hits = [hit for hit in hits if hit not in heavy] + penetration.land(table, roller, heavy, tallies)
    tallies.update({hit.target: Tally() for hit in hits if hit.target not in tallies})
    named = _must_name(table, hits, tallies)
    located, asks = [_needs_location(table, hit) for hit in hits], []
    for index, hit in enumerate(hits):
        row = f"Hit {index + 1}" + (f" on {ref(hit.target)}" if named else "")
        if located[index]:
            asks.append(locations.roll_for(table, roller, hit, row, hits[index - 1].location))
        asks.append(Roll(roller, "damage", hit.dice, kind="damage", terms=hit.bonus, row=row))
    rolls, previous = iter(table.roll_all(asks)), ""
    for hit, has_die in zip(hits, located, strict=True):
        face, rolled, tally = next(rolls).value if has_die else 0, next(rolls), tallies[hit.target]
        working = Working(() if layers.effect_only(hit) else _damage_terms(rolled))
        for why, factor in hit.factors:
            working.multiply(why, factor)
        tally.rolled += working.damage
        if is_person(table, hit.target):
            at = None
            if face or hit.location:
                at, face = locations.on_a_person(table, roller, hit, face, previous)
            die = locations.die_to_show(table, roller, hit.target, face)
            previous, label = at or "", _label(hit.target, at or hit.special, die, named)
            following = layers.on_a_person(table, roller, hit, at, working, tallies, label)
        else:
            part = _part_struck(table, hit, face)
            label = _label(hit.target, part, locations.die_to_show(table, roller, hit.target, face), named)
            following = layers.on_a_vehicle(table, hit, part, working, tally, label)
        if following:
            land(table, roller, following, tallies)


def _leave_rout_check(table: Game, hurt: Id) -> None:
    """Leave a rout check owed by whoever was wounded, or is in the vehicle that was."""
    shaken = [person(table, hurt)] if is_person(table, hurt) else crew(table, hurt)
    for sheet in shaken:
        owed = Owed(label="Rout check", call=Call(verb="cool", values={"who": sheet.id, "what": "Rout"}))
        if owed not in sheet.owed and not (sheet.has(ROUTED) or table.out(sheet.id)):
            table.update(sheet.id, owed=(*sheet.owed, owed))


def settle(table: Game, tallies: Tallies, *, stun_modifier: int = 0, about: Id | None = None) -> None:
    """Payloads, side effects and saves. The lines name everyone but the one that the headline is `about`."""
    for who, tally in list(tallies.items()):
        for payload in tally.payloads:
            if payload != "smoke" and not stats.dead(person(table, who)):
                payloads.deliver(table, [who], payload, tallies, dart=True)
        if tally.specials:
            side_effects.take_effect(table, who, tally)
    hurt = [who for who, tally in tallies.items() if tally.wounds or tally.jolted]
    wounded = [who for who in hurt if is_person(table, who)]
    maimed = [who for who in wounded if tallies[who].lost and table.settings.limb_death_save]
    fates = saves.after_wounds(table, wounded, stun_modifier, maimed, named=wounded != [about])
    for who, fate in fates.items():
        tallies[who].fate = fate
    if table.settings.rout_reminders:
        for who in hurt:
            _leave_rout_check(table, who)


def conclude(table: Game, tallies: Tallies, *, stun_modifier: int = 0, about: Id | None = None) -> Outcome:
    settle(table, tallies, stun_modifier=stun_modifier, about=about)
    return outcomes.report(table, tallies, about)
