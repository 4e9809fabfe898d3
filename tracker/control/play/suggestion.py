"""The turn that the tactics would play for an opponent, worked out without playing it."""

from typing import NamedTuple

from tracker.control.play.odds import Odds
from tracker.core.combat import turns
from tracker.core.dice.asking import Answers
from tracker.core.engine.hooks import AnyRules
from tracker.core.engine.table import AnyTable, Table
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.model import Id
from tracker.core.tactics import playing
from tracker.core.tactics.actions import opponents_turn
from tracker.core.text.wording import count

_OTHER_DICE = -1
"""No encounter has this seed, so a suggestion says nothing about the dice to come."""


class Suggestion(NamedTuple):
    who: Id
    headline: str
    reason: str
    odds: Odds | None = None
    """Of its first attack."""


def suggest(rules: AnyRules, campaign: AnyCampaign) -> Suggestion | None:
    """The suggested turn up to its first attack, whose dice decide the rest. None on a player's turn."""
    table: AnyTable = Table(rules, campaign, Answers(seed=_OTHER_DICE, unattended=True), logged=False)
    slot, first = table.encounter.slot, opponents_turn(table)
    if slot is None or first is None or table.encounter.finished:
        return None
    members = turns.standing(table, slot)
    for index, who in enumerate(members):
        steps = _until_an_attack(table, who)
        if not steps:
            continue
        last, others = steps[-1], len(members) - index - 1
        headline = f"{table.get(who).ref}: {', then '.join(step.plan.doing for step in steps)}"
        reason = next((step.plan.why for step in reversed(steps) if step.plan.why), "")
        if others:
            reason = " · ".join(filter(None, [reason, f"{count(others, 'other')} will follow"]))
        attack = last.plan.action if last.plan.action.attack else None
        odds = Odds(rules, campaign.with_encounter(last.before), attack) if attack else None
        return Suggestion(who, table.encounter.named(headline), table.encounter.named(reason), odds)
    reason = rules.turns.cannot_act(table, first).capitalize() or "Nothing more to do"
    named = table.encounter.named
    return Suggestion(first, named(f"{turns.slot_name(table, slot)}: end the turn"), named(reason))


def _until_an_attack(table: AnyTable, who: Id) -> list[playing.Played]:
    steps = []
    for step in playing.act(table, who):
        steps.append(step)
        if step.plan.action.attack:
            break
    return steps
