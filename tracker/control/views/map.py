"""What a map shows, as plain data."""

from typing import NamedTuple

from tracker.core.combat import overview
from tracker.core.engine.display import Mark
from tracker.core.engine.table import AnyTable
from tracker.core.state.board import Board
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id, Point


class Token(NamedTuple):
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


class Scenery(NamedTuple):
    board: Board
    tokens: tuple[Token, ...]
    marks: tuple[Mark, ...] = ()
    acting: Id | None = None
    picked: Id | None = None
    masks: tuple[tuple[Point, ...], ...] = ()
    """Outlines to black out."""


class Tokens:
    """Makes a fight's tokens, and makes again only those whose sheets have changed."""

    def __init__(self) -> None:
        self._sheets: dict[Id, Combatant] = {}
        self._made: dict[Id, Token] = {}
        self._context: object = None
        self._tokens: tuple[Token, ...] = ()

    def of(self, table: AnyTable) -> tuple[Token, ...]:
        """The tokens in painting order: those who are out, and then vehicles, lie under the rest."""
        sheets, rules = table.encounter.combatants, table.rules
        if sheets is self._sheets:
            return self._tokens
        sides, carried = overview.side_ranks(table), [c.aboard for c in sheets.values() if c.aboard]
        known = self._sheets if (sides, carried) == self._context else {}
        made = {
            key: self._made[key]
            if known.get(key) is c
            else Token(
                key,
                c.name,
                c.at,
                sides[c.side],
                rules.map.token_size(c),
                carried.count(key),
                c.picture,
                c.hidden or c.arrives is not None,
                bool(table.out(key)),
            )
            for key, c in sheets.items()
            if not c.aboard
        }
        if made != self._made:
            self._tokens = tuple(sorted(made.values(), key=lambda token: (not token.out, token.size is None)))
        self._sheets, self._made, self._context = sheets, made, (sides, carried)
        return self._tokens
