"""Fog on the players' screen, and lifting or keeping it by hand."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tracker.core.actions.map_edit import MapEdit
from tracker.core.engine.action import OnMap
from tracker.core.engine.display import Mark, Preview
from tracker.core.engine.fields import Values
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.map import geometry
from tracker.core.state.board import Fog, FogOverride
from tracker.core.state.model import Point

Showing = Literal["reveal", "hide", "sight"]


class SetFog(MapEdit, OnMap):
    verb = "fog"
    words = ("setting",)
    title = "Fog"
    undo_label = "the change of fog"
    help = "The players' screen shows only what their characters see. Reset forgets what they have seen."
    setting: Annotated[Literal["on", "off", "reset"], Field(title="Fog")] = "on"

    @classmethod
    def suggest(cls, table: AnyTable, values: Values) -> dict[str, Any]:
        return {"setting": "off" if table.board.fog.on else "on"}

    def run(self, table: AnyTable) -> None:
        if not table.board.mapped:
            raise Refusal("There is no map to put fog on.")
        fog = table.board.fog
        table.update_board(
            fog=Fog(on=fog.on) if self.setting == "reset" else fog.but(on=self.setting == "on")
        )


class FogByHand(MapEdit):
    verb = "fog area"
    words = ("showing", "at", "to")
    title = "Reveal or hide ground"
    undo_label = "the change of fog"
    help = "A zone, a square or a rectangle stays revealed or hidden until you leave it to sight again."
    shown = "elsewhere"
    showing: Annotated[Showing, Field(title="Do")]
    at: Annotated[Point, Field(title="Where")]
    to: Point | None = None
    """The far corner of a rectangle."""

    def _outline(self, table: AnyTable) -> tuple[Point, ...]:
        space, grid = table.space, table.board.grid
        if self.to and grid:
            return geometry.over_squares(space.snap(self.at), space.snap(self.to), grid.size)
        if self.to:
            return geometry.spanned(self.at, self.to)
        if place := space.place_at(self.at):
            return space.outline(place)
        raise Refusal("There is no zone there. Mark out a rectangle instead.")

    def preview(self, table: AnyTable) -> Preview:
        words = {"reveal": "Reveal", "hide": "Hide", "sight": "Leave to sight"}[self.showing]
        return Preview(marks=(Mark("area", self._outline(table), words),))

    def run(self, table: AnyTable) -> None:
        fog, outline = table.board.fog, self._outline(table)
        if not fog.on:
            raise Refusal("The fog is off. Turn it on first.")
        if self.showing == "sight":
            kept = [
                each
                for each in fog.overrides
                if not geometry.contains(each.outline, self.at)
                and not geometry.contains(outline, geometry.middle(each.outline))
            ]
        else:
            kept = [each for each in fog.overrides if each.outline != outline]
            kept.append(FogOverride(outline=outline, shown=self.showing == "reveal"))
        table.update_board(fog=fog.but(overrides=kept))


ACTIONS = (SetFog, FogByHand)
