"""The second window, for a TV or a projector. It paints a PlayersView and knows nothing else."""

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.control.views.players import PlayersView
from tracker.core.state.model import Id
from tracker.core.text.names import stem
from tracker.core.text.wording import listed
from tracker.ui import theme
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.panels.map.chase import ChaseView
from tracker.ui.players import numbers
from tracker.ui.players.window import SecondWindow
from tracker.ui.widgets import paint
from tracker.ui.widgets.basics import discard

_LINES = 30
"""Sizes are in thirtieths of the height, so that it reads across a room on any screen."""


def _most_listed(view: PlayersView) -> int:
    return 10 if view.numbers else 16


def in_view(view: PlayersView) -> tuple[Id, ...]:
    """The rows that fit. A long list follows the turn, but never scrolls past fighters to show the fallen."""
    acting = next((i for i, who in enumerate(view.listed) if who in view.turn.acting), 0)
    most = _most_listed(view)
    first = max(0, min(acting - 2, len(view.turn.order) - most))
    return view.listed[first : first + most]


def _shape(view: PlayersView) -> tuple[int, ...]:
    return bool(view.scenery), bool(view.listed), numbers.lines_needed(view.numbers), bool(view.race)


def _fitted(names: list[str], room: int, size: int, bold: bool = False) -> str:
    """Cuts the names and not their numbers. A name that all share is given once: Ganger 1, 2 and 3."""
    if not names or paint.width(listed(names), size, bold) <= room:
        return listed(names)
    first, *others = names
    if all(stem(name) == stem(first) != name for name in names):
        rest = listed(["", *(name.split()[-1] for name in others)])
    else:
        rest = f" +{len(others)}" if others else ""
    if paint.width(rest, size, bold) > room * 2 // 3:
        rest = f" +{len(others)}"
    return paint.fitted_name(first, room - paint.width(rest, size, bold), size, bold) + rest


