"""The frozen base of all state."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints

Id = str
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Point = Annotated[tuple[float, ...], Field(min_length=2, max_length=3)]
"""A spot on the map in the rule set's own unit: x, y and, off the ground, its floor's height.

y grows downwards. `core/map/geometry.py` measures between spots and keeps them on their floors.
"""


class Model(BaseModel):
    """Never changed in place, dict fields included: undo and repainting both compare by identity."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, protected_namespaces=()
    )

    def but(self, **changes: Any) -> Self:
        """A validated copy that shares every field that it leaves alone."""
        copy = self.model_copy(update=changes)
        for name, value in changes.items():
            self.__pydantic_validator__.validate_assignment(copy, name, value)
        return copy


class Call(Model):
    """An action as data, so that it can be saved, owed or repeated."""

    verb: str
    values: dict[str, JsonValue] = {}
