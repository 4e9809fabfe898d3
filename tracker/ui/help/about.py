"""The version, and the licences of what the app is made with."""

import platform

import PySide6
from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit, QWidget

import tracker
from tracker.core.project import with_address
from tracker.core.resources import resource
from tracker.storage.folders import APP_NAME
from tracker.ui import theme
from tracker.ui.widgets.basics import STRETCH, column, label, row
from tracker.ui.widgets.dialog import Dialog, contents


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, f"About {APP_NAME}", 920, 620)
        # The installers add a file for each package that they bundle.
        files = sorted(resource("licences").glob("*.txt"), key=lambda f: (f.stem != "Notice", f.stem.lower()))
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(theme.px(64)))
        versions = f"Qt {qVersion()}, PySide6 {PySide6.__version__}, Python {platform.python_version()}"
        words = column(
            label(f"{APP_NAME} {tracker.__version__}", 20, bold=True),
            label("An offline combat tracker for tabletop game masters."),
            label(f"Made with {versions}.", tone="plain"),
            label("Qt and PySide6 are used under the GNU LGPL, version 3.", tone="plain"),
            label(
                with_address("New versions are on the project's page, where you can report a fault."),
                tone="plain",
            ),
            gap=2,
        )
        self.licences, self.text = contents("Licences", [file.stem for file in files]), QPlainTextEdit()
        self.text.setReadOnly(True)
        self.text.setAccessibleName("Licence")
        self.licences.currentRowChanged.connect(
            lambda n: self.text.setPlainText(with_address(files[n].read_text("utf-8")))
        )
        self.licences.setCurrentRow(0)
        top, licences = row(icon, words, STRETCH, gap=14), row(self.licences, self.text)
        self.setLayout(column(top, licences, self.buttons("", leave="Close"), gap=12, margin=14))
