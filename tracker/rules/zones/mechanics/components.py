"""The roll on the table of components that follows a heavy hit on a vehicle."""

from typing import NamedTuple

from tracker.core.combat import conditions, vehicles
from tracker.core.combat.chance import roll_among
from tracker.core.dice.questions import Roll
from tracker.core.state.model import Id
from tracker.core.text.references import ref
from tracker.rules.zones.model.conditions import BREACHED, ENGINE_HIT, GUNS_HIT, STEERING_HIT, can_be_hurt
from tracker.rules.zones.model.table import Game

_CONDITIONS = {"steering": STEERING_HIT, "engine": ENGINE_HIT, "weapons": GUNS_HIT, "hull": BREACHED}


class Struck(NamedTuple):
    """What the hit found: in words, and anyone aboard who now takes damage."""

    words: str
    victim: Id | None = None
    damage: int = 0


def roll(table: Game, who: Id) -> Struck:
    die = table.roll(Roll(None, f"for {ref(who)}'s component", "1d6", kind="damage")).value
    row = table.chart("components").at(die)
    component = row.text("Component")
    table.step("Component", text=f"d6 {die}: {component}", about=who)
    if condition := _CONDITIONS.get(component):
        conditions.apply(table, who, condition)
        return Struck(condition.lower())
    driver = vehicles.driver_of(table, vehicles.vehicle(table, who))
    aboard = [c.id for c in table.everyone() if c.aboard == who and can_be_hurt(c)]
    seated = [rider for rider in aboard if (rider == driver) == (component == "driver")]
    if not seated:
        return Struck("an empty seat is hit")
    victim = seated[roll_among(table, "for who is hit", [ref(rider) for rider in seated])]
    return Struck(f"its {component} is hit", victim, max(0, row.whole("Damage")))
