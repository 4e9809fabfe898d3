"""An open campaign and its file. Every change is saved by itself, off the calling thread."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

from tracker.control.controller import Controller
from tracker.core.errors import Refusal
from tracker.core.state import AnyCampaign
from tracker.storage import campaign_file
from tracker.storage.folders import file_name, untitled_folder

_SETTLE_SECONDS = 0.15
_RETRY_SECONDS = 3.0


class Document:
    def __init__(self, campaign: AnyCampaign, path: Path, *, saved: bool) -> None:
        self.controller = Controller(campaign)
        self.path = path
        self.problem = ""
        """Why the last save failed; empty once one succeeds."""
        self.on_saved: Callable[[], None] = lambda: None
        """Called on the saving thread after each attempt."""
        self._written = campaign if saved else None
        self._writing = threading.Lock()
        self._changed, self._closed = threading.Event(), threading.Event()
        self.controller.listeners.append(self._changed.set)
        self._thread = threading.Thread(target=self._autosave, name="autosave", daemon=True)
        self._thread.start()

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(campaign_file.load(path), path.resolve(), saved=True)

    @classmethod
    def untitled(cls, campaign: AnyCampaign) -> Self:
        """A campaign kept in the app's own folder until the GM gives it a file."""
        stem = file_name(campaign.name)
        names = (f"{stem} {number}{campaign_file.EXTENSION}" for number in range(1, 100_000))
        path = next(path for name in names if not (path := untitled_folder() / name).exists())
        document = cls(campaign, path, saved=False)
        document._changed.set()
        return document

    @property
    def is_untitled(self) -> bool:
        return self.path.parent == untitled_folder()

    @property
    def saved(self) -> bool:
        return self._written is self.controller.campaign

    def flush(self) -> None:
        """Save now, and wait for it. A failure is left in `problem`."""
        with self._writing:
            campaign = self.controller.campaign
            if campaign is self._written:
                self.problem = ""
                return
            try:
                if self.is_untitled:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                campaign_file.save(self.path, campaign)
                self._written, self.problem = campaign, ""
            except (Refusal, OSError) as failure:
                self.problem = str(failure)

    def save_as(self, path: Path) -> None:
        with self._writing:
            campaign, path = self.controller.campaign, path.resolve()
            campaign_file.save(path, campaign)
            if self.is_untitled and path != self.path.resolve():
                self.path.unlink(missing_ok=True)
            self.path, self._written, self.problem = path, campaign, ""

    def close(self) -> None:
        self._closed.set()
        self._changed.set()
        self._thread.join()
        self.flush()

    def _autosave(self) -> None:
        while True:
            self._changed.wait(_RETRY_SECONDS if self.problem else None)
            # Waiting a moment leaves the processor to the repaint that follows a key press.
            if self._closed.wait(_SETTLE_SECONDS):
                return
            self._changed.clear()
            self.flush()
            self.on_saved()
