"""The View menu: panels, the players' screen, the theme and the text size."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.ui.commands.registry import SEPARATOR, Changing, Command, Context, Menu
from tracker.ui.widgets.basics import add_item

_OPTIONS: dict[str, dict[str, str | int]] = {
    "theme": {"Follow the system": "system", "Dark": "dark", "Light": "light"},
    "text size": {"Small": 90, "Normal": 100, "Large": 115, "Largest": 130},
}
_DEFAULTS = {"theme": "system", "text size": 100}


def choices(context: Context) -> Iterator[tuple[str, Callable[[], None]]]:
    """The menu's switches, titled for the command bar."""
    for setting, options in _OPTIONS.items():
        for title, value in options.items():
            yield f"{setting.capitalize()}: {title}", partial(_choose, context, setting, value)
    for dock in _dock_switches(context):
        yield f"Show or hide: {dock.text()}", dock.trigger
    for name, title, on in context.players_display.switches():
        yield (
            f"{'Hide from' if on else 'Show to'} the players: {title}",
            partial(context.players_display.switch, name),
        )


def _dock_switches(context: Context) -> list[QAction]:
    docks = context.workspace.docks if context.open_workspace else {}
    return [dock.toggleViewAction() for name, dock in docks.items() if name != "bar"]


def _choose(context: Context, setting: str, value: str | int) -> None:
    context.preferences.set(setting, value)
    context.restyle()


def _fill_options(setting: str, context: Context, menu: QMenu) -> None:
    chosen = context.preferences.get(setting, _DEFAULTS[setting])
    for title, value in _OPTIONS[setting].items():
        add_item(menu, title, partial(_choose, context, setting, value), on=value == chosen)


def _fill_players_see(context: Context, menu: QMenu) -> None:
    for name, title, on in context.players_display.switches():
        add_item(menu, title, partial(context.players_display.switch, name), on=on)


def _phones(context: Context) -> None:
    # Only a table that uses phones pays for loading their libraries.
    from tracker.ui.phones.dialog import PhonesDialog

    shown = (each for each in context.workspace.findChildren(PhonesDialog) if each.isVisible())
    dialog = next(shown, None) or PhonesDialog(context.workspace, context.session, context.phones)
    dialog.show()
    dialog.raise_()


MENU = Menu(
    "&View",
    [
        Changing(lambda context, menu: menu.addActions(_dock_switches(context))),
        Command("reset", "Reset layout", lambda c: c.workspace.reset_layout()),
        SEPARATOR,
        Command("players", "Players' screen", lambda c: c.players_display.toggle(), "P"),
        Command("blank", "Blank the players' screen", lambda c: c.players_display.toggle_blank(), "X"),
        Command("phones", "Players' phones…", _phones, also="join QR code", behind_curtain=True),
        Menu("The players see", [Changing(_fill_players_see)]),
        SEPARATOR,
        Menu("Theme", [Changing(partial(_fill_options, "theme"))]),
        Menu("Text size", [Changing(partial(_fill_options, "text size"))]),
    ],
)
