"""One step for several combatants: a group's attacks, or a hit or a condition for all who are marked."""

from typing import Annotated

from pydantic import Field

from tracker.core.dice.asking import Paused
from tracker.core.engine.action import Action
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.model import Call
from tracker.core.text.wording import count


class Together(Action):
    verb = "together"
    title = "Several at once"
    shown = "elsewhere"
    calls: Annotated[tuple[Call, ...], Field(min_length=1)]

    def is_secret(self, table: AnyTable) -> bool:
        return any(table.rules.actions[call.verb].secret for call in self.calls)

    def label(self, table: AnyTable) -> str:
        if self.is_secret(table):
            return count(len(self.calls), "order")
        title = table.rules.actions[self.calls[0].verb].title
        return f"“{title}” for {count(len(self.calls), 'combatant')}"

    def run(self, table: AnyTable) -> None:
        """One who cannot do it is passed over, unless that is all of them."""
        refusals = []
        for call in self.calls:
            action, before = table.rules.actions.build(call), (table.encounter, list(table.entries))
            who, target = getattr(action, "who", ""), getattr(action, "target", None)
            try:
                if action.attack and call is not self.calls[0] and target and table.out(target):
                    raise Refusal(f"{table.get(target).ref} is already out of the fight.")
                action.run(table)
                if action.attack:
                    table.update(who, last_attack=call)
            except Paused as pause:
                pause.during = call
                raise
            except Refusal as refusal:
                table.encounter, table.entries = before
                if not action.secret:
                    table.begin(f"{table.get(who).ref} is passed over", public=False)
                    table.outcome(str(refusal))
                refusals.append(refusal)
        if len(refusals) == len(self.calls):
            raise refusals[0]


def for_each(call: Call, everyone: list[str]) -> Call:
    """The same action for each of them, with their own weapon."""
    if len(everyone) == 1:
        return call.but(values=call.values | {"who": everyone[0]})
    shared = {name: value for name, value in call.values.items() if name != "weapon"}
    calls = [
        call if who == call.values.get("who") else call.but(values=shared | {"who": who}) for who in everyone
    ]
    return Together(calls=tuple(calls)).call()


ACTIONS = (Together,)
