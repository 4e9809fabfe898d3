"""Copies of a campaign's file, kept in the app's own folder and thinned as they age."""

import contextlib
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign
from tracker.storage.atomic import write_atomically
from tracker.storage.campaign import campaign_file, integrity
from tracker.storage.campaign.campaign_file import EXTENSION, digest_of
from tracker.storage.folders import backup_roots

RESCUE = "Rescue copy"
BACKUP_SECONDS = 300
PATH_FILE = "campaign path.txt"
_NEWEST_KEPT = 12


class Role(StrEnum):
    """What a backup is for. It ends the file's name, because a rename works even on a full disk."""

    ROUTINE = ""
    LATEST = "latest"
    """What was last saved on this computer. The next save replaces it."""
    OFFERED = "offered"
    """Play that the campaign's file lacks. It is offered at each opening until the GM answers."""
    ANSWERED = "answered"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    role: Role = Role.ROUTINE
    encounter: str = ""
    round: int = 0
    name: str = ""
    """A backup with a name is never deleted automatically."""
    digest: str = ""

    @property
    def title(self) -> str:
        if self.name or self.role is Role.ROUTINE:
            return self.name
        return "Last saved" if self.role is Role.LATEST else "Before a change from outside"

    @property
    def when_and_where(self) -> str:
        where = f"{self.encounter}, round {self.round}" if self.round else self.encounter
        return f"{self.made.astimezone():%a %d %b, %H:%M} ({where})"


class Backups:
    """The backups of the campaign at `campaign_path`, in the folder called `name`."""

    def __init__(self, name: str, campaign_path: Path) -> None:
        self.name, self._campaign_path = name, campaign_path
        self.folder, self._spare_folder = (root / name for root in backup_roots())
        self._latest: Backup | None = None
        self._rescue: Backup | None = None
        """This run's rescue copy. An earlier run's is kept, as it may be the only copy of its play."""
        self._next_routine = 0.0

    def listed(self, role: Role | None = None) -> list[Backup]:
        """Newest first."""
        found: list[Backup] = []
        for folder in (self.folder, self._spare_folder):
            with contextlib.suppress(OSError):
                found += filter(None, map(_read, folder.glob(f"*{role or ''}{EXTENSION}")))
        return sorted(found, key=lambda backup: backup.made, reverse=True)

    def last_good(self) -> Backup | None:
        for backup in self.listed():
            with contextlib.suppress(Refusal):
                campaign = campaign_file.load(backup.path)
                integrity.check(campaign)
                # Another campaign can be here too, as the file that Save as replaced.
                if campaign.id in ("", self.name.partition("+")[2]):
                    return backup
        return None

    def compare_with_file(self, digest: str, *, saved_here_last: bool) -> None:
        """On opening: put what was last saved here on offer, unless the file holds it or followed it."""
        for index, backup in enumerate(self.listed(Role.LATEST)):
            if index == 0 and backup.digest == digest:
                self._latest = backup
            elif index == 0 and not saved_here_last:
                relabel(backup, Role.OFFERED)
            else:
                relabel(backup, Role.ROUTINE)
        for backup in self.listed(Role.OFFERED):
            if backup.digest == digest:
                relabel(backup, Role.ANSWERED)

    def make(self, pieces: Sequence[bytes], campaign: AnyCampaign | None, name: str) -> Backup:
        """Raises OSError. `campaign` is what the pieces hold, if they can be read."""
        return self._write(self.folder, pieces, campaign, Role.ROUTINE, name, digest_of(pieces))

    def keep_latest(
        self, pieces: Sequence[bytes], campaign: AnyCampaign, digest: str, name: str = ""
    ) -> None:
        """Copy what the file holds. Every few minutes the copy before it stays, as a routine backup."""
        previous = self._latest
        if previous and previous.digest == digest:
            return
        self._latest = None
        # A backup that cannot be made must not stop the save.
        with contextlib.suppress(OSError):
            self._latest = self._write(self.folder, pieces, campaign, Role.LATEST, name, digest)
        if previous is None:
            return
        if self._latest and time.monotonic() < self._next_routine:
            remove(previous)
            return
        relabel(previous, Role.ROUTINE)
        self._next_routine = time.monotonic() + BACKUP_SECONDS
        for backup in surplus(self.listed(), datetime.now(UTC)):
            remove(backup)

    def rescue(self, pieces: Sequence[bytes], campaign: AnyCampaign) -> Backup | None:
        """Keep what cannot be saved: with the backups, or failing that among the temporary files."""
        digest = digest_of(pieces)
        if self._rescue and self._rescue.digest == digest:
            return self._rescue
        for folder in (self.folder, self._spare_folder):
            with contextlib.suppress(OSError):
                newer = self._write(folder, pieces, campaign, Role.OFFERED, RESCUE, digest)
                self.drop_rescue()
                self._rescue = newer
                return newer
        return None

    def drop_rescue(self) -> None:
        if self._rescue:
            remove(self._rescue)
            self._rescue = None

    def note_path(self, folder: Path) -> None:
        """Record the campaign's path in the folder, whose name is only a hash of it. Raises OSError."""
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        if path_noted_in(folder) != self._campaign_path:
            write_atomically(folder / PATH_FILE, json.dumps(str(self._campaign_path)).encode())

    def _write(
        self,
        folder: Path,
        pieces: Sequence[bytes],
        campaign: AnyCampaign | None,
        role: Role,
        name: str,
        digest: str,
    ) -> Backup:
        self.note_path(folder)
        now = datetime.now(UTC)
        path = _with_role(folder / f"{now:%Y-%m-%d %H.%M.%S.%f}Z{EXTENSION}", role)
        backup = Backup(path, now, role, name=name, digest=digest)
        if campaign:
            backup = replace(backup, encounter=campaign.encounter.name, round=campaign.encounter.clock.round)
        facts = {key: getattr(backup, key) for key in ("encounter", "round", "name", "digest")}
        try:
            _facts_path(path).write_text(json.dumps(facts), "utf-8")
            write_atomically(path, pieces)
        except OSError:
            remove(backup)
            raise
        return backup


