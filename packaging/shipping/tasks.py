"""The tasks of dev.py that make and try what is shipped. Each brings its own environment."""

import argparse
import sys

from shipping import computers, install_check, linux, macos, smoke, windows
from shipping.freeze import ENVIRONMENT
from shipping.product import BUILD, COMMAND, DIST
from shipping.tools import environment

_SYSTEMS = {"linux": linux, "windows": windows, "macos": macos}
_COMPUTERS = {"linux": computers.Debian, "windows": computers.Windows}
_MOST_MEGABYTES = 70


def _system(task: str, rest: list[str], *choices: str) -> str:
    parser = argparse.ArgumentParser(prog=f"dev.py {task}")
    parser.add_argument("system", choices=choices)
    return parser.parse_args(rest).system


def _installer(rest: list[str]) -> None:
    system = _SYSTEMS[_system("installer", rest, *_SYSTEMS)]
    DIST.mkdir(exist_ok=True)
    for file in system.build():
        megabytes = file.stat().st_size / 1e6
        print(f"{file}: {megabytes:.1f} MB")
        if megabytes > _MOST_MEGABYTES:
            sys.exit(f"That is over the limit of {_MOST_MEGABYTES} MB.")


def _smoke(rest: list[str]) -> None:
    program = {"win32": windows, "darwin": macos}.get(sys.platform, linux).PROGRAM
    if not program.exists():
        sys.exit("Build this system's installer first.")
    smoke.self_check(program)
    smoke.compare_start_up(program, environment(ENVIRONMENT).with_name(COMMAND))


def _install_check(rest: list[str]) -> None:
    system = _system("install-check", rest, *_COMPUTERS)
    install_check.check(system, _COMPUTERS[system])


def _wheel(rest: list[str]) -> None:
    BUILD.mkdir(exist_ok=True)
    smoke.check_wheel()


TASKS = {"installer": _installer, "smoke": _smoke, "install-check": _install_check, "wheel": _wheel}
