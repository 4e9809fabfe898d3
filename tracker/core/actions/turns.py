"""Starting the fight and passing the turn."""

from tracker.core.combat import turns
from tracker.core.engine.action import Action
from tracker.core.engine.fields import Values, Who
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.text.references import ref


class Start(Action):
    verb = "start"
    title = "Start the fight"
    help = "Typed initiative stands; the blanks are rolled."
    shown = "elsewhere"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return not table.clock.started

    def run(self, table: AnyTable) -> None:
        if table.clock.started:
            raise Refusal("The fight has already started.")
        if not table.fighting():
            raise Refusal("There is nobody to fight yet. Add a combatant or import a roster.")
        table.begin("The fight starts")
        turns.advance(table)


class Next(Action):
    verb = "next"
    title = "Next"
    help = "End this turn and begin the next one's."
    shown = "elsewhere"

    def label(self, table: AnyTable) -> str:
        if slot := table.encounter.slot:
            return f"ending {turns.slot_name(table, slot)}'s turn"
        return "next" if table.clock.started else "starting the fight"

    def run(self, table: AnyTable) -> None:
        if table.clock.started:
            turns.advance(table)
        else:
            Start().run(table)


class Delay(Action):
    verb = "delay"
    aliases = ("delays",)
    title = "Delay"
    help = "Hold the action, and step in later in this turn."
    group = "Order"
    key = "D"
    who: Who

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.acting(values["who"])

    def run(self, table: AnyTable) -> None:
        if not table.acting(self.who):
            raise Refusal(f"{ref(self.who)} can only delay on their own turn.")
        table.begin(f"{ref(self.who)} delays")
        turns.delay(table, turns.find_slot(table, table.clock.slot or self.who))


class StepIn(Action):
    verb = "step in"
    aliases = ("steps in",)
    title = "Step in now"
    undo_label = "{who} stepping in"
    help = "Take a turn now. Whoever is acting carries on afterwards."
    shown = "row"
    group = "Order"
    who: Who

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        who = values["who"]
        seated = any(who in slot.members for slot in table.encounter.order)
        return table.clock.started and seated and not table.acting(who) and not table.out(who)

    def run(self, table: AnyTable) -> None:
        slot = turns.find_slot(table, self.who)
        if not self.offered(table, {"who": self.who}):
            raise Refusal(f"{ref(self.who)} can only step in during someone else's turn.")
        if slot.state in ("waiting", "done"):
            table.warn(f"{ref(self.who)} is not delaying.")
        table.begin(f"{ref(self.who)} steps in")
        turns.give_turn(table, slot)


ACTIONS = (Start, Next)
DELAYS = (Delay, StepIn)
