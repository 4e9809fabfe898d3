"""How much a file may hold, and ways of reading one that stop at those limits."""

import io
import json
import re
import zipfile
import zlib
from pathlib import Path
from typing import Any

from tracker.core.errors import Refusal

MOST_MEGABYTES = 200
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_WORKBOOK_MEGABYTES = 50
MOST_CSV_MEGABYTES = 5
MOST_CELLS = 1_000_000
MOST_CHARACTERS = 10_000_000
MOST_SHEETS = 100
MOST_MEGAPIXELS = 100
MOST_ROWS = 20_000
MOST_STAT_BLOCK_CHARACTERS = 200_000
MOST_COLUMNS = 1_000
MOST_WALLS = 20_000
MOST_IN_ARCHIVE = 5_000
DEEPEST = 64


def read_file(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refusal("It is a folder, not a file. For a Foundry pack, export its entries as JSON.")
        if path.stat().st_size > MOST_BYTES:
            raise Refusal(f"It is larger than the limit of {MOST_MEGABYTES} MB.")
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"It cannot be opened: {error.strerror}.") from error


def check_size(size: int, megabytes: int, of_what: str) -> None:
    if size > megabytes * 2**20:
        raise Refusal(f"It is larger than the limit of {megabytes} MB{of_what}. Split it into several files.")


def check_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Refusal(
            f"Its cells span more than the limit of {MOST_CELLS:,}. Delete any stray ones far from the rest."
        )


def check_rows(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Refusal(f"It has more than the limit of {MOST_ROWS:,} rows. Split it into several files.")


def is_archive(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def unzip(content: bytes, megabytes: int = MOST_MEGABYTES) -> dict[str, bytes]:
    """Every file in the archive, by name. Nothing is written to disk."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > MOST_IN_ARCHIVE:
                raise Refusal(f"It holds more than the limit of {MOST_IN_ARCHIVE:,} files.")
            if sum(member.file_size for member in members) > megabytes * 2**20:
                raise Refusal(f"It would unpack to more than the limit of {megabytes} MB.")
            files = {}
            for member in members:
                if re.search(r"^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)", member.filename):
                    raise Refusal(f"It would unpack outside its own folder, to {member.filename}.")
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refusal("It is compressed in a way that this app does not read.")
                with archive.open(member) as file:
                    # Asking for the stated size keeps a file that lies about it from unpacking further.
                    files[member.filename] = file.read(member.file_size + 1)
            return files
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise Refusal("It is damaged, cut short or locked with a password.") from error


def parse_json(text: str, first_line: int = 1) -> Any:
    too_deep = Refusal(f"It is nested more than the limit of {DEEPEST} levels deep.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        line = error.lineno + first_line - 1
        raise Refusal(f"It is damaged or cut short at line {line}, column {error.colno}.") from error
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise Refusal("It has a number that is far too long.") from error
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(DEEPEST):
        nests = (each.values() if isinstance(each, dict) else each for each in level)
        level = [inner for nest in nests for inner in nest if isinstance(inner, dict | list)]
        if not level:
            return data
    raise too_deep
