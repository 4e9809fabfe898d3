"""The manual's Markdown files."""

import re
from dataclasses import dataclass
from pathlib import Path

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
    """The front page, then those that it links to in its own order, then the rest."""
    found = {path: Page(path, path.read_text("utf-8")) for path in sorted(FOLDER.rglob("*.md"))}
    front = found.get(FOLDER / _FRONT)
    linked = re.findall(r"\]\(([^)#]+\.md)", front.text) if front else []
    order = dict.fromkeys([*(FOLDER / name for name in (_FRONT, *linked)), *found])
    return [found[path] for path in order if path in found]


def anchor(heading: str) -> str:
    """What a link calls a heading, as on GitHub."""
    return re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
