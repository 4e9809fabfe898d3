"""The preview of one imported file, with its options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QPixmap, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from tracker.control.campaign import importing
from tracker.control.views import import_report
from tracker.control.views.ground import ground_of
from tracker.control.views.scenery import Scenery
from tracker.control.views.stat_block import sheet_in_words, stat_block
from tracker.core.engine.table import AnyTable
from tracker.core.map.grid import space_of
from tracker.core.roster.cells import numbered
from tracker.core.roster.skills import OWN_COLUMN
from tracker.core.text.wording import count
from tracker.storage import rosters
from tracker.storage.importers import tabular
from tracker.storage.importers.decoding import ENCODINGS, title_of
from tracker.storage.importers.found import SHEETS, SQUARE_METRES, Choices, Found
from tracker.ui.panels.map.canvas import Canvas
from tracker.ui.panels.map.pictures import thumbnail
from tracker.ui.theme import colour, px
from tracker.ui.widgets.basics import STRETCH, box, column, heading, label, row, scrolled, short
from tracker.ui.widgets.editors import picker
from tracker.ui.widgets.listing import Listing

_MOST_LINES = 200
_MOST_HEADINGS = 150
_REPEATS_OFFERED = 3


def _text_view(name: str) -> QPlainTextEdit:
    view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    view.setAccessibleName(name)
    view.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
    return view


def _notes(table: AnyTable, found: Found, into: importing.Into) -> str:
    defaults = import_report.defaults(table, found, into)
    sections = {
        "Cannot be read": found.problems,
        "What it changes": import_report.consequences(table, found, into),
        "Worth knowing": found.worth_knowing,
        "Left out": found.left_out,
        "Filled in (any other empty number is 0)" if found.headings else "Filled in": defaults,
    }
    lines = []
    for title, items in sections.items():
        if items:
            lines += [title, *(f"  • {item}" for item in items[:_MOST_LINES])]
        if len(items) > _MOST_LINES:
            lines.append(f"  • and {len(items) - _MOST_LINES:,} more")
    return "\n".join(lines) or "Everything was understood, and nothing had to be filled in."


class SourcePage(QWidget):
    def __init__(
        self, table: AnyTable, found: Found, choices: Choices, changed: Callable[[Choices], Any]
    ) -> None:
        super().__init__()
        self._table, self._found, self._choices, self._changed = table, found, choices, changed
        self.columns: dict[str, QComboBox] = {}
        self.notes = _text_view("Problems, defaults and what was left out")
        what = "Nothing can be imported" if found.empty else f"Found {import_report.summary(table, found)}"
        if found.problems and not found.empty:
            what += f", and {count(len(found.problems), 'row')} that cannot be read"
        title = label(what, 15, "bad" if found.empty or found.problems else "text", bold=True, wrap=True)
        shown = self._contents()
        right = column(shown, self.notes, stretch=[3, 1 if found.picture else 2])
        if found.empty:
            shown.hide()
        body = row(right, gap=12)
        if found.headings:
            body.insertWidget(0, self._headings())
        elif found.text:
            body.insertWidget(0, self._source())
        options = row(*self._options(), STRETCH, gap=8)
        self.setLayout(column(title, options, body, gap=8, margin=2, stretch=[0, 0, 1]))

    def describe(self, into: importing.Into) -> None:
        self.notes.setPlainText(_notes(self._table, self._found, into))

    def _choose(self, **changes: Any) -> None:
        if (choices := replace(self._choices, **changes)) != self._choices:
            self._changed(choices)

    def _options(self) -> list[QWidget]:
        found, choices, rules, parts = self._found, self._choices, self._table.rules, list[QWidget]()
        if found.headings and rules.schema.gear:
            kinds = {"": "What the columns suggest", SHEETS: "A combatant"} | {
                k: k.capitalize() for k in rules.schema.gear
            }
            parts += [label("Each row is", tone="plain")]
            parts += [picker("Each row is", kinds, choices.kind, lambda kind: self._choose(kind=kind))]
        if found.encoding:
            parts += [label("Letters", tone="plain")]
            pages = ENCODINGS | {found.encoding: title_of(found.encoding)}
            parts += [picker("Letters", pages, found.encoding, lambda name: self._choose(encoding=name))]
        if found.board and not found.board.grid:
            square = QLineEdit(f"{choices.square or rules.map.from_metres(SQUARE_METRES):g}", maxLength=6)
            square.setAccessibleName("A square is")
            square.setFixedWidth(px(56))
            square.editingFinished.connect(partial(self._set_square, square))
            rooms = QCheckBox("Make a zone of each room")
            rooms.setChecked(choices.rooms)
            rooms.clicked.connect(lambda: self._choose(rooms=rooms.isChecked()))
            unit = label(rules.map.unit + "    ", tone="plain")
            parts += [label("A square is", tone="plain"), square, unit, rooms]
        if found.open_doors:
            options = {"": f"{count(found.open_doors, 'opening')}: open doors", "yes": "Windows instead"}
            chosen = "yes" if choices.windows else ""
            parts.append(picker("Openings", options, chosen, lambda key: self._choose(windows=bool(key))))
        return parts

    def _source(self) -> QWidget:
        """The text as it came, with what was not understood marked."""
        self.source = _text_view("The text")
        self.source.setPlainText("\n".join(self._found.text))
        look, marks = QTextCharFormat(), []
        look.setForeground(colour("warn"))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        for line, text in self._found.unread[:_MOST_LINES]:
            block, mark = self.source.document().findBlockByNumber(line), QTextEdit.ExtraSelection()
            cursor = self.source.document().find(text, block.position())
            if cursor.block() != block:
                cursor = QTextCursor(block)
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.source.setExtraSelections(marks)
        hint = "What is underlined was not understood." if marks else "All of it was understood."
        if self._found.problems and not marks:
            hint = ""
        if marks and self._found.sheets:
            hint = "What is underlined was not understood. It goes into the sheet's notes."
        shown = box(column(self.source, label(hint, 12, "warn" if marks else "plain", wrap=True)))
        shown.setFixedWidth(px(400))
        return shown

    def _set_square(self, field: QLineEdit) -> None:
        text = field.text().strip().replace(",", ".")
        if not (text.replace(".", "", 1).isdecimal() and 0.1 <= float(text) <= 1000):
            field.undo()
        elif field.isModified():
            self._choose(square=float(text))

    def _match(self, theirs: str, ours: str) -> None:
        others = {key: value for key, value in self._choices.columns.items() if value != ours or not ours}
        self._choose(columns={**others, theirs: ours})

    def _headings(self) -> QWidget:
        known = tabular.columns_of(self._table)
        again = (numbered(c.name, i) for i in range(1, _REPEATS_OFFERED) for c in known if c.repeats)
        names = dict.fromkeys([*rosters.usual_columns(self._table), *(c.name for c in known), *again])
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.addWidget(heading("Their column"), 0, 0)
        grid.addWidget(heading("Read as"), 0, 1)
        listed = sorted(
            self._found.headings.values(),
            key=lambda h: bool(h.column) and h.text not in self._choices.columns,
        )
        for line, each in enumerate(listed[:_MOST_HEADINGS], 1):
            options = {"": "— leave out —"} | {name: name for name in (*names, each.column) if name}
            if "Skills" in names and not each.column:
                options = {"": options[""], OWN_COLUMN + each.text: "A skill of that name"} | options
            choice = self.columns[each.text] = picker(
                each.text, options, each.column, partial(self._match, each.text)
            )
            choice.setFixedWidth(px(150))
            text = each.text.removeprefix(" · ")
            if each.example:
                text += f"  ({' '.join(each.example.split())})"
            grid.addWidget(label(short(text, 170), tone="text" if each.column else "warn"), line, 0)
            grid.addWidget(choice, line, 1)
        area = scrolled(box(column(grid, STRETCH, margin=2)))
        area.setFixedWidth(px(350))
        return area

    def _rows(self) -> QWidget:
        table, found = self._table, self._found

        def in_brief(sheet: dict[str, Any]) -> str:
            return sheet_in_words(table, table.rules.schema.combatant.validate_python(sheet))

        rows = Listing("What was understood", {"Name": 170, "What": 160, "Figures": 200})
        rows.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        sheets = [
            (s["name"], f"Player, {s['side']}" if s["player"] else s["side"], partial(in_brief, s))
            for s in found.sheets
        ]
        gear = [(t.name, t.kind.capitalize(), partial(stat_block, table, t)) for t in found.templates]
        rows.present([*sheets, *gear])
        self.in_full = _text_view("The chosen row in full")
        self.in_full.setFixedHeight(px(170 if found.text else 110))
        rows.selectionModel().currentRowChanged.connect(self._show_in_full)
        rows.setCurrentIndex(rows.model().index(0, 0))
        return box(column(rows, self.in_full))

    def _show_in_full(self, index: QModelIndex) -> None:
        table, sheets, at = self._table, self._found.sheets, index.row()
        if at >= len(sheets):
            self.in_full.setPlainText(stat_block(table, self._found.templates[at - len(sheets)]))
        elif at >= 0:
            sheet = table.rules.schema.combatant.validate_python(sheets[at])
            self.in_full.setPlainText(sheet_in_words(table, sheet, in_full=True))

    def _contents(self) -> QWidget:
        board, picture = self._found.board, self._found.picture
        if board is None:
            return self._picture() if picture else self._rows()
        rules, canvas = self._table.rules.map, Canvas(self._table.rules.map.from_metres(1))
        canvas.present(Scenery(ground_of(space_of(board.but(backdrop=None)), 0, None), ruler=(rules.unit, 1)))
        return box(row(self._picture(), canvas)) if picture else canvas

    def _picture(self) -> QWidget:
        shown, picture = QLabel(), self._found.picture
        shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
        if picture:
            shown.setPixmap(QPixmap.fromImage(thumbnail(picture.content, px(340))))
        return shown
