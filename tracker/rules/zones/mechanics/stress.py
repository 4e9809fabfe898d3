"""Stress, the Stress Response, and what puts a panic roll on offer."""

from collections.abc import Iterable, Sequence

from tracker.core.combat import conditions
from tracker.core.dice.questions import Roll
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.core.text.names import stem
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.zones.mechanics import ranges
from tracker.rules.zones.model.combatant import MOST_STRESS, Creature, Person
from tracker.rules.zones.model.conditions import DEFLATED, JUMPY, PANICS
from tracker.rules.zones.model.table import Game, people, person, person_or_none

KEEPING_COOL, MESS_UP = "Keeping cool", "Mess up"


def shakeable(table: Game, who: Id) -> Person | None:
    """Their sheet if they can gain Stress and panic, which creatures, androids and the broken cannot."""
    sheet = person_or_none(table, who)
    return sheet if sheet and sheet.health and not sheet.android else None


def gain(table: Game, who: Id, amount: int, why: str) -> None:
    """Add Stress, or with a negative amount relieve it."""
    sheet = shakeable(table, who) if amount > 0 else person_or_none(table, who)
    if sheet and (now := max(0, min(MOST_STRESS, sheet.stress + amount))) != sheet.stress:
        table.update(who, stress=now)
        table.step("Stress", text=f"{sheet.ref} {sheet.stress} → {now}, {why}", about=who)


def nerve_terms(sheet: Person) -> tuple[Term, ...]:
    return Term("Stress", sheet.stress), Term("Resolve", -sheet.resolve)


def report_response(table: Game, who: Id, response: str) -> None:
    """Gives a Stress Response a log entry of its own, since it is not what came of the action."""
    if response == MESS_UP:
        table.begin(f"{ref(who)} messes up, and gains Stress")
    elif response != KEEPING_COOL:
        table.begin(f"{ref(who)} gets a Stress Response")
        table.announce(response)


def respond(table: Game, rattled: Sequence[Id]) -> dict[Id, str]:
    """A Stress Response for each, in one list. Returns what each came to."""
    rolls = table.roll_all(
        Roll(who, "a Stress Response", "1d6", kind="save", terms=nerve_terms(person(table, who)))
        for who in rattled
    )
    results = {}
    for who, rolled in zip(rattled, rolls, strict=True):
        results[who] = result = table.chart("stress_responses").at(rolled.total).text("Result")
        sheet = table.get(who)
        table.step("Response", rolled.terms, f"{result} for {ref(who)}", about=who)
        if result == MESS_UP:
            gain(table, who, 1, "for messing up")
        elif sheet.has(result):
            gain(table, who, 1, f"for {result} a second time")
        elif result == JUMPY and sheet.has(DEFLATED):
            table.step("Response", text=f"the Deflated cannot be Jumpy, so {ref(who)} keeps cool", about=who)
            results[who] = KEEPING_COOL
        elif result != KEEPING_COOL:
            conditions.apply(table, who, result)
            if result == DEFLATED:
                conditions.remove(table, who, JUMPY)
    return results


def friends(table: Game, who: Id) -> list[Id]:
    """The other players' characters on their side."""
    side = table.get(who).side
    return [c.id for c in people(table) if c.player and c.side == side and c.id != who]


def frighten(table: Game, witnesses: Iterable[Id], why: str) -> None:
    """Offers each a panic roll, on their row, until their turn ends."""
    for who in witnesses:
        if shakeable(table, who):
            table.update(who, fright=why)


def notice_creatures(table: Game, who: Id) -> None:
    sheet = shakeable(table, who)
    if sheet is None or not sheet.player:
        return
    creatures = (c for c in table.fighting() if horrifies(c, sheet) and stem(c.name) not in sheet.seen)
    if new := {stem(c.name): c.ref for c in creatures if _in_view(table, who, c.id)}:
        table.update(who, seen=(*sheet.seen, *new), fright=f"a first sight of {listed(new.values())}")


def _in_view(table: Game, who: Id, creature: Id) -> bool:
    """A creature that has yet to be put on the map is not seen by someone who is on it."""
    waiting = table.position(who) is not None and table.position(creature) is None
    return not waiting and ranges.sees(table, who, creature)


def horrifies(other: object, sheet: Person) -> bool:
    return isinstance(other, Creature) and other.horrifying and not other.hidden and other.side != sheet.side


def end_panic(table: Game, who: Id) -> None:
    for kind in PANICS:
        conditions.remove(table, who, kind.name)
