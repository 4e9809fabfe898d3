"""Dice expressions: 3d6, 2d6+1d3+1, 1d6/2, 8d10x3.5, 4d6kh2."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST = 200

_PART = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<count>\d*)d(?P<sides>\d+)(?:k(?P<end>[hl])(?P<keep>\d+))?"
    r"(?:(?P<op>[x/])(?P<by>\d{1,6}(?:\.\d{1,3})?))?|(?P<flat>\d{1,6}))",
    re.ASCII,
)
_SPELLINGS = str.maketrans({"×": "x", "*": "x", "−": "-", "–": "-", ",": "."})


class Handful(NamedTuple):
    """Dice of one kind within an expression."""

    sign: int
    number: int
    sides: int
    keep: int
    keep_highest: bool
    scale: Fraction

    def scaled(self, pips: int) -> int:
        # Dividing rounds up, so that 1d6/2 is 1 to 3; multiplying rounds down.
        times, over = self.scale.as_integer_ratio()
        exact = pips * times / over
        return self.sign * (math.ceil(exact) if times < over else math.floor(exact))

    def value(self, faces: Sequence[int]) -> int:
        return self.scaled(sum(sorted(faces, reverse=self.keep_highest)[: self.keep]))


class Dice(NamedTuple):
    text: str
    handfuls: tuple[Handful, ...]
    flat: int
    sides: tuple[int, ...]
    """The sides of each die, in the order that they are rolled."""

    @property
    def lowest(self) -> int:
        return self.flat + sum(h.scaled(h.keep * (1 if h.sign > 0 else h.sides)) for h in self.handfuls)

    @property
    def highest(self) -> int:
        return self.flat + sum(h.scaled(h.keep * (h.sides if h.sign > 0 else 1)) for h in self.handfuls)

    @property
    def average(self) -> float:
        """Exact unless dice are dropped or rounded."""
        return (self.lowest + self.highest) / 2

    @property
    def sums(self) -> range:
        """What the kept faces can add up to; empty where a sum would not settle the value."""
        if len(self.handfuls) > 1 and any(h.sign < 0 or h.scale != 1 for h in self.handfuls):
            return range(0)
        return range(sum(h.keep for h in self.handfuls), sum(h.keep * h.sides for h in self.handfuls) + 1)

    def value(self, faces: Sequence[int]) -> int:
        total, start = self.flat, 0
        for handful in self.handfuls:
            total += handful.value(faces[start : start + handful.number])
            start += handful.number
        return total

    def value_of_sum(self, pips: int) -> int:
        return self.flat + (self.handfuls[0].scaled(pips) if len(self.handfuls) == 1 else pips)


def _handful(part: re.Match[str], typed: str) -> Handful:
    count, sides = int(part["count"] or 1), int(part["sides"])
    keep, by = int(part["keep"] or count), Fraction(part["by"] or 1)
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"a die has 1 to {MOST_SIDES:,} sides, and “{typed}” asks for {sides}")
    if keep > count:
        raise ValueError(f"“{typed}” keeps more dice than it rolls")
    if by == 0:
        raise ValueError(f"“{typed}” multiplies or divides by zero")
    sign = -1 if part["sign"] == "-" else 1
    return Handful(sign, count, sides, keep, part["end"] != "l", 1 / by if part["op"] == "/" else by)


@lru_cache(maxsize=512)
def parse(typed: str) -> Dice:
    """Raises ValueError with the cause in plain words."""
    if len(typed) > LONGEST:
        raise ValueError(f"dice can be at most {LONGEST} characters long")
    unreadable = ValueError(f"“{typed}” is not dice; write them like 3d6 or 2d6+1")
    # Dropping the space in "3d6 1" would silently make it 3d61.
    if re.search(r"\d\s+\d", typed):
        raise unreadable
    text = "".join(typed.lower().translate(_SPELLINGS).split())
    handfuls, flat, position = [], 0, 0
    while position < len(text) or not position:
        part = _PART.match(text, position)
        if part is None or (position and not part["sign"]):
            raise unreadable
        if part["flat"]:
            flat += int(part["sign"] + part["flat"])
        else:
            handfuls.append(_handful(part, typed))
        position = part.end()
    if sum(h.number for h in handfuls) > MOST_DICE:
        raise ValueError(f"“{typed}” is more than {MOST_DICE:,} dice")
    return Dice(text, tuple(handfuls), flat, tuple(h.sides for h in handfuls for _ in range(h.number)))


@lru_cache(maxsize=512)
def spoken(typed: str) -> str:
    """For people to read: 3d6kl2 is "lowest 2 of 3d6"."""
    ends = {"h": "highest", "l": "lowest"}
    return re.sub(r"(\d*d\d+)k([hl])(\d+)", lambda kept: f"{ends[kept[2]]} {kept[3]} of {kept[1]}", typed)


def tidy(typed: str) -> str:
    return parse(typed).text


DiceText = Annotated[str, AfterValidator(tidy)]
