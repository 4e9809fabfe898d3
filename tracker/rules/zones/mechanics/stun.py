"""Stun damage: a pool rolled against it, and a turn missed for each point left."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.core.combat import conditions
from tracker.core.state.log import Term
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.zones.mechanics import checks, stress
from tracker.rules.zones.model.combatant import Creature
from tracker.rules.zones.model.conditions import STUNNED
from tracker.rules.zones.model.table import Game


class Note(NamedTuple):
    """One thing that became of someone who was hit."""

    text: str
    vague: str | None = None
    """What the players are told instead, unless it is one of their own."""
    tally: str = ""
    """The word under which a crowd's headline counts it, as in "2 broken"."""


def pool(table: Game, who: Id, stun: int, armoured: bool) -> checks.Pool:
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


def resist(table: Game, stuns: Sequence[tuple[checks.Pool, int]]) -> dict[Id, list[Note]]:
    """Rolls each pool against its Stun, all in one list. Returns what became of each victim."""
    notes: dict[Id, list[Note]] = {}
    rattled = []
    for (asked, stun), thrown in zip(stuns, checks.throw(table, [asked for asked, _ in stuns]), strict=True):
        who = asked.who
        if thrown.owed:
            notes[who] = [Note("owes a stun roll", tally="to roll")]
            continue
        turns = 0 if thrown.called else max(0, stun - thrown.sixes)
        checks.log_roll(table, "Stun", asked, thrown, f"Stun {stun} on {ref(who)} becomes {turns}")
        notes[who] = [_suffer(table, who, turns)]
        if thrown.rattled:
            rattled.append(who)
    for who, response in stress.respond(table, rattled).items():
        if response != stress.KEEPING_COOL:
            notes[who].append(Note(response, tally="shaken"))
    return notes


def _suffer(table: Game, who: Id, turns: int) -> Note:
    """Stun them for that many turns, unless an earlier stun has longer to run."""
    old, left = table.get(who).condition(STUNNED), 0
    if old:
        left = conditions.turns_left(table, old.until) if old.until else old.level
    if turns > left:
        conditions.remove(table, who, STUNNED)
        conditions.apply(table, who, STUNNED, level=turns)
        return Note(f"stunned for {count(turns, 'turn')}", "stunned", "stunned")
    if old:
        table.step(
            "Stun", text=f"{ref(who)} already misses {count(left, 'turn')}, and that stands", about=who
        )
        return Note("still stunned", tally="stunned")
    return Note("not stunned")
