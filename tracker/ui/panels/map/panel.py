"""The map with its tools and floors, or a chase in its place. With no map, it lists fires and clouds."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal

from tracker.control.views import map
from tracker.core.actions.hazards import EditCloud, EditFire
from tracker.core.actions.map_edit import MakeSquares, MakeZones
from tracker.core.actions.tokens import PlaceEveryone
from tracker.core.combat import fire, gas, vehicles
from tracker.core.map.geometry import height
from tracker.core.state.model import Id
from tracker.core.text.wording import listed
from tracker.storage.campaign.pictures import folder_of
from tracker.ui.panels.map import pictures
from tracker.ui.panels.map.chase import ChaseView
from tracker.ui.panels.map.drawing import DrawZones
from tracker.ui.panels.map.select import Select
from tracker.ui.panels.map.toolbar import Toolbar
from tracker.ui.panels.map.tools import Tool
from tracker.ui.panels.map.unplaced import UnplacedStrip
from tracker.ui.panels.map.view import MapView
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets import paint
from tracker.ui.widgets.basics import STRETCH, Line, Panel, box, button, column, label, row
from tracker.ui.widgets.hotspots import Tag, Tags

_NO_MAP = (
    "No map. Range is asked for and remembered, and you tick who is in a blast, a fire or a cloud. "
    "To play on a picture, drop it here."
)
_SWITCH_VIEW = object()
"""The key of the tag that switches between a chase and the map. The others' keys are verbs."""


