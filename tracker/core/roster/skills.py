"""One table of a rule set's skill names, for every source that names a skill."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tracker.core.roster.cells import Cells
from tracker.core.roster.gear_columns import Column, Values
from tracker.core.text.names import fold

OWN_COLUMN = "Skill: "
"""Before any name, it makes a column that holds the level in that skill."""


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", fold(name.replace("&", "and")))


class SkillNames:
    def __init__(self, spellings: Mapping[str, Sequence[str]], highest: int) -> None:
        """`spellings` has each skill that a rule uses, with what else it is called."""
        self.highest = highest
        self.names = tuple(spellings)
        self.columns = tuple(Column(name, tuple(others)) for name, others in spellings.items())
        self._ours = {_key(each): name for name, others in spellings.items() for each in (name, *others)}

    def ours(self, name: str) -> str:
        """A name that is not in the table stays as it is."""
        return self._ours.get(_key(name), name)

    def read_weapon_skill(self, cells: Cells, column: str, values: Values) -> Values:
        """For the `Figure` that names the skill which a weapon is used with."""
        return {"skill": self.ours(cells.text(column, values["skill"]))}

    def read(self, cells: Cells) -> dict[str, int]:
        """From the skills' own columns, and then from the list under Skills."""
        levels = {}
        for column in cells.texts:
            # A heading such as Rifle may as well have the name of a gun under it.
            own = self._ours.get(_key(column)) == column and not _is_words(cells, column)
            if (own or column.startswith(OWN_COLUMN)) and cells.has(column):
                levels[self.ours(column.removeprefix(OWN_COLUMN))] = cells.whole(column, highest=self.highest)
        advice = f"needs a name and a number up to {self.highest}, as in Stealth 4, First Aid 3"
        listed: dict[str, int] = {}
        for name, level in cells.levels("Skills", advice, self.highest).items():
            listed[self.ours(name)] = max(level, listed.get(self.ours(name), 0))
        return levels | listed

    def note_unused(self, cells: Cells, levels: Mapping[str, int], used: Iterable[str]) -> None:
        known = self._ours.keys() | set(map(_key, used))
        cells.unused_skills = [name for name, level in levels.items() if level and _key(name) not in known]


def _is_words(cells: Cells, column: str) -> bool:
    text = cells.texts[column].strip()
    return len(text) > 3 and text[0].isalpha()
