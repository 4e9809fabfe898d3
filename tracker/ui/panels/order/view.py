"""The order list: click to select or target, click a number to type it, drag to reorder."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QListView, QToolTip

from tracker.core.actions.order import Reorder, SetInitiative
from tracker.core.actions.tokens import LeaveCover, TakeCover
from tracker.core.engine.display import Chip, Pip
from tracker.ui import theme
from tracker.ui.panels import action_menus
from tracker.ui.panels.order.delegate import RowDelegate, chip_rects, cover_rect, initiative_rect, pip_rects
from tracker.ui.panels.order.model import SECTIONS, Key, OrderModel
from tracker.ui.session import Session
from tracker.ui.widgets.basics import add_item, tip
from tracker.ui.widgets.hotspots import NumberField
from tracker.ui.widgets.keyed_list import Index, KeyedView


class OrderView(KeyedView):
    def __init__(self, session: Session) -> None:
        super().__init__("Order")
        self._session = session
        self.rows = OrderModel(session, self)
        self._pressed: tuple[Key, QPoint] | None = None
        self._drop_row: int | None = None
        self._followed: object = None
        self.setModel(self.rows)
        self._delegate = RowDelegate(self.rows, self)
        self.setItemDelegate(self._delegate)
        # The list under it grows and shrinks, which need not repaint the rows that stay in view.
        for part in (self, self.viewport()):
            part.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)

    def refresh(self) -> None:
        first = max(0, self.indexAt(QPoint(5, 0)).row())
        last = self.indexAt(QPoint(5, self.viewport().height() - 1)).row()
        self.rows.refresh(range(first, last + 1 if last >= 0 else first + 60))
        # Left for later, the layout would happen during the paint, and ask for another.
        self.executeDelayedItemsLayout()
        following = (self._session.table.clock.slot, self._session.selected)
        if following != self._followed:
            self._followed = following
            rows = [row for row, key in enumerate(self.rows.keys) if key[1] == following[1]]
            if rows:
                self.scrollTo(self.rows.index(min(rows, key=lambda row: self.rows.keys[row] != following)))

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        """A row never changes its height, so Qt's laying out of the whole list is not needed."""
        self.viewport().update(self.visualRect(first).united(self.visualRect(last)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.viewport().update()
        super().resizeEvent(event)

    def rect_of(self, key: Key) -> QRect:
        return self.visualRect(self.rows.index(self.rows.keys.index(key)))

    def step_selection(self, by: int, *, marking: bool = False) -> None:
        everyone = list(dict.fromkeys(who for _, who in self.rows.keys if who))
        if self._session.selected in everyone:
            who = everyone[(everyone.index(self._session.selected) + by) % len(everyone)]
            choose = self._session.mark if marking else self._session.select
            choose(who)

    def type_initiative(self, key: Key) -> None:
        if key in self.rows.keys:
            slot = next(slot for slot in self._session.table.encounter.order if slot.id == key[0])
            rect = initiative_rect(self.rect_of(key))
            NumberField(self.viewport(), rect, slot.initiative, partial(self._set_initiative, key))

    def _set_initiative(self, key: Key, value: int) -> None:
        self._session.do(SetInitiative, who=key[1], slot=key[0], value=value)

    def _key_at(self, point: QPoint) -> Key | None:
        index = self.indexAt(point)
        return self.rows.keys[index.row()] if index.isValid() and self.rows.keys[index.row()][1] else None

    def _chip_at(self, key: Key, point: QPoint) -> Chip | None:
        placed = chip_rects(self.rect_of(key), self.rows.shown(key))
        return next((chip for chip, rect in placed if rect.contains(point)), None)

    def _pip_at(self, key: Key, point: QPoint) -> Pip | None:
        placed = pip_rects(self.rect_of(key), self.rows.shown(key))
        return next((pip for pip, rect in placed if rect.contains(point)), None)

    def _on_cover(self, key: Key, point: QPoint) -> bool:
        return self.rows.shown(key).cover is not None and cover_rect(self.rect_of(key)).contains(point)

    def _on_initiative(self, key: Key, point: QPoint) -> bool:
        return bool(self.rows.shown(key).initiative) and initiative_rect(self.rect_of(key)).contains(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        key = self._key_at(point) if event.button() == Qt.MouseButton.LeftButton else None
        self._pressed = (key, point) if key else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if (
            self._pressed is None
            or self._pressed[0][0] in SECTIONS
            or not self._session.rules.turns.has_initiative
        ):
            return
        if (point - self._pressed[1]).manhattanLength() >= QApplication.startDragDistance():
            seated = [key for key in self.rows.keys if key[0] not in SECTIONS]
            self._drop_row = sum(self.rect_of(key).center().y() < point.y() for key in seated)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drop_row, session = self._pressed, self._drop_row, self._session
        self._pressed = self._drop_row = None
        if pressed is None or pressed[0] not in self.rows.keys:
            return
        (place, who), point = pressed
        part = self._chip_at(pressed[0], point) or self._pip_at(pressed[0], point)
        if drop_row is not None:
            before = [key[0] for key in self.rows.keys[drop_row:] if key[0] not in SECTIONS]
            session.do(Reorder, slot=place, before=before[0] if before else None)
            self.viewport().update()
        elif event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier):
            session.mark(who)
        elif session.form and session.form.spec_for(combatant=True):
            session.click(who)
        elif self._on_cover(pressed[0], point):
            session.do(LeaveCover if self.rows.shown(pressed[0]).cover else TakeCover, who=who)
        elif self._on_initiative(pressed[0], point):
            QTimer.singleShot(0, self, partial(self.type_initiative, pressed[0]))
        elif part and part.call:
            session.use(who, part.call)
        elif isinstance(part, Chip) and part not in self.rows.shown(pressed[0]).chips:
            self._list_chips(pressed[0], event.globalPosition().toPoint())
        else:
            session.click(who)

    def _list_chips(self, key: Key, point: QPoint) -> None:
        """For a click on "+3". A chip that asks for nothing leads to the sheet."""
        menu, session = action_menus.popup(self), self._session
        for chip in self.rows.shown(key).chips:
            chosen = partial(session.use, key[1], chip.call) if chip.call else partial(session.select, key[1])
            add_item(menu, chip.text, chosen, help=chip.tip)
        menu.popup(point)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        key = self._key_at(event.position().toPoint())
        if key and self._session.form and self._session.form.values.get("target") == key[1]:
            self._session.confirm()
        elif key and not self._on_cover(key, event.position().toPoint()):
            self._session.act_as(key[1])
        else:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        key = self._key_at(event.pos()) if by_mouse else ("", self._session.selected or "")
        if key and key[1]:
            action_menus.show_combatant_menu(self, self._session, key[1], event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            key = self._key_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(self._tip(key, event.pos())) if key else "", self)
            return True
        return super().viewportEvent(event)

    def _tip(self, key: Key, point: QPoint) -> str:
        shown, table = self.rows.shown(key), self._session.table
        if self._on_cover(key, point):
            return "Click to leave cover." if shown.cover else "Click to take cover."
        if self._on_initiative(key, point):
            return "Initiative. Click to type it, or drag the row."
        if chip := self._chip_at(key, point):
            return f"{chip.text}\n{chip.tip}".strip()
        if pip := self._pip_at(key, point):
            return pip.tip
        brief = table.encounter.named(table.rules.presenter.brief(table, key[1]))
        return f"{shown.name} ({shown.side})\n{brief}\nDouble-click to act as them; right-click for more."

    def paintEvent(self, event: QPaintEvent) -> None:
        self._delegate.dirty = event.region()
        super().paintEvent(event)
        if self._drop_row is not None:
            above = self.visualRect(self.rows.index(self._drop_row - 1)).bottom() if self._drop_row else 1
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, above - 1, self.viewport().width(), 3, theme.colour("info"))
