"""Turns the lines of one stat block into the cells of a roster's row."""

import re
from collections import Counter

from tracker.core.roster.cells import split_list
from tracker.storage.importers.stat_blocks.gear import ROUNDS, GearReader, Piece
from tracker.storage.importers.stat_blocks.layout import LONGEST_LINE, Line
from tracker.storage.importers.stat_blocks.vocabulary import Vocabulary, pairs, sections

_GEAR_SECTIONS = ("weapon", "armour", "cyberware", "gear")
_MOST_PIECES = 40
_TIMES = re.compile(r"^(\d{1,3}) ?[x×] | \(?[x×] ?(\d{1,3})\)?$| \((\d{1,3})\)$")
_CASH = re.compile(r"[$€]{1,2} ?(\d{1,9})|(\d{1,9}) ?(?:eb|eddies|credits?|cr|[$€]{1,2})", re.IGNORECASE)
_ABOUT_ARMOUR = re.compile(r"\b(armou?r|AR|SP|Ballistics|Protection)\b", re.IGNORECASE)
_AGAINST = r"(?:\w+ )?(?:vs\.?|versus|against) "
_EXCEPTION = re.compile(
    rf"(?<=\d)(?: ?\(({_AGAINST}[^()]{{1,60}})\)|, ({_AGAINST}[^(),;]{{1,30}}))", re.IGNORECASE
)
_RATING = re.compile(r"\b(armou?r) rating:?(?= ?\d)", re.IGNORECASE)
_NOTHING = ("none", "nil", "n/a", "-", "–", "—")


