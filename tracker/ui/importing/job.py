"""Reads files off the window's thread, so that a long import shows progress and can be cancelled."""

import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

from tracker.core.engine.table import AnyTable, Table
from tracker.core.errors import Refusal
from tracker.storage.importers import reader
from tracker.storage.importers.found import Choices, Found, Source


class Job:
    def __init__(self, table: AnyTable, sources: Sequence[Source], choices: Mapping[int, Choices]) -> None:
        self.share = 0.0
        self.finds: list[Found] = []
        self._table: AnyTable = Table(table.rules, table.campaign)
        self._sources, self._choices, self._cancelled = sources, dict(choices), False
        self._thread = threading.Thread(target=self._read_all, name="import", daemon=True)
        self._thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether it has finished."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self._cancelled = True

    def _progress(self, share: float) -> None:
        if self._cancelled:
            raise Refusal("The import was cancelled.")
        self.share = (len(self.finds) + share) / len(self._sources)

    def _read_all(self) -> None:
        for index, source in enumerate(self._sources):
            how = (self._choices.get(index, Choices()), self._progress)
            if self._cancelled:
                return
            if isinstance(source, Path):
                self.finds.append(reader.read_path(self._table, source, *how))
            else:
                content = source.text.encode(errors="replace")
                self.finds.append(reader.read(self._table, "the pasted text", content, *how))
