"""The plain facts of one sheet or piece of gear, and how their text becomes numbers, dice and words.

Every source comes to this: a spreadsheet's row, a Foundry record, a stat block, or cells typed in the grid.
"""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

from tracker.core.dice import expression
from tracker.core.errors import Refusal
from tracker.core.state.library import Shelves, Template

T = TypeVar("T")
FORMULA_ERROR = "#FORMULA ERROR"
"""Stands in a workbook's cell whose formula has an error or no result."""
GUESS = " (a guess)"
"""Ends a default that the GM should check."""
_BLANKS = ("", "-", "–", "—", "n/a", "N/A")
_SPACED_THOUSANDS = re.compile(r"[+-]?\d{1,3}(?:[\s'’]\d{3})+(?:[.,]\d+)?")
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d+)?E[+-]\d\d", re.ASCII | re.IGNORECASE)
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,](\d{1,15}))?", re.ASCII)
FLAGS = dict.fromkeys(("yes", "y", "true", "x", "1"), True) | dict.fromkeys(("no", "n", "false", "0"), False)

# A comma inside brackets, or between two digits, belongs to its item.
_ITEM = re.compile(r"(?:\([^()]{0,300}\)|(?<=\d),(?=\d)|[^,;\n])+")
_LEVEL = re.compile(r"(.*?[^\s:=])(?:[\s:=]{1,9}\+?|\+|\s?[(\[]\+?)(\d{1,9})[)\]]?\.?", re.ASCII)


class BadCell(Refusal):
    def __init__(self, place: str, column: str, cause: str) -> None:
        super().__init__(f"{place} {cause}.")
        self.column, self.cause = column, cause


