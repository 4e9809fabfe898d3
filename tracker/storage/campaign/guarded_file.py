"""A campaign's file while it is open: locked, and watched for changes from outside."""

import errno
import itertools
import os
import stat
from collections.abc import Sequence
from pathlib import Path

from tracker.storage.atomic import sweep, write_atomically
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.campaign_file import digest_of
from tracker.storage.campaign.lock import Lock


class GuardedFile:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.digest = ""
        """The digest of the file when it was last read or written; empty while there is no file."""
        self._lock: Lock | None = None
        self._stamp: tuple[int, ...] | None = None
        """The file's status when it was last read. While that is the same, so is its content."""

    def lock(self) -> None:
        if self._lock is None:
            self._lock = Lock(self.path)
            sweep(self.path)

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def read(self) -> bytes:
        content = campaign_file.read(self.path)
        self.digest = digest_of([content])
        return content

    def write(self, pieces: Sequence[bytes], digest: str) -> None:
        """Raises OSError, and then the file is as it was."""
        # Replacing a file asks only its folder's leave, so the file's own mark has to be looked at.
        if self.path.exists() and not (
            self.path.stat().st_mode & stat.S_IWUSR and os.access(self.path, os.W_OK)
        ):
            raise PermissionError(errno.EACCES, "It is marked read-only")
        write_atomically(self.path, pieces)
        self._stamp, self.digest = None, digest

    def check(self) -> str:
        """Say what something else has done to the file, after copying its version aside. Raises OSError."""
        name = self.path.name
        try:
            status = self.path.stat()
        except FileNotFoundError:
            was_there, self.digest, self._stamp = bool(self.digest), "", None
            return f"{name} was deleted or moved, and has been written again." if was_there else ""
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        if stamp == self._stamp:
            return ""
        content = campaign_file.read(self.path)
        digest = digest_of([content])
        if digest == self.digest:
            news = ""
        elif content:
            news = f"Something else changed {name}. Its version is kept as {self._set_aside(content).name}."
        else:
            news = f"Something else emptied {name}. It has been written again."
        self._stamp, self.digest = stamp, digest
        return news

    def _set_aside(self, content: bytes) -> Path:
        paths = (self.path.with_stem(f"{self.path.stem} (changed elsewhere {n})") for n in itertools.count(1))
        aside = next(path for path in paths if not path.exists() or path.read_bytes() == content)
        write_atomically(aside, content)
        return aside
