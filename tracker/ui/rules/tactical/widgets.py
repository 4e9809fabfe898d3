"""The painted parts of a character's sheet."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.core.engine.display import Pip
from tracker.core.state.model import Call
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Hotspot, Painted
from tracker.ui.widgets.sheet_widgets import Boxes, Cards, columns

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
                self.hotspots.append(
                    Hotspot(place, pip.tip, partial(self._clicked, pip.call) if pip.call else None)
                )


class BoxTrack(Painted[Boxes]):
    """Boxes across the whole sheet, or a bar if there are too many."""

    def __init__(self, name: str, chosen: Callable[[int], Any]) -> None:
        super().__init__(name, 18)
        self._chosen = chosen

    def draw(self, painter: QPainter, shown: Boxes) -> None:
        count = len(shown.tones)
        if count > _MOST_BOXES:
            paint.bar(painter, self.rect(), shown.filled / count, shown.tones[0])
            self.add_number(self.rect(), f"{shown.name}. Click to change it.", shown.filled, self._chosen)
        else:
            self.hotspots += shown.draw(painter, columns(self.rect(), count, 3), self._chosen, 4)


class WeaponList(Cards):
    gap, fill = 2, ""
