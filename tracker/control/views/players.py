"""The players' view: the one filter between the state and anything that players look at."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from tracker.control.views import players_map
from tracker.control.views.scenery import Race, Scenery
from tracker.core.combat import conditions, overview, turns
from tracker.core.dice.questions import Card, Question, Roll
from tracker.core.engine.display import Reading
from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Model
from tracker.core.text.wording import listed


class Showing(Model):
    """What the GM has chosen to show."""

    order: Annotated[bool, Field(title="The order")] = True
    health: Annotated[bool, Field(title="How hurt everyone is, in words")] = True
    map: Annotated[bool, Field(title="The map")] = True
    asked: Annotated[bool, Field(title="The roll asked of a player")] = True
    result: Annotated[bool, Field(title="The last result")] = True
    numbers: Annotated[bool, Field(title="Their own numbers")] = False


@dataclass(frozen=True)
class Seen:
    id: Id
    name: str
    side: int
    health: str


@dataclass(frozen=True)
class Numbers:
    """What a player would look up on their own sheet."""

    id: Id
    name: str
    readings: tuple[Reading, ...]
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class TurnView:
    clock: str = ""
    acting: tuple[Id, ...] = ()
    next: tuple[Id, ...] = ()
    order: tuple[Id, ...] = ()


@dataclass(frozen=True)
class PlayersView:
    turn: TurnView
    people: dict[Id, Seen]
    listed: tuple[Id, ...]
    scenery: Scenery | None
    asked: str
    result: str
    numbers: tuple[Numbers, ...] = ()
    race: Race | None = None


def _health(table: AnyTable, c: Combatant) -> str:
    if c.out_is_secret:
        return table.rules.sheets.out(c) or "Out"
    return table.out(c.id) or table.rules.presenter.row(table, c.id).health


def _turn(table: AnyTable, visible: dict[Id, Combatant], before: TurnView | None) -> TurnView:
    """The clock and the order as the players know them. They do not change while someone unseen acts."""
    clock, slot = table.clock, table.encounter.slot
    if before and before.clock and slot and not visible.keys() & slot.members:
        return before
    slots = [
        (s, seen)
        for s in table.encounter.order
        if (seen := tuple(w for w in turns.standing(table, s) if w in visible))
    ]
    acting = next((seen for s, seen in slots if s is slot), None)
    last_done = next((seen for s, seen in reversed(slots) if s.state == "done"), ())
    waiting = next((seen for s, seen in slots if s.state == "waiting"), ())
    words = f"{table.rules.turns.round_word} {clock.round}"
    if table.rules.turns.turns_per_round > 1:
        words += f" · Turn {clock.turn}"
    order = tuple(dict.fromkeys(who for _, seen in slots for who in seen))
    return TurnView(words, acting or last_done, waiting, order) if clock.started else TurnView(order=order)


def _asked(table: AnyTable, visible: dict[Id, Combatant], questions: list[Question]) -> str:
    theirs = [
        q
        for q in questions
        if isinstance(q, Roll | Card)
        and q.who in visible
        and visible[q.who].player
        and players_map.may_be_told(table, visible, q.purpose)
    ]
    if not theirs:
        return ""
    names = listed(dict.fromkeys(visible[q.who or ""].name for q in theirs))
    rolls = listed(
        dict.fromkeys(
            f"{q.told or q.purpose} ({q.dice})" if isinstance(q, Roll) else q.purpose for q in theirs
        )
    )
    return table.encounter.named(f"{names}: {'roll' if isinstance(theirs[0], Roll) else 'draw'} {rolls}")


def told_log(table: AnyTable, visible: players_map.Visible) -> Iterator[str]:
    """What the players may read of the log, the latest first."""
    for entry in reversed(table.encounter.log):
        text = entry.told_headline or entry.headline
        if entry.told:
            text += f": {entry.told}"
        if entry.public and players_map.may_be_told(table, visible, text):
            yield table.encounter.named(text)


def numbers_of(table: AnyTable, sheet: Combatant) -> Numbers:
    """A character's readings and public conditions. A sheet that is left to its player has no readings."""
    readings = () if sheet.left_to_player else tuple(table.rules.presenter.readings(table, sheet))
    known = (c for c in sheet.conditions if conditions.is_public(table, c))
    return Numbers(sheet.id, sheet.name, readings, tuple(c.name for c in known))


def _numbers(table: AnyTable, visible: dict[Id, Combatant]) -> tuple[Numbers, ...]:
    if table.rules.secrets.closes_sheets(table):
        return ()
    return tuple(numbers_of(table, c) for c in visible.values() if c.player)


def players_view(
    table: AnyTable, questions: list[Question], showing: Showing, before: PlayersView | None = None
) -> PlayersView:
    if table.encounter.withheld:
        return PlayersView(TurnView(), {}, (), None, "", "")
    visible = players_map.in_sight(table)
    sides = overview.ranks_among(list(visible.values()))
    people = {
        who: Seen(who, c.name, sides[c.side], _health(table, c) if showing.health else "")
        for who, c in visible.items()
    }
    turn = _turn(table, visible, before.turn if before else None)
    return PlayersView(
        turn,
        people,
        tuple(dict.fromkeys(who for who in (*turn.order, *people) if who in people and showing.order)),
        players_map.scenery(table, visible, turn.acting, health=showing.health)
        if showing.map and table.board.mapped
        else None,
        _asked(table, visible, questions) if showing.asked else "",
        next(told_log(table, visible), "") if showing.result else "",
        _numbers(table, visible) if showing.numbers else (),
        players_map.race(table, visible) if showing.map else None,
    )
