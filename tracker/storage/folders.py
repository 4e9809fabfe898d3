"""Where the app keeps its own files."""

import hashlib
import os
import re
from pathlib import Path

import platformdirs

APP_NAME = "Encounter Tracker"
HOME_VARIABLE = "ENCOUNTER_TRACKER_HOME"


def data_folder() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir(APP_NAME, appauthor=False))


def untitled_folder() -> Path:
    """Holds campaigns that the GM has not given a file yet."""
    return data_folder() / "campaigns"


def keepsakes_folder(campaign: Path) -> Path:
    """Holds one campaign's backups and undo history."""
    where = hashlib.sha256(os.fsencode(os.path.normcase(campaign.resolve()))).hexdigest()[:12]
    return data_folder() / "backups" / f"{file_name(campaign.stem)} {where}"


def file_name(name: str) -> str:
    """Safe on every system."""
    return re.sub(r"[^\w -]+", "", name).strip()[:60] or "Campaign"


def documents_folder() -> Path:
    documents = Path(platformdirs.user_documents_dir())
    return documents if documents.is_dir() else Path.home()
