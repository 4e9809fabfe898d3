"""The parts that sheets share: stat tiles, bars, tracks of boxes, and lists of weapons and gear."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Hotspot, Painted

T = TypeVar("T")
Typed = Callable[[Any, int], Any]
"""Gets the key of a value, and the number that the GM set it to."""
Clicked = Callable[[Any], Any]
"""Gets the key of the row."""


class Boxes(NamedTuple):
    """A track of boxes. A click fills up to that box, or clears it if it is the last one filled."""

    name: str
    filled: int
    tones: Sequence[str]
    """One for each box."""

    def draw(
        self, painter: QPainter, rects: Sequence[QRect], set_to: Callable[[int], Any], radius: int
    ) -> list[Hotspot]:
        for index, (rect, tone) in enumerate(zip(rects, self.tones, strict=True)):
            full = index < self.filled
            paint.block(painter, rect, tone if full else "", "" if full else "line", radius)
        wanted = [number - 1 if number == self.filled else number for number in range(1, len(rects) + 1)]
        return [
            Hotspot(rect, f"Click to set {self.name} to {n}.", partial(set_to, n))
            for rect, n in zip(rects, wanted, strict=True)
        ]

    def draw_small(self, painter: QPainter, area: QRect, set_to: Callable[[int], Any]) -> list[Hotspot]:
        """Draws them in a row, from the left of `area`."""
        step, top = min(px(19), area.width() // max(1, len(self.tones))), area.center().y() - px(7)
        rects = [QRect(area.x() + index * step, top, step - 3, px(15)) for index in range(len(self.tones))]
        return self.draw(painter, rects, set_to, 3)


def columns(area: QRect, count: int, gap: int = 4) -> list[QRect]:
    """Splits `area` into equal columns."""
    step = (area.width() + gap) / max(1, count)
    return [
        QRect(area.x() + round(i * step), area.y(), round(step) - gap, area.height()) for i in range(count)
    ]


class Rows(Painted[tuple[T, ...]]):
    """A list whose rows have one height. `empty` is shown when there are none."""

    def __init__(self, name: str, row_height: int, empty: str = "") -> None:
        super().__init__(name)
        self._row_height, self._empty = px(row_height), empty

    def height_for(self, shown: tuple[T, ...]) -> int:
        return min(self._row_height, px(21)) if self._empty and not shown else self._row_height * len(shown)

    def draw(self, painter: QPainter, shown: tuple[T, ...]) -> None:
        if not shown:
            paint.text(painter, self.rect(), self._empty, 12, "plain")
        for index, item in enumerate(shown):
            self.draw_row(painter, QRect(0, index * self._row_height, self.width(), self._row_height), item)

    def draw_row(self, painter: QPainter, rect: QRect, item: T) -> None:
        raise NotImplementedError


class Tile(NamedTuple):
    name: str
    value: str
    tip: str
    tone: str = "text"
    number: int | None = None
    """The number to type over; None if the value is derived."""
    key: Any = None


def number_tile(name: str, number: int, tip: str, key: Any, tone: str = "text") -> Tile:
    """A tile that shows a number which can be typed over."""
    return Tile(name, str(number), tip, tone, number, key)


class Tiles(Painted[tuple[Tile, ...]]):
    def __init__(self, typed: Typed, name: str = "Stats") -> None:
        super().__init__(name, 42)
        self._typed = typed

    def draw(self, painter: QPainter, shown: tuple[Tile, ...]) -> None:
        for tile, rect in zip(shown, columns(self.rect(), len(shown)), strict=True):
            paint.block(painter, rect, "raised")
            top, bottom = rect.adjusted(0, 3, 0, -px(24)), rect.adjusted(0, px(16), 0, -2)
            paint.text(painter, top, tile.name, 10, "plain", bold=True, align=paint.CENTRE)
            paint.text(painter, bottom, tile.value, 17, tile.tone, bold=True, align=paint.CENTRE)
            if tile.number is None:
                self.hotspots.append(Hotspot(rect, tile.tip))
            else:
                self.add_number(
                    rect, f"{tile.name} {tile.value}. {tile.tip}", tile.number, self._typed, tile.key
                )


class Bar(NamedTuple):
    name: str
    left: int
    full: int
    tip: str = ""
    tone: str = ""
    """By default it follows how much is left."""
    key: Any = None


class Bars(Rows[Bar]):
    def __init__(self, typed: Typed, name: str) -> None:
        super().__init__(name, 22)
        self._typed = typed

    def draw_row(self, painter: QPainter, rect: QRect, item: Bar) -> None:
        height, names, share = rect.height(), px(92), item.left / max(1, item.full)
        track, left = rect.adjusted(names, height // 4, -px(68), -height // 4), f"{item.left} / {item.full}"
        paint.text(painter, QRect(0, rect.y(), names - 4, height), item.name)
        paint.bar(painter, track, share, item.tone or paint.tone_of_share(share), 5)
        paint.text(painter, rect, left, 12, bold=True, align=paint.RIGHT)
        words = f"{item.name} {left}. {item.tip} Click to change it."
        self.add_number(rect, words, item.left, self._typed, item.key)


class GearLine(NamedTuple):
    key: Any
    name: str
    detail: str
    tip: str
    number: int = 0
    amount: str = ""
    """`number` as it is shown, such as 8 / 12 or ×2. Empty if nothing is counted."""
    in_hand: bool = False
    tone: str = "text"


def weapon_line(name: str, detail: str, tip: str, loaded: int, capacity: int, in_hand: bool) -> GearLine:
    return GearLine(name, name, detail, tip, loaded, f"{loaded} / {capacity}" if capacity else "", in_hand)


class GearList(Rows[GearLine]):
    """One line for each weapon or item. A click on its name uses it; one on its count edits that."""

    name_percent, count_width, counted = 35, 56, "Loaded"

    def __init__(
        self,
        typed: Typed,
        clicked: Clicked,
        name: str = "Weapons",
        height: int = 21,
        empty: str = "None. Edit adds one.",
    ) -> None:
        super().__init__(name, height, empty)
        self._typed, self._clicked = typed, clicked

    def draw_row(self, painter: QPainter, rect: QRect, item: GearLine) -> None:
        counts = max(px(self.count_width), paint.width(item.amount, 12) + 4) if item.amount else 0
        # A long name takes the room that the details leave.
        wanted = paint.width(item.name, 12, item.in_hand) + 8
        spare = rect.width() - counts - paint.width(item.detail, 12)
        names = max(rect.width() * self.name_percent // 100, min(wanted, spare))
        paint.text(
            painter, QRect(0, rect.y(), names - 4, rect.height()), item.name, 12, item.tone, bold=item.in_hand
        )
        paint.text(painter, rect.adjusted(names, 0, -counts, 0), item.detail, 12, "plain")
        self.add_button(rect, f"{item.name}: {item.tip}", self._clicked, item.key)
        if item.amount:
            place = rect.adjusted(rect.width() - counts, 0, 0, 0)
            paint.text(painter, place, item.amount, 12, "info" if item.number else "bad", align=paint.RIGHT)
            words = f"{item.name}. {self.counted}: {item.number}. Click to change it."
            self.add_number(place, words, item.number, self._typed, item.key)


class Card(NamedTuple):
    key: Any
    name: str
    detail: str
    tip: str
    chosen: bool = False
    summary: str = ""
    """Shown to the right of the name."""
    state: str = ""
    state_tone: str = "plain"
    ammunition: Boxes | None = None
    label: str = ""
    """What a subclass draws in the left margin."""


class Cards(Rows[Card]):
    """Two lines for each weapon or attack. Without `fill`, only the chosen one has a background."""

    gap, margin, name_size, fill = 3, 8, 12, "raised"

    def __init__(
        self, name: str, clicked: Clicked, loaded: Typed | None = None, empty: str = "", height: int = 44
    ) -> None:
        super().__init__(name, height, empty)
        self._clicked, self._loaded = clicked, loaded

    def draw_row(self, painter: QPainter, rect: QRect, item: Card) -> None:
        card = rect.adjusted(0, 0, 0, -px(self.gap))
        paint.block(painter, card, "raised" if item.chosen else self.fill, "info" if item.chosen else "")
        self.add_button(card, item.tip, self._clicked, item.key)
        top = QRect(
            px(self.margin),
            card.y() + px(3),
            card.width() - px(self.margin + 8),
            (card.height() - px(3)) // 2,
        )
        bottom = top.translated(0, top.height() - px(2))
        if item.ammunition and self._loaded:
            dice = top.adjusted(top.width() - min(px(19) * len(item.ammunition.tones), px(130)), 0, 0, 0)
            self.hotspots += item.ammunition.draw_small(
                painter, dice.translated(px(4), 0), partial(self._loaded, item.key)
            )
            top.setRight(dice.left() - px(3))
        # The state shares the name's line if there is no summary there.
        beside_state = bottom if item.summary else top
        for line, words, size, tone in (
            (top, item.summary, 12, "text"),
            (beside_state, item.state, 11, item.state_tone),
        ):
            if words:
                paint.text(painter, line, words, size, tone, align=paint.RIGHT)
                line.setRight(line.right() - paint.width(words, size) - 6)
        paint.text(painter, top, item.name, self.name_size, bold=True)
        paint.text(painter, bottom, item.detail, 11, "plain")