def path_noted_in(folder: Path) -> Path | None:
    with contextlib.suppress(OSError, ValueError, TypeError):
        return Path(json.loads((folder / PATH_FILE).read_bytes()))
    return None


def stamp_of(path: Path) -> str:
    return path.stem.partition("_")[0]


def _with_role(path: Path, role: Role) -> Path:
    return path.with_stem(f"{stamp_of(path)}_{role}".rstrip("_"))


def _facts_path(path: Path) -> Path:
    return path.with_name(f"{stamp_of(path)}.json")


def _read(path: Path) -> Backup | None:
    stamp, _, role = path.stem.partition("_")
    try:
        made = datetime.strptime(stamp.removesuffix("Z"), "%Y-%m-%d %H.%M.%S.%f")
        # Format 1's backups are named in local time, with no Z.
        made = made.replace(tzinfo=UTC) if stamp.endswith("Z") else made.astimezone(UTC)
        backup = Backup(path, made, Role(role))
    except ValueError:
        return None
    with contextlib.suppress(OSError, ValueError, TypeError):
        return replace(backup, **json.loads(_facts_path(path).read_bytes()))
    return backup


def relabel(backup: Backup, role: Role) -> None:
    with contextlib.suppress(OSError):
        backup.path.replace(_with_role(backup.path, role))


def remove(backup: Backup) -> None:
    with contextlib.suppress(OSError):
        backup.path.unlink(missing_ok=True)
        _facts_path(backup.path).unlink()


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """Keeps the newest twelve, then one an hour for a day, one a day for a month, and one a week."""
    seen, extra = set(), []
    routine = (backup for backup in backups if backup.role is Role.ROUTINE and not backup.name)
    for index, backup in enumerate(routine):
        age = now - backup.made
        if age < timedelta(days=1):
            period = f"{backup.made:%Y-%m-%d %H}"
        elif age < timedelta(days=31):
            period = f"{backup.made:%Y-%m-%d}"
        else:
            period = f"{backup.made:%G week %V}"
        if period in seen and index >= _NEWEST_KEPT:
            extra.append(backup)
        seen.add(period)
    return extra
