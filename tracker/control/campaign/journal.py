"""Undo history and the waiting prompt, kept on disk so that they outlast a restart.

Lines are only ever added. A step holds patches both ways; a mark says which steps go with the file that has
a given digest. The mark is written before that file, so whichever file survives a crash has its mark.
"""

import contextlib
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tracker.control.play.history import UndoStep
from tracker.core.run import ActionRun
from tracker.core.state.campaign import AnyCampaign
from tracker.storage.atomic import sync, write_atomically
from tracker.storage.campaign.migrations import upgraded
from tracker.storage.campaign.patches import difference, patched

KEPT_STEPS = 250
_MOST_LINES = 2000
Record = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """All that a restart should bring back."""

    campaign: AnyCampaign
    done: tuple[UndoStep, ...] = ()
    undone: tuple[UndoStep, ...] = ()
    pending: ActionRun | None = None


def _line(record: Record) -> bytes:
    text = json.dumps(record, separators=(",", ":")).encode()
    return b"\n%08x %s" % (zlib.crc32(text), text)


def _described(step: UndoStep, *, both_ways: bool = True) -> Record:
    return {
        "label": step.label,
        "play": step.run and step.run.model_dump(mode="json", exclude_defaults=True),
        "back": difference(step.after, step.before),
        "forth": difference(step.before, step.after) if both_ways else None,
        "replaces": step.replaces,
        "replayed": [_described(inner, both_ways=False) for inner in step.replayed],
    }


def _step(record: Record, before: AnyCampaign | None, after: AnyCampaign | None) -> UndoStep:
    """Rebuilds an undo step from its record and either the state before it or the state after."""
    end: AnyCampaign = after or patched(before, record["forth"])
    play = record["play"] and ActionRun.model_validate(record["play"])
    replayed = _steps_back(record["replayed"], end)
    return UndoStep(
        record["label"], before or patched(end, record["back"]), end, play, record["replaces"], replayed
    )


def _steps_back(records: list[Record], last: AnyCampaign) -> tuple[UndoStep, ...]:
    steps: list[UndoStep] = []
    for record in reversed(records):
        steps.append(_step(record, None, steps[-1].before if steps else last))
    return tuple(reversed(steps))


class Journal:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "history.log"
        self.last_digest = ""
        """The digest of the file that the previous run wrote last, or was about to write."""
        self._numbers: dict[UndoStep, int] = {}
        self._last_number = 0
        self._lines = 0

    def restore(self, campaign: AnyCampaign, digest: str) -> Snapshot | None:
        """Read the undo history. If it belongs to another file, set it aside and return None."""
        records = list(self._records())
        steps = {record["step"]: record for record in records if "step" in record}
        self.last_digest = next((record["file"] for record in reversed(records) if "file" in record), "")
        mark = next((record for record in reversed(records) if record.get("file") == digest), None)
        if mark is not None:
            with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
                done = _steps_back([steps[number] for number in mark["done"]], campaign)
                undone: list[UndoStep] = []
                for number in reversed(mark["undone"]):
                    undone.insert(0, _step(steps[number], undone[0].after if undone else campaign, None))
                pending = mark["pending"] and ActionRun.model_validate(mark["pending"])
                self._numbers = dict(zip((*done, *undone), mark["done"] + mark["undone"], strict=True))
                self._last_number, self._lines = max(steps, default=0), len(records)
                return Snapshot(campaign, done, tuple(undone), pending)
        self._set_aside()
        return None

    def restart(self, snapshot: Snapshot, digest: str) -> None:
        """Write this history in place of whatever is there."""
        self._set_aside()
        self.note(snapshot, digest)

    def _set_aside(self) -> None:
        with contextlib.suppress(OSError):
            self._path.replace(self._path.with_name("history set aside.log"))

    def note(self, snapshot: Snapshot, digest: str) -> None:
        """Append the new steps and a mark. A write error is ignored, so that it cannot stop a save."""
        numbers, lines = self._fresh_lines(snapshot, digest, self._numbers)
        with contextlib.suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.writelines(lines)
                sync(file)
            self._numbers, self._lines = numbers, self._lines + len(lines)

    def tidy(self, snapshot: Snapshot, digest: str) -> None:
        """Once the file is safely written, drop the lines that only older files needed."""
        if self._lines > _MOST_LINES:
            wanted = set(self._numbers.values())
            with contextlib.suppress(OSError):
                kept = [line for line in self._path.read_bytes().split(b"\n") if _number_of(line) in wanted]
                write_atomically(
                    self._path,
                    [b"\n" + line for line in kept] + self._fresh_lines(snapshot, digest, self._numbers)[1],
                )
                self._lines = len(kept)

    def _fresh_lines(
        self, snapshot: Snapshot, digest: str, known: dict[UndoStep, int]
    ) -> tuple[dict[UndoStep, int], list[bytes]]:
        done, undone = snapshot.done[-KEPT_STEPS:], snapshot.undone[-KEPT_STEPS:]
        numbers, lines = {}, []
        for step in (*done, *undone):
            if step not in known:
                self._last_number += 1
                lines.append(_line({"step": self._last_number, **_described(step)}))
            numbers[step] = known.get(step, self._last_number)
        mark = {
            "file": digest,
            "done": [numbers[step] for step in done],
            "undone": [numbers[step] for step in undone],
            "pending": snapshot.pending and snapshot.pending.model_dump(mode="json", exclude_defaults=True),
        }
        return numbers, [*lines, _line(mark)]

    def _records(self) -> Iterator[Record]:
        """The journal's records, without any line that fails its checksum after a crash."""
        with contextlib.suppress(OSError):
            for line in self._path.read_bytes().split(b"\n"):
                if line[:8] == b"%08x" % zlib.crc32(line[9:]):
                    yield json.loads(line[9:], object_hook=upgraded)


def _number_of(line: bytes) -> int | None:
    number = line[9:40].removeprefix(b'{"step":').partition(b",")[0]
    return int(number) if number.isdigit() else None