class PlayersScreen(SecondWindow):
    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self.setWindowTitle("Players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.view: PlayersView | None = None
        self.canvas, self.chase = Canvas(), ChaseView()
        self.chase.setParent(self)

    def start_afresh(self, metre: float) -> None:
        """For another campaign or theme. `metre` is one metre in the rule set's unit."""
        discard(self.canvas)
        self.canvas = Canvas(metre)
        self.canvas.setParent(self)
        self.present(None)

    def present(self, view: PlayersView | None) -> None:
        """Show this view, repainting only what has changed. None blanks the screen."""
        old, self.view = self.view, view
        if view and view.scenery:
            self.canvas.present(view.scenery)
        if view and view.race:
            self.chase.present(view.race)
        if old is None or view is None or _shape(old) != _shape(view):
            self._arrange()
            self.update()
            return
        top, side, cards, bottom = self._parts()
        for part, before, after in (
            (top, old, view),
            (side, (old.turn, old.listed, old.people), (view.turn, view.listed, view.people)),
            (cards, (old.turn, old.numbers), (view.turn, view.numbers)),
            (bottom, (old.asked, old.result), (view.asked, view.result)),
        ):
            if before != after:
                self.update(part)

    def _parts(self) -> tuple[QRect, QRect, QRect, QRect]:
        unit, width = self.height() // _LINES, self.width()
        side = 0
        if self.view and self.view.listed:
            side = width * 3 // 10 if self.view.scenery or self.view.race else width
        cards, foot = (0, 5 * unit)
        if self.view and self.view.numbers:
            cards, foot = round((numbers.lines_needed(self.view.numbers) + 1) * 1.15 * unit), 7 * unit // 2
        middle = self.height() - 4 * unit - cards - foot
        return (
            QRect(0, 0, width, 4 * unit),
            QRect(0, 4 * unit, side, middle),
            QRect(0, 4 * unit + middle, width, cards),
            QRect(0, self.height() - foot, width, foot),
        )

    def _arrange(self) -> None:
        side = self._parts()[1]
        for stage in (self.canvas, self.chase):
            stage.magnify = max(1, self.height() / 600)
            stage.setGeometry(side.width(), side.y(), self.width() - side.width(), side.height())
        self.chase.setVisible(bool(self.view and self.view.race))
        self.canvas.setVisible(bool(self.view and self.view.scenery and not self.view.race))

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("window") if self.view else Qt.GlobalColor.black)
            for part, draw in zip(
                self._parts(),
                (self._draw_turn, self._draw_order, self._draw_numbers, self._draw_words),
                strict=True,
            ):
                if self.view and part.intersects(event.rect()):
                    draw(painter, part.adjusted(self._size(1), 0, -self._size(1), 0), self.view)

    def _size(self, units: float) -> int:
        return max(6, round(units * self.height() / _LINES * 100 / theme.px(100)))

    def _draw_turn(self, painter: QPainter, rect: QRect, view: PlayersView) -> None:
        def names(ids: tuple[Id, ...]) -> list[str]:
            return [view.people[who].name for who in ids if who in view.people]

        third = rect.width() * 3 // 10
        middle = rect.width() - 2 * third
        size = paint.fitting_size(listed(names(view.turn.acting)), middle, self._size(2.4), bold=True)
        acting = _fitted(names(view.turn.acting), middle, size, bold=True)
        room = third - paint.width("Next: ", self._size(1.3))
        following = _fitted(names(view.turn.next), room, self._size(1.3))
        paint.text(
            painter, QRect(rect.x(), 0, third, rect.height()), view.turn.clock, self._size(1.3), "plain"
        )
        floor = view.scenery.ground.name if view.scenery and not view.race else ""
        foot = rect.adjusted(0, rect.height() * 3 // 4, 0, 0)
        paint.text(painter, foot, floor, self._size(0.8), "plain", align=paint.RIGHT)
        paint.text(
            painter,
            rect.adjusted(third, 0, -third, 0),
            acting,
            size,
            "info",
            bold=True,
            align=paint.CENTRE,
        )
        upcoming = f"Next: {following}" if following else ""
        paint.text(
            painter,
            rect.adjusted(rect.width() - third, 0, 0, 0),
            upcoming,
            self._size(1.3),
            align=paint.RIGHT,
        )

    def _draw_order(self, painter: QPainter, rect: QRect, view: PlayersView) -> None:
        height = rect.height() // min(_most_listed(view), max(10, len(view.listed)))
        size = self._size(0.56 * height * _LINES / self.height())
        for index, who in enumerate(in_view(view)):
            seen = view.people[who]
            line = QRect(rect.x(), rect.y() + index * height, rect.width(), height - 2)
            if who in view.turn.acting:
                paint.block(painter, line, "chosen", "info")
            paint.block(
                painter,
                QRect(line.x() + 4, line.y() + 4, height // 6, line.height() - 8),
                theme.side_tone(seen.side),
                radius=2,
            )
            words, small = line.adjusted(height // 2, 0, -8, 0), size * 3 // 4
            name = words.adjusted(0, 0, -paint.width(seen.health, small) - 8, 0)
            paint.text(
                painter,
                name,
                paint.fitted_name(seen.name, name.width(), size, bold=True),
                size,
                "text" if who in view.turn.order else "plain",
                bold=True,
            )
            paint.text(painter, words, seen.health, small, "plain", align=paint.RIGHT)

    def _draw_numbers(self, painter: QPainter, rect: QRect, view: PlayersView) -> None:
        numbers.draw(painter, rect, view.numbers, view.turn.acting)

    def _draw_words(self, painter: QPainter, rect: QRect, view: PlayersView) -> None:
        half = rect.height() // 2
        paint.text(
            painter,
            rect.adjusted(0, 0, 0, -half),
            view.asked,
            paint.fitting_size(view.asked, rect.width(), self._size(1.6), bold=True),
            "warn",
            bold=True,
            align=paint.CENTRE,
        )
        size = paint.fitting_size(view.result, rect.width(), self._size(1.3))
        paint.text(painter, rect.adjusted(0, half, 0, 0), view.result, size, align=paint.CENTRE)
