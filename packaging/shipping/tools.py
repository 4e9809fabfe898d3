"""Running other programs, and getting those that are missing."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

from shipping.product import BUILD, ROOT


def run(*command: str | Path, **options) -> None:
    if subprocess.call([str(part) for part in command], **options):
        sys.exit(f"{Path(command[0]).name} failed.")


def output(*command: str | Path, **options) -> str:
    done = subprocess.run(
        [str(part) for part in command], capture_output=True, encoding="utf-8", errors="replace", **options
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}{Path(command[0]).name} failed with code {done.returncode}.")
    return done.stdout


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def need_program(name: str, advice: str, *folders: Path) -> str:
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *map(str, folders)]))
    return found or sys.exit(f"This needs {name}. {advice}")


def need_packages(*packages: str) -> None:
    """Debian's. Root gets them installed; anyone else is told how."""
    query = need_program("dpkg-query", "Use Debian or Ubuntu, or a container of either.")
    listing = output(query, "--show", "--showformat", "${db:Status-Status} ${Package}\n").splitlines()
    installed = {line.split()[1].removesuffix("t64") for line in listing if line.startswith("installed")}
    if missing := [package for package in packages if package not in installed]:
        install = ("apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing)
        if os.geteuid():
            sys.exit(f"Some packages are needed first:\n  sudo {' '.join(install)}")
        run("apt-get", "update", "-qq")
        run(*install)


def environment(folder: Path) -> Path:
    """The Python of a virtual environment, which is made if need be."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    return python


def pip(python: Path, *arguments: str | Path) -> None:
    output(python, "-m", "pip", "--disable-pip-version-check", *arguments)


def build_wheel(python: Path) -> Path:
    folder = emptied(BUILD / "wheel")
    pip(python, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))
