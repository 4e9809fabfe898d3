"""Letting minutes, hours or months go by, and settling all that runs its course in them."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions import time
from tracker.core.combat import conditions, rest
from tracker.core.engine.fields import Values
from tracker.core.text.references import ref
from tracker.core.text.wording import listed
from tracker.rules.cinematic.explosives import artillery, charges
from tracker.rules.cinematic.mechanics import saves
from tracker.rules.cinematic.model.combatant import TurnState
from tracker.rules.cinematic.model.conditions import BURNING, GRIPS, ROUTED, STUNNED, TUMBLING
from tracker.rules.cinematic.model.table import TURNS_IN, Game, people
from tracker.rules.cinematic.space import air, radiation, weightless
from tracker.rules.cinematic.vehicles import drones

_FLEETING = (STUNNED, BURNING, ROUTED, TUMBLING, *GRIPS)
_MOST_SAVES = 200


def set_off_those_due(table: Game, turns: int) -> None:
    """Land shells and run timers out. The clock stands at the last of the turns that have passed."""
    artillery.land_those_due(table)
    charges.tick(table, turns)


def wear_on(table: Game, turns: int) -> None:
    """Apply jamming, leaking air and radiation over the turns that have passed."""
    drones.tick(table, turns)
    air.pass_turns(table, turns)
    radiation.expose(table, turns)


def _hold_on(table: Game, since: int, until: int) -> None:
    """Roll the death saves that fall due between those two counts of turns."""
    every = 1 if table.settings.death_saves == "each turn" else table.rules.turns.turns_per_round
    for index in range(min(until // every - since // every, _MOST_SAVES)):
        dying = [c.id for c in people(table) if saves.dying(table, c.id) and not (c.left_to_player or c.owed)]
        if not dying:
            return
        if not index and table.entries[1:]:
            saves.begin_saves(table, "Death saves", dying)
        for who in saves.settle(table, [saves.death_save(table, who) for who in dying], named=True):
            table.announce(f"{ref(who)} dies")


def _stops(table: Game, turns: int) -> list[int]:
    """How many turns from now each shell lands or timer runs out, and then the wait's end."""
    scene = table.scene
    ticks = [*(shell.due for shell in scene.shells), *(c.due for c in scene.charges.values())]
    return sorted({turns, *(min(turns, max(0, at - table.clock.tick)) for at in ticks if at is not None)})


def _go_by(table: Game, turns: int) -> None:
    radiation.count_down(table)
    table.set(clock=table.clock.but(tick=table.clock.tick + turns))
    radiation.count_down(table)
    clouds = table.board.clouds.items()
    table.update_board(clouds={key: c.but(age=c.age + turns) for key, c in clouds if c.age + turns < c.lasts})
    if turns:
        wear_on(table, turns)
    conditions.expire(table, lambda until: True)


class PassTime(time.PassTime):
    verb = "wait"
    aliases = ()
    help = (
        "Wounds in care heal, drugs wear off, gas clears, the dying save, air leaks, and radiation builds up."
    )
    amount: time.HowLong = 10
    exercise: Annotated[
        bool, Field(title="With gravity therapy", description="Otherwise a month in zero gee costs 1 BODY.")
    ] = False

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return ["amount", "unit", "exercise"] if table.scene.zero_gee else ["amount", "unit"]

    def run(self, table: Game) -> None:
        turns = self.amount * TURNS_IN[self.unit]
        if dying := [c.ref for c in people(table) if saves.dying(table, c.id)]:
            table.warn(f"{listed(dying)} must keep making death saves unless stabilised first.")
        self.begin_entry(table)
        rest.pass_days(table, self.days)
        table.update_scene(lanes={}, chase=None)
        passed = saved = 0
        for stop in _stops(table, turns):
            # What goes off within the first minute is still part of the fight, and comes before any saves.
            if stop >= TURNS_IN["minutes"]:
                _hold_on(table, saved, stop)
                saved = stop
            _go_by(table, stop - passed)
            set_off_those_due(table, stop - passed)
            passed = stop
        for sheet in people(table):
            table.update(sheet.id, turn=TurnState(), aim=0, concussion=0)
        for combatant in table.everyone():
            for state in _FLEETING:
                conditions.remove(table, combatant.id, state)
        if table.scene.zero_gee and not self.exercise:
            weightless.waste_away(table, turns / TURNS_IN["days"])
