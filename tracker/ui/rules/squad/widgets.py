"""The painted parts of the sheet: the order card, the wound ladder and the slots."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.rules.squad.display import WOUND_TONES
from tracker.rules.squad.model.combatant import LEVELS
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Hotspot, Painted
from tracker.ui.widgets.sheet_widgets import Card, Cards, columns

_RUNGS = ("Healthy", "Light", "Bad", "Mortal", "Dead")


@dataclass(frozen=True)
class OrderText:
    title: str
    detail: str
    tone: str
    can_withdraw: bool = False


class OrderCard(Painted[OrderText]):
    def __init__(self, withdraw: Callable[[], Any]) -> None:
        super().__init__("Order", 52)
        self._withdraw = withdraw

    def draw(self, painter: QPainter, shown: OrderText) -> None:
        paint.block(painter, self.rect(), "raised", "" if shown.tone == "plain" else shown.tone)
        cross = QRect(self.width() - px(30), px(4), px(26), px(24))
        paint.text(painter, QRect(10, px(5), cross.x() - 10, px(22)), shown.title, 14, shown.tone, bold=True)
        paint.text(painter, QRect(10, px(27), self.width() - 16, px(19)), shown.detail, 12, "plain")
        self.hotspots.append(Hotspot(self.rect(), f"{shown.title}. {shown.detail}"))
        if shown.can_withdraw:
            paint.text(painter, cross, "×", 16, "plain", align=paint.CENTRE)
            self.add_button(cross, "Withdraw the order.", self._withdraw)


@dataclass(frozen=True)
class Ladder:
    wounds: int
    effects: tuple[str, ...]


class WoundLadder(Painted[Ladder]):
    def __init__(self, chosen: Callable[[int], Any]) -> None:
        super().__init__("Wounds", 42)
        self._chosen = chosen

    def draw(self, painter: QPainter, shown: Ladder) -> None:
        for level, rect in enumerate(columns(self.rect(), len(_RUNGS))):
            name, effect, here = _RUNGS[level], shown.effects[level], level == shown.wounds
            paint.block(painter, rect, WOUND_TONES[level] if here else "raised")
            top, bottom = rect.adjusted(0, 3, 0, -px(20)), rect.adjusted(0, px(20), 0, -3)
            paint.text(painter, top, name, 12, "on colour" if here else "text", bold=here, align=paint.CENTRE)
            paint.text(painter, bottom, effect, 11, "on colour" if here else "plain", align=paint.CENTRE)
            self.add_button(rect, f"{LEVELS[level]}. Click to set it.", self._chosen, level)


class SlotList(Cards):
    """A card's label is its slot; an item that is over the limit has none."""

    gap, margin, name_size = 4, 70, 13

    def draw_row(self, painter: QPainter, rect: QRect, item: Card) -> None:
        card = rect.adjusted(0, 0, 0, -px(self.gap))
        if item.name:
            super().draw_row(painter, rect, item)
        else:
            paint.block(painter, card, "", "hover")
            paint.text(painter, card.adjusted(px(self.margin), 0, 0, 0), "Empty", 12, "plain")
            self.add_button(card, item.tip, self._clicked, item.key)
        slot, tone = (item.label.upper(), "plain") if item.label else ("NO SLOT", "bad")
        paint.text(painter, QRect(8, card.y(), px(62), card.height()), slot, 10, tone, bold=True)
