"""What stays out of the bundle. Qt's parts go in only by name, so none that is GPL-only can slip in."""

import re
import sys
from pathlib import PurePath

QT_MODULES = {"Core", "Gui", "Widgets", "PrintSupport", "Svg", "DBus", "XcbQpa"}
_QT_PLUGINS = re.compile(
    r"imageformats/(?!(lib)?qpdf)|iconengines/|printsupport/|platformthemes/"
    r"|platforms/(lib)?q(windows|cocoa|xcb|offscreen)\.|platforminputcontexts/lib(compose|ibus)"
)
# Windows 10 has its own C runtime and ICU; the others are wine's stand-ins, and software OpenGL.
_WINDOWS_OWN = re.compile(r"(api-ms-win-.*|ucrtbase|icu.*|bcryptprimitives|opengl32sw)\.dll", re.IGNORECASE)
# Of the build machine's libraries, those that a Linux desktop may lack or have in another version.
LINUX_CARRIED = re.compile(r"lib(python|ffi|bz2|lzma|xcb-(cursor|icccm|image|keysyms|render-util|util))")

UNUSED_MODULES = [
    *("PySide6.QtNetwork", "PySide6.QtDBus", "ssl", "_ssl", "_hashlib", "sqlite3", "readline", "curses"),
    *("tkinter", "setuptools", "pkg_resources", "numpy.f2py", "numpy.testing"),
]


def wanted(destination: str, source: str, kind: str) -> bool:
    """For one entry of PyInstaller's lists of files."""
    path = PurePath(destination)
    place = path.as_posix()
    if path.parts[0] == "tracker":
        return True
    if path.parts[0] == "PySide6" and "translations" in path.parts:
        return False
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return bool(_QT_PLUGINS.match(place.partition("/plugins/")[2]))
    if module := re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)", place):
        return module[1] in QT_MODULES
    if sys.platform == "linux" and kind == "BINARY" and "site-packages" not in source:
        return bool(LINUX_CARRIED.match(path.name))
    return not _WINDOWS_OWN.fullmatch(path.name)
