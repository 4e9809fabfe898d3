"""An attack from start to finish: its cost, the reactions, the roll, and the hit or the miss."""

from dataclasses import replace

from tracker.core.combat import conditions, fire, gas
from tracker.core.combat.ranges import remember_if_unmapped, warn_if_out_of_sight
from tracker.core.combat.turn_state import update_turn
from tracker.core.dice.questions import Option
from tracker.core.engine.display import Outcome
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.tactical.mechanics import action_costs, ammunition, checks, cover, ranges, weapons
from tracker.rules.tactical.mechanics.attack import Attack, check_for, plain_hit
from tracker.rules.tactical.mechanics.checks import Check, Grade
from tracker.rules.tactical.mechanics.damage import Hit, land
from tracker.rules.tactical.model.conditions import DEAD
from tracker.rules.tactical.model.gear import UNARMED
from tracker.rules.tactical.model.table import Game
from tracker.rules.tactical.reactions import defences, held

_NO_REACTION = Option("none", "No reaction")


def headline(attack: Attack) -> str:
    who, weapon = ref(attack.who), attack.weapon.name
    target = ref(attack.target) + (f" in the {attack.location}" if attack.location else "")
    if attack.manner == "throw":
        return f"{who} throws {weapon} at {target}"
    verb = "shoots at" if attack.manner == "shoot" else "strikes at"
    if attack.executes:
        verb = "tries to execute"
    return f"{who} {verb} {target} " + ("unarmed" if weapon == UNARMED else f"with {weapon}")


def declare(table: Game, attack: Attack, check: Check, actions: int) -> Outcome:
    """Every attack on the action bar starts here: range and sight, then its cost, then `resolve`."""
    _warn(table, attack, check)
    before = table.get(attack.who)
    if action_costs.on_own_turn(table, attack.who, actions):
        update_turn(table, attack.who, attacks=before.turn.attacks + 1)
    action_costs.spend(table, attack.who, actions)
    outcome = resolve(table, attack, check)
    if outcome is None:
        table.update(attack.who, turn=before.turn, held=before.held, reacted=before.reacted)
    return outcome or Outcome()


def _warn(table: Game, attack: Attack, check: Check) -> None:
    who, target = ref(attack.who), ref(attack.target)
    if attack.feet > ranges.reach(table, attack.range):
        fails = ", so the attack fails" if attack.manner == "strike" else ""
        table.warn(f"{target} is beyond {attack.range} range{fails}.")
    if attack.manner == "shoot" and ammunition.is_empty(table, table.get(attack.who), attack.weapon):
        table.warn(f"{who}'s {attack.weapon.name} is empty.")
    warn_if_out_of_sight(table, attack.who, attack.target)
    shelter = cover.against(table, attack.target, attack.who)
    if attack.location and shelter and shelter.full and shelter.modifier in check.modifiers:
        table.warn(f"{target} is in full cover, so {who} may have no line of sight to the {attack.location}.")


def resolve(table: Game, attack: Attack, check: Check, *, interrupts: bool = False) -> Outcome | None:
    """None if it is put off for a held action. Nobody can react to an attack that `interrupts` another."""
    if attack.manner != "throw":
        weapons.draw(table, attack.who, attack.weapon)
    table.update(attack.who, hidden=False)
    remember_if_unmapped(table, attack.who, attack.target, attack.feet)
    table.begin(headline(attack))
    if attack.manner == "strike" and attack.feet > ranges.reach(table, "Melee"):
        table.outcome("out of reach, so it fails", told="out of reach")
        return Outcome()
    choice = _NO_REACTION.value if interrupts else _ask_for_reactions(table, attack, check)
    while isinstance(choice, held.Interruption):
        if choice.attack is None:
            _put_off(table, choice.who)
            return None
        if not _survives(table, attack, choice.attack):
            return Outcome()
        table.begin(headline(attack))
        choice = _ask_for_reactions(table, attack, check)
    return _carry_out(table, attack, check, choice)


