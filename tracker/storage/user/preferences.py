"""Settings of this user and screen, such as recent files. No campaign data is kept here."""

import contextlib
import json
from pathlib import Path
from typing import Any

from tracker.storage.atomic import write_atomically
from tracker.storage.folders import data_folder

_MOST_RECENT = 10


class Preferences:
    def __init__(self) -> None:
        self._path = data_folder() / "preferences.json"
        self._values: dict[str, Any] = {}
        with contextlib.suppress(OSError, ValueError, TypeError):
            self._values = dict(json.loads(self._path.read_bytes()))

    def get(self, key: str, default: Any) -> Any:
        """The default also stands in for a value of the wrong type."""
        value = self._values.get(key)
        return value if isinstance(value, type(default)) else default

    def set(self, key: str, value: Any) -> None:
        if self._values.get(key) != value:
            self._values[key] = value
            with contextlib.suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._path, json.dumps(self._values, indent=1).encode())

    @property
    def recent(self) -> list[Path]:
        return [Path(path) for path in self.get("recent", []) if isinstance(path, str)]

    def note_recent(self, path: Path, instead_of: Path | None = None) -> None:
        others = (str(other) for other in self.recent if other not in (path, instead_of))
        self.set("recent", [str(path), *others][:_MOST_RECENT])
