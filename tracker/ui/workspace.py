"""The docks of one open campaign, and how they are laid out."""

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from tracker.ui.panels.action_bar.panel import ActionPanel
from tracker.ui.panels.map.panel import MapPanel
from tracker.ui.panels.order.panel import OrderPanel
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.panel import SheetPanel
from tracker.ui.rules.registry import RULE_SET_UIS
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import Panel

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class _Frame(QWidget):
    """Holds a panel without a layout, so that a change inside it does not lay out every dock again."""

    def __init__(self, panel: Panel) -> None:
        super().__init__()
        self._panel = panel
        panel.setParent(self)
        self.setMinimumSize(panel.minimumSize())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._panel.resize(event.size())


class Workspace(QMainWindow):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setContentsMargins(6, 6, 6, 6)
        self.session, self.rule_set_ui = session, RULE_SET_UIS[session.rules.id]()
        self.order, self.map, self.bar = OrderPanel(session), MapPanel(session), ActionPanel(session)
        self.sheet = SheetPanel(session, self.rule_set_ui)
        self.side = self.rule_set_ui.side_panel(session) if self.rule_set_ui.side_panel else None
        self.text_size = px(100)
        self.docks: dict[str, QDockWidget] = {}
        self._add("order", "Order", self.order)
        self._add("map", "Map", self.map)
        self._add("bar", "Actions and log", self.bar)
        self._add("sheet", "Sheet", self.sheet)
        if self.side:
            self._add("side", self.rule_set_ui.side_title, self.side)
        # Prompts appear there, so it cannot be closed or floated.
        self.docks["bar"].setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)
        self.map.room_wanted.connect(self._share_with_map)
        session.edit_wanted.connect(self.edit_sheet)

    def _add(self, name: str, title: str, panel: Panel) -> None:
        dock = self.docks[name] = QDockWidget(title, self)
        dock.setObjectName(name)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetMovable | QDockWidget.DockWidgetFeature.DockWidgetClosable
        )
        dock.setWidget(_Frame(panel) if panel in (self.order, self.bar) else panel)
        dock.setTitleBarWidget(panel.header)

    def reset_layout(self) -> None:
        docks = self.docks
        for dock in docks.values():
            self.removeDockWidget(dock)
        self.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, docks["order"])
        for first, second, way in (
            ("order", "map", _ACROSS),
            ("map", "sheet", _ACROSS),
            ("map", "bar", _DOWN),
            ("sheet", "side", _DOWN),
        ):
            if second in docks:
                self.splitDockWidget(docks[first], docks[second], way)
        for dock in docks.values():
            dock.show()
        width, height = self.width() - 24, self.height() - 18
        sides = min(px(262), width // 4), min(px(346), width * 3 // 10)
        self.resizeDocks(
            [docks["order"], docks["map"], docks["sheet"]], [sides[0], width - sum(sides), sides[1]], _ACROSS
        )
        self._share_with_map()
        if "side" in docks:
            self.resizeDocks([docks["sheet"], docks["side"]], [height - px(212), px(212)], _DOWN)

    def _share_with_map(self) -> None:
        """With no map, the actions and the log take its room."""
        height = self.height() - 18
        room = height - px(296) if self.map.drawn else px(170)
        self.resizeDocks([self.docks["map"], self.docks["bar"]], [room, height - room], _DOWN)

    def layout_text(self) -> str:
        return bytes(self.saveState().toBase64().data()).decode()

    def restore_layout(self, text: str) -> None:
        self.reset_layout()
        if text:
            self.restoreState(QByteArray.fromBase64(text.encode()))
            # The layout may have been left by an encounter that had a map when this has none, or the reverse.
            if not self.map.drawn or self.docks["map"].height() < px(260):
                self._share_with_map()

    def edit_sheet(self, who: str) -> None:
        if self.session.table.has(who):
            SheetEditor(self, self.session, self.rule_set_ui.add_pages, who).open()
