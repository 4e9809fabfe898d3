"""The tools that build a map: zones, walls, stairs, the eraser and the fog's brush. Each stays in hand."""

from collections.abc import Iterable
from typing import ClassVar

from PySide6.QtCore import QPointF

from tracker.core.actions.floors import AddLadder, AddStairs, FloorArea
from tracker.core.actions.fog import FogByHand, Showing
from tracker.core.actions.map_edit import DrawZone, EditZone
from tracker.core.actions.walls import DrawWall, Erase, WallKind
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.core.map.geometry import height, lifted
from tracker.core.state.board import Zone
from tracker.core.state.model import Point
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.panels.map.tools import Tool
from tracker.ui.session import Session


def _nearest(options: Iterable[float], to: float, reach: float) -> float | None:
    near = min(options, key=lambda option: abs(option - to), default=None)
    return near if near is not None and abs(near - to) <= reach else None


class SnappingTool(Tool):
    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(session, canvas)
        self._corners: list[Point] = []
        self._zone: Zone | None = None
        """The one being changed, which does not snap to itself."""

    def reset(self) -> None:
        super().reset()
        self._corners = []

    def _lines(self) -> list[tuple[Point, Point]]:
        board = self.session.table.board
        edges = (
            edge
            for zone in board.zones.values()
            if zone is not self._zone
            for edge in geometry.edges(zone.outline)
        )
        return [
            *edges,
            *((wall.a, wall.b) for wall in board.walls if height(wall.a) == self.session.floor.height),
        ]

    def snapped(self, pixel: QPointF) -> Point:
        """Snaps to a corner, else to a slanting edge, else level with a corner, else to half a unit."""
        x, y = point = self.spot(pixel)[:2]
        floor, reach = self.session.floor.height, self.reach()
        if grid := self.session.table.board.grid:
            return lifted((round(x / grid.size) * grid.size, round(y / grid.size) * grid.size), floor)
        lines = [(a[:2], b[:2]) for a, b in self._lines()]
        corners = [*(corner[:2] for corner in self._corners), *(end for line in lines for end in line)]
        near = min(corners, key=lambda corner: geometry.distance(corner, point), default=None)
        if near and geometry.distance(near, point) <= reach:
            return lifted(near, floor)
        for a, b in lines:
            if a[0] != b[0] and a[1] != b[1] and geometry.distance_to_line(point, a, b) <= reach:
                return lifted(
                    geometry.rounded(geometry.between(a, b, geometry.share_along(point, a, b)), 3), floor
                )
        level = (_nearest((corner[axis] for corner in corners), point[axis], reach) for axis in (0, 1))
        return lifted(
            tuple(round(raw * 2) / 2 if at is None else at for at, raw in zip(level, point, strict=True)),
            floor,
        )

    def keep_still(self) -> None:
        """Turns off auto-fit, so that the map does not move between one stroke and the next."""
        self.canvas.fitted = False


class DrawZones(SnappingTool):
    title = "Zone"
    hint = (
        "Drag out a rectangle, or click corners and end on the first. "
        "Drag a zone or a corner to change it; double-click to name it."
    )
    _start: Point = (0, 0)
    _corner: int | None = None

    def click(self, pixel: QPointF) -> None:
        self._zone = None
        corner = self.snapped(pixel)
        if len(self._corners) > 2 and corner in (self._corners[0], self._corners[-1]):
            outline = self._corners
            self.reset()
            self.keep_still()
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
        self._zone, corner = None, self.snapped(pixel)
        self.marks = (Mark("circle", (corner,), radius=self.reach() / 3),)
        if self._corners:
            side = self.length(geometry.distance(self._corners[-1], corner))
            self.marks = (
                Mark("area", (*self._corners, corner)),
                Mark("line", (self._corners[-1], corner), side),
            )

    def grab(self, pixel: QPointF) -> bool:
        self.reset()
        table, point = self.session.table, self.spot(pixel)
        self._zone = zone = table.board.zones.get(table.space.place_at(point) or "")
        corners = enumerate(zone.outline if zone else ())
        self._corner = next(
            (i for i, corner in corners if geometry.distance(corner, point) <= 1.5 * self.reach()), None
        )
        on_edge = zone and any(
            geometry.distance_to_line(point, *edge) <= self.reach() / 2
            for edge in geometry.edges(zone.outline)
        )
        if on_edge and self._corner is None:
            self._zone = None  # A drag from an edge starts the room next door.
        self._start = point if self._zone else self.snapped(pixel)
        return True

    def _moved(self, zone: Zone, pixel: QPointF) -> tuple[Point, ...]:
        """The dragged zone's outline, snapped so that its nearest corner is level with another zone's."""
        others, shift = [end for line in self._lines() for end in line], []
        for axis in (0, 1):
            raw = self.spot(pixel)[axis] - self._start[axis]
            fit = _nearest(
                {other[axis] - own[axis] for other in others for own in zone.outline}, raw, self.reach()
            )
            shift.append(round(raw * 2) / 2 if fit is None else fit)
        return tuple(geometry.rounded((x + shift[0], y + shift[1], *up), 3) for x, y, *up in zone.outline)

    def _outline(self, pixel: QPointF) -> tuple[Point, ...]:
        to, zone = self.snapped(pixel), self._zone
        if zone is None:
            return geometry.spanned(self._start, to)
        if self._corner is None:
            return self._moved(zone, pixel)
        old = zone.outline[self._corner]
        if len(zone.outline) == 4 and all(
            a[0] == b[0] or a[1] == b[1] for a, b in geometry.edges(zone.outline)
        ):
            return tuple(
                (to[0] if x == old[0] else x, to[1] if y == old[1] else y, *up) for x, y, *up in zone.outline
            )
        return tuple(to if corner == old else corner for corner in zone.outline)

    def drag(self, pixel: QPointF) -> None:
        outline = self._outline(pixel)
        left, top, right, bottom = geometry.bounds(outline)
        self.marks = (Mark("area", outline, f"{self.length(right - left)} × {self.length(bottom - top)}"),)

    def drop(self, pixel: QPointF) -> None:
        self.marks = ()
        self.keep_still()
        if self._zone:
            self.session.do(EditZone, zone=self._zone.id, outline=self._outline(pixel))
        else:
            self.session.do(DrawZone, outline=self._outline(pixel))


