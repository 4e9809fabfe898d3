"""The list down the side of the manual and of About."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QListWidget

from tracker.ui import theme


def contents(name: str, titles: Sequence[str]) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setWordWrap(True)
    made.setFixedWidth(theme.px(230))
    chosen = f"background: {theme.colour('chosen').name()}; color: {theme.colour('text').name()};"
    made.setStyleSheet(f"::item {{ padding: 4px; border-radius: 4px; }} ::item:selected {{ {chosen} }}")
    made.addItems(titles)
    return made
