"""The painted parts of the sheet: the order card, the wound ladder and the slots."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.rules.squad.display import WOUND_TONES
from tracker.rules.squad.model.combatant import LEVELS
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.spots import Painted, Spot

_RUNGS = ("Healthy", "Light", "Bad", "Mortal", "Dead")


@dataclass(frozen=True)
class Card:
    title: str
    detail: str
    tone: str
    can_withdraw: bool = False


class OrderCard(Painted[Card]):
    def __init__(self, withdraw: Callable[[], Any]) -> None:
        super().__init__("Order", 52)
        self._withdraw = withdraw

    def draw(self, painter: QPainter, shown: Card) -> None:
        paint.block(painter, self.rect(), "raised", "" if shown.tone == "plain" else shown.tone)
        cross = QRect(self.width() - px(30), px(4), px(26), px(24))
        paint.text(painter, QRect(10, px(5), cross.x() - 10, px(22)), shown.title, 14, shown.tone, bold=True)
        paint.text(painter, QRect(10, px(27), self.width() - 16, px(19)), shown.detail, 12, "plain")
        self.spots.append(Spot(self.rect(), f"{shown.title}. {shown.detail}"))
        if shown.can_withdraw:
            paint.text(painter, cross, "×", 16, "plain", align=paint.CENTRE)
            self.spots.append(Spot(cross, "Withdraw the order.", self._withdraw))


@dataclass(frozen=True)
class Ladder:
    wounds: int
    effects: tuple[str, ...]


class WoundLadder(Painted[Ladder]):
    def __init__(self, chosen: Callable[[int], Any]) -> None:
        super().__init__("Wounds", 42)
        self._chosen = chosen

    def draw(self, painter: QPainter, shown: Ladder) -> None:
        step = (self.width() + 4) / len(_RUNGS)
        for level, (name, effect) in enumerate(zip(_RUNGS, shown.effects, strict=True)):
            rect, here = QRect(round(level * step), 0, round(step) - 4, self.height()), level == shown.wounds
            paint.block(painter, rect, WOUND_TONES[level] if here else "raised")
            top, bottom = rect.adjusted(0, 3, 0, -px(20)), rect.adjusted(0, px(20), 0, -3)
            paint.text(painter, top, name, 12, "on colour" if here else "text", bold=here, align=paint.CENTRE)
            paint.text(painter, bottom, effect, 11, "on colour" if here else "plain", align=paint.CENTRE)
            self.spots.append(Spot(rect, f"{LEVELS[level]}. Click to set it.", partial(self._chosen, level)))


@dataclass(frozen=True)
class SlotLine:
    slot: str
    """Empty for an item that is over the limit."""
    name: str = ""
    detail: str = ""
    chosen: bool = False


class SlotList(Painted[tuple[SlotLine, ...]]):
    def __init__(self, clicked: Callable[[str], Any]) -> None:
        super().__init__("Slots")
        self._clicked = clicked

    def height_for(self, shown: tuple[SlotLine, ...]) -> int:
        return px(44) * len(shown)

    def draw(self, painter: QPainter, shown: tuple[SlotLine, ...]) -> None:
        for index, line in enumerate(shown):
            rect = QRect(0, index * px(44), self.width(), px(40))
            edge = "info" if line.chosen else "" if line.name else "hover"
            paint.block(painter, rect, "raised" if line.name else "", edge)
            slot, words = QRect(8, rect.y(), px(62), rect.height()), rect.adjusted(px(70), 0, -6, 0)
            paint.text(
                painter, slot, line.slot.upper() or "NO SLOT", 10, "plain" if line.slot else "bad", bold=True
            )
            if line.name:
                paint.text(painter, words.adjusted(0, 2, 0, -px(19)), line.name, 13, bold=True)
                paint.text(painter, words.adjusted(0, px(20), 0, -2), line.detail, 11, "plain")
            else:
                paint.text(painter, words, "Empty", 12, "plain")
            tip = f"{line.name}: {line.detail}" if line.name else "Empty. Click to add an item."
            self.spots.append(Spot(rect, tip, partial(self._clicked, line.name)))
