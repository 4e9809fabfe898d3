"""What a target may do once an attack is declared, and before it is rolled."""

from dataclasses import dataclass, replace

from tracker.core.actions.map_tools import new_cover
from tracker.core.combat import conditions, movement
from tracker.core.dice.questions import Option
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.core.text.references import ref
from tracker.rules.tactical.mechanics import action_costs, checks, cover, ranges, weapons
from tracker.rules.tactical.mechanics.attack import Attack
from tracker.rules.tactical.mechanics.checks import Check, Grade
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.conditions import PRONE, UNAWARE, immobile
from tracker.rules.tactical.model.gear import Weapon
from tracker.rules.tactical.model.table import Game

DIVE_FEET = 10
DIVING = checks.harder("Diving", 2)


@dataclass(frozen=True)
class Reaction:
    """What the target's reaction does to the attack. The default changes nothing."""

    dived: bool = False
    stopped: bool = False
    """There is no attack roll."""
    half_damage: bool = False
    caught: bool = False
    strikes_back: Weapon | None = None


def can_dive(sheet: Person) -> bool:
    return not (sheet.has(PRONE) or immobile(sheet))


def parrying_weapons(table: Game, sheet: Person) -> list[Weapon]:
    return [weapon for weapon in sheet.in_hand if weapon.melee] or [weapons.fist(table)]


def _unaware(table: Game, attack: Attack) -> bool:
    return attack.unaware or table.get(attack.target).has(UNAWARE)


def against_dive(table: Game, attack: Attack, check: Check) -> Check:
    """The check against someone in mid-dive, who has left the old cover and not yet reached the new."""
    shelter = cover.against(table, attack.target, attack.who)
    left = tuple(each for each in check.modifiers if not shelter or each != shelter.modifier)
    return replace(check, modifiers=left).plus(DIVING)


def options(table: Game, attack: Attack, check: Check) -> list[Option]:
    """The target's possible reactions. Each label says what it would change."""
    target = table.get(attack.target)
    wanted = target.player or table.settings.offer_reactions == "everyone" or table.app_decides(target.id)
    if not wanted or action_costs.bar_to_reacting(table, target.id):
        return []
    if attack.manner == "strike":
        held = parrying_weapons(table, target)
        return [Option(f"parry {w.name}", f"Parry: {w.name} stops it on DC {w.use_dc}") for w in held]
    found = []
    if attack.manner == "throw":
        dc = table.chart("checks").named("Catch or deflect").whole("DC")
        found.append(Option("catch", f"Catch or deflect: on DC {dc}, half damage and no attack roll"))
    if can_dive(target):
        found.append(Option("dive", _dive_label(table, attack, check)))
    return found


def _dive_label(table: Game, attack: Attack, check: Check) -> str:
    name = "Dive if they notice" if _unaware(table, attack) else "Dive for cover"
    dc, shelter = against_dive(table, attack, check).dc, cover.against(table, attack.target, attack.who)
    change = f"DC stays {dc}" if dc == check.dc else f"DC {check.dc} → {dc}"
    return f"{name}: {change}, " + (f"leaves {shelter.name}, " if shelter else "") + "ends prone"


def react(table: Game, attack: Attack, choice: str) -> Reaction:
    """`choice` is the value of one of the `options`."""
    if choice == "dive":
        return _dive(table, attack)
    action_costs.react(table, attack.target)
    if choice == "catch":
        return _catch(table, attack)
    held = parrying_weapons(table, table.get(attack.target))
    return _parry(table, attack, next(w for w in held if choice == f"parry {w.name}"))


def _parry(table: Game, attack: Attack, weapon: Weapon) -> Reaction:
    who = attack.target
    terms = checks.own_modifiers(table, who, weapon.skill)
    result = checks.make(
        table, Check(who, "Parry", "to parry", weapon.skill, weapon.use_dc, terms, "defence")
    )
    if not result.passed:
        return Reaction()
    table.announce("parried")
    back = result.grade == Grade.EXTREME_SUCCESS and _strikes_back(table, who, attack.who)
    return Reaction(stopped=True, strikes_back=weapon if back else None)


def _strikes_back(table: Game, who: Id, attacker: Id) -> bool:
    """Offer the counter-attack of an extreme parry, and charge for it as for any reaction."""
    actions = int(table.settings.reaction_needs_action)
    if actions > action_costs.actions_left(table.get(who)):
        table.step("Extreme parry", text="no action left to strike back with", about=who)
        return False
    cost = ", for an action" if actions else ""
    if not table.agree(who, f"Does {ref(who)} strike back at {ref(attacker)}{cost}?"):
        return False
    action_costs.use_actions(table, who, actions)
    return True


def _catch(table: Game, attack: Attack) -> Reaction:
    who = attack.target
    result = checks.make(
        table, checks.standard(table, who, "Catch or deflect", "to catch or deflect", "defence")
    )
    if not result.passed:
        return Reaction()
    cleanly = result.grade == Grade.EXTREME_SUCCESS
    reaction = Reaction(stopped=True, half_damage=not cleanly)
    options = (Option("catch", "Catch it"), Option("deflect", "Deflect it"))
    if table.choose(who, f"What does {ref(who)} do with {attack.weapon.name}?", options) == "catch":
        table.announce("caught")
        return replace(reaction, caught=True)
    words = "deflected"
    if here := table.position(who):
        question = (
            f"Where does {ref(who)} send it, within Very Near?" if cleanly else "GM, where does it land?"
        )
        spot = table.where(who if cleanly else None, question, here)
        spot = _within(here, spot, ranges.reach(table, "Very Near")) if cleanly else spot
        words += f" to {table.space.describe(spot)}"
    table.outcome(words, told="deflected")
    return reaction


def _within(origin: Point, point: Point, feet: float) -> Point:
    distance = geometry.distance(origin, point)
    return point if distance <= feet else geometry.between(origin, point, feet / distance)


def _dive(table: Game, attack: Attack) -> Reaction:
    who = attack.target
    if _unaware(table, attack):
        noticing = checks.standard(table, who, "Notice an attack", "to notice the attack", "defence")
        if not checks.make(table, noticing).passed:
            return Reaction()
    action_costs.react(table, who)
    conditions.apply(table, who, PRONE)
    table.update(who, shield=None, unseen=(), covering=None)
    _leap(table, who)
    behind = movement.cover_used(table, who)
    words = f"{ref(who)} dives" + (f" behind {behind.name}" if behind else "")
    table.announce(words)
    return Reaction(dived=True)


def _leap(table: Game, who: Id) -> None:
    here = table.position(who)
    if here is None:
        movement.leave_cover(table, who)
        options = [Option("", "In the open"), *(Option(c.name, c.name) for c in cover.presets(table))]
        if name := table.choose(who, f"Where does {ref(who)} land?", options):
            table.update(who, cover=new_cover(table, name, None).id)
        return
    wanted = table.where(who, f"Where does {ref(who)} dive to, within {DIVE_FEET} ft?", here)
    spot = table.space.snap(_within(here, wanted, DIVE_FEET))
    movement.put_down(table, who, spot if table.space.line_of_fire(here, spot) else here)
