"""Setting a picture's scale by marking a known distance on it."""

from PySide6.QtCore import QPointF

from tracker.core.actions.backdrop import ScaleMap
from tracker.core.engine.display import Mark
from tracker.core.state.model import Point
from tracker.ui.panels.map.tools import Tool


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
