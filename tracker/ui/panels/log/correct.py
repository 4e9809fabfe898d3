"""Changes an earlier action: a die, a modifier, the target, or something that should have come first."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QMenu, QWidget

from tracker.control.commands import parser
from tracker.control.play import corrections
from tracker.control.play.corrections import Correction
from tracker.control.play.draft import Draft
from tracker.core import run
from tracker.core.actions.combatants import Edit
from tracker.core.dice import typed_results
from tracker.core.dice.questions import Answer, Option, Roll
from tracker.core.engine.action import Rolling
from tracker.core.engine.table import Table
from tracker.core.errors import Refusal, refusing_invalid
from tracker.core.state.log import Term, total
from tracker.core.state.model import Call, Id
from tracker.core.text.references import ref
from tracker.core.text.wording import count, signed
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.forms import number_spec
from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi
from tracker.ui.session import Session
from tracker.ui.widgets.basics import (
    STRETCH,
    add_item,
    box,
    caption,
    column,
    heading,
    label,
    menu_button,
    row,
    scrolled,
    short,
)
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.widgets.editors import editor_for
from tracker.ui.widgets.flow_layout import Flow

_HOW = "Later actions are played again on the dice that they had. You see what changes before it is applied."


def _as_typed(roll: Roll, answer: Answer) -> str:
    if answer.called is not None:
        return roll.calls[not answer.called]
    if answer.total is not None:
        return f"={answer.total}"
    return "later" if answer.owed else " ".join(map(str, answer.faces)) or str(answer.sum)


class CorrectDialog(Dialog):
    """The constructor raises Refusal if the entry is too far back to correct."""

    def __init__(self, parent: QWidget, session: Session, rule_set_ui: RuleSetUi, entry: int) -> None:
        steps = corrections.timeline(session.controller.history.done)
        step = steps[corrections.find(steps, entry)]
        assert step.run is not None
        super().__init__(parent, f"Correct {step.label}", 760, 560)
        self._session, self._entry, self._call = session, entry, step.run.call
        self._table = table = Table(session.rules, step.before)
        action = session.rules.actions.build(self._call)
        self._draft = Draft(type(action), {name: getattr(action, name) for name in action.model_fields_set})
        self.fields = QFormLayout()
        self.dice: dict[str, tuple[Roll, str, QLineEdit]] = {}
        self.terms: dict[str, QCheckBox] = {}
        form, named = self._draft.form(table), table.encounter.named
        values = {name: value for name, value in form.values.items() if value is not None}
        for spec in (spec for spec in form.specs if spec.kind not in ("spot", "picks", "other")):
            unnumbered = spec._replace(pick=spec.pick._replace(keys=False) if spec.pick else None)
            editor = editor_for(unnumbered, partial(self._change, spec.name))
            options = [Option(value, named(text)) for value, text in spec.options(table, values)]
            editor.present(values.get(spec.name), options)
            self.fields.addRow(label("" if spec.kind == "flag" else spec.title, 12, "plain"), editor.widget)
        if isinstance(action, Rolling):
            self._add_modifiers(action, [*form.preview.terms])
        rolls = QFormLayout()
        for key, (question, answer) in run.run(session.rules, step.before, step.run).asked.items():
            if isinstance(question, Roll):
                field = QLineEdit(typed := _as_typed(question, answer))
                whose = question.row or (ref(question.who) if question.who else "GM")
                field.setAccessibleName(words := named(f"{whose}: {question.purpose} ({question.dice})"))
                self.dice[key] = (question, typed, field)
                rolls.addRow(label(short(words, 230), 12, "plain"), field)
        self.first = QLineEdit(placeholderText="Optional: a typed command, such as Mara take cover")
        self.first.setAccessibleName("Just before it")
        sides = row(
            column(heading("The action"), self.fields, STRETCH),
            column(heading("The dice" if self.dice else "No dice"), rolls, STRETCH),
            gap=24,
        )
        how = label(_HOW, tone="plain", wrap=True)
        self._add_pages, self._edits = rule_set_ui.add_pages, list[Call]()
        self.sheets = menu_button(
            "Change a sheet", self._fill_sheets, help="As it was just before this action."
        )
        self.edited = label(tone="info")
        before = row(self.first, self.edited, self.sheets)
        parts = (how, scrolled(box(sides)), heading("Just before it"), before)
        self.setLayout(column(*parts, self.buttons("Preview"), gap=8, margin=14))

    def _fill_sheets(self, menu: QMenu) -> None:
        """Lists the sheets that can be changed, with the action's actor and target first."""
        concerned = [self._call.values.get("target"), self._call.values.get("who")]
        for sheet in sorted(self._table.everyone(), key=lambda c: c.id not in concerned):
            if self._session.seals.may_read(sheet.id):
                add_item(menu, sheet.name, partial(self._edit, sheet.id))

    def _edit(self, who: Id) -> None:
        SheetEditor(self, self._session, self._add_pages, self._table.get(who), self._keep).open()

    def _keep(self, edit: Edit) -> None:
        with refusing_invalid():
            edit.run(self._table)
        self._edits.append(edit.call())
        self.edited.setText(count(len(self._edits), "change") + " to sheets")

    def _add_modifiers(self, action: Rolling, terms: list[Term]) -> None:
        for term in terms:
            text = f"{self._table.encounter.named(term.name)} {signed(term.value)}"
            self.terms[term.key] = QCheckBox(caption(text))
            self.terms[term.key].setChecked(term.key not in action.off)
        self.fields.addRow(box(Flow(*self.terms.values())))
        extra = editor_for(number_spec("extra", "Extra modifier"), self._set_extra)
        extra.present(total(action.extra) or None)
        self.fields.addRow(label("Extra modifier", 12, "plain"), extra.widget)

    def _set_extra(self, value: Any) -> None:
        self._draft = self._draft.but(extra=(("Modifier", value),) if value else ())

    def _change(self, name: str, value: Any) -> None:
        self._draft = self._draft.but(**{name: value})

    def apply(self) -> None:
        off = tuple(name for name, tick in self.terms.items() if not tick.isChecked())
        form = (self._draft.but(off=off) if self.terms else self._draft).form(self._table)
        if form.action is None:
            raise Refusal(form.problem)
        answers = {
            key: typed_results.read_roll(roll, field.text())
            for key, (roll, was, field) in self.dice.items()
            if field.text() != was
        }
        line = self.first.text().strip()
        first = parser.parse(self._table, line).call() if line else None
        correction = Correction(
            entry=self._entry, call=form.action.call(), answers=answers, first=first, edits=tuple(self._edits)
        )
        self._session.controller.submit(correction.as_call())
