"""The Campaign menu, and the File menu's ways in and out. Whatever they open is imported when it is used."""

from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.core.engine import library
from tracker.core.state.campaign import Template
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.app.window import Window
    from tracker.ui.commands.menus import Menus

_Item = tuple[str, str, str]
"""The function in `commands`, the title and the key. An empty one is a separator."""
_LINE: _Item = ("", "", "")
_IMPORT: Sequence[_Item] = (
    ("import_files", "Import…", "Ctrl+I"),
    ("paste_cells", "Paste spreadsheet cells…", "Ctrl+V"),
    ("save_template", "Save a roster template…", ""),
)
_EXPORT: Sequence[_Item] = (
    ("export_roster", "Export the roster as CSV…", ""),
    ("export_library", "Export the campaign's library as CSV…", ""),
    ("export_log", "Export the log as Markdown…", ""),
    ("export_map", "Export the map as PNG…", ""),
    ("export_summary", "Export the encounter summary as PDF…", ""),
    ("export_sheets", "Export the sheets as PDF…", ""),
)
_PAPER: Sequence[_Item] = (
    ("print_summary", "Print the encounter summary…", "Ctrl+P"),
    ("print_sheets", "Print the sheets…", ""),
    ("pack_campaign", "Pack campaign…", ""),
)
_CAMPAIGN: Sequence[_Item] = (
    ("list_encounters", "Encounters…", "Ctrl+E"),
    ("new_encounter", "New encounter", ""),
    ("finish_encounter", "Finish this encounter", ""),
    ("reset_encounter", "Reset it to how it was prepared", ""),
    ("show_notes", "Notes…", "Ctrl+J"),
    _LINE,
    ("show_cast", "The cast…", ""),
    ("rest_cast", "Heal, repair and resupply the cast", ""),
    ("show_grid", "Everyone's numbers…", "Ctrl+G"),
    _LINE,
    ("show_library", "Library…", "Ctrl+L"),
)
_PICTURES: Sequence[_Item] = (
    ("import_map", "Import a map or picture…", ""),
    ("mark_scale", "Set the picture's scale", ""),
    ("remove_picture", "Remove the map's picture", ""),
    ("token_picture", "Picture for the selected token…", ""),
    ("no_token_picture", "Remove the selected token's picture", ""),
)


def _commands() -> ModuleType:
    from tracker.ui.commands import campaign_commands

    return campaign_commands


def _own_shelf(rules: str) -> Sequence[Template]:
    from tracker.storage.user import personal_library

    return personal_library.readable(rules)


class PrepareMenus:
    def __init__(self, menus: "Menus", window: "Window") -> None:
        self._menus, self._window = menus, window
        library.own_shelf = _own_shelf

    def fill_file_menu(self, file: QMenu) -> None:
        self._add(file, _IMPORT)
        self._add(file.addMenu("Export"), _EXPORT)
        self._add(file, _PAPER)

    def fill_campaign_menu(self, menu: QMenu) -> None:
        self._add(menu, _CAMPAIGN)

    def for_map_menu(self) -> list[QAction]:
        return self._add(None, _PICTURES)

    def fill_switcher(self, menu: QMenu) -> None:
        _commands().fill_switcher(self._window, menu)

    def _add(self, menu: QMenu | None, items: Sequence[_Item]) -> list[QAction]:
        added = []
        for name, title, key in items:
            if name:
                run = partial(self._run, name)
                added.append(self._menus.add_for_fight(menu, name.replace("_", " "), title, run, key))
            elif menu:
                menu.addSeparator()
        return added

    def _run(self, name: str, space: Workspace) -> None:
        command: Callable[[Window, Workspace], Any] = getattr(_commands(), name)
        space.session.attempt(command, self._window, space)
