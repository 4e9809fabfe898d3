"""All the hits of one attack or blast: rolled in one list, applied in order, and then the saves."""

from collections.abc import Sequence

from tracker.core.dice.questions import Roll, Rolled
from tracker.core.engine.display import Outcome
from tracker.core.errors import Refusal
from tracker.core.state.combatant import Owed
from tracker.core.state.log import Term
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, listed
from tracker.rules.cinematic.mechanics import (
    payloads,
    penetration,
    saves,
    side_effects,
    stats,
    vehicle_damage,
    wounds,
)
from tracker.rules.cinematic.mechanics.hits import Hit, Tallies, Tally, Working, covered, location_roll
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.conditions import ROUTED, helpless
from tracker.rules.cinematic.model.game import Game, crew, is_person, person
from tracker.rules.cinematic.model.gear import LOCATIONS

_WITH_EFFECTS = ("flamethrower", "taser", "microwaver", "EMP")


def locations_of(table: Game, who: Id) -> tuple[str, ...]:
    target = table.get(who)
    if isinstance(target, Person) or target.suit:
        return LOCATIONS
    return tuple(at for at in vehicle_damage.LOCATIONS if vehicle_damage.has_location(table, target, at))


def check_location(table: Game, who: Id, location: str | None) -> str:
    if location and location not in locations_of(table, who):
        raise Refusal(f"{ref(who)} has no {location} to hit. Try {listed(locations_of(table, who), 'or')}.")
    return location or ""


def _rolls(table: Game, roller: Id | None, hit: Hit, row: str) -> list[Roll]:
    target = table.get(hit.target)
    damage = Roll(roller, "damage", hit.dice, kind="damage", terms=hit.bonus, row=row)
    if hit.location:
        return [damage]
    if not isinstance(target, Person):
        return [location_roll(table, roller, vehicle_damage.location_chart(target), row), damage]
    hidden = covered(table.board.covers.get(hit.cover or ""))
    return [location_roll(table, roller, "locations", row, hidden), damage]


def _damage_terms(rolled: Rolled) -> tuple[Term, ...]:
    if rolled.given_total:
        return rolled.terms
    dice = Term("", rolled.value) if rolled.roll.dice.isdigit() else rolled.terms[-1]
    return (dice, *rolled.roll.terms)


def _by_penetration(table: Game, hit: Hit) -> bool:
    target = table.get(hit.target)
    return hit.anti_vehicle and not target.left_to_player if isinstance(target, Person) else target.large


def land(table: Game, roller: Id | None, hits: Sequence[Hit], tallies: Tallies) -> None:
    """Roll and apply the hits, and any that they set off, without the saves."""
    for hit in hits:
        if hit.special in _WITH_EFFECTS:
            tallies.setdefault(hit.target, Tally()).specials.append(hit.special)
    hits = [hit for hit in hits if hit.dice != "0" or hit.special not in _WITH_EFFECTS]
    if heavy := [hit for hit in hits if _by_penetration(table, hit)]:
        hits = [hit for hit in hits if hit not in heavy] + penetration.land(table, roller, heavy, tallies)
    several = len({hit.target for hit in hits} | tallies.keys()) > 1
    rows = [f"Hit {n}" + (f" on {ref(hit.target)}" if several else "") for n, hit in enumerate(hits, 1)]
    asks = [_rolls(table, roller, hit, row) for hit, row in zip(hits, rows, strict=True)]
    rolls = iter(table.roll_all(roll for pair in asks for roll in pair))
    for hit in hits:
        target, tally = table.get(hit.target), tallies.setdefault(hit.target, Tally())
        face = 0 if hit.location else next(rolls).value
        working = Working(_damage_terms(next(rolls)))
        for why, factor in hit.factors:
            working.add(why, int(working.damage * factor) - working.damage)
        tally.rolled += working.damage
        whose = f"{target.ref}, " if several else ""
        die = f" ({face})" if face else ""
        if isinstance(target, Person):
            name = hit.location or table.chart("locations").at(face).text("Location")
            at = next(location for location in LOCATIONS if location == name)
            vehicle_damage.through_bodywork(table, hit, working, tallies)
            following = wounds.on_the_shield(table, hit, at, working.damage)
            wounds.take_hit(table, hit, at, working, tally, f"{whose}{at if whose else at.capitalize()}{die}")
        else:
            part = hit.location or vehicle_damage.rolled_location(table, target, face)
            label = f"{whose}{part if whose else part.capitalize()}{die}"
            following = vehicle_damage.take_hit(table, hit, part, working, tally, label)
        if following:
            land(table, roller, following, tallies)