class DrawWalls(SnappingTool):
    title = "Wall"
    hint = "Drag along it, or click its two ends. A door or a window replaces the wall under it."
    kind: ClassVar[WallKind] = "wall"

    def click(self, pixel: QPointF) -> None:
        if self._corners:
            self.drop(pixel)
        else:
            self.grab(pixel)

    def grab(self, pixel: QPointF) -> bool:
        self._corners = []  # Or the new start would snap to the old one.
        self._corners = [self.snapped(pixel)]
        return True

    def hover(self, pixel: QPointF) -> None:
        end = self.snapped(pixel)
        self.marks = (Mark("circle", (end,), radius=self.reach() / 3),)
        for start in self._corners:
            self.marks += (
                Mark("line", (start, end), f"{self.title} · {self.length(geometry.distance(start, end))}"),
            )

    def drag(self, pixel: QPointF) -> None:
        self.hover(pixel)

    def drop(self, pixel: QPointF) -> None:
        start, end = self._corners[0], self.snapped(pixel)
        self.reset()
        if start != end:
            self.keep_still()
            self.session.do(DrawWall, start=start, end=end, kind=self.kind)


class DrawDoors(DrawWalls):
    title, kind = "Door", "door"


class DrawWindows(DrawWalls):
    title, kind = "Window", "window"


class ClickTool(Tool):
    """Shows its action under the pointer, and does it on a click."""

    def action(self, at: Point) -> Action:
        raise NotImplementedError

    def hover(self, pixel: QPointF) -> None:
        self.preview(self.action(self.spot(pixel)))

    def click(self, pixel: QPointF) -> None:
        self.marks = ()
        self.session.submit(self.action(self.spot(pixel)))

    def double_click(self, pixel: QPointF) -> None:
        """Does nothing: the first click has acted, and a second could erase the room under a wall."""


class PlaceStairs(ClickTool):
    title = "Stairs"
    hint = "Click a spot that this floor shares with another."

    def action(self, at: Point) -> Action:
        return AddStairs(at=at)


class PlaceLadder(PlaceStairs):
    title = "Ladder"

    def action(self, at: Point) -> Action:
        return AddLadder(at=at)


class Eraser(ClickTool):
    title = "Erase"
    hint = "Point at a wall, stairs, cover, gas, fire or a zone, and click to remove it."

    def action(self, at: Point) -> Action:
        return Erase(at=at, within=self.reach())


class RectangleTool(Tool):
    """Does its action on a rectangle that is dragged out, or on the spot that is clicked."""

    _start: Point = (0, 0)

    def action(self, at: Point, to: Point | None) -> Action:
        raise NotImplementedError

    def click(self, pixel: QPointF) -> None:
        self.session.submit(self.action(self.spot(pixel), None))

    def grab(self, pixel: QPointF) -> bool:
        self._start = self.spot(pixel)
        return True

    def drag(self, pixel: QPointF) -> None:
        self.marks = (Mark("area", geometry.spanned(self._start, self.spot(pixel)), self.title),)

    def drop(self, pixel: QPointF) -> None:
        self.reset()
        self.session.submit(self.action(self._start, self.spot(pixel)))


class MarkOutFloor(RectangleTool):
    title = "Floor"
    hint = "Drag over the squares that this floor covers. Its edges are open."

    def action(self, at: Point, to: Point | None) -> Action:
        return FloorArea(start=at, end=to or at)


class Reveal(RectangleTool):
    title = "Reveal"
    hint = "Click a zone or a square, or drag out a rectangle. It changes only the players' screen."
    showing: ClassVar[Showing] = "reveal"

    def action(self, at: Point, to: Point | None) -> Action:
        return FogByHand(showing=self.showing, at=at, to=to)


class Conceal(Reveal):
    title, showing = "Hide", "hide"


class LeaveToSight(Reveal):
    title, showing = "Leave to sight", "sight"
