"""Run, test, check, measure and ship the project from a checkout. Needs only Python 3.11 or later."""

import argparse
import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"

# What Qt's wheels expect of a Linux system, and the Debian or Ubuntu package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def call(*command: str | Path) -> None:
    code = subprocess.call([str(part) for part in command], cwd=ROOT)
    if code:
        sys.exit(code)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def ensure_system_libraries(*, browser: bool) -> None:
    """The tests of the phones' page need a browser."""
    if sys.platform != "linux":
        return
    missing = [package for library, package in QT_LIBRARIES.items() if not loads(library)]
    if browser and not any(map(shutil.which, BROWSERS)):
        missing.append("chromium")
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        missing.append("fonts-dejavu-core")
    if not missing:
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing)
    else:
        print("Some system packages are missing. On Debian or Ubuntu, this installs them:", file=sys.stderr)
        print(f"  sudo apt-get install -y {' '.join(missing)}", file=sys.stderr)


def ensure_environment() -> None:
    """Make and fill .venv, and fill it again only when the dependencies have changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    stamp = VENV / "filled"
    if stamp.exists() and stamp.read_text() == wanted and PYTHON.exists():
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot make a virtual environment. Try: sudo apt-get install python3-venv")
    pip = (PYTHON, "-m", "pip", "--disable-pip-version-check")
    call(*pip, "install", "--quiet", "--constraint", CONSTRAINTS, "--editable", ".[dev]")
    stamp.write_text(wanted)


def run(rest: list[str]) -> None:
    # Stays in the caller's folder, so that a relative campaign path means what they meant.
    sys.exit(subprocess.call([str(PYTHON), "-m", "tracker", *rest]))


def test(rest: list[str]) -> None:
    call(PYTHON, "-m", "pytest", "-q", *(rest or ["-n", "auto"]))


def check(rest: list[str]) -> None:
    call(PYTHON, "-m", "ruff", "check", ".")
    call(PYTHON, "-m", "ruff", "format", "--check", ".")
    call(PYTHON, "-m", "mypy")
    call(BIN / "lint-imports")


def bench(rest: list[str]) -> None:
    call(PYTHON, "-m", "tests.bench", *rest)


def stress(rest: list[str]) -> None:
    if not rest or "parsers" in rest:
        call(PYTHON, "-m", "pip", "--disable-pip-version-check", "install", "--quiet", "atheris")
    call(PYTHON, "-m", "tests.stress", *rest)


def docs(rest: list[str]) -> None:
    call(PYTHON, "-m", "tests.manual", *rest)


TASKS = {task.__name__: task for task in (run, test, check, bench, stress, docs)}


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is where an older Python finds out
        sys.exit("Encounter Tracker needs Python 3.11 or later.")
    from shipping.tasks import TASKS as SHIPPING

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=TASKS | SHIPPING)
    task = parser.parse_args(sys.argv[1:2]).task
    ensure_system_libraries(browser=task in ("test", "docs", "bench"))
    if task in TASKS:
        ensure_environment()
    (TASKS | SHIPPING)[task](sys.argv[2:])


if __name__ == "__main__":
    main()
