"""An open campaign and its file. Every change is saved by itself, off the calling thread."""

import contextlib
import itertools
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self

from tracker.control.campaign.journal import Journal, Moment
from tracker.control.play.controller import Controller
from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign
from tracker.storage.atomic import write_atomically
from tracker.storage.campaign import campaign_file, pictures
from tracker.storage.campaign.encoder import Encoder
from tracker.storage.campaign.guarded_file import GuardedFile, digest_of
from tracker.storage.folders import file_name, keepsakes_folder, untitled_folder

if TYPE_CHECKING:
    from tracker.storage.campaign.backups import Backup

_SETTLE_SECONDS = 0.2
_WATCH_SECONDS = 2.0
_REST_SECONDS = 0.0002


class Document:
    """Nothing is written until `autosave` is started or `flush` is called."""

    def __init__(self, moment: Moment, file: GuardedFile, journal: Journal, *, saved: bool) -> None:
        self.controller = Controller(moment.campaign)
        self.controller.resume(moment.done, moment.undone, moment.pending)
        self.problem = ""
        """Why the last save failed; empty once one succeeds."""
        self.news = ""
        """Something about the file that the GM should hear once."""
        self.on_saved: Callable[[], None] = lambda: None
        """Called on the saving thread after each attempt."""
        self._file, self._journal = file, journal
        self._encoder = Encoder(self._give_way)
        self._moment = self._now()
        self._written = self._moment if saved else None
        self._rescued: tuple[AnyCampaign, Path | None] | None = None
        self._writing = threading.Lock()
        self._changed, self._closed = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        self.controller.listeners.append(self._note_change)

    @classmethod
    def open(cls, path: Path) -> Self:
        file = GuardedFile(path.resolve())
        if file.path.is_file():
            file.lock()
        try:
            content, journal = file.read(), Journal(file.path)
            try:
                campaign = campaign_file.decode(content)
                moment = journal.restore(campaign, file.digest)
                if moment is None:
                    # Only a file that this app did not write can be at odds with itself.
                    from tracker.storage.campaign import integrity

                    integrity.check(campaign)
            except Refusal as refusal:
                raise campaign_file.refused(path, refusal) from refusal
        except Refusal:
            file.close()
            raise
        file.opened(content, campaign)
        document = cls(moment or Moment(campaign), file, journal, saved=True)
        if file.has_newer_rescue():
            document.news = (
                "The last play could not be saved to this file. File › Backups has its rescue copy."
            )
        return document

    @classmethod
    def at(cls, campaign: AnyCampaign, path: Path) -> Self:
        """A campaign that is still to be written there."""
        path = path.resolve()
        return cls(Moment(campaign), GuardedFile(path), Journal(path), saved=False)

    @classmethod
    def untitled(cls, campaign: AnyCampaign) -> Self:
        """A campaign kept in the app's own folder until the GM gives it a file."""
        stem = file_name(campaign.name)
        paths = (
            untitled_folder() / f"{stem} {number}{campaign_file.EXTENSION}" for number in itertools.count(1)
        )
        # Its backups' folder reserves the name, and keeps it from inheriting an earlier campaign's.
        path = next(path for path in paths if not (path.exists() or keepsakes_folder(path).exists()))
        with contextlib.suppress(OSError):
            untitled_folder().mkdir(parents=True, exist_ok=True)
            keepsakes_folder(path).mkdir(parents=True)
        return cls.at(campaign, path)

    @classmethod
    def recovered(cls, path: Path, backup: "Backup") -> Self:
        """Put a backup in place of a file that will not open, which is itself kept among the backups."""
        from tracker.storage.campaign import backups

        campaign = campaign_file.load(backup.path)
        if not path.exists():
            return cls.untitled(campaign)
        file = GuardedFile(path.resolve())
        file.lock()
        try:
            backups.make(file.path, file.read(), None, "The damaged file")
            write_atomically(path, backup.path.read_bytes())
        except OSError:
            return cls.untitled(campaign)
        finally:
            file.close()
        return cls.open(path)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def is_untitled(self) -> bool:
        return self.path.parent == untitled_folder().resolve()

    @property
    def saved(self) -> bool:
        return self._written is self._moment

    def autosave(self) -> None:
        if self._thread is None and not self._closed.is_set():
            self._changed.set()
            self._thread = threading.Thread(target=self._keep_saving, name="autosave", daemon=True)
            self._thread.start()

    def flush(self) -> None:
        """Save now, and wait for it. A failure is left in `problem`."""
        with self._writing:
            moment, pieces = self._moment, []
            try:
                if aside := self._file.keep_outside_change():
                    self.news = (
                        f"Something else changed {self.path.name}. Its version is kept as {aside.name}."
                    )
                if moment is not self._written:
                    pieces = self._encoder.pieces(moment.campaign, campaign_file.FORMAT)
                    self._write(self._file, self._journal, moment, pieces)
                self.problem = ""
            except (OSError, Refusal) as failure:
                self._rescue(failure, moment.campaign, pieces)

    def save_as(self, path: Path) -> None:
        if path.resolve() == self.path:
            self.flush()
            return
        pictures.carry(self.controller.campaign, self.path, path.resolve())
        with self._writing:
            moment, old, file = self._moment, self._file, GuardedFile(path.resolve())
            journal, untitled = Journal(file.path), self.is_untitled
            try:
                file.lock()
                with contextlib.suppress(Refusal):
                    file.opened(replaced := file.read(), campaign_file.decode(replaced))
                journal.restore(moment.campaign, "")
                self._write(
                    file, journal, moment, self._encoder.pieces(moment.campaign, campaign_file.FORMAT)
                )
            except OSError as error:
                file.close()
                raise Refusal(f"{path.name} cannot be saved: {error.strerror}.") from error
            self._file, self._journal, self.problem = file, journal, ""
            old.close()
            if untitled:
                old.path.unlink(missing_ok=True)

    def back_up(self, name: str) -> None:
        from tracker.storage.campaign import backups

        campaign = self.controller.campaign
        try:
            backups.make(self.path, campaign_file.encode(campaign), campaign, name)
        except OSError as error:
            raise Refusal(f"The backup cannot be made: {error.strerror}.") from error

    def restore(self, backup: "Backup") -> None:
        """One undo, and what it replaces is backed up too."""
        campaign = campaign_file.load(backup.path)
        if campaign.rules != self.controller.campaign.rules:
            raise Refusal("That backup is of another campaign, with other rules.")
        self.back_up("Before restoring a backup")
        self.controller.cancel()
        self.controller.change("restoring a backup", campaign)

    def close(self, *, save: bool = True) -> None:
        self._closed.set()
        self._changed.set()
        if self._thread:
            self._thread.join()
        if save:
            self.flush()
        self._file.close()

    def _now(self) -> Moment:
        controller = self.controller
        history, pending = controller.history, controller.pending
        return Moment(
            controller.campaign, tuple(history.done), tuple(history.undone), pending.run if pending else None
        )

    def _note_change(self) -> None:
        self._moment = self._now()
        self._changed.set()

    def _write(self, file: GuardedFile, journal: Journal, moment: Moment, pieces: list[bytes]) -> None:
        file.lock()
        digest = digest_of(pieces)
        journal.note(moment, digest)
        if digest != file.digest or not file.is_as_written():
            file.write(pieces, digest, moment.campaign)
        self._written = moment
        journal.tidy(moment, digest)

    def _rescue(self, failure: Exception, campaign: AnyCampaign, pieces: list[bytes]) -> None:
        if self._rescued is None or self._rescued[0] is not campaign:
            self._rescued = (
                campaign,
                self._file.rescue(pieces or [campaign_file.encode(campaign)], campaign),
            )
        cause = (
            f"{self.path.name} cannot be saved: {failure.strerror}."
            if isinstance(failure, OSError)
            else str(failure)
        )
        self.problem = f"{cause} " + (
            f"A rescue copy is in {self._rescued[1].parent}." if self._rescued[1] else ""
        )

    def _give_way(self) -> None:
        """Lets the window's thread run, which would otherwise queue for the interpreter at each Qt call."""
        if threading.current_thread() is self._thread:
            time.sleep(_REST_SECONDS)

    def _keep_saving(self) -> None:
        while True:
            changed = self._changed.wait(_WATCH_SECONDS)
            # Waiting a moment leaves the processor to the repaint that follows a key press.
            if self._closed.wait(_SETTLE_SECONDS):
                return
            self._changed.clear()
            before, behind = self.problem, not self.saved
            self.flush()
            if changed or behind or self.news or self.problem != before:
                self.on_saved()
