"""Base classes and field options that many cinematic actions share."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, Rolling
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Values, Who
from tracker.core.state.log import Term, total
from tracker.rules.cinematic.model.combatant import Person
from tracker.rules.cinematic.model.table import Game, is_person, people

Difficulty = Annotated[int, Field(title="Difficulty", ge=1, le=99)]


class Personal(Action):
    """An action that only a person can take."""

    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return is_person(table, values["who"])


class Check(Personal, Rolling):
    """A person's roll against a difficulty."""

    hints: ClassVar[tuple[Term, ...]] = ()
    """Modifiers that the GM can switch on."""

    def terms(self, table: Game) -> list[Term]:
        raise NotImplementedError

    def needs(self, table: Game) -> int:
        raise NotImplementedError

    def preview(self, table: Game) -> Preview:
        terms = self.terms(table)
        return Preview(
            tuple(terms), self.hints, f"= {total(self.adjusted(terms))} against {self.needs(table)}"
        )


def others_who(test: Callable[[Game, Person], bool]) -> Callable[[Game, Values], list[Option]]:
    """Options for a field: the people who pass the test, apart from the actor."""

    def options(table: Game, values: Values) -> list[Option]:
        return [Option(c.id, c.name) for c in people(table) if c.id != values.get("who") and test(table, c)]

    return options


def rows_of(chart: str) -> Callable[[Game, Values], list[Option]]:
    """Options for a field: the names in a rule table's first column."""

    def options(table: Game, values: Values) -> list[Option]:
        names = (str(cells[0]) for cells in table.chart(chart).cells)
        return [Option(name, name[:1].upper() + name[1:]) for name in names]

    return options
