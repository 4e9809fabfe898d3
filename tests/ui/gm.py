"""Plays the real window with keys and clicks, and counts the inputs as the manual does."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
)
from shiboken6 import isValid

from tracker.control.campaign.document import Document
from tracker.ui.app import start as app

LEFT = Qt.MouseButton.LeftButton
QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


def plain(text):
    return text.split("\t")[0].replace("&&", "\0").replace("&", "").replace("\0", "&")


class Gm:
    def __init__(self, qtbot):
        app.application()
        self.qtbot, self.window, self.inputs = qtbot, None, 0

    def start(self, file=None, sample=None):
        self.quit()
        self.window = app.open_window(file, sample)
        self.activate()
        if sample:
            self.lift_curtain()
        return self

    def play(self, campaign):
        """Open this state, in the window that is there if any."""
        if self.window is None:
            self.start()
        self.window.show_document(Document.untitled(campaign))
        self.activate()
        self.lift_curtain()

    def lift_curtain(self):
        if self.space.curtain.isVisible():
            self.key("Return")

    def activate(self, window=None):
        window = window or QApplication.activeModalWidget() or self.window
        if window.isVisible():
            window.activateWindow()
            assert QTest.qWaitForWindowActive(window)
        self.settle()

    def quit(self):
        if self.window:
            self.window.close_anyway()
            self.window.deleteLater()
            self.window = None
            self.settle()

    def settle(self):
        for _ in range(2):
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            QApplication.processEvents()

    @property
    def space(self):
        return self.window.workspace

    @property
    def session(self):
        return self.window.session

    @property
    def table(self):
        return self.session.table

    @property
    def notice(self):
        return self.space.bar.notice.text()

    @property
    def prompt(self):
        return self.space.bar.prompt

    @property
    def dialog(self):
        dialog = next(d for d in reversed(self.window.findChildren(QDialog)) if d.isVisible())
        self.activate(dialog)
        return dialog

    def __getitem__(self, name):
        return next(c for c in self.table.everyone() if c.name == name)

    def _did(self):
        self.inputs += 1
        self.settle()

    def _focus(self):
        active = QApplication.activeWindow()
        top = QApplication.activeModalWidget() or (active if isinstance(active, QDialog) else self.window)
        return QApplication.activePopupWidget() or top.focusWidget() or top

    def key(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            focus, chord = self._focus(), (combination.key(), combination.keyboardModifiers())
            QTest.keyPress(focus, *chord)
            # The press may delete or disable the widget, and a real keyboard then sends it no release.
            QTest.keyRelease(focus if isValid(focus) and focus.isEnabled() else self.window, *chord)
            self._did()

    def write(self, text):
        for char in text:
            if char.isascii():
                QTest.keyClick(self._focus(), char)
            else:
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click, self._focus(), Qt.Key.Key_A, char, Qt.KeyboardModifier.NoModifier
                )

    def _close_completions(self):
        # With no window manager, a popup takes the activation away with it.
        active = QApplication.activeWindow()
        if popup := QApplication.activePopupWidget():
            popup.hide()
        self.activate(active if isinstance(active, QDialog) else None)

    def type(self, *entries):
        """Each with its Enter."""
        for text in entries:
            self.write(text)
            self._close_completions()
            self.key("Return")

    def click_at(self, widget, point):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, pos=point)
        self._did()

    def drag(self, widget, start, end):
        QTest.mousePress(widget, LEFT, pos=start)
        for point in ((start + end) / 2, end):
            # The press may close a pop-up, and a real mouse sends a closed one no moves.
            if widget.isVisible():
                QTest.mouseMove(widget, point)
        QTest.mouseRelease(widget, LEFT, pos=end)
        self._did()

    def find(self, text, within=None):
        """A visible button or tick box, by its words or by how they start."""
        buttons = [b for b in (within or self.window).findChildren(QAbstractButton) if b.isVisible()]
        exact = [b for b in buttons if plain(b.text()) == text]
        found = exact or [b for b in buttons if plain(b.text()).startswith(text)]
        assert found, f"no button {text!r} among {[b.text() for b in buttons]}"
        return found[0]

    def click(self, text, within=None):
        button = self.find(text, within) if isinstance(text, str) else text
        self.click_at(button, QPoint(8, button.height() // 2))

    def row_rect(self, name):
        view = self.space.order.view
        key = next(key for key in view.rows.keys if key[1] == self[name].id)
        view.scrollTo(view.rows.index(view.rows.keys.index(key)))
        return view.rect_of(key)

    def click_row(self, name):
        self.click_at(self.space.order.view.viewport(), self.row_rect(name).topLeft() + QPoint(70, 10))

    def pixel(self, what):
        """Of a token by name, or of a spot on the map."""
        view = self.space.map.view
        return view.lens.pixel(self[what].at if isinstance(what, str) else what).toPoint()

    def click_map(self, what):
        if not isinstance(what, str):
            self.session.show_floor(what[2] if what[2:] else 0)
        self.click_at(self.space.map.view.viewport(), self.pixel(what))

    def point_at(self, what):
        ground, at = self.space.map.view.viewport(), self.pixel(what).toPointF()
        still = (Qt.MouseButton.NoButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(ground, QMouseEvent(QEvent.Type.MouseMove, at, ground.mapToGlobal(at), *still))
        self.settle()

    def drag_map(self, start, end):
        ground, strip = self.space.map.view.viewport(), self.space.map.unplaced
        if isinstance(start, str) and self[start].at is None:
            chip = next(rect for token, rect in strip.places() if token.name == start)
            self.drag(strip, chip.center(), strip.mapFromGlobal(ground.mapToGlobal(self.pixel(end))))
        else:
            self.drag(ground, self.pixel(start), self.pixel(end))

    def layer(self, title):
        self.inputs += 1
        self.choose(self.space.map.toolbar.layers.menu(), title)

    def click_spot(self, painted, words):
        """The part of a painted widget whose tooltip has these words."""
        painted.repaint()
        self.click_at(painted, next(spot for spot in painted.hotspots if words in spot.tip).rect.center())

    def choose(self, menu, *path):
        """An item of a menu, looking into submenus if need be."""

        def items(within):
            within.aboutToShow.emit()
            for action in within.actions():
                submenu = QMenu.menuInAction(action)
                yield from [(action, submenu), *(items(submenu) if submenu and not path[1:] else ())]

        found = [
            (action, submenu)
            for action, submenu in items(menu)
            if plain(action.text()).rstrip("…") == path[0]
        ]
        assert found, f"no {path[0]!r} among {[action.text() for action in menu.actions()]}"
        action, submenu = min(found, key=lambda pair: (pair[1] is None) == bool(path[1:]))
        self.inputs += 1
        if submenu:
            self.choose(submenu, *path[1:])
            return
        assert action.isEnabled()
        menu.hide()
        action.trigger()
        self.settle()

    def menu(self, title, *path):
        self.inputs += 1
        action = next(a for a in self.window.top_bar.menus.actions() if plain(a.text()) == title)
        self.choose(QMenu.menuInAction(action), *path)

    def more(self, title):
        self.inputs += 1
        self.choose(self.space.bar.actor_row.more.menu(), title)

    def right_click(self, widget, point, title):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget.viewport() if widget is self.space.map.view else widget, event)
        self.inputs += 1
        self.choose(QApplication.activePopupWidget(), title)
        self.activate()

    def row_menu(self, name, title):
        self.right_click(self.space.order.view.viewport(), self.row_rect(name).center(), title)

    def set(self, widget, value):
        """Type over a field, or pick from a list by its words."""
        widget.setFocus()
        if isinstance(widget, QComboBox) and not widget.isEditable():
            index = widget.findText(value)
            assert index >= 0, f"no option {value!r}"
            widget.setCurrentIndex(index)
            widget.activated.emit(index)
        else:
            field = widget if isinstance(widget, QLineEdit) else widget.lineEdit()
            field.selectAll()
            QTest.keyClick(widget, Qt.Key.Key_Delete)
            self.write(value)
            self._close_completions()
        self._did()

    def fill(self, **values):
        for name, value in values.items():
            self.set(self.space.bar.form.editors[name].widget, value)

    def pick_file(self, path):
        """File dialogs are not counted."""
        dialog = self.dialog
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()
        if QApplication.activeModalWidget() is None:
            self.activate()

    def preview(self):
        """The Import dialog, once it has read its files."""
        dialog = self.dialog
        self.qtbot.waitUntil(lambda: not dialog.reading, timeout=60_000)
        self.settle()
        return dialog

    def finish_import(self):
        self.click(self.preview().confirm)
        self.activate()
