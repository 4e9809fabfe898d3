"""Describes a model's fields, so that forms, typed commands and completion all read them alike.

A field is shown if it has a `title`. Its `description` is the tooltip.
"""

import enum
import types
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field
from pydantic.fields import FieldInfo

from tracker.core.dice import expression
from tracker.core.dice.questions import Option
from tracker.core.engine.table import AnyTable
from tracker.core.state.model import Id, Point

Values = Mapping[str, Any]
"""The fields filled in so far; any may be missing."""
Kind = Literal["pick", "picks", "whole", "number", "flag", "text", "dice", "spot", "other"]
_SPOT = typing.get_args(Point)[0]


class Pick(NamedTuple):
    """Marks a text field, or a tuple of them, as chosen from options that depend on the fight."""

    options: Callable[[AnyTable, Values], Sequence[Option]]
    combatants: bool = False
    """The values are combatants, who can be clicked in the order or on the map."""
    keys: bool = False
    """Shown side by side, and picked with the keys 1 to 9."""
    free: bool = False
    """Other text is welcome too."""
    noun: str = ""
    """What messages call one of the options, where the field's title is no noun, such as "With"."""
    synonyms: tuple[tuple[str, str], ...] = ()
    """Other words that may be typed, each with the option's value: ("tyre", "motive gear")."""


class Unit(NamedTuple):
    """Shown after a number. Without a name it is the rule set's unit of distance."""

    name: str = ""


class Rare:
    """Kept behind "Options" in the action bar."""


def everyone(table: AnyTable, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in table.everyone()]


def targets(table: AnyTable, values: Values) -> list[Option]:
    """Everyone but the actor: opponents first, and those who are out last."""
    who = values.get("who", "")
    side = table.get(who).side if table.has(who) else None
    others = [c for c in table.everyone() if c.id != who and c.arrives is None]
    return [
        Option(c.id, c.name) for c in sorted(others, key=lambda c: (bool(table.out(c.id)), c.side == side))
    ]


Who = Annotated[Id, Pick(everyone, combatants=True), Field(title="Who")]
"""The field `who`: the actor, or the one that the action is about."""
Target = Annotated[Id, Pick(targets, combatants=True), Field(title="Target")]
Several = Annotated[tuple[Id, ...], Pick(everyone, combatants=True)]


class FieldSpec(NamedTuple):
    name: str
    title: str
    help: str
    kind: Kind
    required: bool
    optional: bool
    """Whether None is a value."""
    default: Any
    lowest: float | None
    highest: float | None
    unit: Unit | None
    rare: bool
    pick: Pick | None
    fixed: tuple[Option, ...]

    @property
    def noun(self) -> str:
        """Completes "There is no ... called"."""
        return (self.pick.noun if self.pick else "") or (self.title or self.name).lower()

    def options(self, table: AnyTable, values: Values) -> Sequence[Option]:
        return self.pick.options(table, values) if self.pick else self.fixed


def _unwrapped(annotation: Any, notes: list[Any]) -> Any:
    """The bare type. Its annotations are appended to `notes`, and so is None if the type is optional."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Annotated:
        notes.extend(arguments[1:])
        return _unwrapped(arguments[0], notes)
    if origin in (typing.Union, types.UnionType) and type(None) in arguments and len(arguments) == 2:
        notes.append(None)
        return _unwrapped(next(a for a in arguments if a is not type(None)), notes)
    return annotation


def _flattened(notes: list[Any]) -> Iterator[Any]:
    for note in notes:
        yield note
        if isinstance(note, FieldInfo):
            yield from note.metadata


def _fixed_options(bare: Any) -> tuple[Option, ...]:
    if typing.get_origin(bare) is Literal:
        words = typing.get_args(bare)
    elif isinstance(bare, type) and issubclass(bare, enum.Enum):
        words = tuple(member.value for member in bare)
    else:
        return ()
    return tuple(Option(word, word[:1].upper() + word[1:].replace("_", " ")) for word in map(str, words))


def _spec(name: str, info: FieldInfo) -> FieldSpec:
    notes: list[Any] = [info]
    bare = _unwrapped(info.annotation, notes)
    notes = list(_flattened(notes))

    def noted(attribute: str) -> Any:
        values = (getattr(note, attribute, None) for note in notes)
        return next((value for value in values if value is not None), None)

    pick = next((note for note in notes if isinstance(note, Pick)), None)
    many = typing.get_origin(bare) is tuple and typing.get_args(bare)[-1] is Ellipsis
    fixed = _fixed_options(typing.get_args(bare)[0] if many else bare)
    plain: dict[Any, Kind] = {int: "whole", float: "number", bool: "flag", str: "text", _SPOT: "spot"}
    kind: Kind
    if noted("func") is expression.tidy:
        kind = "dice"
    elif pick or fixed:
        kind = "picks" if many else "pick"
    else:
        kind = plain.get(bare, "other")
    return FieldSpec(
        name=name,
        title=noted("title") or "",
        help=noted("description") or "",
        kind=kind,
        required=info.is_required(),
        optional=any(note is None for note in notes),
        default=None if info.is_required() else info.get_default(call_default_factory=True),
        lowest=noted("gt") if noted("ge") is None else noted("ge"),
        highest=noted("le"),
        unit=next((note for note in notes if isinstance(note, Unit)), None),
        rare=any(isinstance(note, Rare) for note in notes),
        pick=pick,
        fixed=fixed,
    )


@cache
def fields_of(model: type[BaseModel]) -> dict[str, FieldSpec]:
    return {name: _spec(name, info) for name, info in model.model_fields.items()}
