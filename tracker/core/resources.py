"""Finds the data files that ship with the app."""

from functools import cache
from pathlib import Path


@cache
def _root() -> Path:
    package = Path(__file__).resolve().parent.parent
    packed = package / "resources"
    # A wheel carries them inside the package; a checkout has them beside it.
    return packed if packed.is_dir() else package.parent / "resources"


def resource(*parts: str) -> Path:
    return _root().joinpath(*parts)
