"""Finds the folder that has a campaign's backups and undo history, wherever its file has gone.

A folder is called `PLACE+ID`: a hash of the file's path, and the campaign's id. The id finds it after a
move, and the place keeps two copies of a campaign apart. Format 1 had no ids: its folders are called `PLACE`.
"""

import contextlib
import hashlib
import os
import shutil
from pathlib import Path

from tracker.storage.campaign.backups import RESCUE, Backups, Role, path_noted_in, relabel, stamp_of
from tracker.storage.campaign.campaign_file import EXTENSION
from tracker.storage.folders import backup_roots, file_name


def _place(path: Path) -> str:
    where = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:12]
    return f"{file_name(path.stem)} {where}"


def _names(pattern: str) -> list[str]:
    """The names of the backup folders that match, the most recently used first."""
    used: dict[str, float] = {}
    for root in backup_roots():
        with contextlib.suppress(OSError):
            used |= {folder.name: folder.stat().st_mtime for folder in root.glob(pattern)}
    return sorted(used, key=used.__getitem__, reverse=True)


def _has_lost_its_file(name: str) -> bool:
    paths = list(filter(None, (path_noted_in(root / name) for root in backup_roots())))
    return bool(paths) and not os.path.exists(paths[0])  # noqa: PTH110 - this one never raises


def last_at(path: Path) -> Backups | None:
    """The backups of whatever campaign was last at that path, for when its file cannot say."""
    return next((Backups(name, path) for name in _names(f"{_place(path)}*")), None)


def last_unsaved() -> Path | None:
    """The campaign that was played last, if that play is not in its file."""
    copies: list[Path] = []
    for root in backup_roots():
        with contextlib.suppress(OSError):
            copies += [
                *root.glob(f"*/*{Role.LATEST}{EXTENSION}"),
                *root.glob(f"*/*{Role.OFFERED}{EXTENSION}"),
            ]
    newest = max(copies, key=stamp_of, default=None)
    return path_noted_in(newest.parent) if newest and newest.stem.endswith(Role.OFFERED) else None


def id_for_format_1(path: Path, digest: str) -> str:
    """The id of the folder at this place or with this very file in it, or else one made from the content."""
    names = _names(f"{_place(path)}*") or _holding(path, digest, "*+*")
    return next((name.partition("+")[2] for name in names if "+" in name), digest[:16])


def _holding(path: Path, digest: str, pattern: str, role: Role | None = None) -> list[str]:
    names = _names(pattern)
    return [name for name in names if any(b.digest == digest for b in Backups(name, path).listed(role))]


def claim(path: Path, campaign_id: str, digest: str, *, format_1: bool = False) -> Backups:
    """The backups of the campaign whose file has that digest. They are fetched if it was moved or copied."""
    place = _place(path)
    backups = Backups(f"{place}+{campaign_id}", path)
    if _names(place):
        _transfer(place, backups.name, move=True)
        _offer_format_1_rescues(backups, path)
    same_campaign = f"*+{campaign_id}"
    sources = _holding(path, digest, same_campaign, Role.LATEST)
    if not sources and not _names(backups.name):
        sources = list(filter(_has_lost_its_file, _names(same_campaign)))
        if format_1 and not sources:
            sources = _holding(path, digest, "*")
    if sources and backups.name not in sources:
        _transfer(sources[0], backups.name, move=_has_lost_its_file(sources[0]))
    with contextlib.suppress(OSError):
        backups.note_path(backups.folder)
        # What a killed process left half written.
        for leftover in backups.folder.glob(".*.tmp"):
            leftover.unlink()
    return backups


def follow(backups: Backups, path: Path) -> Backups:
    """Copy the backups to the folder for a new path, or move them if the old file is gone. For Save as."""
    following = Backups(f"{_place(path)}+{backups.name.partition('+')[2]}", path)
    _transfer(backups.name, following.name, move=_has_lost_its_file(backups.name))
    with contextlib.suppress(OSError):
        following.note_path(following.folder)
    return following


def _offer_format_1_rescues(backups: Backups, path: Path) -> None:
    with contextlib.suppress(OSError):
        for backup in backups.listed():
            if backup.name == RESCUE and backup.made.timestamp() > path.stat().st_mtime:
                relabel(backup, Role.OFFERED)


def _transfer(old_name: str, new_name: str, *, move: bool) -> None:
    for root in backup_roots():
        old, new = root / old_name, root / new_name
        with contextlib.suppress(OSError):
            if move and not new.exists():
                old.rename(new)
                continue
            files = list(old.iterdir())
            new.mkdir(exist_ok=True)
            known = {stamp_of(file) for file in new.glob(f"*{EXTENSION}")}
            for file in files:
                if stamp_of(file) not in known:
                    shutil.copyfile(file, new / file.name)
            if move:
                shutil.rmtree(old)
