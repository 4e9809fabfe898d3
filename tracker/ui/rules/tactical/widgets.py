"""The painted parts of a character's sheet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.core.engine.display import Pip
from tracker.core.state.model import Call
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.spots import Painted, Spot

_MOST_BOXES = 20


class TurnTrack(Painted[tuple[Pip, ...]]):
    """Three actions and the reaction, large enough to click without looking twice."""

    def __init__(self, clicked: Callable[[Call], Any]) -> None:
        super().__init__("Actions and reaction", 36)
        self._clicked = clicked

    def draw(self, painter: QPainter, shown: tuple[Pip, ...]) -> None:
        split, side = self.width() * 3 // 5, px(28)
        halves = (
            ("ACTIONS", QRect(0, 0, split - 4, self.height()), shown[:-1]),
            ("REACTION", QRect(split, 0, self.width() - split, self.height()), shown[-1:]),
        )
        for name, rect, pips in halves:
            paint.block(painter, rect, "raised")
            paint.text(painter, rect.adjusted(px(10), 0, 0, 0), name, 10, "plain", bold=True)
            for index, pip in enumerate(pips):
                place = QRect(rect.right() - px(6) - side * (len(pips) - index), px(4), side, side)
                paint.pip(painter, place, pip)
                self.spots.append(
                    Spot(place, pip.tip, partial(self._clicked, pip.call) if pip.call else None)
                )


@dataclass(frozen=True)
class Boxes:
    filled: int
    count: int
    tone: str


class BoxTrack(Painted[Boxes]):
    """A click fills up to that box, or clears it if it is the last one filled."""

    def __init__(self, name: str, chosen: Callable[[int], Any]) -> None:
        super().__init__(name, 18)
        self._name, self._chosen = name, chosen

    def draw(self, painter: QPainter, shown: Boxes) -> None:
        if shown.count > _MOST_BOXES:
            paint.bar(painter, self.rect(), shown.filled / shown.count, shown.tone)
            tip = f"{self._name}. Click to change it."
            self.spots.append(Spot(self.rect(), tip, number=shown.filled, typed=self._chosen))
            return
        step = (self.width() + 3) / shown.count
        for number in range(1, shown.count + 1):
            rect = QRect(round((number - 1) * step), 0, round(step) - 3, self.height())
            filled = number <= shown.filled
            paint.block(painter, rect, shown.tone if filled else "", "" if filled else "line", 4)
            wanted = number - (number == shown.filled)
            self.spots.append(
                Spot(rect, f"Click to set {self._name} to {wanted}.", partial(self._chosen, wanted))
            )


@dataclass(frozen=True)
class WeaponLine:
    name: str
    figures: str
    traits: str
    where: str
    tone: str
    chosen: bool


class WeaponList(Painted[tuple[WeaponLine, ...]]):
    def __init__(self, clicked: Callable[[str], Any]) -> None:
        super().__init__("Weapons")
        self._clicked = clicked

    def height_for(self, shown: tuple[WeaponLine, ...]) -> int:
        return px(38) * len(shown)

    def draw(self, painter: QPainter, shown: tuple[WeaponLine, ...]) -> None:
        for index, line in enumerate(shown):
            rect = QRect(0, index * px(38), self.width(), px(36))
            paint.block(painter, rect, "raised" if line.chosen else "", "info" if line.chosen else "")
            top, bottom = rect.adjusted(8, 2, -8, -px(17)), rect.adjusted(8, px(17), -8, -2)
            figures, where = paint.width(line.figures, 12) + 6, paint.width(line.where, 11) + 6
            paint.text(painter, top.adjusted(0, 0, -figures, 0), line.name, 12, bold=True)
            paint.text(painter, top, line.figures, 12, align=paint.RIGHT)
            paint.text(painter, bottom.adjusted(0, 0, -where, 0), line.traits, 11, "plain")
            paint.text(painter, bottom, line.where, 11, line.tone, align=paint.RIGHT)
            tip = f"{line.name}: {line.figures}, {line.traits}. Click to use it."
            self.spots.append(Spot(rect, tip, partial(self._clicked, line.name)))
