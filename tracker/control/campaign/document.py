"""An open campaign and its file. Every change is saved by itself, off the calling thread.

"Saved" means that the file holds what is on the screen. If not, it is written, or `problem` says why not.
"""

import contextlib
import itertools
import secrets
import threading
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Self

from tracker.control.campaign.journal import Journal, Snapshot
from tracker.control.play.controller import Controller
from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign
from tracker.core.state.library import LibraryReader
from tracker.storage import atomic
from tracker.storage.campaign import backup_folder, campaign_file, integrity, pictures
from tracker.storage.campaign.backups import Backup, Backups, Role, relabel
from tracker.storage.campaign.campaign_file import digest_of
from tracker.storage.campaign.encoder import Encoder
from tracker.storage.campaign.guarded_file import GuardedFile
from tracker.storage.folders import file_name, untitled_folder
from tracker.storage.user import personal_library

_SETTLE_SECONDS = 0.2
_WATCH_SECONDS = 0.5
_REST_SECONDS = 0.0002
_MOST_IDLE_REWRITES = 3
"""Two synced computers with the same campaign open would otherwise overwrite each other for ever."""


class Document:
    """Nothing is written until `autosave` is started or `flush` is called."""

    def __init__(
        self,
        snapshot: Snapshot,
        file: GuardedFile,
        backups: Backups,
        journal: Journal,
        library: LibraryReader = personal_library.readable,
    ) -> None:
        self.controller = Controller(snapshot.campaign, library)
        self.controller.resume(snapshot.done, snapshot.undone, snapshot.pending)
        self.backups = backups
        self.problem = ""
        """Why the file does not hold what is on the screen; empty once it does."""
        self.rescue: Backup | None = None
        """The backup that holds the unsaved play while there is a problem. None if it failed too."""
        self.saved_at: datetime | None = None
        self.news = ""
        """Something about the file that the GM should hear once."""
        self.on_saved: Callable[[], None] = lambda: None
        """Called on the saving thread when `problem`, `rescue`, `saved_at` or `news` may have changed."""
        self._file, self._journal = file, journal
        self._encoder = Encoder(self._give_way)
        self._snapshot = self._now()
        self._written: Snapshot | None = None
        self._rescued: AnyCampaign | None = None
        self._opened: tuple[bytes, AnyCampaign] | None = None
        """What the file held, until the first flush has backed it up."""
        self._news_once_saved, self._idle_rewrites = "", 0
        self._writing = threading.Lock()
        self._changed, self._closed = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        self.controller.listeners.append(self._note_change)

    @classmethod
    def open(cls, path: Path, library: LibraryReader = personal_library.readable) -> Self:
        file = GuardedFile(path)
        if file.path.is_file():
            file.lock()
        try:
            content = file.read()
            try:
                campaign = campaign_file.decode(content)
                integrity.check(campaign)
            except Refusal as refusal:
                raise campaign_file.refused(path, refusal) from refusal
        except Refusal:
            file.close()
            raise
        format_1 = not campaign.id
        if format_1:
            campaign = campaign.but(id=backup_folder.id_for_format_1(file.path, file.digest))
        backups = backup_folder.claim(file.path, campaign.id, file.digest, format_1=format_1)
        journal = Journal(backups.folder)
        snapshot = journal.restore(campaign, file.digest) or Snapshot(campaign)
        backups.compare_with_file(file.digest, saved_here_last=journal.last_digest == file.digest)
        document = cls(snapshot, file, backups, journal, library)
        document._written, document._opened = document._snapshot, (content, campaign)
        document.saved_at = datetime.now()
        return document

    @classmethod
    def at(cls, campaign: AnyCampaign, path: Path) -> Self:
        """A campaign that is still to be written there."""
        file, campaign = GuardedFile(path), campaign.but(id=campaign.id or secrets.token_hex(8))
        backups = backup_folder.claim(file.path, campaign.id, digest="unwritten")
        backups.compare_with_file("unwritten", saved_here_last=False)
        return cls(Snapshot(campaign), file, backups, Journal(backups.folder))

    @classmethod
    def untitled(cls, campaign: AnyCampaign) -> Self:
        """A campaign kept in the app's own folder until the GM gives it a file."""
        return cls.at(campaign, _untitled_path(campaign.name))

    @classmethod
    def recovered(cls, path: Path, backups: Backups, backup: Backup) -> Self:
        """Put a backup in place of a file that will not open, which is itself kept among the backups.

        A missing file is not put back, since its folder may be a drive that is unplugged.
        """
        campaign = campaign_file.load(backup.path)
        file = GuardedFile(path if path.exists() else _untitled_path(campaign.name))
        file.lock()
        try:
            if path.exists():
                backups.make([file.read()], None, "The damaged file")
            file.write([backup.path.read_bytes()], backup.digest)
        except (OSError, Refusal):
            return cls.untitled(campaign)
        finally:
            file.close()
        document = cls.open(file.path)
        # The GM has chosen the newest good backup, so none is left to offer in its place.
        for other in document.offers():
            if other.made <= backup.made:
                document.decline(other)
        return document

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def is_untitled(self) -> bool:
        return self.path.parent == untitled_folder().resolve()

    @property
    def saved(self) -> bool:
        return self._written is self._snapshot

    def autosave(self) -> None:
        if self._thread is None and not self._closed.is_set():
            self._changed.set()
            self._thread = threading.Thread(target=self._keep_saving, name="autosave", daemon=True)
            self._thread.start()

    def flush(self) -> None:
        """Make the file hold what is on the screen, and wait for that. A failure is left in `problem`."""
        with self._writing:
            snapshot = self._snapshot
            try:
                self._back_up_what_was_opened()
                if news := self._file.check():
                    self._written, self._news_once_saved = None, news
                    self._idle_rewrites += 1
                if snapshot is not self._written:
                    self._refuse_a_tug_of_war()
                    self._write(snapshot)
                    self._note_written(snapshot)
            except (OSError, Refusal) as failure:
                self._note_failure(failure, snapshot.campaign)

    def save_as(self, path: Path) -> None:
        file = GuardedFile(path)
        if file.path == self.path:
            self.flush()
            return
        with self._writing:
            snapshot, old, was_untitled = self._snapshot, self._file, self.is_untitled
            self._back_up_what_was_opened()
            try:
                file.lock()
                if file.path.exists():
                    self.backups.make([file.read()], None, f"The {file.path.name} that Save as replaced")
                pictures.carry(snapshot.campaign, old.path, file.path)
                pieces = self._encoder.pieces(snapshot.campaign)
                digest = digest_of(pieces)
                self._journal.note(snapshot, digest)
                file.write(pieces, digest)
            except (OSError, Refusal) as failure:
                file.close()
                raise Refusal(_cause(file.path, failure)) from failure
            self.backups.drop_rescue()
            old.close()
            if was_untitled:
                with contextlib.suppress(OSError):
                    atomic.remove(old.path)
            self._file, self.backups = file, backup_folder.follow(self.backups, file.path)
            self.backups.compare_with_file(digest, saved_here_last=True)
            self.backups.keep_latest(pieces, snapshot.campaign, digest)
            self._journal = Journal(self.backups.folder)
            self._journal.restart(snapshot, digest)
            self._news_once_saved = ""
            self._note_written(snapshot)

    def back_up(self, name: str) -> None:
        campaign = self.controller.campaign
        try:
            self.backups.make([campaign_file.encode(campaign)], campaign, name)
        except OSError as error:
            raise Refusal(f"The backup cannot be made: {error.strerror}.") from error

    def offers(self) -> list[Backup]:
        """Play from an earlier run that the file lacks, newest first."""
        return [backup for backup in self.backups.listed(Role.OFFERED) if backup != self.rescue]

    def decline(self, offer: Backup) -> None:
        """Stop offering this backup. It is never deleted."""
        relabel(offer, Role.ANSWERED)

    def restore(self, backup: Backup) -> None:
        """Restore a backup as one undo step, after backing up the state that it replaces."""
        with self._writing:
            campaign, current = campaign_file.load(backup.path), self.controller.campaign
        integrity.check(campaign)
        if campaign.rules != current.rules:
            raise Refusal(f"That backup has other rules. File › Open can open it, from {backup.path}.")
        # A full disk is the likeliest reason to be restoring, and Undo still has what is replaced.
        with contextlib.suppress(Refusal):
            self.back_up("Before restoring a backup")
        self.controller.cancel()
        self.controller.change("restoring a backup", campaign.but(id=current.id))
        if backup in self.offers():
            self.flush()
            if self.saved or self.rescue:
                self.decline(backup)

    def close(self, *, save: bool = True) -> None:
        self._closed.set()
        self._changed.set()
        if self._thread:
            self._thread.join()
        if save:
            self.flush()
        self._file.close()

    def _now(self) -> Snapshot:
        controller = self.controller
        history, pending = controller.history, controller.pending
        return Snapshot(
            controller.campaign, tuple(history.done), tuple(history.undone), pending.run if pending else None
        )

    def _note_change(self) -> None:
        self._snapshot, self._idle_rewrites = self._now(), 0
        self._changed.set()

    def _back_up_what_was_opened(self) -> None:
        if self._opened:
            (content, campaign), self._opened = self._opened, None
            name = "" if campaign_file.is_current(content) else "As it was before this version rewrote it"
            self.backups.keep_latest([content], campaign, self._file.digest, name)
            pictures.keep_copies(self.path)
            with contextlib.suppress(Refusal):
                pictures.carry(campaign, self.path, self.path)

    def _refuse_a_tug_of_war(self) -> None:
        if self._idle_rewrites > _MOST_IDLE_REWRITES and threading.current_thread() is self._thread:
            raise Refusal(f"Something else keeps changing {self.path.name}. Is it open on another computer?")

    def _write(self, snapshot: Snapshot) -> None:
        file = self._file
        if self.is_untitled:
            untitled_folder().mkdir(parents=True, exist_ok=True)
        file.lock()
        pieces = self._encoder.pieces(snapshot.campaign)
        digest = digest_of(pieces)
        self._journal.note(snapshot, digest)
        if digest != file.digest:
            file.write(pieces, digest)
        pictures.carry(snapshot.campaign, file.path, file.path)
        self.backups.keep_latest(pieces, snapshot.campaign, digest)
        self.backups.drop_rescue()
        self._journal.tidy(snapshot, digest)

    def _note_written(self, snapshot: Snapshot) -> None:
        self._written, self.saved_at = snapshot, datetime.now()
        self.problem, self.rescue, self._rescued = "", None, None
        self.news, self._news_once_saved = self._news_once_saved or self.news, ""

    def _note_failure(self, failure: Exception, campaign: AnyCampaign) -> None:
        self._written = None
        if self.rescue is None or self._rescued is not campaign:
            self.rescue = self.backups.rescue(self._encoder.pieces(campaign), campaign)
            self._rescued = campaign
        rescue = "File › Backups has a rescue copy." if self.rescue else "There is no room for a rescue copy."
        self.problem = f"{_cause(self.path, failure)} {rescue}"

    def _give_way(self) -> None:
        """Releases the GIL, which the window's thread would otherwise wait for at each Qt call."""
        if threading.current_thread() is self._thread:
            time.sleep(_REST_SECONDS)

    def _keep_saving(self) -> None:
        while True:
            # A failing disk is tried less often than a sound one is looked at.
            changed = self._changed.wait(4 * _WATCH_SECONDS if self.problem else _WATCH_SECONDS)
            # Waiting a moment leaves the processor to the repaint that follows a key press.
            if self._closed.wait(_SETTLE_SECONDS):
                return
            self._changed.clear()
            before, behind = self.problem, not self.saved
            if not (before and self._idle_rewrites > _MOST_IDLE_REWRITES):
                self.flush()
            if changed or behind or self.news or self.problem != before:
                self.on_saved()


def _cause(path: Path, failure: Exception) -> str:
    if isinstance(failure, OSError):
        return f"{path.name} cannot be saved: {failure.strerror}."
    return str(failure)


def _untitled_path(name: str) -> Path:
    with contextlib.suppress(OSError):
        untitled_folder().mkdir(parents=True, exist_ok=True)
    paths = (
        untitled_folder() / f"{file_name(name)} {n}{campaign_file.EXTENSION}" for n in itertools.count(1)
    )
    # Its backups' folder reserves the name of a campaign that has yet to be written.
    return next(path for path in paths if not (path.exists() or backup_folder.last_at(path)))
