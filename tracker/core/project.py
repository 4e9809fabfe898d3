"""The project's own address. A release build writes it into resources/project.json."""

import json
import re

from tracker.core.resources import resource


def with_address(text: str) -> str:
    """The text with the address after each mention of the project's page, once there is one."""
    page = json.loads(resource("project.json").read_bytes())["page"]
    return re.sub(r"the project's\spage", lambda found: f"{found[0]} ({page})", text) if page else text
