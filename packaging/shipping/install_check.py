"""Installs a real installer, plays, upgrades and uninstalls, and finds the campaign intact."""

import contextlib
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from shipping.computers import Computer, expect
from shipping.product import BUILD, NAME, VERSION
from shipping.smoke import PROBES
from shipping.tools import emptied, need_packages, output

FOLDER = "Kampania Żółta 2"


def _wait(until: Callable[[], object], otherwise: str) -> None:
    deadline = time.monotonic() + 90
    while not until():
        expect(time.monotonic() < deadline, otherwise)
        time.sleep(0.3)


class Screen:
    def __init__(self, display: str, pictures: Path) -> None:
        self.display, self._pictures = display, pictures
        self.variables = os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}

    def shows(self, title: str) -> bool:
        search = ["xdotool", "search", "--onlyvisible", "--name", title]
        return subprocess.run(search, env=self.variables, capture_output=True).returncode == 0

    def await_window(self, title: str) -> None:
        _wait(lambda: self.shows(title), f"No window called “{title}” opened.")
        # A window is mapped before it is painted and has the keyboard.
        time.sleep(4)

    def press(self, key: str) -> None:
        output("xdotool", "key", key, env=self.variables)
        time.sleep(1)

    def photograph(self, name: str) -> None:
        output("import", "-window", "root", self._pictures / f"{name}.png", env=self.variables)


@contextlib.contextmanager
def _virtual_screen(pictures: Path) -> Iterator[Screen]:
    need_packages("xvfb", "openbox", "xdotool", "imagemagick")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            screen = Screen(f":{server.stdout.readline().strip()}", pictures)
            # It ends with the server, as does any window left open.
            subprocess.Popen(
                ["openbox"], env=screen.variables, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
            )
            yield screen
        finally:
            server.terminate()


def _contents(*folders: Path) -> dict[Path, bytes]:
    return {file: file.read_bytes() for folder in folders for file in folder.rglob("*") if file.is_file()}


def _self_check(computer: Computer, program: Path, folder: Path) -> str:
    probes = [Path(shutil.copy(probe, computer.home)) for probe in PROBES]
    computer.run(program, "self-check", folder, *probes)
    return (folder / "report.txt").read_text("utf-8")


def _play(computer: Computer, screen: Screen, campaign: Path, when: str) -> None:
    """Double-click, end a turn, look at the manual, and quit."""
    title, before = f". {NAME}$", campaign.read_bytes()
    computer.double_click(campaign)
    screen.await_window(title)
    screen.photograph(f"{when} the upgrade")
    screen.press("space")
    _wait(lambda: campaign.read_bytes() != before, "Ending a turn did not save the campaign.")
    screen.press("F1")
    screen.await_window("^Manual")
    screen.photograph(f"{when} the upgrade, manual")
    screen.press("Escape")
    screen.press("ctrl+q")
    _wait(lambda: not screen.shows(title), "The app did not quit.")
    time.sleep(3)
    expect(not (computer.data / "errors.log").exists(), f"There is an error log in {computer.data}.")
    print(f"Opened the campaign by a double-click {when} the upgrade, and played a turn")


def check(system: str, kind: Callable[[Path, str], Computer]) -> None:
    work = emptied(BUILD / "install-check" / system)
    pictures = emptied(work / "pictures")
    with _virtual_screen(pictures) as screen:
        computer = kind(work / "computer", screen.display)
        folder = computer.home / FOLDER
        computer.install_older()
        expect(all(entry.exists() for entry in computer.entries), "A menu entry or an icon is missing.")
        print(_self_check(computer, computer.program, folder), end="")
        shutil.copytree(folder, pictures, dirs_exist_ok=True)
        _play(computer, screen, folder / "Check.campaign", "before")

        kept = _contents(folder, computer.data)
        expect(computer.data / "preferences.json" in kept, "No settings were written.")
        expect(any("backups" in file.parts for file in kept), "No backup was written.")
        computer.install()
        expect(computer.listed_version() == VERSION, "The upgrade is not listed.")
        expect(VERSION in computer.from_a_terminal("--version"), "The command line prints nothing.")
        expect(not computer.leftover.exists(), "The upgrade left an old file behind.")
        expect(_contents(folder, computer.data) == kept, "The upgrade changed the GM's files.")
        _play(computer, screen, folder / "Check.campaign", "after")

        kept = _contents(folder, computer.data)
        computer.uninstall()
        left = [path for path in (computer.program.parent, *computer.entries) if path.exists()]
        expect(not left and not computer.listed_version(), f"Uninstalling left something: {left}")
        expect(_contents(folder, computer.data) == kept, "Uninstalling changed the GM's files.")
        print("Uninstalled; the campaign, backups and settings are as they were, byte for byte")

        portable = computer.unpack_portable()
        _self_check(computer, portable, computer.home / "portable")
        computer.run(portable, folder / "Check.campaign", "--screenshot", folder / "portable.png")
        shutil.copy(folder / "portable.png", pictures)
        print(f"The portable app passes too, and opens the campaign. Look at the pictures in {pictures}")
