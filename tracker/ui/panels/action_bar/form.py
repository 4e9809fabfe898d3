"""The open action's fields and modifiers, inline in the action bar."""

from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QWidget

from tracker.control.commands import parser
from tracker.control.play.draft import Draft, Form
from tracker.core.dice.questions import Option
from tracker.core.engine.action import Rolling
from tracker.core.engine.fields import FieldSpec
from tracker.core.errors import Refusal
from tracker.core.state.log import Term
from tracker.core.state.model import Point
from tracker.core.text.wording import listed, signed
from tracker.ui import theme
from tracker.ui.panels import action_menus
from tracker.ui.session import Session
from tracker.ui.widgets.basics import (
    ENTER_KEYS,
    add_item,
    box,
    button,
    column,
    discard,
    label,
    row,
    short,
    tip,
)
from tracker.ui.widgets.editors import Editor, editor_for
from tracker.ui.widgets.flow_layout import Flow
from tracker.ui.widgets.hotspots import NumberField, Tag, Tags

_ADD = ("add", "")


def _takes_tab(widget: QWidget) -> bool:
    in_a_list = widget.window().windowType() == Qt.WindowType.Popup
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and not (widget.focusProxy() or in_a_list)


class ActionForm(QWidget):
    """One action's form. Enter confirms from any field, and 1 to 9 pick a numbered option."""

    def __init__(self, session: Session, draft: Draft) -> None:
        super().__init__()
        self._session, self.kind, self.who = session, draft.kind, draft.given.get("who")
        self.editors: dict[str, Editor] = {}
        self._spots: dict[str, tuple[QLineEdit, Point | None]] = {}
        self._cells: dict[str, QWidget] = {}
        self._flow, self._all = Flow(), False
        self._options = button("Options", self._show_all, look="link", help="Show the rarer fields.")
        verb = self.kind.title if len(self.kind.title) <= 16 else "Confirm"
        self.confirm = button(f"{verb}  ⏎", session.confirm, look="main", help=f"{self.kind.help} (Enter)")
        self._cancel = button("Cancel", session.disarm, help="Esc")
        self.tags = Tags("Modifiers", self._toggle)
        fields = row(box(self._flow))
        self.together = QCheckBox(f"All {len(session.group)} attack", self)
        self.together.setToolTip(tip("Everyone in the group who has yet to act makes this attack."))
        self.together.setVisible(self.kind.attack and self.who == session.actor and len(session.group) > 1)
        self.together.toggled.connect(self._switch_group)
        buttons = row(self.together, self._options, self.confirm, self._cancel, gap=4)
        lower = row(self.tags, buttons, stretch=[1])
        lower.setAlignment(buttons, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column(fields, lower))
        if self.kind.shown != "bar":
            everyone = session.among(self.kind, self.who) or ([self.who] if self.who else [])
            names = short(listed(session.table.get(who).name for who in everyone), 300)
            title = f"{names}: {self.kind.title}" if everyone else self.kind.title
            self._flow.addWidget(label(title, bold=True))

    def refresh(self, form: Form) -> None:
        table, named = self._session.table, self._session.table.encounter.named
        specs = [spec for spec in form.specs if spec.name != "weapon"]
        self._options.setVisible(not self._all and any(spec.rare for spec in specs))
        shown = {spec.name: spec for spec in specs if self._all or not spec.rare}
        before = set(self._cells)
        for name in [name for name in self._cells if name not in shown]:
            discard(self._cells.pop(name))
            self.editors.pop(name, None)
        values = {name: value for name, value in form.values.items() if value is not None}
        for name, spec in shown.items():
            if name not in self._cells:
                self._add_cell(spec)
            if spec.kind == "spot":
                (field, shown_at), at = self._spots[name], values.get(name)
                if at != shown_at:
                    self._spots[name] = (field, at)
                    field.setText(table.space.describe(at) if at else "")
                    field.selectAll()
            else:
                options = [Option(value, named(text)) for value, text in spec.options(table, values)]
                self.editors[name].present(values.get(name), options)
        self.tags.present(self._tags(form))
        if shown.keys() != before:
            self._order_tabs()

    def _order_tabs(self) -> None:
        fields = [w for cell in self._cells.values() for w in cell.findChildren(QWidget) if _takes_tab(w)]
        for first, second in pairwise([*fields, self.together, self._options, self.confirm, self._cancel]):
            self.setTabOrder(first, second)

    def take_focus(self, form: Form) -> None:
        """Focus the first empty required field, else the likeliest to be changed, else the button."""
        editors = [editor for editor in self.editors.values() if not editor.spec.rare]
        attack = self.kind.attack
        given = self._session.draft.given if self._session.draft else {}
        needed = [e for e in editors if e.spec.required and form.values.get(e.spec.name) in (None, "")]
        typed = [e for e in editors if e.spec.name == "target" or not (attack or e.spec.name in given)]
        unplaced = [field for name, (field, at) in self._spots.items() if at is None and name in self._cells]
        if unplaced:
            unplaced[0].setFocus()
        elif first := next(iter(needed + typed), None):
            first.focus()
        else:
            self.confirm.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            focused = self.focusWidget()
            next((b for b in (self._options, self._cancel) if b is focused), self.confirm).click()
            return
        for editor in self.editors.values():
            numbers = {str(number): option for number, option in enumerate(editor.options, 1)}
            if editor.spec.pick and editor.spec.pick.keys and event.text() in numbers:
                editor.changed(numbers[event.text()].value)
                return
        event.ignore()

    def _add_cell(self, spec: FieldSpec) -> None:
        title = label(spec.title, 12, "plain")
        title.setToolTip(tip(spec.help))
        parts: list[QWidget] = [] if spec.kind == "flag" else [title]
        if spec.kind == "spot":
            field = QLineEdit(placeholderText="click, or type")
            field.setAccessibleName(spec.title)
            field.setToolTip(tip("A zone, a square such as B2, or someone's name."))
            field.setFixedWidth(theme.px(160))
            field.textEdited.connect(partial(self._spot_typed, spec.name))
            self._spots[spec.name] = (field, None)
            parts.append(field)
        else:
            self.editors[spec.name] = editor_for(spec, partial(self._changed, spec.name))
            parts.append(self.editors[spec.name].widget)
        if spec.unit:
            parts.append(label(spec.unit.name or self._session.rules.map.unit, 12, "plain"))
        self._cells[spec.name] = box(row(*parts, gap=5))
        self._flow.addWidget(self._cells[spec.name])
        self._cells[spec.name].show()

    def _changed(self, name: str, value: Any) -> None:
        self._session.fill(**{name: value})

    def _spot_typed(self, name: str, text: str) -> None:
        try:
            at = parser.spot(self._session.table, text.strip(), self._session.floor.name)
        except Refusal:
            at = None
        self._spots[name] = (self._spots[name][0], at)
        self._changed(name, at)

    def _switch_group(self, on: bool) -> None:
        self._session.whole_group = on

    def _show_all(self) -> None:
        self._all = True
        self._session.fill()

    def _tags(self, form: Form) -> tuple[Tag, ...]:
        named, tags = self._session.table.encounter.named, []
        if isinstance(form.action, Rolling) and (form.preview.terms or form.preview.offered):
            for index, term in enumerate(form.preview.terms):
                name, value = term
                text = f"{named(name)} {signed(value) if index and value else value}"
                struck = term.key in form.action.off
                help = f"Click to switch it {'on' if struck else 'off'}."
                tags.append(Tag(text, "warn" if value < 0 else "text", help, ("off", term.key), struck))
            for index, (name, value) in enumerate(form.action.extra):
                text = f"{name} {signed(value)}"
                tags.append(Tag(text, "info", "Click to take it away.", ("extra", index)))
            tags.append(Tag("+ modifier", "info", "Add a bonus or a penalty.", _ADD))
        note = named(form.preview.summary)
        if not (note or tags):
            note = self.kind.help
            if form.action is None and form.spec_for(combatant=True) and not form.values.get("target"):
                note = "Click someone in the order or on the map, or type their name."
        return (*tags, Tag(note, "plain", bare=True))

    def _toggle(self, key: tuple[str, Any]) -> None:
        form = self._session.form
        if form is None or not isinstance(form.action, Rolling):
            return
        if key[0] == "off":
            self._session.fill(off=tuple(sorted(set(form.action.off) ^ {key[1]})))
        elif key[0] == "extra":
            self._session.fill(extra=form.action.extra[: key[1]] + form.action.extra[key[1] + 1 :])
        else:
            menu = action_menus.popup(self)
            add_item(menu, "Type a number", self._type_modifier)
            menu.addSeparator()
            for term in form.preview.offered:
                add_item(menu, term.name, partial(self._add_modifier, term), key=signed(term.value))
            menu.popup(QCursor.pos())

    def _type_modifier(self) -> None:
        place = self.tags.hotspots[-2].rect.translated(self.tags.pos())
        NumberField(self, place, None, lambda value: self._add_modifier(Term("Modifier", value)))

    def _add_modifier(self, term: Term) -> None:
        form = self._session.form
        if form and isinstance(form.action, Rolling):
            self._session.fill(extra=(*form.action.extra, tuple(term)))
            if QApplication.focusWidget() is None:
                self.confirm.setFocus()
