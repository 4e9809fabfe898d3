"""Asks the window that already has a campaign open to come forward.

The request is an empty file in the app's own folder, named after the campaign.
The window deletes it as its answer.
"""

import contextlib
import hashlib
import os
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, Qt
from PySide6.QtWidgets import QApplication, QWidget

from tracker.storage.campaign.lock import AlreadyOpen, Lock
from tracker.storage.folders import data_folder

_WAIT_SECONDS = 1.5


def _folder() -> Path:
    folder = data_folder() / "window requests"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _request(campaign: Path) -> Path:
    return _folder() / hashlib.sha256(os.fsencode(campaign.resolve())).hexdigest()


def _is_held(campaign: Path) -> bool:
    try:
        Lock(campaign.resolve()).release()
    except AlreadyOpen:
        return True
    return False


def bring_forward(campaign: Path) -> bool:
    """Returns whether a window answered, which it does not if a script or another computer holds the lock."""
    with contextlib.suppress(OSError):
        if campaign.is_file() and _is_held(campaign):
            request, deadline = _request(campaign), time.monotonic() + _WAIT_SECONDS
            request.touch()
            while time.monotonic() < deadline:
                time.sleep(0.02)
                if not request.exists():
                    return True
            request.unlink()
    return False


class RequestWatcher(QFileSystemWatcher):
    """Brings its window forward when a request names the campaign that is open in it."""

    def __init__(self, window: QWidget, campaign: Callable[[], Path | None]) -> None:
        super().__init__(window)
        self._window, self._campaign = window, campaign
        with contextlib.suppress(OSError):
            self.addPath(str(_folder()))
        self.directoryChanged.connect(self._answer)

    def _answer(self) -> None:
        campaign, window = self._campaign(), self._window
        if campaign is None:
            return
        try:
            _request(campaign).unlink()
        except OSError:
            return
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        (QApplication.activeModalWidget() or window).activateWindow()
