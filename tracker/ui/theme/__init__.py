"""Colours, fonts and sizes. Panels read them as they are built and painted."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from tracker.core.resources import resource

# Each is (dark, light).
_COLOURS = {
    "window": ("#12161c", "#dfe4ea"),
    "panel": ("#1c222b", "#fbfcfd"),
    "raised": ("#29313e", "#e9edf2"),
    "hover": ("#354050", "#dbe2ea"),
    "sunken": ("#11151b", "#f1f4f7"),
    "line": ("#465264", "#aab4c1"),
    "text": ("#e8ecf1", "#18202a"),
    "plain": ("#a3aebd", "#4f5b6a"),
    "info": ("#66b2ff", "#0b5cad"),
    "chosen": ("#1f3552", "#dcebfb"),
    "on colour": ("#0c1117", "#ffffff"),
    "good": ("#4ecbb0", "#09695a"),
    "warn": ("#f5c451", "#7d5700"),
    "hurt": ("#ff9a56", "#a04300"),
    "bad": ("#ff8582", "#b3261e"),
    "fire": ("#ff9a56", "#a04300"),
    "gas": ("#a5d94b", "#456b00"),
    "third side": ("#c5a3ff", "#6b3fc0"),
}
_SIDES = ("good", "bad", "third side", "warn", "info")

_STYLE = """
QMainWindow, QDialog, #welcome {{ background: {window}; }}
QMainWindow::separator {{ background: {window}; width: 6px; height: 6px; }}
QDialog, #top-bar {{ background: {panel}; }}
#panel {{ background: {panel}; border-bottom-left-radius: 8px; border-bottom-right-radius: 8px; }}
#header {{ background: {panel}; border-top-left-radius: 8px; border-top-right-radius: 8px; }}
#card {{ background: {panel}; border-radius: 8px; }}
#prompt {{ background: {chosen}; border: 1px solid {info}; border-radius: 8px; }}
#recap {{ background: {chosen}; border-radius: 6px; padding: 6px 8px; }}
#notice {{
    background: {sunken}; border: 1px solid {warn}; border-radius: 6px; color: {warn}; padding: 5px 8px; }}
QPushButton {{ background: {raised}; border: 1px solid {raised}; border-radius: 6px; padding: 5px 10px; }}
QPushButton:hover {{ background: {hover}; }}
QPushButton:focus {{ border-color: {text}; }}
QPushButton:disabled {{ color: {line}; }}
QPushButton:checked, QPushButton[look="main"] {{ background: {info}; color: {on_colour}; }}
QPushButton[look="main"]:disabled {{ background: {raised}; color: {line}; }}
QPushButton[look="link"] {{
    background: transparent; border-color: transparent; color: {info}; padding: 2px 4px; }}
QPushButton[look="link"]:hover, QPushButton[look="link"]:focus {{ border-color: {info}; }}
QPushButton[look="switch"] {{
    border-radius: 10px; padding: 2px 8px; background: transparent; color: {plain}; }}
QPushButton[look="switch"]:checked {{ background: {raised}; color: {text}; }}
QPushButton::menu-indicator {{ image: url({arrow}); subcontrol-position: right center; right: 6px; }}
QPushButton[look="menu"] {{ padding-right: 22px; }}
QLineEdit, QPlainTextEdit, QComboBox {{
    background: {sunken}; border: 1px solid {line}; border-radius: 6px; padding: 4px 6px; }}
