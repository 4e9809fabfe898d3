"""Takes the Markdown off a text's lines, and finds where each stat block starts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.storage.importers.spreadsheets import tidy
from tracker.storage.importers.stat_blocks.vocabulary import Vocabulary, pairs, sections

LONGEST_LINE = 2000
_LONGEST_NAME = 80
_MARGIN = re.compile(r"(?:(?:>|[-*+•·▪◦–—](?= )|#{1,6}(?= )|\d{1,2}[.)](?= )) ?){1,5}")
_EMPHASIS = re.compile(r"\*\*+|__+|`|(?<![\w*])[*_](?=\w)|(?<=[^\W\d]|[:.)])[*_](?!\w)")
_NAMED = re.compile(r"(?:name|handle|character) ?: ?(.+)", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    """From zero."""
    text: str
    stands_out: bool = False
    """It is a heading, or comes after an empty line."""


@dataclass
class Block:
    title: Line | None = None
    lines: list[Line] = field(default_factory=list)
    stats: set[str] = field(default_factory=set)


def _plain(raw: Sequence[str]) -> Iterator[Line]:
    gap = True
    for number, given in enumerate(raw):
        text = re.sub(r"  +", " ", tidy(given).replace("\t", " | ").replace("−", "-"))
        if not text.strip("-=_*~`|:> ") or text.startswith("```"):
            gap = gap or "|" not in text
            continue
        heading = text.startswith("#") or re.fullmatch(r"\*\*[^*]+\*\*", text) is not None
        margin = _MARGIN.match(text)
        text = _EMPHASIS.sub("", text[margin.end() :] if margin else text).strip(" |#\\")
        if text:
            yield Line(number, text, gap or heading)
        gap = False


def _runs_on(words: Vocabulary, before: str, line: Line) -> bool:
    """Whether a narrow column, as in a PDF, broke the line inside brackets or in the middle of a figure."""
    if line.stands_out or sections(line.text)[0][0] or len(before) > LONGEST_LINE:
        return False
    if before.count("(") > before.count(")"):
        return ")" in line.text.partition("(")[0]
    *items, last = sections(before)[-1][1].split(",")
    if not (items and re.search(r"\d\)?$", items[-1])) or re.search(r"\d|^\s*$|\.$", last):
        return False
    return bool(pairs(f"{last} {line.text}")[0]) and (words.knows(last) or not words.stats_in(line.text))


def _unwrapped(words: Vocabulary, lines: Iterable[Line]) -> list[Line]:
    whole: list[Line] = []
    for line in lines:
        if whole and _runs_on(words, whole[-1].text, line):
            whole[-1] = whole[-1]._replace(text=f"{whole[-1].text} {line.text}")
        else:
            whole.append(line)
    return whole


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in text.split("|")] if "|" in text else text.split()


def lines_of(words: Vocabulary, raw: Sequence[str]) -> Iterator[Line]:
    """The rows of a table become the lines that say the same: REF 9, BODY 8."""
    header: tuple[Line, list[str]] | None = None
    used = False
    for line in _unwrapped(words, _plain(raw)):
        cells = _cells(line.text[:LONGEST_LINE])
        if header and len(cells) == len(header[1]) and ("|" in line.text or cells[0].isdigit()):
            (title, *others), used = zip(header[1], cells, strict=True), True
            figures = ", ".join(f"{label} {value}" for label, value in others if value.strip("-–"))
            listed = f"{title[0]}: {title[1]} ({figures})" if sections(title[0])[0][0] else ""
            yield line._replace(text=listed or f"{' '.join(title)}, {figures}", stands_out=False)
            continue
        if header and not used:
            yield header[0]
        wide = len(cells) > (1 if "|" in line.text else 2) and not re.search(r"\d", line.text)
        known = wide and all(cells) and 2 * sum(map(words.knows, cells)) > len(cells)
        header, used = (line, cells) if known else None, False
        if header is None:
            yield line._replace(text=re.sub(r" ?\| ?(?=[-+]?\d)", " ", line.text))
    if header and not used:
        yield header[0]


def _could_be_a_name(words: Vocabulary, text: str) -> bool:
    if len(text) > _LONGEST_NAME or sections(text)[0][0] or ":" in text.rstrip(":"):
        return False
    found, _ = pairs(text)
    sentence = text.endswith(".") and len(text.split()) > 3
    return not (sentence or words.roster.coded_weapon(text) or (found and words.knows(found[0][0])))


def _title_among(words: Vocabulary, waiting: Sequence[Line], must: bool) -> int | None:
    """Which of the lines since the last stats names the next block."""
    backwards = list(enumerate(waiting))[::-1]
    for index, line in backwards:
        if _NAMED.match(line.text) or (line.stands_out and _could_be_a_name(words, line.text)):
            return index
    return next((i for i, line in backwards[:3] if must and _could_be_a_name(words, line.text)), None)


def _name_in_line(words: Vocabulary, line: Line, start: int) -> tuple[Line, Line] | None:
    """Splits "Ganger: REF 6, BODY 7" at `start`, where its stats begin."""
    opening = re.search(r"[(:] ?(?=[^()]*\d[,;]? $)", line.text[:start])
    if opening and not _NAMED.match(line.text):
        start = opening.end()
    before, rest = line.text[:start].rstrip(), line.text[start:]
    name = before.rstrip(" :(,.|-–—")
    if not (name and (_NAMED.match(name) or _could_be_a_name(words, name))):
        return None
    return line._replace(text=name), Line(
        line.number, rest.replace(")", ",", 1) if before.endswith("(") else rest
    )


def blocks_of(words: Vocabulary, lines: Sequence[Line]) -> list[Block]:
    """The first has whatever comes before any stat block, and no stats."""
    blocks, waiting = [Block()], list[Line]()
    for whole in lines:
        line, stats = whole, words.stats_in(whole.text) if len(whole.text) <= LONGEST_LINE else []
        if not stats:
            waiting.append(line)
            continue
        block, names = blocks[-1], {name for _, name in stats}
        must = not block.stats or bool(block.stats & names)
        inline = _name_in_line(words, line, stats[0][0])
        marked = inline is not None and line.text[len(inline[0].text) :].lstrip()[0] in ":(-–—"
        at = None if marked else _title_among(words, waiting, must)
        if at is not None:
            block.lines += waiting[:at]
            blocks.append(Block(waiting[at], waiting[at + 1 :]))
        else:
            block.lines += waiting
            if inline and (must or marked):
                line = inline[1]
                blocks.append(Block(inline[0]))
            elif must:
                blocks.append(Block())
        blocks[-1].lines.append(line)
        blocks[-1].stats |= names
        waiting = []
    blocks[-1].lines += waiting
    return blocks


def name_of(title: Line) -> str:
    named = _NAMED.match(title.text)
    return (named[1] if named else title.text).rstrip(" :")
