"""A held action, used when an enemy declares an attack and before it is rolled."""

from dataclasses import dataclass

from tracker.core.combat.ranges import in_line_of_fire
from tracker.core.dice.questions import Option
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.tactical.mechanics import action_costs, ammunition, checks, ranges, weapons
from tracker.rules.tactical.mechanics.attack import Attack, check_for, usual_manner
from tracker.rules.tactical.model.combatant import Person
from tracker.rules.tactical.model.table import Game


@dataclass(frozen=True)
class Interruption:
    who: Id
    attack: Attack | None
    """None for any other task, which the GM plays before the attack is declared again."""


def _holders(table: Game, attack: Attack) -> list[Person]:
    side = table.get(attack.who).side
    return [
        sheet
        for sheet in table.fighting()
        if sheet.held
        and not (sheet.held.aiding or sheet.held.released)
        and (sheet.side != side or sheet.id == attack.target)
        and not action_costs.bar_to_reacting(table, sheet.id, paid=True)
    ]


def _counter_attack(table: Game, who: Id, attack: Attack) -> Attack | None:
    """Their held attack with the weapon in hand; None if it cannot reach the attacker."""
    sheet = table.get(who)
    weapon = next(
        (w for w in sheet.in_hand if not (w.blast or ammunition.is_empty(table, sheet, w))),
        weapons.fist(table),
    )
    feet = attack.feet if who == attack.target else ranges.between(table, who, attack.who)
    if feet is None:
        feet = ranges.reach(table, "Melee" if weapon.melee else "Very Near")
    if feet > ranges.reach(table, weapon.range) or not in_line_of_fire(table, who, attack.who):
        return None
    return Attack(who, attack.who, weapon, usual_manner(weapon), feet)


def interruptions(table: Game, attack: Attack) -> dict[Option, Interruption]:
    if attack.strikes_back:
        return {}
    found = {}
    for sheet in _holders(table, attack):
        if counter := _counter_attack(table, sheet.id, attack):
            roll = checks.summary(table, check_for(table, counter))
            label = f"{sheet.ref} {counter.manner}s first: {roll}"
            found[Option(f"held attack {sheet.id}", label)] = Interruption(sheet.id, counter)
        label = f"{sheet.ref}'s held action is something else: {ref(attack.who)} waits"
        found[Option(f"held task {sheet.id}", label)] = Interruption(sheet.id, None)
    return found
