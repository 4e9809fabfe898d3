"""The GM's own library, which every campaign of a rule set shares."""

import contextlib
import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from pydantic import TypeAdapter

from tracker.core.errors import Refusal
from tracker.core.state.library import Template
from tracker.storage.atomic import write_atomically
from tracker.storage.campaign.migrations import upgraded
from tracker.storage.folders import data_folder

_SHELF = TypeAdapter(tuple[Template, ...])
_MOST_REMOVED = 50


def _path(name: str) -> Path:
    return data_folder() / "library" / f"{name}.json"


@lru_cache(maxsize=2)
def _read(path: Path, version: tuple[int, ...]) -> tuple[Template, ...]:
    return _SHELF.validate_python(json.loads(path.read_bytes(), object_hook=upgraded))


def load(rules: str) -> tuple[Template, ...]:
    path = _path(rules)
    try:
        if not path.exists():
            return ()
        stat = path.stat()
        return _read(path, (stat.st_mtime_ns, stat.st_size, stat.st_ino))
    except (OSError, ValueError, RecursionError) as error:
        raise Refusal(
            f"Your own library cannot be read, and has been left alone. It is at {path}."
        ) from error


def readable(rules: str) -> tuple[Template, ...]:
    """Like `load`, but a damaged file counts as empty, so that it cannot stop a fight."""
    with contextlib.suppress(Refusal):
        return load(rules)
    return ()


def save(rules: str, templates: Iterable[Template]) -> None:
    # Pictures stay with the campaign that has them.
    bare = (t.but(data={**t.data, "picture": ""}) if t.data.get("picture") else t for t in templates)
    try:
        _path(rules).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(rules), _SHELF.dump_json(tuple(bare), indent=1))
    except OSError as error:
        raise Refusal(f"Your own library cannot be saved: {error.strerror}.") from error


def removed(rules: str) -> tuple[Template, ...]:
    """What was deleted or replaced, the latest first. Undo does not cover this library."""
    return readable(f"{rules}.removed")


def set_aside(rules: str, templates: Iterable[Template]) -> None:
    latest = list(templates)
    earlier = [template for template in removed(rules) if template not in latest]
    save(f"{rules}.removed", [*latest, *earlier[:_MOST_REMOVED]])
