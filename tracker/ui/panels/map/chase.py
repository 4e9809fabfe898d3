"""A chase as lanes along a track. It is shown in the map's place, on the players' screen too."""

import math
from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from tracker.control.views.scenery import Race, Racer
from tracker.core.state.model import Id
from tracker.ui import theme
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Painted

_SHORTEST_METRES = 100
"""A small gap should look small."""


class ChaseView(Painted[Race]):
    def __init__(self, clicked: Callable[[Id], object] | None = None) -> None:
        super().__init__("Chase")
        self.magnify = 1.0
        self._clicked = clicked

    def draw(self, painter: QPainter, shown: Race) -> None:
        painter.fillRect(self.rect(), theme.colour("sunken"))
        painter.scale(self.magnify, self.magnify)
        width, height, car = round(self.width() / self.magnify), round(self.height() / self.magnify), px(104)
        paint.text(painter, QRect(10, 2, width - 20, px(24)), shown.title, 14, bold=True)
        lane = min(px(72), (height - px(52)) // len(shown.racers))
        road = QRect(car + 10, px(28), width - car - 30, lane * len(shown.racers))
        step = self._step(max(_SHORTEST_METRES, *(racer.behind for racer in shown.racers)))
        for index in range(6):
            x = road.right() - road.width() * index // 5
            painter.setPen(theme.colour("raised"))
            painter.drawLine(x, road.top(), x, road.bottom())
            words = f"−{index * step} m" if index else "lead"
            paint.text(
                painter,
                QRect(x - px(40), road.bottom() + 2, px(80), px(18)),
                words,
                11,
                "plain",
                align=paint.CENTRE,
            )
        for index, racer in enumerate(shown.racers):
            strip = QRect(10, road.top() + index * lane, width - 20, lane)
            if index:
                painter.setPen(QPen(theme.colour("line"), 1, Qt.PenStyle.DashLine))
                painter.drawLine(strip.topLeft(), strip.topRight())
            nose = road.right() - road.width() * racer.behind // (5 * step)
            self._racer(painter, racer, strip, QRect(nose - car, strip.center().y() - px(22), car, px(26)))

    @staticmethod
    def _step(furthest: int) -> int:
        """A round number of metres, five of which hold everyone."""
        power = int(10 ** math.floor(math.log10(furthest / 5)))
        return next(size * power for size in (1, 2, 5, 10) if 5 * size * power >= furthest)

    def _racer(self, painter: QPainter, racer: Racer, strip: QRect, car: QRect) -> None:
        shape = QPainterPath()
        shape.addRoundedRect(QRectF(car), car.height() / 2, car.height() / 2)
        tail = QPainterPath()
        tail.addRect(QRectF(car.adjusted(0, 0, -car.width() // 2, 0)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour(theme.side_tone(racer.side)), 1.8))
        painter.setBrush(theme.colour("raised"))
        painter.drawPath(shape.united(tail))
        name = paint.fitted_name(racer.name, car.width() - 12, 12, True)
        paint.text(painter, car, name, 12, bold=True, align=paint.CENTRE)
        words = f"{racer.behind} m back · {racer.words}" if racer.behind else racer.words
        width = min(strip.width(), paint.width(words, 12))
        under = QRect(max(strip.left(), car.right() - width), car.bottom() + 2, width, px(16))
        paint.text(painter, under, words, 12, "plain")
        if self._clicked:
            self.add_button(car, f"{racer.name}: {words}", self._clicked, racer.id)