class MapPanel(Panel):
    room_wanted = Signal(bool)
    """Whether there is now a map or a chase to show."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._path: Path | None = None
        self._map_over_chase = False
        self.drawn = False
        self.view, self.chase = MapView(session), ChaseView(session.click)
        self.toolbar = Toolbar(session, self.view, self.use)
        self.floors = Tags("Floors", session.show_floor)
        self.chase_buttons = Tags("Chase", self._chase_clicked)
        self.unplaced = UnplacedStrip(session, self.view)
        self._hint, self._hazards = Line(12, "plain"), Tags("Fires and clouds", self._edit_hazard)
        words = label(_NO_MAP, tone="plain", wrap=True)
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if session.rules.map.new_board().grid:
            make = button("Make a grid", partial(session.arm, MakeSquares))
        else:
            make = button("Make a grid of zones", partial(session.arm, MakeZones))
        self._empty = box(column(STRETCH, words, row(STRETCH, make, STRETCH), STRETCH, gap=10))
        place_all = button("Place everyone", partial(session.arm, PlaceEveryone), look="link")
        self._strip = box(row(self.unplaced, place_all, stretch=[1]))
        self.prompt = label(bold=True, wrap=True)
        skip = button("Skip · Esc", partial(self.use, Select))
        self._asking = box(row(self.prompt, skip, margin=6, stretch=[1]), "prompt")
        self._float_over_the_map()
        stages = (self.view, self.chase, self._empty)
        layout = column(
            self.toolbar, self._asking, *stages, self.chase_buttons, self._hazards, self._strip, gap=4
        )
        layout.setContentsMargins(8, 0, 8, 6)
        for stage in stages:
            layout.setStretchFactor(stage, 1)
        self.setLayout(layout)
        session.changed.connect(self.refresh)
        self.refresh()

    def _float_over_the_map(self) -> None:
        """Lays the floor tags, the hint and the zoom buttons over the map, so that they never resize it."""
        fit = button("Fit", self.view.refit, look="link", help="Show the whole map (Z)")
        enlarge = partial(self._session.command_wanted.emit, "enlarge")
        self.enlarge = button("Enlarge", enlarge, look="link", help="Give the map the whole window (Shift+Z)")
        self._hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.setLayout(
            column(
                row(self.floors, self._hint, gap=12),
                STRETCH,
                row(STRETCH, fit, self.enlarge, gap=2),
                gap=0,
                margin=2,
            )
        )

    def use(self, tool: type[Tool]) -> None:
        self.view.use(tool(self._session, self.view))
        self._session.disarm()

    def refresh(self) -> None:
        session, view = self._session, self.view
        board, race = session.table.board, map.race(session.table)
        wants_spot = bool(session.form and session.form.spec_for(combatant=False))
        if (wants_spot or view.tool.finished) and not isinstance(view.tool, Select):
            view.use(Select(session, view))
        if session.document.path != self._path:
            self._path = session.document.path
            pictures.look_beside(self._path)
        view.refresh()
        self._map_over_chase &= race is not None
        racing = race is not None and not (board.mapped and (self._map_over_chase or wants_spot))
        mapped = not racing and (board.mapped or isinstance(view.tool, DrawZones))
        if (racing or mapped) != self.drawn:
            self.drawn = racing or mapped
            self.room_wanted.emit(self.drawn)
        if race:
            self.chase.present(race)
        self.toolbar.refresh(mapped)
        self.unplaced.present(tuple(token for token in view.scenery.tokens if token.at is None))
        self._show_floors()
        self._hint.say(self._missing_pictures() if isinstance(view.tool, Select) else view.tool.hint)
        self.prompt.setText(view.tool.prompt)
        self._hazards.present(self._loose_hazards())
        self.chase_buttons.present(self._chase_tags(racing))
        shown = {view: mapped, self.chase: racing, self._empty: not self.drawn, self.toolbar: not racing}
        shown |= {self._strip: mapped and bool(self.unplaced.shown), self._asking: bool(view.tool.prompt)}
        shown |= {each: bool(each.shown) for each in (self._hazards, self.chase_buttons, self.floors)}
        for widget, visible in shown.items():
            widget.setVisible(visible)

    def _show_floors(self) -> None:
        tags = self._floor_tags()
        self.floors.present(tags)
        wanted = sum(paint.chip_width(tag.text, 12) + 5 for tag in tags)
        self.floors.setFixedWidth(min(wanted, max(px(200), self.view.width() - 8)))

    def _floor_tags(self) -> tuple[Tag, ...]:
        table, tags = self._session.table, []
        if not table.board.floors:
            return ()
        standing = Counter(height(at) for c in table.fighting() if (at := table.position(c.id)))
        for floor in table.board.every_floor:
            chosen = floor.height == self._session.floor.height
            text = f"▸ {floor.name}" if chosen else floor.name
            if floor.height:
                text += f" {'+' if floor.height > 0 else '−'}{table.rules.map.length(abs(floor.height))}"
            text += f" · {standing[floor.height]}"
            help = "Show this floor (Page Up, Page Down)"
            tags.append(Tag(text, "info" if chosen else "plain", help, floor.height))
        return tuple(tags)

    def _chase_tags(self, racing: bool) -> tuple[Tag, ...]:
        table = self._session.table
        track = table.rules.presenter.track(table)
        if track is None:
            return ()
        tags = [
            Tag(text, "info", table.rules.actions[verb].help, verb) for verb, text in track.verbs if racing
        ]
        if table.board.mapped:
            tags.append(Tag("Show the map" if racing else "Show the chase", "plain", key=_SWITCH_VIEW))
        return tuple(tags)

    def _chase_clicked(self, key: Any) -> None:
        session, table = self._session, self._session.table
        if key is _SWITCH_VIEW:
            self._map_over_chase = not self.chase.isHidden()
            self.refresh()
            return
        kind = session.rules.actions[key]
        racers = [racer.id for racer in self.chase.shown.racers] if self.chase.shown else []
        rides = (vehicles.ride(table, who) for who in (session.selected, session.actor, *racers) if who)
        craft = next((ride for ride in rides if ride and ride.id in racers), None)
        if craft and "who" in kind.model_fields:
            session.arm(kind, vehicles.driver_of(table, craft) or craft.id)
        else:
            session.arm(kind)

    def _missing_pictures(self) -> str:
        scenery = self.view.scenery
        lost = [
            token.name for token in scenery.tokens if token.picture and not pictures.has_face(token.picture)
        ]
        if scenery.ground.picture and not pictures.has_backdrop(scenery.ground.picture.picture):
            lost.insert(0, "the map")
        if not lost:
            return ""
        folder = folder_of(self._session.document.path).name
        return f"No picture for {listed(lost)} in the folder “{folder}”. Drop it here again."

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
            if fire.spot_of(table, f) is None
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
