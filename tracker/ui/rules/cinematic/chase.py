"""The range track of a chase: a lane for each vehicle, with how far behind the leader it is."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.core.combat import overview
from tracker.core.state.model import Id
from tracker.rules.cinematic.model.game import Game, vehicle
from tracker.ui import theme
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.sheet_widgets import Rows

_SHORTEST_METRES = 100
"""A small gap should look small."""


class Place(NamedTuple):
    who: Id
    name: str
    behind: int
    tone: str
    tip: str
    picked: bool


def places_of(table: Game, picked: Id | None) -> tuple[Place, ...]:
    runners = table.scene.chase.runners if table.scene.chase else {}
    front, sides, places = max((r.at for r in runners.values()), default=0), overview.side_ranks(table), []
    for who, runner in sorted(runners.items(), key=lambda pair: -pair[1].at):
        craft = vehicle(table, who)
        tone = "line" if craft.immobile else theme.side_tone(sides[craft.side])
        plan = runner.manoeuvre.lower() or "keep going"
        tip = f"{craft.name}: {craft.speed} mph, {runner.at} m along. Next: {plan}."
        places.append(Place(who, craft.name, front - runner.at, tone, tip, who == picked))
    return tuple(places)


class RangeTrack(Rows[Place]):
    def __init__(self, select: Callable[[Id], Any]) -> None:
        super().__init__("Range track", 18)
        self._select = select

    def draw_row(self, painter: QPainter, rect: QRect, item: Place) -> None:
        height, names, car = rect.height(), px(92), px(18)
        span = max([_SHORTEST_METRES, *(place.behind for place in self.shown or ())])
        road = QRect(names, rect.center().y(), rect.width() - names - px(68), 2)
        x = road.right() - car - (road.width() - car) * item.behind // span
        paint.text(painter, QRect(0, rect.y(), names - 4, height), item.name, 12, bold=item.picked)
        paint.block(painter, road, "line", "", 1)
        paint.block(painter, QRect(x, rect.y() + px(4), car, height - px(8)), item.tone, "", 3)
        gap = f"−{item.behind} m" if item.behind else "Leads"
        paint.text(painter, rect, gap, 12, bold=True, align=paint.RIGHT)
        self.add_button(rect, item.tip, self._select, item.who)
