"""A gun's spare magazines as they are typed: "3", or "2 standard, 1 AP"."""

import re
from collections.abc import Mapping

LOADS = ("standard", "AP", "dart", "flechette", "gyrojet", "safety")
AS_LOADED = ""
"""The kind of a number that names none."""
_NAMES = {load.casefold(): load for load in (*LOADS, AS_LOADED)} | {
    "armour-piercing": "AP",
    "normal": "standard",
}
_PART = re.compile(r"(?P<before>[a-z-]*?) ?[x×:]? ?(?P<count>\d{1,3}) ?[x×]? ?(?P<after>[a-z-]*)", re.ASCII)


def read(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for part in re.split(r"[,;+]", re.sub(r"\b(mag(azine)?|clip)s?\b", "", text.casefold())):
        if not part.strip():
            continue
        match = _PART.fullmatch(" ".join(part.split()))
        load = _NAMES.get(match["before"] + match["after"]) if match else None
        if match is None or load is None:
            raise ValueError(
                f"“{text}” is not like “3” or “2 standard, 1 AP”. The kinds are {', '.join(LOADS)}"
            )
        counts[load] = counts.get(load, 0) + int(match["count"])
    return counts


def write(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {load}".strip() for load, count in counts.items())


def tidy(typed: object) -> str:
    return write(read(str(typed)))
