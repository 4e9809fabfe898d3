"""Tries each part that packaging can break, in the real window. An installed app has no test runner."""

import importlib
import os
import pkgutil
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtGui import QImageReader
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QApplication

import tracker
from tracker.control.forecast import fights, workers
from tracker.core.errors import Refusal
from tracker.rules.registry import DEFAULT
from tracker.storage.campaign import samples
from tracker.storage.campaign.campaign_file import EXTENSION
from tracker.storage.folders import HOME_VARIABLE
from tracker.ui.app.start import application, photograph
from tracker.ui.app.window import SIZE, Window
from tracker.ui.campaign import printing
from tracker.ui.help.about import About
from tracker.ui.help.manual import Manual
from tracker.ui.importing import intake
from tracker.ui.importing.dialog import ImportDialog
from tracker.ui.session import Session

_FIGHTS = 20
_BUNDLED = ("python", "pydantic", "shapely", "calamine", "wakepy", "aiohttp", "jinja2", "segno", "ifaddr")
_PICTURE_FORMATS = {"png", "jpeg", "webp", "svg"}


def _expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Refusal(otherwise)


class _Check:
    """The steps of the self-check. Each yields a line for the report."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.window = folder, Window()
        self.window.resize(*SIZE)

    @property
    def _session(self) -> Session:
        assert self.window.session is not None
        return self.window.session

    def steps(self, sources: Sequence[Path]) -> Iterator[str]:
        yield self._load_everything()
        for name in samples.sample_names():
            self.window.files.sample(name)
            photograph(self.window, self._folder / f"sample {name.replace('/', ' ')}.png")
            yield f"Opened the sample {name}"
        self.window.files.sample(DEFAULT)
        yield self._forecast()
        yield self._serve_a_phone()
        yield from map(self._import, sources)
        yield self._print()
        yield self._save_and_reopen()
        yield self._read_help()

    def _load_everything(self) -> str:
        names = [module.name for module in pkgutil.walk_packages(tracker.__path__, "tracker.")]
        _expect(__name__ in names, "The app's modules cannot be listed.")
        for name in sorted(set(names) - {"tracker.__main__"}):
            importlib.import_module(name)
        formats = {bytes(each.data()).decode() for each in QImageReader.supportedImageFormats()}
        _expect(formats >= _PICTURE_FORMATS, f"Qt cannot read {', '.join(_PICTURE_FORMATS - formats)}.")
        return f"Loaded {len(names)} modules of version {tracker.__version__}"

    def _forecast(self) -> str:
        rules = self._session.rules
        start = fights.starting_point(rules, self._session.controller.campaign)
        alone, shared = (workers.play_all(rules, start, 1, _FIGHTS, jobs) for jobs in (1, 2))
        _expect(alone == shared, "The forecast's workers played other fights than the app.")
        return f"Two workers played {_FIGHTS} fights"

    def _serve_a_phone(self) -> str:
        """Only this laptop can reach 127.0.0.1, so no firewall asks."""
        from tracker.ui.app.stand_in_phone import first_view
        from tracker.ui.phones.dialog import PhonesDialog

        self.window.phones.turn_on(self._session, "127.0.0.1", 0)
        assert self.window.phones.host is not None
        _expect(b"<svg" in first_view(self.window.phones.host), "A phone is sent no map.")
        dialog = PhonesDialog(self.window, self._session, self.window.phones)
        photograph(dialog, self._folder / "phones.png")
        dialog.close()
        self.window.phones.turn_off()
        return "Served a phone its page and its seat's view"

    def _import(self, source: Path) -> str:
        assert self.window.workspace is not None
        before = self._session.controller.campaign
        intake.preview(self.window.workspace, [source])
        preview = next(each for each in self.window.findChildren(ImportDialog) if each.isVisible())
        while preview.reading:
            time.sleep(0.02)
            QApplication.processEvents()
        photograph(preview, self._folder / f"import {source.name}.png")
        preview.confirm.click()
        if self._session.controller.pending:
            self._session.controller.answer({}, roll_the_rest=True)
        _expect(self._session.controller.campaign != before, f"Nothing came of importing {source.name}.")
        return f"Imported {source.name}"

    def _print(self) -> str:
        summary, sheets = self._folder / "summary.pdf", self._folder / "sheets.pdf"
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setOutputFileName(str(summary))
        printing.summary(self._session.table, printer)
        printing.save_pdf(printing.sheets, self._session.table, sheets)
        for file in (summary, sheets):
            _expect(file.read_bytes().rstrip().endswith(b"%%EOF"), f"{file.name} is not a whole PDF.")
        return f"Printed {summary.name} and exported {sheets.name}"

    def _save_and_reopen(self) -> str:
        file, saved = self._folder / f"Check{EXTENSION}", self._session.controller.campaign
        self.window.files.save_as(file)
        self.window.files.sample(DEFAULT)
        self.window.files.open(file)
        _expect(self._session.controller.campaign == saved, f"{file.name} came back different.")
        photograph(self.window, self._folder / "reopened.png")
        return f"Saved and reopened {file.name}"

    def _read_help(self) -> str:
        manual, about = Manual(self.window), About(self.window)
        _expect(manual.pages and about.licences.count(), "The manual or the licences are missing.")
        titles = " ".join(about.licences.item(row).text().casefold() for row in range(about.licences.count()))
        # Only an installer gathers the libraries' licences, since a wheel carries none of them.
        missing = [name for name in _BUNDLED if getattr(sys, "frozen", False) and name not in titles]
        _expect(not missing, f"There is no licence for {', '.join(missing)}.")
        photograph(manual, self._folder / "manual.png")
        photograph(about, self._folder / "about.png")
        return f"Found {len(manual.pages)} pages of the manual and {about.licences.count()} licence files"


def self_check(folder: Path, sources: Sequence[Path]) -> str:
    """Run the check in a temporary data folder. The report is also saved, as there may be no console."""
    _expect(not folder.exists(), f"{folder} already exists. Name a new folder for the results.")
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise Refusal(f"{folder} cannot be made: {error.strerror}.") from error
    lines: list[str] = []
    faults: list[BaseException] = []
    # Qt hands over what goes wrong in a slot or a paint, and carries on.
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    application()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ[HOME_VARIABLE] = home
        check = _Check(folder)
        try:
            for line in check.steps(sources):
                lines.append(line)
        except Exception as error:
            faults.append(error)
        check.window.close()
    lines += ["".join(traceback.format_exception(fault)) for fault in faults]
    report = "\n".join([*lines, "The check failed." if faults else "All is well.", ""])
    (folder / "report.txt").write_text(report, "utf-8")
    _expect(not faults, report)
    return report
