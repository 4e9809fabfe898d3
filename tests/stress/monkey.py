"""Random keys, clicks and drags on the real window. No exception and no Qt warning may come of them."""

import gc
import sys
import traceback
from random import Random

from PySide6.QtCore import QPoint, Qt, qInstallMessageHandler
from PySide6.QtGui import QContextMenuEvent, QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QMenu

from tests.stress import Faults
from tests.ui.gm import Gm
from tracker.rules.registry import RULE_SETS

KEYS = [
    *["Return"] * 12,
    *["Space", "Esc", "S", "."] * 4,
    *["Tab", "Down", "Up", "Backspace", "Ctrl+Z", "Ctrl+Shift+Z", "Alt+Left", "Ctrl+D"],
    *"ABCDEFGHIKMNOPRTVWXZ0123456789*/+[]}=",
]
WORDS = [
    "14 torso",
    "=23",
    "hit",
    "later",
    "6 1 3",
    "-1",
    "99999",
    "<b>&",
    "B2",
    "3d6",
    "add 2 rat",
    "next",
    "",
]
LEAVING = ("quit", "error log", "print summary", "print sheets")
"""These would end the run, start another program or wait in the system's print dialog."""
FRESH_EVERY = 1000


def _top(gm):
    return QApplication.activePopupWidget() or QApplication.activeModalWidget() or gm.window


def _spot(top, random):
    point = QPoint(random.randrange(max(1, top.width())), random.randrange(max(1, top.height())))
    widget = top.childAt(point) or top
    return widget, widget.mapFrom(top, point)


def _step(gm, random):
    top, roll = _top(gm), random.random()
    if isinstance(top, QDialog) and (
        isinstance(top, QFileDialog) or "Print" in type(top).__name__ or roll < 0.06
    ):
        top.reject()
    elif isinstance(top, QMenu):
        actions = [action for action in top.actions() if action.isEnabled() and action.text()]
        if actions and roll < 0.9:
            top.setActiveAction(random.choice(actions))
        gm.key("Return" if roll < 0.9 else "Esc")
    elif roll < 0.45:
        gm.key(random.choice(KEYS))
    elif roll < 0.52:
        for char in random.choice(WORDS):
            if _top(gm) is top:
                gm.write(char)
    elif roll < 0.67:
        if buttons := [b for b in top.findChildren(QAbstractButton) if b.isVisible() and b.isEnabled()]:
            button = random.choice(buttons)
            menu = getattr(button, "menu", lambda: None)()
            # A button shows its menu in a loop of its own, which nothing here could end.
            menu.popup(button.mapToGlobal(QPoint())) if menu else gm.click(button)
    else:
        _mouse(gm, top, random)
    gm.settle()
    if QApplication.activePopupWidget() is None and not _top(gm).isActiveWindow():
        _top(gm).activateWindow()
        gm.settle()


def _mouse(gm, top, random):
    (widget, point), roll = _spot(top, random), random.random()
    if getattr(widget, "menu", lambda: None)():
        return
    if roll < 0.15:
        QApplication.sendEvent(
            widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        )
    elif roll < 0.25:
        QTest.mouseDClick(widget, Qt.MouseButton.LeftButton, pos=point)
    elif roll < 0.7 or widget.objectName() == "header":
        modifier = Qt.KeyboardModifier.ControlModifier if roll < 0.3 else Qt.KeyboardModifier.NoModifier
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, point)
    else:
        tokens = (
            [t for t in gm.space.map.view.scenery.tokens if t.at] if gm.space and top is gm.window else ()
        )
        if tokens and roll < 0.85 and gm.space.map.view.isVisible():
            widget = gm.space.map.view.viewport()
            point = gm.space.map.view.rect_of(random.choice(tokens).id).center().toPoint()
        gm.drag(widget, point, point + QPoint(random.randint(-150, 150), random.randint(-150, 150)))


def run(home, times, seed):
    def warned(kind, context, text):
        if "This plugin does not support" not in text:
            if text not in warnings:
                print(f"--- {text}", "".join(traceback.format_stack(limit=8)[:-1]), sep="\n", flush=True)
            warnings.append(text)

    faults, warnings = Faults(), []
    sys.excepthook = lambda kind, error, trace: faults.note(error)
    qInstallMessageHandler(warned)
    QDesktopServices.openUrl = lambda url: True
    gm = Gm(None)
    for rules in RULE_SETS:
        random, before = Random(f"{seed} {rules}"), len(faults) + len(warnings)
        for step in range(times):
            if step % FRESH_EVERY == 0:
                while (
                    top := QApplication.activePopupWidget() or QApplication.activeModalWidget()
                ) is not None:
                    top.hide()
                gm.quit()
                gc.collect()
                (home / "preferences.json").unlink(missing_ok=True)
                gm.start(sample=rules)
                for name in LEAVING:
                    gm.window.registry.actions[name].triggered.disconnect()
            try:
                _step(gm, random)
            except Exception as error:
                faults.note(error, f"{rules}, step {step}")
        print(
            f"{times} random inputs in {rules}: {len(faults) + len(warnings) - before} faults",
            flush=True,
        )
    gm.quit()
    return len(faults) + len(warnings)
