"""Conditions given and ended by the GM."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import conditions
from tracker.core.combat.overview import condition_chip
from tracker.core.dice.questions import Option
from tracker.core.engine.action import RowEdit
from tracker.core.engine.fields import Pick, Rare, Values, everyone
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.model import Id, Name
from tracker.core.text.references import ref


def _known(table: AnyTable, values: Values) -> list[Option]:
    in_play = (condition.name for c in table.everyone() for condition in c.conditions)
    return [
        Option(name, name)
        for name in dict.fromkeys([*(k.name for k in table.rules.sheets.conditions), *in_play])
    ]


def _held(table: AnyTable, values: Values) -> list[Option]:
    who = values.get("who", "")
    return [Option(c.name, c.name) for c in table.get(who).conditions] if table.has(who) else []


def _modifiable(table: AnyTable, values: Values) -> list[Option]:
    return list(table.rules.sheets.modifiers)


class GiveCondition(RowEdit):
    verb = "is"
    aliases = ("condition",)
    words = ("name", "turns")
    title = "Add a condition"
    undo_label = "{who}'s {name}"
    help = "A built-in one, or your own: Options gives it a modifier. With no end, it lasts until you end it."
    group = "Conditions"
    name: Annotated[Name, Pick(_known, free=True), Field(title="Condition")]
    turns: Annotated[int | None, Field(title="Turns", description="Of their own.", ge=1, le=100_000)] = None
    until: Annotated[Id | None, Pick(everyone), Rare(), Field(title="Or until the next turn of")] = None
    modifies: Annotated[tuple[str, ...], Pick(_modifiable), Rare(), Field(title="Modifies")] = ()
    by: Annotated[int, Rare(), Field(title="By", ge=-99, le=99)] = 0
    announce: Annotated[bool, Field(title="Tell the players")] = False

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        built_in = conditions.kind_of(table, values.get("name") or "")
        return [name for name in super().asks(table, values) if not (built_in and name == "announce")]

    def _meant(self, table: AnyTable) -> str:
        """The start of one built-in name means that one: Blind is Blinded."""
        typed = self.name.casefold()
        begun = [
            kind.name for kind in table.rules.sheets.conditions if kind.name.casefold().startswith(typed)
        ]
        if len(begun) == 1 and len(typed) > 3 and not self.by:
            return begun[0]
        return self.name

    def run(self, table: AnyTable) -> None:
        if self.by and not self.modifies:
            raise Refusal("Say what the condition modifies.")
        name = self._meant(table)
        until = None
        if self.until:
            until = conditions.until_turn_of(table, table.get(self.until).id)
        elif self.turns:
            until = conditions.for_turns(table, self.who, self.turns)
        modifiers = dict.fromkeys(self.modifies, self.by) if self.by else None
        if modifiers is None and conditions.kind_of(table, name) is None:
            # The GM's own condition means the same on everyone who has it.
            modifiers = next((held.modifiers for c in table.everyone() if (held := c.condition(name))), None)
        conditions.apply(table, self.who, name, until=until, modifiers=modifiers, announced=self.announce)
        given = table.get(self.who).conditions[-1]
        table.begin(
            f"{ref(self.who)}: {condition_chip(table, given).text}", public=conditions.is_public(table, given)
        )


class EndCondition(RowEdit):
    verb = "is not"
    aliases = ("clear",)
    words = ("name",)
    title = "End a condition"
    undo_label = "ending {who}'s {name}"
    group = "Conditions"
    name: Annotated[Name, Pick(_held), Field(title="Condition")]

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return bool(_held(table, values))

    def run(self, table: AnyTable) -> None:
        held = table.get(self.who).condition(self.name)
        if held is None:
            raise Refusal(f"{ref(self.who)} is not {self.name}.")
        conditions.remove(table, self.who, self.name)
        table.begin(f"{ref(self.who)}: {self.name} ends", public=conditions.is_public(table, held))


ACTIONS = (GiveCondition, EndCondition)
