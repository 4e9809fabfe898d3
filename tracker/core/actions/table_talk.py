"""What the GM adds to the log by hand: a roll of any dice, or a note."""

from typing import Annotated

from pydantic import Field, StringConstraints

from tracker.core.dice.expression import DiceText
from tracker.core.dice.questions import Roll
from tracker.core.engine.action import Action
from tracker.core.engine.table import AnyTable


class RollDice(Action):
    verb = "roll dice"
    words = ("dice",)
    title = "Roll dice"
    undo_label = "the roll of {dice}"
    help = "Any dice, such as 3d6+1. The players see the result unless it is secret."
    shown = "fight"
    group = "The log"
    edit = True
    dice: Annotated[DiceText, Field(title="Dice")] = "1d6"
    secret_roll: Annotated[bool, Field(title="Secret")] = False

    def run(self, table: AnyTable) -> None:
        rolled = table.roll(Roll(None, self.dice, self.dice, key="any dice"))
        table.begin(
            f"The GM rolls {self.dice}{' in secret' if self.secret_roll else ''}", public=not self.secret_roll
        )
        table.step("Roll", rolled.terms)
        table.announce(str(rolled.total))


class Note(Action):
    verb = "note"
    words = ("text",)
    title = "Note in the log"
    undo_label = "the note"
    help = "A line of your own in the log. The players see it only if you announce it."
    shown = "fight"
    group = "The log"
    edit = True
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000), Field(title="Note")
    ]
    announce: Annotated[bool, Field(title="Announce")] = False

    def run(self, table: AnyTable) -> None:
        table.begin(self.text, public=self.announce)


ACTIONS = (RollDice, Note)
