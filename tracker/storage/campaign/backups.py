"""Copies of a campaign's file, kept in the app's own folder and thinned as they age."""

import contextlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign
from tracker.storage.atomic import write_atomically
from tracker.storage.campaign import campaign_file
from tracker.storage.campaign.campaign_file import EXTENSION
from tracker.storage.folders import keepsakes_folder

RESCUE = "Rescue copy"
_STAMP = "%Y-%m-%d %H.%M.%S.%f"
_NEWEST_KEPT = 12


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    encounter: str = ""
    round: int = 0
    name: str = ""
    """One with a name is never thinned out."""
    digest: str = ""


def listed(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in keepsakes_folder(campaign).glob(f"*{EXTENSION}"):
        with contextlib.suppress(ValueError):
            backup = Backup(path, datetime.strptime(path.stem, _STAMP))
            with contextlib.suppress(OSError, ValueError, TypeError):
                backup = Backup(path, backup.made, **json.loads(path.with_suffix(".json").read_bytes()))
            found.append(backup)
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def make(
    campaign: Path,
    content: bytes | Iterable[bytes],
    state: AnyCampaign | None,
    name: str = "",
    digest: str = "",
) -> Path:
    """Raises OSError. `state` is what the content holds, if it can be read."""
    now, folder = datetime.now(), keepsakes_folder(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{now:{_STAMP}}{EXTENSION}"
    facts = {"encounter": state.encounter.name, "round": state.encounter.clock.round} if state else {}
    path.with_suffix(".json").write_text(json.dumps(facts | {"name": name, "digest": digest}), "utf-8")
    write_atomically(path, content)
    for backup in surplus(listed(campaign), now):
        remove(backup)
    return path


def remove(backup: Backup) -> None:
    with contextlib.suppress(OSError):
        backup.path.unlink()
        backup.path.with_suffix(".json").unlink()


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """Keeps the newest twelve, then one an hour for a day, one a day for a month, and one a week."""
    seen, extra = set(), []
    for index, backup in enumerate(backup for backup in backups if not backup.name):
        age = now - backup.made
        pattern = "%F %H" if age < timedelta(days=1) else "%F" if age < timedelta(days=31) else "%G week %V"
        period = backup.made.strftime(pattern)
        if period in seen and index >= _NEWEST_KEPT:
            extra.append(backup)
        seen.add(period)
    return extra


def last_good(campaign: Path) -> Backup | None:
    from tracker.storage.campaign import integrity

    for backup in listed(campaign):
        with contextlib.suppress(Refusal):
            integrity.check(campaign_file.load(backup.path))
            return backup
    return None
