"""Laying out the board: obstacles and terminals."""

from typing import Annotated, Any

from pydantic import Field

from tracker.core.actions.map_tools import PlaceCover
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Action
from tracker.core.engine.display import Preview
from tracker.core.engine.fields import Pick, Values
from tracker.core.state.model import Id, Name
from tracker.rules.squad.mechanics import squares
from tracker.rules.squad.model.scene import Difficulty, Terminal
from tracker.rules.squad.model.table import Game
from tracker.rules.squad.orders import marks
from tracker.rules.squad.orders.giving import Square


class PlaceObstacle(PlaceCover):
    aliases = ("obstacle",)
    title = "Obstacle"
    undo_label = "placing an obstacle"
    help = "Click a square, or drag across several. Right-click one to change or remove it."


class PlaceTerminal(Action):
    verb = "terminal"
    words = ("at", "difficulty", "name")
    title = "Terminal"
    undo_label = "placing a terminal"
    help = "Mark a terminal on a square, or change the one that is there."
    shown = "tool"
    edit = True
    at: Square
    difficulty: Annotated[Difficulty | None, Field(title="Difficulty")] = None
    name: Annotated[Name | None, Field(title="Name")] = None

    @staticmethod
    def _standing(table: Game, square: Id | None) -> Terminal:
        return table.scene.terminals.get(square or "") or Terminal(difficulty=table.figure("Terminal"))

    @classmethod
    def suggest(cls, table: Game, values: Values) -> dict[str, Any]:
        return cls._standing(table, table.space.place_at(values.get("at"))).model_dump(exclude={"used_by"})

    def preview(self, table: Game) -> Preview:
        return Preview(marks=(marks.shaded(table, [squares.at(table, self.at)], "warn"),))

    def run(self, table: Game) -> None:
        square = squares.at(table, self.at)
        terminal = self._standing(table, square).but(**self.model_dump(exclude={"at"}, exclude_none=True))
        table.update_scene(terminals={**table.scene.terminals, square: terminal})


def _terminals(table: Game, values: Values) -> list[Option]:
    return [Option(square, f"{square} {each.name}") for square, each in table.scene.terminals.items()]


class RemoveTerminal(Action):
    verb = "remove terminal"
    words = ("terminal",)
    title = "Remove a terminal"
    shown = "map"
    edit = True
    terminal: Annotated[Id, Pick(_terminals), Field(title="Terminal")]

    @classmethod
    def offered(cls, table: Game, values: Values) -> bool:
        return bool(table.scene.terminals)

    def run(self, table: Game) -> None:
        table.update_scene(terminals={s: t for s, t in table.scene.terminals.items() if s != self.terminal})
