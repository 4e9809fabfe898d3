"""The Map menu: zoom and pictures, then the rule set's map actions."""

from functools import partial

from PySide6.QtGui import QKeySequence

from tracker.core.actions.backdrop import RemovePicture
from tracker.core.errors import Refusal
from tracker.core.state.model import Id
from tracker.ui.commands.fight_menu import fill_rule_actions
from tracker.ui.commands.registry import Changing, Command, Context, Menu
from tracker.ui.importing import intake
from tracker.ui.panels.map.tools import MarkScale


def _import_map(context: Context) -> None:
    context.files.choose_several("Import a map", intake.MAP_FILES, partial(intake.preview, context.workspace))


def _mark_scale(context: Context) -> None:
    if context.session.table.board.picture_at(context.session.floor.height) is None:
        raise Refusal("The map has no picture yet. Drop one on the window.")
    context.workspace.map.use(MarkScale)


def _selected(context: Context) -> Id:
    if context.session.selected is None:
        raise Refusal("Select a combatant first.")
    return context.session.selected


def _choose_token_picture(context: Context) -> None:
    chosen = partial(intake.set_token_picture, context.session, _selected(context))
    context.files.choose("Picture for a token", intake.PICTURE_FILES, chosen)


def _remove_token_picture(context: Context) -> None:
    context.session.edit(_selected(context), picture="")


_Standard = QKeySequence.StandardKey
MENU = Menu(
    "&Map",
    [
        Command("fit", "Fit the map", lambda c: c.workspace.map.view.refit(), "Z"),
        Command(
            "enlarge", "Enlarge the map, or put it back", lambda c: c.workspace.toggle_enlarged(), "Shift+Z"
        ),
        Command("floor up", "The floor above", lambda c: c.session.step_floor(1), "PgUp"),
        Command("floor down", "The floor below", lambda c: c.session.step_floor(-1), "PgDown"),
        Command("zoom in", "Zoom in", lambda c: c.workspace.map.view.zoom(1.25), _Standard.ZoomIn),
        Command("zoom out", "Zoom out", lambda c: c.workspace.map.view.zoom(0.8), _Standard.ZoomOut),
        Command("import map", "Import a map or picture…", _import_map),
        Command("mark scale", "Set the picture's scale", _mark_scale),
        Command("remove picture", "Remove the map's picture", lambda c: c.session.arm(RemovePicture)),
        Command("token picture", "Picture for the selected token…", _choose_token_picture),
        Command("no token picture", "Remove the selected token's picture", _remove_token_picture),
        Changing(partial(fill_rule_actions, ("map",))),
    ],
)
