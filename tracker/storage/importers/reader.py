"""Tells what a file is from its content, whatever it is called, and hands it to the right reader."""

import re
from pathlib import Path

from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.storage import limits
from tracker.storage.campaign import pictures
from tracker.storage.importers import decoding, foundry, spreadsheets, tabular, vtt
from tracker.storage.importers.found import Choices, Found, Progress
from tracker.storage.importers.headings import Matcher
from tracker.storage.importers.stat_blocks import reading as stat_blocks

_NO_CHOICES = Choices()


def _no_progress(share: float) -> None:
    """The default progress callback, which does nothing."""


def read_path(
    table: AnyTable, path: Path, choices: Choices = _NO_CHOICES, progress: Progress = _no_progress
) -> Found:
    try:
        content = limits.read_file(path)
    except Refusal as refusal:
        return Found(path.name, problems=[str(refusal)])
    return read(table, path.name, content, choices, progress)


def read(
    table: AnyTable,
    name: str,
    content: bytes,
    choices: Choices = _NO_CHOICES,
    progress: Progress = _no_progress,
) -> Found:
    """Read a file's content. A fault in it is returned among the `problems`, never raised."""
    found = Found(name)
    try:
        _read(table, content, choices, found, progress)
    except Refusal as refusal:
        return Found(name, problems=[str(refusal)])
    return found


def _read(table: AnyTable, content: bytes, choices: Choices, found: Found, progress: Progress) -> None:
    if pictures.format_of(content):
        found.picture = pictures.examine(content)
        found.filled_in("The picture's scale is a guess, until you set it on the map")
        return
    if Path(found.source).suffix == ".ldb" or content.startswith(b"MANIFEST-"):
        raise Refusal("It is part of a newer Foundry pack. In Foundry, right-click an entry and Export Data.")
    if spreadsheets.is_workbook(content):
        sheets, hidden = spreadsheets.from_workbook(content)
        for name in hidden:
            found.leave_out("Hidden sheets", name)
    else:
        # Only JSON may be large, and it opens with a bracket. This spares decoding a huge spreadsheet.
        if not re.search(rb"[\[{]", content[:100]):
            _check_csv_size(content)
        text, found.encoding = decoding.decode(content, choices.encoding)
        if found.encoding and not choices.encoding:
            found.remarks.append(f"Read as {decoding.title_of(found.encoding)}; check any accented names.")
        # Text copied from a chat or a wiki comes fenced.
        if "```" in text[:20]:
            text = re.sub(r"\A\s*```\w*|```\s*\Z", "", text)
        if re.match(r'\s*(\{|\[\s*[\[{\]"])', text) or (
            text.strip() and found.source.endswith((".json", ".db"))
        ):
            _read_json(table, text, choices, found, progress)
            return
        _check_csv_size(content)
        if not (choices.columns or choices.kind) and stat_blocks.are_in(table, text):
            stat_blocks.read(table, text, found, progress)
            return
        sheets = [spreadsheets.from_text(text, Matcher(tabular.columns_of(table)).score)]
    if not any(sheet.rows for sheet in sheets):
        raise Refusal("It is empty.")
    tabular.read_grids(table, sheets, choices, found, progress)


def _check_csv_size(content: bytes) -> None:
    limits.check_size(len(content), limits.MOST_CSV_MEGABYTES, " for a spreadsheet saved as text")


def _read_json(table: AnyTable, text: str, choices: Choices, found: Found, progress: Progress) -> None:
    if re.match(r"\s*+\{[^\r\n]*\}[ \t]*+[\r\n]\s*+\{", text):
        lines = re.split(r"\r\n?|\n", text)
        foundry.read_records(table, foundry.pack_records(lines, progress), found, progress)
        found.catalogue = True
        return
    data = limits.parse_json(text)
    if isinstance(data, dict) and "encounters" in data and "rules" in data:
        raise Refusal("It is a campaign. Use File › Open for it.")
    if isinstance(data, dict) and ("resolution" in data or "line_of_sight" in data):
        vtt.read_map(table, data, choices, found, progress)
    else:
        foundry.read_records(table, data if isinstance(data, list) else [data], found, progress)
