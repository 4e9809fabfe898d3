"""Replaces a file whole or not at all."""

import contextlib
import glob
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

_RETRY_SECONDS = (0.01, 0.03, 0.1, 0.2, 0.4)


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Raises OSError, and then the old file is as it was."""
    path = path.resolve()
    sibling = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with sibling.open("wb", buffering=1 << 20) as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            sync(file)
        with contextlib.suppress(OSError):
            sibling.chmod(path.stat().st_mode | stat.S_IWUSR)
        _with_retries(lambda: sibling.replace(path))
    except OSError:
        with contextlib.suppress(OSError):
            sibling.unlink()
        raise
    if os.name == "posix":
        # Some network and FAT mounts cannot sync a folder; the file itself is safe by now.
        with contextlib.suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def sweep(path: Path) -> None:
    """Remove what a killed process left half written. Only the file's one writer may call this."""
    with contextlib.suppress(OSError):
        for leftover in path.parent.glob(f".{glob.escape(path.name)}.*.tmp"):
            leftover.unlink()


def sync(file: BinaryIO) -> None:
    """Wait until what was written is on the drive."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        # There, fsync stops at the drive's own cache. Network drives refuse the full flush.
        with contextlib.suppress(OSError):
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def remove(path: Path) -> None:
    _with_retries(lambda: path.unlink(missing_ok=True))


def _with_retries(change: Callable[[], object]) -> None:
    # On Windows, antivirus and sync tools hold a file for a moment after each write.
    for pause in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()
