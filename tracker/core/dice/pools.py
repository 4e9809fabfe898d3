"""Reads a pool of d6 as players call it out: the faces, or how many sixes and ones."""

import re

from tracker.core.dice import expression as dice
from tracker.core.dice.questions import Answer, Roll
from tracker.core.errors import Refusal
from tracker.core.text.wording import count

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS)} | {"a": 1}
_TALLY = re.compile(
    rf"(?:(?P<number>\d{{1,4}})\s*|(?P<word>{'|'.join(_NUMBERS)}) )"
    r"(?:(?P<six>x ?6|s|six|sixes|success|successes)|x ?1|o|ones?)\b",
    re.ASCII,
)


def _counted(size: int, sixes: int, ones: int) -> Answer:
    if sixes + ones > size:
        raise Refusal(f"That cannot be: the pool has {count(size, 'die', 'dice')}.")
    # The other faces count for nothing, so any middle one can stand for them.
    return Answer(faces=(6,) * sixes + (1,) * ones + (3,) * (size - sixes - ones), counted=True)


def _bare_number(roll: Roll, size: int, number: int) -> Answer:
    """A count of the one face that matters. With a single die, any number above 1 is its face."""
    if number == 0:
        return _counted(size, 0, 0)
    if size == 1 and 1 < number <= 6:
        return Answer(faces=(number,))
    if roll.counts == (1,):
        return _counted(size, 0, number)
    sixes = _counted(size, number, 0)
    if roll.counts == (6,) and size > 1:
        return sixes
    raise Refusal(
        f"“{number}” could be {count(number, 'six', 'sixes')} or {count(number, 'one')}. "
        f"Type sixes/ones: {number}/0 or 0/{number}."
    )


def read(roll: Roll, text: str) -> Answer | None:
    """None if it is no tally; faces with spaces between are read as any roll's are."""
    size = len(dice.parse(roll.dice).sides)
    if text in ("none", "nothing"):
        return _counted(size, 0, 0)
    if size > 1 and re.fullmatch(f"[1-6]{{{size}}}", text):
        return Answer(faces=tuple(map(int, text)))
    if re.fullmatch(r"\d{1,4}", text, re.ASCII):
        return _bare_number(roll, size, int(text))
    if pair := re.fullmatch(r"(\d{1,4})\s*/\s*(\d{1,4})", text, re.ASCII):
        return _counted(size, int(pair[1]), int(pair[2]))
    tallies = list(_TALLY.finditer(text))
    if not tallies or _TALLY.sub("", text).replace("and", "").strip(", "):
        return None
    sixes = ones = 0
    for tally in tallies:
        number = int(tally["number"]) if tally["number"] else _NUMBERS[tally["word"]]
        if tally["six"]:
            sixes += number
        else:
            ones += number
    return _counted(size, sixes, ones)


def describe(roll: Roll, faces: tuple[int, ...]) -> str:
    """As in "1 six, no ones"."""
    names = {6: ("six", "sixes"), 1: ("one", "ones")}
    tallies = ((faces.count(face), *names[face]) for face in roll.counts)
    return ", ".join(count(number, one, many) if number else f"no {many}" for number, one, many in tallies)
