"""Lets one process at a time write a campaign. The system drops the lock when its owner dies."""

import contextlib
from pathlib import Path

from tracker.core.errors import Refusal


class AlreadyOpen(Refusal):
    """Someone else has the campaign open."""


class Lock:
    """Locks a file beside the campaign, since a lock on the campaign itself is lost when that is replaced."""

    def __init__(self, campaign: Path) -> None:
        import filelock

        self._lock = filelock.FileLock(campaign.with_name(f".{campaign.name}.lock"), thread_local=False)
        try:
            # Where no lock can be made, as in a read-only folder, nothing can be written either.
            if campaign.parent.is_dir():
                self._lock.acquire(timeout=0)
        except filelock.Timeout as held:
            raise AlreadyOpen(f"{campaign.name} is open in another window. Close it there first.") from held
        except (OSError, NotImplementedError):
            pass

    def release(self) -> None:
        with contextlib.suppress(OSError):
            self._lock.release()
