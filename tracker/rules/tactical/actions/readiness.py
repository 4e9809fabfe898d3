"""Held and free actions, aid, and correcting the actions left."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat.turn_state import update_turn
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.tactical.mechanics import action_costs
from tracker.rules.tactical.model.combatant import ACTIONS as ACTIONS_A_ROUND
from tracker.rules.tactical.model.combatant import Held
from tracker.rules.tactical.model.table import Game

Words = Annotated[str, Field(max_length=120)]


def ally_options(table: Game, values: Values) -> list[Option]:
    sheet = table.get(values["who"])
    return [Option(c.id, c.name) for c in table.fighting() if c.side == sheet.side and c.id != sheet.id]


ALLIES = Pick(ally_options, combatants=True)


def _hold(table: Game, who: Id, held: Held) -> None:
    if table.get(who).held:
        table.warn(f"{ref(who)} is already holding an action, which will be lost.")
        table.update(who, held=None)
    action_costs.spend(table, who, 1)
    table.update(who, held=held)


class Hold(Action):
    verb = "hold"
    aliases = ("holds",)
    words = ("task",)
    title = "Hold an action"
    undo_label = "{who}'s held action"
    help = "Pay one action now, and use it with the reaction before their next turn."
    group = "Readiness"
    key = "L"
    who: Who
    task: Annotated[Words, Field(title="To")] = ""
    trigger: Annotated[Words, Field(title="When")] = ""

    def run(self, table: Game) -> None:
        _hold(table, self.who, Held(task=self.task.strip(), trigger=self.trigger.strip()))
        table.begin(f"{ref(self.who)} holds an action")
        if plan := ", when ".join(filter(None, [self.task, self.trigger])):
            table.outcome(plan)


class UseHeld(Action):
    verb = "use held"
    aliases = ("uses held", "release")
    title = "Use the held action"
    undo_label = "{who} using the held action"
    help = "Spends the reaction. Their next task of one action is then free, whoever's turn it is."
    shown = "row"
    group = "Readiness"
    takes_the_floor = True
    who: Who

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        held = table.get(values["who"]).held
        return held is not None and not (held.aiding or held.released)

    def run(self, table: Game) -> None:
        held = table.get(self.who).held
        if held is None or not self.offered(table, {"who": self.who}):
            raise Refusal(f"{ref(self.who)} has no held action waiting.")
        action_costs.release_held(table, self.who)
        table.begin(f"{ref(self.who)} uses the held action")
        if held.task:
            table.outcome(held.task)


class Aid(Action):
    verb = "aid"
    aliases = ("aids",)
    words = ("target",)
    title = "Aid"
    help = "One action now, and the reaction when the ally rolls a skill that both know. Not for attacks."
    group = "Readiness"
    key = "A"
    who: Who
    target: Annotated[Id, ALLIES, Field(title="Ally")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(ally_options(table, values))

    def run(self, table: Game) -> None:
        if self.target == self.who:
            raise Refusal("Aid is for someone else.")
        if not any(table.get(self.who).skills.values()):
            table.warn(f"{ref(self.who)} has no rank in any skill to aid with.")
        _hold(table, self.who, Held(aiding=table.get(self.target).id))
        table.begin(f"{ref(self.who)} stands ready to aid {ref(self.target)}")


class FreeAction(Action):
    verb = "free"
    aliases = ("free action",)
    words = ("what",)
    title = "Free action"
    help = "Nothing on their own turn; at any other time it takes their reaction."
    group = "Readiness"
    who: Who
    what: Annotated[Words, Field(title="What")] = ""

    def run(self, table: Game) -> None:
        action_costs.act_freely(table, self.who)
        table.begin(f"{ref(self.who)} takes a free action")
        if self.what:
            table.outcome(self.what)


class Spend(Action):
    verb = "spend"
    aliases = ("spends",)
    words = ("actions", "what")
    title = "Do something else"
    undo_label = "{who}'s action"
    help = "Spend actions on anything that needs no roll: a door, a lever, a radio call."
    group = "Readiness"
    who: Who
    what: Annotated[Words, Field(title="What")] = ""
    actions: Annotated[int, Field(title="Actions", ge=1, le=ACTIONS_A_ROUND)] = 1

    def run(self, table: Game) -> None:
        table.begin(f"{ref(self.who)} spends {action_costs.cost(table, self.who, self.actions)}")
        action_costs.spend(table, self.who, self.actions)
        if self.what:
            table.outcome(self.what)


class SetTurn(Action):
    """Correct the actions or the reaction left, from a click on an order row's pip."""

    verb = "actions"
    words = ("left",)
    title = "Set actions left"
    undo_label = "changing {who}'s actions"
    shown = "elsewhere"
    edit = True
    who: Who
    left: Annotated[int | None, Field(title="Actions left", ge=0, le=ACTIONS_A_ROUND)] = None
    reaction: Annotated[bool | None, Field(title="Reaction")] = None

    def run(self, table: Game) -> None:
        if self.left is not None:
            update_turn(table, self.who, spent=ACTIONS_A_ROUND - self.left, moved=0)
        if self.reaction is not None:
            table.update(self.who, reacted=not self.reaction)
