"""Places the map's words, so that none covers another or a token. One with no room is left to a tooltip."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPainterPath

from tracker.control.views.scenery import Ground, Hazard, Room, Token
from tracker.core.engine.display import Mark
from tracker.ui.panels.map import ground as painted
from tracker.ui.panels.map import pictures
from tracker.ui.panels.map.lens import Lens
from tracker.ui.theme import px
from tracker.ui.widgets import paint

_CELL = 48
_LONGEST = 130
_MISSING = "The picture is missing"


class Label(NamedTuple):
    text: str
    tone: str = "text"
    look: Literal["plain", "title", "chip", "solid"] = "plain"

    @property
    def size(self) -> QSizeF:
        if self.look in ("chip", "solid"):
            return QSizeF(paint.width(self.text, 11, self.look == "solid") + px(12), px(17))
        title = self.look == "title"
        return QSizeF(paint.width(self.text, 12 if title else 11, title) + 4, px(16 if title else 14))

    def draw(self, painter: QPainter, rect: QRectF) -> None:
        """On a wash of the ground's colour, so that it reads over a picture or hatching."""
        solid = self.look == "solid"
        painter.setOpacity(0.75 if self.look in ("plain", "title") else 1)
        paint.block(
            painter,
            rect,
            self.tone if solid else "sunken",
            radius=px(8 if self.look in ("chip", "solid") else 3),
        )
        painter.setOpacity(1)
        size, ink = 12 if self.look == "title" else 11, "on colour" if solid else self.tone
        room = rect.toAlignedRect().adjusted(-2, 0, 2, 0)
        paint.text(
            painter, room, self.text, size, ink, bold=solid or self.look == "title", align=paint.CENTRE
        )


Placed = tuple[Label, QRectF]


