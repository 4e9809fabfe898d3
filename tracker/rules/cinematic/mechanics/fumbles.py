"""What follows a natural 1 or a natural 10."""

from tracker.core.combat import conditions
from tracker.core.dice.questions import Option, Roll, Rolled
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.cinematic.mechanics import checks, damage, resolution, saves, stats, weapons, wounds
from tracker.rules.cinematic.mechanics.hits import Tally
from tracker.rules.cinematic.mechanics.weapons import BARE_HANDS, Wielded
from tracker.rules.cinematic.model.table import Game, is_person, people, person

_STUMBLES = {"1 damage and a stun save": ("1", 0), "1d6 damage and a stun save at −1": ("1d6", -1)}


def _hit_by_mistake(table: Game, held: Wielded, victim: Id) -> None:
    hit = weapons.hit_from(table, held, victim)
    damage.deal(table, held.user, [hit.from_within() if victim == held.user else hit])


def _hit_an_ally(table: Game, held: Wielded) -> None:
    side = table.get(held.user).side
    allies = [c.id for c in people(table) if c.side == side and c.id != held.user and not table.out(c.id)]
    allies.sort(key=lambda who: table.measured(held.user, who) or 0)
    options = [*(Option(who, ref(who)) for who in allies), Option("", "Nobody is in the way")]
    if victim := table.choose(None, f"Which ally does {ref(held.user)} hit?", options):
        _hit_by_mistake(table, held, victim)


def _misfire(table: Game, held: Wielded) -> None:
    skill = stats.skill_terms(person(table, held.user), held.weapon.skill)
    if not saves.roll_saves(table, [saves.Save(held.user, "Save against the misfire", tuple(skill))])[0]:
        _hit_by_mistake(table, held, held.user)


def fumble(table: Game, held: Wielded, attack: Rolled) -> None:
    weapon, result = held.weapon, checks.fumble_result(table, attack, "Combat")
    if weapon.special == "mono":
        weapons.update_weapon(table, held, broken=True)
        table.announce("the blade shatters")
    if weapon.special == "flamethrower" and is_person(table, held.user):
        _misfire(table, held)
    if weapon.area or not table.settings.apply_fumbles:
        return
    if result == "weapon dropped" and weapon is not BARE_HANDS and is_person(table, held.owner):
        weapons.update_weapon(table, held, fault="dropped")
    elif result == "weapon may jam" and weapon.use == "ranged" and not weapons.holds_up(table, held):
        weapons.update_weapon(table, held, fault="jammed")
        table.announce("it jams")
    elif result == "wounds self":
        _hit_by_mistake(table, held, held.user)
    elif result == "wounds an ally":
        _hit_an_ally(table, held)


def stumble(table: Game, who: Id, rolled: Rolled) -> None:
    """A fumbled feat of athletics."""
    result = _STUMBLES.get(checks.fumble_result(table, rolled, "Athletics"))
    if result is None or not table.settings.apply_fumbles:
        return
    hurt, tally = table.roll(Roll(who, "damage", result[0], kind="damage")), Tally()
    table.step("Stumble", [Term("damage", hurt.total)], about=who)
    wounds.suffer(table, who, max(1, hurt.total), tally)
    resolution.conclude(table, {who: tally}, stun_modifier=result[1], about=who)


def critical(table: Game, held: Wielded, target: Id) -> tuple[tuple[str, float], ...]:
    """Returns what the damage is multiplied by."""
    factors = [("mono critical", 2.0)] if held.weapon.special == "mono" else []
    if table.settings.critical_hits:
        die = table.roll(Roll(held.user, "for the critical hit", kind="attack", faces_only=True)).value
        row = table.chart("critical hits").at(die)
        result = row.text("Result") or "the table has nothing here"
        table.step("Critical hit", text=f"d10 {die}: {result}", about=held.user)
        table.outcome(f"critical ({result})", told="a critical hit")
        factors.append(("critical", max(0, row.number("Damage ×"))))
        if name := row.text("Condition").strip():
            conditions.apply(table, target, name)
    return tuple(factors)
