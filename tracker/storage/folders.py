"""Where the app keeps its own files."""

import hashlib
import os
import re
import tempfile
from pathlib import Path

import platformdirs

APP_NAME = "Encounter Tracker"
HOME_VARIABLE = "ENCOUNTER_TRACKER_HOME"


def data_folder() -> Path:
    return Path(os.environ.get(HOME_VARIABLE) or platformdirs.user_data_dir(APP_NAME, appauthor=False))


def untitled_folder() -> Path:
    """Holds campaigns that the GM has not given a file yet."""
    return data_folder() / "campaigns"


def backup_roots() -> tuple[Path, Path]:
    """Where each campaign's backups have a folder, and where rescue copies go when that disk is full too."""
    home = hashlib.sha256(os.fsencode(data_folder())).hexdigest()[:12]
    return data_folder() / "backups", Path(tempfile.gettempdir()) / f"{APP_NAME} rescue {home}"


def picture_copies_folder() -> Path:
    """Holds every campaign's pictures, for the backups and undo steps that show them."""
    return data_folder() / "pictures"


def file_name(name: str) -> str:
    """Safe on every system."""
    return re.sub(r"[^\w -]+", "", name).strip()[:60] or "Campaign"


def documents_folder() -> Path:
    documents = Path(platformdirs.user_documents_dir())
    return documents if documents.is_dir() else Path.home()
