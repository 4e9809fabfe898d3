"""Picking a weapon, or other gear, by its name. What drawing it costs is each game's own rule."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Protocol, Self, TypeVar

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.fields import Pick, Values
from tracker.core.engine.table import AnyTable
from tracker.core.text.names import next_name


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Piece(Named, Protocol):
    """Gear as a sheet holds it."""

    def but(self, **changes: Any) -> Self: ...


N = TypeVar("N", bound=Named)
P = TypeVar("P", bound=Piece)


def _weapon_options(table: AnyTable, values: Values) -> list[Option]:
    if not table.has(values.get("who")):
        return []
    return list(table.rules.presenter.weapons(table, values["who"]))


WeaponChoice = Annotated[str | None, Pick(_weapon_options), Field(title="Weapon")]
"""An action's `weapon` field, which the action bar's weapon menu fills."""


def pick(pieces: Iterable[N], name: str | None, suits: Callable[[N], bool] = lambda piece: True) -> N | None:
    """The first piece that suits. If a name is given, it must also have that name."""
    return next((piece for piece in pieces if name in (None, piece.name) and suits(piece)), None)


def swapped(pieces: Iterable[N], changed: N) -> tuple[N, ...]:
    """The same pieces, with `changed` in place of the one that has its name."""
    return tuple(changed if piece.name == changed.name else piece for piece in pieces)


def with_unique_names(pieces: tuple[P, ...]) -> tuple[P, ...]:
    """Gear is picked by its name, so a second Pistol becomes Pistol 2."""
    kept: list[P] = []
    for piece in pieces:
        names = [other.name for other in kept]
        taken = piece.name.casefold() in map(str.casefold, names)
        kept.append(piece.but(name=next_name(piece.name, names)) if taken else piece)
    return tuple(kept)
