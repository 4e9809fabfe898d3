"""An action that the GM is still filling in."""

import contextlib
from typing import Any, NamedTuple, Self

from pydantic import ValidationError

from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import FieldSpec, fields_of
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal, explain


class Form(NamedTuple):
    """A draft evaluated against the current state: the fields to show, and what Enter would do."""

    specs: tuple[FieldSpec, ...]
    values: dict[str, Any]
    action: Action | None
    problem: str
    """Why there is no action yet."""
    preview: Preview

    def spec_for(self, *, combatant: bool) -> FieldSpec | None:
        """The field that a click on a combatant, or on the map, fills: an empty one before the others."""
        fitting = [
            spec
            for spec in self.specs
            if not spec.rare
            and (bool(spec.pick and spec.pick.combatants) if combatant else spec.kind == "spot")
        ]
        return min(fitting, key=lambda spec: self.values.get(spec.name) is not None, default=None)


def _needed(spec: FieldSpec) -> str:
    name = spec.pick.noun.capitalize() if spec.pick and spec.pick.noun else spec.title
    return f"{name} is needed."


class Draft(NamedTuple):
    kind: type[Action]
    given: dict[str, Any] = {}

    def but(self, **values: Any) -> Self:
        return self._replace(given=self.given | values)

    def form(self, table: AnyTable) -> Form:
        specs, values = fields_of(self.kind), self._values(table)
        titles = self.kind.titles(table)
        asked = [specs[name] for name in self.kind.asks(table, values)]
        shown = tuple(
            spec._replace(title=titles[spec.name]) if spec.name in titles else spec for spec in asked
        )
        # A suggestion for a field that is not on show is not the GM's word.
        sent = {s.name: values[s.name] for s in shown if s.name in values and values[s.name] != s.default}
        sent |= {name: value for name, value in self.given.items() if name not in sent and name in specs}
        sent = {name: value for name, value in sent.items() if value is not None or specs[name].optional}
        try:
            action = self.kind.model_validate(sent)
            return Form(shown, values, action, "", action.preview(table))
        except ValidationError as error:
            missing = next((s for s in shown if s.required and sent.get(s.name) in (None, "")), None)
            problem = _needed(missing) if missing else explain(error)
        except Refusal as refusal:
            problem = table.encounter.named(str(refusal))
        return Form(shown, values, None, problem, Preview())

    def _values(self, table: AnyTable) -> dict[str, Any]:
        specs = fields_of(self.kind)
        values = {name: spec.default for name, spec in specs.items() if not spec.required} | self.given
        for name, spec in specs.items():
            open_choice = spec.pick is not None and (spec.pick.free or spec.pick.combatants)
            if spec.required and spec.kind == "pick" and name not in values and not open_choice:
                values[name] = next((option.value for option in spec.options(table, values)), None)
        with contextlib.suppress(Refusal):
            values |= (
                self.kind.suggest(table, {k: v for k, v in values.items() if v is not None}) | self.given
            )
        return values
