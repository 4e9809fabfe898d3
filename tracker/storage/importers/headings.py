"""Matches a file's headings to the roster's columns."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tracker.core.roster.cells import numbered
from tracker.core.roster.gear_columns import Column
from tracker.core.roster.skills import OWN_COLUMN
from tracker.core.text.names import fold

_LONGEST_HEADING = 80
_MOST_REPEATS = 50
_FEET_AND_KILOMETRES = re.compile(r"\b(ft|feet|yd|yds|yards?|km|kph|kmh)\b", re.IGNORECASE)


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text)).replace("armor", "armour")


class Matcher:
    def __init__(self, columns: Iterable[Column]) -> None:
        self._known: dict[str, list[tuple[int, Column]]] = {}
        for column in columns:
            for rank, name in enumerate((column.name, *column.aliases)):
                self._known.setdefault(_key(name), []).append((rank, column))

    def candidates(self, heading: str) -> list[tuple[int, str]]:
        """Our columns that it could be, each with a rank: 0 for the column's own name."""
        if len(heading) > _LONGEST_HEADING:
            return []
        if found_skill := re.fullmatch(r"(?i)skills?: ?(\D+)", heading):
            return self.candidates(found_skill[1]) or self._own_skill(found_skill[1])
        key = _key(heading)
        # A remark in brackets can go, unless it names a unit that the figures would need converting from.
        if key not in self._known and not _FEET_AND_KILOMETRES.search(heading):
            key = _key(re.sub(r"[(\[]\D*[)\]]", "", heading))
        found = [(rank, column.name) for rank, column in self._known.get(key, ())]
        repeat = re.fullmatch(r"(\D+)([1-9]\d?)(\D*)", key)
        if repeat and not found and int(repeat[2]) <= _MOST_REPEATS:
            known = self._known.get(repeat[1] + repeat[3]) or self._known.get(repeat[3], [])
            found = [(rank, numbered(c.name, int(repeat[2]) - 1)) for rank, c in known if c.repeats]
        return sorted(found)

    def _own_skill(self, name: str) -> list[tuple[int, str]]:
        return [(0, OWN_COLUMN + name.strip())] if "skills" in self._known else []

    def score(self, row: Sequence[str]) -> int:
        return len({found[0][1] for cell in row if cell and (found := self.candidates(cell))})

    def repeats(self, name: str) -> bool:
        return any(column.repeats for _, column in self._known.get(_key(name), ()))

    def match(self, headings: Sequence[str], chosen: Mapping[str, str]) -> list[str]:
        """A column for each heading, or nothing. The GM's choices come first, then the closest names."""
        matched = [chosen.get(heading, "") for heading in headings]
        claims = sorted(
            (rank, index, column)
            for index, heading in enumerate(headings)
            if heading not in chosen
            for rank, column in self.candidates(bare(heading))
        )
        for _, index, column in claims:
            key = _key(bare(headings[index]))
            twins = [i for i in range(index) if matched[i] and _key(bare(headings[i])) == key]
            if twins and self.repeats(column):
                column = numbered(column, len(twins))
            if not matched[index] and column not in matched:
                matched[index] = column
        return matched


def told_apart(headings: Sequence[str]) -> list[str]:
    """The GM matches a heading by its text, so one that is blank or repeated gets its position added."""
    return [
        f"{text} · column {index + 1}" if not text or text in headings[:index] else text
        for index, text in enumerate(headings)
    ]


def bare(heading: str) -> str:
    return heading.partition(" · column ")[0]
