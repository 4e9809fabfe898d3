"""Runs what was built, away from the checkout."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from shipping.product import BUILD, COMMAND, HERE
from shipping.tools import build_wheel, environment, output, pip

PROBES = sorted((HERE / "probes").iterdir())
_RUNS, _MOST_SLOWER = 15, 1.2


def _variables() -> dict[str, str]:
    own = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return own | ({"QT_QPA_PLATFORM": "offscreen"} if sys.platform == "linux" else {})


def self_check(program: Path) -> None:
    with tempfile.TemporaryDirectory() as away:
        print(
            output(program, "self-check", "results", *PROBES, cwd=away, env=_variables(), timeout=600), end=""
        )


def check_wheel() -> None:
    """Its environment has only what the wheel asks for, so an undeclared dependency shows."""
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        python = environment(Path(folder))
        pip(python, "install", "--no-compile", build_wheel(python))
        self_check(python.with_name(COMMAND))


def compare_start_up(frozen: Path, unfrozen: Path) -> None:
    """From launch, through a painted sample, to exit. They take turns, so that both meet the same load."""

    def seconds(program: Path) -> float:
        began, arguments = time.perf_counter(), ("--sample", "cinematic", "--screenshot", "start.png")
        subprocess.run([program, *arguments], cwd=BUILD, env=_variables(), check=True, capture_output=True)
        return time.perf_counter() - began

    runs = [(seconds(frozen), seconds(unfrozen)) for _ in range(_RUNS + 1)][1:]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    verdict = "met" if ours / theirs <= _MOST_SLOWER else "MISSED"
    print(f"Start-up: frozen {ours:.2f} s, from a virtual environment {theirs:.2f} s")
    print(f"Ratio {ours / theirs:.2f}, target {_MOST_SLOWER}: {verdict}")
