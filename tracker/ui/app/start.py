"""Starts the application."""

import gc
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from tracker.control.campaign.document import Document
from tracker.core.errors import Refusal
from tracker.core.resources import resource
from tracker.storage.campaign import backup_folder
from tracker.storage.folders import APP_NAME, HOME_VARIABLE
from tracker.storage.user.preferences import Preferences
from tracker.ui.app.mac import MacApplication
from tracker.ui.app.window import SIZE, Window
from tracker.ui.commands import other_window
from tracker.ui.help import error_report


def application() -> QApplication:
    existing = QApplication.instance()
    kind = MacApplication if sys.platform == "darwin" else QApplication
    app = existing if isinstance(existing, QApplication) else kind([*sys.argv[:1], "-style", "Fusion"])
    app.setApplicationName(APP_NAME)
    app.setDesktopFileName("encounter-tracker")
    app.setWindowIcon(QIcon(str(resource("icons", "app.svg"))))
    return app


def _last_campaign(preferences: Preferences) -> Path | None:
    """On a full disk the recent list cannot be written either, so unsaved play is looked for first."""
    return backup_folder.last_unsaved() or next(iter(preferences.recent), None)


def open_window(file: Path | None = None, sample: str | None = None, *, fit_screen: bool = False) -> Window:
    """With neither, the last campaign reopens. A file that cannot be opened gets a message."""
    window = Window()
    room = window.screen().availableSize()
    if fit_screen and not window.preferences.get("geometry", "") and room.height() < SIZE[1] + 60:
        window.resize(room.width(), room.height() - 30)
        window.setWindowState(Qt.WindowState.WindowMaximized)
    if sample:
        window.files.sample(sample)
    elif path := file or _last_campaign(window.preferences):
        window.files.attempt("Open a campaign", window.files.open, path)
    if window.workspace is None:
        window.show_welcome()
    window.show()
    return window


def photograph(widget: QWidget, out: Path) -> None:
    if isinstance(widget, Window) and widget.session:
        widget.session.seals.lift_curtain()
    widget.show()
    # Text that wraps learns its height in the first pass, and its layout follows in the next.
    for _ in range(3):
        QApplication.processEvents()
    if not widget.grab().save(str(out)):
        raise Refusal(f"The screenshot cannot be written to {out}.")


def _take_screenshot(file: Path | None, sample: str | None, out: Path) -> None:
    """In a home of its own, so that the GM's layout and recent files neither count nor change."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    # Windows cannot remove a folder that Qt is still watching.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ[HOME_VARIABLE] = home
        window = Window()
        window.setFixedSize(*SIZE)
        try:
            if sample:
                window.files.sample(sample)
            elif file:
                window.show_document(Document.open(file))
            else:
                window.show_welcome()
            if window.session and window.top_bar.fight:
                window.session.document.flush()
                window.top_bar.fight.show_saved()
            photograph(window, out)
        finally:
            window.close_anyway()


def _serve_phones(window: Window, address: str, port: int) -> None:
    try:
        if window.session is None:
            raise Refusal("Phones need a campaign. Name a file that can be opened.")
        print(window.phones.turn_on(window.session, address, port), flush=True)
    except Refusal:
        window.close_anyway()
        raise


def run_window(
    file: Path | None, sample: str | None, screenshot: Path | None, phones: tuple[str, int] | None = None
) -> int:
    if screenshot:
        _take_screenshot(file, sample, screenshot)
        return 0
    wanted = file or _last_campaign(Preferences())
    if wanted and not sample and other_window.bring_forward(wanted):
        if phones:
            raise Refusal(f"{wanted.name} is open in another window. Turn phones on there, in the View menu.")
        return 0
    app = application()
    sys.excepthook = error_report.report
    window = open_window(file, sample, fit_screen=True)
    if phones:
        _serve_phones(window, *phones)
    if isinstance(app, MacApplication):
        app.serve(window.context, window.top_bar.menus)
    gc.freeze()
    gc.enable()
    code = app.exec()
    window.close_anyway()
    return code
