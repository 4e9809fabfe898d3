"""Shows a Scenery. The ground is the view's cached background, and the rest are items, kept while equal."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from PySide6.QtCore import QMarginsF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import (
    QFrame,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsPixmapItem,
    QGraphicsRectItem,
    QGraphicsScene,
    QGraphicsView,
)

from tracker.control.views.scenery import Scenery, Token
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.core.map.geometry import height
from tracker.core.map.region import Patch
from tracker.core.state.model import Id, Point
from tracker.ui import theme
from tracker.ui.panels.map import ground, labels, marks, tokens
from tracker.ui.panels.map.arrangement import Arrangement
from tracker.ui.panels.map.lens import ON_MAP, Lens
from tracker.ui.theme import px
from tracker.ui.widgets import paint

_EMPTY_METRES = (27, 18)
_LARGEST_SCALE = 400
_SHADE, _AREAS, _LINES, _TOKENS, _RINGS, _LABELS = range(6)
"""The layers, from the bottom."""


def _layer_of(token: Token) -> float:
    """People lie over vehicles, this floor over the others, and the standing over the fallen."""
    layer: float = _TOKENS
    if token.size is None:
        layer += 0.4
    if not token.elsewhere:
        layer += 0.2
    if not token.fallen:
        layer += 0.1
    return layer


class Canvas(QGraphicsView):
    def __init__(self, metre: float = 1) -> None:
        """`metre` is one metre in the map's unit."""
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.scenery = Scenery()
        self.hidden_overlays: frozenset[str] = frozenset()
        self.fitted = True
        """Until the GM pans or zooms, the whole map stays in view."""
        self.magnify = 1.0
        """Enlarges words and tokens, for a screen across the room or for print."""
        self.turnable = False
        """Whether vehicles have a handle."""
        self._metre, self._zoom = metre, 20.0
        self._items: dict[Hashable, QGraphicsItem] = {}
        self.arrangement = Arrangement(self._plan, metre, self.hidden_overlays)
        """In the pixels of `_plan`."""
        self._drawn_magnified = self.magnify
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setInteractive(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(self.ViewportAnchor.NoAnchor)
        self.setCacheMode(self.CacheModeFlag.CacheBackground)
        self.setViewportUpdateMode(self.ViewportUpdateMode.BoundingRectViewportUpdate)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setMinimumSize(px(200), px(120))

    @property
    def lens(self) -> Lens:
        shift = self.viewportTransform()
        return Lens(shift.m11(), shift.dx(), shift.dy(), self.scenery.ground.height)

    @property
    def _plan(self) -> Lens:
        """Pixels before magnifying, from the map's origin. Labels use it, so that panning moves none."""
        return Lens(self._zoom / self.magnify)

    @property
    def _headroom(self) -> int:
        """For the floors' tabs, which lie over the top of the GM's map."""
        return px(14) if self.scenery.ground.name else 0

    @property
    def _frame(self) -> QRectF | None:
        """The view of a fitted map, in the pixels of `_plan`. Any other map may run past the view's edge."""
        if not self.fitted:
            return None
        seen = self.mapToScene(self.viewport().rect()).boundingRect()
        return QTransform.fromScale(self._plan.scale, self._plan.scale).mapRect(seen).adjusted(1, 1, -1, -1)

    def present(self, scenery: Scenery) -> None:
        old, self.scenery = self.scenery, scenery
        if scenery.ground is not old.ground and scenery.ground != old.ground:
            self.resetCachedContent()
            self.viewport().update()
            if (scenery.ground.extent, bool(scenery.ground.name)) != (
                old.ground.extent,
                bool(old.ground.name),
            ):
                self._fit_again()
        self._update_items()

    def refit(self) -> None:
        self.fitted = True
        zoom = self._fitting_zoom()
        self._look(zoom, self._extent().center() - QPointF(0, self._headroom / 2 / zoom))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self.fitted = False
        middle = self.viewport().rect().toRectF().center()
        about = middle if about is None else about
        zoom = min(max(_LARGEST_SCALE, self._zoom), max(self._fitting_zoom() / 4, self._zoom * factor))
        self._look(zoom, ON_MAP.pixel(self.lens.spot(about)) + (middle - about) / zoom)

    def pan(self, by: QPointF) -> None:
        self.fitted = False
        for bar, step in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() - round(step))
        if self.arrangement.frame is not None:
            self._rescale()

    def show_overlay(self, name: str, shown: bool) -> None:
        self.hidden_overlays = self.hidden_overlays - {name} if shown else self.hidden_overlays | {name}
        self.redraw()

    def redraw(self) -> None:
        """Everything afresh, as after a change of a picture."""
        self.scene().clear()
        self._items, self._drawn_magnified = {}, self.magnify
        self._rescale()

    def _rescale(self) -> None:
        """A person's token keeps its size on screen, so most items outlast a change of scale."""
        self.arrangement = Arrangement(self._plan, self._metre, self.hidden_overlays, self._frame)
        self.resetCachedContent()
        self._update_items()
        self.viewport().update()

    def rect_of(self, who: Id) -> QRectF:
        """A token's body, in the view's pixels."""
        token = next(token for token in self.scenery.tokens if token.id == who)
        shape = QTransform.fromScale(self.magnify, self.magnify).map(
            tokens.body(token, self.arrangement.side, self._plan.scale)
        )
        return shape.boundingRect().translated(self.lens.pixel(token.at or (0, 0)))

    def handle_of(self, token: Token) -> QPointF:
        return (
            self.lens.pixel(token.at or (0, 0))
            + tokens.handle(token, self.arrangement.side, self._plan.scale) * self.magnify
        )

    def token_at(self, pixel: QPointF) -> Token | None:
        """The topmost."""
        at = self._plan.pixel(self.lens.spot(pixel))
        hit = (
            t
            for t in reversed(self.scenery.tokens)
            if t.at and self.arrangement.footprints[t.id].contains(at)
        )
        return next(hit, None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_again()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # The scale bar stays where it is.

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, theme.colour("sunken"))
        painter.save()
        painter.scale(1 / self._plan.scale, 1 / self._plan.scale)
        ground.paint_ground(painter, self._plan, self.scenery.ground, self.hidden_overlays)
        painter.restore()

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """The scale bar, and on the players' screen the floor's name. A grid is its own scale."""
        unit, length = self.scenery.ruler
        if self.scenery.ground.extent is None or self.scenery.ground.grid:
            return
        painter.save()
        corner = self.mapToScene(self.viewport().rect().bottomLeft())
        painter.translate(corner)
        painter.scale(1 / self._plan.scale, 1 / self._plan.scale)
        most = px(110) / self._plan.scale / length
        power = 10 ** math.floor(math.log10(most))
        units = max(step * power for step in (1, 2, 5) if step * power <= most)
        right = 10 + round(units * length * self._plan.scale)
        painter.setPen(theme.colour("plain"))
        for x1, y1, x2, y2 in ((10, -9, right, -9), (10, -13, 10, -5), (right, -13, right, -5)):
            painter.drawLine(x1, y1, x2, y2)
        paint.text(painter, QRect(right + 5, -px(17), px(80), px(16)), f"{units:g} {unit}", 11, "plain")
        painter.restore()

    def _extent(self) -> QRectF:
        """The map, and any tokens beside it."""
        box = self.scenery.ground.extent or (0, 0, *(side * self._metre for side in _EMPTY_METRES))
        points: list[Point] = [box[:2], box[2:]]
        for token in self.scenery.tokens:
            if token.at and not (box[0] <= token.at[0] <= box[2] and box[1] <= token.at[1] <= box[3]):
                points += geometry.around(token.at, 3 * self._metre, 3 * self._metre)
        left, top, right, bottom = geometry.bounds(points)
        return QRectF(left, top, max(self._metre, right - left), max(self._metre, bottom - top))

    def _fitting_zoom(self) -> float:
        extent, room = self._extent(), self.viewport().size()
        edge = 2 * self.magnify * px(20 if self.scenery.ground.grid else 18)
        return max(
            0.001,
            min(
                (room.width() - edge) / extent.width(),
                (room.height() - edge - self._headroom) / extent.height(),
            ),
        )

    def _fit_again(self) -> None:
        if self.fitted:
            self.refit()
        else:
            self._look(self._zoom, self.mapToScene(self.viewport().rect().center()))

    def _look(self, zoom: float, centre: QPointF) -> None:
        """The view scrolls only until the map's edge nears its far side, so the map cannot be lost."""
        changed, self._zoom = zoom != self._zoom, zoom
        across, down = (0.8 * side / zoom for side in (self.viewport().width(), self.viewport().height()))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.setSceneRect(self._extent() + QMarginsF(across, down, across, down))
        self.centerOn(centre)
        if self.magnify != self._drawn_magnified:
            self.redraw()
        elif changed or self._frame != self.arrangement.frame:
            self._rescale()

    def _shown_marks(self) -> list[Mark]:
        floor = self.scenery.ground.height
        shown = (m for m in self.scenery.marks if m.points and m.overlay not in self.hidden_overlays)
        return [m for m in shown if m.shape in ("line", "arrow") or height(m.points[0]) == floor]

    def _update_items(self) -> None:
        standing, shown = [token for token in self.scenery.tokens if token.at], self._shown_marks()
        self.arrangement.update(self.scenery.ground, standing, shown)
        wanted = dict(self._wanted(standing, shown))
        for key in self._items.keys() - wanted.keys():
            self.scene().removeItem(self._items.pop(key))
        for key, (layer, make) in wanted.items():
            if key not in self._items:
                item = self._items[key] = make()
                item.setZValue(layer)
                self.scene().addItem(item)

    def _wanted(
        self, standing: list[Token], shown: list[Mark]
    ) -> Iterator[tuple[Hashable, tuple[float, Callable[[], QGraphicsItem]]]]:
        """Each item under a key that says all of how it looks, with its layer and how to make it."""
        scenery, side, scale = self.scenery, self.arrangement.side, self._plan.scale
        if scenery.sight is not None:
            yield (
                ("shade", scenery.sight, scenery.ground.extent),
                (_SHADE, partial(self._shade, scenery.sight)),
            )
        for mark in shown:
            layer = _LINES if mark.shape in ("line", "arrow", "spot") else _AREAS
            yield (mark, scale), (layer, partial(self._mark, mark))
        for token in standing:
            look = (token, side, scale if token.size else None)
            turnable = self.turnable and bool(token.size)
            draw = partial(tokens.paint_token, token=token, side=side, scale=scale, turnable=turnable)
            yield look, (_layer_of(token), partial(self._around, token, draw))
            if token.id in (scenery.acting, scenery.picked):
                acting = token.id == scenery.acting
                ring = partial(tokens.paint_ring, token=token, side=side, scale=scale, acting=acting)
                yield ("ring", look, acting), (_RINGS, partial(self._around, token, ring))
        for label, rect in self.arrangement.labels:
            yield (label, rect.x(), rect.y(), scale), (_LABELS, partial(self._label, label, rect))

    def _picture(self, at: QPointF, rect: QRectF, draw: Callable[[QPainter], None]) -> QGraphicsItem:
        """An item that keeps its size on screen. `rect` is what `draw` may touch, about the spot `at`."""
        ratio, box = (
            self.devicePixelRatioF(),
            QTransform.fromScale(self.magnify, self.magnify).mapRect(rect).toAlignedRect(),
        )
        picture = QPixmap(box.size() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-box.topLeft())
            painter.scale(self.magnify, self.magnify)
            draw(painter)
        item = QGraphicsPixmapItem(picture)
        item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        item.setOffset(box.topLeft())
        item.setPos(at)
        return item

    def _around(self, token: Token, draw: Callable[[QPainter], None]) -> QGraphicsItem:
        pad = px(24 if token.size else 10)
        rect = (
            tokens.body(token, self.arrangement.side, self._plan.scale)
            .boundingRect()
            .adjusted(-pad, -pad, pad, pad)
        )
        return self._picture(ON_MAP.pixel(token.at or ()), rect, draw)

    def _label(self, label: labels.Label, rect: QRectF) -> QGraphicsItem:
        local = QRectF(QPointF(), rect.size())
        return self._picture(rect.topLeft() / self._plan.scale, local, partial(label.draw, rect=local))

    def _mark(self, mark: Mark) -> QGraphicsItem:
        to_map = QTransform.fromScale(1 / self._plan.scale, 1 / self._plan.scale)
        rects = (
            [to_map.mapRect(rect) for rect in self.arrangement.footprints.values()]
            if mark.side is not None
            else []
        )
        return marks.item_for(mark, self._plan.scale, rects)

    def _shade(self, sight: tuple[Patch, ...]) -> QGraphicsItem:
        path, far = ON_MAP.path(sight), 10_000
        path.addRect(self._extent().adjusted(-far, -far, far, far))
        frame = QGraphicsRectItem(self._extent())
        frame.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape)
        frame.setPen(Qt.PenStyle.NoPen)
        shade = QGraphicsPathItem(path, frame)
        shade.setPen(Qt.PenStyle.NoPen)
        shade.setBrush(theme.colour("shade", 120))
        return frame
