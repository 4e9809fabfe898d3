"""The main window: the top bar over either the welcome screen or a campaign's workspace."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow

from tracker.control.document import Document
from tracker.storage.folders import APP_NAME
from tracker.storage.preferences import Preferences
from tracker.ui.files import Files
from tracker.ui.menus import Menus
from tracker.ui.session import Session
from tracker.ui.top_bar import TopBar
from tracker.ui.workspace import Workspace

SIZE = (1366, 768)


class Window(QMainWindow):
    def __init__(self, preferences: Preferences | None = None) -> None:
        super().__init__()
        self.preferences = preferences or Preferences()
        self.workspace: Workspace | None = None
        self.top_bar, self.files = TopBar(), Files(self)
        self.menus = Menus(self)
        self.setMenuWidget(self.top_bar)
        self.setWindowTitle(APP_NAME)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.resize(*SIZE)
        self.restoreGeometry(QByteArray.fromBase64(self.preferences.get("geometry", "").encode()))
        for name, each in (("undo", self.top_bar.undo), ("redo", self.top_bar.redo)):
            each.clicked.connect(self.menus.commands[name].trigger)
        self.top_bar.next.clicked.connect(self._next)

    @property
    def session(self) -> Session | None:
        return self.workspace.session if self.workspace else None

    def show_welcome(self) -> None:
        from tracker.ui.welcome import Welcome

        self.setCentralWidget(Welcome(self.files.sample, self.files.ask_new, self.files.ask_open))

    def show_document(self, document: Document) -> None:
        self._close_document()
        document.autosave()
        session = Session(document)
        self.workspace = Workspace(session)
        session.setParent(self.workspace)
        self.setCentralWidget(self.workspace)
        self.top_bar.follow(session)
        session.changed.connect(self.menus.refresh)
        self.menus.refresh()
        self.preferences.note_recent(document.path)
        self.setWindowTitle(f"{document.controller.campaign.name} – {APP_NAME}".replace("[*]", "[*][*]"))
        self._lay_out()

    def showEvent(self, event: QShowEvent) -> None:
        self.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self._close_document()

    def _lay_out(self) -> None:
        if self.workspace:
            # Docks are sized in pixels, so the workspace needs its own size first.
            self.workspace.resize(self.width(), self.height() - self.top_bar.sizeHint().height())
            self.workspace.restore_layout(
                self.preferences.get(f"layout of {self.workspace.session.rules.id}", "")
            )
            self.setFocus()

    def _next(self) -> None:
        if self.session:
            self.session.disarm()
            self.session.do("next")

    def _close_document(self) -> None:
        if self.workspace:
            self.preferences.set(f"layout of {self.workspace.session.rules.id}", self.workspace.layout_text())
            self.workspace.session.close()
            self.workspace = None
