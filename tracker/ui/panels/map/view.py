"""The GM's map: the canvas, fed from the session, with the mouse handed to the current tool."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tracker.control.views import map
from tracker.core.dice.asking import CONFIRM_KEY
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.ui.panels import action_menus
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.panels.map.ground_menu import fill_ground_menu
from tracker.ui.panels.map.select import Select
from tracker.ui.panels.map.tools import Tool
from tracker.ui.session import Session
from tracker.ui.widgets.basics import tip


class MapView(Canvas):
    def __init__(self, session: Session) -> None:
        super().__init__(session.rules.map.from_metres(1))
        self._session = session
        self.turnable = True
        self.shades_sight = False
        self.tool: Tool = Select(session, self)
        self._fight = self.scenery
        self._maker = map.SceneryMaker()
        self._pressed: QPointF | None = None
        self._gesture = ""
        self.viewport().setMouseTracking(True)

    def refresh(self) -> None:
        session, table = self._session, self._session.table
        previewed = session.form.preview.marks if session.form else ()
        pending = session.controller.pending
        # A warning comes before anything is played, and the reach is what explains it.
        midway = pending and CONFIRM_KEY not in pending.result.request
        ruled = (
            m for m in table.rules.presenter.marks(table, session.selected) if not (midway and m.planning)
        )
        acting, picked = (who and (table.get(who).aboard or who) for who in (session.actor, session.target))
        fight = self._maker.of(table, session.floor.height, acting, picked)
        marks = (*fight.marks, *ruled, *self._overrides(), *(previewed or self._range_line()))
        marks = tuple(mark._replace(label=table.encounter.named(mark.label)) for mark in marks)
        self._fight = (
            fight._replace(marks=marks) if table.board.mapped else fight._replace(tokens=(), marks=())
        )
        if isinstance(self.tool, Select) and not (session.draft or self._pressed):
            self.tool.reset()
        self.show_tool()

    def use(self, tool: Tool) -> None:
        self.tool, self._pressed = tool, None
        shape = Qt.CursorShape.ArrowCursor if isinstance(tool, Select) else Qt.CursorShape.CrossCursor
        self.viewport().setCursor(shape)
        self.show_tool()

    def _overrides(self) -> list[Mark]:
        fog = self._session.table.board.fog
        return [
            Mark(
                "area",
                each.outline,
                "Revealed" if each.shown else "Hidden",
                "plain",
                overlay="Fog",
                faint=True,
            )
            for each in (fog.overrides if fog.on else ())
        ]

    def _range_line(self) -> tuple[Mark, ...]:
        session, table = self._session, self._session.table
        here, there = (table.position(who) if who else None for who in (session.actor, session.target))
        if here is None or there is None or here == there:
            return ()
        text = table.rules.map.describe_range(table, session.actor, here, there)
        if table.space.line_of_fire(here, there):
            return (Mark("line", (here, there), text),)
        return (Mark("line", (here, there), f"{text} · no sight", "plain"),)

    def show_tool(self) -> None:
        """Presents the fight with whatever the tool is drawing or carrying."""
        session, fight, carried = self._session, self._fight, self.tool.carried
        eye = session.table.position(session.selected) if session.selected and self.shades_sight else None
        if carried:
            fight = fight._replace(tokens=tuple(carried if t.id == carried.id else t for t in fight.tokens))
            eye = carried.at if self.shades_sight else None
        sight = map.sight_from(session.table.space, eye, session.floor.height) if eye else None
        self.present(fight._replace(marks=(*fight.marks, *self.tool.marks), sight=sight))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self.what_is_at(event.pos().toPointF())), self)
            return True
        if event.type() == QEvent.Type.Leave and isinstance(self.tool, Select) and self._pressed is None:
            self.tool.reset()
            self.show_tool()
        return super().viewportEvent(event)

    def what_is_at(self, pixel: QPointF) -> str:
        """All that a label there would say, since any of them may have had to give way."""
        spot, ground, reach = self.lens.spot(pixel), self.scenery.ground, self.tool.reach()
        lines = []
        if token := self.token_at(pixel):
            floor = "on another floor" if token.elsewhere else ""
            lines.append(", ".join(filter(None, [token.name, token.state, floor])))
        lines += [
            m.label
            for m in self.scenery.marks
            if m.shape in ("spot", "badge") and geometry.distance(m.points[0], spot) <= reach
        ]
        lines += [
            f"{s.name} {s.figures}".strip() for s in ground.shelters if geometry.contains(s.outline, spot)
        ]
        lines += [steps.label for steps in ground.stairs if geometry.distance(steps.at, spot) <= reach]
        lines += [h.label for h in ground.hazards if geometry.contains(h.patches[0][0], spot)]
        for room in (
            room for room in ground.rooms if room.name and geometry.contains(room.patches[0][0], spot)
        ):
            lines.append(
                f"{room.name}: {room.warning}, so fire and blasts stop here" if room.warning else room.name
            )
        return "\n".join(lines)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self._pressed = event.position()
            self._gesture = "pan" if event.button() == Qt.MouseButton.MiddleButton else ""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, pressed, before = event.position(), self._pressed, (self.tool.marks, self.tool.carried)
        if pressed is None:
            self.tool.hover(pixel)
        elif not self._gesture and (pixel - pressed).manhattanLength() >= QApplication.startDragDistance():
            self._gesture = "drag" if self.tool.grab(pressed) else "pan"
        if pressed is not None and self._gesture == "pan":
            self._pressed = pixel
            self.pan(pixel - pressed)
        elif pressed is not None and self._gesture == "drag":
            self.tool.drag(pixel)
        if (self.tool.marks, self.tool.carried) != before:
            self.show_tool()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None and self._gesture == "drag":
            self.tool.drop(event.position())
        elif (
            pressed is not None
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
            and (token := self.token_at(pressed))
        ):
            self._session.mark(token.id)
        elif pressed is not None and not self._gesture:
            self.tool.click(pressed)
        self.show_tool()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.tool.double_click(event.position())
        self.show_tool()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pixel = event.pos().toPointF()
        if token := self.token_at(pixel):
            action_menus.show_combatant_menu(self, self._session, token.id, event.globalPos())
        else:
            fill_ground_menu(
                menu := action_menus.popup(self), self._session, self.lens.spot(pixel), self.tool.reach()
            )
            menu.popup(event.globalPos())
