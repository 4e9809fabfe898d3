"""The order's rows with names filled in, each kept until something that it depends on changes."""

from tracker.core.combat import overview
from tracker.core.engine.display import Row
from tracker.core.engine.table import AnyTable
from tracker.core.state.combatant import Combatant
from tracker.core.state.model import Id


def _outward(sheet: Combatant) -> object:
    """Cache key: the parts of a sheet that other rows show, which are its name, its place and any grapple."""
    return sheet.name, sheet.at, [condition for condition in sheet.conditions if condition.source]


class RowCache:
    def __init__(self) -> None:
        self._shared: object = None
        self._sheets: dict[Id, Combatant] = {}
        self._made: dict[Id, Row] = {}

    def follow(self, table: AnyTable) -> None:
        """Drop the cached rows that the latest change may have made stale."""
        encounter, before = table.encounter, self._sheets
        sheets = self._sheets = encounter.combatants
        shared = (
            (table.clock, encounter.order, table.board, table.scene),
            (table.settings, table.campaign.charts, encounter.departed, list(sheets)),
        )
        changed = [who for who, sheet in sheets.items() if sheet is not before.get(who)]
        if shared != self._shared or any(_outward(sheets[who]) != _outward(before[who]) for who in changed):
            self._shared, self._made = shared, {}
        for who in changed:
            self._made.pop(who, None)

    def of(self, table: AnyTable, who: Id) -> Row:
        if who not in self._made:
            row, named = overview.row(table, who), table.encounter.named
            chips = (chip._replace(text=named(chip.text), tip=named(chip.tip)) for chip in row.chips)
            self._made[who] = row._replace(chips=tuple(chips))
        return self._made[who]
