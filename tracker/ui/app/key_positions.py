"""Makes letter keys work by position on Cyrillic, Greek and other layouts that have no Latin letters."""

import sys
import unicodedata

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

# The rows of a US keyboard, by the scan code of each row's first key.
_ROWS = {16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'", 44: "ZXCVBNM,./"}
_BY_SCAN_CODE = {first + offset: key for first, keys in _ROWS.items() for offset, key in enumerate(keys)}
_X11_OFFSET = 8
# macOS gives no scan codes, but its virtual key codes are positions too.
_BY_MAC_CODE = dict(enumerate("ASDFHGZXCV§BQWERYT123465=97-80]OU[IP\rLJ'K;\\,/NM."))
_SHIFTED = {"[": "{", "]": "}", ";": ":", "'": '"', ",": "<", ".": ">", "/": "?"}


def _us_key(event: QKeyEvent) -> str | None:
    """The key in the same place on a US keyboard, if this one is a letter of another alphabet."""
    if event.key() > sys.maxunicode:
        return None
    letter = chr(event.key())
    if not letter.isalpha() or unicodedata.name(letter, "").startswith("LATIN"):
        return None
    if sys.platform == "darwin":
        return _BY_MAC_CODE.get(event.nativeVirtualKey())
    if sys.platform == "win32":
        return _BY_SCAN_CODE.get(event.nativeScanCode())
    return _BY_SCAN_CODE.get(event.nativeScanCode() - _X11_OFFSET)


class KeysByPosition(QObject):
    """An event filter for the window's `QWindow`. It sees only keys for which Qt has found no shortcut."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and (key := _us_key(event)):
            return self._run_shortcut(key, event)
        return False

    def _run_shortcut(self, key: str, event: QKeyEvent) -> bool:
        modifiers = event.modifiers()
        if key in _SHIFTED and modifiers & Qt.KeyboardModifier.ShiftModifier:
            key, modifiers = _SHIFTED[key], modifiers & ~Qt.KeyboardModifier.ShiftModifier
        # As with any shortcut, a field that is being typed in may claim the key first.
        claim = QKeyEvent(QEvent.Type.ShortcutOverride, ord(key), modifiers, event.text())
        claim.ignore()
        QApplication.sendEvent(self._window.focusWidget() or self._window, claim)
        if claim.isAccepted() or QApplication.activePopupWidget():
            return False
        pressed = QKeySequence(QKeyCombination(modifiers, Qt.Key(ord(key))))
        for action in self._window.actions():
            if action.isEnabled() and pressed in action.shortcuts():
                if action.autoRepeat() or not event.isAutoRepeat():
                    action.trigger()
                return True
        return False
