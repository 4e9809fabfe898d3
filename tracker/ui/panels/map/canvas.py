"""Shows a Scenery. The ground is the view's cached background, and the rest are items, kept while equal."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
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

from tracker.control.views.scenery import Ground, Scenery, Token
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.core.map.geometry import height
from tracker.core.map.region import Patch
from tracker.core.state.model import Id, Point
from tracker.ui import theme
from tracker.ui.panels.map import ground, labels, marks, tokens
from tracker.ui.panels.map.labels import Layout, Placed
from tracker.ui.panels.map.lens import ON_MAP, Lens
from tracker.ui.theme import px
from tracker.ui.widgets import paint

_EMPTY_METRES = (27, 18)
_NAMED_FROM = 9
"""Pixels to the metre below which a crowd's names would only pile up."""
_LARGEST_SCALE = 400
_SHADE, _AREAS, _LINES, _TOKENS, _RINGS, _LABELS = range(6)
"""The layers, from the bottom."""


def _is_passing(mark: Mark) -> bool:
    """Such a mark comes and goes with the mouse, so the other labels are not laid out again for it."""
    return not (mark.public or mark.overlay or mark.shape in ("badge", "spot"))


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
        self.labels: list[Placed] = []
        """Those on show, in the pixels of `_plan`."""
        self._metre, self._zoom = metre, 20.0
        self._items: dict[Hashable, QGraphicsItem] = {}
        self._footprints: dict[Id, QRectF] = {}
        self._laid_out: tuple[list[Token], list[Mark], Ground] | None = None
        self._layout = Layout()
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
    def _side(self) -> float:
        grid, scale = self.scenery.ground.grid, self._plan.scale
        return max(12, round(grid.size * scale * 0.72 if grid else min(px(26), 2.4 * self._metre * scale)))

    @property
    def _headroom(self) -> int:
        """For the floors' tabs, which lie over the top of the GM's map."""
        return px(14) if self.scenery.ground.name else 0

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

    def show_overlay(self, name: str, shown: bool) -> None:
        self.hidden_overlays = self.hidden_overlays - {name} if shown else self.hidden_overlays | {name}
        self.redraw()

    def redraw(self) -> None:
        """Everything afresh, as after a change of scale or of a picture."""
        self.scene().clear()
        self._items, self._laid_out = {}, None
        self.resetCachedContent()
        self._update_items()
        self.viewport().update()

    def rect_of(self, who: Id) -> QRectF:
        """A token's body, in the view's pixels."""
        token = next(token for token in self.scenery.tokens if token.id == who)
        shape = QTransform.fromScale(self.magnify, self.magnify).map(
            tokens.body(token, self._side, self._plan.scale)
        )
        return shape.boundingRect().translated(self.lens.pixel(token.at or (0, 0)))

    def handle_of(self, token: Token) -> QPointF:
        return (
            self.lens.pixel(token.at or (0, 0))
            + tokens.handle(token, self._side, self._plan.scale) * self.magnify
        )

    def token_at(self, pixel: QPointF) -> Token | None:
        """The topmost."""
        at = self._plan.pixel(self.lens.spot(pixel))
        hit = (t for t in reversed(self.scenery.tokens) if t.at and self._footprints[t.id].contains(at))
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
        if changed:
            self.redraw()

    def _shown_marks(self) -> list[Mark]:
        floor = self.scenery.ground.height
        shown = (m for m in self.scenery.marks if m.points and m.overlay not in self.hidden_overlays)
        return [m for m in shown if m.shape in ("line", "arrow") or height(m.points[0]) == floor]

    def _update_items(self) -> None:
        standing, shown = [token for token in self.scenery.tokens if token.at], self._shown_marks()
        self._lay_out(standing, shown)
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
        scenery, side, scale = self.scenery, self._side, self._plan.scale
        if scenery.sight is not None:
            yield (
                ("shade", scenery.sight, scenery.ground.extent),
                (_SHADE, partial(self._shade, scenery.sight)),
            )
        for mark in shown:
            yield (
                mark,
                (_LINES if mark.shape in ("line", "arrow", "spot") else _AREAS, partial(self._mark, mark)),
            )
        for token in standing:
            rank = (token.size is None) * 0.4 + (not token.elsewhere) * 0.2 + (not token.fallen) * 0.1
            draw = partial(
                tokens.paint_token,
                token=token,
                side=side,
                scale=scale,
                turnable=self.turnable and bool(token.size),
            )
            yield token, (_TOKENS + rank, partial(self._around, token, draw))
            if token.id in (scenery.acting, scenery.picked):
                acting = token.id == scenery.acting
                ring = partial(tokens.paint_ring, token=token, side=side, scale=scale, acting=acting)
                yield ("ring", token, acting), (_RINGS, partial(self._around, token, ring))
        for label, rect in self.labels:
            yield (label, rect.x(), rect.y()), (_LABELS, partial(self._label, label, rect))

    def _lay_out(self, standing: list[Token], shown: list[Mark]) -> None:
        plan, worded = self._plan, [mark for mark in shown if mark.label]
        lasting = [mark for mark in worded if not _is_passing(mark)]
        if (standing, lasting, self.scenery.ground) != self._laid_out:
            kept = self._keeps_labels(standing, lasting)
            self._laid_out = standing, lasting, self.scenery.ground
            if not kept:
                self._footprints = {token.id: self._footprint(token) for token in standing}
                self._layout = self._lasting_labels(standing, lasting)
        passing = [mark for mark in worded if _is_passing(mark)]
        over = Layout(self._footprints.values() if passing else ())
        for mark in reversed(passing):
            label, spots = labels.spots_for(mark, plan)
            over.place(label, [*filter(self._layout.is_free, spots), *spots])
        covered = Layout(rect for _, rect in over.placed)
        self.labels = [
            *over.placed,
            *(each for each in self._layout.placed if not passing or covered.is_free(each[1])),
        ]

    def _footprint(self, token: Token) -> QRectF:
        plan = self._plan
        return tokens.footprint(token, self._side, plan.scale).translated(plan.pixel(token.at or ()))

    def _keeps_labels(self, standing: list[Token], lasting: list[Mark]) -> bool:
        """Most attacks only wound someone. Their token takes its new room, if no label is in the way."""
        if self._laid_out is None or self._laid_out[1:] != (lasting, self.scenery.ground):
            return False
        before = {token.id: token for token in self._laid_out[0]}
        if len(before) != len(standing):
            return False
        for token in (token for token in standing if token != before.get(token.id)):
            old, rect = before.get(token.id), self._footprint(token)
            if old is None or old._replace(harm=token.harm, state=token.state) != token:
                return False
            renamed = old.fallen != token.fallen and self._shows_names(standing)
            if renamed or any(rect.intersects(taken) for _, taken in self._layout.placed):
                return False
            self._footprints[token.id] = rect
            self._layout.take(rect)
        return True

    def _shows_names(self, standing: list[Token]) -> bool:
        roomy = self._plan.scale * self._metre >= _NAMED_FROM or len(standing) < 20
        return roomy and not self.scenery.ground.grid

    def _lasting_labels(self, standing: list[Token], lasting: Iterable[Mark]) -> Layout:
        """In order of importance: the living, hazards, the ground, marks, and last the fallen."""
        plan, floor = self._plan, self.scenery.ground
        layout = Layout(
            [*self._footprints.values(), *(ground.steps_rect(plan, steps) for steps in floor.stairs)]
        )
        roomy = self._shows_names(standing)
        named = [(t, self._footprints[t.id]) for t in reversed(standing) if roomy and not t.elsewhere]
        named = [(t, rect) for t, rect in named if not tokens.bears_its_name(t, rect)]
        labels.place_names(layout, (each for each in named if not each[0].fallen))
        labels.place_hazards(layout, plan, floor, self.hidden_overlays)
        labels.place_ground(layout, plan, floor)
        for mark in lasting:
            layout.place(*labels.spots_for(mark, plan))
        labels.place_names(layout, (each for each in named if each[0].fallen))
        return layout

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
        rect = tokens.body(token, self._side, self._plan.scale).boundingRect().adjusted(-pad, -pad, pad, pad)
        return self._picture(ON_MAP.pixel(token.at or ()), rect, draw)

    def _label(self, label: labels.Label, rect: QRectF) -> QGraphicsItem:
        local = QRectF(QPointF(), rect.size())
        return self._picture(rect.topLeft() / self._plan.scale, local, partial(label.draw, rect=local))

    def _mark(self, mark: Mark) -> QGraphicsItem:
        to_map = QTransform.fromScale(1 / self._plan.scale, 1 / self._plan.scale)
        rects = [to_map.mapRect(rect) for rect in self._footprints.values()] if mark.side is not None else []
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
