"""The GM's map: the canvas, fed from the session, with the mouse handed to the current tool."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tracker.control.views.map import Scenery, Tokens
from tracker.core.dice.asking import CONFIRM_KEY
from tracker.core.engine.display import Mark
from tracker.ui.panels import action_menus
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.panels.map.context import fill_ground_menu
from tracker.ui.panels.map.tools import Select, Tool, cover_at
from tracker.ui.session import Session
from tracker.ui.widgets.basics import tip


class MapView(Canvas):
    def __init__(self, session: Session) -> None:
        super().__init__(session.rules.map.cover_numbers, session.rules.map.from_metres(1))
        self._session = session
        self.tool: Tool = Select(session, self)
        self._fight = self.scenery
        self._tokens = Tokens()
        self._pressed: QPointF | None = None
        self._gesture = ""
        self.setMouseTracking(True)

    def refresh(self) -> None:
        session, table = self._session, self._session.table
        previewed = session.form.preview.marks if session.form else ()
        pending = session.controller.pending
        # A warning comes before anything is played, and the reach is what explains it.
        midway = pending and CONFIRM_KEY not in pending.result.request
        ruled = (
            m for m in table.rules.presenter.marks(table, session.selected) if not (midway and m.planning)
        )
        marks = (*ruled, *(previewed or self._range_line()))
        marks = tuple(mark._replace(label=table.encounter.named(mark.label)) for mark in marks)
        acting, picked = (who and (table.get(who).aboard or who) for who in (session.actor, session.target))
        self._fight = Scenery(
            table.board, self._tokens.of(table), marks if table.board.mapped else (), acting, picked
        )
        self._show()

    def use(self, tool: Tool) -> None:
        self.tool, self._pressed = tool, None
        self.setCursor(Qt.CursorShape.ArrowCursor if isinstance(tool, Select) else Qt.CursorShape.CrossCursor)
        self._show()

    def _range_line(self) -> tuple[Mark, ...]:
        session, table = self._session, self._session.table
        here, there = (table.position(who) if who else None for who in (session.actor, session.target))
        if here is None or there is None or here == there:
            return ()
        text, clear = (
            table.rules.map.describe_range(table, session.actor, here, there),
            table.space.sight(here, there),
        )
        return (
            Mark(
                "line", (here, there), text if clear else f"{text} · no sight", "info" if clear else "plain"
            ),
        )

    def _show(self) -> None:
        fight, carried = self._fight, self.tool.carried
        tokens = (
            tuple(carried if t.id == carried.id else t for t in fight.tokens) if carried else fight.tokens
        )
        self.present(fight._replace(tokens=tokens, marks=(*fight.marks, *self.tool.marks)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self._what_is_at(event.pos().toPointF())), self)
            return True
        return super().event(event)

    def _what_is_at(self, pixel: QPointF) -> str:
        """A grid has no room for names."""
        if token := self.token_at(pixel):
            return token.name
        cover = cover_at(self._session, self.lens.spot(pixel), 0)
        return self._session.table.board.covers[cover].name if cover else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed = event.position()
            self._gesture = "pan" if event.button() == Qt.MouseButton.MiddleButton else ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, pressed = event.position(), self._pressed
        if pressed is None:
            self.tool.hover(pixel)
        elif not self._gesture and (pixel - pressed).manhattanLength() >= QApplication.startDragDistance():
            self._gesture = "drag" if self.tool.grab(pressed) else "pan"
        if pressed is not None and self._gesture == "pan":
            self.fitted, self._pressed = False, pixel
            self.look_through(self.lens.moved(pixel - pressed))
        elif pressed is not None and self._gesture == "drag":
            self.tool.drag(pixel)
        if self.tool.marks or self.tool.carried:
            self._show()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None and self._gesture == "drag":
            if isinstance(self.tool, Select):
                self.tool.reset()
            self.tool.drop(event.position())
        elif (
            pressed is not None
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            and (token := self.token_at(pressed))
        ):
            self._session.mark(token.id)
        elif pressed is not None and not self._gesture:
            self.tool.click(pressed)
        self._show()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.tool.double_click(event.position())
        self._show()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pixel = event.pos().toPointF()
        if token := self.token_at(pixel):
            action_menus.show_combatant_menu(self, self._session, token.id, event.globalPos())
        else:
            fill_ground_menu(
                menu := action_menus.popup(self), self._session, self.lens.spot(pixel), self.tool.reach()
            )
            menu.popup(event.globalPos())
