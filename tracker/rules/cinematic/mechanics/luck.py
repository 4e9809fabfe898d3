"""LUCK that has been spent goes onto its owner's next d10."""

from collections.abc import Iterable
from dataclasses import replace

from tracker.core.dice.questions import Roll, Rolled
from tracker.core.state.log import Term
from tracker.core.state.model import Id
from tracker.rules.cinematic.model.game import Game, is_person, person


def take(table: Game, who: Id | None) -> tuple[Term, ...]:
    if who is None or not is_person(table, who) or not (points := person(table, who).luck_ready):
        return ()
    table.update(who, luck_ready=0)
    return (Term("LUCK spent", points),)


def roll_all(table: Game, rolls: Iterable[Roll]) -> list[Rolled]:
    return table.roll_all([replace(roll, terms=roll.terms + take(table, roll.who)) for roll in rolls])
