"""The cards on the players' screen that hold each character's own numbers."""

from itertools import groupby

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.control.views.players import Numbers
from tracker.core.engine.display import Reading
from tracker.core.state.model import Id
from tracker.ui import theme
from tracker.ui.widgets import paint

MOST_ACROSS = 6
_LINES = 7


def _armour(readings: list[Reading]) -> list[str]:
    """Armour by location is written as two lines of figures under its initials."""
    if len(readings) <= 2:
        return [" · ".join(reading.text for reading in readings)]
    figures = [reading.short or reading.text for reading in readings]
    return [" · ".join(figures[:3]), " · ".join(figures[3:])]


def lines_of(numbers: Numbers) -> list[tuple[str, str]]:
    """A card's lines, each with its tone. Ammunition comes last, so that a long list hides nothing else."""
    kinds = {
        kind: list(found)
        for kind, found in groupby(sorted(numbers.readings, key=lambda r: r.kind), lambda r: r.kind)
    }
    lines = [
        *((reading.text, "text") for reading in kinds.get("wounds", ())),
        (", ".join(numbers.conditions), "warn"),
        (" · ".join(reading.text for reading in kinds.get("other", ())), "text"),
        *((text, "info") for text in _armour(kinds.get("armour", []))),
        *((reading.text, "plain") for reading in kinds.get("ammunition", ())),
    ]
    return [(text, tone) for text, tone in lines if text]


def lines_needed(everyone: tuple[Numbers, ...]) -> int:
    return min(_LINES, max((1 + len(lines_of(each)) for each in everyone), default=0))


def draw(painter: QPainter, rect: QRect, everyone: tuple[Numbers, ...], acting: tuple[Id, ...]) -> None:
    """With more players than fit, the cards follow the turn."""
    turn = next((index for index, each in enumerate(everyone) if each.id in acting), 0)
    first = max(0, min(turn, len(everyone) - MOST_ACROSS))
    shown = everyone[first : first + MOST_ACROSS]
    width, height = rect.width() // max(3, len(shown)), rect.height() // (lines_needed(everyone) + 1)
    size = max(6, round(height * 0.76 * 100 / theme.px(100)))
    for index, numbers in enumerate(shown):
        card = QRect(rect.x() + index * width, rect.y() + 4, width - 8, rect.height() - 4)
        paint.block(
            painter,
            card,
            "chosen" if numbers.id in acting else "panel",
            "info" if numbers.id in acting else "line",
        )
        for row, (text, tone) in enumerate([(numbers.name, "text"), *lines_of(numbers)][:_LINES]):
            line = QRect(card.x() + 10, card.y() + height // 3 + row * height, card.width() - 16, height)
            fitting = paint.fitting_size(text, line.width(), size, bold=row < 2)
            words = text if row else paint.fitted_name(text, line.width(), fitting, bold=True)
            paint.text(painter, line, words, fitting, tone, bold=row < 2)
