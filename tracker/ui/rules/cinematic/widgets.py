"""The wound track and the armour figure."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.rules.cinematic.display import wound_tone
from tracker.rules.cinematic.mechanics.stats import MOST_WOUNDS
from tracker.rules.cinematic.model.gear import Location
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Painted
from tracker.ui.widgets.sheet_widgets import Boxes

_TONES = [wound_tone(wounds) for wounds in range(1, MOST_WOUNDS + 1)]
_FIGURE: dict[Location, tuple[int, int, int, int]] = {
    "head": (50, 0, 38, 28),
    "torso": (41, 30, 56, 46),
    "right arm": (2, 30, 37, 44),
    "left arm": (99, 30, 37, 44),
    "right leg": (31, 78, 37, 44),
    "left leg": (70, 78, 37, 44),
}


class WoundLevels(NamedTuple):
    wounds: int
    levels: tuple[str, ...]
    """The name over each four boxes."""


class WoundTrack(Painted[WoundLevels]):
    def __init__(self, set_wounds: Callable[[int], Any]) -> None:
        super().__init__("Wound track", 62)
        self._set = set_wounds

    def draw(self, painter: QPainter, shown: WoundLevels) -> None:
        group = (self.width() + 6) / 5
        step, rects = (group - 6) / 4, []
        for level, name in enumerate(shown.levels):
            x, y = level % 5 * group, level // 5 * px(31)
            paint.text(painter, QRect(round(x), y, round(group), px(14)), name, 10, "plain")
            rects += [QRect(round(x + box * step), y + px(15), int(step) - 1, px(14)) for box in range(4)]
        self.hotspots += Boxes("wounds", shown.wounds, _TONES).draw(painter, rects, self._set, 2)


class Plate(NamedTuple):
    location: Location
    sp: int
    full: int
    wounds: int
    lost: bool
    cyberlimb: tuple[int, int] | None = None
    """Its SDP, now and in full."""


class ArmourFigure(Painted[tuple[Plate, ...]]):
    def __init__(self, set_sp: Callable[[Location, int], Any]) -> None:
        super().__init__("Armour", 124)
        self._set = set_sp
        self.setFixedWidth(px(142))

    def draw(self, painter: QPainter, shown: tuple[Plate, ...]) -> None:
        for side, x in (("R", 2), ("L", 116)):
            paint.text(painter, QRect(px(x), px(76), px(20), px(14)), side, 10, "plain", align=paint.CENTRE)
        for plate in shown:
            rect, worn = QRect(*map(px, _FIGURE[plate.location])), plate.sp < plate.full
            number, tone, edge = str(plate.sp), "text" if plate.sp else "plain", "line"
            if plate.lost:
                number, tone, edge = "×", "bad", "bad"
            elif worn:
                tone = edge = "warn"
            paint.block(painter, rect, "raised" if plate.sp else "", edge, 1 if plate.cyberlimb else 7)
            upper = rect.adjusted(0, 0, 0, -px(11)) if worn else rect
            if plate.cyberlimb:
                top = QRect(rect.x(), rect.y(), rect.width(), px(12))
                paint.text(
                    painter, top, "cyber", 9, "info" if plate.cyberlimb[0] else "bad", align=paint.CENTRE
                )
                upper = upper.adjusted(0, px(8), 0, 0)
            paint.text(painter, upper, number, 15, tone, bold=True, align=paint.CENTRE)
            if worn:
                lower = QRect(rect.x(), upper.center().y() + px(7), rect.width(), px(12))
                paint.text(painter, lower, f"of {plate.full}", 10, "plain", align=paint.CENTRE)
            state = "destroyed" if plate.lost else f"{plate.wounds} wounds here"
            if plate.cyberlimb:
                state = f"a cyberlimb with SDP {plate.cyberlimb[0]} of {plate.cyberlimb[1]}"
            words = f"{plate.location.capitalize()}: SP {plate.sp} of {plate.full}, {state}. Click to edit."
            self.add_number(rect, words, plate.sp, self._set, plate.location)
