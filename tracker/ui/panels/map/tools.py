"""What the mouse does on the map. A whole gesture is one action, so one undo."""

import math

from PySide6.QtCore import QPointF

from tracker.control.views.map import Token
from tracker.core.actions.map_edit import DrawZone, EditZone
from tracker.core.actions.map_tools import PlaceCover
from tracker.core.actions.tokens import EditCover, Move, Place
from tracker.core.combat import movement
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.core.state.board import Zone
from tracker.core.state.model import Id, Point
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.session import Session

_GRAB_PIXELS = 9


class Tool:
    hint = ""
    prompt = ""
    """For a tool that the GM may not have picked, and so has to be told of."""
    finished = False
    """It was for one gesture, and Select takes over."""

    def __init__(self, session: Session, canvas: Canvas) -> None:
        self.session, self.canvas = session, canvas
        self.marks: tuple[Mark, ...] = ()
        self.carried: Token | None = None
        """A token, shown where it is being dragged."""

    def click(self, pixel: QPointF) -> None:
        """Pressed and released on one spot."""

    def double_click(self, pixel: QPointF) -> None:
        self.click(pixel)

    def hover(self, pixel: QPointF) -> None:
        """Moved with no button down."""

    def grab(self, pixel: QPointF) -> bool:
        """A drag begins here. False lets it pan the map."""
        return False

    def drag(self, pixel: QPointF) -> None:
        """Moved since `grab`."""

    def drop(self, pixel: QPointF) -> None:
        """Released since `grab`."""

    def reset(self) -> None:
        self.marks, self.carried = (), None

    def spot(self, pixel: QPointF) -> Point:
        return self.canvas.lens.spot(pixel)

    def reach(self) -> float:
        return _GRAB_PIXELS / self.canvas.lens.scale


def cover_at(session: Session, point: Point, reach: float) -> Id | None:
    space = session.table.space
    for cover in (cover for cover in space.board.covers.values() if cover.at):
        left, top, right, bottom = geometry.bounds(movement.cover_outline(cover))
        near = left - reach <= point[0] <= right + reach and top - reach <= point[1] <= bottom + reach
        if space.place_at(cover.at) == space.place_at(point) if space.board.grid else near:
            return cover.id
    return None


class Select(Tool):
    hint = (
        "Click a token to select or target it, and drag it to move. Drag the ground to pan; scroll to zoom."
    )
    _token: Token | None = None
    _cover: Id | None = None
    _corner: Point | None = None
    """Where a drag that fills squares with obstacles began."""

    def click(self, pixel: QPointF) -> None:
        if token := self.canvas.token_at(pixel):
            self.session.click(token.id)
        else:
            self.session.click_spot(self.spot(pixel))

    def double_click(self, pixel: QPointF) -> None:
        token = self.canvas.token_at(pixel)
        if self.session.form and self.session.form.action:
            self.session.confirm()
        elif token:
            self.session.act_as(token.id)

    def grab(self, pixel: QPointF) -> bool:
        draft, grid = self.session.draft, self.session.table.board.grid
        self._corner = self.spot(pixel) if grid and draft and issubclass(draft.kind, PlaceCover) else None
        if self._corner:
            return True
        self._token = self.canvas.token_at(pixel)
        self._cover = None if self._token else cover_at(self.session, self.spot(pixel), self.reach() / 2)
        return bool(self._token or self._cover)

    def drag(self, pixel: QPointF) -> None:
        table, to = self.session.table, self.session.table.space.snap(self.spot(pixel))
        if self._corner:
            self.marks = PlaceCover(at=self._corner, to=to).preview(table).marks
        elif self._token is None:
            if cover := table.board.covers.get(self._cover or ""):
                self.marks = (Mark("area", movement.cover_outline(cover.model_copy(update={"at": to}))),)
        elif table.has(self._token.id) and not (self.carried and self.carried.at == to):
            self.carried = self._token._replace(at=to)
            if self._token.at:
                move = table.rules.actions[Move.verb].model_validate({"who": self._token.id, "to": to})
                preview = move.preview(table)
                self.marks = preview.marks or (Mark("line", (self._token.at, to), preview.summary, "bad"),)

    def drop(self, pixel: QPointF) -> None:
        token, to = self._token, self.spot(pixel)
        if self._corner:
            # The form stays open, ready for the next stretch of wall.
            what = self.session.form.values.get("what") if self.session.form else None
            self.session.do(PlaceCover, at=self._corner, to=to, what=what)
        elif token is None:
            self.session.do(EditCover, cover=self._cover or "", at=to)
        elif token.at == self.session.table.space.snap(to):
            return
        elif token.at and self.session.table.clock.started:
            self.session.do(Move, who=token.id, to=to)
        else:
            self.session.do(Place, who=token.id, at=to)


