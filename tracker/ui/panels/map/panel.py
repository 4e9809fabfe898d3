"""The map with its tools and overlay switches. With no map, it lists the fires and clouds in play."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton

from tracker.core.actions.hazards import EditCloud, EditFire
from tracker.core.actions.map_edit import MakeSquares, MakeZones
from tracker.core.actions.tokens import PlaceEveryone
from tracker.core.combat import fire, gas
from tracker.core.engine.action import Action
from tracker.core.state.model import Id
from tracker.core.text.wording import listed
from tracker.storage.campaign.pictures import folder_of
from tracker.ui.panels.map import ground, pictures
from tracker.ui.panels.map.tools import DrawZones, Measure, Select, Tool
from tracker.ui.panels.map.view import MapView
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import STRETCH, Line, Panel, box, button, column, label, row
from tracker.ui.widgets.flow_layout import Flow
from tracker.ui.widgets.hotspots import Tag, Tags

_NO_MAP = (
    "No map. Range is asked for and remembered, and you tick who is in a blast, a fire or a cloud. "
    "To play on a picture, drop it here."
)


class MapPanel(Panel):
    room_wanted = Signal(bool)
    """Whether there is now a map to show."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._path: Path | None = None
        self.drawn = False
        tools: dict[type[Tool], str] = {Select: "Select", DrawZones: "Zone", Measure: "Measure"}
        self.tools = {
            tool: button(name, partial(self.use, tool), help=tool.hint) for tool, name in tools.items()
        }
        kinds = [kind for kind in session.rules.actions.values() if kind.shown == "tool"]
        self.placers = {kind: button(kind.title, partial(self._arm, kind), help=kind.help) for kind in kinds}
        self.overlays: dict[str, QPushButton] = {}
        self._switches = Flow(gap=3)
        self._fit = button("Fit", look="link", help="Show the whole map (Z)")
        super().__init__()
        tool_buttons = box(Flow(*self.tools.values(), *self.placers.values(), gap=4))
        tool_buttons.setMinimumWidth(px(156))
        strip = row(tool_buttons, box(self._switches), self._fit)
        strip.setStretch(0, 1)
        self.toolbar = box(strip)
        for each in (*self.tools.values(), *self.placers.values()):
            each.setCheckable(True)
        self.view = MapView(session)
        self._fit.clicked.connect(self.view.refit)
        self._hint, self._hazards = Line(12, "plain"), Tags("Fires and clouds", self._edit_hazard)
        words = label(_NO_MAP, tone="plain", wrap=True)
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if session.rules.map.new_board().grid:
            self._make = button("Make a grid", partial(session.arm, MakeSquares))
        else:
            self._make = button("Make a grid of zones", partial(session.arm, MakeZones))
        self._empty = box(column(STRETCH, words, row(STRETCH, self._make, STRETCH), STRETCH, gap=10))
        self._place = button("Place everyone", partial(session.do, PlaceEveryone), look="link")
        self._footer = box(row(self._hint, self._place))
        self.prompt = label(bold=True, wrap=True)
        asking = row(self.prompt, button("Skip · Esc", partial(self.use, Select)), margin=6)
        asking.setStretch(0, 1)
        self._asking = box(asking, "prompt")
        layout = column(
            self.toolbar, self._asking, self.view, self._empty, self._hazards, self._footer, gap=4
        )
        layout.setContentsMargins(8, 0, 8, 4)
        layout.setStretch(2, 1)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        session.changed.connect(self.refresh)
        self.refresh()

    def use(self, tool: type[Tool]) -> None:
        self.view.use(tool(self._session, self.view))
        self._session.disarm()

    def refresh(self) -> None:
        session, view = self._session, self.view
        board, armed = session.table.board, session.draft.kind if session.draft else None
        wants_spot = session.form and session.form.spec_for(combatant=False)
        if (wants_spot or view.tool.finished) and not isinstance(view.tool, Select):
            view.use(Select(session, view))
        if session.document.path != self._path:
            self._path = session.document.path
            pictures.look_beside(self._path)
        view.refresh()
        drawn = board.mapped or isinstance(view.tool, DrawZones)
        if drawn != self.drawn:
            self.drawn = drawn
            self.room_wanted.emit(drawn)
        for tool, each in self.tools.items():
            each.setChecked(isinstance(view.tool, tool) and armed not in self.placers and drawn)
            each.setVisible(session.rules.map.new_board().grid is None if tool is DrawZones else drawn)
        for kind, each in self.placers.items():
            each.setChecked(kind is armed)
            each.setVisible(session.offers(kind, None))
        used = [name for name, there in ((ground.FIRE, board.fires), (ground.GAS, board.clouds)) if there]
        self._offer_overlays(
            [*used, *(mark.overlay for mark in view.scenery.marks if mark.overlay)] if drawn else []
        )
        waiting = board.mapped and any(token.at is None for token in view.scenery.tokens)
        self._hint.say(self._missing_pictures() if isinstance(view.tool, Select) else view.tool.hint)
        self.prompt.setText(view.tool.prompt)
        self._asking.setVisible(bool(view.tool.prompt))
        self._hazards.present(self._loose_hazards())
        shown = {view: drawn, self._fit: drawn, self._empty: not drawn, self._place: waiting}
        for widget, visible in (shown | {self._footer: waiting or bool(self._hint.text())}).items():
            widget.setVisible(visible)

    def _missing_pictures(self) -> str:
        scenery = self.view.scenery
        lost = [
            token.name for token in scenery.tokens if token.picture and not pictures.has_face(token.picture)
        ]
        if scenery.board.backdrop and not pictures.has_backdrop(scenery.board.backdrop.picture):
            lost.insert(0, "the map")
        if not lost:
            return ""
        folder = folder_of(self._session.document.path).name
        return f"No picture for {listed(lost)} in the folder “{folder}”. Drop it here again."

    def _arm(self, kind: type[Action]) -> None:
        if self._session.draft and self._session.draft.kind is kind:
            self._session.disarm()
        else:
            self._session.arm(kind)
        self.refresh()

    def _offer_overlays(self, names: list[str]) -> None:
        for name in dict.fromkeys(name for name in names if name not in self.overlays):
            switch = self.overlays[name] = button(
                f"◉ {name}", look="switch", help=f"Show or hide the {name.lower()} overlay."
            )
            switch.setCheckable(True)
            switch.setChecked(True)
            switch.toggled.connect(partial(self._switch, name))
            self._switches.addWidget(switch)
        for name, switch in self.overlays.items():
            switch.setVisible(name in names)

    def _switch(self, name: str, shown: bool) -> None:
        self.overlays[name].setText(f"{'◉' if shown else '○'} {name}")
        self.view.show_overlay(name, shown)

    def _loose_hazards(self) -> tuple[Tag, ...]:
        table = self._session.table

        def around(inside: tuple[Id, ...]) -> str:
            return listed(table.get(who).name for who in inside) or "nobody"

        help = "Click to change it, or who is in it."
        fires = [
            Tag(
                f"{fire.fire_name(table, f.id)}, FIR {f.fir}: {around(f.inside)}",
                "fire",
                help,
                ("fire", f.id),
            )
            for f in table.board.fires.values()
            if not table.space.has(f.id)
        ]
        clouds = (cloud for cloud in table.board.clouds.values() if cloud.at is None)
        return (
            *fires,
            *(Tag(f"{gas.cloud_name(c)}: {around(c.inside)}", "gas", help, ("cloud", c.id)) for c in clouds),
        )

    def _edit_hazard(self, key: tuple[str, Id]) -> None:
        kind, hazard = key
        if kind == "fire":
            self._session.arm(EditFire, fire=hazard)
        else:
            self._session.arm(EditCloud, cloud=hazard)
