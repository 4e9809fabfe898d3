"""Which floor of the map the GM is looking at."""

from tracker.control.play.controller import Controller
from tracker.core.map import geometry
from tracker.core.state.model import Id


class FloorOnShow:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.height = 0.0
        self._heights = self._every_height()
        self._followed: tuple[Id, float] | None = None
        """Who was selected at the last change, and the height that they stood at."""

    @property
    def name(self) -> str | None:
        """None for the ground."""
        floor = self._controller.table.board.floor_at(self.height) if self.height else None
        return floor.name if floor else None

    def follow(self, selected: Id | None, *, new_turn: bool) -> None:
        """Go to a floor that has just been added, or to the selected one's at a new turn or if it changes."""
        table, heights = self._controller.table, self._every_height()
        followed = None
        if selected and table.board.floors and (at := table.position(selected)):
            followed = selected, geometry.height(at)
            if new_turn or followed != self._followed:
                self.height = geometry.height(at)
        if len(added := heights - self._heights) == 1:
            self.height = added.pop()
        if self.height not in heights:
            self.height = 0
        self._heights, self._followed = heights, followed

    def _every_height(self) -> set[float]:
        return {0, *(floor.height for floor in self._controller.table.board.floors)}
