"""The odds beside an open attack. They are worked out in short slices, between key presses."""

import math

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter

from tracker.control.play.odds import TRIALS, Estimate, Odds
from tracker.core.engine.action import Action
from tracker.ui import theme
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.hotspots import Hotspot, Painted

_SLICE_SECONDS = 0.002
_FIRST_SHOWN = 120
_BARS = 16
_USUAL_WIDTH, _AREA_WIDTH = 290, 370


def in_words(estimate: Estimate, hit_means: str) -> str:
    shares = {hit_means: estimate.hit, "wound": estimate.wound, "out": estimate.out}
    if estimate.friends:
        shares = {hit_means: estimate.hit, "hurts foes": estimate.wound, "friends": estimate.friends}
    return " · ".join(f"{name} ≈{share:.0%}" for name, share in shares.items())


class DamageChart(Painted[Estimate]):
    def __init__(self, parent: "OddsLine", estimate: Estimate) -> None:
        super().__init__("Damage chart")
        self.setParent(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedSize(px(420), px(170))
        self.present(estimate)
        self.move(parent.mapToGlobal(QPoint(parent.width() - self.width(), -self.height() - 4)))
        self.show()

    def draw(self, painter: QPainter, shown: Estimate) -> None:
        painter.fillRect(self.rect(), theme.colour("raised"))
        title = f"Damage in {shown.trials:,} trials; none in {1 - shown.wound:.0%}"
        paint.text(painter, QRect(10, 4, self.width(), px(20)), title, 12)
        most = max(1, shown.damage[-1][0])
        step = math.ceil(most / _BARS)
        bars = [0.0] * math.ceil(most / step)
        and_up = "+" if step > 1 else ""
        for amount, share in shown.damage:
            if amount > 0:
                bars[(amount - 1) // step] += share
        width, floor = (self.width() - 20) // max(6, len(bars)), self.height() - px(20)
        for index, share in enumerate(bars):
            height, x = round((floor - px(46)) * share / (max(bars) or 1)), 10 + index * width
            paint.block(painter, QRect(x + 2, floor - height, width - 4, height), "info", radius=2)
            above = QRect(x - 4, floor - height - px(14), width + 8, px(14))
            below = QRect(x - 4, floor, width + 8, px(16))
            paint.text(painter, above, f"{share:.0%}", 9, "plain", align=paint.CENTRE)
            paint.text(painter, below, f"{index * step + 1}{and_up}", 10, align=paint.CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.close()


class OddsLine(Painted[str]):
    def __init__(self, session: Session) -> None:
        super().__init__("Odds", 18)
        self.setFixedWidth(px(_USUAL_WIDTH))
        self._session = session
        self.odds: Odds | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)

    def refresh(self) -> None:
        session, form = self._session, self._session.form
        action, campaign = form.action if form else None, session.controller.campaign
        if action is None or not action.attack:
            self.odds = None
            self._timer.stop()
        elif self.odds and self.odds.campaign is campaign and self.odds.action == action:
            return
        else:
            self.odds = Odds(session.rules, campaign, action)
            self.setFixedWidth(px(_USUAL_WIDTH if action.hit_means == Action.hit_means else _AREA_WIDTH))
            # A moment's wait lets the key press that changed the attack be painted first.
            self._timer.start(15)
        self.present("")

    def show_chart(self) -> None:
        if estimate := self.odds and self.odds.estimate():
            DamageChart(self, estimate)

    def draw(self, painter: QPainter, shown: str) -> None:
        paint.text(painter, self.rect(), shown, 12, bold=True, align=paint.RIGHT)
        help = f"Estimates from playing this attack {TRIALS:,} times on other dice, scatter and all."
        self.hotspots = (
            [Hotspot(self.rect(), f"{help} Click for the damage.", self.show_chart)] if shown else []
        )

    def _work(self) -> None:
        if self.odds is None:
            return
        self.odds.work(_SLICE_SECONDS)
        self._timer.setInterval(1)
        if self.odds.settled:
            self._timer.stop()
        estimate = self.odds.estimate()
        if estimate and estimate.trials >= _FIRST_SHOWN:
            words = in_words(estimate, self.odds.action.hit_means)
            self.present(words)
            self.setAccessibleDescription(words)
