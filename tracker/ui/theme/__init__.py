"""Colours, fonts and sizes. Panels read them as they are built and painted."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from tracker.core.resources import resource
from tracker.ui.theme.colours import COLOURS, SIDES

_light, _scale = False, 1.0


@cache
def colour(name: str, alpha: int = 255) -> QColor:
    """By its name in `COLOURS`, which has every `Tone`."""
    dark, light = COLOURS[name]
    found = QColor(light if _light else dark)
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
    """The first side keeps its colour to itself; the other colours repeat."""
    first, *others = SIDES
    return first if rank == 0 else others[(rank - 1) % len(others)]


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


@lru_cache(maxsize=4096)
def text_width(words: str, size: int, bold: bool) -> int:
    """Cached, since Qt shapes the text for each measurement and the same names are measured at every key."""
    return metrics(size, bold).horizontalAdvance(words)


def wants_light(choice: str) -> bool:
    """`choice` is "light", "dark" or "system"."""
    return choice == "light" or (
        choice != "dark" and QApplication.styleHints().colorScheme() == Qt.ColorScheme.Light
    )


def apply(app: QApplication, *, light: bool = False, scale: float = 1.0) -> None:
    """Sets the palette and the font. At start-up, `apply_style_sheet` must follow."""
    global _light, _scale
    if app.styleSheet() and (light, scale) == (_light, _scale):
        return
    _light, _scale = light, scale
    for cached in (colour, font, metrics, text_width):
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
    """Call it after building the first panels: under a style sheet, each new parent restyles a widget."""
    if isinstance(app := QApplication.instance(), QApplication) and not app.styleSheet():
        _set_style_sheet(app)


def _set_style_sheet(app: QApplication) -> None:
    shade = "light" if _light else "dark"
    icons = {name: f'"{resource("icons", f"{name}-{shade}.svg").as_posix()}"' for name in ("arrow", "tick")}
    colours = {name.replace(" ", "_"): colour(name).name() for name in COLOURS}
    app.setStyleSheet(Template(resource("style.qss").read_text("utf-8")).substitute(icons | colours))
