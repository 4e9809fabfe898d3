"""A campaign's file while it is open: locked, backed up, and watched for changes from outside."""

import contextlib
import hashlib
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign
from tracker.storage.atomic import sweep, write_atomically
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.lock import Lock

BACKUP_SECONDS = 300


def digest_of(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


class GuardedFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.digest = ""
        """Of what this app last read or wrote there."""
        self._lock: Lock | None = None
        self._stamp: tuple[int, int] | None = None
        self._backed_up: float | None = None
        self._unkept: tuple[list[bytes], AnyCampaign] | None = None
        """What was last read or written, until there is a backup of it."""
        self._rescued = self._overwritten = False

    def lock(self) -> None:
        if self._lock is None:
            self._lock = Lock(self.path)
            sweep(self.path)

    def read(self) -> bytes:
        self._stamp = self._stat()
        content = campaign_file.read(self.path)
        self.digest = digest_of([content])
        return content

    def opened(self, content: bytes, campaign: AnyCampaign) -> None:
        """It is backed up before it is first written over."""
        self._unkept = ([content], campaign)

    def write(self, pieces: list[bytes], digest: str, campaign: AnyCampaign) -> None:
        """Raises OSError, and then the file is as it was."""
        if self._backed_up is None or time.monotonic() - self._backed_up > BACKUP_SECONDS:
            self._back_up()
        write_atomically(self.path, pieces)
        self._stamp, self.digest, self._unkept = self._stat(), digest, (pieces, campaign)
        self._overwritten = False
        if self._rescued:
            self._rescued = False
            self._drop_rescues()

    def is_as_written(self) -> bool:
        return not self._overwritten and self._stamp is not None and self._stat() == self._stamp

    def keep_outside_change(self) -> Path | None:
        """If something else has rewritten the file, copy its version aside and say where. Raises OSError."""
        stamp = self._stat()
        if stamp is None or stamp == self._stamp or not self.digest:
            return None
        content, aside = self.path.read_bytes(), None
        if digest_of([content]) != self.digest:
            self._back_up("Before a change from outside")
            names = (f"{self.path.stem} (changed elsewhere {n}){self.path.suffix}" for n in range(1, 100_000))
            aside = next(path for name in names if not (path := self.path.with_name(name)).exists())
            write_atomically(aside, content)
            self._overwritten = True
        self._stamp = stamp
        return aside

    def rescue(self, pieces: list[bytes], campaign: AnyCampaign) -> Path | None:
        """Keep what cannot be saved in the app's own folder, or failing that among the temporary files."""
        from tracker.storage.campaign import backups

        with contextlib.suppress(OSError):
            path = backups.make(self.path, pieces, campaign, backups.RESCUE)
            if self._rescued:
                self._drop_rescues(but=path)
            self._rescued = True
            return path
        with contextlib.suppress(OSError):
            write_atomically(path := Path(tempfile.gettempdir()) / f"Rescued {self.path.name}", pieces)
            return path
        return None

    def has_newer_rescue(self) -> bool:
        from tracker.storage.campaign import backups

        return any(backup.name == backups.RESCUE for backup in backups.listed(self.path)[:1])

    def close(self) -> None:
        if self._backed_up is not None:
            self._back_up()
        if self._lock:
            self._lock.release()
            self._lock = None

    def _drop_rescues(self, but: Path | None = None) -> None:
        """Only this run's last one: an earlier run's may be all that is left of its play."""
        from tracker.storage.campaign import backups

        rescues = [b for b in backups.listed(self.path) if b.name == backups.RESCUE and b.path != but]
        for backup in rescues[:1]:
            backups.remove(backup)

    def _back_up(self, name: str = "") -> None:
        from tracker.storage.campaign import backups

        self._backed_up = time.monotonic()
        if self._unkept is None:
            return
        (pieces, campaign), known = self._unkept, backups.listed(self.path)
        if not campaign_file.is_current(b"".join(pieces[:4])[:200]):
            name = name or "As it was before this version rewrote it"
        # A backup that cannot be made must not stop the save.
        with contextlib.suppress(OSError, Refusal):
            if name or not known or known[0].digest != self.digest:
                backups.make(self.path, pieces, campaign, name, self.digest)

    def _stat(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
