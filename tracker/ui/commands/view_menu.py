"""The View menu: panels, the players' screen, the theme and the text size."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.ui.widgets.basics import live_menu
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.app.window import Window
    from tracker.ui.commands.menus import Menus

_LOOKS: dict[str, dict[str, str | int]] = {
    "theme": {"Follow the system": "system", "Dark": "dark", "Light": "light"},
    "text size": {"Small": 90, "Normal": 100, "Large": 115, "Largest": 130},
}


class ViewMenu:
    def __init__(self, menus: "Menus", menu: QMenu, window: "Window") -> None:
        self._window = window
        self._reset = menus.add_for_fight(None, "reset", "Reset layout", Workspace.reset_layout)
        self._players = [
            menus.add_for_fight(
                None, "players", "Players' screen", lambda _: window.audience().toggle(), "P"
            ),
            menus.add_for_fight(
                None, "blank", "Blank the players' screen", lambda _: window.blank_players(), "X"
            ),
        ]
        live_menu(menu, self._fill)

    def choices(self) -> Iterator[tuple[str, Callable[[], Any]]]:
        for setting, options in _LOOKS.items():
            for title, value in options.items():
                yield f"{setting.capitalize()}: {title}", partial(self._choose, setting, value)
        for dock in self._docks():
            yield f"Show or hide: {dock.text()}", dock.trigger

    def _docks(self) -> list[QAction]:
        docks = self._window.workspace.docks if self._window.workspace else {}
        return [dock.toggleViewAction() for name, dock in docks.items() if name != "bar"]

    def _choose(self, setting: str, value: str | int) -> None:
        self._window.preferences.set(setting, value)
        self._window.restyle()

    def _fill(self, menu: QMenu) -> None:
        menu.addActions([*self._docks(), self._reset])
        menu.addSeparator()
        menu.addActions(self._players)
        if self._window.session:
            live_menu(menu.addMenu("The players see"), self._fill_showing)
        menu.addSeparator()
        for setting, options in _LOOKS.items():
            submenu = menu.addMenu(setting.capitalize())
            chosen = self._window.preferences.get(setting, "system" if setting == "theme" else 100)
            for title, value in options.items():
                _add_switch(submenu, title, value == chosen, partial(self._choose, setting, value))

    def _fill_showing(self, menu: QMenu) -> None:
        audience = self._window.audience()
        for name, title, on in audience.switches():
            _add_switch(menu, title, on, partial(audience.switch, name))


def _add_switch(menu: QMenu, title: str, on: bool, chosen: Callable[[], Any]) -> None:
    item = menu.addAction(title)
    item.setCheckable(True)
    item.setChecked(on)
    item.triggered.connect(lambda: chosen())
