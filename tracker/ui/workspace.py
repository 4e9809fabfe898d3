"""The docks of one open campaign, and how they are laid out."""

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from tracker.ui.panels.action_bar.panel import ActionPanel
from tracker.ui.panels.curtain import Curtain
from tracker.ui.panels.map.panel import MapPanel
from tracker.ui.panels.order.panel import OrderPanel
from tracker.ui.panels.sheet.editor import SheetEditor
from tracker.ui.panels.sheet.panel import SheetPanel
from tracker.ui.rules.registry import rule_set_ui
from tracker.ui.session import Session
from tracker.ui.theme import px
from tracker.ui.widgets.basics import Panel

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_BAR_HEIGHT = 214
"""Enough for an attack's form, so that the map stays put under the pointer while a target is picked."""
_LEAST_MAP_HEIGHT = 330
_RESIZED_MILLISECONDS = 400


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
        self.setDockOptions(self.DockOption.AllowNestedDocks | self.DockOption.AllowTabbedDocks)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setContentsMargins(6, 6, 6, 6)
        self.session, self.rule_set_ui = session, rule_set_ui(session.rules.id)
        self.order, self.map = OrderPanel(session), MapPanel(session)
        self.bar = ActionPanel(session, self.rule_set_ui)
        self.sheet = SheetPanel(session, self.rule_set_ui)
        self.side = self.rule_set_ui.side_panel(session) if self.rule_set_ui.side_panel else None
        self.text_size = px(100)
        self._laid_out_short = False
        self._layouts: dict[bool, str] = {}
        """For a short window and for a tall one, as they were before any resizing squeezed them."""
        self._left_by_resize = QByteArray()
        self._resized = QTimer(self, singleShot=True, interval=_RESIZED_MILLISECONDS)
        self._resized.timeout.connect(self._finish_resize)
        self._usual_layout = ""
        """Kept while the map is enlarged."""
        self._before_loan: list[int] = []
        """The heights of the action bar and the panel above it, before a long prompt borrowed room."""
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
        self.bar.room_wanted.connect(self._lend_to_bar)
        session.edit_wanted.connect(self.edit_sheet)
        session.changed.connect(self._offer_map)
        self.curtain = Curtain(session, self)
        self.curtain.drawn.connect(self._follow_curtain)
        self.curtain.refresh()

    def _follow_curtain(self, drawn: bool) -> None:
        """What is behind the curtain must not take keys."""
        for dock in self.docks.values():
            dock.setEnabled(not drawn)
        if not drawn:
            (self.bar.prompt.first if self.bar.prompt else self.window()).setFocus()

    def _add(self, name: str, title: str, panel: Panel) -> None:
        dock = self.docks[name] = QDockWidget(title, self)
        dock.setObjectName(name)
        dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetMovable | QDockWidget.DockWidgetFeature.DockWidgetClosable
        )
        dock.setWidget(_Frame(panel) if panel in (self.order, self.bar) else panel)
        dock.setTitleBarWidget(panel.header)

    @property
    def is_short(self) -> bool:
        """Whether the map would be too small to use above the actions."""
        return self.height() - px(_BAR_HEIGHT) < _LEAST_MAP_HEIGHT

    def fit_to(self, size: QSize) -> None:
        """A short window and a tall one each have a layout of their own."""
        if self.saveState() != self._left_by_resize:
            self._layouts[self._laid_out_short] = self.layout_text()
        self.resize(size)
        if self.is_short != self._laid_out_short:
            self.restore_layout(self._layouts.get(self.is_short, ""))
            self._resized.start()
        elif self._resized.isActive():
            self._resized.start()
        self._note_resized()

    def _finish_resize(self) -> None:
        """A drag changes layout part of the way, so the docks get their sizes again once it has stopped."""
        if self.saveState() == self._left_by_resize:
            self.restore_layout(self._layouts.get(self.is_short, ""))
            self._note_resized()

    def _note_resized(self) -> None:
        if layout := self.layout():
            layout.activate()
        self._left_by_resize = self.saveState()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.curtain.resize(event.size())

    def reset_layout(self) -> None:
        self._laid_out_short, self._usual_layout, self._before_loan = self.is_short, "", []
        self.map.enlarge.setText("Enlarge")
        for dock in self.docks.values():
            self.removeDockWidget(dock)
        order, map_dock, bar, sheet, *side = self.docks.values()
        tall = self.rule_set_ui.tall_map and not self.is_short
        middle, right = (bar, map_dock) if self.is_short else (map_dock, sheet)
        self.addDockWidget(Qt.DockWidgetArea.TopDockWidgetArea, order)
        self.splitDockWidget(order, middle, _ACROSS)
        self.splitDockWidget(middle, right, _ACROSS)
        if self.is_short:
            for dock in (sheet, *side):
                self.tabifyDockWidget(map_dock, dock)
        else:
            self.splitDockWidget(sheet if tall else map_dock, bar, _DOWN)
            for dock in side:
                self.splitDockWidget(sheet, dock, _DOWN)
        for dock in self.docks.values():
            dock.show()
        width = self.width() - 24
        first = min(px(262), width // 4)
        last = width * 37 // 100 if self.is_short else min(px(346), width * 3 // 10)
        if tall:
            first = min(first, px(240))
            last = max(last, width - first - self.height() + px(56))
        self.resizeDocks([order, middle, right], [first, width - first - last, last], _ACROSS)
        self._share_with_map()
        self.curtain.raise_()
        if side and not self.is_short:
            self.resizeDocks([sheet, *side], [self.height() - 18 - px(212), px(212)], _DOWN)

    def _share_with_map(self) -> None:
        """With no map, the actions and the log take its room, or in a short window the sheet does."""
        if self.is_short:
            self.docks["map" if self.map.drawn else "sheet"].raise_()
            self.curtain.raise_()
            return
        height, self._before_loan = self.height() - 18, []
        if self.rule_set_ui.tall_map and not self._usual_layout:
            self.resizeDocks(
                [self.docks["sheet"], self.docks["bar"]], [height // 2, height - height // 2], _DOWN
            )
            return
        room = height - px(_BAR_HEIGHT) if self.map.drawn else px(170)
        self.resizeDocks([self.docks["map"], self.docks["bar"]], [room, height - room], _DOWN)

    def _lend_to_bar(self, short_by: int) -> None:
        """A long form or prompt borrows from the panel above, and gives it back when it closes."""
        above, bar = self.docks["sheet" if self.rule_set_ui.tall_map else "map"], self.docks["bar"]
        if self.is_short or not above.isVisible() or above.x() != bar.x():
            return
        loan = min(short_by, above.height() - px(220))
        if loan > 0:
            self._before_loan = self._before_loan or [above.height(), bar.height()]
            self.resizeDocks([above, bar], [above.height() - loan, bar.height() + loan], _DOWN)
        elif self._before_loan and not short_by:
            self.resizeDocks([above, bar], self._before_loan, _DOWN)
            self._before_loan = []

    def toggle_enlarged(self) -> None:
        """The map takes the window, but for the action bar, where rolls are asked for."""
        if self._usual_layout:
            self.restore_layout(self._usual_layout)
            return
        self._usual_layout = self.layout_text()
        self.map.enlarge.setText("Put back")
        for name, dock in self.docks.items():
            dock.setVisible(name in ("map", "bar"))
        if not (self.is_short or self.rule_set_ui.tall_map):
            least = self.docks["bar"].minimumSizeHint().height()
            self.resizeDocks([self.docks["map"], self.docks["bar"]], [self.height() - least, least], _DOWN)

    def _offer_map(self) -> None:
        """A form that wants a spot brings the map out from behind another tab."""
        if self.map.drawn and self.session.form and self.session.form.spec_for(combatant=False):
            self.docks["map"].raise_()

    def layout_text(self) -> str:
        self._lend_to_bar(0)
        return self._usual_layout or bytes(self.saveState().toBase64().data()).decode()

    def restore_layout(self, text: str) -> None:
        self.reset_layout()
        if text:
            self.restoreState(QByteArray.fromBase64(text.encode()))
            # The layout may have been left by an encounter that had a map when this has none, or the reverse.
            if not self.map.drawn or self.docks["map"].height() < px(260):
                self._share_with_map()
        self.curtain.raise_()

    def edit_sheet(self, who: str) -> None:
        if self.session.table.has(who) and self.session.may_read(who):
            sheet, save = self.session.table.get(who), self.session.controller.submit
            SheetEditor(self, self.session, self.rule_set_ui.add_pages, sheet, save).open()


class WorkspaceFrame(QWidget):
    """Resizes the workspace by `fit_to`. By its own resize event, Qt has already squeezed the docks."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        workspace.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._workspace.fit_to(event.size())
