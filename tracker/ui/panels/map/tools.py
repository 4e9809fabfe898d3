"""What the mouse does on the map. A whole gesture is one action, so one undo."""

from PySide6.QtCore import QPointF

from tracker.control.views.scenery import Token
from tracker.core.actions.backdrop import ScaleMap
from tracker.core.engine.action import Action
from tracker.core.engine.display import Mark
from tracker.core.errors import Refusal
from tracker.core.state.model import Point
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.session import Session

_GRAB_PIXELS = 9


class Tool:
    title = ""
    hint = ""
    prompt = ""
    """A banner over the map, for a tool that the app has picked for the GM."""
    finished = False
    """True once a single-use tool is done, so that Select takes over."""

    def __init__(self, session: Session, canvas: Canvas) -> None:
        self.session, self.canvas = session, canvas
        self.marks: tuple[Mark, ...] = ()
        self.carried: Token | None = None
        """A token, shown where it is being dragged or turned."""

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

    def length(self, distance: float) -> str:
        unit, size = self.session.rules.map.ruler(self.session.table)
        return f"{round(distance / size, 1):g} {unit}"

    def preview(self, action: Action) -> None:
        """Shows what the action would do, or nothing where it would be refused."""
        try:
            self.marks = action.preview(self.session.table).marks
        except Refusal:
            self.marks = ()


class Measure(Tool):
    title = "Measure"
    hint = "Drag from one spot to another."
    _start: Point = (0, 0)

    def _end(self, pixel: QPointF) -> Point:
        token = self.canvas.token_at(pixel)
        return token.at if token and token.at else self.spot(pixel)

    def grab(self, pixel: QPointF) -> bool:
        self._start = self._end(pixel)
        return True

    def drag(self, pixel: QPointF) -> None:
        table, end = self.session.table, self._end(pixel)
        text = table.rules.map.describe_range(table, self.session.actor, self._start, end)
        self.marks = (Mark("line", (self._start, end), text, "warn"),)


class MarkScale(Tool):
    prompt = "Set the scale: drag along something in the picture whose length you know, such as a door."
    _start: Point = (0, 0)

    def grab(self, pixel: QPointF) -> bool:
        self._start = self.spot(pixel)
        return True

    def drag(self, pixel: QPointF) -> None:
        self.marks = (Mark("line", (self._start, self.spot(pixel)), "How long?", "warn"),)

    def drop(self, pixel: QPointF) -> None:
        self.reset()
        self.finished = True
        self.session.arm(ScaleMap, start=self._start, end=self.spot(pixel))
