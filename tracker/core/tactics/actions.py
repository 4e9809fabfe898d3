"""Letting the tactics play a turn, and telling them what someone is out to do."""

from typing import Annotated

from pydantic import Field

from tracker.core.combat import sides, turns
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action, RowEdit
from tracker.core.engine.fields import Pick, Values, Who
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.state.combatant import Stance
from tracker.core.state.model import Id
from tracker.core.tactics import playing
from tracker.core.text.references import ref


def opponents_turn(table: AnyTable) -> Id | None:
    """The first of those who are acting, if none of them is a player's and there is a fight to play."""
    slot = table.encounter.slot
    acting = turns.standing(table, slot) if slot else []
    if not acting or any(table.get(who).player for who in acting) or len(sides.standing(table).fighting) < 2:
        return None
    return acting[0]


class Play(Action):
    verb = "play"
    title = "Play this turn"
    help = "The app plays whoever is acting, and passes the turn. “play on” goes on until a player's turn."
    shown = "elsewhere"
    who: Who
    on: Annotated[bool, Field(title="On")] = False
    """The controller then plays the turns that follow, each as an undo step of its own."""

    def _waits_for_a_player(self, table: AnyTable) -> bool:
        return self.on and opponents_turn(table) is None

    def label(self, table: AnyTable) -> str:
        if self._waits_for_a_player(table):
            return "nothing, as there is no opponent's turn to play"
        slot = table.encounter.slot
        name = turns.slot_name(table, slot) if slot else ref(self.who)
        return f"{name}' turn" if name.endswith("s") else f"{name}'s turn"

    def run(self, table: AnyTable) -> None:
        if not table.clock.started:
            raise Refusal("Start the fight first.")
        if self._waits_for_a_player(table):
            return
        if not table.acting(self.who):
            raise Refusal(f"It is not {ref(self.who)}'s turn.")
        playing.play_turn(table)


def _others(table: AnyTable, values: Values) -> list[Option]:
    return [Option(c.id, c.name) for c in table.everyone() if c.id != values.get("who")]


class SetStance(RowEdit):
    verb = "stance"
    words = ("stance", "ward")
    title = "Stance"
    undo_label = "{who}'s stance"
    help = "What they do when the app plays them: attack, hold their ground, guard someone, or flee."
    group = "Order"
    stance: Annotated[Stance, Field(title="Stance")]
    ward: Annotated[Id | None, Pick(_others, combatants=True), Field(title="Guarding")] = None

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, object]:
        return {"stance": table.get(values["who"]).stance}

    @classmethod
    def asks(cls, table: AnyTable, values: Values) -> list[str]:
        return ["stance", "ward"] if values.get("stance") == "guard" else ["stance"]

    def run(self, table: AnyTable) -> None:
        if self.stance == "guard" and self.ward in (None, self.who):
            raise Refusal(f"Say whom {ref(self.who)} guards.")
        ward = table.get(self.ward).id if self.ward and self.stance == "guard" else None
        table.update(self.who, stance=self.stance, guarding=ward)


ACTIONS = (Play, SetStance)
