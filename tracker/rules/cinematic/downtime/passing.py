"""Letting minutes, hours or months go by, and settling all that runs its course in them."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.core import conditions
from tracker.core.action import Action
from tracker.core.fields import Values
from tracker.core.log import count, listed, ref
from tracker.rules.cinematic import checks, saves, upkeep
from tracker.rules.cinematic.game import Game, people
from tracker.rules.cinematic.payloads import TURNS_IN
from tracker.rules.cinematic.person import TurnState
from tracker.rules.cinematic.space import radiation, weightless
from tracker.rules.cinematic.states import BURNING, GRIPS, ROUTED, STUNNED, TUMBLING

_FLEETING = (STUNNED, BURNING, ROUTED, TUMBLING, *GRIPS)
_MOST_SAVES = 200


def _hold_on(table: Game, rounds: int) -> None:
    """The dying save as each round goes by."""
    for _ in range(min(rounds, _MOST_SAVES)):
        dying = [c.id for c in people(table) if saves.dying(table, c.id) and not (c.left_to_player or c.owed)]
        if not dying:
            return
        for who in saves.settle(table, [saves.death_save(table, who) for who in dying]):
            checks.announce(table, f"{ref(who)} dies")


class PassTime(Action):
    verb = "wait"
    words = ("amount", "unit")
    title = "Let time pass"
    help = "Drugs wear off, gas clears, the dying save, air leaks, and radiation builds up."
    shown = "fight"
    group = "Surroundings"
    amount: Annotated[int, Field(title="How long", ge=1, le=999)] = 10
    unit: Annotated[Literal["minutes", "hours", "days", "months"], Field(title="In")] = "minutes"
    exercise: Annotated[
        bool, Field(title="With gravity therapy", description="Otherwise a month in zero gee costs 1 BODY.")
    ] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["amount", "unit", "exercise"][: 3 if table.scene.zero_gee else 2]

    def run(self, table: Game) -> None:
        turns = self.amount * TURNS_IN[self.unit]
        if dying := [c.ref for c in people(table) if saves.dying(table, c.id)]:
            table.warn(f"{listed(dying)} must keep making death saves unless stabilised first.")
        table.begin(f"{count(self.amount, self.unit[:-1])} {'pass' if self.amount > 1 else 'passes'}")
        _hold_on(
            table,
            turns if table.settings.death_saves == "each turn" else turns // table.rules.turns_per_round,
        )
        radiation.count_down(table)
        table.set(clock=table.clock.but(tick=table.clock.tick + turns))
        radiation.count_down(table)
        table.update_scene(lanes={}, chase=None)
        clouds = {
            key: c.but(age=c.age + turns) for key, c in table.board.clouds.items() if c.age + turns < c.lasts
        }
        table.update_board(clouds=clouds)
        for sheet in people(table):
            table.update(sheet.id, turn=TurnState(), aim=0, concussion=0)
        for combatant in table.everyone():
            for state in _FLEETING:
                conditions.remove(table, combatant.id, state)
        upkeep.end_turn(table, turns)
        conditions.expire(table, lambda until: True)
        if table.scene.zero_gee and not self.exercise:
            weightless.waste_away(table, turns / TURNS_IN["days"])


ACTIONS = (PassTime,)
