"""Telling combatants apart: numbering new ones, and finding one from a few typed letters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
_NUMBERED = re.compile(r"(.*\S)\s+(\d{1,6})", re.ASCII | re.DOTALL)
_STEM_LENGTH = 110
_PLAIN = str.maketrans("łø’‘ʼ–—", "lo'''--")
"""What a keyboard lacks, and Unicode does not decompose."""


def stem(name: str) -> str:
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def next_name(name: str, taken: Iterable[str], *, numbered: bool = False) -> str:
    """`name` if it is free, else its stem and a number above any used, so that nobody is renumbered."""
    base = stem(name)[:_STEM_LENGTH]
    used = {other.casefold() for other in taken}
    if name.casefold() not in used and not (numbered and stem(name) == name):
        kin = stem(name) == name and any(stem(other) == name.casefold() for other in used)
        if not kin:
            return name
    matches = [_NUMBERED.fullmatch(other) for other in used if stem(other) == base.casefold()]
    return f"{base} {max((int(match[2]) if match else 1 for match in matches), default=0) + 1}"


def initials(name: str, *, on_grid: bool = False) -> str:
    """What a token shows: G2 for Ganger 2. On a grid that is a square's name, so there it is Ga2."""
    letters = "".join(char for char in name if char.isalnum()) or name
    numbered = _NUMBERED.fullmatch(name)
    if numbered is None:
        return letters[:1].upper()
    return letters[: 2 if on_grid and letters[1:2].isalpha() else 1].capitalize() + numbered[2]


def token_labels(names: Sequence[str], *, on_grid: bool = False) -> list[str]:
    """Their initials, lengthened where two would be alike: G4 and GB4 for Ganger 4 and Gang boss 4."""
    labels = [initials(name, on_grid=on_grid) for name in names]
    uses = Counter(labels)
    return [
        label if uses[label] == 1 else _longer(name, label) for name, label in zip(names, labels, strict=True)
    ]


def _longer(name: str, label: str) -> str:
    words, number = stem(name).split() or [name], name.removeprefix(stem(name)).strip()
    if len(words) > 1:
        return (words[0][0] + words[1][0]).upper() + number
    return words[0][:2].capitalize() + number if len(words[0]) > 1 else label


def _is_label(typed: str, name: str) -> bool:
    return len(typed) > 1 and typed in (fold(initials(name)), fold(initials(name, on_grid=True)))


def fold(text: str) -> str:
    """Without case or accents, so that "zaneta" finds Żaneta."""
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return " ".join("".join(char for char in plain if not unicodedata.combining(char)).split())


def _abbreviates(typed: str, words: Sequence[str]) -> bool:
    """Whether `typed` is the start of each word in turn."""
    reached = {0}
    for word in words:
        if len(typed) in reached:
            return True
        # A number is never cut short, or g1 would also be Ganger 12.
        sizes = [len(word)] if word.isdigit() else range(1, len(word) + 1)
        starts = {at + (typed[at : at + 1] == " ") for at in reached}
        reached = {at + size for at in starts for size in sizes if typed.startswith(word[:size], at)}
    return len(typed) in reached


def best_matches(typed: str, named: Sequence[tuple[T, str]]) -> list[T]:
    """An exact name wins, then the starts of its words, a later word, and a token's label.

    More than one is ambiguous.
    """
    wanted = fold(typed)
    if not wanted:
        return []
    found = [value for value, name in named if name.casefold() == typed.strip().casefold()]
    folded = [(value, fold(name).split()) for value, name in named]
    found = found or [value for value, words in folded if " ".join(words) == wanted]
    found = found or [value for value, words in folded if _abbreviates(wanted, words)]
    found = found or [value for value, words in folded if len(wanted) > 2 and f" {wanted}" in " ".join(words)]
    found = found or [value for value, name in named if _is_label(wanted, name)]
    return list(dict.fromkeys(found))
