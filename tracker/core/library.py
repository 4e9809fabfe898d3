"""The templates that ship with a rule set."""

import json
from functools import cache

from tracker.core.resources import resource
from tracker.core.state import Template


@cache
def shipped_templates(rules: str) -> tuple[Template, ...]:
    paths = sorted(resource(rules, "library").glob("*.json"))
    return tuple(Template.model_validate(entry) for path in paths for entry in json.loads(path.read_bytes()))
