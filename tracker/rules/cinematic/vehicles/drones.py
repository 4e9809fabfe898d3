"""Drones under jamming."""

from tracker.core.combat import conditions
from tracker.core.dice.questions import Roll
from tracker.core.state.log import Term
from tracker.rules.cinematic.model.conditions import RECALLED
from tracker.rules.cinematic.model.table import TURNS_IN, Game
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
            table.announce(f"{drone.ref} turns for home")


def tick(table: Game, turns: int) -> None:
    """Roll for jamming once for each minute that has ended in these turns."""
    if table.scene.ecm == "none":
        return
    minute = TURNS_IN["minutes"]
    for _ in range(min(60, table.clock.tick // minute - (table.clock.tick - turns) // minute)):
        jam(table)
