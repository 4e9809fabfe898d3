"""The row over the map: its tools, and the Layers menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from tracker.core.actions.floors import AddFloor
from tracker.core.actions.fog import SetFog
from tracker.core.engine.action import Action
from tracker.ui.panels.map import drawing, ground
from tracker.ui.panels.map.select import Select
from tracker.ui.panels.map.tools import Measure, Tool
from tracker.ui.panels.map.view import MapView
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import add_item, box, button, menu_button, row
from tracker.ui.widgets.flow_layout import Flow

_BUILDING = (drawing.DrawWalls, drawing.DrawDoors, drawing.DrawWindows)
_CLIMBING = (drawing.PlaceStairs, drawing.PlaceLadder)
_FOGGING = (drawing.Reveal, drawing.Conceal, drawing.LeaveToSight)


class Toolbar(QWidget):
    def __init__(self, session: Session, view: MapView, use: Callable[[type[Tool]], None]) -> None:
        super().__init__()
        self._session, self._view, self._use = session, view, use
        kinds = (Select, drawing.DrawZones, drawing.MarkOutFloor, Measure, drawing.Eraser)
        self.tools = {tool: button(tool.title, partial(use, tool), help=tool.hint) for tool in kinds}
        self.build = menu_button("Wall", self._fill_build, help="Walls, doors, windows, stairs and floors.")
        actions = [kind for kind in session.rules.actions.values() if kind.shown == "tool"]
        self.placers = {
            kind: button(kind.title, partial(self._arm, kind), help=kind.help) for kind in actions
        }
        self.layers = menu_button("Layers", self._fill_layers, help="Overlays, sight, and the players' fog.")
        *first, measure, erase = self.tools.values()
        self._buttons: list[QPushButton] = [*first, self.build, measure, *self.placers.values(), erase]
        for each in self._buttons:
            each.setCheckable(True)
        tools = box(Flow(*self._buttons, gap=3))
        tools.setMinimumWidth(px(156))
        self.setLayout(row(tools, self.layers, gap=3, stretch=[1]))

    def refresh(self, drawn: bool) -> None:
        session, tool = self._session, self._view.tool
        armed = session.draft.kind if session.draft else None
        on_grid = session.rules.map.new_board().grid is not None
        offered = {
            drawing.DrawZones: not on_grid,
            drawing.MarkOutFloor: on_grid and bool(session.floor.height),
        }
        for kind, each in self.tools.items():
            each.setChecked(isinstance(tool, kind) and armed not in self.placers and drawn)
            each.setVisible(offered.get(kind, drawn))
        for action, each in self.placers.items():
            each.setChecked(action is armed)
            each.setVisible(session.offers(action, None))
        building = isinstance(tool, (*_BUILDING, *_CLIMBING))
        self.build.setText(tool.title if building else "Wall")
        self.build.setChecked(building)
        for each in (self.build, self.layers):
            each.setVisible(session.table.board.mapped)

    def _arm(self, kind: type[Action]) -> None:
        if self._session.draft and self._session.draft.kind is kind:
            self._session.disarm()
        else:
            self._session.arm(kind)
        self.refresh(self._view.isVisible())

    def _fill_build(self, menu: QMenu) -> None:
        session = self._session
        for tool in (*_BUILDING, *(_CLIMBING if session.table.board.floors else ())):
            add_item(menu, tool.title, partial(self._use, tool), help=tool.hint)
        if AddFloor.verb in session.rules.actions:
            menu.addSeparator()
            add_item(menu, AddFloor.title, partial(session.arm, AddFloor), help=AddFloor.help)

    def _fill_layers(self, menu: QMenu) -> None:
        session, view, fog = self._session, self._view, self._session.table.board.fog
        used = [
            *map(ground.layer_of, view.scenery.ground.hazards),
            *(mark.overlay for mark in view.scenery.marks),
        ]
        for name in filter(None, dict.fromkeys(used)):
            hidden = name in view.hidden_overlays
            add_item(menu, name, partial(view.show_overlay, name, hidden), on=not hidden)
        add_item(menu, "Shade what the selected cannot see", self._toggle_sight, on=view.shades_sight)
        menu.addSeparator()
        switch = partial(session.do, SetFog, setting="off" if fog.on else "on")
        add_item(menu, "Fog on the players' screen", switch, help=SetFog.help, on=fog.on)
        if fog.on:
            for tool in _FOGGING:
                add_item(
                    menu,
                    f"{tool.title} by hand" if tool is not drawing.LeaveToSight else tool.title,
                    partial(self._use, tool),
                    help=tool.hint,
                )
            add_item(menu, "Forget what they have seen", partial(session.do, SetFog, setting="reset"))

    def _toggle_sight(self) -> None:
        self._view.shades_sight = not self._view.shades_sight
        self._view.show_tool()
