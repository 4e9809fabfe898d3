"""The five wound levels."""

from typing import Annotated

from pydantic import Field

from tracker.core.engine.action import Action
from tracker.core.engine.fields import Who
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count
from tracker.rules.squad.model.combatant import DEAD, LEVELS, Person
from tracker.rules.squad.model.settings import Game


def penalty(table: Game, level: int) -> int:
    return table.chart("wounds").named(LEVELS[level]).whole("Tests")


def difficulty(table: Game, patient: Person) -> int:
    return table.chart("wounds").named(patient.level).whole("To heal, beat")


def change(table: Game, who: Id, by: int) -> None:
    """Add wounds, or take them away, within the current log entry."""
    sheet = table.get(who)
    if sheet.left_to_player:
        words = f"{sheet.ref} is to {'rub out' if by < 0 else 'mark'} {count(abs(by), 'wound')}"
    else:
        after = table.update(who, wounds=min(DEAD, max(0, sheet.wounds + by)))
        table.step(sheet.ref, text=f"wounds {sheet.wounds} → {after.wounds}", about=who)
        words = f"{sheet.ref} is {'still ' * (after.wounds == sheet.wounds)}{after.level.lower()}"
    table.outcome(words, told=words)


class TakeHit(Action):
    verb = "takes"
    aliases = ("take",)
    words = ("wounds",)
    title = "Take a hit"
    help = "Wounds from any source. They count at once."
    shown = "row"
    group = "Wounds"
    key = "H"
    who: Who
    wounds: Annotated[int, Field(title="Wounds", ge=1, le=99)] = 1

    def label(self, table: Game) -> str:
        return f"the hit on {ref(self.who)}"

    def run(self, table: Game) -> None:
        table.begin(f"{table.get(self.who).ref} takes a hit")
        change(table, self.who, self.wounds)
