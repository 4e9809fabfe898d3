"""Two fresh computers to install on: Windows under wine, and a minimal Debian root."""

import getpass
import shutil
import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path

from shipping import linux, windows
from shipping.product import BUILD, COMMAND, NAME, VERSION
from shipping.tools import emptied, need_packages, output, write
from shipping.wine import WINE, Wine, windows_path

_OLDER = "0.0.1"


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {otherwise}")


class Computer(ABC):
    home: Path
    data: Path
    """The app's settings and backups."""
    program: Path
    entries: list[Path]
    """What an installation adds beside the program's own folder."""

    @property
    def leftover(self) -> Path:
        """A file that only the older version has."""
        return self.program.with_name("_internal") / "leftover.txt"

    def from_a_terminal(self, *arguments: str) -> str:
        """By the command's name alone."""
        return self.run(COMMAND, *arguments)

    @abstractmethod
    def install_older(self) -> None:
        """This build, dressed as an earlier version."""

    @abstractmethod
    def install(self) -> None: ...

    @abstractmethod
    def uninstall(self) -> None: ...

    @abstractmethod
    def listed_version(self) -> str:
        """In the system's list of programs; empty if it is not there."""

    @abstractmethod
    def run(self, *command: str | Path) -> str:
        """As the GM."""

    @abstractmethod
    def double_click(self, file: Path) -> None: ...

    @abstractmethod
    def unpack_portable(self) -> Path:
        """Returns the program."""


class Windows(Computer):
    _LISTING = rf"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"

    def __init__(self, folder: Path, display: str) -> None:
        expect(windows.SETUP.exists(), "Build first: python3 packaging/dev.py installer windows")
        self._wine = Wine(folder)
        self._wine.wait()
        self._wine.variables["DISPLAY"] = display
        user = folder / "drive_c" / "users" / getpass.getuser()
        # Not Documents, which wine links to the real one.
        self.home, self.data = emptied(user / "Games"), user / "AppData" / "Local" / NAME
        self.program = user / "AppData" / "Local" / "Programs" / NAME / f"{NAME}.exe"
        self.entries = [user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs" / f"{NAME}.lnk"]
        self.entries.append(user / "AppData/Local/Microsoft/WindowsApps" / f"{COMMAND}.cmd")

    def from_a_terminal(self, *arguments: str) -> str:
        """Windows has that folder on the PATH, and wine does not."""
        return self.run("cmd", "/c", self.entries[-1], *arguments)

    def install_older(self) -> None:
        self.install()
        write(self.leftover, "")
        self.run("reg", "add", self._LISTING, "/v", "DisplayVersion", "/d", _OLDER, "/f")

    def install(self) -> None:
        self.run(windows.SETUP, "/S")

    def uninstall(self) -> None:
        self.run(self.program.with_name("Uninstall.exe"), "/S")
        self._wine.wait()

    def listed_version(self) -> str:
        lines = self.run("reg", "query", r"HKCU\Software\Microsoft\Windows", "/s").splitlines()
        return next((line.split()[-1] for line in lines if "DisplayVersion" in line), "")

    def run(self, *command: str | Path) -> str:
        return self._wine.run(*command)

    def double_click(self, file: Path) -> None:
        # Windows merges the user's file types with the machine's. Wine reads only the machine's.
        self.run("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([WINE, "start", windows_path(file)], env=self._wine.variables, check=True, **quiet)

    def unpack_portable(self) -> Path:
        shutil.unpack_archive(windows.PORTABLE, self.home)
        return self.home / NAME / self.program.name


class Debian(Computer):
    def __init__(self, folder: Path, display: str) -> None:
        expect(linux.DEB.exists(), "Build first: python3 packaging/dev.py installer linux")
        expect(getpass.getuser() == "root", "Making a Debian root needs sudo.")
        need_packages("debootstrap")
        self._root, self._display = folder, display
        base = BUILD / "debian-base.tar"
        if not base.exists():
            output("debootstrap", "--variant=minbase", f"--make-tarball={base}", "bookworm", folder)
        output("debootstrap", "--variant=minbase", f"--unpack-tarball={base}", "bookworm", folder)
        shutil.copy("/etc/hosts", folder / "etc")
        # A running system mounts this for everyone. The forecast's workers keep their locks there.
        (folder / "dev" / "shm").chmod(0o1777)
        self._as_root("useradd", "--create-home", "gm")
        self._as_root("apt-get", "update")
        self.home = folder / "home" / "gm"
        self.data, self.program = (
            self.home / ".local" / "share" / NAME,
            folder / "usr/lib" / COMMAND / COMMAND,
        )
        shared = (f"applications/{COMMAND}.desktop", f"icons/hicolor/scalable/apps/{COMMAND}.svg")
        self.entries = [folder / "usr" / "share" / name for name in (*shared, f"mime/packages/{COMMAND}.xml")]

    def _inside(self, *command: str | Path) -> list[str]:
        """Its /proc is mounted for this command alone."""
        entering = ("unshare", "--mount-proc", f"--root={self._root}", "env", "-i", "PATH=/usr/sbin:/usr/bin")
        parts = (f"/{part.relative_to(self._root)}" if isinstance(part, Path) else part for part in command)
        return [*entering, "LANG=C.UTF-8", f"DISPLAY={self._display}", *parts]

    def _as_root(self, *command: str | Path) -> str:
        return output(*self._inside("DEBIAN_FRONTEND=noninteractive", *command), timeout=900)

    def _apt_install(self, *packages: str | Path) -> None:
        self._as_root("apt-get", "install", "-y", "--no-install-recommends", *packages)

    def install_older(self) -> None:
        unpacked, older = self._root / "tmp" / "older", self._root / "tmp" / "older.deb"
        output("dpkg-deb", "--raw-extract", linux.DEB, unpacked)
        control = unpacked / "DEBIAN" / "control"
        write(control, control.read_text("utf-8").replace(f"Version: {VERSION}", f"Version: {_OLDER}"))
        write(unpacked / self.leftover.relative_to(self._root), "")
        output("dpkg-deb", "-Znone", "--build", unpacked, older)
        self._apt_install(older)

    def install(self) -> None:
        self._apt_install(Path(shutil.copy(linux.DEB, self._root / "tmp")))

    def uninstall(self) -> None:
        self._as_root("apt-get", "purge", "-y", COMMAND)

    def listed_version(self) -> str:
        listing = (line.split() for line in self._as_root("dpkg-query", "--show").splitlines())
        return next((parts[-1] for parts in listing if parts[0] == COMMAND), "")

    def run(self, *command: str | Path) -> str:
        return self._as_root("runuser", "-u", "gm", "--", *command)

    def double_click(self, file: Path) -> None:
        """As a file manager does. Its tools come only now, so that they hide no missing dependency."""
        self._apt_install("libglib2.0-bin", "desktop-file-utils")
        self.run("desktop-file-validate", self.entries[0])
        self.run("sh", "-c", 'gio open "$0" >/dev/null 2>&1', file)

    def unpack_portable(self) -> Path:
        output("tar", "-xf", linux.TARBALL, "-C", self.home)
        return self.home / COMMAND / COMMAND
