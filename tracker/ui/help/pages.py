"""The manual's Markdown files."""

import re
from dataclasses import dataclass
from pathlib import Path

from tracker.core.project import with_address
from tracker.core.resources import resource

FOLDER = resource().parent / "docs"
_FRONT = "README.md"


@dataclass(frozen=True)
class Page:
    path: Path
    text: str

    @property
    def title(self) -> str:
        heading = re.search(r"^# (.+)", self.text, re.MULTILINE)
        return heading[1] if heading else self.path.stem


def read_pages() -> list[Page]:
    """The front page, and those that it links to. The others are for contributors."""
    front = FOLDER / _FRONT
    linked = re.findall(r"\]\(([^)#]+\.md)", front.read_text("utf-8")) if front.exists() else []
    paths = dict.fromkeys(FOLDER / name for name in (_FRONT, *linked))
    return [Page(path, with_address(path.read_text("utf-8"))) for path in paths if path.exists()]


def anchor(heading: str) -> str:
    """What a link calls a heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
