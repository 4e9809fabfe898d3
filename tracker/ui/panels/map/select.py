"""The usual tool: selecting, targeting, moving and turning, and giving the open form its spot."""

from PySide6.QtCore import QLineF, QPointF

from tracker.control.views import ground
from tracker.control.views.scenery import Token
from tracker.core.actions.map_tools import PlaceCover
from tracker.core.actions.tokens import EditCover, Move, Place
from tracker.core.actions.vehicles import Heading
from tracker.core.combat import movement
from tracker.core.engine.display import Mark
from tracker.core.map import geometry
from tracker.core.state.model import Id, Point
from tracker.ui.panels.map.tools import Tool

_TURN_STEP = 5
_HANDLE_PIXELS = 10


class Select(Tool):
    title = "Select"
    hint = (
        "Click a token to select or target it, and drag it to move. Drag the ground to pan; scroll to zoom."
    )
    _token: Token | None = None
    _turning = False
    _cover: Id | None = None
    _corner: Point | None = None
    """Where a drag that fills squares with obstacles began."""
    _reach: tuple[Mark, ...] = ()

    def click(self, pixel: QPointF) -> None:
        self.marks = ()
        if token := self.canvas.token_at(pixel):
            self.session.click(token.id)
        else:
            self.session.click_spot(self.spot(pixel))

    def double_click(self, pixel: QPointF) -> None:
        token = self.canvas.token_at(pixel)
        if self.session.form and self.session.form.action:
            self.session.confirm()
        elif token and not self.session.draft:
            self.session.act_as(token.id)

    def hover(self, pixel: QPointF) -> None:
        """A form that still wants a spot shows what it would do under the pointer."""
        draft, form = self.session.draft, self.session.form
        spec = form.spec_for(combatant=False) if form else None
        self.marks = ()
        if draft and form and spec and form.values.get(spec.name) is None:
            self.marks = draft.but(**{spec.name: self.spot(pixel)}).form(self.session.table).preview.marks

    def grab(self, pixel: QPointF) -> bool:
        draft, table = self.session.draft, self.session.table
        self._corner = (
            self.spot(pixel) if table.board.grid and draft and issubclass(draft.kind, PlaceCover) else None
        )
        if self._corner:
            return True
        vehicles = (t for t in self.canvas.scenery.tokens if t.at and t.size and not t.fallen)
        turned = next(
            (t for t in vehicles if QLineF(self.canvas.handle_of(t), pixel).length() < _HANDLE_PIXELS), None
        )
        self.carry(self.canvas.token_at(pixel) or turned)
        self._turning = turned is not None and self._token is turned
        self._cover = None if self._token else movement.cover_at(table, self.spot(pixel), self.reach() / 2)
        return bool(self._token or self._cover)

    def carry(self, token: Token | None) -> None:
        """Start to drag it. It may come from the strip of those who are not placed."""
        table = self.session.table
        self._token, self._turning, self._corner = token, False, None
        walking = token and token.at and table.clock.started
        self._reach = tuple(table.rules.map.reach(table, token.id)) if token and walking else ()

    def _destination(self, token: Token, pixel: QPointF) -> Point:
        """Where a dragged token lands: on the floor on show, unless it stays on a catwalk overhead."""
        space, spot = self.session.table.space, self.spot(pixel)
        if token.at and token.elsewhere:
            level = geometry.lifted(spot, geometry.height(token.at))
            overhead = geometry.height(token.at) in ground.overhead(space, geometry.height(spot))
            if space.place_at(level) and (overhead or not space.place_at(spot)):
                return level
        return spot

    def _heading(self, token: Token, pixel: QPointF) -> int:
        degrees = geometry.bearing(token.at or (0, 0), self.spot(pixel))
        return round(degrees / _TURN_STEP) * _TURN_STEP % 360

    def drag(self, pixel: QPointF) -> None:
        table, token = self.session.table, self._token
        to = table.space.snap(self._destination(token, pixel) if token else self.spot(pixel))
        if self._corner:
            self.preview(PlaceCover(at=self._corner, to=to))
        elif token is None:
            if cover := table.board.covers.get(self._cover or ""):
                self.marks = (Mark("area", movement.cover_outline(cover.model_copy(update={"at": to}))),)
        elif self._turning:
            self.carried = token._replace(heading=self._heading(token, pixel))
            self.marks = (Mark("circle", (token.at or to,), f"{self.carried.heading}°"),)
        elif table.has(token.id) and not (self.carried and self.carried.at == to):
            self.carried = token._replace(at=to, elsewhere=False)
            if token.at:
                preview = (
                    table.rules.actions[Move.verb].model_validate({"who": token.id, "to": to}).preview(table)
                )
                self.marks = (
                    *self._reach,
                    *(preview.marks or [Mark("line", (token.at, to), preview.summary, "bad")]),
                )

    def drop(self, pixel: QPointF) -> None:
        session, token = self.session, self._token
        to = self._destination(token, pixel) if token else self.spot(pixel)
        self.reset()
        if self._corner:
            # The form stays open, ready for the next stretch of wall.
            session.do(
                PlaceCover,
                at=self._corner,
                to=to,
                what=session.form.values.get("what") if session.form else None,
            )
        elif token is None:
            session.do(EditCover, cover=self._cover or "", at=to)
        elif self._turning:
            session.do(Heading, who=token.id, degrees=self._heading(token, pixel))
        elif token.at == session.table.space.snap(to):
            return
        elif token.at and session.table.clock.started:
            session.do(Move, who=token.id, to=to)
        else:
            session.do(Place, who=token.id, at=to)
