"""Drones under jamming, and EMP."""

from typing import Annotated

from pydantic import Field

from tracker.core.actions.map_tools import Inside, Where, spot_or_ticks
from tracker.core.combat import conditions
from tracker.core.dice.questions import Roll
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Unit, Values
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.rules.cinematic.explosives import grenades as blasts
from tracker.rules.cinematic.mechanics import checks
from tracker.rules.cinematic.mechanics.hits import Hit
from tracker.rules.cinematic.mechanics.payloads import TURNS_IN
from tracker.rules.cinematic.model.conditions import RECALLED
from tracker.rules.cinematic.model.game import Game
from tracker.rules.cinematic.model.vehicle import Vehicle

_INTERRUPTED = 2


def _drones(table: Game) -> list[Vehicle]:
    flying = (c for c in table.fighting() if isinstance(c, Vehicle) and c.craft == "drone")
    return [drone for drone in flying if not drone.has(RECALLED)]


def jam(table: Game) -> None:
    """A d10 for each drone; 2 or under sends it home."""
    drones = _drones(table)
    if not drones:
        return
    table.begin("Jamming tests the drones", public=False)
    jammer = [Term("jammer", -3)] if table.scene.ecm == "near a jammer" else []
    asks = (
        Roll(
            None,
            f"for {drone.ref}'s link",
            terms=(*jammer, *(Term(trait, 1) for trait in drone.drone if trait != "small")),
            hint=f"A total of {_INTERRUPTED} or under breaks it.",
        )
        for drone in drones
    )
    for drone, rolled in zip(drones, table.roll_all(asks), strict=True):
        table.step(drone.ref, rolled.terms, "interrupted" if rolled.total <= _INTERRUPTED else "holds")
        if rolled.total <= _INTERRUPTED:
            conditions.apply(table, drone.id, RECALLED)
            checks.announce(table, f"{drone.ref} turns for home")


def tick(table: Game, turns: int) -> None:
    """Once for each minute that has come round."""
    minute = TURNS_IN["minutes"]
    for _ in range(min(60, table.clock.tick // minute - (table.clock.tick - turns) // minute)):
        jam(table)


class Pulse(Action):
    verb = "emp"
    words = ("at", "radius", "inside")
    title = "EMP"
    help = "Shuts down vehicles and unshielded cyberware for a time."
    shown = "fight"
    group = "Explosives"
    at: Where = None
    radius: Annotated[float, Unit(), Field(title="Radius", gt=0, le=100_000)] = 10
    inside: Inside = ()

    @classmethod
    def asks(cls, table: Game, values: Values) -> list[str]:
        return [
            n
            for n in spot_or_ticks(table, super().asks(table, values))
            if n != "radius" or table.board.mapped
        ]

    def preview(self, table: Game) -> Preview:
        return blasts.blast_preview(table, self.at, self.radius)

    def run(self, table: Game) -> None:
        if self.at is None and not self.inside:
            raise Refusal("Pick a spot on the map." if table.board.mapped else "Tick who is in the pulse.")
        table.begin("An electromagnetic pulse")
        near = [*(blasts.caught(table, self.at, self.radius) if self.at else ()), *self.inside]
        riders = [c.id for c in table.everyone() if c.aboard in near]
        blasts.explode(table, None, Hit("", "0", special="EMP"), list(dict.fromkeys(near + riders)), self.at)
        blasts.shockwave(table, self.at, self.radius, "0", radio=True)


ACTIONS = (Pulse,)