class Facts:
    def __init__(self, words: Vocabulary) -> None:
        self._words, self.gear = words, GearReader(words)
        self._own: dict[str, str] = {}
        self._lists: dict[str, list[str]] = {"Kit": [], "Notes": []}
        self._section = ""
        self._section_is_empty = False
        """True if the last line ended with a section's title, so that its contents are still to come."""
        self._exceptions: list[str] = []
        self.pieces: list[Piece] = []
        self.derived: list[str] = []
        self.unread: list[tuple[int, str]] = []

    def read_name(self, text: str) -> None:
        """Read a block's title: the name, and any count or role with it."""
        if times := _TIMES.search(text):
            self._own["How many"], text = times[times.lastindex or 1], _TIMES.sub("", text, 1)
        name, aside = text, ""
        if found := re.fullmatch(r"(.+?) ?(?:\((.+)\)| [-–—] (.+))", text):
            name, aside = found[1], found[2] or found[3]
        self._own["Name"] = name
        if aside and "Role" in self._words.columns:
            self._own["Role"] = aside
        elif aside.casefold() in (*self._words.table.rules.schema.kinds, "android", "synthetic", "alien"):
            self._own["Kind"] = aside
        elif aside:
            self._lists["Notes"].append(aside)

    def read_line(self, line: Line) -> None:
        if len(line.text) > LONGEST_LINE:
            self.unread.append((line.number, line.text))
            return
        # A title holds for the lines under it, until an empty line after some of them.
        if line.stands_out and not self._section_is_empty:
            self._section = ""
        for title, text in sections(line.text):
            self._section = title or ("" if self._words.stats_in(text) else self._section)
            self._read_part(text.strip(" ,;|"), line.number)
            self._section_is_empty = not text

    def _read_part(self, text: str, line: int) -> None:
        section = self._section
        if not text or text.casefold() in _NOTHING:
            return
        if section in self._words.columns:
            self._lists.setdefault(section, []).append(text)
            return
        text = self._plain_armour(text)
        if coded := self.gear.coded(text, line):
            self.pieces.append(coded)
        elif (label := re.match(r"([^\d:,(]{1,30}): ?\D", text)) and self._is_unknown_title(label[1]):
            self.unread.append((line, text))
            self._section = ""
        else:
            for item in split_list(re.sub(r" ?[|·•] ?|(?<=[\d)])\.(?: |$)|\.$", ", ", text)):
                self._read_item(item, line)

    def _plain_armour(self, text: str) -> str:
        """Armour has one figure, so the rest of "8 (4 vs fire)" goes to the notes."""
        if self._section != "armour" and not _ABOUT_ARMOUR.search(text):
            return text
        if self._words.knows("Armour") and not self._words.knows("Armour rating"):
            text = _RATING.sub(r"\1", text)
        for found in list(_EXCEPTION.finditer(text)):
            remark = found[1] or found[2]
            # The squad rules have columns for "2 against shots".
            if not self._words.knows(remark.strip("0123456789 ")):
                self._exceptions.append(f"Armour: {remark}")
                text = text.replace(found[0], "", 1)
        return text

    def _is_unknown_title(self, label: str) -> bool:
        """Whether a label is an unknown title, such as Talents. Among gear or skills it is a name instead."""
        return self._section not in (*_GEAR_SECTIONS[:2], "skills") and not self._words.knows(label)

    def _read_item(self, item: str, line: int) -> None:
        words, section = self._words, self._section
        found, rest = pairs(
            re.sub(r"(?<=[^\W\d]): (?=[^\W\d])", " – ", item) if section == "skills" else item
        )
        labelled = re.fullmatch(r"([^\d:]{1,30}): ?([^\d ].*)|((?i:role|side|square)) (.+)", item)
        if cash := _CASH.fullmatch(item):
            self._set("Money", cash[1] or cash[2], line, item)
            return
        if section == "skills" and not rest:
            for label, value in found:
                if column := words.skill_column(label.replace(" – ", ": ")):
                    self._set(column, value, line, f"{label} {value}")
                else:
                    self._read_figure(label, value, line)
        elif self._follows_gear(item, found, line):
            return
        elif labelled and (column := self._own_column(labelled[1] or labelled[3])):
            self._set(column, labelled[2] or labelled[4], line, item)
            return
        elif found and self._are_figures(found, rest):
            for label, value in found:
                self._read_figure(label, value, line)
        else:
            self._read_gear(item, line)
            return
        if rest:
            self._read_gear(rest, line)

    def _own_column(self, label: str) -> str:
        column = self._words.column(label)
        return "" if self._words.matcher.repeats(column) or column == "Name" else column

    def _are_figures(self, found: list[tuple[str, str]], rest: str) -> bool:
        """Whether the pairs are the sheet's own figures. In a list of gear, "Shotgun 2" is not a skill."""
        if self._section in ("weapon", "cyberware", "gear"):
            return (
                all(self._words.column(label) in self._words.roster.stats for label, _ in found) and not rest
            )
        return any(self._words.knows(label) for label, _ in found[: 1 if self._section else None])

    def _follows_gear(self, item: str, found: list[tuple[str, str]], line: int) -> bool:
        """Gives a figure to the piece before it, as in "Carbine, 4d6, ROF 30"."""
        last = self.pieces[-1] if self.pieces else None
        if last is None or (last.line != line and self._section not in _GEAR_SECTIONS):
            return False
        if last.columns is None:
            belongs = last.line == line and re.fullmatch(r"(?i)(SP|EV)\W*\d+|hard|soft", item) is not None
            last.name += f", {item}" if belongs else ""
            return belongs
        # After a bare name, as in "Knife, 9mm", a calibre is another weapon.
        rounds = ROUNDS.fullmatch(item) if last.columns.title == "Weapon" else None
        if rounds and (last.figures or rounds["piercing"]):
            self.unread += [(line, text) for text in self.gear.add_figures(last, item)]
            return True
        if rounds:
            return False
        if self._words.stats_in(item) or (
            not found and self.gear.piece(item, "", line)[0] and item[0].isalpha()
        ):
            return False
        before = dict(last.figures)
        if self.gear.add_figures(last, item):
            last.figures = before
        return last.figures != before

    def _read_figure(self, label: str, value: str, line: int) -> None:
        column = self._words.column(label)
        if self._words.is_derived(label):
            self.derived.append(label)
        elif column == "Armour":
            self._read_gear(value, line, "armour")
        elif self._section in _GEAR_SECTIONS and column in self._words.roster.stats:
            self.unread.append((line, f"{label} {value}"))
        else:
            self._set(
                "" if column in ("Name", *self._words.roster.pieces) else column,
                value,
                line,
                f"{label} {value}",
            )

    def _set(self, column: str, value: str, line: int, typed: str) -> None:
        if not column or self._own.setdefault(column, value) != value:
            self.unread.append((line, typed))

    def _read_gear(self, item: str, line: int, section: str = "") -> None:
        section = section or self._section
        piece, unread = self.gear.piece(item, section, line)
        if piece and len(self.pieces) < _MOST_PIECES:
            self._section = "" if section == "skills" else self._section
            self.pieces.append(piece)
            self.unread += [(line, text) for text in unread]
        elif section in ("gear", "cyberware") and len(item) <= 100:
            self._lists["Kit"].append(item.replace(";", ","))
        else:
            self.unread.append((line, item))

    def remarks(self) -> list[str]:
        """What was understood of the gear, but has no figure in these rules."""
        return [*self._exceptions, *(f"{each.name}: {each.calibre}" for each in self.pieces if each.calibre)]

    def cells(self) -> dict[str, str]:
        """Call it once, after the last line. What was not understood is kept in the notes."""
        cells, counts, lists = dict(self._own), Counter[str](), self._lists
        for piece in self.pieces:
            if not self.gear.readable(piece):
                self.unread.append((piece.line, piece.name))
            elif piece.columns is None:
                lists.setdefault(piece.kind.capitalize(), []).append(piece.name)
            else:
                for _ in range(min(piece.copies, _MOST_PIECES)):
                    cells |= self.gear.cells(piece, counts[piece.columns.title])
                    counts[piece.columns.title] += 1
        notes = "\n".join([*lists.pop("Notes"), *self.remarks(), *(text for _, text in sorted(self.unread))])
        joined = {column: "\n".join(items) for column, items in lists.items() if items}
        return cells | joined | {"Notes": notes}
