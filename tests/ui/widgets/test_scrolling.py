"""Scroll areas."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QWidget

from tracker.ui.widgets.basics import scrolled

GIVES_UP_AT = 40
"""So that without the guard the test fails, and does not overflow the stack."""


class Restless(QWidget):
    """Content that wants another height whenever it is given one, and counts the resizes within resizes."""

    depth = deepest = resizes = 0

    def minimumSizeHint(self):
        return QSize(10, 500 + min(self.resizes, GIVES_UP_AT))

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Resize:
            self.resizes += 1
            self.depth += 1
            self.deepest = max(self.deepest, self.depth)
        return False

    def resizeEvent(self, event):
        self.depth -= 1


def test_content_that_never_settles_is_not_resized_ever_deeper(gm, qtbot):
    content = Restless()
    area = scrolled(content)
    qtbot.addWidget(area)
    area.show()
    gm.settle()
    # The last filter to be installed hears first, so this one sees each resize before the area does.
    content.installEventFilter(content)
    content.depth = 0
    area.resize(area.width() + 50, 200)
    gm.settle()
    assert 1 < content.deepest < GIVES_UP_AT // 2
