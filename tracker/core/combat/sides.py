"""Which sides are still fighting."""

from typing import NamedTuple

from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id
from tracker.core.text.wording import listed


class Sides(NamedTuple):
    fighting: tuple[str, ...]
    down: tuple[str, ...]

    @property
    def decided(self) -> bool:
        """Whether a side is down, and no two are left to fight each other."""
        return bool(self.down) and len(self.fighting) < 2


def _counts(table: AnyTable, combatant: Combatant, crewed: set[Id | None]) -> bool:
    """A vehicle counts only if it is armed and works itself. Otherwise its crew count for it."""
    if table.rules.schema.kind_of(combatant) != "vehicle":
        return True
    return combatant.id not in crewed and bool(table.rules.presenter.weapons(table, combatant.id))


def standing(table: AnyTable) -> Sides:
    """A side fights on while it has anyone in the fight, or on the way."""
    crewed = {combatant.aboard for combatant in table.everyone()}
    able: dict[str, bool] = {}
    for combatant in table.everyone():
        if not able.get(combatant.side) and _counts(table, combatant, crewed):
            able[combatant.side] = not table.out(combatant.id)
    return Sides(tuple(side for side in able if able[side]), tuple(side for side in able if not able[side]))


def contested(table: AnyTable) -> bool:
    """Whether the fight is under way, so that what people do costs them actions."""
    return table.clock.started and not standing(table).decided


def verdict(table: AnyTable) -> str:
    """Empty while the fight is open."""
    sides = standing(table)
    if not (table.clock.started and sides.decided):
        return ""
    return f"Down: {listed(sides.down)}. " + (
        f"Standing: {sides.fighting[0]}." if sides.fighting else "Nobody stands."
    )