class Layout:
    """The rectangles that are taken, in cells so that a crowd stays quick."""

    def __init__(self, taken: Iterable[QRectF] = (), frame: QRectF | None = None) -> None:
        """With a `frame`, every label lies wholly inside it."""
        self._frame = frame
        self.placed: list[Placed] = []
        self._cells: dict[tuple[int, int], list[QRectF]] = defaultdict(list)
        for rect in taken:
            self.take(rect)

    def _cells_of(self, rect: QRectF) -> Iterator[tuple[int, int]]:
        columns = range(int(rect.left() // _CELL), int(rect.right() // _CELL) + 1)
        return product(columns, range(int(rect.top() // _CELL), int(rect.bottom() // _CELL) + 1))

    def take(self, rect: QRectF) -> None:
        for cell in self._cells_of(rect):
            self._cells[cell].append(rect)

    def is_free(self, rect: QRectF) -> bool:
        return not any(any(map(rect.intersects, self._cells.get(cell, ()))) for cell in self._cells_of(rect))

    def framed(self, spots: Iterable[QRectF]) -> Iterator[QRectF]:
        """The spots that show, each slid inside the frame if its edge would cut them."""
        frame = self._frame
        for rect in spots:
            if frame is None or frame.contains(rect):
                yield rect
            elif frame.intersects(rect) and rect.width() <= frame.width():
                x = min(max(rect.x(), frame.left()), frame.right() - rect.width())
                y = min(max(rect.y(), frame.top()), frame.bottom() - rect.height())
                yield QRectF(QPointF(x, y), rect.size())

    def place(self, label: Label, spots: Iterable[QRectF]) -> bool:
        """At the first of the spots that is free."""
        rect = next(filter(self.is_free, self.framed(spots)), None)
        if rect is not None:
            self.take(rect)
            self.placed.append((label, rect))
        return rect is not None


def centred(label: Label, centre: QPointF) -> QRectF:
    rect = QRectF(QPointF(), label.size)
    rect.moveCenter(centre)
    return rect


def beside(label: Label, rect: QRectF) -> Iterator[QRectF]:
    """Under it, over it, and then to either side."""
    middle = centred(label, rect.center())
    across, down = (rect.width() + middle.width()) / 2 + 1, (rect.height() + middle.height()) / 2 + 1
    return (middle.translated(x, y) for x, y in ((0, down), (0, -down), (across, 0), (-across, 0)))


def _inside(label: Label, shape: QPainterPath, shares: Sequence[tuple[float, float]]) -> Iterator[QRectF]:
    """Each share says how far across and down the shape."""
    box, size = shape.boundingRect().adjusted(5, 4, -5, -4), label.size
    spare = box.size() - size
    for across, down in shares if spare.width() >= -8 and spare.height() >= -6 else ():
        rect = QRectF(box.topLeft() + QPointF(spare.width() * across, spare.height() * down), size)
        if all(shape.contains(QPointF(x, rect.center().y())) for x in (rect.left() + 4, rect.right() - 4)):
            yield rect


_FROM_THE_TOP = [(x, y) for y in (0, 1, 0.25, 0.5, 0.75) for x in (0, 0.5, 1)]
_FROM_THE_FOOT = [(x, y) for y in (1, 0.85, 0, 0.15, 0.5) for x in (1, 0.5, 0)]


def _short(text: str) -> str:
    return paint.fitted_name(text, px(_LONGEST), 11)


def _room(layout: Layout, lens: Lens, room: Room, tone: str) -> None:
    shape = lens.path(room.patches)
    if room.name:
        label = Label(_short(room.name), tone, "title" if tone == "plain" else "plain")
        layout.place(label, _inside(label, shape, _FROM_THE_TOP))
    if room.warning:
        label = Label(room.warning, "warn", "chip")
        layout.place(label, [*_inside(label, shape, _FROM_THE_FOOT), *beside(label, shape.boundingRect())])


def _hazard(layout: Layout, lens: Lens, hazard: Hazard, *, on_grid: bool) -> None:
    shape, tone = lens.path(hazard.patches), "plain" if hazard.kind == "smoke" else hazard.kind
    box = shape.boundingRect()
    for text in (hazard.label, hazard.brief):
        label = Label(text, tone, "solid")
        spots = [*_inside(label, shape, _FROM_THE_FOOT)]
        if on_grid and hazard.kind == "fire":
            spots += [centred(label, box.center())] if text == hazard.brief else []
        else:
            spots += [*beside(label, box.adjusted(0, px(8), 0, -px(8))), *beside(label, box)]
        if layout.place(label, spots):
            return


def place_names(layout: Layout, named: Iterable[tuple[Token, QRectF]]) -> None:
    for token, rect in named:
        label = Label(
            _short(token.name), "plain" if token.fallen or token.hidden or token.elsewhere else "text"
        )
        layout.place(label, beside(label, rect))


def place_hazards(layout: Layout, lens: Lens, ground: Ground, hidden: Collection[str]) -> None:
    if ground.picture and not pictures.has_backdrop(ground.picture.picture):
        label = Label(_MISSING, "warn", "solid")
        layout.place(
            label, beside(label, QRectF(lens.pixel(ground.picture.corner) + QPointF(px(80), 0), QSizeF()))
        )
    for hazard in ground.hazards:
        if painted.layer_of(hazard) not in hidden:
            _hazard(layout, lens, hazard, on_grid=ground.grid is not None)


def place_ground(layout: Layout, lens: Lens, ground: Ground) -> None:
    """Rooms first, and cover last."""
    for room in ground.rooms:
        _room(layout, lens, room, "plain")
    for room in ground.above:
        _room(layout, lens, room, "info")
    overhead = {room.name for room in ground.above}
    for steps in (steps for steps in ground.stairs if steps.label not in overhead):
        label = Label(_short(steps.label), "info")
        layout.place(label, beside(label, painted.steps_rect(lens, steps)))
    for shelter in () if ground.grid else ground.shelters:
        rect = lens.polygon(shelter.outline).boundingRect()
        for text in dict.fromkeys(
            (f"{_short(shelter.name)} {shelter.figures}".strip(), _short(shelter.name))
        ):
            if layout.place(label := Label(text, "plain"), beside(label, rect)):
                break


def spots_for(mark: Mark, lens: Lens) -> tuple[Label, list[QRectF]]:
    """A mark's label, and where it could go, best first."""
    label = Label(mark.label, mark.tone, "plain" if mark.shape == "spot" else "chip")
    points = lens.polygon(mark.points)
    box = points.boundingRect()
    if mark.shape in ("line", "arrow") and len(mark.points) > 1:
        line = QLineF(lens.pixel(mark.points[-2]), lens.pixel(mark.points[-1]))
        spots = [centred(label, line.pointAt(share)) for share in (0.5, 0.35, 0.65)]
        for reach in map(float, (px(14), px(30), px(46))):
            spots += beside(label, QRectF(line.center(), QSizeF()).adjusted(-reach, -reach, reach, reach))
        return label, spots
    radius = max(mark.radius * lens.scale - px(9), px(5))
    spots = [] if mark.shape in ("circle", "spot") else [centred(label, box.center())]
    if mark.shape == "area":
        spots += _inside(label, lens.path([(mark.points,)]), _FROM_THE_FOOT)
    for reach in (radius, radius + px(16), radius + px(32)):
        around = list(beside(label, box.adjusted(-reach, -reach, reach, reach)))
        spots += [around[1], around[0], *around[2:]]
    return label, spots
