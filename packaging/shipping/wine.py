"""A Windows to build and check in, on Linux."""

import os
import re
import shutil
from pathlib import Path

from shipping.freeze import ENVIRONMENT, PINS
from shipping.product import BUILD
from shipping.tools import build_wheel, emptied, environment, need_packages, need_program, output, pip, write

_HOME = BUILD / "wine"
_PYTHON, _ICU = "3.11.16", "78"
# Called directly, it does not ask for 32-bit support.
WINE, _SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"
_RANDOM = """\
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE out, SIZE_T size) { return SystemFunction036(out, size); }
"""


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _conda(name: str, *packages: str) -> Path:
    folder = _HOME / "-".join((name, packages[-1].partition("=")[2]))
    if not folder.exists():
        micromamba = need_program("micromamba", "It fetches Python for Windows from conda-forge.")
        output(
            micromamba, "create", "-y", "-p", folder, "--platform", "win-64", "-c", "conda-forge", *packages
        )
        # Packages for any system land in lib, which wine would confuse with Lib.
        shutil.rmtree(folder / "lib", ignore_errors=True)
    return folder


class Wine:
    def __init__(self, prefix: Path) -> None:
        need_packages("wine", "wine64", "gcc-mingw-w64-x86-64-win32")
        self.prefix = prefix
        self.variables = os.environ | {
            "WINEPREFIX": str(prefix),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
        }
        system = prefix / "drive_c" / "windows" / "system32"
        if not (system / "icuuc.dll").exists():
            prefix.mkdir(parents=True, exist_ok=True)
            self.run("wineboot", "--init")
            self.run("winecfg", "-v", "win10")
            self._add_stand_ins(system)

    def run(self, *command: str | Path) -> str:
        """Through pipes: Python under wine dies if its output is a file."""
        parts = (windows_path(part) if isinstance(part, Path) else part for part in command)
        return output(WINE, *parts, env=self.variables, cwd=self.prefix, input="", timeout=1800)

    def wait(self) -> None:
        output(_SERVER, "--wait", env=self.variables, timeout=300)

    def _add_stand_ins(self, system: Path) -> None:
        """For two libraries that Windows 10 has and wine 8 lacks. They are never shipped."""
        compiler = ("x86_64-w64-mingw32-gcc", "-shared", "-s", "-o")
        write(self.prefix / "random.c", _RANDOM)
        output(*compiler, system / "bcryptprimitives.dll", self.prefix / "random.c", "-ladvapi32")
        icu = _conda("icu", "--no-deps", f"icu={_ICU}") / "Library" / "bin"
        for part in ("uc", "dt"):
            shutil.copy(icu / f"icu{part}{_ICU}.dll", system)
        exports = output("x86_64-w64-mingw32-objdump", "-p", system / f"icuuc{_ICU}.dll")
        names = re.findall(rf"\] ((?:ucnv|UCNV)_\w+)_{_ICU}$", exports, re.MULTILINE)
        forwards = "".join(f"{name} = icuuc{_ICU}.{name}_{_ICU}\n" for name in names)
        write(self.prefix / "icuuc.def", f"EXPORTS\n{forwards}")
        output(*compiler, system / "icuuc.dll", "-nostdlib", "-Wl,-e,0", self.prefix / "icuuc.def")


class WindowsPython:
    """Runs under wine, with the wheel and the pins installed."""

    def __init__(self) -> None:
        self._wine, self._home = Wine(_HOME / "prefix"), _conda("python", f"python={_PYTHON}")
        self._wine.variables["WINEPATH"] = windows_path(self._home / "Library" / "bin")
        ours = environment(ENVIRONMENT)
        target = ("--platform", "win_amd64", "--python-version", _PYTHON, "--only-binary", ":all:")
        packages = emptied(self._home / "Lib" / "site-packages")
        pip(ours, "install", *target, "--target", packages, "--requirement", PINS, build_wheel(ours))

    def __call__(self, *arguments: str | Path) -> None:
        self._wine.run(self._home / "python.exe", *arguments)
