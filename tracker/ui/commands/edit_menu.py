"""The Edit menu: undo, corrections, the selection and house rules."""

from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from tracker.ui.commands.registry import SEPARATOR, Changing, Command, Context, Menu, opens
from tracker.ui.dialogs.house_rules import HouseRulesDialog
from tracker.ui.panels.map.select import Select


def _fill_corrections(context: Context, menu: QMenu) -> None:
    if context.open_workspace:
        context.workspace.bar.log.fill_corrections(menu)


def _escape(context: Context) -> None:
    session, map_panel = context.session, context.workspace.map
    if not (session.draft or session.controller.pending or isinstance(map_panel.view.tool, Select)):
        map_panel.use(Select)
    session.escape()


def _step_selection(by: int, context: Context, *, marking: bool = False) -> None:
    context.workspace.order.view.step_selection(by, marking=marking)


def _edit_sheet(context: Context) -> None:
    if who := context.session.selected:
        context.workspace.edit_sheet(who)


_Standard = QKeySequence.StandardKey
MENU = Menu(
    "&Edit",
    [
        Command("undo", "Undo", lambda c: c.session.controller.undo(), _Standard.Undo, repeats=True),
        Command("redo", "Redo", lambda c: c.session.controller.redo(), _Standard.Redo, repeats=True),
        Command("back", "Retype the last answer", lambda c: c.session.controller.back(), "Alt+Left"),
        Menu("Correct or take back", [Changing(_fill_corrections)]),
        Command("escape", "Cancel", _escape, "Esc", behind_curtain=True),
        SEPARATOR,
        Command("down", "Select the next one", partial(_step_selection, 1), "]"),
        Command("up", "Select the one before", partial(_step_selection, -1), "["),
        Command("mark", "Mark the next one too", partial(_step_selection, 1, marking=True), "}"),
        Command("edit", "Edit the selected sheet…", _edit_sheet, "E"),
        SEPARATOR,
        Command("house rules", "House rules…", opens(HouseRulesDialog)),
    ],
)
