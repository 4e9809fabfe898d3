"""What happens when the app itself is at fault: a calm message, and a log file for the developers."""

import contextlib
import logging
import sys
import traceback
from datetime import datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMessageBox

from tracker.storage.folders import data_folder
from tracker.ui.widgets.basics import tell

TITLE = "Something went wrong"
_MESSAGE = (
    "The app could not finish that. The fight is as it was before, and you can play on.\n\n"
    "Help › Open the error log has the details."
)
_MOST_BYTES = 1_000_000


def log_path() -> Path:
    return data_folder() / "errors.log"


def _write(text: str) -> None:
    with contextlib.suppress(OSError):
        path = log_path()
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            path, maxBytes=_MOST_BYTES, backupCount=2, encoding="utf-8", errors="replace"
        )
        with contextlib.closing(handler):
            handler.handle(logging.makeLogRecord({"msg": text}))


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """The `sys.excepthook`. An action is committed only at its end, so there is no state to repair."""
    if sys.stderr:
        sys.__excepthook__(kind, error, trace)
    _write(f"{datetime.now():%F %T}\n{''.join(traceback.format_exception(kind, error, trace))}")
    # It may have come from within a paint, where no window can be opened.
    QTimer.singleShot(0, _tell_once)


def _tell_once() -> None:
    if not any(isinstance(w, QMessageBox) and w.isVisible() for w in QApplication.topLevelWidgets()):
        windows = (w for w in QApplication.topLevelWidgets() if w.isVisible() and w.parent() is None)
        tell(QApplication.activeWindow() or next(windows, None), TITLE, _MESSAGE)


def open_log() -> None:
    if not log_path().exists():
        _write("No errors so far.")
    QDesktopServices.openUrl(QUrl.fromLocalFile(log_path()))
