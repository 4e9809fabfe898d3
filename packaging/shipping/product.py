"""What the app is called, and where its builds go."""

import json
import runpy
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"

_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NAME = "Encounter Tracker"
COMMAND = _PROJECT["name"]
SUMMARY = _PROJECT["description"]
VERSION = runpy.run_path(str(ROOT / "tracker" / "__init__.py"))["__version__"]
PUBLISHER = f"The {NAME} developers"
COPYRIGHT = next(line for line in (ROOT / "LICENSE").read_text("utf-8").splitlines() if "(c)" in line)
ICON = ROOT / "resources" / "icons" / "app.svg"
_ADDRESS = json.loads((ROOT / "resources" / "project.json").read_bytes())
PAGE, EMAIL = _ADDRESS["page"], _ADDRESS["email"] or f"{COMMAND}@example.invalid"
NOTICE = (ROOT / "resources" / "licences" / "Notice.txt").read_text("utf-8")
if PAGE:
    NOTICE = NOTICE.replace("the project's page", f"the project's page ({PAGE})")

# By extension: what the system calls such a file, and the format underneath.
FILE_TYPES = {
    "campaign": (f"{NAME} campaign", "json"),
    "campaignpack": (f"{NAME} packed campaign", "zip"),
}


def download(ending: str) -> Path:
    return DIST / f"{COMMAND}-{VERSION}-{ending}"
