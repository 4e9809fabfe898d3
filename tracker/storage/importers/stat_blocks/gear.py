"""One weapon or other piece of gear, as a stat block lists it."""

import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from tracker.core.errors import Refusal
from tracker.core.roster.cells import Cells, numbered, split_list
from tracker.core.roster.damage import DICE
from tracker.core.roster.gear_columns import GearColumns
from tracker.core.state.library import Template
from tracker.core.text.names import stem
from tracker.storage import rosters
from tracker.storage.importers.stat_blocks.vocabulary import Vocabulary, any_of

_COUNT = re.compile(r"(?:(\d{1,2}) ?[x×]? (?!(?i:mm|ga|gauge)\b))?(.+?)(?: \(?[x×] ?(\d{1,2})\)?)?")
_ARMOUR_FIGURE = re.compile(r"\b(SP|AR|Armou?r rating|Ballistics|Protection)\b\W{0,3}\d", re.IGNORECASE)
_CALIBRE = (
    r"(?:cal(?:ibre|iber)?\b\.?:? ?)?"
    r"(?P<calibre>(?:\d{1,2}(?:\.\d{1,2})?(?: ?[x×] ?\d{2,3})? ?mm|\d\.\d\d(?:[x×]\d\d)?|\.\d{2,3}"
    r"|\d\d[ -]?(?:gauge|ga))(?: ?(?:ACP|NATO|LR|Magnum|Special|caseless|cal|calibre|caliber))?)"
)
_PIERCING = r"armou?r[ -]?piercing(?: rounds| ammo| ammunition)?"
ROUNDS = re.compile(rf"(?=.)(?:{_CALIBRE})? ?(?P<piercing>{_PIERCING}|AP)?", re.IGNORECASE)
"""What a weapon fires, in words that need no label: 7.62mm, armour-piercing, or both."""
# A number alone before the words is their figure, as in "2 armour piercing".
_ENDS_PIERCING = re.compile(rf"(?![-+]?\d+ a)(.+) ({_PIERCING})", re.IGNORECASE)
_COUNTS = ("Carried", "Grenades", "Item carried", "Ammo carried")
_WORD_COLUMNS = ("Range", "Use", "Reliability", "Keywords", "Weight", "Fires", "Damage type", "Worn as")
"""A word with no label, such as "long" or "VR", is tried under each of these."""


@dataclass
class Piece:
    kind: str
    name: str
    line: int
    columns: GearColumns[Any] | None
    """None for a kind that a roster lists in one cell. `name` is then its whole text."""
    stock: Template | None = None
    figures: dict[str, str] = field(default_factory=dict)
    copies: int = 1
    piercing: bool = False
    calibre: str = ""
    """Only where the rules have no column for one."""


