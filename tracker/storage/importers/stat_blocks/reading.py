"""Tells stat blocks from a table, and reads them."""

import re

from tracker.core.actions.combatants import usual_side
from tracker.core.engine.table import AnyTable
from tracker.core.errors import Refusal
from tracker.core.roster.cells import GUESS, Cells
from tracker.core.state.library import Template
from tracker.storage import limits, rosters
from tracker.storage.importers import tabular
from tracker.storage.importers.found import Found, Progress
from tracker.storage.importers.spreadsheets import DELIMITERS, HEADER_WITHIN
from tracker.storage.importers.stat_blocks import layout
from tracker.storage.importers.stat_blocks.facts import Facts
from tracker.storage.importers.stat_blocks.gear import GearReader
from tracker.storage.importers.stat_blocks.vocabulary import Vocabulary

_LOOKED_AT = 4 * HEADER_WITHIN


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def are_in(table: AnyTable, text: str) -> bool:
    """Whether the text holds stat blocks. A row of headings with Name among them makes it a table instead."""
    words, raw = Vocabulary(table), _lines(text[:100_000].strip())[:_LOOKED_AT]
    rows = [re.split(f"[{DELIMITERS}]", line)[: limits.MOST_COLUMNS] for line in raw]
    if raw[0].casefold() == "name" or any("Name" in map(words.column, row) for row in rows if row[1:]):
        return False
    before, *blocks = layout.blocks_of(words, list(layout.lines_of(words, raw)))
    if blocks:
        return True
    headed = any(words.matcher.score(row) > 1 for row in rows[:1])
    return not headed and any(piece.figures or piece.piercing for piece in _facts(words, before).pieces)


def _facts(words: Vocabulary, block: layout.Block) -> Facts:
    facts = Facts(words)
    if block.title:
        facts.read_name(layout.name_of(block.title))
    for line in block.lines:
        facts.read_line(line)
    return facts


def _note_guesses(facts: Facts, found: Found) -> None:
    for piece in facts.pieces:
        for column, text in facts.gear.piercing_cells(piece).items():
            if text.isdigit():
                found.filled_in(f"{column} = {text}{GUESS}", piece.name)


def _read_loose_gear(words: Vocabulary, block: layout.Block, found: Found) -> None:
    facts = _facts(words, block)
    found.unread += facts.unread
    _note_guesses(facts, found)
    for remark in facts.remarks():
        found.leave_out("What these rules have no figure for", remark)
    understood = {line for line, _ in facts.unread}
    for piece in facts.pieces:
        if piece.columns is None:
            continue
        figures = facts.gear.cells(piece, 0)
        name = figures.pop(piece.columns.title) or piece.kind.capitalize()
        cells = Cells(0, {"Name": name, **figures}, where=f"Line {piece.line + 1}", library=words.library)
        kind = piece.kind if piece.kind in words.table.rules.schema.gear else piece.columns.kind
        understood.add(piece.line)
        try:
            found.templates.append(rosters.read_gear(words.table, cells, kind))
        except Refusal as refusal:
            found.problems.append(str(refusal))
        found.take_note(cells, name)
    found.unread += [(line.number, line.text) for line in block.lines if line.number not in understood]


def read_piece(table: AnyTable, kind: str, text: str) -> Template:
    gear, cells = GearReader(Vocabulary(table)), {"Name": text}
    piece, _ = gear.piece(text, kind, 0)
    if piece and piece.columns and (piece.figures or piece.piercing):
        cells = gear.cells(piece, 0)
        cells["Name"] = cells.pop(piece.columns.title) or kind.capitalize()
    return rosters.read_gear(table, Cells(0, cells, where=text[:40]), kind)


def _read_block(words: Vocabulary, block: layout.Block, found: Found) -> None:
    facts, first = _facts(words, block), (block.title or block.lines[0]).number + 1
    texts = facts.cells()
    found.unread += facts.unread
    _note_guesses(facts, found)
    name = texts.setdefault("Name", "Unnamed")
    if not {"Side", "Player"} & texts.keys():
        texts["Side"] = usual_side(words.table, player=False)
    if not block.title:
        found.filled_in("The name Unnamed", f"the block at line {first}")
    cells = Cells(0, texts, where=f"{name[:40]} at line {first}", library=words.library)
    tabular.add_sheets(found, rosters.read_sheet(words.table, cells), cells)
    found.take_note(cells, name)
    for label in facts.derived:
        found.leave_out("Figures that the rules work out", label)
    for column in (column for column in texts if column not in cells.read and cells.has(column)):
        found.leave_out(f"{column} {texts[column][:40]}, where it does not apply", name)


def read(table: AnyTable, text: str, found: Found, progress: Progress) -> None:
    if len(text) > limits.MOST_STAT_BLOCK_CHARACTERS:
        raise Refusal(
            f"It has more than the limit of {limits.MOST_STAT_BLOCK_CHARACTERS:,} characters of stat blocks."
        )
    words, found.text = Vocabulary(table), _lines(text.rstrip())
    before, *blocks = layout.blocks_of(words, list(layout.lines_of(words, found.text)))
    if blocks:
        found.unread += [(line.number, line.text) for line in before.lines]
    else:
        _read_loose_gear(words, before, found)
    for index, block in enumerate(blocks):
        progress(index / len(blocks))
        try:
            _read_block(words, block, found)
        except Refusal as refusal:
            found.problems.append(str(refusal))
    for line, unread in sorted(found.unread):
        found.leave_out(f"Not understood in line {line + 1}", f"“{unread[:60]}”")
