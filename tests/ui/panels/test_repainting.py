"""Panels repaint only what has changed, so what is on the screen must still match a full repaint."""

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt

from tests.fight import Fight


def stale(gm):
    gm.settle()
    screen = gm.window.screen().grabWindow(gm.window.winId())
    for widget in (gm.space.order, gm.space.bar.log):
        area = QRect(widget.mapTo(gm.window, QPoint()), widget.size())
        if screen.copy(area).toImage() != gm.window.grab(area).toImage():
            return type(widget).__name__
    return ""


@pytest.mark.parametrize("scrolled", [False, True])
def test_the_order_and_log_stay_true_as_coming_up_grows_and_shrinks(gm, scrolled):
    fight = Fight()
    fight.do("add 20 Soldier side=Army", "start")
    gm.play(fight.controller.campaign)
    order = gm.space.order
    bar = order.view.verticalScrollBar()
    assert bar.maximum()
    bar.setValue(bar.maximum() * scrolled)
    heights = set()
    for line in (f"Soldier {number} is stunned" for number in (1, 2, 3)):
        assert gm.session.type_command(line)
        assert not stale(gm)
        heights.add(order.view.height())
    for _ in range(3):
        gm.session.controller.undo()
        assert not stale(gm)
        heights.add(order.view.height())
    assert len(heights) > 1


def test_the_order_is_redrawn_when_its_dock_is_made_wider_or_narrower(gm):
    gm.start(sample="cinematic")
    gm.settle()
    for width in (300, 220):
        before = gm.space.order.width()
        gm.space.resizeDocks([gm.space.docks["order"]], [width], Qt.Orientation.Horizontal)
        assert not stale(gm)
        assert gm.space.order.width() != before


class PaintCounter(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.heights = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.heights.append(watched.height())
        return False


def test_the_log_is_painted_once_after_an_attack_and_at_its_full_height(gm):
    fight = Fight()
    fight.do("add 2 Ganger side=Gang", "add 2 Soldier side=Army", "start")
    gm.play(fight.controller.campaign)
    actor = gm.table.get(gm.session.actor)
    gm.key("S")
    gm.session.click(next(c.id for c in gm.table.fighting() if c.side != actor.side))
    gm.session.fill(range=10, extra=[("Hopeless", -99)])
    gm.settle()
    log = gm.space.bar.log.viewport()
    painted, beside_the_form = PaintCounter(log), log.height()
    gm.key("Return")
    assert log.height() > beside_the_form
    assert painted.heights == [log.height()]