class GearReader:
    def __init__(self, words: Vocabulary) -> None:
        self._words, self._roster = words, words.roster

    def _stocked(self, name: str, section: str) -> Template | None:
        kinds = sorted(self._words.table.rules.schema.gear, key=lambda kind: kind != section)
        spelt = re.sub(r"(?i)^(an?|the) ", "", name).casefold()
        wanted = ((kind, each) for each in (spelt, spelt.removesuffix("s")) for kind in kinds)
        return next(filter(None, map(self._words.library.get, wanted)), None)

    def coded(self, text: str, line: int) -> Piece | None:
        if figures := self._roster.coded_weapon(text):
            return Piece("weapon", figures.pop("Weapon"), line, self._roster.gear["weapon"], figures=figures)
        return None

    def piece(self, text: str, section: str, line: int) -> tuple[Piece | None, list[str]]:
        """One piece, or None if it is no gear of these rules, with the figures that were not understood."""
        if coded := self.coded(text, line):
            return coded, []
        name, figures = (text, "") if self._stocked(text, section) else self._split(text, section)
        counted = None if self._stocked(name, section) else _COUNT.fullmatch(name)
        name, copies = (counted[2], int(counted[1] or counted[3] or 1)) if counted else (name, 1)
        stock = self._stocked(name, section)
        kind = stock.kind if stock else self._kind_of(text, section)
        if not kind:
            return None, []
        columns = self._roster.columns_for(kind, name, stock)
        if columns is None:
            if kind not in self._words.table.rules.schema.gear:
                return None, []
            return Piece(kind, text if figures or not stock else stock.name, line, None), []
        piece = Piece(kind, stock.name if stock else name[:110], line, columns, stock, copies=max(1, copies))
        counts = (*_COUNTS, "Rounds") if stock and stock.data.get("use") == "thrown" else _COUNTS
        if column := next((c.name for c in columns.columns if c.name in counts and copies > 1), None):
            piece.figures[column], piece.copies = str(copies), 1
        return piece, [unread for part in split_list(figures) for unread in self.add_figures(piece, part)]

    def _kind_of(self, text: str, section: str) -> str:
        if section == "cyberware" and re.search(rf"(?i)\b{DICE}", text):
            return "weapon"
        if section in ("weapon", "armour", "cyberware"):
            return section
        if _ARMOUR_FIGURE.search(text):
            return "armour"
        return "weapon" if re.search(rf"(?i)\b{DICE}|\b(damage|dmg)\W{{0,3}}\d", text) else ""

    def _split(self, text: str, section: str) -> tuple[str, str]:
        """Its name, and its figures without the brackets around them."""
        labels = any_of(
            c for c in self._words.columns.values() if c.repeats and c.name not in self._roster.pieces
        )
        starts = rf"\((?![x×] ?\d)|:| [-–—] |\b{DICE}|\b(?:{labels}|SP|Protection)\W{{0,3}}\d"
        found = re.search(starts + (r"|\b\d+$" if section == "armour" else ""), text, re.IGNORECASE)
        if found is None:
            return text, ""
        name, figures = text[: found.start()].strip(), text[found.start() :].lstrip(":-–— ")
        if enclosed := re.fullmatch(r"\(((?:[^()]|\([^()]*\))*)\)(.*)", figures):
            figures = f"{enclosed[1]}, {enclosed[2]}"
        return name, figures

    def add_figures(self, piece: Piece, text: str) -> list[str]:
        """Returns what it could not use."""
        if piece.columns is None:
            return [text]
        if piece.columns.title == "Weapon":
            if rounds := ROUNDS.fullmatch(text):
                return self._add_rounds(piece, rounds["calibre"], rounds["piercing"])
            if both := _ENDS_PIERCING.fullmatch(text):
                return self.add_figures(piece, both[1]) + self.add_figures(piece, both[2])
        mine = {column.name for column in piece.columns.columns[1:]} | {"Skill", "Type"}
        # On its own line, a helmet's Ballistics need not be called Helmet Ballistics.
        known = [
            column._replace(aliases=(*column.aliases, column.name.removeprefix(f"{piece.columns.title} ")))
            for column in self._words.columns.values()
            if column.name in mine
        ]
        turned = re.fullmatch(rf"([-+]?\d+|{DICE}|\w+(?= range$)) ({any_of(known)})", text, re.IGNORECASE)
        parts = re.split(rf"(?i)\b({any_of(known)})\b[\s:=]*", f"{turned[2]} {turned[1]}" if turned else text)
        given = [("", parts[0]), *zip(parts[1::2], parts[2::2], strict=True)]
        unread = []
        for label, typed in given:
            value = typed.strip(" .")
            named = [c.name for c in known if label.casefold() in map(str.casefold, (c.name, *c.aliases))]
            if (label or value) and not any(
                self._take(piece, column, value or "yes")
                for column in named or self._columns_of(piece, value)
            ):
                unread.append(f"{label} {value}".strip())
        return unread

    def _add_rounds(self, piece: Piece, calibre: str | None, piercing: str | None) -> list[str]:
        """Returns what it could not use."""
        if calibre:
            column = next((name for name in ("Calibre", "Weapon note") if name in self._words.columns), "")
            if not (column and self._take(piece, column, calibre)):
                piece.calibre = calibre
        if piercing and not self._roster.piercing:
            return [piercing]
        piece.piercing |= bool(piercing)
        return []

    def piercing_cells(self, piece: Piece) -> dict[str, str]:
        """The cells implied by "armour-piercing", except figures that are stated or that the library has."""
        if not (piece.piercing and piece.columns):
            return {}
        stock = piece.columns.write_template(piece.stock) if piece.stock else {}
        given = stock | piece.figures
        return {name: text for name, text in self._roster.piercing.items() if given.get(name, "0") == "0"}

    def _columns_of(self, piece: Piece, value: str) -> list[str]:
        """Where a figure with no label could go."""
        titles = [column.name for column in piece.columns.columns[1:]] if piece.columns else []
        if re.match(rf"(?i){DICE}", value):
            return [title for title in titles if title.casefold().endswith("damage")][:1]
        if re.fullmatch(r"(?i)(protection\W*)?\d+", value):
            return titles[:1] if piece.kind == "armour" else []
        return [title for title in _WORD_COLUMNS if title in titles]

    def _take(self, piece: Piece, column: str, typed: str) -> bool:
        """Keeps the figure if a roster would, so that one odd figure loses nothing else."""
        value = re.sub(r"(?i)^protection\W*", "", typed)
        if column in piece.figures and column not in ("Keywords", "Fires"):
            return False
        figures = piece.figures | {column: ", ".join(filter(None, [piece.figures.get(column), value]))}
        cells = Cells(0, figures)
        try:
            cells.whole("Skill", highest=20)
            if piece.columns:
                piece.columns.read(cells, "Gear")
        except (Refusal, ValidationError):
            return False
        piece.figures = figures
        return True

    def readable(self, piece: Piece) -> bool:
        row = {"Name": "Owner"} | self.cells(piece, 0)
        try:
            rosters.read_sheet(self._words.table, Cells(0, row, library=self._words.library))
        except Refusal:
            return False
        return True

    def cells(self, piece: Piece, index: int) -> dict[str, str]:
        """The library's figures fill the gaps between those stated."""
        if piece.columns is None:
            return {piece.kind.capitalize(): piece.name}
        figures = piece.figures | self.piercing_cells(piece)
        if figures and piece.stock:
            figures = piece.columns.write_template(piece.stock) | figures
        cells = {piece.columns.title: piece.name} | figures
        return {numbered(stem(column), index): text for column, text in cells.items()}
