"""The painted parts of a unit's sheet: the turn, the armour, and what is carried."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.core.engine.display import Pip
from tracker.rules.gunfight.model.gear import Area, Armour
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Hotspot, Painted
from tracker.ui.widgets.sheet_widgets import Clicked, GearList, Typed

_MOST_PIPS = 10


@dataclass(frozen=True)
class Allowance:
    """What a turn gives, and what is left of it."""

    actions: tuple[int, int]
    move: tuple[int, int]
    live: bool
    """Whether it is their turn, so that the pips can be clicked."""


class TurnTrack(Painted[Allowance]):
    def __init__(self, set_left: Callable[[str, int], Any]) -> None:
        super().__init__("Actions and Move Pool", 40)
        self._set = set_left

    def draw(self, painter: QPainter, shown: Allowance) -> None:
        split = px(84)
        self._pips(
            painter, QRect(0, 0, split, self.height()), "actions", "ACTIONS", shown.actions, shown.live
        )
        title = f"MOVE POOL  {shown.move[0]} of {shown.move[1]} · {shown.move[0] * 5} ft"
        self._pips(painter, self.rect().adjusted(split, 0, 0, 0), "move", title, shown.move, shown.live)

    def _pips(
        self, painter: QPainter, rect: QRect, what: str, title: str, count: tuple[int, int], live: bool
    ) -> None:
        left, full = count
        paint.text(painter, QRect(rect.x(), 0, rect.width(), px(15)), title, 11, "plain", bold=True)
        side = min(px(24), rect.width() // max(1, min(full, _MOST_PIPS)))
        painter.setOpacity(1 if live else 0.45)
        for index in range(min(full, _MOST_PIPS)):
            place = QRect(rect.x() + index * side, px(16), side, px(24))
            paint.pip(painter, place, Pip(index < left, "", "disc" if what == "actions" else "diamond"))
            leaves = index if index < left else index + 1
            if live:
                where = "of their actions" if what == "actions" else "in the Move Pool"
                self.add_button(place, f"Click to leave {leaves} {where}.", self._set, what, leaves)
            else:
                self.hotspots.append(Hotspot(place, "Full again when their turn starts."))
        painter.setOpacity(1)


class Plates(Painted[tuple[tuple[Area, Armour | None], ...]]):
    """A card for the helmet and one for the body."""

    def __init__(self, set_value: Callable[[Area, str, int], Any]) -> None:
        super().__init__("Armour", 62)
        self._set = set_value

    def draw(self, painter: QPainter, shown: tuple[tuple[Area, Armour | None], ...]) -> None:
        width = (self.width() - 4) // 2
        for index, (area, piece) in enumerate(shown):
            self._card(painter, QRect(index * (width + 4), 0, width, self.height()), area, piece)

    def _card(self, painter: QPainter, card: QRect, area: Area, piece: Armour | None) -> None:
        whole, inner = piece is not None and piece.durability > 0, card.adjusted(8, 3, -8, -3)
        paint.block(painter, card, "raised" if whole else "", "" if whole else "line")
        title = QRect(inner.x(), inner.y(), inner.width(), px(16))
        paint.text(painter, title, piece.name if piece else area.capitalize(), 11, "plain", bold=True)
        number = QRect(inner.x(), title.bottom(), px(50), px(24))
        tone = "text" if whole else "plain"
        paint.text(painter, number, str(piece.ballistics) if piece else "–", 19, tone, bold=True)
        paint.text(painter, number.translated(0, px(18)), "Ballistics", 10, "plain")
        words = f"{area.capitalize()} Ballistics: what an AP Check must reach. Click to change it."
        place, ballistics = (number.adjusted(0, 0, 0, px(16)), piece.ballistics) if piece else (card, 0)
        self.add_number(place, words, ballistics, self._set, area, "ballistics")
        wear = QRect(number.right() + px(6), number.y(), inner.right() - number.right() - px(6), px(24))
        if piece is None:
            paint.text(painter, wear, "None worn", 12, "plain", align=paint.RIGHT)
            return
        share = piece.durability / max(1, piece.full_durability)
        tone = paint.tone_of_share(share)
        paint.bar(painter, QRect(wear.x(), wear.y() + px(9), wear.width(), px(7)), share, tone)
        left = f"Durability {piece.durability}/{piece.full_durability}" if whole else "Ruined"
        paint.text(
            painter, wear.translated(0, px(18)), left, 10, "plain" if whole else "bad", align=paint.RIGHT
        )
        words = f"{area.capitalize()} Durability: 1 is lost to each round that hits. Click to change it."
        self.add_number(
            wear.adjusted(0, 0, 0, px(16)), words, piece.durability, self._set, area, "durability"
        )


class Pack(GearList):
    name_percent, count_width, counted = 50, 36, "Carried"

    def __init__(self, typed: Typed, use: Clicked) -> None:
        super().__init__(typed, use, "Carried", 19, "Nothing. Edit adds ammunition, grenades and items.")
