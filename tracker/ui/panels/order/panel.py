"""The order, and under it what is due soon."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.core.actions.combatants import Add
from tracker.core.combat import overview
from tracker.ui.panels.order.view import OrderView
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.basics import STRETCH, Panel, button, column, heading, label
from tracker.ui.widgets.hotspots import Hotspot, Painted

_MOST_DUE = 4
_NOBODY = "Nobody is here yet. Press + Add, or bring in a roster with File › Import."
_Lines = tuple[tuple[str, str], ...]


class ComingUp(Painted[_Lines]):
    def height_for(self, shown: _Lines) -> int:
        return px(19) * (min(_MOST_DUE, len(shown)) + 1) + 6 if shown else 0

    def draw(self, painter: QPainter, shown: _Lines) -> None:
        line = QRect(6, 4, self.width() - 12, px(19))
        paint.text(painter, line, "COMING UP", 11, "plain", bold=True)
        if len(shown) > _MOST_DUE:
            paint.text(painter, line, f"and {len(shown) - _MOST_DUE} more", 11, "plain", align=paint.RIGHT)
        for what, when in shown[:_MOST_DUE]:
            line = line.translated(0, px(19))
            paint.text(painter, line.adjusted(0, 0, -paint.width(when, 11) - 6, 0), what, 12)
            paint.text(painter, line, when, 11, "plain", align=paint.RIGHT)
        self.hotspots.append(Hotspot(self.rect(), "\n".join(f"{what} ({when})" for what, when in shown[:30])))


class OrderPanel(Panel):
    def __init__(self, session: Session) -> None:
        add = button("+ Add", partial(session.arm, Add), look="link", help="Add combatants or a vehicle (+)")
        super().__init__(heading("Order"), STRETCH, add)
        self._session = session
        self.view, self.coming_up = OrderView(session), ComingUp("Coming up")
        self._empty = label(_NOBODY, tone="plain", wrap=True)
        self._empty.setMargin(6)
        self.setLayout(column(self._empty, self.view, self.coming_up, gap=0, margin=4))
        self.setMinimumSize(px(200), px(200))
        session.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        table = self._session.table
        self.view.refresh()
        self._empty.setVisible(not table.encounter.combatants)
        self.coming_up.present(
            tuple((table.encounter.named(d.what), d.when) for d in overview.coming_up(table))
        )