def _ask_for_reactions(table: Game, attack: Attack, check: Check) -> str | held.Interruption:
    own, interruptions = defences.options(table, attack, check), held.interruptions(table, attack)
    question = f"Does {ref(attack.target)} react to {ref(attack.who)}?"
    words = question
    if any(each.who != attack.target for each in interruptions.values()):
        words = f"Does anyone react to {ref(attack.who)}'s attack on {ref(attack.target)}?"
    elif table.settings.reaction_needs_action and not interruptions:
        words += " It takes an action too."
    # The app parries and catches. It does not dive, which costs a second action to stand up.
    sensible = next((option.value for option in own if option.value != "dive"), None)
    default = sensible if table.app_decides(attack.target) else None
    choice = table.choose(attack.target, words, [_NO_REACTION, *own, *interruptions], default, key=question)
    return next((each for option, each in interruptions.items() if option.value == choice), choice)


def _put_off(table: Game, holder: Id) -> None:
    table.announce(f"put off for {ref(holder)}'s held action")
    action_costs.release_held(table, holder)


def _survives(table: Game, attack: Attack, counter: Attack) -> bool:
    """Play the held attack. False if it leaves the first attacker unable to go on."""
    entry = len(table.entries) - 1
    table.announce(f"{ref(counter.who)} goes first")
    action_costs.react(table, counter.who, paid=True)
    table.update(counter.who, held=None)
    resolve(table, counter, check_for(table, counter), interrupts=True)
    if table.out(attack.who):
        table.outcome("never made", told="never made", index=entry)
    return not table.out(attack.who)


def _carry_out(table: Game, attack: Attack, check: Check, choice: str) -> Outcome:
    if attack.manner == "shoot":
        ammunition.spend(table, attack.who, attack.weapon.name)
    hit = plain_hit(table, attack, check)
    shelter, place = cover.against(table, attack.target, attack.who), table.place(attack.target)
    reaction, if_dived = defences.Reaction(), defences.against_dive(table, attack, check)
    if choice != _NO_REACTION.value:
        reaction = defences.react(table, attack, choice)
    if reaction.dived:
        check = if_dived
    if attack.manner == "throw":
        _let_go(table, attack, reaction.caught)
    outcome = Outcome()
    if reaction.half_damage:
        outcome = land(table, hit.halved("by the catch"))
    elif not reaction.stopped:
        counts = shelter is not None and shelter.modifier in check.modifiers
        outcome = _roll(table, attack, check, hit, shelter if counts else None)
    if reaction.strikes_back:
        back = Attack(
            attack.target, attack.who, reaction.strikes_back, "strike", attack.feet, strikes_back=True
        )
        resolve(table, back, check_for(table, back))
    if reaction.dived:
        _land_among_hazards(table, attack.target, place)
    return outcome


def _roll(table: Game, attack: Attack, check: Check, hit: Hit, shelter: cover.Shelter | None) -> Outcome:
    result = checks.make(table, check)
    if attack.executes:
        return _execute(table, attack.target, result.passed)
    if result.passed:
        critical = result.grade == Grade.EXTREME_SUCCESS
        extra = table.chart("criticals").at(result.margin).whole("Extra damage") if critical else 0
        table.outcome("critical hit" if critical else "hit", told="a critical hit" if critical else "a hit")
        damage = (*hit.damage, Term("Critical", extra))
        return land(table, replace(hit, damage=damage, location=attack.location, critical=critical))
    table.outcome("miss", told="a miss")
    outcome = cover.take_miss(table, shelter, hit, attack.who) if shelter else Outcome()
    weapon = attack.weapon
    flimsy = weapon.improvised and result.grade == Grade.EXTREME_FAILURE and attack.manner != "throw"
    if flimsy and table.agree(None, f"An extreme failure. Does {weapon.name} break?"):
        weapons.lose(table, attack.who, weapon, "broken")
        table.announce(f"{weapon.name} breaks")
    return outcome


def _execute(table: Game, victim: Id, passed: bool) -> Outcome:
    if passed:
        conditions.apply(table, victim, DEAD)
    table.announce("dead" if passed else "no effect")
    return Outcome(hit=passed, out=passed)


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
