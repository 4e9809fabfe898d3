"""The words of a stat block: its section titles, and the rule set's names for its figures."""

import re
from collections.abc import Iterable

from tracker.core.engine.library import shelves
from tracker.core.engine.table import AnyTable
from tracker.core.roster.gear_columns import Column
from tracker.core.roster.skills import OWN_COLUMN
from tracker.storage.importers.headings import Matcher
from tracker.storage.importers.tabular import columns_of

_SECTIONS = {
    "stats": "stats|statistics|attributes|characteristics|derived(?: stats)?|combat|defen[cs]es?|figures",
    "skills": "(?:key |other |combat )?skills?|special abilit(?:y|ies)",
    "weapon": "weapons?|guns?|attacks|armament",
    "armour": "armou?r|wears|wearing",
    "cyberware": "cyberware|cybernetics|implants",
    "gear": "gear|equipment|kit|items|carries|possessions|inventory|outfit",
    "Conditions": "conditions?",
    "Proficiency": "(?:range )?proficienc(?:y|ies)",
    "Notes": "notes?|description|tactics|background",
}
_TITLES = "|".join(f"(?P<{section}>{titles})" for section, titles in _SECTIONS.items())
# A title needs a colon, unless it has its line to itself or could be nothing else.
_TITLE = re.compile(
    rf"(?:^|(?<=[\d.,;|)]) ?)(?:{_TITLES})(?: ?:|$|(?<=skills|eapons|erware) )", re.IGNORECASE
)
_PAIR = re.compile(
    r"[\s/]*([^\W\d_][^\d:=\[\]+]{0,50}?)[\s:=]{0,5}([\[(] ?)?"
    r"([-+]?\d{1,9}(?:[.,]\d+| ?/ ?\d+| of \d+)?(?: ?(?:mph|kph|km/h|m)\b)?)(?![\w])(?(2) ?[\])])\.?",
    re.IGNORECASE,
)


def any_of(columns: Iterable[Column]) -> str:
    """A pattern for the columns' names, the longest first."""
    names = {name for column in columns for name in (column.name, *column.aliases)}
    return "|".join(re.escape(name) for name in sorted(names, key=lambda name: (-len(name), name)))


def sections(text: str) -> list[tuple[str, str]]:
    """A line cut at its titles. Text before the first has an empty one."""
    parts, section, start = [], "", 0
    for title in _TITLE.finditer(text):
        if title.start() and not title[0].endswith(":"):
            continue
        parts.append((section, text[start : title.start()].strip()))
        section, start = title.lastgroup or "", title.end()
    parts.append((section, text[start:].strip()))
    return [part for part in parts if any(part)]


def pairs(text: str) -> tuple[list[tuple[str, str]], str]:
    """The names with numbers that the text starts with, and whatever follows them."""
    found, position = [], 0
    while pair := _PAIR.match(text, position):
        found.append((pair[1].strip(" -–—."), pair[3]))
        position = pair.end()
    return found, text[position:].strip()


class Vocabulary:
    def __init__(self, table: AnyTable) -> None:
        self.table, self.roster, self.library = table, table.rules.roster, shelves(table)
        self.columns = {column.name: column for column in columns_of(table)}
        self.matcher = Matcher(self.columns.values())
        self._derived = {name.casefold() for name in self.roster.derived}
        names = any_of(self.columns[stat] for stat in self.roster.stats)
        self._stat = re.compile(rf"(?<![^\W\d])({names})[\s:=\[(]{{0,5}}\d", re.IGNORECASE)

    def column(self, label: str) -> str:
        return next((column for _, column in self.matcher.candidates(label)), "")

    def skill_column(self, label: str) -> str:
        """Empty for a figure that is no skill, and where the rules have a fixed list that lacks it."""
        if self.knows(label):
            return next((c for _, c in self.matcher.candidates(label) if c in self.roster.skills), "")
        return OWN_COLUMN + label if "Skills" in self.columns else ""

    def is_derived(self, label: str) -> bool:
        return label.casefold() in self._derived

    def knows(self, label: str) -> bool:
        return bool(self.column(label)) or self.is_derived(label)

    def stats_in(self, text: str) -> list[tuple[int, str]]:
        """Where each stat with a number starts. One alone in brackets belongs to some piece of gear."""
        own = next((part for section, part in sections(text) if section in ("", "stats")), "")
        found = [(text.find(own) + stat.start(), self.column(stat[1])) for stat in self._stat.finditer(own)]
        if len(found) == 1 and text.count("(", 0, found[0][0]) > text.count(")", 0, found[0][0]):
            inside = text[text.rfind("(", 0, found[0][0]) + 1 :].split(",")
            if sum(self.knows(label) for item in inside for label, _ in pairs(item)[0]) < 2:
                return []
        return found
