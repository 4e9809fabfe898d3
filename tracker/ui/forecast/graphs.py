"""The forecast's painted parts: who wins, what becomes of the party, and the chance against other numbers."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.control.forecast.fights import Fate
from tracker.control.forecast.report import Report
from tracker.ui import theme
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Painted

_TONES: dict[Fate, str] = {"unhurt": "line", "hurt": "warn", "down": "hurt", "dead": "bad"}
_ROW, _NAME, _FIGURE = 26, 130, 56


def _bar(painter: QPainter, rect: QRect, parts: list[tuple[float, str, str]]) -> None:
    """Each part is a share, its tone and its words, which are left out where they do not fit."""
    left = float(rect.x())
    for share, tone, words in parts:
        part = QRect(round(left), rect.y(), max(0, round(share * rect.width()) - 2), rect.height())
        left += share * rect.width()
        paint.block(painter, part, tone, radius=3)
        if paint.width(words, 11, True) + 6 <= part.width():
            ink = "text" if tone == "line" else "on colour"
            paint.text(painter, part, words, 11, ink, bold=True, align=paint.CENTRE)


class Chances(Painted[Report]):
    def __init__(self) -> None:
        super().__init__("Chances")

    def show_report(self, report: Report) -> None:
        self.setFixedHeight(px(_ROW) * (3 + len(report.party)) + px(8))
        self.present(report)
        lines = (
            f"{name}: " + ", ".join(f"{fate} {n:.0%}" for fate, n in fates.items())
            for name, fates in report.party
        )
        self.setAccessibleDescription("; ".join([*(side.in_full for side in report.sides), *lines]))

    def draw(self, painter: QPainter, shown: Report) -> None:
        row, width = px(_ROW), self.width()
        tones = ["line" if side.rank is None else theme.side_tone(side.rank) for side in shown.sides]
        parts = [(s.share, tone, s.label) for s, tone in zip(shown.sides, tones, strict=True)]
        _bar(painter, QRect(0, 0, width, row - 2), parts)
        paint.text(
            painter,
            QRect(0, row, width, row - 6),
            " · ".join(side.in_full for side in shown.sides),
            12,
            "plain",
        )
        figures = width - 3 * px(_FIGURE)
        top = 2 * row + px(8)
        for column, fate in enumerate(list(_TONES)[1:]):
            cell = QRect(figures + column * px(_FIGURE), top, px(_FIGURE), row)
            paint.text(painter, cell, fate.capitalize(), 12, _TONES[fate], bold=True, align=paint.RIGHT)
            for index, (_, fates) in enumerate(shown.party, 1):
                paint.text(painter, cell.translated(0, index * row), f"{fates[fate]:.0%}", align=paint.RIGHT)
        for index, (name, fates) in enumerate(shown.party, 1):
            y = top + index * row
            paint.text(painter, QRect(0, y, px(_NAME) - 8, row), name)
            parts = [(fates[fate], tone, fate) for fate, tone in _TONES.items()]
            _bar(painter, QRect(px(_NAME), y + 3, figures - px(_NAME), row - 6), parts)


class Counts(Painted[tuple[tuple[str, str, bool], ...]]):
    """A tile for each number of opponents: the chance, the number, and whether it is the present one."""

    def __init__(self) -> None:
        super().__init__("With other numbers", 54)

    def draw(self, painter: QPainter, shown: tuple[tuple[str, str, bool], ...]) -> None:
        width = self.width() // max(1, len(shown))
        for index, (chance, number, present) in enumerate(shown):
            tile = QRect(index * width, 0, width - 6, self.height())
            paint.block(painter, tile, "chosen" if present else "raised", "info" if present else "")
            paint.text(painter, tile.adjusted(0, 0, 0, -px(18)), chance, 17, bold=True, align=paint.CENTRE)
            paint.text(painter, tile.adjusted(0, px(28), 0, 0), number, 11, "plain", align=paint.CENTRE)
