"""Damage as books and packs write it: dice, and often a remark after them."""

import contextlib
import re
from typing import NamedTuple

from tracker.core.dice import expression

_HANDFUL = r"\d{0,4} ?d ?\d{1,4}(?:k[hl]\d+)?(?: ?[x*/] ?\d+(?:\.\d+)?(?![\d.]*d\d))?"
DICE = rf"{_HANDFUL}(?: ?[-+−–] ?(?:{_HANDFUL}|\d+))*"
_LEADING = re.compile(rf"({DICE}|\d+(?= ?[(*]| [a-z]{{2}}| ?AP))(?!\d)(.*)", re.IGNORECASE | re.DOTALL)
_CALIBRE = re.compile(r"\.\d|[\d.]+ ?(mm|ga|cal|x\d)", re.IGNORECASE)
_HALF = re.compile(r"(?:1/2|½) ?(d\d+)", re.IGNORECASE)
_ADJUSTABLE = re.compile(r"[1-9] ?(?:[-–]|to) ?(\d+d\d+)", re.IGNORECASE)


class Damage(NamedTuple):
    dice: str | None
    """None if there are only words, such as Stun or Varies."""
    note: str = ""


def read_damage(typed: str) -> Damage:
    """Raises ValueError where the dice look mistyped, as in 3f6 or 3d6 1."""
    text = _HALF.sub(r"1\1/2", typed.strip())
    if found := _ADJUSTABLE.fullmatch(text):
        return Damage(expression.tidy(found[1]), f"adjustable, {text}")
    with contextlib.suppress(ValueError):
        return Damage(expression.tidy(text))
    if len(text) <= expression.LONGEST:
        if (found := _LEADING.fullmatch(text)) and _is_remark(rest := found[2].strip()):
            return Damage(expression.tidy(found[1]), re.sub(r"^\((.*)\)$", r"\1", rest.lstrip(",; ")))
        if text[:2].isalpha() and not re.search(r"(?i)d ?\d", text):
            return Damage(None, text)
    return Damage(expression.tidy(text))


def _is_remark(rest: str) -> bool:
    """Anything that could not be more of the dice."""
    if _CALIBRE.match(rest) or re.match(r"(?i)/ ?\d*d\d", rest):
        return True
    return not re.match(r"(?i)[-+−–/\d.]|,\d|[x*] ?\d|[dkx]\b|[dk][hl]?\d", rest)
