"""The main window: the top bar over either the welcome screen or a campaign's workspace."""

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from tracker.control.campaign.document import Document
from tracker.storage.folders import APP_NAME
from tracker.storage.user.preferences import Preferences
from tracker.ui import theme
from tracker.ui.app.key_positions import KeysByPosition
from tracker.ui.app.top_bar import TopBar
from tracker.ui.app.welcome import Welcome
from tracker.ui.commands.files import Files
from tracker.ui.commands.menus import MENUS, add_menu
from tracker.ui.commands.other_window import RequestWatcher
from tracker.ui.commands.registry import Context, Registry
from tracker.ui.importing import intake
from tracker.ui.keys import Keys
from tracker.ui.phones.switch import Phones
from tracker.ui.players.display import PlayersDisplay
from tracker.ui.session import Session
from tracker.ui.workspace import Workspace, WorkspaceFrame

SIZE = (1366, 768)
LEAST_SIZE = (960, 520)
_FIRST_PAINT_MILLISECONDS = 200
_TYPING_MILLISECONDS = 900


class Window(QMainWindow):
    def __init__(self) -> None:
        self.preferences = Preferences()
        self._apply_theme()
        super().__init__()
        self.players_display = PlayersDisplay(self, self.preferences)
        self.phones = Phones(self, self.preferences, self.players_display)
        self.top_bar = TopBar()
        self.files = Files(self, self.preferences, lambda: self.session, self.show_document)
        self.registry = Registry(self, Keys(self.preferences))
        self.context = Context(
            self, self.preferences, self.files, self.registry, self.restyle, self.players_display, self.phones
        )
        for menu in MENUS:
            add_menu(self.top_bar.menus, menu, self.context)
        self._keys_by_position = KeysByPosition(self)
        RequestWatcher(self, lambda: self.session.document.path if self.session else None)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self._enable_next)
        self.setMenuWidget(self.top_bar)
        self.setWindowTitle(APP_NAME)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(*LEAST_SIZE)
        self.setAcceptDrops(True)
        self.resize(*SIZE)
        self.restoreGeometry(QByteArray.fromBase64(self.preferences.get("geometry", "").encode()))
        QApplication.styleHints().colorSchemeChanged.connect(self.restyle)

    @property
    def workspace(self) -> Workspace | None:
        return self.context.open_workspace

    @property
    def session(self) -> Session | None:
        return self.workspace.session if self.workspace else None

    def show_welcome(self) -> None:
        self.registry.bind_keys(None)
        self.setCentralWidget(Welcome(self.files))
        theme.apply_style_sheet()

    def show_document(self, document: Document, *, recap: bool = False) -> None:
        self._leave_workspace(closing=self.session is not None and self.session.document is not document)
        session = Session(document, self.registry.keys)
        self.context.open_workspace = workspace = Workspace(session)
        session.setParent(workspace)
        session.changed.connect(self._enable_next)
        session.command_wanted.connect(lambda name: self.registry.actions[name].trigger())
        self.setCentralWidget(WorkspaceFrame(workspace))
        self.registry.bind_keys(session)
        workspace.bar.next_step.name_keys(*map(self.registry.key_of, ("play turn", "play on")))
        self._enable_next()
        self.top_bar.follow(self.context)
        session.changed.connect(self._show_name)
        self._show_name()
        theme.apply_style_sheet()
        # Docks are sized in pixels, so the workspace needs its own size first.
        workspace.resize(self.width(), self.height() - self.top_bar.sizeHint().height())
        workspace.restore_layout(self.preferences.get(self._layout_key(workspace), ""))
        self._take_focus()
        # Writing files would compete with the first paint.
        QTimer.singleShot(_FIRST_PAINT_MILLISECONDS, session, self._note_recent)
        QTimer.singleShot(_FIRST_PAINT_MILLISECONDS, session, document.autosave)
        if recap:
            workspace.bar.show_recap()
        self.players_display.follow(session)
        self.phones.follow(session)

    def restyle(self) -> None:
        """After a change of theme, text size or keys. The panels are built afresh; the fight is untouched."""
        session = self.session
        self._apply_theme()
        if session:
            self.show_document(session.document)
        else:
            self.show_welcome()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Dice typed with no prompt open have spaces between them, which must not end turns."""
        session = self.session
        if session and event.text().isdigit() and not (session.draft or session.controller.pending):
            session.noticed.emit("No roll is waiting for dice.")
            self.registry.actions["next"].setEnabled(False)
            self._typing.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._keys_by_position)
        self._take_focus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if intake.welcomes(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        intake.drop(self, self.workspace, event, self.files.open)

    def close_anyway(self) -> None:
        """Without asking, even if the campaign cannot be saved."""
        self._leave_workspace(closing=True)
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.all_saved():
            event.ignore()
            self.files.ask_before_leaving("Quit", self.close_anyway)
            return
        self.preferences.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        self.players_display.close()
        self._leave_workspace(closing=True)

    def _enable_next(self) -> None:
        """Space must reach a form's tick boxes, so Next gives up its key while a form or prompt is open."""
        if session := self.session:
            busy = session.draft or session.controller.pending or session.seals.covered
            self.registry.actions["next"].setEnabled(not busy)

    def _note_recent(self) -> None:
        if self.session:
            self.preferences.note_recent(self.session.document.path)

    def _show_name(self) -> None:
        if self.session:
            self.setWindowTitle(f"{self.session.table.campaign.name} – {APP_NAME}".replace("[*]", "[*][*]"))

    def _apply_theme(self) -> None:
        if isinstance(app := QApplication.instance(), QApplication):
            scale = min(130, max(90, self.preferences.get("text size", 100))) / 100
            theme.apply(app, light=theme.wants_light(self.preferences.get("theme", "system")), scale=scale)

    def _take_focus(self) -> None:
        prompt = self.workspace.bar.prompt if self.workspace else None
        (prompt.first if prompt else self).setFocus()

    def _layout_key(self, workspace: Workspace) -> str:
        kind = "short layout" if workspace.is_short else "layout"
        return f"{kind} of {workspace.session.rules.id} at {workspace.text_size}"

    def _leave_workspace(self, *, closing: bool) -> None:
        if self.workspace:
            self._note_recent()
            self.preferences.set(self._layout_key(self.workspace), self.workspace.layout_text())
            self.workspace.session.detach()
            if closing:
                self.phones.turn_off()
                self.workspace.session.document.close()
            self.context.open_workspace = None
