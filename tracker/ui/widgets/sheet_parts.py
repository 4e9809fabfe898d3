"""Ready-made parts for sheets: stat tiles, bars, and a list of weapons."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.ui import theme
from tracker.ui.widgets import paint
from tracker.ui.widgets.spots import Painted, Spot

Typed = Callable[[str, int], Any]
"""Gets the name of the figure, and the number that the GM typed over it."""


class Tile(NamedTuple):
    name: str
    value: str
    tip: str
    tone: str = "text"
    number: int | None = None
    """What a click edits; None is worked out from the rest."""


class Tiles(Painted[tuple[Tile, ...]]):
    def __init__(self, typed: Typed, name: str = "Stats") -> None:
        super().__init__(name, 42)
        self._typed = typed

    def draw(self, painter: QPainter, shown: tuple[Tile, ...]) -> None:
        step = (self.width() + 4) / max(1, len(shown))
        for index, tile in enumerate(shown):
            rect = QRect(round(index * step), 0, round(step) - 4, self.height())
            paint.block(painter, rect, "raised")
            top, bottom = rect.adjusted(0, 3, 0, -theme.px(24)), rect.adjusted(0, theme.px(16), 0, -2)
            paint.text(painter, top, tile.name, 10, "plain", bold=True, align=paint.CENTRE)
            paint.text(painter, bottom, tile.value, 17, tile.tone, bold=True, align=paint.CENTRE)
            typed = None if tile.number is None else partial(self._typed, tile.name)
            self.spots.append(Spot(rect, tile.tip, number=tile.number, typed=typed))


class Bar(NamedTuple):
    name: str
    left: int
    full: int
    tip: str = ""
    tone: str = ""
    """By default it follows how much is left."""


class Bars(Painted[tuple[Bar, ...]]):
    def __init__(self, typed: Typed, name: str) -> None:
        super().__init__(name)
        self._typed = typed

    def height_for(self, shown: tuple[Bar, ...]) -> int:
        return theme.px(22) * len(shown)

    def draw(self, painter: QPainter, shown: tuple[Bar, ...]) -> None:
        height, names, numbers = theme.px(22), theme.px(92), theme.px(68)
        for index, bar in enumerate(shown):
            rect, share = QRect(0, index * height, self.width(), height), bar.left / max(1, bar.full)
            tone = bar.tone or ("good" if share >= 1 else "warn" if share >= 0.5 else "bad")
            paint.text(painter, QRect(0, rect.y(), names - 4, height), bar.name)
            paint.bar(painter, rect.adjusted(names, height // 4, -numbers, -height // 4), share, tone, 5)
            paint.text(painter, rect, f"{bar.left} / {bar.full}", 12, bold=True, align=paint.RIGHT)
            words = f"{bar.tip or bar.name} Click to change it."
            self.spots.append(Spot(rect, words, number=bar.left, typed=partial(self._typed, bar.name)))


class Arm(NamedTuple):
    name: str
    detail: str
    loaded: int = 0
    capacity: int = 0
    tip: str = ""
    in_hand: bool = False


class Arms(Painted[tuple[Arm, ...]]):
    """A click on a name draws that weapon; one on its ammunition edits the count."""

    def __init__(self, typed: Typed, drawn: Callable[[str], Any]) -> None:
        super().__init__("Weapons")
        self._typed, self._drawn = typed, drawn

    def height_for(self, shown: tuple[Arm, ...]) -> int:
        return theme.px(21) * max(1, len(shown))

    def draw(self, painter: QPainter, shown: tuple[Arm, ...]) -> None:
        height, names = theme.px(21), self.width() * 35 // 100
        if not shown:
            paint.text(painter, self.rect(), "None. Edit adds one.", 12, "plain")
        for index, arm in enumerate(shown):
            rect = QRect(0, index * height, self.width(), height)
            count = f"{arm.loaded} / {arm.capacity}"
            rounds = max(theme.px(56), paint.width(count, 12) + 4)
            ammunition = rect.adjusted(rect.width() - rounds, 0, 0, 0)
            paint.text(painter, QRect(0, rect.y(), names - 4, height), arm.name, 12, bold=arm.in_hand)
            paint.text(
                painter, rect.adjusted(names, 0, -rounds * bool(arm.capacity), 0), arm.detail, 12, "plain"
            )
            self.spots.append(
                Spot(rect, f"{arm.name}: {arm.tip or arm.detail}", partial(self._drawn, arm.name))
            )
            if arm.capacity:
                tone = "info" if arm.loaded else "bad"
                paint.text(painter, ammunition, count, 12, tone, align=paint.RIGHT)
                typed = partial(self._typed, arm.name)
                self.spots.append(
                    Spot(ammunition, "Loaded. Click to change it.", number=arm.loaded, typed=typed)
                )
