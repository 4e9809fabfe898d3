"""A campaign's pictures: in a folder beside its file, and named by their content."""

import contextlib
import hashlib
import re
import struct
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tracker.core.errors import Refusal
from tracker.core.state.campaign import AnyCampaign, AnyEncounter, Setup
from tracker.storage.atomic import write_atomically
from tracker.storage.folders import picture_copies_folder
from tracker.storage.limits import MOST_MEGAPIXELS

_NAME = re.compile(r"[0-9a-f]{24}(-turned)?\.(png|jpg|webp)")
TURNED = "-turned"
"""In the name of a photo to be shown by its EXIF orientation. Older maps were drawn over theirs as it lay."""
_ORIENTATION_TAG = 0x0112
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class Picture(NamedTuple):
    name: str
    width: int
    height: int
    content: bytes


def folder_of(campaign_path: Path) -> Path:
    return campaign_path.with_name(f"{campaign_path.stem} pictures")


def is_name(name: str) -> bool:
    """A campaign file can come from anyone, so only a name of our own making is ever opened."""
    return _NAME.fullmatch(name) is not None


def format_of(content: bytes) -> str:
    """The extension that the bytes call for; empty if they are no picture."""
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    if content.startswith(b"\xff\xd8\xff"):
        return "jpg"
    return "webp" if content[:4] + content[8:12] == b"RIFFWEBP" else ""


def _size(content: bytes, kind: str) -> tuple[int, ...]:
    if kind == "png":
        return struct.unpack_from(">II", content, 16)
    if kind == "jpg":
        at = 2
        while content[at + 1] not in _JPEG_FRAMES:
            at += 1 if content[at + 1] == 0xFF else 2 + struct.unpack_from(">H", content, at + 2)[0]
        return struct.unpack_from(">HH", content, at + 5)[::-1]
    if content[12:16] == b"VP8X":
        return tuple(int.from_bytes(content[at : at + 3], "little") + 1 for at in (24, 27))
    if content[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", content, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", content, 26))


def _orientation(jpeg: bytes) -> int:
    """From EXIF: 1 is upright, and 5 to 8 lie on their side."""
    tiff = jpeg[:0x20000].partition(b"Exif\0\0")[2]
    order = "<" if tiff.startswith(b"II") else ">"
    # A photo with broken EXIF is still a picture.
    with contextlib.suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", tiff, 4)
        for index in range(struct.unpack_from(f"{order}H", tiff, start)[0]):
            tag, value = struct.unpack_from(f"{order}H6xH", tiff, start + 2 + 12 * index)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    return 1


def _is_whole(content: bytes, kind: str) -> bool:
    if kind == "webp":
        return len(content) >= int.from_bytes(content[4:8], "little") + 8
    return content.rfind(b"IEND" if kind == "png" else b"\xff\xd9") > 0


def examine(content: bytes) -> Picture:
    """Reads only the header, so that a picture too large to show is refused before it is unpacked."""
    kind, damaged = format_of(content), Refusal("The picture is damaged or cut short.")
    if not kind:
        raise Refusal("The picture is not a PNG, JPEG or WebP.")
    try:
        width, height = _size(content, kind)
    except (struct.error, IndexError) as error:
        raise damaged from error
    if width * height > MOST_MEGAPIXELS * 10**6:
        raise Refusal(
            f"The picture is {width:,} × {height:,}, which is past the limit of {MOST_MEGAPIXELS} megapixels."
        )
    if not (width and height and _is_whole(content, kind)):
        raise damaged
    stem = hashlib.sha256(content).hexdigest()[:24]
    orientation = _orientation(content) if kind == "jpg" else 1
    if orientation > 1:
        stem += TURNED
    if orientation > 4:
        width, height = height, width
    return Picture(f"{stem}.{kind}", width, height, content)


def store(campaign_path: Path, pictures: Mapping[str, bytes]) -> None:
    folder = folder_of(campaign_path)
    try:
        for name, content in pictures.items():
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, content)
    except OSError as error:
        raise Refusal(f"The picture cannot be saved in {folder.name}: {error.strerror}.") from error
    if pictures:
        keep_copies(campaign_path)


def keep_copies(campaign_path: Path) -> None:
    """Copy its pictures to the app's own folder, where they outlast a move or a deletion."""
    copies = picture_copies_folder()
    with contextlib.suppress(OSError):
        for picture in folder_of(campaign_path).iterdir():
            if is_name(picture.name) and not (copies / picture.name).exists():
                copies.mkdir(parents=True, exist_ok=True)
                write_atomically(copies / picture.name, picture.read_bytes())


def in_use(campaign: AnyCampaign) -> set[str]:
    stages: list[AnyEncounter | Setup[Any, Any]] = [
        *campaign.encounters,
        *(e.prepared for e in campaign.encounters if e.prepared),
    ]
    names = {
        floor.backdrop.picture for stage in stages for floor in stage.board.every_floor if floor.backdrop
    }
    names |= {c.picture for stage in stages for c in stage.combatants.values()}
    names |= {c.picture for c in campaign.cast.values()}
    names |= {str(template.data.get("picture")) for template in campaign.library}
    return set(filter(is_name, names))


def fetch(names: Iterable[str], campaign_path: Path) -> dict[str, bytes]:
    """Read the named pictures, skipping any that are missing."""
    found = {}
    for name in sorted(names):
        for folder in (folder_of(campaign_path), picture_copies_folder()):
            with contextlib.suppress(OSError):
                found[name] = (folder / name).read_bytes()
                break
    return found


def carry(campaign: AnyCampaign, old_path: Path, new_path: Path) -> None:
    """Put each picture in use beside the file at `new_path`, unless it is there."""
    missing = (name for name in in_use(campaign) if not (folder_of(new_path) / name).exists())
    store(new_path, fetch(missing, old_path))
