"""How the players' window behaves on the desktop: which monitor it takes, the keyboard, and sleep."""

from contextlib import ExitStack

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen
from PySide6.QtWidgets import QWidget

_SIZE = (960, 540)
_SETTLE_MILLISECONDS = 300
"""The system moves windows about for a moment after a monitor comes or goes."""


class SecondWindow(QWidget):
    shown_or_hidden = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(None, Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.resize(*_SIZE)
        self._owner = owner
        self._awake = ExitStack()
        self._wanted = False
        """Whether the GM has opened it. Stays true while it is hidden because its monitor is unplugged."""
        self._monitor = ""
        """The name of the monitor that it was put on; empty for a window beside the GM's."""
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._settling.timeout.connect(self._follow_monitors)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenAdded.connect(self._monitors_changed)
            app.screenRemoved.connect(self._monitors_changed)

    def open(self) -> None:
        """Full screen on another monitor if there is one, and otherwise a window to drag there."""
        self._wanted, self._monitor = True, ""
        if others := self._other_monitors():
            self._fill(others[0])
            return
        room = self._owner.screen().availableGeometry()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.resize(min(_SIZE[0], room.width() - 80), min(_SIZE[1], room.height() - 80))
        self.move(room.center() - self.rect().center())
        self.show()

    def _other_monitors(self) -> list[QScreen]:
        return [screen for screen in QGuiApplication.screens() if screen != self._owner.screen()]

    def _fill(self, monitor: QScreen) -> None:
        self._monitor = monitor.name()
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(monitor)
        self.setGeometry(monitor.geometry())
        # showFullScreen() would also ask for the keyboard.
        self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.show()

    def _monitors_changed(self, screen: QScreen) -> None:
        if self._wanted:
            if screen.name() == self._monitor:
                self.hide()
            self._settling.start()

    def _follow_monitors(self) -> None:
        if not self._wanted:
            return
        others = self._other_monitors()
        if not others:
            self.hide()
        elif not self.isVisible() or self.screen() not in others:
            self._fill(next((screen for screen in others if screen.name() == self._monitor), others[0]))

    def showEvent(self, event: QEvent) -> None:
        # Imported here because most sessions never open this window.
        from wakepy import keep

        self._awake.close()
        self._awake.enter_context(keep.presenting(on_fail="pass"))
        self.shown_or_hidden.emit()

    def hideEvent(self, event: QEvent) -> None:
        self._awake.close()
        self.shown_or_hidden.emit()

    def closeEvent(self, event: QEvent) -> None:
        self._wanted = False

    def mouseDoubleClickEvent(self, event: QEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Some desktops give it the keyboard regardless. Shortcuts work through the GM's own actions."""
        self._owner.activateWindow()
        QGuiApplication.sendEvent(self._owner.focusWidget() or self._owner, event)
