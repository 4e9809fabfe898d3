"""One fight, played to its end by the tactics on dice of its own."""

from collections import defaultdict
from typing import Literal, NamedTuple

from tracker.core.combat import rest, sides, turns
from tracker.core.dice.asking import Answers
from tracker.core.engine.hooks import AnyRules
from tracker.core.engine.table import AnyTable, Table
from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.model import Id
from tracker.core.tactics import playing

MOST_TURNS = 60
"""Ticks of the clock, after which a fight counts as undecided."""
Fate = Literal["unhurt", "hurt", "down", "dead"]
_WALKED_AWAY = ("", "Fled", "Surrendered")


class Ending(NamedTuple):
    number: int
    """Which fight this was. With the seed, it is enough to play it again."""
    winner: str | None
    """None if it was undecided, or nobody was left."""
    rounds: int
    fates: dict[Id, Fate]
    dealt: dict[Id, float]
    """The harm that each one's attacks did to other sides."""


def starting_point(rules: AnyRules, campaign: AnyCampaign) -> AnyCampaign:
    """The open encounter alone, without its log, and with every hit recorded on a sheet."""
    if len(sides.standing(Table(rules, campaign)).fighting) < 2:
        raise Refusal("A forecast needs at least two sides that can still fight.")
    encounter = campaign.encounter
    everyone = {c.id: c.but(left_to_player=False, owed=()) for c in encounter.combatants.values()}
    bare = encounter.but(combatants=everyone, log=(), prepared=None, finished=False, seed=0)
    return campaign.but(encounters=(bare,), cast={}, library=(), seating=())


def play(
    rules: AnyRules, start: AnyCampaign, seed: int, number: int, *, logged: bool = False
) -> tuple[Ending, AnyTable]:
    answers = Answers(seed=seed * 2**32 + number, unattended=True)
    table: AnyTable = Table(rules, start, answers, logged=logged)
    first_round, last_tick = max(1, table.clock.round), table.clock.tick + MOST_TURNS
    dealt: dict[Id, float] = defaultdict(float)
    turns.settle(table)
    if not table.clock.started:
        turns.advance(table)
    attacks: list[playing.Played] = []
    last_round = table.clock.round
    while len(left := sides.standing(table).fighting) > 1 and table.clock.tick <= last_tick:
        before, tick, last_round = table.encounter, table.clock.tick, table.clock.round
        attacks += (each for each in playing.play_turn(table) if each.plan.target and each.plan.action.attack)
        _credit(table, Table(rules, start.with_encounter(before)), attacks, dealt)
        if rules.turns.has_initiative or table.clock.tick != tick:
            attacks = []  # Without initiative, attacks are orders that land as the turn ends.
        turns.settle(table)
    fates = {who: _fate(table, who) for who in start.encounter.combatants}
    winner = left[0] if len(left) == 1 else None
    return Ending(number, winner, last_round - first_round + 1, fates, dict(dealt)), table


def _credit(after: AnyTable, before: AnyTable, attacks: list[playing.Played], dealt: dict[Id, float]) -> None:
    """Shares each target's new wounds among those who attacked them."""
    harm = after.rules.tactics.harm
    for target in dict.fromkeys(attack.plan.target or "" for attack in attacks):
        attackers = [attack.who for attack in attacks if attack.plan.target == target]
        wounds = max(0, min(1, harm(after, target)) - min(1, harm(before, target)))
        for who in attackers:
            dealt[who] += wounds / len(attackers)


def _fate(table: AnyTable, who: Id) -> Fate:
    tactics, sheet = table.rules.tactics, table.get(who)
    if rest.is_lost(table, sheet):
        return "dead"
    fallen = table.out(who) not in _WALKED_AWAY or table.rules.sheets.down(sheet)
    if fallen and not sides.still_in(table, sheet):
        return "down"
    return "hurt" if tactics.harm(table, who) > 0 else "unhurt"
