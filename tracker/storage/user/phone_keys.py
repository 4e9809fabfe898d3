"""The joining link's secret and the phones that were let in. They are kept out of the campaign's file."""

import contextlib
import hashlib
import secrets
from pathlib import Path

from pydantic import Field, ValidationError

from tracker.core.state.model import Id, Model
from tracker.storage.atomic import write_atomically
from tracker.storage.folders import data_folder

SECRET_BYTES = 16


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


class PhoneKeys(Model):
    link: str = Field(default_factory=new_secret, pattern=r"^[\w-]{22}$")
    seats: dict[str, Id] = {}
    """By the hash of each phone's cookie."""
    trusted: bool = False
    """Usual actions go ahead without the GM's key."""


def _path(campaign: str) -> Path:
    return data_folder() / "phones" / f"{hashlib.sha256(campaign.encode()).hexdigest()[:32]}.json"


def load(campaign: str) -> PhoneKeys:
    with contextlib.suppress(OSError, ValidationError):
        return PhoneKeys.model_validate_json(_path(campaign).read_bytes())
    return PhoneKeys()


def save(campaign: str, keys: PhoneKeys) -> None:
    """On a full disk the phones still work, and only have to be let in again after a restart."""
    with contextlib.suppress(OSError):
        _path(campaign).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(_path(campaign), keys.model_dump_json().encode())
