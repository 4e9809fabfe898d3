"""What only macOS asks of the app."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

if TYPE_CHECKING:
    from tracker.ui.app.window import Window


class MacApplication(QApplication):
    """Finder sends a double-clicked file as an event, not as an argument, once the event loop runs."""

    opened = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.opened.emit(Path(event.file()))
            return True
        return super().event(event)

    def serve(self, window: "Window") -> None:
        self.opened.connect(partial(window.files.attempt, "Open a campaign", window.files.open))
        menus, bar = window.menus, window.top_bar.menus
        menu = bar.addMenu("Window")
        bar.insertMenu(bar.actions()[-2], menu)
        menus.add(menu, "minimise", "Minimise", window.showMinimized, "Ctrl+M")
        menus.add(menu, "zoom window", "Zoom", partial(_zoom, window))
        menus.bind_keys()


def _zoom(window: "Window") -> None:
    window.showNormal() if window.isMaximized() else window.showMaximized()
