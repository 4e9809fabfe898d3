"""Stun damage: a pool rolled against it, and a turn missed for each point left."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.core.combat import conditions
from tracker.core.state.log import Term
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics import checks, stress
from tracker.rules.zones.model.combatant import Creature
from tracker.rules.zones.model.conditions import STUNNED
from tracker.rules.zones.model.settings import Game


class Note(NamedTuple):
    """One thing that became of someone who was hit."""

    text: str
    vague: str | None = None
    """What the players are told instead, unless it is one of their own."""


def _pool(table: Game, who: Id, stun: int, armoured: bool) -> checks.Pool:
    sheet = table.get(who)
    terms = (
        [Term("Health", sheet.health)]
        if isinstance(sheet, Creature)
        else checks.skill_terms(sheet, "Stamina")
    )
    if armoured and sheet.ar:
        terms.append(Term("AR", sheet.ar))
    later = Call(verb="resist stun", values={"who": who, "stun": stun, "unarmoured": not armoured})
    hint = "Each 6 takes 1 off the Stun."
    return checks.Pool(who, "against stun", tuple(terms), "save", later=("Stun roll", later), hint=hint)


def resist(table: Game, stuns: Mapping[Id, int], *, armoured: bool = True) -> dict[Id, list[Note]]:
    """Everyone's roll in one list. Returns what became of each."""
    asked = [_pool(table, who, stun, armoured) for who, stun in stuns.items()]
    notes: dict[Id, list[Note]] = {}
    rattled = []
    for pool, thrown in zip(asked, checks.throw(table, asked), strict=True):
        who = pool.who
        if thrown.owed:
            notes[who] = [Note("owes a stun roll")]
            continue
        turns = 0 if thrown.called else max(0, stuns[who] - thrown.sixes)
        text = f"{thrown}: Stun {stuns[who]} on {ref(who)} becomes {turns}"
        table.step("Stun", pool.terms, text, about=who)
        notes[who] = [
            Note(f"stunned for {count(turns, 'turn')}", "stunned") if turns else Note("not stunned")
        ]
        old = table.get(who).condition(STUNNED)
        if turns > (old.level if old else 0):
            conditions.remove(table, who, STUNNED)
            conditions.apply(table, who, STUNNED, level=turns)
        if thrown.rattled:
            rattled.append(who)
    for who, response in stress.respond(table, rattled).items():
        if response != stress.KEEPING_COOL:
            notes[who].append(Note(response))
    return notes
