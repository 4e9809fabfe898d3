"""Who is in the fight, who is seen, and who acts with whom."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, RowEdit
from tracker.core.engine.fields import Pick, Several, Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.combatant import WAYS_OUT
from tracker.core.state.model import Name
from tracker.core.text.names import next_name, stem
from tracker.core.text.references import ref


def _groups(table: AnyTable, values: Values) -> list[Option]:
    return [Option(group, group) for group in dict.fromkeys(c.group for c in table.everyone()) if group]


class ShowEncounter(Action):
    verb = "show encounter"
    title = "Show the encounter to the players"
    undo_label = "showing the encounter"
    help = "Their screen otherwise stays empty until the fight starts."
    shown = "fight"
    edit = True

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.encounter.withheld

    def run(self, table: AnyTable) -> None:
        if not table.encounter.withheld:
            raise Refusal("The players can already see this encounter.")
        table.set(shown_early=True)
        # As the last result, this covers all that was logged in preparation.
        table.begin("The scene is set")


class Hide(RowEdit):
    verb = "hide"
    aliases = ("hides",)
    title = "Hide from the players"
    undo_label = "hiding {who}"
    group = "Presence"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return not table.get(values["who"]).hidden

    def run(self, table: AnyTable) -> None:
        table.update(self.who, hidden=True)
        if self.who in (fog := table.board.fog).spotted:
            table.update_board(fog=fog.but(spotted=[who for who in fog.spotted if who != self.who]))


class Reveal(RowEdit):
    verb = "reveal"
    title = "Reveal"
    undo_label = "revealing {who}"
    group = "Presence"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return table.get(values["who"]).hidden or table.in_fog(values["who"])

    def run(self, table: AnyTable) -> None:
        """One who was hidden is left to the fog. One whom only the fog hid is shown through it."""
        if not table.get(self.who).hidden and table.in_fog(self.who):
            table.update_board(fog=table.board.fog.but(spotted=(*table.board.fog.spotted, self.who)))
        table.update(self.who, hidden=False)
        table.begin(f"{ref(self.who)} comes into view")


def _ways_out(table: AnyTable, values: Values) -> list[Option]:
    return [Option(word, word) for word in WAYS_OUT]


class LeaveFight(RowEdit):
    verb = "out"
    words = ("why",)
    title = "Out of the fight"
    undo_label = "{who} leaving the fight"
    help = "They keep their sheet, and get no more turns."
    group = "Presence"
    why: Annotated[Name, Pick(_ways_out, free=True), Field(title="Because")] = "Fled"
    announce: Annotated[bool, Field(title="Tell the players why")] = False

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        return ["why"] if values.get("why", "Fled") in WAYS_OUT else ["why", "announce"]

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        return not table.out(values["who"])

    def run(self, table: AnyTable) -> None:
        gone = table.update(self.who, out=self.why, out_announced=self.announce)
        headline = f"{gone.ref} is out of the fight"
        table.begin(f"{headline} ({self.why})", told=headline if gone.out_is_secret else "")


class JoinFight(RowEdit):
    verb = "join"
    aliases = ("joins",)
    title = "Bring into the fight"
    undo_label = "{who} joining the fight"
    group = "Presence"

    @classmethod
    def offered(cls, table: AnyTable, values: Values) -> bool:
        combatant = table.get(values["who"])
        return bool(combatant.out) or combatant.arrives is not None

    def run(self, table: AnyTable) -> None:
        if reason := table.rules.sheets.out(
            table.update(self.who, out="", out_announced=False, arrives=None)
        ):
            raise Refusal(f"{ref(self.who)}'s sheet says {reason}. Change that first.")
        table.begin(f"{ref(self.who)} joins the fight")


class HoldBack(RowEdit):
    verb = "arrives"
    words = ("round",)
    title = "Hold as a reinforcement"
    undo_label = "holding {who} back"
    help = "They wait outside the order, and join when that round starts."
    group = "Presence"
    round: Annotated[int, Field(title="Arrives in round", ge=2, le=999)] = 2

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"round": max(2, table.clock.round + 1)}

    def run(self, table: AnyTable) -> None:
        if self.round <= table.clock.round:
            raise Refusal(f"Round {self.round} has already begun.")
        table.update(self.who, arrives=self.round)


class Group(RowEdit):
    verb = "group"
    words = ("members",)
    title = "Share one initiative"
    undo_label = "grouping {who}"
    help = "A group takes one place in the order and acts together. Tick nobody to leave the group."
    group = "Order"
    members: Annotated[Several, Field(title="With")] = ()
    name: Annotated[str, Pick(_groups, free=True), Field(title="Group name", max_length=120)] = ""

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        first = table.get(values["who"])
        kin = [c for c in table.everyone() if c.group == first.group and c.id != first.id]
        if not first.group:
            kin = [c for c in kin if stem(c.name) == stem(first.name)]
        return {"members": tuple(c.id for c in kin), "name": first.group}

    def run(self, table: AnyTable) -> None:
        first = table.get(self.who)
        if not set(self.members) - {self.who} and self.name in ("", first.group):
            table.update(self.who, group="")
            return
        name = self.name or first.group or next_name(f"{stem(first.name)} group", dict(_groups(table, {})))
        for other in table.everyone():
            if other.id in (self.who, *self.members):
                table.update(other.id, group=name)
            elif other.group and other.group == first.group == name:
                table.update(other.id, group="")


ACTIONS = (ShowEncounter, Group, Hide, Reveal, LeaveFight, JoinFight, HoldBack)