@dataclass
class Cells:
    """One row, keyed by column name. A reader that meets bad text refuses, naming row, column and cause."""

    row: int
    texts: Mapping[str, str]
    defaults: dict[str, str] = field(default_factory=dict)
    """What was filled in for empty cells, for the GM to see."""
    read: set[str] = field(default_factory=set)
    wanted: set[str] = field(default_factory=set)
    """Every column that a reader looked for, filled or not."""
    where: str = ""
    """What a message calls the row, if not by its number."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """What the file calls each column, where that is not our name for it."""
    library: Shelves = field(default_factory=dict)
    unused_skills: list[str] = field(default_factory=list)
    """Those that were kept, though no rule asks for them."""

    def stocked(self, kind: str, name: str) -> Template | None:
        return self.library.get((kind, name.casefold()))

    def borrow(self, kind: str, name: str) -> Template | None:
        """The library's entry, noting that its figures were used."""
        if template := self.stocked(kind, name):
            self.defaults[template.name] = "the library's figures"
        return template

    def has(self, column: str) -> bool:
        self.wanted.add(column)
        return self.texts.get(column, "").strip() not in _BLANKS

    def numeric(self, column: str) -> bool:
        """For a column that takes either a number or words."""
        return self.has(column) and _NUMBER.fullmatch(self.text(column)) is not None

    def refuse(self, column: str, cause: str) -> NoReturn:
        place = f"{self.where}," if self.where else f"Row {self.row}, column"
        title = f"{self.headings[column]} ({column})" if column in self.headings else column
        raise BadCell(place, column, f"{title}: {cause}")

    def text(self, column: str, default: str = "") -> str:
        self.read.add(column)
        if self.texts.get(column) == FORMULA_ERROR:
            self.refuse(column, "its formula has an error or no result; mend it, and save again")
        if self.has(column):
            return self.texts[column].strip()
        if default not in ("", "0"):
            self.defaults[column] = default
        return default

    def number(
        self, column: str, default: float = 0, lowest: float = 0, highest: float = 100_000, unit: str = ""
    ) -> float:
        text = self.text(column, f"{default:g}")
        bare = text[: -len(unit)] if unit and text.casefold().endswith(unit) else text
        return self._number(column, bare if bare.strip()[-1:].isdigit() else text, lowest, highest)

    def whole(self, column: str, default: int = 0, lowest: int = 0, highest: int = 100_000) -> int:
        return self._whole(column, self.text(column, str(default)), lowest, highest)

    def part(self, column: str, default: int = 0, highest: int = 100_000) -> tuple[int, int]:
        """Current and full, from "13 of 14", "13/14" or just "14"."""
        text = self.text(column, str(default))
        parts = [
            self._whole(column, p, 0, highest) for p in re.split(r"\sof\s|/", text, maxsplit=1, flags=re.I)
        ]
        if parts[0] > parts[-1]:
            self.refuse(column, f"“{text}” is more than full")
        return parts[0], parts[-1]

    def parsed(self, column: str, parse: Callable[[str], T], default: str = "") -> T:
        """The cell as `parse` reads it. The message of a ValueError becomes the cause of the refusal."""
        try:
            return parse(self.text(column, default))
        except ValueError as fault:
            self.refuse(column, str(fault))

    def dice(self, column: str, default: str) -> str:
        return self.parsed(column, expression.tidy, default)

    def flag(self, column: str, default: bool = False) -> bool:
        text = self.text(column)
        if text and text.casefold() not in FLAGS:
            self.refuse(column, f"“{text}” is not yes or no")
        return FLAGS.get(text.casefold(), default)

    def word(self, column: str, words: Mapping[str, str], default: str) -> str:
        """One of a few words; `words` maps each accepted spelling, in lower case, to its meaning."""
        text = self.text(column)
        if text and text.casefold() not in words:
            self.refuse(column, f"“{text}” is not one of {', '.join(dict.fromkeys(words.values()))}")
        if default not in ("", "none") and not text:
            self.defaults[column] = default
        return words.get(text.casefold(), default)

    def items(self, column: str) -> list[str]:
        """A list of a few known words, with commas, semicolons or lines between them."""
        return split_list(self.text(column))

    def names(self, column: str) -> list[str]:
        """A list of free names. Where there is a semicolon, a comma is part of a name."""
        text = self.text(column)
        if ";" not in text:
            return split_list(text)
        return [part.strip() for part in re.split(r"[;\n]", text) if part.strip()]

    def levels(self, column: str, advice: str, highest: int = 99) -> dict[str, int]:
        """Names with numbers, from "Stealth 4, Notice +3". `advice` follows an item that is refused."""
        levels = {}
        for item in re.split(r"[;\n]|(?<=[\d)\]]) ?,(?!\d)", self.text(column)):
            if not (item := item.strip()):
                continue
            found = _LEVEL.fullmatch(item[:200])
            # With no mark between two of them, the first would become part of the second's name.
            if found is None or int(found[2]) > highest or re.search(r"\s\+?\d+\s+[^\s(]", found[1]):
                self.refuse(column, f"“{item}” {advice}")
            levels[found[1]] = int(found[2])
        return levels

    def checked(self, read: Callable[[], T]) -> T:
        """Calls a reader. If it refuses a cell, the refusal names every other bad cell as well."""
        try:
            return read()
        except BadCell as first:
            given, faults = self.texts, [first]
        try:
            while self.has(faults[-1].column) and (fault := self._without(faults[-1].column, read)):
                faults.append(fault)
        finally:
            self.texts = given
        others = (f"Also {fault.cause}." for fault in faults[1:] if self.has(fault.column))
        raise Refusal(" ".join([str(faults[0]), *others]))

    def _without(self, column: str, read: Callable[[], object]) -> BadCell | None:
        self.texts = {**self.texts, column: ""}
        try:
            read()
        except BadCell as fault:
            return fault
        except (Refusal, ValueError):
            return None
        return None

    def _number(self, column: str, text: str, lowest: float, highest: float) -> float:
        plain = unicodedata.normalize("NFKC", text) if re.search("[０-９]", text) else text
        plain = re.sub(r"^([+-]) ", r"\1", plain.strip().replace("−", "-").replace("–", "-"))
        if _SPACED_THOUSANDS.fullmatch(plain):
            plain = re.sub(r"[\s'’]", "", plain)
        elif _SCIENTIFIC.fullmatch(plain):
            plain = f"{float(plain.replace(',', '.')):.6f}"
        found = _NUMBER.fullmatch(plain)
        if found is None:
            self.refuse(column, f"“{text}” is not a number")
        if found[2] and len(found[2]) == 3 and int(found[1]) and len(found[1].lstrip("+-")) <= 3:
            self.refuse(column, f"“{text}” could be thousands or a decimal; write it without the separator")
        number = float(f"{found[1]}.{found[2] or 0}")
        if not lowest <= number <= highest:
            self.refuse(column, f"{text} is not between {lowest:g} and {highest:g}")
        return number

    def _whole(self, column: str, text: str, lowest: int, highest: int) -> int:
        if len(text) < 10 and text.isascii() and text.isdigit() and lowest <= int(text) <= highest:
            return int(text)
        number = self._number(column, text, lowest, highest)
        if not number.is_integer():
            self.refuse(column, f"“{text}” is not a whole number")
        return int(number)


def split_list(text: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def has_word(words: str, text: str) -> bool:
    """Whether the pattern `words` matches whole words of the text, in any case."""
    return re.search(rf"\b(?:{words})\b", text, re.IGNORECASE) is not None


def joined(names: Iterable[str]) -> str:
    """What `Cells.names` reads."""
    text = "; ".join(names)
    return f"{text};" if ";" not in text and len(split_list(text)) > 1 else text


def filled(cells: Mapping[str, str]) -> dict[str, str]:
    return {column: text for column, text in cells.items() if text}


def yes_if(flag: bool) -> str:
    return "yes" if flag else ""


def listing(levels: Mapping[Any, int], but_for: Container[str] = ()) -> str:
    """What `Cells.levels` reads."""
    return "; ".join(f"{name} {level}" for name, level in levels.items() if name not in but_for)


def part_of(current: int, full: int) -> str:
    return str(full) if current == full else f"{current} of {full}"


def numbered(column: str, index: int) -> str:
    """The column for the item at this index from zero: Weapon, Weapon 2, Weapon 3."""
    return f"{column} {index + 1}" if index else column
