"""From the checkout to a wheel, and from the wheel to a folder that runs without Python."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from shipping.product import BUILD, HERE
from shipping.tools import build_wheel, emptied, environment, pip, run

PINS = HERE.parent / "pins.txt"
ENVIRONMENT = BUILD / "environment"


def freeze(work: Path, python: Callable[..., object]) -> Path:
    """`python` runs one that has the wheel and the pins. Returns the folder that holds the result."""
    python(HERE / "assets.py", emptied(work / "assets"))
    folders = ("--distpath", emptied(work / "frozen"), "--workpath", emptied(work / "pyinstaller"))
    python("-m", "PyInstaller", "--log-level", "WARN", *folders, HERE / "app.spec", "--", work / "assets")
    return work / "frozen"


def freeze_here(work: Path) -> Path:
    python = environment(ENVIRONMENT)
    wheel = build_wheel(python)
    pip(python, "install", "--requirement", PINS, wheel)
    pip(python, "install", "--force-reinstall", "--no-deps", wheel)
    # Not from the checkout, whose own tracker would be found first.
    return freeze(work, partial(run, python, cwd=BUILD))
