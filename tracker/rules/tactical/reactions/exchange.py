"""An attack from start to finish: the target's reaction, the roll, and the hit or the miss."""

import math
from dataclasses import replace

from tracker.core.combat import fire, gas
from tracker.core.engine.display import Outcome
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.tactical.mechanics import checks, cover, ranges, weapons
from tracker.rules.tactical.mechanics.attack import Attack, base_damage, check_for
from tracker.rules.tactical.mechanics.checks import Check, Grade
from tracker.rules.tactical.mechanics.damage import Hit, land
from tracker.rules.tactical.model.gear import UNARMED
from tracker.rules.tactical.model.settings import Game
from tracker.rules.tactical.reactions import defences


def headline(attack: Attack) -> str:
    who, weapon = ref(attack.who), attack.weapon.name
    target = ref(attack.target) + (f" in the {attack.location}" if attack.location else "")
    if attack.manner == "throw":
        return f"{who} throws {weapon} at {target}"
    verb = "shoots at" if attack.manner == "shoot" else "strikes at"
    fully = "commits and " if attack.committed else ""
    return f"{who} {fully}{verb} {target}" + (f" with {weapon}" if weapon != UNARMED else "")


def resolve(table: Game, attack: Attack, check: Check) -> Outcome:
    table.begin(headline(attack))
    if attack.manner == "strike" and attack.feet > ranges.reach(table, "Melee"):
        table.outcome("out of reach, so it fails", told="out of reach")
        return Outcome()
    hit = Hit(attack.target, (base_damage(table, attack, check),), unmitigated=attack.weapon.unmitigated)
    shelter, place = cover.against(table, attack.target, attack.who), table.place(attack.target)
    reaction = defences.offer(table, attack)
    if reaction.dived:
        # They are in the air: the old cover is left behind and the new is not yet reached.
        left = tuple(each for each in check.modifiers if not shelter or each != shelter.modifier)
        check = replace(check, modifiers=left).plus(defences.DIVING)
    if attack.manner == "throw":
        _let_go(table, attack, reaction.caught)
    outcome = Outcome()
    if reaction.half_damage:
        half = Term(f"{attack.weapon.name}, halved", math.ceil(hit.damage[0].value / 2))
        outcome = land(table, replace(hit, damage=(half,)))
    elif not reaction.stopped:
        outcome = _roll(
            table, attack, check, hit, shelter if shelter and shelter.modifier in check.modifiers else None
        )
    if reaction.strikes_back:
        back = Attack(attack.target, attack.who, reaction.strikes_back, "strike", attack.feet)
        resolve(table, back, check_for(table, back))
    if reaction.dived:
        _land_among_hazards(table, attack.target, place)
    return outcome


def _roll(table: Game, attack: Attack, check: Check, hit: Hit, shelter: cover.Shelter | None) -> Outcome:
    result = checks.make(table, check)
    if result.passed:
        critical = result.grade == Grade.EXTREME_SUCCESS
        extra = table.chart("criticals").at(result.margin).whole("Extra damage") if critical else 0
        table.outcome("critical hit" if critical else "hit", told="a critical hit" if critical else "a hit")
        damage = (*hit.damage, Term("Critical", extra))
        return land(table, replace(hit, damage=damage, location=attack.location, critical=critical))
    table.outcome("miss", told="a miss")
    outcome = cover.take_miss(table, shelter, hit) if shelter else Outcome()
    weapon = attack.weapon
    flimsy = weapon.improvised and result.grade == Grade.EXTREME_FAILURE and attack.manner != "throw"
    if flimsy and table.agree(None, f"An extreme failure. Does {weapon.name} break?"):
        weapons.lose(table, attack.who, weapon, "broken")
        table.announce(f"{weapon.name} breaks")
    return outcome


def _let_go(table: Game, attack: Attack, caught: bool) -> None:
    weapons.lose(table, attack.who, attack.weapon, None if caught else "dropped")
    if caught:
        catcher = table.get(attack.target)
        hands = [weapon.name for weapon in catcher.in_hand]
        table.update(catcher.id, weapons=(*catcher.weapons, attack.weapon), hands=hands)


def _land_among_hazards(table: Game, who: Id, left: Id | None) -> None:
    """Fire and gas where a dive ends. Run after the attack, so that its working stays in one log entry."""
    if table.place(who) != left:
        fire.burn_where_standing(table, who)
    for cloud in list(table.board.clouds.values()):
        if who in gas.newly_inside(table, cloud):
            gas.announce_contact(table, f"{ref(who)} lands in the", cloud.payload)
            gas.dose(table, cloud.id)
