"""What a map shows, as plain data."""

from dataclasses import dataclass

from tracker.core import overview
from tracker.core.board import Board
from tracker.core.display import Mark
from tracker.core.model import Id, Point
from tracker.core.table import AnyTable


@dataclass(frozen=True, slots=True)
class Token:
    id: Id
    name: str
    at: Point | None
    """None waits beside the map."""
    side: int
    size: tuple[float, float] | None = None
    riders: int = 0
    picture: str = ""
    hidden: bool = False
    out: bool = False


@dataclass(frozen=True, slots=True)
class Scenery:
    board: Board
    tokens: tuple[Token, ...]
    marks: tuple[Mark, ...] = ()
    acting: Id | None = None
    picked: Id | None = None
    masks: tuple[tuple[Point, ...], ...] = ()
    """Outlines to black out."""


def tokens_of(table: AnyTable) -> tuple[Token, ...]:
    """Those who are out lie under the rest."""
    everyone, sides, rules = table.everyone(), overview.side_ranks(table), table.rules
    carried = [c.aboard for c in everyone if c.aboard]
    tokens = (
        Token(
            c.id,
            c.name,
            c.at,
            sides[c.side],
            rules.token_size(c),
            carried.count(c.id),
            c.picture,
            c.hidden or c.arrives is not None,
            bool(c.out or rules.out(c)),
        )
        for c in everyone
        if not c.aboard
    )
    return tuple(sorted(tokens, key=lambda token: (not token.out, token.size is None)))
