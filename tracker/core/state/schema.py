"""The types of state that a rule set saves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple

from pydantic import TypeAdapter

from tracker.core.state.campaign import C, Campaign, Cell, Encounter, H, S
from tracker.core.state.model import Model


class GearKind(NamedTuple):
    """A kind of library gear: its model, which has a `name`, and the sheet's field that holds it."""

    model: type[Model]
    field: str


class Preset(NamedTuple):
    """House rules that go together: values for some settings, and rows for some tables."""

    help: str
    settings: Mapping[str, Any]
    charts: Mapping[str, Sequence[Sequence[Cell]]]


@dataclass(frozen=True, eq=False)
class Schema(Generic[C, S, H]):
    combatant_type: Any
    """A Combatant subclass, or a union of them told apart by a `kind` field."""
    scene_type: type[S]
    settings_type: type[H]
    kinds: tuple[str, ...] = ("person",)
    """What "Add" offers, and the library's kinds of sheet."""
    gear: Mapping[str, GearKind] = field(default_factory=dict)
    presets: Mapping[str, Preset] = field(default_factory=dict)

    @cached_property
    def campaign_type(self) -> type[Campaign[C, S, H]]:
        generic: Any = Campaign
        kind: type[Campaign[C, S, H]] = generic[self.combatant_type, self.scene_type, self.settings_type]
        return kind

    @cached_property
    def encounter_type(self) -> type[Encounter[C, S]]:
        generic: Any = Encounter
        kind: type[Encounter[C, S]] = generic[self.combatant_type, self.scene_type]
        return kind

    @cached_property
    def combatant(self) -> TypeAdapter[C]:
        """Validates a sheet of any kind."""
        return TypeAdapter(self.combatant_type)

    def kind_of(self, combatant: C) -> str:
        return str(getattr(combatant, "kind", self.kinds[0]))
