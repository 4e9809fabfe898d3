"""Letting time pass between fights."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from tracker.core.combat import conditions, rest, sides
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Values
from tracker.core.engine.table import AnyTable
from tracker.core.text.wording import count, listed

HowLong = Annotated[int, Field(title="How long", ge=1, le=999)]
Span = Annotated[Literal["minutes", "hours", "days", "weeks", "months"], Field(title="In")]


class PassTime(Action):
    verb = "pass time"
    aliases: ClassVar[tuple[str, ...]] = ("wait",)
    words = ("amount", "unit")
    title = "Let time pass"
    undo_label = "the time that passed"
    help = "Everyone here and the whole cast rest and heal. Gas clears, and timed conditions end."
    shown = "fight"
    group = "Surroundings"
    amount: HowLong
    unit: Span = "minutes"

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"amount": 10} if sides.contested(table) else {"amount": 1, "unit": "days"}

    @property
    def days(self) -> float:
        return self.amount * rest.MINUTES_IN[self.unit] / rest.MINUTES_IN["days"]

    def preview(self, table: AnyTable) -> Preview:
        hurt = [c for c in rest.resting(table) if c.player and rest.outlook(table, c)]
        then = (f"{c.name} {rest.outlook(table, rest.after(table, c, self.days)) or 'fit'}" for c in hurt)
        return Preview(summary=f"By then: {'; '.join(then)}" if hurt else "")

    def begin_entry(self, table: AnyTable) -> None:
        table.begin(f"{count(self.amount, self.unit[:-1])} {'pass' if self.amount > 1 else 'passes'}")

    def run(self, table: AnyTable) -> None:
        if dying := [c.ref for c in table.everyone() if table.rules.sheets.dying(table, c)]:
            table.warn(f"{listed(dying)} will not heal while dying. Settle that first.")
        self.begin_entry(table)
        turns = self.amount * rest.MINUTES_IN[self.unit] * 60 // table.rules.turns.turn_seconds
        for sheet in table.everyone():
            for each in sheet.conditions:
                if each.until and conditions.turns_left(table, each.until) <= turns:
                    conditions.remove(table, sheet.id, each.name)
        table.update_board(clouds={k: c for k, c in table.board.clouds.items() if c.age + turns < c.lasts})
        rest.pass_days(table, self.days)


ACTIONS = (PassTime,)