def _verdict(table: Game, who: Id, tally: Tally, fate: str) -> tuple[list[str], str]:
    """What the hits did to one target, in the GM's words and in the players'."""
    target = table.get(who)
    if not isinstance(target, Person):
        state = table.out(who).lower() or ("immobilised" if target.immobile else "")
        harm = [f"{tally.wounds} SDP lost"] if tally.wounds else []
        return [*harm, *dict.fromkeys(tally.notes), state], state or (
            "damaged" if tally.wounds or tally.jolted else ""
        )
    fate = "dead" if stats.dead(target) else fate
    harm = [count(tally.wounds, "wound")] if tally.wounds else []
    level = stats.level_at(table, target.wounds).name if harm and fate != "dead" else ""
    told = ", ".join(tally.notes) if target.left_to_player else fate or ("wounded" if harm else "")
    return [*harm, level, *dict.fromkeys(tally.notes), fate], told


def _shake(table: Game, hurt: Id) -> None:
    """Leave a rout check owed by whoever was wounded, or is in the vehicle that was."""
    for sheet in [person(table, hurt)] if is_person(table, hurt) else crew(table, hurt):
        owed = Owed(label="Rout check", call=Call(verb="cool", values={"who": sheet.id, "what": "Rout"}))
        if owed not in sheet.owed and not (sheet.has(ROUTED) or table.out(sheet.id)):
            table.update(sheet.id, owed=(*sheet.owed, owed))


def _taken_out(table: Game, who: Id) -> bool:
    """Being stunned counts only for someone who was not already."""
    before = table.campaign.encounter.combatants.get(who)
    return bool(table.out(who)) or (helpless(table.get(who)) and not (before and helpless(before)))


def conclude(table: Game, tallies: Tallies, *, stun_modifier: int = 0, about: Id | None = None) -> Outcome:
    """Saves, payloads and the log's outcome. Everyone is named but the one that the headline is `about`."""
    for who, tally in list(tallies.items()):
        for payload in tally.payloads:
            if payload != "smoke" and not stats.dead(person(table, who)):
                payloads.deliver(table, [who], payload, tallies, dart=True)
        if tally.specials:
            side_effects.take_effect(table, who, tally)
    wounded = [
        who for who, tally in tallies.items() if (tally.wounds or tally.jolted) and is_person(table, who)
    ]
    maimed = [who for who in wounded if tallies[who].maimed and table.settings.limb_death_save]
    fates = saves.after_wounds(table, wounded, stun_modifier, maimed)
    for who, tally in tallies.items():
        if (tally.wounds or tally.jolted) and table.settings.rout_reminders:
            _shake(table, who)
        words, told = _verdict(table, who, tally, fates.get(who, ""))
        name = "" if who == about else f"{ref(who)} "
        text = ", ".join(filter(None, words)) or "no damage"
        table.outcome(f"{name}({text})" if name else text, told=told and name + told)
    main = [about] if about in tallies and about else list(tallies)
    out = any(_taken_out(table, who) for who in main)
    return Outcome(bool(tallies), sum(tallies[who].wounds for who in main), out)


def inflict(table: Game, roller: Id | None, hits: Sequence[Hit], *, stun_modifier: int = 0) -> Outcome:
    tallies: Tallies = {}
    land(table, roller, hits, tallies)
    targets = {hit.target for hit in hits}
    return conclude(
        table, tallies, stun_modifier=stun_modifier, about=min(targets) if len(targets) == 1 else None
    )
