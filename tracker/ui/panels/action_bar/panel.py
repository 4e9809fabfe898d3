"""The action bar above the log. A form or a prompt takes its room from the log, so the map stays put."""

import textwrap

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QApplication, QListView, QWidget

from tracker.control.views.recap import recap
from tracker.core.run import ActionRun
from tracker.ui import theme
from tracker.ui.panels.action_bar.actor_row import ActorRow
from tracker.ui.panels.action_bar.form import ActionForm
from tracker.ui.panels.action_bar.next_step import NextStep
from tracker.ui.panels.action_bar.odds import OddsLine
from tracker.ui.panels.action_bar.prompt import DicePrompt, Prompt, prompt_for
from tracker.ui.panels.log.view import LogView
from tracker.ui.panels.sheet.rule_set_ui import RuleSetUi
from tracker.ui.session import Session
from tracker.ui.widgets.basics import Line, Panel, box, column, discard, label, row, scrolled


class ActionPanel(Panel):
    room_wanted = Signal(int)
    """By how many pixels the open form or prompt does not fit; 0 once there is neither."""

    def __init__(self, session: Session, rule_set_ui: RuleSetUi) -> None:
        super().__init__()
        self.actor_row = ActorRow(session)
        self.next_step = NextStep(session)
        self._session = session
        self.form: ActionForm | None = None
        self.prompt: Prompt | None = None
        self._request: tuple[ActionRun, object] | None = None
        self.notice = label(wrap=True)
        self.notice.setObjectName("notice")
        self.notice.hide()
        self._stack = column()
        self._holder = box(self._stack)
        self._area = scrolled(self._holder)
        self._area.hide()
        self._holder.installEventFilter(self)
        self.log = LogView(session, rule_set_ui)
        self.target = Line(12)
        self.odds = OddsLine(session)
        aim = row(self.target, self.odds)
        self.recap = label(size=12, wrap=True)
        self.recap.setObjectName("recap")
        self.recap.hide()
        layout = column(
            self.actor_row,
            self.next_step,
            aim,
            self._area,
            self.notice,
            self.recap,
            self.log,
            gap=4,
        )
        layout.setContentsMargins(10, 0, 8, 4)
        layout.setStretchFactor(self.log, 1)
        self.setLayout(layout)
        self.setMinimumSize(theme.px(200), theme.px(120))
        session.changed.connect(self.refresh)
        session.noticed.connect(self._notice)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._reveal)
        self.refresh()

    def refresh(self) -> None:
        self.actor_row.refresh()
        self.next_step.refresh()
        table, target = self._session.table, self._session.target
        brief = table.encounter.named(table.rules.presenter.brief(table, target)) if target else ""
        self.target.say(f"→ {table.get(target).name}:  {brief}" if target else "")
        self.target.setVisible(target is not None)
        self.recap.hide()
        self.odds.setVisible(self._session.draft is not None and self._session.draft.kind.attack)
        self.odds.refresh()
        opened = self._refresh_form() + self._refresh_prompt()
        self._area.setVisible(bool(self.form or self.prompt))
        self._fit()
        focused = self.window().focusWidget()
        if self.form and self._session.form:
            if opened or not (focused and self.form.isAncestorOf(focused)):
                self.form.take_focus(self._session.form)
        elif self.prompt and (opened or focused in (None, self.window())):
            self.prompt.first.setFocus()

    def _reveal(self, before: QWidget | None, focused: QWidget | None) -> None:
        if focused and focused is not self.prompt and self._holder.isAncestorOf(focused):
            self._area.ensureWidgetVisible(focused, 0, 12)
        elif (
            before
            and self._holder.isAncestorOf(before)
            and (focused is self.window() or isinstance(focused, QListView))
        ):
            # A click on a panel must not leave Enter with nowhere to go.
            before.setFocus()

    def show_recap(self) -> None:
        """Until the GM does anything."""
        lines = recap(self._session.table)
        self.recap.setText(
            "\n".join(f"{title}: {textwrap.shorten(text, 300, placeholder=' …')}" for title, text in lines)
        )
        self.recap.setVisible(bool(lines) and self.prompt is None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return False

    def resizeEvent(self, event: QEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        if self.form or self.prompt:
            wanted = self._stack.totalHeightForWidth(self._area.viewport().width())
            wanted = wanted if wanted > 0 else self._stack.sizeHint().height()
            self._area.setMaximumHeight(wanted)
            room = self.height() - self._area.y() - theme.px(30)
            self._area.setMinimumHeight(max(0, min(wanted, room)))
            if wanted > room + 2:
                self.room_wanted.emit(wanted - room)
        else:
            self.room_wanted.emit(0)

    def _drop(self, widget: QWidget | None) -> bool:
        if widget is None:
            return False
        focused = self.window().focusWidget()
        if focused and (focused is widget or widget.isAncestorOf(focused)):
            # Otherwise Qt hands the focus to the next field, which would swallow the shortcuts.
            focused.clearFocus()
        self._stack.removeWidget(widget)
        discard(widget)
        return True

    def _refresh_form(self) -> bool:
        draft, form, changed = self._session.draft, self._session.form, False
        if self.form and (
            draft is None or (draft.kind, draft.given.get("who")) != (self.form.kind, self.form.who)
        ):
            changed, self.form = self._drop(self.form), None
        if draft and self.form is None:
            changed, self.form = True, ActionForm(self._session, draft)
            self._stack.insertWidget(0, self.form)
            self.form.show()
        if self.form and form:
            self.form.refresh(form)
        return changed

    def _refresh_prompt(self) -> bool:
        pending = self._session.controller.pending
        request = (pending.run, pending.result.request) if pending else None
        if request == self._request:
            return False
        old, self.prompt = self.prompt, None
        if pending:
            self.prompt = prompt_for(
                self._session, pending.result.request, narrow=self.width() < theme.px(560)
            )
            run = self._request[0] if self._request else None
            answered = run and pending.run.but(replies=pending.run.replies[:-1]) == run != pending.run
            if answered and isinstance(old, DicePrompt) and isinstance(self.prompt, DicePrompt):
                self.prompt.take_over(old, pending.run.replies[-1].answers)
        self._request = request
        self._drop(old)
        if self.prompt:
            self._stack.addWidget(self.prompt)
            self.prompt.show()
        return True

    def _notice(self, text: str) -> None:
        text = text or self._session.document.problem
        self.notice.setText(text)
        self.notice.setVisible(bool(text))