QLineEdit:focus, QPlainTextEdit:focus, QComboBox:focus {{ border-color: {info}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QComboBox::down-arrow {{ image: url({arrow}); }}
QCheckBox::indicator, QTableView::indicator {{
    width: 14px; height: 14px; border: 1px solid {plain}; border-radius: 4px; background: {sunken}; }}
QCheckBox::indicator:checked, QTableView::indicator:checked {{
    image: url({tick}); background: {info}; border-color: {info}; }}
QCheckBox::indicator:focus {{ border-color: {text}; }}
QRadioButton::indicator {{ width: 14px; height: 14px; border: 1px solid {plain}; border-radius: 8px; }}
QRadioButton::indicator:checked {{ image: url({tick}); background: {info}; border-color: {info}; }}
QCheckBox:focus, QRadioButton:focus {{ color: {info}; }}
QMenuBar {{ background: transparent; }}
QMenuBar::item {{ padding: 5px 7px; border-radius: 5px; background: transparent; }}
QMenuBar::item:selected {{ background: {hover}; }}
QMenu {{ background: {raised}; border: 1px solid {line}; padding: 4px; menu-scrollable: 1; }}
QMenu::item {{ padding: 4px 18px 4px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {chosen}; color: {text}; }}
QMenu::item:disabled {{ color: {plain}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 8px; }}
QToolTip {{ background: {raised}; color: {text}; border: 1px solid {line}; padding: 4px; }}
QHeaderView::section {{ background: {raised}; color: {plain}; border: none; padding: 4px 8px; }}
QTableCornerButton::section {{ background: {raised}; border: none; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {line}; }}
QTabBar::tab {{ padding: 7px 14px; color: {plain}; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-color: {info}; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{
    background: {line}; border-radius: 3px; margin: 2px; min-height: 24px; min-width: 6px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""

_light, _scale = False, 1.0


@cache
def colour(name: str, alpha: int = 255) -> QColor:
    """By its name above; a `Tone` is one."""
    found = QColor(_COLOURS[name][_light])
    found.setAlpha(alpha)
    return found


@contextmanager
def on_paper() -> Iterator[None]:
    """Light colours for what is painted meanwhile, whatever the window's."""
    global _light
    was, _light = _light, True
    colour.cache_clear()
    try:
        yield
    finally:
        _light = was
        colour.cache_clear()


def side_tone(rank: int) -> str:
    return _SIDES[rank and 1 + (rank - 1) % (len(_SIDES) - 1)]


def px(size: float) -> int:
    """A length that grows with the text size."""
    return round(size * _scale)


@cache
def font(size: int = 13, bold: bool = False) -> QFont:
    made = QFont(QApplication.font())
    made.setPixelSize(px(size))
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return made


@cache
def metrics(size: int = 13, bold: bool = False) -> QFontMetrics:
    return QFontMetrics(font(size, bold))


def wants_light(choice: str) -> bool:
    """`choice` is "light", "dark" or "system"."""
    return choice == "light" or (
        choice != "dark" and QApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
    )


def apply(app: QApplication, *, light: bool = False, scale: float = 1.0) -> None:
    """The colours and fonts. `apply_style_sheet` finishes the job."""
    global _light, _scale
    if app.styleSheet() and (light, scale) == (_light, _scale):
        return
    _light, _scale = light, scale
    for cached in (colour, font, metrics):
        cached.cache_clear()
    role, palette = QPalette.ColorRole, QPalette(colour("raised"), colour("panel"))
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText),
        "panel": (role.Base,),
        "sunken": (role.AlternateBase,),
        "chosen": (role.Highlight,),
        "plain": (role.PlaceholderText,),
        "info": (role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, colour(name))
    app.setPalette(palette)
    app.setFont(font())
    if app.styleSheet():
        _set_style_sheet(app)


def apply_style_sheet() -> None:
    """Once the first panels are built: under a style sheet, each change of parent restyles a widget."""
    if isinstance(app := QApplication.instance(), QApplication) and not app.styleSheet():
        _set_style_sheet(app)


def _set_style_sheet(app: QApplication) -> None:
    shade = "light" if _light else "dark"
    icons = {name: f'"{resource("icons", f"{name}-{shade}.svg").as_posix()}"' for name in ("arrow", "tick")}
    app.setStyleSheet(_STYLE.format(**icons, **{n.replace(" ", "_"): c[_light] for n, c in _COLOURS.items()}))