class Measure(Tool):
    hint = "Drag from one spot to another."
    _start: Point = (0, 0)

    def grab(self, pixel: QPointF) -> bool:
        token = self.canvas.token_at(pixel)
        self._start = token.at if token and token.at else self.spot(pixel)
        return True

    def drag(self, pixel: QPointF) -> None:
        table, end = self.session.table, self.spot(pixel)
        text = table.rules.map.describe_range(table, self.session.actor, self._start, end)
        self.marks = (Mark("line", (self._start, end), text, "warn"),)


class DrawZones(Tool):
    hint = (
        "Drag out a rectangle, or click corners and end on the first. "
        "Drag a zone or a corner to change it; double-click to name it."
    )

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(session, canvas)
        self._corners: list[Point] = []
        self._start: Point = (0, 0)
        self._zone: Zone | None = None
        self._corner: int | None = None

    def reset(self) -> None:
        super().reset()
        self._corners = []

    def _snapped(self, pixel: QPointF) -> Point:
        """To a corner that is already there, else to the nearest half unit."""
        point, zones = self.spot(pixel), self.session.table.board.zones.values()
        known = [*self._corners, *(c for z in zones if z is not self._zone for c in z.outline)]
        near = min(known, key=lambda corner: math.dist(corner, point), default=None)
        close = near is not None and math.dist(near, point) <= self.reach()
        return near if near and close else (round(point[0] * 2) / 2, round(point[1] * 2) / 2)

    def click(self, pixel: QPointF) -> None:
        self._zone = None
        corner = self._snapped(pixel)
        if len(self._corners) > 2 and corner in (self._corners[0], self._corners[-1]):
            outline = self._corners
            self.reset()
            self.session.do(DrawZone, outline=tuple(outline))
        elif corner not in self._corners:
            self._corners.append(corner)
            self.hover(pixel)

    def double_click(self, pixel: QPointF) -> None:
        zone = self.session.table.space.place_at(self.spot(pixel))
        if len(self._corners) <= 1 and zone:
            self.reset()
            self.session.arm(EditZone, zone=zone)
        else:
            self.click(pixel)

    def hover(self, pixel: QPointF) -> None:
        if self._corners:
            self.marks = (Mark("area", (*self._corners, self._snapped(pixel))),)

    def grab(self, pixel: QPointF) -> bool:
        self.reset()
        table, point = self.session.table, self.spot(pixel)
        self._zone = table.board.zones.get(table.space.place_at(point) or "")
        corners = enumerate(self._zone.outline if self._zone else ())
        self._corner = next(
            (i for i, corner in corners if math.dist(corner, point) <= 1.5 * self.reach()), None
        )
        self._start = point if self._zone else self._snapped(pixel)
        return True

    def _outline(self, pixel: QPointF) -> tuple[Point, ...]:
        (x, y), zone = self._snapped(pixel), self._zone
        if zone is None:
            left, top, right, bottom = geometry.bounds((self._start, (x, y)))
            return geometry.rectangle(left, top, right - left, bottom - top)
        if self._corner is None:
            dx, dy = (
                round((now - was) * 2) / 2 for now, was in zip(self.spot(pixel), self._start, strict=True)
            )
            return tuple((cx + dx, cy + dy) for cx, cy in zone.outline)
        old = zone.outline[self._corner]
        square = len(zone.outline) == 4 and all(
            a[0] == b[0] or a[1] == b[1] for a, b in geometry.edges(zone.outline)
        )
        if square:
            return tuple((x if cx == old[0] else cx, y if cy == old[1] else cy) for cx, cy in zone.outline)
        return tuple((x, y) if corner == old else corner for corner in zone.outline)

    def drag(self, pixel: QPointF) -> None:
        outline = self._outline(pixel)
        left, top, right, bottom = geometry.bounds(outline)
        self.marks = (
            Mark("area", outline, f"{right - left:g} × {self.session.rules.map.length(bottom - top)}"),
        )

    def drop(self, pixel: QPointF) -> None:
        self.marks = ()
        # Keep the view still, or the next zone would be drawn on a moving map.
        self.canvas.fitted = False
        if self._zone:
            self.session.do(EditZone, zone=self._zone.id, outline=self._outline(pixel))
        else:
            self.session.do(DrawZone, outline=self._outline(pixel))
