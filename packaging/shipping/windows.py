"""setup.exe and the portable zip: built natively on Windows, and under wine on Linux."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from shipping import product
from shipping.freeze import freeze, freeze_here
from shipping.product import BUILD, HERE, NAME, NOTICE, download
from shipping.tools import need_packages, need_program, run, write
from shipping.wine import WindowsPython

WORK = BUILD / "windows"
PROGRAM = WORK / "frozen" / NAME / f"{NAME}.exe"
SETUP, PORTABLE = download("windows-setup.exe"), download("windows-portable.zip")
_NATIVE = sys.platform == "win32"
_PROGRAM_FILES = Path(os.environ.get("PROGRAMFILES(X86)", ""))


def _sign(*programs: Path) -> None:
    """A signing key lives in a token or a cloud service, and each of those has its own command."""
    if command := os.environ.get("WINDOWS_SIGN_COMMAND"):
        for program in programs:
            run(*(part.strip('"') for part in shlex.split(command, posix=False)), program)


def build() -> list[Path]:
    if not _NATIVE:
        need_packages("nsis")
    makensis = need_program("makensis", "Run: winget install NSIS.NSIS", _PROGRAM_FILES / "NSIS")
    frozen = (freeze_here(WORK) if _NATIVE else freeze(WORK, WindowsPython())) / NAME
    write(frozen / "Notice.txt", NOTICE)
    _sign(*frozen.glob("*.exe"))
    defined = {
        name: getattr(product, name) for name in ("NAME", "COMMAND", "VERSION", "PUBLISHER", "COPYRIGHT")
    } | {
        # NSIS for Windows comes with only the 32-bit installer, and wine64 runs only the other.
        "TARGET": "x86-unicode" if _NATIVE else "amd64-unicode",
        "FILES": frozen / "*",
        "KILOBYTES": sum(path.stat().st_size for path in frozen.rglob("*")) // 1024,
        "ICON": WORK / "assets" / "app.ico",
        "BANNER": WORK / "assets" / "banner.bmp",
        "OUT": SETUP,
    }
    run(makensis, "-V2", *(f"-D{name}={value}" for name, value in defined.items()), HERE / "setup.nsi")
    _sign(SETUP)
    shutil.make_archive(str(PORTABLE.with_suffix("")), "zip", frozen.parent, NAME)
    return [SETUP, PORTABLE]
