"""The Campaign menu: encounters, the cast and the library."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QMenu

from tracker.control.campaign import cast, encounters
from tracker.core.engine.hooks import Recovery
from tracker.core.errors import Refusal
from tracker.ui.campaign.aftermath import AftermathDialog
from tracker.ui.campaign.cast import CastDialog
from tracker.ui.campaign.encounters import EncountersDialog, NotesDialog
from tracker.ui.campaign.seating import SeatingDialog
from tracker.ui.campaign.sheet_grid import GridDialog
from tracker.ui.commands.registry import SEPARATOR, Command, Context, Menu, opens
from tracker.ui.widgets.basics import add_item, short
from tracker.ui.widgets.dialog import show_single


def _finish_encounter(context: Context) -> None:
    if context.session.controller.pending:
        raise context.session.controller.busy()
    AftermathDialog(context.workspace, context.session).open()


def _reset_encounter(context: Context) -> None:
    session = context.session
    if not session.table.clock.started:
        raise Refusal("This fight has not started, so it is still as it was prepared.")
    encounters.reset(session.controller, session.table.encounter.id)


def _rest_cast(context: Context) -> None:
    if not cast.members(context.session.table):
        raise Refusal("There is no cast yet. Players' characters join it by themselves.")
    cast.recover(context.session.controller, get_args(Recovery))


def _show_library(context: Context) -> None:
    from tracker.ui.campaign.library import LibraryDialog

    show_single(LibraryDialog, context.workspace)


def fill_switcher(context: Context, menu: QMenu) -> None:
    """The list under the encounter's name in the top bar."""
    session = context.session
    for encounter in session.table.campaign.encounters:
        switch = partial(session.attempt, encounters.switch, session.controller, encounter.id)
        is_open = encounter.id == session.table.encounter.id
        add_item(menu, short(encounter.name, 300), switch, key=encounters.status(encounter), on=is_open)
    menu.addSeparator()
    menu.addActions([context.registry.actions[command.name] for command in (_NEW, _FINISH, _LIST, _NOTES)])


_LIST = Command("list encounters", "Encounters…", opens(EncountersDialog), "Ctrl+E")
_NEW = Command("new encounter", "New encounter", lambda c: encounters.create(c.session.controller))
_FINISH = Command(
    "finish encounter",
    "Finish this encounter…",
    _finish_encounter,
    also="end the fight combat aftermath loot",
)
_NOTES = Command("show notes", "Notes…", lambda c: show_single(NotesDialog, c.workspace), "Ctrl+J")
MENU = Menu(
    "&Campaign",
    [
        _LIST,
        _NEW,
        _FINISH,
        Command("reset encounter", "Reset it to how it was prepared", _reset_encounter),
        _NOTES,
        SEPARATOR,
        Command("show cast", "The cast…", opens(CastDialog), shows_sheets=True),
        Command("rest cast", "Heal, repair and resupply the cast", _rest_cast),
        Command("show seating", "Seating order…", opens(SeatingDialog)),
        Command("show grid", "Everyone's numbers…", opens(GridDialog), "Ctrl+G", shows_sheets=True),
        SEPARATOR,
        Command("show library", "Library…", _show_library, "Ctrl+L"),
    ],
)
