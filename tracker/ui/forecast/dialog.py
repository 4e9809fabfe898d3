"""The forecast's window. It stays open during play, and the fights are played in other processes."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QProgressBar, QWidget

from tracker.control.forecast import fights
from tracker.control.forecast.report import report, story
from tracker.control.forecast.running import Forecast
from tracker.ui.forecast.graphs import Chances, Counts
from tracker.ui.widgets.basics import STRETCH, box, button, column, label, row, scrolled
from tracker.ui.widgets.dialog import Dialog
from tracker.ui.workspace import Workspace

_POLL_MILLISECONDS = 200


class ForecastDialog(Dialog):
    """Shows a forecast as it comes in. The constructor raises Refusal if there are not two sides."""

    def __init__(self, workspace: Workspace) -> None:
        session = self._session = workspace.session
        self.forecast = Forecast(session.rules, session.controller.campaign)
        super().__init__(workspace, "Forecast", 680, 600)
        self.headline, self.detail = label(size=20, bold=True), label(tone="plain")
        self.chances, self.danger, self.counts = Chances(), label(wrap=True), Counts()
        self.kind = QComboBox()
        self.kind.setAccessibleName("Which opponent")
        self.kind.textActivated.connect(self._vary)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setFixedHeight(6)
        self.progress.setAccessibleName("Progress")
        self.stop = button("Cancel", self._cancel, help="Stop here, and keep the figures so far.")
        self.again = button("Forecast again", self._begin_again, look="main", help="The fight has changed.")
        self._examples = [
            button("Read a typical fight", partial(self._read, False)),
            button("Read a bad one", partial(self._read, True)),
        ]
        self._numbers = box(
            column(
                row(label("The chance with more or fewer of", tone="plain"), self.kind, STRETCH), self.counts
            )
        )
        rounds = fights.MOST_TURNS // session.rules.turns.turns_per_round
        caveat = (
            "Every side is played with the same plain tactics. Your players are cleverer than that, so "
            f"expect them to do better. Left unused: {', '.join(session.rules.tactics.unused)}. "
            f"A fight that lasts {rounds} {session.rules.turns.round_word.lower()}s is undecided."
        )
        body = column(
            self.chances, self.danger, self._numbers, label(caveat, 12, "plain", wrap=True), STRETCH, gap=12
        )
        foot = self.buttons("", *self._examples, self.again, self.stop, leave="Close")
        self.setLayout(
            column(self.headline, self.detail, self.progress, scrolled(box(body)), foot, gap=8, margin=16)
        )
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        session.changed.connect(self._follow)
        self._begin()

    def _begin(self) -> None:
        forecast, self._campaign = self.forecast, self._session.controller.campaign
        # However this window goes, no worker is left behind.
        for signal in (self.finished, self.destroyed):
            signal.connect(lambda: forecast.stop())
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._cancel)
        self.kind.clear()
        self.kind.addItems(list(forecast.kinds))
        self._numbers.setVisible(bool(forecast.kinds))
        self.headline.setText("Playing the first fights…")
        self._follow()
        self._watch()

    def _begin_again(self) -> None:
        def replace() -> None:
            fresh = Forecast(self._session.rules, self._session.controller.campaign)
            self.forecast.stop()
            self.forecast = fresh

        if self.attempt(replace):
            self._begin()

    def _follow(self) -> None:
        if self._session.seals.sheets_closed:
            self.reject()
        self.again.setVisible(self._session.controller.campaign is not self._campaign)

    def _watch(self) -> None:
        self._timer.start()
        self.stop.show()
        self.progress.show()
        self._poll()

    def _vary(self, kind: str) -> None:
        if self.attempt(self.forecast.vary, kind):
            self._watch()

    def _cancel(self) -> None:
        self.forecast.stop()
        self._timer.stop()
        self.stop.hide()
        self.progress.hide()

    def _poll(self) -> None:
        done = self.forecast.progress
        self.progress.setValue(round(done * self.progress.maximum()))
        if not self.attempt(self._show_results) or done == 1:
            self._cancel()

    def _show_results(self) -> None:
        forecast, results = self.forecast, self.forecast.results()
        for each in self._examples:
            each.setEnabled(results is not None)
        if results is None:
            return
        shown = report(results, self._session.rules.turns.round_word)
        self.headline.setText(shown.headline)
        self.detail.setText(shown.detail)
        self.chances.show_report(shown)
        self.danger.setText(shown.danger)
        present = len(forecast.kinds.get(forecast.kind, ()))
        self.counts.present(
            tuple(
                ("…" if wins is None else f"{wins:.0%}", f"against {number}", number == present)
                for number, wins in forecast.by_count(results.sides[0]).items()
            )
        )

    def _read(self, bad: bool) -> None:
        if results := self.forecast.results():
            played = self.forecast.replay(results.example(bad=bad))
            text = story(played, self._session.rules.turns.round_word)
            StoryDialog(self, "A bad fight: 1 in 20 is worse" if bad else "A typical fight", text).open()


class StoryDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent, title, 760, 560)
        self.text = QPlainTextEdit(text, readOnly=True)
        self.text.setAccessibleName(title)
        self.setLayout(column(self.text, self.buttons("", leave="Close"), margin=12))
