"""Leaving the choice among a few things to a die."""

from collections.abc import Sequence

from tracker.core.dice.questions import Roll
from tracker.core.engine.table import AnyTable


def roll_among(
    table: AnyTable, purpose: str, names: Sequence[str], *, by_name: bool = False, faces_only: bool = False
) -> int:
    """The index of one of the names, on the GM's die. With `by_name`, the name may be typed for the face."""
    if len(names) == 1:
        return 0
    faces = tuple((name, face) for face, name in enumerate(names, 1))
    hint = ", ".join(f"{face} {name}" for name, face in faces)
    typed = faces if by_name else ()
    roll = Roll(None, purpose, f"1d{len(names)}", names=typed, hint=hint, faces_only=faces_only)
    return table.roll(roll).value - 1
