"""Opening files from Finder, and the Window menu, on macOS."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMenuBar

from tracker.ui.commands.menus import add_menu
from tracker.ui.commands.registry import Command, Context, Menu


def _zoom(context: Context) -> None:
    context.window.setWindowState(context.window.windowState() ^ Qt.WindowState.WindowMaximized)


_WINDOW_MENU = Menu(
    "Window",
    [
        Command("minimise", "Minimise", lambda c: c.window.showMinimized(), "Ctrl+M", needs_campaign=False),
        Command("zoom window", "Zoom", _zoom, needs_campaign=False),
    ],
)


class MacApplication(QApplication):
    """Finder sends a double-clicked file as an event, not as an argument, once the event loop runs."""

    opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.opened.emit(Path(event.file()))
            return True
        return super().event(event)

    def serve(self, context: Context, bar: QMenuBar) -> None:
        """Opens what Finder sends, and adds the Window menu before Help."""
        self.opened.connect(partial(context.files.attempt, "Open a campaign", context.files.open))
        help_menu = bar.actions()[-1]
        bar.insertMenu(help_menu, add_menu(bar, _WINDOW_MENU, context))
        context.registry.bind_keys(context.session if context.open_workspace else None)
